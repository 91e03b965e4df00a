/* Stained glass, grates and foliage: what they do to the light behind them. */
#include "beam.h"

#include "ring.h"

enum {
    SHADES = 4,            /* steps from dark to clear in a pattern */
    FIRST_RING = 4 * UNIT, /* small, since near filters have the widest shades */
};

#define SPENT 0.02F /* of a light, below which filters have stopped it */

INLINE float wave(float turns)
{
    const float whole = (float)(int32_t)turns;
    return fabsf(fabsf(turns - whole) - 0.5F) * 2;
}

INLINE float pattern_share(dusk_filter pattern, dusk_point at)
{
    const float along = at.x + at.y;
    const float dapple = wave(along * 1.3F) + wave(at.x * 2.3F - at.y * 1.9F);
    const float clear = pattern == DUSK_FILTER_BARS ? 1 - smoothstep(wave(along), 0.42F, 0.62F)
                                                    : mix(0.2F, 1, smoothstep(dapple, 0.6F, 1.1F));
    return (float)(int32_t)(clear * SHADES + 0.5F) / SHADES;
}

INLINE dusk_rgb tint_of(const material *filter)
{
    return rgb_scale(filter->is.color, 1 / max_float(rgb_peak(filter->is.color), 0.01F));
}

dusk_rgb dusk_filter_share(const material *filter, dusk_point at)
{
    return filter->is.filter == DUSK_FILTER_TINT ? tint_of(filter)
                                                 : rgb_grey(pattern_share(filter->is.filter, at));
}

/* The work on one strip. Each array has an item for each row. */
typedef struct {
    const dusk_world *world;
    stencil *from;      /* one point of the source */
    uint64_t *filtered; /* its samples that have been behind a filter */
    share_row *shares;  /* what is left at each of them */
    uint64_t *summed;   /* the samples that are filtered from any point so far */
    share_row *sums;
    uint64_t *scratch; /* with a group of rows to spare */
} sieve;

enum { SIEVE_MASKS = 3, SIEVE_PLANES = 2 };

/* A filter's edge, from the origin and on the map. */
typedef struct {
    dusk_point start, along;
    dusk_point a, b;
    dusk_rgb tint;
} pane;

/*
 * Filters the samples that have bits in `behind`, of a group that starts at `ray` from
 * the origin. Returns those that are spent.
 */
INLINE uint32_t filter_group(const pane *p, dusk_filter kind, vec ray, uint32_t behind,
                             float *restrict r, float *restrict g, float *restrict b)
{
    uint32_t spent = 0;
    VECTORISE
    for (int32_t i = 0; i < LANES; i++) {
        const float x = (float)(ray.x + i * UNIT);
        const float y = (float)ray.y;
        const float met =
            saturate((y * p->start.x - x * p->start.y) / (x * p->along.y - y * p->along.x));
        const dusk_point at = {mix(p->a.x, p->b.x, met), mix(p->a.y, p->b.y, met)};
        const dusk_rgb share =
            kind == DUSK_FILTER_TINT ? p->tint : rgb_grey(pattern_share(kind, at));
        const uint32_t bit = lane_bit((size_t)i);
        const float least = behind & bit ? 0 : 1; /* no share is more than 1 */
        const dusk_rgb left =
            rgb_multiply((dusk_rgb){r[i], g[i], b[i]}, rgb_max(share, rgb_grey(least)));
        r[i] = left.r;
        g[i] = left.g;
        b[i] = left.b;
        spent |= rgb_peak(left) < SPENT ? bit : 0;
    }
    return spent;
}

INLINE void filter_rows(const sieve *work, const filter_shade *behind, const pane *p,
                        dusk_filter kind)
{
    const vec corner = stencil_corner(work->from);
    uint64_t *reached = work->from->words;
    for (size_t row = behind->first; row < behind->end; row++) {
        share_row *shares = &work->shares[row];
        for (uint64_t bits = behind->words[row]; bits;) {
            const int column = lowest_bit(bits);
            const vec ray = {corner.x + column * UNIT, corner.y + (int)row * UNIT};
            const uint64_t spent =
                filter_group(p, kind, ray, (uint32_t)(bits >> column), shares->r + column,
                             shares->g + column, shares->b + column);
            reached[row] &= ~(spent << column);
            bits &= ~(GROUP_BITS << column);
        }
        work->filtered[row] |= behind->words[row];
    }
}

KERNEL(apply_filter, (const sieve *work, const filter_shade *behind), (work, behind))
{
    const edge *e = behind->filter;
    const material *filter = material_of(work->world, e->material);
    const pane p = {.start = unsnap(vec_subtract(e->a, work->from->origin)),
                    .along = unsnap(vec_subtract(e->b, e->a)),
                    .a = unsnap(e->a),
                    .b = unsnap(e->b),
                    .tint = tint_of(filter)};
    if (filter->is.filter == DUSK_FILTER_TINT)
        filter_rows(work, behind, &p, DUSK_FILTER_TINT);
    else if (filter->is.filter == DUSK_FILTER_BARS)
        filter_rows(work, behind, &p, DUSK_FILTER_BARS);
    else
        filter_rows(work, behind, &p, DUSK_FILTER_LEAVES);
}

static void visit_shade(void *context, const filter_shade *behind)
{
    const sieve *work = context;
    apply_filter(work->world->isa, work, behind);
}

KERNEL(reset, (const sieve *work, size_t rows), (work, rows))
{
    for (size_t row = 0; row < rows; row++) {
        share_row *restrict shares = &work->shares[row];
        for (size_t i = 0; i < STRIP + LANES; i++)
            shares->r[i] = shares->g[i] = shares->b[i] = 1;
    }
    memset(work->sums, 0, rows * sizeof *work->sums);
    memset(work->filtered, 0, rows * sizeof *work->filtered);
    memset(work->summed, 0, rows * sizeof *work->summed);
}

/* Moves the filtered samples of one point from its stencil to the sums, and resets its shares. */
KERNEL(collect, (const sieve *work, float weight), (work, weight))
{
    uint64_t *reached = work->from->words;
    for (size_t row = 0; row < (size_t)work->from->area.height; row++) {
        if (!work->filtered[row])
            continue;
        const uint64_t bits = reached[row] & work->filtered[row];
        share_row *restrict shares = &work->shares[row];
        share_row *restrict sums = &work->sums[row];
        for (size_t group = 0; group < STRIP; group += LANES) {
            VECTORISE
            for (size_t i = 0; i < LANES; i++) {
                const size_t x = group + i;
                const float part = (uint32_t)(bits >> group) & lane_bit(i) ? weight : 0;
                sums->r[x] += part * shares->r[x];
                sums->g[x] += part * shares->g[x];
                sums->b[x] += part * shares->b[x];
                shares->r[x] = shares->g[x] = shares->b[x] = 1;
            }
        }
        work->summed[row] |= bits;
        reached[row] &= ~bits;
        work->filtered[row] = 0;
    }
}

/* The index also finds what only shares a tile with an area, and no filter may count twice. */
static void keep_inside(edge_list *found, box area)
{
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        const edge e = found->at[i];
        found->at[kept] = e;
        kept += box_overlaps(box_of(e.a, e.b), area);
    }
    found->count = kept;
}

/* Rings do not depend on the window, so neither does the order in which a sample is filtered. */
static bool filter_point(tracer *t, sieve *work)
{
    edge_list *filters = &t->near.edges;
    for (ring r = {.reach = FIRST_RING}; dusk_ring_next(&r, work->from, 1);) {
        if (!dusk_filters_in(t->world, r.area, filters))
            return false;
        dusk_ring_keep_new(&r, filters);
        keep_inside(filters, r.area);
        dusk_stencil_shade(work->from, t->world->isa, filters, work->scratch, visit_shade, work);
    }
    return true;
}

/* Appends a row's samples, as one strand for each run of them that has the same share. */
static bool add_filtered(uint64_t bits, const share_row *shares, vec first, strand_list *out)
{
    if (!RESERVE(*out, out->count + STRIP))
        return false;
    for (const size_t before = out->count; bits; bits &= bits - 1) {
        const int column = lowest_bit(bits);
        const dusk_rgb share = {shares->r[column], shares->g[column], shares->b[column]};
        if (out->count == before || !rgb_equal(out->at[out->count - 1].share, share))
            out->at[out->count++] = (strand){0, first.x, first.y, share};
        out->at[out->count - 1].bits |= UINT64_C(1) << column;
    }
    return true;
}

bool dusk_filter_stencils(tracer *t, size_t points, strand_list *out)
{
    box hull;
    if (!t->world->has_filters || !dusk_stencils_hull(t->reached, points, &hull))
        return true;
    if (!dusk_filters_in(t->world, hull, &t->near.edges))
        return false;
    if (t->near.edges.count == 0)
        return true;

    const size_t rows = (size_t)t->reached->area.height;
    if (!RESERVE(t->sieve, SIEVE_MASKS * rows + ROW_GROUP) ||
        !RESERVE(t->shares, SIEVE_PLANES * rows))
        return false;
    sieve work = {.world = t->world,
                  .filtered = t->sieve.at,
                  .summed = t->sieve.at + rows,
                  .scratch = t->sieve.at + 2 * rows,
                  .shares = t->shares.at,
                  .sums = t->shares.at + rows};
    reset(t->world->isa, &work, rows);
    for (size_t i = 0; i < points; i++) {
        work.from = &t->reached[i];
        if (!filter_point(t, &work))
            return false;
        collect(t->world->isa, &work, 1 / (float)points);
    }

    const dusk_rect area = t->reached->area;
    for (int row = 0; row < area.height; row++)
        if (work.summed[row] &&
            !add_filtered(work.summed[row], &work.sums[row], (vec){area.x, area.y + row}, out))
            return false;
    return true;
}
