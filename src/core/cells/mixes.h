/* The useful mixes of two of the terminal's fixed colours in a cell, and the best for a job. */
#ifndef DUSK_MIXES_H
#define DUSK_MIXES_H

#include "cells/catalogue.h"

/* The fixed part of the palette: a 6x6x6 cube that starts at black, then 24 greys. */
enum { INDEX_BLACK = 16, INDEX_FIRST_GREY = 232, INDEX_END = 256 };

typedef struct dusk_mixes dusk_mixes;

/* `linear` decodes sRGB bytes, and must outlive the result. Returns NULL when out of memory. */
dusk_mixes *dusk_mixes_new(const float linear[256], isa_level isa);
void dusk_mixes_free(dusk_mixes *mixes);

oklab dusk_mixes_color(const dusk_mixes *mixes, uint32_t hex);

/* These never answer plain black, which is kept for the unknown. */
color_mix dusk_mixes_solid(const dusk_mixes *mixes, oklab color);
color_mix dusk_mixes_shade(const dusk_mixes *mixes, oklab color);

/*
 * A quarter of ink that is lighter than the rest by `relief`, which may be negative.
 * If none is within `most_error`, the answer is plain black.
 */
color_mix dusk_mixes_texture(const dusk_mixes *mixes, oklab color, float relief, int most_error);

#endif
