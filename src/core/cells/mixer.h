/*
 * Keeps the best mixes for each small bin of colours. A bin is searched when it is
 * first needed, and always for its centre, so no answer depends on earlier questions.
 *
 * Bins are cut by luma and two colour differences, not by channel: a light fading
 * with distance then walks straight through them, where three channels crossing
 * their borders in turn would make stripes.
 */
#ifndef DUSK_MIXER_H
#define DUSK_MIXER_H

#include "cells/mixes.h"
#include "hex.h"

#include <stddef.h>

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

/* The best plain colour for a bin, and what decides between it and a mix. */
typedef struct {
    _Alignas(4) uint8_t index;
    uint8_t error;
    uint8_t lightness; /* the bin's, in pairs of ERROR_UNITs */
} solid_color;

typedef struct {
    uint8_t fg, bg;
} color_pair;

typedef struct {
    dusk_mixes *mixes;
    uint8_t tint_bins[255 + 1 + 255]; /* tint_bin, from -255 up */
    /* Only the pages of colours that occur are touched. An entry is zero until it is searched. */
    color_mix shades[BIN_COUNT];
    solid_color solids[BIN_COUNT];
    color_pair textures[2 * RELIEF_STEPS][BIN_COUNT];
} dusk_mixer;

/* `linear` decodes sRGB bytes, and must outlive the result. Returns NULL when out of memory. */
dusk_mixer *dusk_mixer_new(const float linear[256], isa_level isa);
void dusk_mixer_free(dusk_mixer *mixer);

void dusk_mixer_find_shade(dusk_mixer *mixer, int bin);
void dusk_mixer_find_solid(dusk_mixer *mixer, int bin);

/*
 * Colours that add up to a bin's, for a glyph `relief` steps lighter than its ground, or
 * darker if negative. They are equal where no pair would keep the colour.
 */
color_pair dusk_mixer_texture(dusk_mixer *mixer, int bin, int relief);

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
INLINE int mixer_bin(const dusk_mixer *mixer, uint32_t hex)
{
    const uint8_t *bins = mixer->tint_bins + 255 - hex_green(hex);
    return bin_with_tints(hex, bins[hex_red(hex)], bins[hex_blue(hex)]);
}

INLINE color_mix mixer_shade(dusk_mixer *mixer, int bin)
{
    if (mixer->shades[bin].bg == 0)
        dusk_mixer_find_shade(mixer, bin);
    return mixer->shades[bin];
}

INLINE solid_color mixer_solid(dusk_mixer *mixer, int bin)
{
    if (mixer->solids[bin].index == 0)
        dusk_mixer_find_solid(mixer, bin);
    return mixer->solids[bin];
}

#endif
