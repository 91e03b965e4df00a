/*
 * A picture becomes cells in two passes: shading fills every cell from its two samples,
 * and then each mark is lettered over its cell.
 *
 * With blocks and at least 256 colours the shading is the picture itself (blocks.c).
 * Otherwise the glyph says what is there and how bright it is, and the ink its hue (ramps.c).
 */
#ifndef DUSK_PALETTE_H
#define DUSK_PALETTE_H

#include "cells/mix_table.h"
#include "duskcast.h"

struct dusk_palette {
    dusk_colors colors;
    dusk_glyphs glyphs;
    isa_level isa;
    float linear[256];          /* of each sRGB byte */
    float luminance[INDEX_END]; /* of each of the terminal's colours */
};

enum {
    UPPER_HALF = 0x2580,
    FULL_BLOCK = 0x2588,
    LIGHT_SHADE = 0x2591,
    MEDIUM_SHADE = 0x2592,
    DARK_SHADE = 0x2593,
    MIDDLE_DOT = 0xB7,
};

enum {
    ANSI_BLACK,
    ANSI_RED,
    ANSI_GREEN,
    ANSI_YELLOW,
    ANSI_BLUE,
    ANSI_MAGENTA,
    ANSI_CYAN,
    ANSI_WHITE,
    ANSI_BRIGHT
};

/* The two samples of a cell. */
typedef struct {
    uint32_t top, bottom;
} halves;

static inline dusk_cell blank_cell(uint32_t color)
{
    return (dusk_cell){' ', color, color};
}

static inline bool shades_with_blocks(const dusk_palette *palette)
{
    return palette->glyphs == DUSK_GLYPHS_BLOCKS && palette->colors >= DUSK_COLORS_256;
}

/* A rectangle of cells and their samples, from the top left. Each has `stride` in a row. */
typedef struct {
    const uint32_t *samples;
    dusk_cell *cells;
    size_t columns, rows, stride;
} plot;

/* Where a row's upper samples start. The lower ones are a stride further. */
INLINE const uint32_t *plot_samples(plot area, size_t row)
{
    return area.samples + 2 * row * area.stride;
}

INLINE dusk_cell *plot_cells(plot area, size_t row)
{
    return area.cells + row * area.stride;
}

typedef void shader(const dusk_palette *palette, plot area);
shader dusk_shade_true_blocks, dusk_shade_mixed_blocks, dusk_shade_ramps;

/* The one of the 16 colours that has this hue: never black, and bright if it is light. */
uint32_t dusk_ansi_ink(uint32_t hex);
/* The 0xRRGGBB behind a ramp's glyph, with 256 colours or more. */
uint32_t dusk_ramp_ground(const dusk_palette *palette, uint32_t hex);

/* Draws a mark over a cell that is already shaded. */
void dusk_letter_mark(const dusk_palette *palette, const dusk_mark *mark, halves under,
                      dusk_cell *cell);

/* The glyph itself if the style can show it, or else the nearest in ASCII. Never a control. */
uint32_t dusk_stand_in(dusk_glyphs glyphs, uint32_t glyph);

#endif
