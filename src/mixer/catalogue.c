/*
 * Candidates stand on shelves by lightness, and along each shelf from blue to yellow.
 * One that is far off either way cannot beat the best so far, so a search reads
 * only a short stretch of a few shelves.
 */
#include "mixer/catalogue.h"

#include "arithmetic.h"

#include <stdlib.h>

/* Weights on squared errors, with lightness at 1. A wrong hue shows as a ring round a light. */
#define CHROMA_WEIGHT 1.5F /* the less of the two */
#define HUE_WEIGHT 3.0F
#define HUE_GRAIN_WEIGHT 0.06F
#define HUE_STROKE_WEIGHT 0.38F /* a glyph's strokes are far coarser than a stipple */
#define RELIEF_WEIGHT 0.1F
#define BARRED 1.0F /* dearer than any mix that will do */

/* Below this chroma a colour is nearly grey, and any tint is a wrong hue. */
#define PALE 0.03F

/* A colour this dim and this blue on Oklab's b axis is night. */
#define NIGHT_LIGHTNESS 0.45F
#define NIGHT_BLUE (-0.0125F)

/* Along the b axis. */
#define SHELF_START (-0.3F)
#define SLOT_WIDTH (1.0F / 128)
#define FIRST_REACH 0.012F

enum {
    SHELVES = 32,
    SLOTS_PER_SHELF = 64,
    SLOTS = SHELVES * SLOTS_PER_SHELF,
    LANES = 8,
    CACHE_LINE = 64,
};

/* Candidates in planes, to be weighed at once. Most searches read only three cache lines. */
typedef struct {
    _Alignas(CACHE_LINE) float l[LANES];
    float a[LANES], b[LANES];
    float grain_a[LANES], grain_b[LANES];
    float penalty[LANES];
    float grain_l[LANES];
    color_mix mixes[LANES];
} bundle;

struct catalogue {
    uint16_t starts[SLOTS + 1]; /* the number of each slot's first candidate */
    bundle bundles[];
};

INLINE int shelf_of(float lightness)
{
    return clamp_int((int)(lightness * SHELVES), 0, SHELVES - 1);
}

INLINE int slot_of(int shelf, float b)
{
    return shelf * SLOTS_PER_SHELF +
           clamp_int((int)((b - SHELF_START) / SLOT_WIDTH), 0, SLOTS_PER_SHELF - 1);
}

static uint16_t *start_for(struct catalogue *catalogue, const candidate *item)
{
    return &catalogue->starts[slot_of(shelf_of(item->color.l), item->color.b)];
}

static void put(struct catalogue *catalogue, size_t number, const candidate *item)
{
    bundle *into = &catalogue->bundles[number / LANES];
    const size_t lane = number % LANES;
    into->l[lane] = item->color.l;
    into->a[lane] = item->color.a;
    into->b[lane] = item->color.b;
    into->grain_l[lane] = item->grain.l;
    into->grain_a[lane] = item->grain.a;
    into->grain_b[lane] = item->grain.b;
    into->penalty[lane] = item->penalty;
    into->mixes[lane] = item->mix;
}

struct catalogue *catalogue_new(const candidate *list, size_t count)
{
    assert(count <= MOST_CANDIDATES);
    const size_t bundles = (count + LANES - 1) / LANES;
    struct catalogue *catalogue =
        aligned_alloc(CACHE_LINE, sizeof *catalogue + bundles * sizeof(bundle));
    if (!catalogue)
        return NULL;
    *catalogue = (struct catalogue){0};

    /* A counting sort. */
    for (size_t i = 0; i < count; i++)
        ++*start_for(catalogue, &list[i]);
    for (size_t slot = 1; slot <= SLOTS; slot++)
        catalogue->starts[slot] += catalogue->starts[slot - 1];
    for (size_t i = 0; i < count; i++)
        put(catalogue, --*start_for(catalogue, &list[i]), &list[i]);
    for (size_t i = count; i < bundles * LANES; i++)
        put(catalogue, i, &(candidate){.penalty = BARRED});
    return catalogue;
}

void catalogue_free(struct catalogue *catalogue)
{
    free(catalogue);
}

/* ---- Searching ---- */

/* A wish, in the terms that candidates are weighed by. */
typedef struct {
    oklab color;
    float hue_a, hue_b; /* a unit vector */
    float chroma_weight;
    float most_b;
    float relief;
} target;

static bool is_night(oklab color)
{
    return color.l < NIGHT_LIGHTNESS && color.b < NIGHT_BLUE;
}

static target target_of(wish want)
{
    const float chroma = sqrtf(oklab_squared_chroma(want.color));
    return (target){
        .color = want.color,
        .hue_a = chroma > 0 ? want.color.a / chroma : 1,
        .hue_b = chroma > 0 ? want.color.b / chroma : 0,
        .chroma_weight = mix(HUE_WEIGHT, CHROMA_WEIGHT, min_float(chroma / PALE, 1)),
        .most_b = want.stays_blue && is_night(want.color) ? NIGHT_BLUE : INFINITY,
        .relief = want.relief,
    };
}

/* The part of a difference in colour that turns the hue. */
INLINE float off_hue(float a, float b, const target *aim)
{
    return b * aim->hue_a - a * aim->hue_b;
}

INLINE float cost_of(const bundle *items, int i, const target *aim, bool texture)
{
    const float a = items->a[i] - aim->color.a;
    const float b = items->b[i] - aim->color.b;
    const float hue_grain = square(off_hue(items->grain_a[i], items->grain_b[i], aim));
    const float cost = square(items->l[i] - aim->color.l) + items->penalty[i] +
                       aim->chroma_weight * square(a * aim->hue_a + b * aim->hue_b) +
                       HUE_WEIGHT * square(off_hue(a, b, aim)) +
                       (HUE_GRAIN_WEIGHT + (texture ? HUE_STROKE_WEIGHT : 0)) * hue_grain +
                       (items->b[i] > aim->most_b ? BARRED : 0);
    return texture ? cost + RELIEF_WEIGHT * square(items->grain_l[i] - aim->relief) : cost;
}

/*
 * Positive floats sort as their bits do. With a candidate's number in the lowest
 * bits of its cost, finding the best is a plain minimum, which vectorises.
 */
typedef union {
    float cost;
    int32_t bits;
} ranking;

/* Improves on `best` with a shelf's candidates within `reach` on the b axis, and a few more. */
INLINE ranking browse(const struct catalogue *catalogue, int shelf, float reach, const target *aim,
                      bool texture, ranking best)
{
    const int from = catalogue->starts[slot_of(shelf, aim->color.b - reach)];
    const int to = catalogue->starts[slot_of(shelf, aim->color.b + reach) + 1];
    int32_t least[LANES];
    for (int i = 0; i < LANES; i++)
        least[i] = best.bits;
    for (int at = from / LANES; at * LANES < to; at++) {
        VECTORISE
        for (int i = 0; i < LANES; i++) {
            const ranking rank = {.cost = cost_of(&catalogue->bundles[at], i, aim, texture)};
            least[i] = min_int(least[i], (rank.bits & -MOST_CANDIDATES) | (at * LANES + i));
        }
    }
    for (int i = 0; i < LANES; i++)
        best.bits = min_int(best.bits, least[i]);
    return best;
}

INLINE ranking browse_all(const struct catalogue *catalogue, target aim, bool texture, ranking best)
{
    const float lightness = saturate(aim.color.l);
    best = browse(catalogue, shelf_of(lightness), FIRST_REACH, &aim, texture, best);
    const float reach = sqrtf(best.cost);
    const int last = shelf_of(lightness + reach);
    for (int shelf = shelf_of(lightness - reach); shelf <= last; shelf++) {
        const float above = (float)shelf / SHELVES - lightness;
        const float below = lightness - (float)(shelf + 1) / SHELVES;
        const float spare = best.cost - square(max_float(max_float(above, below), 0));
        if (spare > 0)
            best =
                browse(catalogue, shelf, sqrtf(spare * (1 / CHROMA_WEIGHT)), &aim, texture, best);
    }
    return best;
}

void catalogue_search(const struct catalogue *catalogue, wish want, color_mix *best)
{
    const target aim = target_of(want);
    const ranking limit = {.cost = square((float)(want.most_error + 1) * ERROR_UNIT)};
    const ranking found = aim.relief == 0 ? browse_all(catalogue, aim, false, limit)
                                          : browse_all(catalogue, aim, true, limit);
    if (found.bits == limit.bits)
        return;
    const int number = found.bits % MOST_CANDIDATES;
    *best = catalogue->bundles[number / LANES].mixes[number % LANES];
    best->error = (uint8_t)min_int((int)(sqrtf(found.cost) / ERROR_UNIT), MOST_ERROR);
    best->night = is_night(want.color);
}
