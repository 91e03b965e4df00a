AC_PREREQ([2.69])
AC_INIT([duskcast], [1.0])
AC_CONFIG_SRCDIR([src/core/duskcast.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

dnl The kernels rely on the vectoriser. The archiver's usual "u" flag only draws a warning.
: "${CFLAGS=-O3 -g}"
: "${AR_FLAGS=cr}"
AC_SUBST([ARFLAGS], [$AR_FLAGS])

AC_PROG_CC
AC_ARG_VAR([CC_FOR_BUILD], [C compiler for a program that runs during the build])
AS_IF([test "$cross_compiling" = yes], [: "${CC_FOR_BUILD=cc}"], [: "${CC_FOR_BUILD=$CC}"])
AM_PROG_AR
LT_INIT
LT_LIB_M
AC_CHECK_TOOL([OBJCOPY], [objcopy])
AM_CONDITIONAL([SEAL_ARCHIVE],
  [test "$enable_static" = yes && test "$with_gnu_ld" = yes && test -n "$OBJCOPY"])

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is needed to generate configure])])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

AC_CACHE_CHECK([whether kernels can be compiled for AVX2 as well], [dusk_cv_avx2],
  [AC_LINK_IFELSE([AC_LANG_PROGRAM(
      [[__attribute__((target("avx2,bmi,bmi2"))) static int wide(void) { return 0; }]],
      [[return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? wide() : 0;]])],
    [dusk_cv_avx2=yes], [dusk_cv_avx2=no])])
AS_IF([test "$dusk_cv_avx2" = yes],
  [AC_DEFINE([HAVE_AVX2_DISPATCH], [1], [Kernels have an AVX2 copy.])])

dnl GCC's jump threading and partial redundancy elimination turn a kernel's selects back
dnl into branches, which stops it vectorising, and its loop distribution turns short rows
dnl into calls of memset. The cost model lets -O2 vectorise too.
dusk_flags="-fno-thread-jumps -fno-tree-pre -fno-tree-loop-distribute-patterns"
dusk_flags="$dusk_flags -fvect-cost-model=dynamic"
AC_CACHE_CHECK([whether $CC takes GCC's vectoriser options], [dusk_cv_vectoriser],
  [dusk_save_CFLAGS=$CFLAGS
   CFLAGS="$CFLAGS -Werror $dusk_flags"
   AC_COMPILE_IFELSE([AC_LANG_PROGRAM()], [dusk_cv_vectoriser=yes], [dusk_cv_vectoriser=no])
   CFLAGS=$dusk_save_CFLAGS])
AS_IF([test "$dusk_cv_vectoriser" = yes], [KERNEL_CFLAGS=$dusk_flags])
AC_SUBST([KERNEL_CFLAGS])

AC_CACHE_CHECK([whether tests can intercept malloc], [dusk_cv_wrap],
  [dusk_save_LDFLAGS=$LDFLAGS
   LDFLAGS="$LDFLAGS -Wl,--wrap=unused"
   AC_LINK_IFELSE([AC_LANG_PROGRAM()], [dusk_cv_wrap=yes], [dusk_cv_wrap=no])
   LDFLAGS=$dusk_save_LDFLAGS])
AM_CONDITIONAL([HAVE_LINKER_WRAP], [test "$dusk_cv_wrap" = yes])

PKG_CHECK_MODULES([CURSES], [ncursesw], [],
  [AC_MSG_ERROR([ncursesw was not found: install libncurses-dev and pkgconf])])
dnl The standard is chosen once, in Makefile.am.
CURSES_CFLAGS=$(echo " $CURSES_CFLAGS" | sed 's/ -D_XOPEN_SOURCE=[[0-9]]*//')

dnl DEVELOPMENT_LIBRARY(NAME, PKG-CONFIG-MODULES, DEBIAN-PACKAGES, PURPOSE)
dnl Gives NAME_CFLAGS, NAME_LIBS, a conditional HAVE_NAME and an option --without-name.
m4_define([DEVELOPMENT_LIBRARY], [
  AC_ARG_WITH(m4_tolower([$1]), [AS_HELP_STRING([--without-]m4_tolower([$1]), [do without $4])])
  AS_IF([test "x$with_]m4_tolower([$1])[" = xno], [dusk_state="switched off"],
    [PKG_CHECK_MODULES([$1], [$2], [dusk_state=yes], [dusk_state="no (install $3)"])])
  $1_CFLAGS=$(echo " $$1_CFLAGS" | sed 's/ -I/ -isystem /g')
  AM_CONDITIONAL([HAVE_$1], [test "$dusk_state" = yes])
  dusk_summary="$dusk_summary
$(printf '  %-8s %-42s %s' 'm4_tolower([$1])' '$4' "$dusk_state")"
])
DEVELOPMENT_LIBRARY([CHECK], [check], [check], [make check])
DEVELOPMENT_LIBRARY([VTERM], [vterm], [libvterm-dev], [tests through a terminal emulator])
DEVELOPMENT_LIBRARY([PEERS], [libtcod chafa], [libtcod-dev libchafa-dev], [make bench])

m4_include([src/map/import/libraries.m4])

AC_CONFIG_FILES([Makefile duskcast.pc:src/core/duskcast.pc.in])
AC_OUTPUT

AC_MSG_NOTICE([$PACKAGE_STRING is ready to build, for $prefix

Optional, for other programs' maps:$import_summary

Optional, for development:$dusk_summary
])
