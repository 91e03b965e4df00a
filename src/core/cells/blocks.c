/* Shading in which the cells are the picture: half blocks for edges, mixes for smooth colour. */
#include "cells/palette.h"

enum {
    /* Halves this close, in sRGB levels, are drawn as one: half the colours to send. */
    UNSEEN_GAP = 2,
    /* With 256 colours, halves this close in luma are no edge. */
    SMOOTH_GAP = 8,
    /* Added to the error of half blocks, which break the grain of the mixes around them. */
    SPLIT_PENALTY = 10,
    /* And at night they are grey, where a mix is blue. */
    NIGHT_SPLIT_PENALTY = 64,
};

static dusk_cell split_cell(uint32_t top, uint32_t bottom)
{
    return top == bottom ? blank_cell(top) : (dusk_cell){UPPER_HALF, top, bottom};
}

void dusk_shade_true_blocks(dusk_palette *palette, const uint32_t *top, const uint32_t *bottom,
                            size_t width, dusk_cell *cells)
{
    (void)palette;
    for (size_t x = 0; x < width; x++) {
        const uint32_t upper = top[x] & HEX_WHITE;
        const uint32_t lower = bottom[x] & HEX_WHITE;
        cells[x] = hex_gap(upper, lower) <= UNSEEN_GAP ? blank_cell(hex_mean(upper, lower))
                                                       : split_cell(upper, lower);
    }
}

static dusk_cell mixed_cell(dusk_mixer *mixer, halves cell)
{
    static const uint32_t shades[] = {' ', LIGHT_SHADE, MEDIUM_SHADE};
    const recipe mean = mixer_recipe(mixer, hex_mean(cell.top, cell.bottom));
    const color_mix shade = mean.shade;
    const dusk_cell whole = {shades[shade.quarters], shade.fg, shade.bg};
    if (abs(hex_luma(cell.top) - hex_luma(cell.bottom)) <= SMOOTH_GAP)
        return whole;

    /* A mix has the better colour, and half blocks have the edge. */
    const recipe top = mixer_recipe(mixer, cell.top);
    const recipe bottom = mixer_recipe(mixer, cell.bottom);
    const int blur = abs(top.lightness - bottom.lightness); /* each half is out by half of it */
    const int split_error = (top.solid_error + bottom.solid_error) / 2 +
                            (mean.night ? NIGHT_SPLIT_PENALTY : SPLIT_PENALTY);
    if (blur * blur + shade.error * shade.error <= split_error * split_error)
        return whole;
    return split_cell(top.solid, bottom.solid);
}

void dusk_shade_mixed_blocks(dusk_palette *palette, const uint32_t *top, const uint32_t *bottom,
                             size_t width, dusk_cell *cells)
{
    /* The unknown and memory come in long runs of one colour. */
    halves last = {0};
    dusk_cell cell = blank_cell(INDEX_BLACK);
    for (size_t x = 0; x < width; x++) {
        const halves next = {top[x], bottom[x]};
        if (((next.top ^ last.top) | (next.bottom ^ last.bottom)) != 0)
            cell = mixed_cell(palette->mixer, next);
        last = next;
        cells[x] = cell;
    }
}
