#include "driver.h"

#include "app/script.h"
#include "map/file.h"
#include "map/text.h"
#include "support/scratch.h"

#include <dirent.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct driver driver;

static struct buffer screen;

static void set_up(void)
{
    char home[PATH_MAX];

    scratch_enter();
    ck_assert_ptr_nonnull(getcwd(home, sizeof home));
    setenv("HOME", home, 1);
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("XDG_STATE_HOME");

    driver = (struct driver){.setup = session_setup_default()};
    config_init(&driver.config);
    driver.setup.config = &driver.config;
}

static void tear_down(void)
{
    session_free(driver.session);
    config_free(&driver.config);
    scratch_leave();
    buffer_free(&screen);
}

TCase *driver_tests(const char *name)
{
    TCase *tests = tcase_create(name);

    tcase_add_checked_fixture(tests, set_up, tear_down);
    return tests;
}

void write_file(const char *path, const char *text)
{
    struct error error = {""};
    const bool written =
        file_make_folders(path, &error) && file_replace(path, text, strlen(text), &error);

    ck_assert_msg(written, "%s", error.text);
}

int count_files(const char *folder)
{
    DIR *entries = opendir(folder);
    int count = 0;

    if (!entries)
        return 0;
    for (const struct dirent *entry; (entry = readdir(entries));)
        count += entry->d_name[0] != '.';
    closedir(entries);
    return count;
}

void driver_set(const char *assignment)
{
    struct error error = {""};
    const bool set = overrides_assign(&driver.setup.settings, assignment, &error);

    ck_assert_msg(set, "%s", error.text);
}

void driver_configure(const char *text)
{
    struct error error = {""};
    const bool parsed = config_parse(&driver.config, "config", text, strlen(text), &error);

    ck_assert_msg(parsed, "%s", error.text);
}

void driver_open(const char *map_text)
{
    struct error error = {""};

    if (map_text) {
        write_file("map.dusk", map_text);
        driver.setup.map = "map.dusk";
    }
    session_free(driver.session);
    driver.session = session_open(&driver.setup, &error);
    ck_assert_msg(driver.session != NULL, "%s", error.text);
    driver_draw();
}

/* Every frame that a test draws must own up to each cell that differs from the one before. */
static void check_touched(const painter_frame *frame)
{
    static struct {
        dusk_cell *items;
        size_t count, capacity;
    } last;
    const size_t columns = (size_t)frame->columns;
    const size_t count = columns * (size_t)frame->rows;
    const size_t strips = (size_t)painter_strips(frame->columns);

    for (size_t i = 0; i < count; i++)
        if (!frame->touched[i / columns * strips + i % columns / PAINTER_STRIP] &&
            (count != last.count ||
             memcmp(&frame->cells[i], &last.items[i], sizeof(dusk_cell)) != 0))
            ck_abort_msg("cell %zu has changed untouched", i);
    if (!array_reserve((void *)&last.items, &last.capacity, count, sizeof(dusk_cell)))
        ck_abort_msg("out of memory");
    memcpy(last.items, frame->cells, count * sizeof(dusk_cell));
    last.count = count;
}

void driver_draw(void)
{
    struct error error;

    if (!session_draw(driver.session, &driver.frame, &error))
        ck_abort_msg("%s", error.text);
    check_touched(&driver.frame);
}

void driver_play(const char *script)
{
    const double frame_seconds = 0.1;

    while (*script) {
        struct script_step step;
        struct error error;

        if (!script_next(&script, &step, &error))
            ck_abort_msg("%s", error.text);
        for (int i = 0; i < step.count; i++)
            session_event(driver.session, &step.events[i]);
        for (long frames = lround(step.seconds / frame_seconds); frames > 0; frames--) {
            session_advance(driver.session, frame_seconds);
            driver_draw();
        }
    }
}

void driver_mouse(const char *gesture, int x, int y)
{
    char script[64];
    int column = 0;
    int row = 0;

    ck_assert(game_point_cell(session_game(driver.session), tile_centre((struct tile){x, y}),
                              &column, &row));
    snprintf(script, sizeof script, "<%s %d,%d>", gesture, column, row);
    driver_play(script);
}

const char *driver_screen(void)
{
    const painter_frame *frame = &driver.frame;

    screen.count = 0;
    for (int i = 0; i < frame->columns * frame->rows; i++) {
        char bytes[UTF8_MAX];

        buffer_add(&screen, bytes, utf8_encode(frame->cells[i].glyph, bytes));
        if ((i + 1) % frame->columns == 0)
            buffer_add_text(&screen, "\n");
    }
    return screen.items;
}

struct game_status driver_status(void)
{
    return game_status(session_game(driver.session));
}

uint32_t driver_sample(int x, int y)
{
    return dusk_view_sample(game_view(session_game(driver.session)),
                            tile_centre((struct tile){x, y}));
}

uint64_t driver_checksum(void)
{
    const uint64_t prime = 1000003;
    uint64_t sum = 0;

    for (int i = 0; i < driver.frame.columns * driver.frame.rows; i++) {
        const dusk_cell *cell = &driver.frame.cells[i];

        sum = ((sum * prime + cell->glyph) * prime + cell->fg) * prime + cell->bg;
    }
    return sum;
}

/* Check's messages are short, so the screen goes to standard error. */
static void assert_presence(const char *text, bool wanted)
{
    if ((strstr(driver_screen(), text) != NULL) == wanted)
        return;
    fputs(driver_screen(), stderr);
    ck_abort_msg("the screen %s '%s'", wanted ? "lacks" : "shows", text);
}

void assert_shows(const char *text)
{
    assert_presence(text, true);
}

void assert_lacks(const char *text)
{
    assert_presence(text, false);
}

void assert_player_at(int x, int y)
{
    const struct tile at = tile_at(driver_status().player);

    ck_assert_msg(at.x == x && at.y == y, "the player is at %d,%d, not %d,%d", at.x, at.y, x, y);
}
