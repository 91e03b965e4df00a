/*
 * The best mixes of a terminal's 256 colours, for each small bin of all colours.
 * src/mixer searches for them while the library is built.
 *
 * Bins are cut by luma and two colour differences, not by channel: a light fading
 * with distance then walks straight through them, where three channels crossing
 * their borders in turn would make stripes.
 */
#ifndef DUSK_MIX_TABLE_H
#define DUSK_MIX_TABLE_H

#include "cells/indexed.h"
#include "hex.h"

/* A distance in Oklab, where black to white is 1. */
#define ERROR_UNIT (1.0F / 512)

enum {
    LUMA_STEP = 4,
    LUMA_BINS = 256 / LUMA_STEP,
    TINT_BINS = 53, /* along each colour difference, finest near grey */
    GREY_BIN = TINT_BINS / 2,
    /* Only black is drawn black, so whatever is known differs from the unknown. */
    BLACK_BIN = LUMA_BINS * TINT_BINS * TINT_BINS,
    BIN_COUNT = BLACK_BIN + 1,
    RELIEF_STEPS = 3, /* strengths of a texture, each way */
};

typedef struct {
    uint8_t fg, bg;
    uint8_t quarters; /* of the cell that fg covers, 0 to 2; at 0, fg is bg */
    uint8_t error;    /* how wrong it looks, in ERROR_UNITs */
    uint8_t night;    /* whether it stands for a colour of the night */
} color_mix;

/* The best plain colour for a bin, and what decides between it and a mix. */
typedef struct {
    uint8_t index;
    uint8_t error;
    uint8_t lightness; /* the bin's, in pairs of ERROR_UNITs */
} solid_color;

typedef struct {
    color_mix shade;
    solid_color solid;
} bin_colors;

typedef struct {
    uint8_t fg, bg;
} color_pair;

typedef struct {
    bin_colors bins[BIN_COUNT];
    color_pair textures[2 * RELIEF_STEPS][BIN_COUNT];
    uint8_t tint_bins[255 + 1 + 255]; /* tint_bin, from -255 up */
} mix_table;

_Static_assert(_Alignof(mix_table) == 1, "it is all bytes, and so the same on every machine");

typedef union {
    uint8_t bytes[sizeof(mix_table) + 1];
    mix_table table;
} mix_table_bytes;

extern const mix_table_bytes dusk_mixes;

/* The colour difference at a bin's centre. Steps grow from 3 beside grey to 16. */
static inline int tint_of(int bin)
{
    const int steps = bin - GREY_BIN;
    return 3 * steps + steps * abs(steps) / 4;
}

/* The bin with the nearest centre, or the lower of two: tint_of, solved and rounded. */
INLINE int tint_bin(int tint)
{
    const int steps = min_int((int)(sqrtf((float)(abs(4 * tint - 1) + 36)) - 5.5F), GREY_BIN);
    return GREY_BIN + (tint < 0 ? -steps : steps);
}

INLINE int bin_with_tints(uint32_t hex, int redness, int blueness)
{
    const int bin = (redness * TINT_BINS + blueness) * LUMA_BINS + hex_luma(hex) / LUMA_STEP;
    return (hex & HEX_WHITE) == HEX_BLACK ? BLACK_BIN : bin;
}

INLINE int bin_of(uint32_t hex)
{
    return bin_with_tints(hex, tint_bin(hex_red(hex) - hex_green(hex)),
                          tint_bin(hex_blue(hex) - hex_green(hex)));
}

/* The same, and quicker outside a vectorised loop. */
INLINE int look_up_bin(uint32_t hex)
{
    const uint8_t *bins = dusk_mixes.table.tint_bins + 255 - hex_green(hex);
    return bin_with_tints(hex, bins[hex_red(hex)], bins[hex_blue(hex)]);
}

INLINE const color_mix *shade_of_bin(int bin)
{
    return &dusk_mixes.table.bins[bin].shade;
}

INLINE solid_color solid_near(uint32_t hex)
{
    return dusk_mixes.table.bins[look_up_bin(hex)].solid;
}

/* There is no relief of 0. */
static inline int relief_number(int relief)
{
    return RELIEF_STEPS + relief - (relief > 0);
}

/*
 * Colours that add up to this one, for a glyph `relief` steps lighter than its ground, or
 * darker if negative. They are equal where no pair would keep the colour.
 */
static inline color_pair texture_near(uint32_t hex, int relief)
{
    return dusk_mixes.table.textures[relief_number(relief)][look_up_bin(hex)];
}

#endif
