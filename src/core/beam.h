/*
 * The one light path. A beam is where a light gets to, and what share of it:
 * lamps, darkness, the sky's openings, puffs of smoke and sight all spread this way.
 */
#ifndef DUSK_BEAM_H
#define DUSK_BEAM_H

#include "field.h"
#include "stencil.h"
#include "world.h"

/* Samples of row y, bit 0 being column x, and a share of the light for them. Shares add up. */
typedef struct {
    uint64_t bits;
    int x, y;
    dusk_rgb share;
} strand;

typedef LIST(strand) strand_list;

/* Kernels take a strand's samples in groups of LANES. */
#define GROUP_BITS ((UINT64_C(1) << LANES) - 1)

/* From a table, since a shift by the lane does not vectorise everywhere. */
INLINE uint32_t lane_bit(size_t lane)
{
    static const uint32_t bits[LANES] = {1, 2, 4, 8, 16, 32, 64, 128};
    return bits[lane];
}

typedef struct {
    dusk_rect window; /* of the stencil that the strands came from */
    strand_list strands;
} beam;

/* A penumbra is the mean of hard shadows from this many points spread over the source. */
enum { SOURCE_POINTS = 8 };

/* A colour for each sample of one row of a strip. */
typedef struct {
    float r[STRIP + LANES], g[STRIP + LANES], b[STRIP + LANES];
} share_row;

/* What tracing needs: a world, a scale, and scratch space. */
typedef struct {
    dusk_world *world;
    int scale;
    beam passing; /* for a beam that is used once */

    stencil reached[SOURCE_POINTS];
    obstacles near;
    LIST(uint64_t) sieve;
    LIST(share_row) shares;
} tracer;

void dusk_tracer_release(tracer *t);

/* Replaces `out` with the samples of `window` that a light reaches. */
bool dusk_trace_beam(tracer *t, const dusk_light *light, dusk_rect window, beam *out);

/* The same for an eye, or with none for the whole window. `out->window` is drawn tight. */
bool dusk_trace_sight(tracer *t, const dusk_point *eye, dusk_rect window, beam *out);

/* Replaces t->passing with the part of a beam that bodies shade, its shares negative. */
bool dusk_trace_bodies(tracer *t, const dusk_light *light, const beam *whole,
                       const edge_list *bodies);

/* filter.c: what a filter lets through at a point on it. */
dusk_rgb dusk_filter_share(const material *filter, dusk_point at);
/* Moves what is behind filters from the first `points` stencils to strands that hold their mean. */
bool dusk_filter_stencils(tracer *t, size_t points, strand_list *out);

/* shine.c: adds a light along its beam. `focus` is how fast it falls off near the source. */
void dusk_shine(const tracer *t, const dusk_light *light, float focus, const beam *along,
                const field *onto);

#define LAMP_PEAK 1.3F /* the level at the centre of a light of intensity 1 */
#define LAMP_FOCUS 7.0F
#define EVEN_FOCUS 0.0F

#endif
