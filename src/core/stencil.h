/*
 * Which samples of an upright strip a point can reach, one bit each. The answer
 * is the one that edge_stops gives for each sample, to the last tie.
 */
#ifndef DUSK_STENCIL_H
#define DUSK_STENCIL_H

#include "geometry.h"

enum {
    STRIP = 56,    /* samples across: a word a row, with room to shift */
    ROW_GROUP = 8, /* rows that are worked on at once */
};

typedef struct {
    vec origin;
    int scale;
    double reach;         /* no set sample is further from the origin, in samples */
    dusk_rect area;       /* at most a strip wide */
    dusk_rect live;       /* no bit outside this is set */
    uint64_t *words;      /* one for each row of the area, and a group of zeros above and below */
    LIST(uint64_t) store; /* that holds them */
} stencil;

#define ENDLESS (4.0F * DUSK_MAX_COORDINATE) /* as a radius */

/* Sets every sample of an area that is within `radius` tiles of the origin, and a few more. */
bool dusk_stencil_fill(stencil *s, isa_level isa, vec origin, int scale, dusk_rect area,
                       float radius);

/* Sets the same samples as a stencil that was just filled, to be reached from elsewhere. */
bool dusk_stencil_copy(stencil *s, const stencil *from, vec origin);

/* Draws `live` in around the bits that are left. */
void dusk_stencil_shrink(stencil *s);

/* shadow.c: clears the samples that are hidden by slabs, or by edges that stop `what`. */
void dusk_stencil_cut(stencil *s, isa_level isa, const obstacles *near, unsigned what);

/* Slabs cast exact shadows only from such a point, to which none of their sides is end on. */
static inline bool off_the_grid(vec point)
{
    return point.x % UNIT != 0 && point.y % UNIT != 0;
}

/* The set samples behind one filter, in the words from `first` up to `end`. */
typedef struct {
    const edge *filter;
    uint64_t *words;
    size_t first, end;
} filter_shade;

typedef void shade_visitor(void *context, const filter_shade *behind);

/*
 * Shows `visit` what is behind each filter in turn, and it may clear bits meanwhile. A
 * filter leaves out the ray through one end, so that the shades of a chain do not overlap.
 * `scratch` has a word for each row of the stencil, and for a group more.
 */
void dusk_stencil_shade(const stencil *s, isa_level isa, const edge_list *filters,
                        uint64_t *scratch, shade_visitor *visit, void *context);

/* The bits from `first` up to `end`, either of which may lie outside a strip. */
INLINE uint64_t bits_between(int first, int end)
{
    return ~UINT64_C(0) << clamp_int(first, 0, STRIP) & ~(~UINT64_C(0) << clamp_int(end, 0, STRIP));
}

/* The live columns of a stencil, counted from its left, as vector loops want them. */
typedef struct {
    double first, end;
    uint64_t all; /* a bit for each column before `end` */
} column_span;

INLINE column_span live_span(const stencil *s)
{
    const int end = rect_right(s->live) - s->area.x;
    return (column_span){s->live.x - s->area.x, end, bits_between(0, end)};
}

/*
 * A span's columns from the one nearest to `column` on, and perhaps some beyond its
 * end. Adding 2^52 to a double leaves it, rounded, in the low bits.
 */
INLINE uint64_t columns_from(double column, column_span of)
{
    const double inside = min_double(max_double(column, of.first), of.end);
    return of.all << (bits_of(inside + 0x1p52) - bits_of(0x1p52));
}

/* Where a stencil's first sample is from its origin, at its scale. */
INLINE vec stencil_corner(const stencil *s)
{
    return vec_subtract(sample_centre(s->area.x, s->area.y), vec_scale(s->origin, s->scale));
}

#endif
