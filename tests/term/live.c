/* The live terminal, driven through the probe on a pseudo-terminal. */
#include "support/pty.h"
#include "term/suites.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>

#define MOUSE_ON "\033[?1003h"
#define MOUSE_OFF "\033[?1003l"

static const char probe[] = BUILD_DIR "/tests/term/probe";
static pty_child child;

static void launch(const char *setting)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    child = pty_start((const char *[]){probe, NULL}, (const char *[]){setting, NULL}, 80, 24);
}

static void start(void)
{
    launch(NULL);
    pty_expect(&child, "start]");
}

static void teardown(void)
{
    pty_free(&child);
}

static void assert_restored(void)
{
    static const char *const sequences[] = {
        MOUSE_OFF, "\033[?1006l", "\033[?1004l", "\033[?7h", "\033[?25h", "\033[?1049l", "\033[m",
    };
    for (int i = 0; i < COUNT(sequences); i++)
        ck_assert_msg(strstr(child.output + child.seen, sequences[i]), "no %s", sequences[i] + 1);
    struct termios modes;
    ck_assert_int_eq(tcgetattr(child.fd, &modes), 0);
    ck_assert((modes.c_lflag & ECHO) && (modes.c_lflag & ICANON) && (modes.c_iflag & IXON));
}

START_TEST(keys_and_mouse_arrive_and_quitting_restores)
{
    static const char *const steps[][2] = {
        {"\023", " Ctrl-S]"},
        {"\033", " Esc]"},
        {"\033OA", " Up]"},
        {"\033[<0;250;3M", " press:left@249,2]"},
    };
    start();
    for (int i = 0; i < COUNT(steps); i++) {
        pty_send(&child, steps[i][0]);
        pty_expect(&child, steps[i][1]);
    }
    pty_send(&child, "q");
    ck_assert_int_eq(pty_wait(&child), 0);
    assert_restored();
}
END_TEST

static const struct {
    int number;
    bool saves;
} endings[] = {
    {SIGINT, true}, {SIGTERM, true}, {SIGHUP, true}, {SIGQUIT, false}, {SIGABRT, false},
};

START_TEST(a_signal_restores_and_is_raised_again)
{
    start();
    kill(child.pid, endings[_i].number);
    int status = pty_wait(&child);
    ck_assert(WIFSIGNALED(status));
    ck_assert_int_eq(WTERMSIG(status), endings[_i].number);
    ck_assert((strstr(child.output, "(saved)") != NULL) == endings[_i].saves);
    assert_restored();
}
END_TEST

START_TEST(a_closed_terminal_ends_it_even_under_nohup)
{
    child = pty_start((const char *[]){"sh", "-c", "trap '' HUP; exec \"$0\"", probe, NULL}, NULL,
                      80, 24);
    pty_expect(&child, "start]");
    pty_hang_up(&child);
    ck_assert_int_eq(pty_wait(&child), 0);
}
END_TEST

START_TEST(the_size_follows_the_window_and_not_the_environment)
{
    launch("COLUMNS=33");
    pty_expect(&child, " 80x24 ");
    pty_resize(&child, 100, 7);
    pty_expect(&child, " 100x7 256 blocks 1 resize]");
}
END_TEST

START_TEST(the_mouse_is_off_while_suspended)
{
    /* The system does not stop a process that has no shell to continue it. */
    start();
    pty_send(&child, "\032");
    pty_expect(&child, MOUSE_OFF);
    pty_expect(&child, "\033[?1049l");
    pty_expect(&child, MOUSE_ON);
    pty_expect(&child, " resumed]");
    pty_expect(&child, "abcdefgh");
}
END_TEST

static const char *const detections[][2] = {
    {"NO_COLOR=", " 256 blocks "},        {"NO_COLOR=1", " none blocks "},
    {"COLORTERM=24bit", " true blocks "}, {"LC_ALL=C", " 256 ascii "},
    {"TERM=linux", " 16 blocks "},        {"TERM=vt100", " none blocks "},
    {"TERM=unheard-of", " 256 blocks "},  {"TERM=", " 256 blocks "},
};

START_TEST(colours_and_glyphs_are_detected)
{
    launch(detections[_i][0]);
    pty_expect(&child, detections[_i][1]);
}
END_TEST

START_TEST(xterm_itself_has_more_colours_than_its_name_says)
{
    const char *settings[] = {"TERM=xterm",
                              _i ? "XTERM_VERSION=XTerm(379)" : "XTERM_VERSION=", NULL};
    child = pty_start((const char *[]){probe, NULL}, settings, 80, 24);
    pty_expect(&child, _i ? " 256 blocks " : " 16 blocks ");
}
END_TEST

START_TEST(terminfo_names_the_odd_keys)
{
    launch("TERM=linux");
    pty_expect(&child, "start]");
    pty_send(&child, "\033[[B");
    pty_expect(&child, " F2]");
    pty_send(&child, "\033[G");
    pty_expect(&child, " Center]");
}
END_TEST

START_TEST(shades_are_repeated_only_where_a_trial_moved_the_cursor)
{
    static const char *const outcomes[][2] = {
        {"\033[2;6R", "░\033[79b"}, {"\033[2;2R", "░░░"}, {"", "░░░"}};
    launch(NULL);
    pty_expect(&child, "░\033[4b\033[6n");
    pty_send(&child, outcomes[_i][0]);
    pty_send(&child, "~");
    pty_expect(&child, outcomes[_i][1]);
}
END_TEST

START_TEST(the_trial_waits_for_a_window_with_room_for_it)
{
    child = pty_start((const char *[]){probe, NULL}, NULL, _i ? 5 : 80, _i ? 24 : 1);
    pty_expect(&child, "[1 ");
    ck_assert_ptr_null(strstr(child.output, "░"));
    pty_resize(&child, 80, 24);
    pty_expect(&child, "░\033[4b\033[6n");
}
END_TEST

START_TEST(a_dumb_terminal_is_refused_untouched)
{
    launch("TERM=dumb");
    ck_assert_int_ne(pty_wait(&child), 0);
    ck_assert_str_eq(child.output, "this terminal cannot place its cursor; check TERM\r\n");
}
END_TEST

START_TEST(a_burst_of_reports_loses_no_click)
{
    enum { REPORTS = 1000 };
    static char burst[REPORTS * 16];
    size_t used = 0;
    for (int i = 1; i <= REPORTS; i++)
        used += (size_t)snprintf(burst + used, sizeof burst - used,
                                 i == REPORTS / 2 ? "\033[<0;%d;2M" : "\033[<35;%d;2M", i);
    start();
    child.mute = true;
    pty_send(&child, burst);
    pty_expect(&child, " motion@999,1]");

    /* Motion, press, release and motion; more only if this process stalled while writing. */
    const char *line = strrchr(child.output, ']');
    while (strncmp(line, "blocks ", strlen("blocks ")) != 0)
        line--;
    int events = (int)strtol(line + strlen("blocks "), NULL, 10);
    ck_assert_int_ge(events, 4);
    ck_assert_int_le(events, 12);
}
END_TEST

START_TEST(frames_wait_for_the_terminal_and_are_not_queued)
{
    start();
    pty_send(&child, "a");
    pty_expect(&child, " 1 a]");
    child.mute = true;
    pty_resize(&child, 200, 50);
    pty_expect(&child, " resize]");
    for (int i = 0; i < 20; i++) {
        pty_send(&child, "b");
        pty_read(&child, 1);
    }
    child.mute = false;
    pty_expect(&child, " 22 b]");
    ck_assert_ptr_null(strstr(child.output, "[6 "));
}
END_TEST

Suite *live_suite(void)
{
    TCase *tests = tcase_create("live");
    tcase_add_checked_fixture(tests, NULL, teardown);
    tcase_add_test(tests, keys_and_mouse_arrive_and_quitting_restores);
    tcase_add_loop_test(tests, a_signal_restores_and_is_raised_again, 0, COUNT(endings));
    tcase_add_test(tests, a_closed_terminal_ends_it_even_under_nohup);
    tcase_add_test(tests, the_size_follows_the_window_and_not_the_environment);
    tcase_add_test(tests, the_mouse_is_off_while_suspended);
    tcase_add_loop_test(tests, colours_and_glyphs_are_detected, 0, COUNT(detections));
    tcase_add_loop_test(tests, xterm_itself_has_more_colours_than_its_name_says, 0, 2);
    tcase_add_test(tests, terminfo_names_the_odd_keys);
    tcase_add_loop_test(tests, shades_are_repeated_only_where_a_trial_moved_the_cursor, 0, 3);
    tcase_add_loop_test(tests, the_trial_waits_for_a_window_with_room_for_it, 0, 2);
    tcase_add_test(tests, a_dumb_terminal_is_refused_untouched);
    tcase_add_test(tests, a_burst_of_reports_loses_no_click);
    tcase_add_test(tests, frames_wait_for_the_terminal_and_are_not_queued);
    return suite_of("live", tests);
}
