#include "cells/palette.h"

/* Which cells an update has shaded. It takes a larger picture a pane at a time. */
enum { PANE_COLUMNS = 256, PANE_ROWS = 64, WORD_BITS = 64 };
typedef struct {
    uint64_t bits[PANE_ROWS][PANE_COLUMNS / WORD_BITS];
} pane;

dusk_status dusk_palette_new(dusk_colors colors, dusk_glyphs glyphs, dusk_palette **palette)
{
    *palette = NULL;
    if ((unsigned)colors > DUSK_COLORS_TRUE || (unsigned)glyphs > DUSK_GLYPHS_BLOCKS)
        return DUSK_INVALID;
    dusk_palette *made = malloc(sizeof *made);
    if (!made)
        return DUSK_NO_MEMORY;
    *made = (dusk_palette){.colors = colors, .glyphs = glyphs, .isa = best_isa()};
    for (uint32_t byte = 0; byte < 256; byte++)
        made->linear[byte] = dusk_rgb_from_hex(byte).b;
    for (int index = 0; index < INDEX_END; index++)
        made->luminance[index] =
            dusk_luminance(hex_light(made->linear, dusk_palette_hex((uint8_t)index)));
    *palette = made;
    return DUSK_OK;
}

void dusk_palette_free(dusk_palette *palette)
{
    free(palette);
}

/* The lowest `count` bits of a word, for any count. */
static uint64_t low_bits(int count)
{
    return count >= WORD_BITS ? UINT64_MAX : (UINT64_C(1) << max_int(count, 0)) - 1;
}

static void pane_add(pane *shaded, dusk_rect part)
{
    const int right = part.x + part.width;
    for (int word = part.x / WORD_BITS; word * WORD_BITS < right; word++) {
        const uint64_t bits =
            low_bits(right - word * WORD_BITS) & ~low_bits(part.x - word * WORD_BITS);
        for (int y = part.y; y < part.y + part.height; y++)
            shaded->bits[y][word] |= bits;
    }
}

static bool pane_holds(const pane *shaded, unsigned x, unsigned y)
{
    return shaded->bits[y][x / WORD_BITS] >> x % WORD_BITS & 1;
}

static shader *shader_of(const dusk_palette *palette)
{
    if (!shades_with_blocks(palette))
        return dusk_shade_ramps;
    return palette->colors == DUSK_COLORS_TRUE ? dusk_shade_true_blocks : dusk_shade_mixed_blocks;
}

static void shade(const dusk_palette *palette, const dusk_picture *picture, dusk_rect part,
                  dusk_cell *cells)
{
    const size_t width = (size_t)picture->width;
    const size_t row_start = (size_t)part.y * width;
    shader_of(palette)(palette, (plot){.samples = picture->samples + 2 * row_start + part.x,
                                       .cells = cells + row_start + part.x,
                                       .columns = (size_t)part.width,
                                       .rows = (size_t)part.height,
                                       .stride = width});
}

/* Letters the marks in a rectangle of the picture: all, or those on the cells of `shaded`. */
static void letter(const dusk_palette *palette, const dusk_picture *picture, dusk_rect area,
                   const pane *shaded, dusk_cell *cells)
{
    const size_t width = (size_t)picture->width;
    for (size_t i = 0; i < picture->mark_count; i++) {
        const dusk_mark *mark = &picture->marks[i];
        const unsigned x = (unsigned)mark->column - (unsigned)area.x;
        const unsigned y = (unsigned)mark->row - (unsigned)area.y;
        if (x >= (unsigned)area.width || y >= (unsigned)area.height ||
            (shaded && !pane_holds(shaded, x, y)) || mark->glyph == 0)
            continue;
        const size_t row_start = (size_t)mark->row * width;
        const uint32_t *top = picture->samples + 2 * row_start + mark->column;
        dusk_letter_mark(palette, mark, (halves){top[0], top[width]},
                         cells + row_start + mark->column);
    }
}

void dusk_palette_cells(dusk_palette *palette, const dusk_picture *picture, dusk_cell *cells)
{
    const dusk_rect whole = {0, 0, picture->width, picture->height / 2};
    if (whole.width <= 0 || whole.height <= 0)
        return;
    shade(palette, picture, whole, cells);
    letter(palette, picture, whole, NULL, cells);
}

/* `part` is the caller's, so its far edges may lie beyond an int. */
static dusk_rect clipped(dusk_rect part, dusk_rect area)
{
    const int x = max_int(part.x, area.x);
    const int y = max_int(part.y, area.y);
    const int64_t width = (int64_t)part.x + part.width - x;
    const int64_t height = (int64_t)part.y + part.height - y;
    if (width <= 0 || height <= 0)
        return (dusk_rect){0};
    return (dusk_rect){x, y, min_int((int)width, area.x + area.width - x),
                       min_int((int)height, area.y + area.height - y)};
}

static void update_pane(const dusk_palette *palette, const dusk_picture *picture, dusk_rect area,
                        const dusk_rect *parts, size_t count, dusk_cell *cells)
{
    pane shaded = {0};
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        const dusk_rect part = clipped(parts[i], area);
        if (part.width <= 0 || part.height <= 0)
            continue;
        shade(palette, picture, part, cells);
        pane_add(&shaded, (dusk_rect){part.x - area.x, part.y - area.y, part.width, part.height});
        any = true;
    }
    if (any)
        letter(palette, picture, area, &shaded, cells);
}

void dusk_palette_update(dusk_palette *palette, const dusk_picture *picture, const dusk_rect *parts,
                         size_t count, dusk_cell *cells)
{
    const int rows = picture->height / 2;
    for (int y = 0; y < rows; y += PANE_ROWS)
        for (int x = 0; x < picture->width; x += PANE_COLUMNS) {
            const dusk_rect area = {x, y, min_int(picture->width - x, PANE_COLUMNS),
                                    min_int(rows - y, PANE_ROWS)};
            update_pane(palette, picture, area, parts, count, cells);
        }
}
