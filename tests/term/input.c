#include "term/input.h"
#include "term/describe.h"
#include "term/suites.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* In the bytes, '|' is a pause long enough for the decoder to lose patience. */
static const struct {
    const char *bytes, *events;
} scripts[] = {
    {"aZ?\r\t\177\023", "a Z ? Enter Tab Backspace Ctrl-S"},
    {"é€", "é €"},
    {"\xC3q\x80\xFFq", "q q"},
    {"\033[A\033OB\033[1;5C\033[1;2D", "Up Down Ctrl-Right Shift-Left"},
    {"\033[H\033[4~\033[5~\033[6~\033OE\033[Z", "Home End PgUp PgDn Center Shift-Tab"},
    {"\033OP\033[15~\033[24~\033[3;3~", "F1 F5 F12 Alt-Delete"},
    {"\033Oq\033Oy\033Ok\033OM", "1 9 + Enter"},
    {"\033[[Aq", "F1 q"},
    {"\033[[Bq\033[2$q\033[?1;2cq", "q q q"},
    {"\033[2;6R\033[1;2R", "Shift-F3"},
    {"\033[I\033[O\033[0n", "focus blur ready"},

    {"\033|q", "Esc q"},
    {"\033q", "Alt-q"},
    {"\033\033[0n", "Esc ready"},
    {"\033|[|q", "Esc [ q"},
    {"\033|[<35;7;8M", "Esc motion@6,7"},
    {"\033[<35;7|q", "q"},
    {"\033[<35;7\033[A", "Up"},
    {"\033[11111111111111111111111111111111111111111~q", "q"},

    {"\033[<0;250;3M\033[<32;251;3M\033[<0;251;3m",
     "press:left@249,2 drag:left@250,2 release:left@250,2"},
    {"\033[<17;1;1M", "Ctrl-press:middle@0,0"},
    {"\033[<64;2;2M\033[<65;2;2M\033[<66;2;2M\033[<128;2;2M", "wheel:up@1,1 wheel:down@1,1"},
    {"\033[<35;-12;0M\033[<35;1M", "motion@0,0"},
    {"\033[M !\"\033[M#!\"", "press:left@0,1 release:left@0,1"},

    /* What tmux loses is made up. */
    {"\033[<2;1;1m", "press:right@0,0 release:right@0,0"},
    {"\033[<32;1;1M", "press:left@0,0 drag:left@0,0"},
    {"\033[<0;1;1M\033[<0;2;1M", "press:left@0,0 release:left@1,0 press:left@1,0"},
    {"\033[<0;1;1M\033[<35;2;1M", "press:left@0,0 release:left@1,0 motion@1,0"},
};

static term_key console_key(const char *sequence)
{
    return strcmp(sequence, "\033[[A") == 0 ? KEYS_F1 : 0;
}

START_TEST(bytes_become_events)
{
    input_decoder decoder = {.lookup = console_key};
    char all[512] = " ";
    size_t used = 0;
    for (const char *byte = scripts[_i].bytes; *byte; byte++) {
        if (*byte == '|')
            ck_assert(isfinite(input_patience(&decoder)));
        input_events got =
            *byte == '|' ? input_expire(&decoder) : input_feed(&decoder, (uint8_t)*byte);
        for (size_t i = 0; i < got.count; i++) {
            char text[DESCRIPTION_SIZE];
            used += (size_t)snprintf(all + used, sizeof all - used, " %s",
                                     describe_event(&got.events[i], text));
        }
    }
    ck_assert_str_eq(all + 1, scripts[_i].events);
    ck_assert(isinf(input_patience(&decoder)));
}
END_TEST

START_TEST(presses_and_releases_alternate_whatever_arrives)
{
    static const char *const pieces[] = {
        "\033[<0;1;1M",
        "\033[<1;1;1m",
        "\033[<2;1;1M",
        "\033[<33;1;1M",
        "\033[<35;9",
        "\033[M",
        "\033",
        "9;99999",
        "M",
        "m",
        "\xE2",
        "#",
    };
    uint64_t seed = 1;
    input_decoder decoder = {0};
    bool held[TERM_BUTTON_RIGHT + 1] = {false};
    int presses = 0;
    for (int round = 0; round < 20000; round++) {
        for (const char *byte = pieces[random_below(&seed, COUNT(pieces))]; *byte; byte++) {
            input_events got = input_feed(&decoder, (uint8_t)*byte);
            for (const term_event *e = got.events; e < got.events + got.count; e++) {
                bool needs_held = e->kind == TERM_RELEASE || e->kind == TERM_DRAG;
                if (held[e->button] != needs_held)
                    ck_abort_msg("round %d: event %d out of turn", round, e->kind);
                held[e->button] = e->kind == TERM_PRESS || e->kind == TERM_DRAG;
                presses += e->kind == TERM_PRESS;
            }
        }
    }
    ck_assert_int_gt(presses, 1000);
}
END_TEST

Suite *input_suite(void)
{
    TCase *tests = tcase_create("input");
    tcase_add_loop_test(tests, bytes_become_events, 0, COUNT(scripts));
    tcase_add_test(tests, presses_and_releases_alternate_whatever_arrives);
    return suite_of("input", tests);
}
