/* Plays the painter's output on libvterm, and compares its screen with the frames. */
#include "term/look.h"
#include "term/painter.h"
#include "term/suites.h"

#include <stdlib.h>
#include <vterm.h>

#define NO_WRAPPING "\033[?7l"

enum { WORLD = 600, DEPTH = 40, MAX_CELLS = 300 * 12, FRAMES = 120 };

/* How wrong a channel may be: in any frame; and over a budget, where only letters must be right. */
enum { VISIBLE_LEVELS = 3, RATIONED_LEVELS = 255 };

static const struct {
    dusk_colors colors;
    unsigned controls;
    int columns, rows;
    int budget; /* bytes, or 0 for none */
} terminals[] = {
    {DUSK_COLORS_TRUE, PAINTER_XTERM, 60, 16, 0},
    {DUSK_COLORS_TRUE, PAINTER_XTERM, 61, 16, 500},
    {DUSK_COLORS_256, PAINTER_XTERM, 120, 30, 0},
    {DUSK_COLORS_256, PAINTER_XTERM, 77, 20, 500},
    {DUSK_COLORS_256, PAINTER_XTERM & ~PAINTER_REPEAT_ANY, 64, 9, 0},
    {DUSK_COLORS_256, PAINTER_PORTABLE, 550, 6, 0},
    {DUSK_COLORS_256, 0, 33, 9, 0},
    {DUSK_COLORS_256, PAINTER_XTERM, 1, 1, 0},
    {DUSK_COLORS_256, PAINTER_XTERM, 3, 3, 0},
    {DUSK_COLORS_16, PAINTER_XTERM, 40, 12, 0},
    {DUSK_COLORS_NONE, PAINTER_XTERM, 40, 12, 0},
};

/* Neighbours on one ramp, so that many changes are slight. */
static uint32_t random_color(uint64_t *seed, dusk_colors colors)
{
    uint32_t step = (uint32_t)random_below(seed, 5);
    const uint32_t choices[] = {
        [DUSK_COLORS_NONE] = 0,
        [DUSK_COLORS_16] = 3 * step,
        [DUSK_COLORS_256] = step == 0 ? 17 : 232 + step,
        [DUSK_COLORS_TRUE] = 0x202040 + 0x010101 * step * step,
    };
    return choices[colors];
}

static void scribble(dusk_cell *world, uint64_t *seed, dusk_colors colors, int strokes)
{
    static const uint32_t glyphs[] = {
        ' ', ' ', '#', 0xB7, LOOK_UPPER_HALF, LOOK_LIGHT_SHADE, LOOK_MEDIUM_SHADE, LOOK_DARK_SHADE,
    };
    for (int i = 0; i < strokes; i++) {
        dusk_cell cell = {.glyph = glyphs[random_below(seed, COUNT(glyphs))]};
        cell.fg = random_color(seed, colors);
        cell.bg = random_color(seed, colors);
        int length = random_below(seed, 10) == 0 ? random_below(seed, 40) : 1;
        dusk_cell *start = world + random_below(seed, WORLD * DEPTH - length);
        for (int x = 0; x < length; x++)
            start[x] = cell;
    }
}

static uint32_t color_of(VTermColor color)
{
    if (VTERM_COLOR_IS_DEFAULT_FG(&color) || VTERM_COLOR_IS_DEFAULT_BG(&color))
        return 0;
    if (VTERM_COLOR_IS_INDEXED(&color))
        return color.indexed.idx;
    return (uint32_t)(color.rgb.red << 16 | color.rgb.green << 8 | color.rgb.blue);
}

static dusk_cell cell_at(VTermScreen *screen, int column, int row)
{
    VTermScreenCell cell;
    vterm_screen_get_cell(screen, (VTermPos){.row = row, .col = column}, &cell);
    return (dusk_cell){cell.chars[0] ? cell.chars[0] : ' ', color_of(cell.fg), color_of(cell.bg)};
}

/* The ink in one half of a cell, in quarters; -1 for text. */
static int coverage(uint32_t glyph, int half)
{
    if (glyph == LOOK_UPPER_HALF || glyph == LOOK_LOWER_HALF)
        return (glyph == LOOK_LOWER_HALF) == half ? 4 : 0;
    if (glyph >= LOOK_LIGHT_SHADE && glyph <= LOOK_DARK_SHADE)
        return (int)(glyph - LOOK_LIGHT_SHADE) + 1;
    return glyph == ' ' ? 0 : -1;
}

/* One channel of one half, in quarter levels. For text the halves are ink and ground. */
static int level(dusk_cell cell, dusk_colors colors, int half, int shift)
{
    uint32_t fg = colors == DUSK_COLORS_TRUE ? cell.fg : dusk_palette_hex((uint8_t)cell.fg);
    uint32_t bg = colors == DUSK_COLORS_TRUE ? cell.bg : dusk_palette_hex((uint8_t)cell.bg);
    int ink = coverage(cell.glyph, half) < 0 ? 4 * half : coverage(cell.glyph, half);
    return ink * (int)(fg >> shift & 0xFF) + (4 - ink) * (int)(bg >> shift & 0xFF);
}

static bool near(dusk_cell a, dusk_cell b, dusk_colors colors, int levels)
{
    bool alike = a.glyph == b.glyph || (coverage(a.glyph, 0) >= 0 && coverage(b.glyph, 0) >= 0);
    for (int half = 0; half < 2; half++)
        for (int shift = 0; shift <= 16; shift += 8)
            alike &=
                abs(level(a, colors, half, shift) - level(b, colors, half, shift)) <= 4 * levels;
    return alike;
}

/* With no levels of slack, cells must be spelled the same. */
static void compare(VTermScreen *screen, const painter_frame *frame, dusk_colors colors, int levels)
{
    for (int i = 0; i < frame->columns * frame->rows; i++) {
        dusk_cell want = frame->cells[i];
        dusk_cell got = cell_at(screen, i % frame->columns, i / frame->columns);
        bool same = got.glyph == want.glyph && got.bg == want.bg &&
                    (got.fg == want.fg || want.glyph == ' ');
        if (!same && (levels == 0 || !near(got, want, colors, levels)))
            ck_abort_msg("cell %d is %x %x/%x, not %x %x/%x", i, got.glyph, got.fg, got.bg,
                         want.glyph, want.fg, want.bg);
    }
}

/* The camera wanders, between a first and a last row that stay put. Most frames have a hint. */
static void shoot(painter_frame *frame, dusk_cell *cells, uint8_t *touched, const dusk_cell *world,
                  uint64_t *seed)
{
    const int strips = painter_strips(frame->columns);
    painter_camera *camera = &frame->camera;
    if (random_below(seed, 4) == 0)
        camera->x = random_below(seed, 8);
    if (random_below(seed, 4) == 0)
        camera->y = random_below(seed, 4);
    for (int row = 0; row < frame->rows; row++) {
        bool moves = row >= camera->top && row < camera->top + camera->rows;
        const dusk_cell *from = world + row * WORLD + (moves ? camera->y * WORLD + camera->x : 0);
        uint8_t *flags = touched + row * strips;
        memset(flags, 0, (size_t)strips);
        for (int x = 0; x < frame->columns; x++, cells++) {
            flags[x / PAINTER_STRIP] |= cells_differ(cells, &from[x]);
            *cells = from[x];
        }
    }
    frame->touched = random_below(seed, 8) == 0 ? NULL : touched;
    frame->exact = random_below(seed, 8) == 0;
}

START_TEST(the_screen_looks_like_every_frame_and_equals_the_settled_ones)
{
    static dusk_cell world[WORLD * DEPTH];
    static dusk_cell cells[MAX_CELLS];
    static uint8_t touched[MAX_CELLS];
    const int budget = terminals[_i].budget;
    dusk_colors colors = terminals[_i].colors;
    painter_frame frame = {terminals[_i].columns, terminals[_i].rows, cells,
                           .camera = {.top = 1, .rows = terminals[_i].rows - 2}};
    uint64_t seed = (uint64_t)_i;
    for (int i = 0; i < WORLD * DEPTH; i++)
        world[i] = (dusk_cell){' ', 0, random_color(&seed, colors)};
    scribble(world, &seed, colors, WORLD * DEPTH);

    VTerm *vterm = vterm_new(frame.rows, frame.columns);
    vterm_set_utf8(vterm, 1);
    VTermScreen *screen = vterm_obtain_screen(vterm);
    vterm_screen_reset(screen, 1);
    /* As on the live terminal. While wrapping, libvterm does so a column early after REP. */
    if (terminals[_i].controls & PAINTER_REPEAT)
        vterm_input_write(vterm, NO_WRAPPING, sizeof NO_WRAPPING - 1);
    painter *p = painter_new(colors, terminals[_i].controls);
    if (budget > 0)
        painter_set_budget(p, budget);
    const int slack = budget > 0 ? RATIONED_LEVELS : VISIBLE_LEVELS;

    int unsettled = 0;
    for (int i = 0; i < FRAMES; i++) {
        scribble(world, &seed, colors, random_below(&seed, WORLD * DEPTH / 8));
        shoot(&frame, cells, touched, world, &seed);
        if (random_below(&seed, 32) == 0)
            painter_forget(p);
        painter_output output;
        ck_assert(painter_paint(p, &frame, &output));
        vterm_input_write(vterm, output.bytes, output.size);
        ck_assert(painter_settled(p) || !frame.exact);
        compare(screen, &frame, colors, painter_settled(p) ? 0 : slack);
        unsettled += !painter_settled(p);
    }
    ck_assert((unsettled > 0) == (colors == DUSK_COLORS_TRUE || budget > 0));
    painter_free(p);
    vterm_free(vterm);
}
END_TEST

Suite *replay_suite(void)
{
    TCase *tests = tcase_create("replay");
    tcase_add_loop_test(tests, the_screen_looks_like_every_frame_and_equals_the_settled_ones, 0,
                        COUNT(terminals));
    return suite_of("replay", tests);
}
