#include "cells/mixer.h"

/* Oklab lightness between a texture and its ground, for each step of relief. */
#define RELIEF_STEP 0.055F

enum {
    /* The most error that a texture may add, in ERROR_UNITs. From this luma up the palette
     * has a ground for most colours, and gaps in a wall's texture would be the worse fault. */
    WELL_SERVED = 124,
    DIM_SLACK = 4,
    BRIGHT_SLACK = 24,
};

static uint32_t centre_of(int bin)
{
    const int luma = bin % LUMA_BINS * LUMA_STEP + LUMA_STEP / 2;
    const int blueness = tint_of(bin / LUMA_BINS % TINT_BINS);
    const int redness = tint_of(bin / LUMA_BINS / TINT_BINS);
    const int green = (8 * luma - 2 * redness - blueness + 4) / 8; /* hex_luma, inverted */
    return hex_of(green + redness, green, green + blueness);
}

dusk_mixer *dusk_mixer_new(const float linear[256], isa_level isa)
{
    dusk_mixer *mixer = calloc(1, sizeof *mixer);
    if (!mixer)
        return NULL;
    mixer->mixes = dusk_mixes_new(linear, isa);
    if (!mixer->mixes) {
        free(mixer);
        return NULL;
    }
    for (int tint = -255; tint <= 255; tint++)
        mixer->tint_bins[255 + tint] = (uint8_t)tint_bin(tint);
    mixer->shades[BLACK_BIN] = (color_mix){.fg = INDEX_BLACK, .bg = INDEX_BLACK};
    mixer->solids[BLACK_BIN] = (solid_color){.index = INDEX_BLACK};
    return mixer;
}

void dusk_mixer_free(dusk_mixer *mixer)
{
    if (mixer)
        dusk_mixes_free(mixer->mixes);
    free(mixer);
}

static oklab color_of(const dusk_mixer *mixer, int bin)
{
    return dusk_mixes_color(mixer->mixes, centre_of(bin));
}

void dusk_mixer_find_shade(dusk_mixer *mixer, int bin)
{
    mixer->shades[bin] = dusk_mixes_shade(mixer->mixes, color_of(mixer, bin));
}

void dusk_mixer_find_solid(dusk_mixer *mixer, int bin)
{
    const oklab color = color_of(mixer, bin);
    const color_mix best = dusk_mixes_solid(mixer->mixes, color);
    mixer->solids[bin] = (solid_color){
        .index = best.bg,
        .error = best.error,
        .lightness = (uint8_t)min_float(color.l / (2 * ERROR_UNIT), UINT8_MAX),
    };
}

color_pair dusk_mixer_texture(dusk_mixer *mixer, int bin, int relief)
{
    color_pair *pair = &mixer->textures[RELIEF_STEPS + relief - (relief > 0)][bin];
    if (pair->fg == 0) {
        const int slack = hex_luma(centre_of(bin)) < WELL_SERVED ? DIM_SLACK : BRIGHT_SLACK;
        const color_mix best =
            dusk_mixes_texture(mixer->mixes, color_of(mixer, bin), (float)relief * RELIEF_STEP,
                               mixer_shade(mixer, bin).error + slack);
        *pair = (color_pair){best.fg, best.bg};
    }
    return *pair;
}
