/* The real program on a pseudo-terminal. */
#include "driver.h"
#include "maps.h"
#include "support/pty.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#define PROGRAM BUILD_DIR "/duskcast"
#define MOUSE_ON "\033[?1006h"
#define MOUSE_OFF "\033[?1006l"
#define FRAME_START "\033[?2026h"
#define SCREEN_RESTORED "\033[?1049l"

/* Signs tell where the player is. */
#define SIGNED_ROOMS                                                                               \
    ROOMS_WITH("set flicker=off memory=0 adapt=off\n"                                              \
               "sign 6.5,3.5 radius=0.5 text=Eastward\nsign 3.5,5.5 radius=0.5 text=Southward\n")

enum { QUIET = 400 }; /* milliseconds in which a program that had something to say would */

static pty_child child;

static void start(const char *option, const char *variable, int columns)
{
    write_file("map.dusk", SIGNED_ROOMS);
    child = pty_start((const char *const[]){PROGRAM, "map.dusk", option, NULL},
                      (const char *const[]){variable, NULL}, columns, 24);
    pty_expect(&child, "help");
}

/* Only changed cells are sent, which may split a word, so this asks for whole screens. */
static void expect_on_screen(const char *word)
{
    const size_t from = child.size;

    for (int tries = 0; !strstr(child.output + from, word); tries++) {
        ck_assert_msg(tries < 1000, "'%s' never appeared", word);
        pty_send(&child, "\f");
        pty_expect(&child, FRAME_START);
        while (pty_read(&child, 10) > 0)
            continue;
    }
}

static void click(int button, int column, int row)
{
    char reports[64];

    snprintf(reports, sizeof reports, "\033[<%d;%d;%dM\033[<%d;%d;%dm", button, column + 1, row + 1,
             button, column + 1, row + 1);
    pty_send(&child, reports);
}

static void expect_exit(int code)
{
    const int status = pty_wait(&child);

    ck_assert_msg(WIFEXITED(status) && WEXITSTATUS(status) == code, "wait status %#x", status);
}

static void quit(void)
{
    pty_send(&child, "q");
    pty_expect(&child, MOUSE_OFF);
    pty_expect(&child, SCREEN_RESTORED);
    expect_exit(0);
    pty_free(&child);
}

static int count_frames(size_t from)
{
    int frames = 0;

    for (const char *at = child.output + from; (at = strstr(at, FRAME_START)); at++)
        frames++;
    return frames;
}

static void wait_for_quiet(void)
{
    for (int reads = 0; pty_read(&child, QUIET) > 0; reads++)
        ck_assert_msg(reads < 100, "the output never stops");
}

START_TEST(keys_walk_and_quit_restores_the_terminal)
{
    start(NULL, NULL, 80);
    pty_send(&child, "l\033OC6");
    expect_on_screen("Eastward");
    quit();
}
END_TEST

/* The map is 46 columns by 7 rows, in the middle of the 23 above the bar. */
START_TEST(the_mouse_works_past_column_223)
{
    const int left = (500 - 46) / 2;

    start(NULL, NULL, 500);
    click(2, left + 2 * 8, 8 + 3);
    expect_on_screen("Door");
    click(0, left + 2 * 3, 8 + 5);
    expect_on_screen("Southward");
    quit();
}
END_TEST

START_TEST(a_still_scene_sends_nothing_and_a_burst_draws_few_frames)
{
    struct buffer burst = {0};

    start("--set=flashlight=on", NULL, 80);
    wait_for_quiet();

    const size_t from = child.size;

    for (int i = 0; i < 1000; i++)
        buffer_printf(&burst, "\033[<35;%d;%dM", 1 + i % 80, 1 + i % 23);
    pty_send(&child, burst.items);
    buffer_free(&burst);
    pty_expect(&child, FRAME_START);
    wait_for_quiet();
    ck_assert_int_le(count_frames(from), 20); /* one, unless the machine stalls in mid-burst */
    quit();
}
END_TEST

START_TEST(a_stalled_link_drops_frames_but_not_keys)
{
    start(NULL, NULL, 80);
    wait_for_quiet();

    const size_t from = child.size;

    child.mute = true;
    for (int i = 0; i < 10; i++) {
        pty_send(&child, i < 3 ? "l" : "f");
        pty_read(&child, 15);
    }
    ck_assert_int_lt(count_frames(from), 6);
    child.mute = false;
    expect_on_screen("Eastward");
    quit();
}
END_TEST

START_TEST(it_follows_the_size_down_to_one_cell)
{
    start(NULL, NULL, 80);
    wait_for_quiet();
    child.seen = child.size;
    pty_resize(&child, 1, 1);
    pty_expect(&child, FRAME_START);
    pty_resize(&child, 120, 40);
    pty_expect(&child, "settings");
    quit();
}
END_TEST

/* The shell runs it as a job, since a process with no such parent cannot be stopped by Ctrl-Z. */
START_TEST(suspending_gives_the_mouse_back_until_it_goes_on)
{
    static const char program[] = PROGRAM;

    write_file("map.dusk", SIGNED_ROOMS);
    child = pty_start((const char *const[]){"/bin/sh", "-mc",
                                            "\"$0\" map.dusk; echo stopped; read -r _; fg", program,
                                            NULL},
                      (const char *const[]){NULL}, 80, 24);
    pty_expect(&child, "help");
    pty_send(&child, "\032");
    pty_expect(&child, MOUSE_OFF);
    pty_expect(&child, "stopped");
    pty_send(&child, "\n");
    pty_expect(&child, MOUSE_ON);
    pty_expect(&child, "help");
    pty_send(&child, "jj");
    expect_on_screen("Southward");
    quit();
}
END_TEST

static const struct {
    const char *option, *variable, *present, *absent;
} terminals[] = {
    {NULL, NULL, "8;5;", "8;2;"},          {NULL, "COLORTERM=truecolor", "8;2;", "8;5;"},
    {NULL, "NO_COLOR=1", "@", "8;5;"},     {"--colors=256", "NO_COLOR=1", "8;5;", "8;2;"},
    {NULL, "LC_ALL=C", "@", "\xe2"},       {NULL, "TERM=linux", "@", "8;5;"},
    {"--glyphs=ascii", NULL, "@", "\xe2"}, {"--glyphs=blocks", "LC_ALL=C", "\033[6n", "8;2;"},
};

START_TEST(it_sends_what_the_terminal_can_show)
{
    start(terminals[_i].option, terminals[_i].variable, 80);
    ck_assert_ptr_nonnull(strstr(child.output, terminals[_i].present));
    ck_assert_ptr_null(strstr(child.output, terminals[_i].absent));
    pty_send(&child, "q");
    expect_exit(0);
    pty_free(&child);
}
END_TEST

START_TEST(a_map_on_standard_input_takes_keys_from_the_terminal)
{
    static const char program[] = PROGRAM;

    write_file("map.dusk", SIGNED_ROOMS);
    child =
        pty_start((const char *const[]){"/bin/sh", "-c", "cat map.dusk | \"$0\" -", program, NULL},
                  (const char *const[]){NULL}, 80, 24);
    pty_expect(&child, "help");
    pty_send(&child, "jj");
    expect_on_screen("Southward");
    quit();
}
END_TEST

START_TEST(a_bad_map_is_refused_before_the_screen_is_touched)
{
    write_file("bad.dusk", "duskcast 1\nlight here\n" ROOMS_GRID);
    child = pty_start((const char *const[]){PROGRAM, "bad.dusk", NULL}, (const char *const[]){NULL},
                      80, 24);
    pty_expect(&child, "bad.dusk:2: ");
    expect_exit(1);
    ck_assert_ptr_null(strchr(child.output, '\033'));
    pty_free(&child);
}
END_TEST

static const int endings[] = {0, SIGHUP, SIGINT, SIGTERM};

START_TEST(an_explorer_is_kept_on_every_way_out)
{
    start("--set=explorer=on", NULL, 80);
    pty_send(&child, "lll");
    expect_on_screen("Eastward");
    if (endings[_i] == 0) {
        pty_send(&child, "q");
    } else if (endings[_i] == SIGHUP) {
        pty_hang_up(&child);
    } else {
        kill(child.pid, endings[_i]);
        pty_expect(&child, SCREEN_RESTORED);
    }
    pty_wait(&child);
    pty_free(&child);

    driver.setup.live = true;
    driver_set("explorer=on");
    driver_open(SIGNED_ROOMS);
    assert_player_at(6, 3);
}
END_TEST

Suite *live_suite(void)
{
    TCase *tests = driver_tests("live");

    tcase_add_test(tests, keys_walk_and_quit_restores_the_terminal);
    tcase_add_test(tests, the_mouse_works_past_column_223);
    tcase_add_test(tests, a_still_scene_sends_nothing_and_a_burst_draws_few_frames);
    tcase_add_test(tests, a_stalled_link_drops_frames_but_not_keys);
    tcase_add_test(tests, it_follows_the_size_down_to_one_cell);
    tcase_add_test(tests, suspending_gives_the_mouse_back_until_it_goes_on);
    tcase_add_loop_test(tests, it_sends_what_the_terminal_can_show, 0, COUNT_OF(terminals));
    tcase_add_test(tests, a_map_on_standard_input_takes_keys_from_the_terminal);
    tcase_add_test(tests, a_bad_map_is_refused_before_the_screen_is_touched);
    tcase_add_loop_test(tests, an_explorer_is_kept_on_every_way_out, 0, COUNT_OF(endings));
    return suite_of("live", tests);
}
