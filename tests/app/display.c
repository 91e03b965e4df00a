#include "app/display.h"
#include "map/array.h"
#include "suites.h"
#include "term/painter.h"

#include <stdlib.h>
#include <string.h>

/* Each style's foreground is its number. The cells are exactly as many as it says, for ASan. */
static struct display blank(int columns, int rows)
{
    struct display display = {.columns = columns,
                              .rows = rows,
                              .cells = calloc((size_t)columns * (size_t)rows, sizeof(dusk_cell)),
                              .touched = calloc((size_t)painter_strips(columns), (size_t)rows),
                              .glyphs = DUSK_GLYPHS_ASCII};

    for (uint32_t style = 0; style < STYLE_COUNT; style++)
        display.styles[style].fg = style;
    return display;
}

/* Compares, and frees the cells. Rows are joined by '/', and an untouched cell is '_'. */
static void assert_drawn(struct display *display, const char *expected)
{
    struct buffer text = {0};

    for (int i = 0; i < display->columns * display->rows; i++) {
        const uint32_t glyph = display->cells[i].glyph;

        buffer_printf(&text, "%s%c", i > 0 && i % display->columns == 0 ? "/" : "",
                      glyph != 0 ? (char)glyph : '_');
    }
    free(display->cells);
    free(display->touched);
    ck_assert_str_eq(text.items, expected);
    buffer_free(&text);
}

static const struct {
    const char *text, *drawn;
} paragraphs[] = {
    {"one two three", "one___/two___/three_"},
    {"ab cde f", "ab cde/f_____/______"},
    {"unbreakable", "unbrea/kable_/______"},
    {"a\n\nb", "a_____/______/b_____"},
    {"sixsix\nb", "sixsix/b_____/______"},
    {"a\nb\nc\nd", "a_____/b_____/c_____"},
    {"\016t\017 is 5", "t is 5/______/______"},
    {"a\033[2Jb", "a?[2Jb/______/______"},
    {"e\xcc\x81\xe6\x97\xa5", "e?____/______/______"},
};

START_TEST(paragraphs_break_at_spaces)
{
    struct display display = blank(6, 3);

    display_paragraph(&display, (dusk_rect){0, 0, 6, 3}, STYLE_TEXT, paragraphs[_i].text);
    assert_drawn(&display, paragraphs[_i].drawn);
}
END_TEST

START_TEST(marked_keys_stand_out)
{
    struct display display = blank(3, 1);

    display_paragraph(&display, (dusk_rect){0, 0, 3, 1}, STYLE_TEXT, "a\016b\017c");
    ck_assert_uint_eq(display.cells[1].fg, STYLE_KEY);
    ck_assert_uint_eq(display.cells[2].fg, STYLE_TEXT);
    assert_drawn(&display, "abc");
}
END_TEST

START_TEST(cut_text_says_so_and_hints_are_whole)
{
    struct display display = blank(12, 3);
    struct pen pen = display_bar(&display, 0);

    pen_text(&pen, STYLE_TEXT, "far too long a title");
    pen = display_bar(&display, 1);
    ck_assert(pen_hint(&pen, "t", "torch"));
    ck_assert(!pen_hint(&pen, "q", "quit"));
    pen = display_bar(&display, 2);
    pen_field(&pen, "/a/long/name");
    assert_drawn(&display, " far too l~ / t torch    / long/name_ ");
}
END_TEST

START_TEST(a_panel_is_centred_and_titled)
{
    struct display display = blank(12, 5);
    const dusk_rect inside = display_panel(&display, 6, 1, "Hi");

    display_paragraph(&display, inside, STYLE_TEXT, "inside");
    assert_drawn(&display, "____________/_+- Hi ---+_/_| inside |_/_+--------+_/____________");
}
END_TEST

START_TEST(a_panel_shows_words_on_any_screen)
{
    struct display display = blank(1 + _i % 8, 1 + _i / 8);
    const dusk_rect inside = display_panel(&display, 40, 10, "A title");

    display_paragraph(&display, inside, STYLE_TEXT, "words and more words");
    ck_assert_uint_eq(display.cells[inside.y * display.columns + inside.x].glyph, 'w');
    free(display.cells);
    free(display.touched);
}
END_TEST

Suite *display_suite(void)
{
    TCase *tests = tcase_create("display");

    tcase_add_loop_test(tests, paragraphs_break_at_spaces, 0, COUNT_OF(paragraphs));
    tcase_add_test(tests, marked_keys_stand_out);
    tcase_add_test(tests, cut_text_says_so_and_hints_are_whole);
    tcase_add_test(tests, a_panel_is_centred_and_titled);
    tcase_add_loop_test(tests, a_panel_shows_words_on_any_screen, 0, 8 * 4);
    return suite_of("display", tests);
}
