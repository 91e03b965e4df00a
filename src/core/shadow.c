/*
 * An edge's shadow is where three half planes meet: behind the edge, and inside
 * the rays through its ends. On one row of a strip a half plane is a word of ones
 * shifted, so a shadow costs three shifts a row, with no branches. A slab's costs
 * two, and stands for all its sides: what is behind it is a range of rows and columns.
 *
 * It is exact, though in doubles. A half plane is a * x + b * y + c >= 0 in whole
 * numbers below 2^50. With a half added to c, its border passes every sample by
 * more than the rounding can move it.
 */
#include "stencil.h"

enum {
    BATCH = 64, /* shadows prepared at once */
    VECTOR = 8, /* a batch is padded to a multiple of this */
};

enum { RAY_A, RAY_B, BACK, BORDERS };

typedef enum { BY_EDGE, BY_SLAB } caster;

/* Stands in for a zero divisor: a level border is one so steep that rows are all in or all out. */
#define TINY 0x1p-40

/* Relative to the origin: the ends of edges that face it, or the diagonals of slabs. */
typedef struct {
    vec ends[2][BATCH + VECTOR];
    const edge *sources[BATCH];
    size_t count;
} batch;

/* A batch's shadows. A border is at column `at + step * row`, to the nearest. */
typedef struct {
    double at[BORDERS][BATCH], step[BORDERS][BATCH];
    uint64_t westward[BORDERS][BATCH]; /* all ones if the shadow is west of it */
    uint64_t columns[BATCH];           /* behind a slab */
    int32_t first[BATCH], end[BATCH];  /* the rows that may be in shadow */
    uint8_t showing[BATCH];            /* the shadows that have any rows */
    size_t count;                      /* of those */
} shadows;

/* The live part of a stencil. */
typedef struct {
    double x, y; /* of the stencil's first sample, from the origin */
    column_span columns;
    double top, bottom;
    double scale, reach;
} target;

INLINE target target_of(const stencil *s)
{
    const vec corner = stencil_corner(s);
    return (target){.x = corner.x,
                    .y = corner.y,
                    .columns = live_span(s),
                    .top = s->live.y - s->area.y,
                    .bottom = rect_bottom(s->live) - s->area.y,
                    .scale = s->scale,
                    .reach = (s->reach + 1) * UNIT};
}

/* ---- Batches ---- */

INLINE void close_batch(batch *some, size_t count)
{
    some->count = count;
    for (size_t end = 0; end < 2; end++)
        memset(&some->ends[end][count], 0, VECTOR * sizeof(vec));
}

/* Fills a batch from the edges at `next` and after that stop `what`. Returns where it got to. */
INLINE size_t take_edges(const edge_list *edges, size_t next, vec origin, unsigned what, batch *out)
{
    size_t kept = 0;
    for (const size_t count = edges->count; next < count && kept < BATCH; next++) {
        const edge *e = &edges->at[next];
        const vec a = vec_subtract(e->a, origin);
        const vec b = vec_subtract(e->b, origin);
        const int64_t side = cross(a, b);
        const bool front = side ? side < 0 : in_front(e->a, e->b, origin);
        const uint8_t stops[] = {e->back, e->front}; /* a choice would be a branch */
        out->ends[!front][kept] = a;
        out->ends[front][kept] = b;
        out->sources[kept] = e;
        kept += (stops[front] & what) != 0;
    }
    close_batch(out, kept);
    return next;
}

INLINE size_t take_slabs(const edge_list *slabs, size_t next, vec origin, batch *out)
{
    const size_t count = slabs->count - next < BATCH ? slabs->count - next : BATCH;
    for (size_t i = 0; i < count; i++) {
        out->ends[0][i] = vec_subtract(slabs->at[next + i].a, origin);
        out->ends[1][i] = vec_subtract(slabs->at[next + i].b, origin);
    }
    close_batch(out, count);
    return next + count;
}

/* ---- Borders ---- */

/* A range of rows, in which a fraction counts toward the row that it falls in. */
typedef struct {
    double top, bottom;
} rows;

INLINE uint64_t ones_if_negative(double value)
{
    return -(bits_of(value) >> 63);
}

/* Sets one border of shadow i, and returns a * x + b * y + c + 1/2 at the first sample. */
INLINE double set_border(shadows *out, int border, size_t i, const target *t, double a, double b,
                         double c)
{
    const double corner = a * t->x + b * t->y + c + 0.5;
    const double inverse = 1 / (a == 0 ? TINY : a * UNIT);
    out->at[border][i] = 0.5 - corner * inverse;
    out->step[border][i] = -b * UNIT * inverse;
    out->westward[border][i] = ones_if_negative(inverse);
    return corner;
}

/* Sets a ray, and narrows the rows to those on which its half plane reaches the target at all. */
INLINE rows set_ray(shadows *out, int border, size_t i, const target *t, double a, double b,
                    double c, rows so_far)
{
    const double best = set_border(out, border, i, t, a, b, c) +
                        max_double(a * t->columns.first, a * t->columns.end) * UNIT;
    const double row = -best / (b == 0 ? TINY : b * UNIT);
    return (rows){max_double(so_far.top, b >= 0 ? row : t->top),
                  min_double(so_far.bottom, b >= 0 ? t->bottom : row + 1)};
}

/* Whether something is too far off to hide anything, given its distance on each axis. */
INLINE bool out_of_reach(const target *t, double across, double down)
{
    return across * across + down * down > t->reach * t->reach;
}

INLINE void set_rows(shadows *out, size_t i, const target *t, rows range, bool idle)
{
    out->first[i] = (int32_t)min_double(range.top, t->bottom);
    out->end[i] = (int32_t)max_double(idle ? t->top : range.bottom, t->top);
}

/* `open` is 1 to leave out the ray through b, or else 0. */
INLINE void prepare_edge(const batch *edges, size_t i, const target *t, double open, shadows *out)
{
    const double ax = edges->ends[0][i].x;
    const double ay = edges->ends[0][i].y;
    const double bx = edges->ends[1][i].x;
    const double by = edges->ends[1][i].y;
    const double tie = (by == ay ? ax - bx : by - ay) > 0 ? 1 : 0; /* as tie_is_front */
    set_border(out, BACK, i, t, ay - by, bx - ax, (ax * by - ay * bx) * t->scale - tie);

    /* A shadow comes no nearer to the origin than its edge, on either axis. */
    const double top = min_double(ay, by) * t->scale;
    const double bottom = max_double(ay, by) * t->scale;
    const double left = min_double(ax, bx) * t->scale;
    const double right = max_double(ax, bx) * t->scale;
    const bool east = left > max_double(t->x + t->columns.end * UNIT, 0);
    const bool west = right < min_double(t->x + t->columns.first * UNIT, 0);
    rows range = {top > 0 ? max_double((top - t->y) / UNIT, t->top) : t->top,
                  bottom < 0 ? min_double((bottom - t->y) / UNIT + 1, t->bottom) : t->bottom};
    range = set_ray(out, RAY_A, i, t, ay, -ax, 0, range);
    range = set_ray(out, RAY_B, i, t, -by, bx, -open, range);
    const double across = max_double(max_double(left, -right), 0);
    const double down = max_double(max_double(top, -bottom), 0);
    set_rows(out, i, t, range, east | west | out_of_reach(t, across, down));
}

INLINE void prepare_slab(const batch *slabs, size_t i, const target *t, shadows *out)
{
    const int32_t left = slabs->ends[0][i].x;
    const int32_t top = slabs->ends[0][i].y;
    const int32_t right = slabs->ends[1][i].x;
    const int32_t bottom = slabs->ends[1][i].y;

    /* Its nearest sides run between samples, so they part whole columns and whole rows. */
    const double across = max_int(left, 0) + min_int(right, 0);
    const double down = max_int(top, 0) + min_int(bottom, 0);
    const double column = (across * t->scale - t->x) / UNIT + 0.5;
    const double row = (down * t->scale - t->y) / UNIT + 0.5;
    out->columns[i] = columns_from(across == 0 ? t->columns.first : column, t->columns) ^
                      ones_if_negative(across);
    rows range = {max_double(down > 0 ? row : 0, t->top),
                  min_double(down < 0 ? row : t->bottom, t->bottom)};

    /* The corners that the rays pass: a is clockwise of b, as for an edge. */
    const bool east = left > 0;
    const bool west = right < 0;
    const bool south = top > 0;
    const bool north = bottom < 0;
    const double ax = south | (east & !north) ? left : right;
    const double ay = west | (south & !east) ? top : bottom;
    const double bx = north | (east & !south) ? left : right;
    const double by = east | (south & !west) ? top : bottom;
    range = set_ray(out, RAY_A, i, t, ay, -ax, 0, range);
    range = set_ray(out, RAY_B, i, t, -by, bx, 0, range);
    set_rows(out, i, t, range, out_of_reach(t, across * t->scale, down * t->scale));

    /* Rows are cut in whole groups, so those to spare must be on its far side. */
    const int32_t spare = (out->first[i] - out->end[i]) & (ROW_GROUP - 1);
    out->first[i] -= north ? spare : 0;
}

INLINE void prepare(const batch *some, caster kind, const target *t, double open, shadows *out)
{
    const size_t padded = (some->count + VECTOR - 1) / VECTOR * VECTOR;
    VECTORISE
    for (size_t i = 0; i < padded; i++) {
        if (kind == BY_SLAB)
            prepare_slab(some, i, t, out);
        else
            prepare_edge(some, i, t, open, out);
    }

    assert(padded >= some->count);
    size_t count = 0;
    for (size_t i = 0; i < some->count; i++) {
        out->showing[count] = (uint8_t)i;
        count += out->first[i] < out->end[i];
    }
    out->count = count;
}

/* ---- Rows ---- */

INLINE uint64_t inside(const shadows *all, int border, size_t i, column_span columns, double row)
{
    return columns_from(all->at[border][i] + all->step[border][i] * row, columns) ^
           all->westward[border][i];
}

/* Of the samples in a shadow's rows, copies those that are `hidden`, or those that are not. */
INLINE void sift(const shadows *restrict all, size_t i, caster kind, column_span columns,
                 bool hidden, const uint64_t *from, uint64_t *to)
{
    static const double lanes[ROW_GROUP] = {0, 1, 2, 3, 4, 5, 6, 7};

    for (int32_t top = all->first[i], end = all->end[i]; top < end; top += ROW_GROUP) {
        const uint64_t *before = from + top;
        uint64_t *after = to + top;
        VECTORISE
        for (size_t lane = 0; lane < ROW_GROUP; lane++) {
            const double row = top + lanes[lane];
            const uint64_t behind =
                kind == BY_SLAB ? all->columns[i] : inside(all, BACK, i, columns, row);
            const uint64_t dark =
                behind & inside(all, RAY_A, i, columns, row) & inside(all, RAY_B, i, columns, row);
            after[lane] = before[lane] & (hidden ? dark : ~dark);
        }
    }
}

INLINE void cut_all(const stencil *s, const edge_list *casters, caster kind, unsigned what)
{
    const target t = target_of(s);
    uint64_t *words = s->words;
    for (size_t next = 0; next < casters->count;) {
        batch some;
        shadows made;
        next = kind == BY_SLAB ? take_slabs(casters, next, s->origin, &some)
                               : take_edges(casters, next, s->origin, what, &some);
        prepare(&some, kind, &t, 0, &made);
        for (size_t i = 0; i < made.count; i++)
            sift(&made, made.showing[i], kind, t.columns, false, words, words);
    }
}

KERNEL(cut_edges, (const stencil *s, const edge_list *edges, unsigned what), (s, edges, what))
{
    cut_all(s, edges, BY_EDGE, what);
}

KERNEL(cut_slabs, (const stencil *s, const edge_list *slabs), (s, slabs))
{
    cut_all(s, slabs, BY_SLAB, 0);
}

void dusk_stencil_cut(stencil *s, isa_level isa, const obstacles *near, unsigned what)
{
    if (s->live.width > 0 && near->edges.count > 0)
        cut_edges(isa, s, &near->edges, what);
    if (s->live.width > 0 && near->slabs.count > 0)
        cut_slabs(isa, s, &near->slabs);
}

KERNEL(shade_all,
       (const stencil *s, const edge_list *filters, uint64_t *scratch, shade_visitor *visit,
        void *context),
       (s, filters, scratch, visit, context))
{
    const target t = target_of(s);
    for (size_t next = 0; next < filters->count;) {
        batch some;
        shadows made;
        next = take_edges(filters, next, s->origin, FILTERS, &some);
        prepare(&some, BY_EDGE, &t, 1, &made);
        for (size_t n = 0; n < made.count; n++) {
            const size_t i = made.showing[n];
            sift(&made, i, BY_EDGE, t.columns, true, s->words, scratch);
            visit(context, &(filter_shade){some.sources[i], scratch, (size_t)made.first[i],
                                           (size_t)made.end[i]});
        }
    }
}

void dusk_stencil_shade(const stencil *s, isa_level isa, const edge_list *filters,
                        uint64_t *scratch, shade_visitor *visit, void *context)
{
    shade_all(isa, s, filters, scratch, visit, context);
}
