/* The useful mixes of two of the terminal's fixed colours in a cell, and the best for a job. */
#ifndef MIXER_MIXES_H
#define MIXER_MIXES_H

#include "mixer/catalogue.h"

struct mixes;

/* Returns NULL when out of memory. */
struct mixes *mixes_new(void);
void mixes_free(struct mixes *mixes);

oklab mixes_color(uint32_t hex);

/* These never answer plain black, which is kept for the unknown. */
color_mix mixes_solid(const struct mixes *mixes, oklab color);
color_mix mixes_shade(const struct mixes *mixes, oklab color);

/*
 * A quarter of ink that is lighter than the rest by `relief`, which may be negative.
 * If none is within `most_error`, the answer is plain black.
 */
color_mix mixes_texture(const struct mixes *mixes, oklab color, float relief, int most_error);

#endif
