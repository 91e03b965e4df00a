/* The bytes that the painter chooses. replay.c checks what an emulator makes of them. */
#include "term/painter.h"
#include "term/look.h"
#include "term/suites.h"

#include <stdio.h>
#include <string.h>

enum { COLUMNS = 20, ROWS = 4, CELLS = COLUMNS * ROWS, BLACK = 16, NAVY = 17, RED = 196 };

static painter *subject;
static dusk_cell cells[CELLS];
static painter_frame frame;

static const char *text_of(painter_output output)
{
    static char text[8192];
    snprintf(text, sizeof text, "%.*s", (int)output.size, output.bytes);
    return text;
}

static const char *paint(void)
{
    painter_output output;
    ck_assert(painter_paint(subject, &frame, &output));
    return text_of(output);
}

static void fill(dusk_cell cell)
{
    for (int i = 0; i < CELLS; i++)
        cells[i] = cell;
}

/* A screen of dots, already painted. */
static void start(dusk_colors colors, unsigned controls)
{
    painter_free(subject);
    subject = painter_new(colors, controls);
    frame = (painter_frame){COLUMNS, ROWS, cells, .camera.rows = ROWS - 1};
    fill((dusk_cell){'.', 0, 0});
    paint();
}

static void setup(void)
{
    start(DUSK_COLORS_256, PAINTER_XTERM);
}

static void teardown(void)
{
    painter_free(subject);
    subject = NULL;
}

START_TEST(still_is_free)
{
    ck_assert_str_eq(paint(), "");
    ck_assert(painter_settled(subject));
    painter_forget(subject);
    ck_assert_str_eq(paint(), "\033[m\033[H\033[38;5;0;48;5;0m.\033[19b\033[2H.\033[19b"
                              "\033[3H.\033[19b\033[4H.\033[19b");
}
END_TEST

START_TEST(only_changes_are_sent_by_the_shortest_way)
{
    cells[3] = (dusk_cell){'a', RED, BLACK};
    cells[9] = (dusk_cell){'b', RED, NAVY};
    cells[COLUMNS + 9] = (dusk_cell){' ', BLACK, NAVY};
    cells[3 * COLUMNS] = (dusk_cell){'c', RED, RED};
    ck_assert_str_eq(paint(), "\033[;4H\033[38;5;196;48;5;16ma\033[5C\033[48;5;17mb\n\b "
                              "\033[4H\033[48;5;196mc");
}
END_TEST

START_TEST(cells_of_the_same_colours_are_sent_together)
{
    cells[0] = cells[2] = (dusk_cell){LOOK_LIGHT_SHADE, NAVY, BLACK};
    cells[1] = cells[3] = (dusk_cell){LOOK_UPPER_HALF, RED, BLACK};
    ck_assert_str_eq(paint(), "\033[H\033[38;5;17;48;5;16m░\033[C░\b\b\033[38;5;196m▀\033[C▀");
}
END_TEST

START_TEST(a_background_is_taken_up_once)
{
    cells[0] = (dusk_cell){'a', RED, BLACK};
    cells[1] = (dusk_cell){'b', RED, NAVY};
    cells[2] = (dusk_cell){'c', NAVY, BLACK};
    ck_assert_str_eq(paint(), "\033[H\033[38;5;196;48;5;16ma\033[C\033[38;5;17mc"
                              "\b\b\033[38;5;196;48;5;17mb");
}
END_TEST

START_TEST(the_ink_is_kept_from_one_background_to_the_next)
{
    cells[0] = (dusk_cell){'a', RED, BLACK};
    cells[1] = (dusk_cell){'b', BLACK, NAVY};
    cells[2] = (dusk_cell){'c', RED, NAVY};
    ck_assert_str_eq(paint(), "\033[H\033[38;5;196;48;5;16ma\033[C\033[48;5;17mc"
                              "\b\b\033[38;5;16mb");
}
END_TEST

static const struct {
    dusk_colors colors;
    unsigned controls;
    dusk_cell cell;
    const char *bytes;
} spellings[] = {
    {DUSK_COLORS_TRUE, 0, {'x', 0x0A80FF, 0x010203}, "\033[38;2;10;128;255;48;2;1;2;3mx"},
    {DUSK_COLORS_16, PAINTER_BRIGHT, {'x', 9, 4}, "\033[91;44mx"},
    {DUSK_COLORS_16, 0, {'x', 9, 4}, "\033[1;31;44mx"},
    {DUSK_COLORS_NONE, 0, {0x1F311, 0, 0}, "🌑"},
    {DUSK_COLORS_NONE, 0, {0x1B, 0, 0}, "?"},
    {DUSK_COLORS_NONE, 0, {0x9B, 0, 0}, "?"},
    {DUSK_COLORS_NONE, 0, {0xD800, 0, 0}, "?"},
};

START_TEST(a_cell_is_spelled_for_its_terminal)
{
    start(spellings[_i].colors, spellings[_i].controls);
    cells[0] = spellings[_i].cell;
    ck_assert_str_eq(paint() + strlen("\033[H"), spellings[_i].bytes);
}
END_TEST

static const struct {
    unsigned controls;
    uint32_t glyph;
    int length;
    const char *bytes;
} runs[] = {
    {0, ' ', 12, "\033[H            "},
    {PAINTER_REPEAT, ' ', 12, "\033[H \033[11b"},
    {PAINTER_ERASE, ' ', 12, "\033[H\033[12X"},
    {PAINTER_XTERM, ' ', 2, "\033[H  "},
    {PAINTER_XTERM, ' ', COLUMNS + 1, "\033[H\033[K\n "},
    {PAINTER_XTERM, LOOK_LIGHT_SHADE, 2, "\033[H░░"},
    {PAINTER_XTERM, LOOK_LIGHT_SHADE, 3, "\033[H░\033[2b"},
    {PAINTER_REPEAT, LOOK_LIGHT_SHADE, 7, "\033[H░░░░░░░"},
};

START_TEST(runs_use_what_the_terminal_has)
{
    start(DUSK_COLORS_256, runs[_i].controls);
    for (int x = 0; x < runs[_i].length; x++)
        cells[x].glyph = runs[_i].glyph;
    ck_assert_str_eq(paint(), runs[_i].bytes);
}
END_TEST

START_TEST(a_cell_that_looks_the_same_is_left_until_an_exact_frame)
{
    start(DUSK_COLORS_TRUE, PAINTER_XTERM);
    cells[0] = (dusk_cell){' ', RED, NAVY};
    frame.exact = true;
    paint();
    cells[0] = (dusk_cell){LOOK_UPPER_HALF, NAVY + 1, NAVY - 1};
    frame.exact = false;
    ck_assert_str_eq(paint(), "");
    ck_assert(!painter_settled(subject));
    frame.exact = true;
    ck_assert_ptr_nonnull(strstr(paint(), "▀"));
    ck_assert(painter_settled(subject));
}
END_TEST

START_TEST(only_touched_strips_are_looked_at)
{
    uint8_t touched[ROWS][(COLUMNS + PAINTER_STRIP - 1) / PAINTER_STRIP] = {[1][2] = UINT8_MAX};
    frame.touched = &touched[0][0];
    cells[0].glyph = 'a';
    cells[2 * COLUMNS - 1].glyph = 'b';
    ck_assert_str_eq(paint(), "\033[2;20Hb");
    painter_forget(subject);
    ck_assert_ptr_nonnull(strchr(paint(), 'a'));
}
END_TEST

START_TEST(an_invisible_change_waits_but_not_for_ever)
{
    start(DUSK_COLORS_TRUE, PAINTER_XTERM);
    fill((dusk_cell){'.', 0x010101, 0});
    for (int turn = 1; turn <= ROWS; turn++) {
        ck_assert_uint_lt(strlen(paint()), 2 * COLUMNS);
        ck_assert(painter_settled(subject) == (turn == ROWS));
    }
    ck_assert_str_eq(paint(), "");
}
END_TEST

START_TEST(a_small_budget_puts_faint_changes_off_and_sends_bold_ones)
{
    start(DUSK_COLORS_TRUE, PAINTER_XTERM);
    painter_set_budget(subject, 100);
    fill((dusk_cell){'.', 0x080808, 0});
    cells[CELLS - 1].fg = 0xFFFFFF;
    const char *bytes = paint();
    ck_assert_uint_lt(strlen(bytes), 100);
    ck_assert_ptr_nonnull(strstr(bytes, "255;255;255"));
    ck_assert(!painter_settled(subject));

    painter_set_budget(subject, 10000);
    paint();
    ck_assert(painter_settled(subject));
}
END_TEST

START_TEST(a_faint_change_that_lasts_is_drawn_without_any_budget)
{
    enum { GREY = 240, FRAMES_IN_A_SECOND = 30 };
    fill((dusk_cell){' ', GREY, GREY});
    paint();
    painter_set_budget(subject, 0);
    fill((dusk_cell){' ', GREY + 1, GREY + 1});
    cells[0].glyph = '@';
    ck_assert_ptr_nonnull(strchr(paint(), '@'));
    ck_assert(!painter_settled(subject));

    cells[0].glyph = ' ';
    for (int i = 0; i < FRAMES_IN_A_SECOND; i++)
        paint();
    ck_assert(painter_settled(subject));
}
END_TEST

static void draw_letters(int dx, int dy)
{
    frame.camera.x += dx;
    frame.camera.y += dy;
    for (int i = 0; i < CELLS - COLUMNS; i++) {
        int place = i % COLUMNS + frame.camera.x + 7 * (i / COLUMNS + frame.camera.y);
        cells[i].glyph = (uint32_t)('a' + place % 26);
    }
}

START_TEST(the_map_scrolls_and_the_status_row_does_not)
{
    draw_letters(0, 0);
    paint();
    draw_letters(0, 1);
    ck_assert_str_eq(paint(), "\033[1;3r\033[H\033[M\033[r\033[3Hvwxyzabcdefghijklmno");
    draw_letters(2, 0);
    ck_assert_str_eq(paint(), "\033[H\033[2P\n\033[2P\n\033[2P\033[;19Hbc\033[2;19Hij\033[3;19Hpq");
}
END_TEST

START_TEST(a_wrong_hint_is_ignored)
{
    draw_letters(0, 0);
    paint();
    static const painter_camera hints[] = {
        {0, ROWS - 1, 2, 1}, {0, ROWS - 1, INT32_MIN, INT32_MAX}, {-1, 99, 0, 0}, {-1, 99, 1, 1}};
    for (int i = 0; i < COUNT(hints); i++) {
        frame.camera = hints[i];
        ck_assert_str_eq(paint(), "");
    }
}
END_TEST

START_TEST(printing_uses_colours_and_newlines_alone)
{
    const dusk_cell picture[] = {
        {'a', RED, NAVY}, {'b', RED, NAVY}, {' ', 0, NAVY}, {' ', 0, NAVY}};
    painter_output output;
    ck_assert(painter_print(subject, &(painter_frame){2, 2, picture, .exact = true}, &output));
    ck_assert_str_eq(text_of(output), "\033[38;5;196;48;5;17mab\033[0m\n\033[48;5;17m  \033[0m\n");

    painter_set_colors(subject, DUSK_COLORS_NONE);
    ck_assert(painter_print(subject, &(painter_frame){3, 2, cells, .exact = true}, &output));
    ck_assert_str_eq(text_of(output), "...\n...\n");
}
END_TEST

START_TEST(an_impossible_size_is_refused)
{
    painter_output output;
    frame.columns = PAINTER_MAX_SIDE + 1;
    ck_assert(!painter_paint(subject, &frame, &output));
    frame.columns = 0;
    ck_assert(!painter_print(subject, &frame, &output));
}
END_TEST

Suite *painter_suite(void)
{
    TCase *tests = tcase_create("painter");
    tcase_add_checked_fixture(tests, setup, teardown);
    tcase_add_test(tests, still_is_free);
    tcase_add_test(tests, only_changes_are_sent_by_the_shortest_way);
    tcase_add_loop_test(tests, a_cell_is_spelled_for_its_terminal, 0, COUNT(spellings));
    tcase_add_loop_test(tests, runs_use_what_the_terminal_has, 0, COUNT(runs));
    tcase_add_test(tests, cells_of_the_same_colours_are_sent_together);
    tcase_add_test(tests, a_background_is_taken_up_once);
    tcase_add_test(tests, a_cell_that_looks_the_same_is_left_until_an_exact_frame);
    tcase_add_test(tests, the_ink_is_kept_from_one_background_to_the_next);
    tcase_add_test(tests, only_touched_strips_are_looked_at);
    tcase_add_test(tests, a_faint_change_that_lasts_is_drawn_without_any_budget);
    tcase_add_test(tests, an_invisible_change_waits_but_not_for_ever);
    tcase_add_test(tests, a_small_budget_puts_faint_changes_off_and_sends_bold_ones);
    tcase_add_test(tests, the_map_scrolls_and_the_status_row_does_not);
    tcase_add_test(tests, a_wrong_hint_is_ignored);
    tcase_add_test(tests, printing_uses_colours_and_newlines_alone);
    tcase_add_test(tests, an_impossible_size_is_refused);
    return suite_of("painter", tests);
}
