# One makefile builds everything. Each part lists its sources and its tests in
# a fragment of its own, included at the end.

ACLOCAL_AMFLAGS = -I build-aux
AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/src/core -D_XOPEN_SOURCE=700

# Without contraction every copy of a kernel gives the same bits. Nothing reads
# errno or the exception flags after arithmetic, and saying so lets loops vectorise.
# `make WERROR=-Werror` makes warnings fatal without upsetting configure's probes.
AM_CFLAGS = -std=c11 -ffp-contract=off -fno-math-errno -fno-trapping-math \
	-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wformat=2 -Wcast-qual \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wundef -Wvla $(WERROR)

bin_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
TESTS =
dist_man_MANS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = bootstrap .clang-format .clang-tidy

# ---- The installed library ----

# Programs here link these objects directly: the viewer then runs from anywhere,
# and tests may look inside.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
libcore_la_CFLAGS = $(AM_CFLAGS) $(KERNEL_CFLAGS) -fvisibility=hidden

lib_LTLIBRARIES = libduskcast.la
include_HEADERS = src/core/duskcast.h
pkgconfig_DATA = duskcast.pc
libduskcast_la_SOURCES =
libduskcast_la_LDFLAGS = -version-info 1:0:1 -no-undefined
libduskcast_la_LIBADD = libcore.la $(LIBM)

# Hidden names would still clash with a game's own when it links the archive, so
# the installed one holds a single object in which they are local.
if SEAL_ARCHIVE
install-exec-hook:
	$(LD) -r -o sealed.o --whole-archive .libs/libduskcast.a
	$(OBJCOPY) --localize-hidden sealed.o
	rm -f '$(DESTDIR)$(libdir)/libduskcast.a'
	$(AR) crs '$(DESTDIR)$(libdir)/libduskcast.a' sealed.o
	chmod 644 '$(DESTDIR)$(libdir)/libduskcast.a'
	rm -f sealed.o
endif

# ---- The viewer's layers, each with what it needs beneath it ----

noinst_LIBRARIES = libmap.a libgame.a libterm.a libapp.a
libmap_a_SOURCES =
libgame_a_SOURCES =
libterm_a_SOURCES =
libapp_a_SOURCES =

CORE_LIBS = libcore.la $(LIBM)
MAP_LIBS = libmap.a $(IMPORT_LIBS) $(CORE_LIBS)
GAME_LIBS = libgame.a $(MAP_LIBS)
TERM_LIBS = libterm.a $(CURSES_LIBS) $(CORE_LIBS)
APP_LIBS = libapp.a libterm.a $(GAME_LIBS) $(CURSES_LIBS)

# ---- Tests ----

TEST_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests $(CHECK_CFLAGS) \
	-DSOURCE_DIR='"$(abs_srcdir)"' -DBUILD_DIR='"$(abs_builddir)"'
TEST_LIBS = libsupport.a $(CHECK_LIBS)

check_LIBRARIES = libsupport.a
libsupport_a_SOURCES = tests/support/run.c tests/support/run.h
libsupport_a_CPPFLAGS = $(TEST_CPPFLAGS)

if !HAVE_CHECK
$(libsupport_a_OBJECTS): missing-check
missing-check:
	@echo 'The tests need Check: install it (Debian: check) and configure again.' >&2; exit 1
endif

# `make check CORPUS=DIR` also tries a folder of real maps. A relative name is
# looked for from the build folder, then from the source folder.
AM_TESTS_ENVIRONMENT = \
	if test -n '$(CORPUS)'; then \
		CORPUS=$$(CDPATH=; test -d '$(CORPUS)' || cd '$(srcdir)'; cd '$(CORPUS)' && pwd) || exit 1; \
		export CORPUS; \
	else \
		unset CORPUS; \
	fi;

# `make tidy` lints every C file; FILES picks some, named from the source folder.
FILES = $$(find src tests -name '*.c')
TIDY_JOBS = 1
.PHONY: tidy missing-check
tidy: $(BUILT_SOURCES)
	@(cd '$(srcdir)' && for file in $(FILES); do echo "$(srcdir)/$$file"; done) | \
	xargs -P $(TIDY_JOBS) -I FILE clang-tidy --quiet FILE -- -fno-caret-diagnostics -I. $(DEFS) \
		$(TEST_CPPFLAGS) $(TIDY_CPPFLAGS) $(AM_CFLAGS)
TIDY_CPPFLAGS = $(CURSES_CFLAGS) $(VTERM_CFLAGS) $(PEERS_CFLAGS)

include src/core/core.am
include src/core/cells/cells.am
include src/mixer/mixer.am
include src/map/map.am
include src/map/import/import.am
include src/game/game.am
include src/game/edit/edit.am
include src/term/term.am
include src/app/app.am
include src/examples/examples.am
include tests/core/core.am
