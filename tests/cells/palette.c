/* What holds in every colour mode and glyph style. */
#include "suites.h"

#include "cells/palette.h"

#include <limits.h>

enum { SEEN = DUSK_SAMPLE_SEEN, REMEMBERED = DUSK_SAMPLE_REMEMBERED, WALL = DUSK_SAMPLE_WALL };

/* What night vision makes of each surface. */
static const uint32_t surfaces[] = {
    0,
    REMEMBERED | 0x0E0E28,
    REMEMBERED | WALL | 0x30304C,
    SEEN | 0x1E1E38,
    SEEN | WALL | 0x48486C,
    SEEN | 0xAF8755,
    SEEN | WALL | 0xF0C890,
};

START_TEST(the_unknown_is_a_black_space)
{
    dusk_palette *palette = mode_palette(_i);
    const uint32_t black = mode_colors(_i) == DUSK_COLORS_256 ? 16 : 0;
    ck_assert(same_cell(cell_of(palette, 0, 0, NULL), (dusk_cell){' ', black, black}));
    dusk_palette_free(palette);
}
END_TEST

START_TEST(seen_remembered_and_unknown_walls_and_floors_all_differ)
{
    dusk_palette *palette = mode_palette(_i);
    const size_t dim_count = 5;
    for (size_t i = 0; i < sizeof surfaces / sizeof *surfaces; i++)
        for (size_t j = 0; j < i && j + 1 < dim_count; j++)
            ck_assert_msg(!same_cell(cell_of(palette, surfaces[i], surfaces[i], NULL),
                                     cell_of(palette, surfaces[j], surfaces[j], NULL)),
                          "%x looks like %x", surfaces[i], surfaces[j]);
    dusk_palette_free(palette);
}
END_TEST

START_TEST(the_faintest_memory_is_not_the_unknown)
{
    dusk_palette *palette = mode_palette(_i);
    const uint32_t faint = REMEMBERED | 0x000001;
    ck_assert(!same_cell(cell_of(palette, faint, faint, NULL), cell_of(palette, 0, 0, NULL)));
    dusk_palette_free(palette);
}
END_TEST

static bool suits_mode(dusk_cell cell, int mode)
{
    static const struct {
        uint32_t least, most_fg, most_bg;
    } ranges[] = {
        [DUSK_COLORS_NONE] = {0, 0, 0},
        [DUSK_COLORS_16] = {0, 15, 7},
        [DUSK_COLORS_256] = {16, 255, 255},
        [DUSK_COLORS_TRUE] = {0, 0xFFFFFF, 0xFFFFFF},
    };
    const dusk_colors colors = mode_colors(mode);
    const bool printable =
        cell.glyph >= ' ' && (cell.glyph <= '~' || mode_glyphs(mode) == DUSK_GLYPHS_BLOCKS);
    const bool visible = colors == DUSK_COLORS_NONE || (cell.glyph == ' ') == (cell.fg == cell.bg);
    return printable && visible && cell.fg >= ranges[colors].least &&
           cell.bg >= ranges[colors].least && cell.fg <= ranges[colors].most_fg &&
           cell.bg <= ranges[colors].most_bg;
}

static dusk_cell random_cell(dusk_palette *palette, uint64_t seed)
{
    static const uint32_t flags[] = {SEEN, SEEN | WALL, REMEMBERED, REMEMBERED | WALL};
    static const uint32_t glyphs[] = {0, 0, '#', '@', ' ', U'≈', U'Ж', '\033'};
    const uint32_t top = flags[random_below(&seed, 4)] | random_hex(&seed);
    const uint32_t bottom = random_below(&seed, 2) ? top : SEEN | random_hex(&seed);
    dusk_mark mark = {.glyph = glyphs[random_below(&seed, 8)]};
    mark.ink = random_below(&seed, 4) ? random_hex(&seed) : top & 0xFFFFFF;
    mark.contrast = (float)random_below(&seed, 11) / 10;
    mark.kind = (dusk_mark_kind)random_below(&seed, 3);
    return cell_of(palette, top, bottom, &mark);
}

START_TEST(cells_suit_the_terminal_and_no_glyph_has_the_colour_of_its_background)
{
    dusk_palette *palette = mode_palette(_i);
    for (uint64_t seed = 0; seed < 4000; seed++) {
        const dusk_cell cell = random_cell(palette, seed);
        if (!suits_mode(cell, _i))
            ck_abort_msg("seed %d: U+%04X in %x on %x", (int)seed, cell.glyph, cell.fg, cell.bg);
    }
    dusk_palette_free(palette);
}
END_TEST

START_TEST(answers_do_not_depend_on_earlier_questions)
{
    enum { COUNT = 3000 };
    dusk_palette *forwards = palette_for(DUSK_COLORS_256, (dusk_glyphs)_i);
    dusk_palette *backwards = palette_for(DUSK_COLORS_256, (dusk_glyphs)_i);
    static dusk_cell cells[COUNT];
    for (uint64_t i = 0; i < COUNT; i++)
        cells[i] = random_cell(forwards, i);
    for (uint64_t i = COUNT; i-- > 0;)
        if (!same_cell(cells[i], random_cell(backwards, i)))
            ck_abort_msg("seed %d", (int)i);
    dusk_palette_free(forwards);
    dusk_palette_free(backwards);
}
END_TEST

START_TEST(a_picture_without_colours_reads_as_a_map)
{
    const uint32_t wall = SEEN | WALL | 0xC0A080;
    const uint32_t floor = SEEN | 0x806040;
    /* The last row of samples is half a cell, and is dropped. */
    const uint32_t samples[3][7] = {
        {0, surfaces[2], surfaces[1], floor, floor, floor, wall},
        {0, surfaces[2], surfaces[1], floor, floor, wall, wall},
    };
    const dusk_mark marks[] = {
        {.column = 4, .glyph = 'r', .kind = DUSK_MARK_FIGURE},
        {.column = 4, .glyph = '@', .kind = DUSK_MARK_FIGURE},
        {.column = 7, .glyph = 'x', .kind = DUSK_MARK_FIGURE},
        {.column = -1, .glyph = 'x', .kind = DUSK_MARK_FIGURE},
        {.row = 1, .glyph = 'x', .kind = DUSK_MARK_FIGURE},
    };
    dusk_palette *palette = palette_for(DUSK_COLORS_NONE, DUSK_GLYPHS_ASCII);
    dusk_cell cells[7];
    dusk_palette_cells(palette, &(dusk_picture){7, 3, (const uint32_t *)samples, marks, 5}, cells);
    char text[8] = "";
    for (size_t i = 0; i < 7; i++)
        text[i] = (char)cells[i].glyph;
    ck_assert_str_eq(text, " %.:@##");
    dusk_palette_free(palette);
}
END_TEST

static dusk_palette *baseline_palette(int mode)
{
    dusk_palette *palette = mode_palette(mode);
    palette->isa = ISA_BASELINE;
    return palette;
}

START_TEST(a_picture_is_shaded_as_each_of_its_cells_is_alone_with_any_instruction_set)
{
    enum { COLUMNS = 301, ROWS = 9, UNKNOWN_RUN = 21 };
    static uint32_t samples[2 * ROWS][COLUMNS];
    uint64_t seed = 4;
    for (size_t y = 0; y < ROWS; y++)
        for (size_t x = 0; x < COLUMNS; x++) {
            const uint32_t top = x / UNKNOWN_RUN % 4 == y % 4 ? 0 : SEEN | random_hex(&seed);
            const uint32_t bottoms[] = {top, top ^ 0x030201, top ^ 0x101010,
                                        SEEN | random_hex(&seed)};
            samples[2 * y][x] = top;
            samples[2 * y + 1][x] = y % 2 ? bottoms[random_below(&seed, 4)] : top;
        }
    const dusk_picture picture = {COLUMNS, 2 * ROWS, (const uint32_t *)samples, NULL, 0};

    dusk_palette *single = mode_palette(_i);
    dusk_palette *palettes[] = {mode_palette(_i), baseline_palette(_i)};
    for (size_t i = 0; i < 2; i++) {
        dusk_cell cells[ROWS][COLUMNS] = {0};
        dusk_palette_cells(palettes[i], &picture, (dusk_cell *)cells);
        for (size_t y = 0; y < ROWS; y++)
            for (size_t x = 0; x < COLUMNS; x++)
                if (!same_cell(cells[y][x],
                               cell_of(single, samples[2 * y][x], samples[2 * y + 1][x], NULL)))
                    ck_abort_msg("column %zu, row %zu", x, y);
        dusk_palette_free(palettes[i]);
    }
    dusk_palette_free(single);
}
END_TEST

static bool covers(const dusk_rect *parts, size_t count, int64_t x, int64_t y)
{
    for (const dusk_rect *part = parts; part < parts + count; part++)
        if (x >= part->x && x - part->x < part->width && y >= part->y && y - part->y < part->height)
            return true;
    return false;
}

START_TEST(an_update_draws_its_parts_as_the_whole_would_and_nothing_else)
{
    enum { COLUMNS = 300, ROWS = 70, CELLS = COLUMNS * ROWS, MARKS = 4000 };
    static const dusk_rect parts[] = {
        {8, 4, 16, 4},      {-5, -5, 8, 7},      {201, 58, 77, 9}, {290, 67, INT_MAX, INT_MAX},
        {40, 30, 1, 1},     {0, 20, COLUMNS, 3}, {50, 50, -9, 4},  {INT_MIN, 9, INT_MAX, 4},
        {COLUMNS, 0, 8, 4},
    };
    const size_t count = sizeof parts / sizeof *parts;
    static uint32_t samples[2 * CELLS];
    static dusk_mark marks[MARKS];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++)
        samples[i] = SEEN | (random_hex(&seed) & 0xC7C7C7);
    for (dusk_mark *mark = marks; mark < marks + MARKS; mark++) {
        *mark = (dusk_mark){.glyph = '+', .ink = random_hex(&seed), .contrast = 1};
        mark->column = (int)random_below(&seed, COLUMNS);
        mark->row = (int)random_below(&seed, ROWS);
        mark->kind = (dusk_mark_kind)random_below(&seed, 3);
    }
    const dusk_picture picture = {COLUMNS, 2 * ROWS, samples, marks, MARKS};
    const dusk_cell old = {'?', 1, 2};
    static dusk_cell whole[CELLS];
    static dusk_cell updated[CELLS];
    for (size_t i = 0; i < CELLS; i++)
        updated[i] = old;

    dusk_palette *palette = mode_palette(_i);
    dusk_palette_update(palette, &picture, NULL, 0, updated);
    dusk_palette_update(palette, &picture, parts, count, updated);
    dusk_palette_cells(palette, &picture, whole);
    for (int i = 0; i < CELLS; i++)
        if (!same_cell(updated[i], covers(parts, count, i % COLUMNS, i / COLUMNS) ? whole[i] : old))
            ck_abort_msg("column %d, row %d", i % COLUMNS, i / COLUMNS);
    dusk_palette_free(palette);
}
END_TEST

START_TEST(an_unknown_mode_is_refused)
{
    dusk_palette *palette = NULL;
    ck_assert_int_eq(dusk_palette_new(DUSK_COLORS_TRUE + 1, DUSK_GLYPHS_ASCII, &palette),
                     DUSK_INVALID);
    ck_assert_int_eq(dusk_palette_new(DUSK_COLORS_16, DUSK_GLYPHS_BLOCKS + 1, &palette),
                     DUSK_INVALID);
    ck_assert_ptr_null(palette);
    dusk_palette_free(NULL);
}
END_TEST

START_TEST(indices_have_their_usual_colours)
{
    ck_assert_uint_eq(dusk_palette_hex(15), 0xFFFFFF);
    ck_assert_uint_eq(dusk_palette_hex(17), 0x00005F);
    ck_assert_uint_eq(dusk_palette_hex(179), 0xD7AF5F);
    ck_assert_uint_eq(dusk_palette_hex(232), 0x080808);
    ck_assert_uint_eq(dusk_palette_hex(255), 0xEEEEEE);
}
END_TEST

Suite *palette_suite(void)
{
    TCase *tests = tcase_create("palette");
    tcase_add_loop_test(tests, the_unknown_is_a_black_space, 0, MODE_COUNT);
    tcase_add_loop_test(tests, seen_remembered_and_unknown_walls_and_floors_all_differ, 0,
                        MODE_COUNT);
    tcase_add_loop_test(tests, the_faintest_memory_is_not_the_unknown, 0, MODE_COUNT);
    tcase_add_loop_test(tests,
                        cells_suit_the_terminal_and_no_glyph_has_the_colour_of_its_background, 0,
                        MODE_COUNT);
    tcase_add_loop_test(tests, answers_do_not_depend_on_earlier_questions, 0, GLYPH_STYLES);
    tcase_add_test(tests, a_picture_without_colours_reads_as_a_map);
    tcase_add_loop_test(tests, an_update_draws_its_parts_as_the_whole_would_and_nothing_else, 0,
                        MODE_COUNT);
    tcase_add_loop_test(tests,
                        a_picture_is_shaded_as_each_of_its_cells_is_alone_with_any_instruction_set,
                        0, MODE_COUNT);
    tcase_add_test(tests, an_unknown_mode_is_refused);
    tcase_add_test(tests, indices_have_their_usual_colours);
    Suite *suite = suite_create("palette");
    suite_add_tcase(suite, tests);
    return suite;
}
