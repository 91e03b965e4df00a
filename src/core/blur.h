/* The one blur: for night vision, memory, bloom and bounced light. */
#ifndef DUSK_BLUR_H
#define DUSK_BLUR_H

#include "region.h"

/*
 * How strongly each sample is tied to the one west of it and the one north of
 * it: from 0, across which nothing at all passes, to below 1.
 */
typedef struct {
    dusk_rect area; /* of these planes and those blurred: a region's grid, with its margin */
    float *west, *north;
} ties;

/* The tie that carries a value about this many samples. */
INLINE float tie_for_reach(float reach)
{
    return reach / (reach + 1);
}

enum { SWEEPS = 4 };

/* Cuts the ties round the outside of a region, so that nothing beyond it counts. */
void dusk_cut_ties(const ties *tied, const region *r);

void dusk_blur_light(isa_level isa, const ties *tied, const region *r, rgb_planes light);

/*
 * From the first plane, which it spoils, to the last. Each holds the result of one sweep,
 * so the region joins on to its surroundings just as if those were blurred again too.
 */
void dusk_blur_again(isa_level isa, const ties *tied, const region *r, float *const planes[SWEEPS]);

#endif
