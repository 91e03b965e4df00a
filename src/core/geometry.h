/*
 * Exact geometry. Map positions are integers, UNIT to a tile. At `scale` samples
 * along a tile, positions are multiplied by the scale, which puts the centre of
 * sample i at UNIT * i + UNIT / 2 whatever the scale is.
 *
 * A point on an edge's line counts as nudged east by a hair, and south by far
 * less. Every test of sides, here or by rows, settles ties that way.
 */
#ifndef DUSK_GEOMETRY_H
#define DUSK_GEOMETRY_H

#include "arithmetic.h"
#include "list.h"

enum {
    UNIT = 256,
    CHUNK = 16, /* tiles along the side of whatever is built or kept piecemeal */
};

typedef struct {
    int32_t x, y;
} vec;

/* Both corners are inside. */
typedef struct {
    vec low, high;
} box;

/* An edge may filter light, as well as block DUSK_LIGHT, DUSK_SIGHT or DUSK_MOVEMENT. */
enum { FILTERS = 8 };

/* Its front is on the left, walking from a to b on screen: the outside of a solid. */
typedef struct {
    vec a, b;
    dusk_id owner; /* 0 for the outline of tiles */
    uint16_t material;
    uint8_t front, back; /* what it stops that comes from each side */
} edge;

typedef LIST(edge) edge_list;

/* A slab is a solid rectangle of whole tiles, kept as its diagonal from the top left. */
typedef struct {
    edge_list edges, slabs;
} obstacles;

static inline bool point_valid(dusk_point point)
{
    return fabsf(point.x) <= DUSK_MAX_COORDINATE && fabsf(point.y) <= DUSK_MAX_COORDINATE;
}

static inline int32_t snap_length(float tiles)
{
    return (int32_t)lrintf(tiles * UNIT);
}

static inline vec snap(dusk_point point)
{
    return (vec){snap_length(point.x), snap_length(point.y)};
}

static inline dusk_point unsnap(vec v)
{
    return (dusk_point){(float)v.x / UNIT, (float)v.y / UNIT};
}

static inline vec vec_add(vec a, vec b)
{
    return (vec){a.x + b.x, a.y + b.y};
}

static inline vec vec_subtract(vec a, vec b)
{
    return (vec){a.x - b.x, a.y - b.y};
}

static inline vec vec_scale(vec v, int scale)
{
    return (vec){v.x * scale, v.y * scale};
}

static inline vec transposed(vec v)
{
    return (vec){v.y, v.x};
}

static inline bool vec_equal(vec a, vec b)
{
    return a.x == b.x && a.y == b.y;
}

static inline int64_t cross(vec a, vec b)
{
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

static inline int64_t dot(vec a, vec b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

/* The tile, or at a scale the sample, that holds a position. */
static inline int cell_of(int32_t position)
{
    return (position - (int32_t)((uint32_t)position % UNIT)) / UNIT;
}

static inline vec sample_centre(int x, int y)
{
    return (vec){x * UNIT + UNIT / 2, y * UNIT + UNIT / 2};
}

/* Whether a point on the line of an edge that runs this way is in front of it. */
static inline bool tie_is_front(vec along)
{
    return (along.y ? along.y : -along.x) > 0;
}

static inline bool in_front(vec a, vec b, vec point)
{
    const vec along = vec_subtract(b, a);
    return cross(along, vec_subtract(point, a)) < tie_is_front(along);
}

/* What an edge stops on the way between two points. Touching an end counts. */
static inline unsigned edge_stops(const edge *e, vec from, vec to)
{
    const bool from_front = in_front(e->a, e->b, from);
    if (from_front == in_front(e->a, e->b, to))
        return 0;
    const vec way = vec_subtract(to, from);
    const int64_t side_a = cross(way, vec_subtract(e->a, from));
    const int64_t side_b = cross(way, vec_subtract(e->b, from));
    if ((side_a > 0 && side_b > 0) || (side_a < 0 && side_b < 0))
        return 0;
    return from_front ? e->front : e->back;
}

/* How far from a to b, 0 to 1, the line through two points crosses. They must not be parallel. */
static inline float crossing_share(vec a, vec b, vec from, vec to)
{
    const vec way = vec_subtract(to, from);
    return (float)cross(way, vec_subtract(from, a)) / (float)cross(way, vec_subtract(b, a));
}

static inline dusk_point point_between(vec a, vec b, float share)
{
    const dusk_point from = unsnap(a);
    const dusk_point to = unsnap(b);
    return (dusk_point){mix(from.x, to.x, share), mix(from.y, to.y, share)};
}

static inline dusk_point nearest_on_segment(vec a, vec b, vec point)
{
    const vec along = vec_subtract(b, a);
    const float length = max_float((float)dot(along, along), 1);
    return point_between(a, b, saturate((float)dot(along, vec_subtract(point, a)) / length));
}

static inline float distance_between(dusk_point a, dusk_point b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline box box_of(vec a, vec b)
{
    return (box){{min_int(a.x, b.x), min_int(a.y, b.y)}, {max_int(a.x, b.x), max_int(a.y, b.y)}};
}

static inline box box_join(box a, box b)
{
    return (box){box_of(a.low, b.low).low, box_of(a.high, b.high).high};
}

/* They must overlap. */
static inline box box_meet(box a, box b)
{
    return (box){box_of(a.low, b.low).high, box_of(a.high, b.high).low};
}

static inline box box_grow(box b, int32_t by)
{
    return (box){{b.low.x - by, b.low.y - by}, {b.high.x + by, b.high.y + by}};
}

static inline box box_around(vec centre, int32_t radius)
{
    return box_grow((box){centre, centre}, radius);
}

static inline bool box_overlaps(box a, box b)
{
    /* One test of the sign bit, where four branches would each be a guess. */
    return ((b.high.x - a.low.x) | (a.high.x - b.low.x) | (b.high.y - a.low.y) |
            (a.high.y - b.low.y)) >= 0;
}

static inline bool box_covers(box outer, box inner)
{
    return ((inner.low.x - outer.low.x) | (inner.low.y - outer.low.y) |
            (outer.high.x - inner.high.x) | (outer.high.y - inner.high.y)) >= 0;
}

/* Rectangles count tiles, chunks or samples. An empty one has no width and no height. */

static inline int rect_right(dusk_rect r)
{
    return r.x + r.width;
}

static inline int rect_bottom(dusk_rect r)
{
    return r.y + r.height;
}

static inline dusk_rect rect_between(int left, int top, int right, int bottom)
{
    if (left >= right || top >= bottom)
        return (dusk_rect){0};
    return (dusk_rect){left, top, right - left, bottom - top};
}

static inline dusk_rect rect_meet(dusk_rect a, dusk_rect b)
{
    return rect_between(max_int(a.x, b.x), max_int(a.y, b.y), min_int(rect_right(a), rect_right(b)),
                        min_int(rect_bottom(a), rect_bottom(b)));
}

static inline dusk_rect rect_join(dusk_rect a, dusk_rect b)
{
    if (a.width == 0 || b.width == 0)
        return a.width ? a : b;
    return rect_between(min_int(a.x, b.x), min_int(a.y, b.y), max_int(rect_right(a), rect_right(b)),
                        max_int(rect_bottom(a), rect_bottom(b)));
}

static inline dusk_rect rect_grow(dusk_rect r, int by)
{
    return r.width ? (dusk_rect){r.x - by, r.y - by, r.width + 2 * by, r.height + 2 * by} : r;
}

static inline dusk_rect rect_scale(dusk_rect r, int scale)
{
    return (dusk_rect){r.x * scale, r.y * scale, r.width * scale, r.height * scale};
}

/* The block of `size` that a place is in: with a shift, where the size is a known power of two. */
INLINE int block_of(int place, int size)
{
    return (size & (size - 1)) == 0 ? (place & -size) / size : (int)floor_divide(place, size);
}

/* The blocks of `size` that a rectangle touches. */
INLINE dusk_rect rect_coarsen(dusk_rect r, int size)
{
    if (r.width == 0)
        return r;
    return rect_between(block_of(r.x, size), block_of(r.y, size),
                        block_of(rect_right(r) - 1, size) + 1,
                        block_of(rect_bottom(r) - 1, size) + 1);
}

/* Moves the sides out to multiples of a power of two. */
static inline dusk_rect rect_widen(dusk_rect r, int multiple)
{
    return rect_between(r.x & -multiple, r.y, (rect_right(r) + multiple - 1) & -multiple,
                        rect_bottom(r));
}

/* The samples at one scale that cover some at another. */
static inline dusk_rect rect_rescale(dusk_rect samples, int from, int to)
{
    return from == to ? samples : rect_coarsen(rect_scale(samples, to), from);
}

static inline bool rect_holds(dusk_rect r, int x, int y)
{
    return x >= r.x && x < rect_right(r) && y >= r.y && y < rect_bottom(r);
}

static inline size_t rect_size(dusk_rect r)
{
    return (size_t)r.width * (size_t)r.height;
}

static inline bool rect_equal(dusk_rect a, dusk_rect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static inline bool rect_covers(dusk_rect outer, dusk_rect inner)
{
    return rect_size(rect_meet(outer, inner)) == rect_size(inner);
}

/* Where (x, y) is in an array that holds the rectangle row by row. */
static inline size_t rect_offset(dusk_rect r, int x, int y)
{
    return (size_t)(y - r.y) * (size_t)r.width + (size_t)(x - r.x);
}

/* The samples that a box touches. */
static inline dusk_rect samples_of(box b, int scale)
{
    return rect_between(cell_of(b.low.x * scale), cell_of(b.low.y * scale),
                        cell_of(b.high.x * scale) + 1, cell_of(b.high.y * scale) + 1);
}

/* The tiles under some samples and one more all round, for the faces beside them. */
static inline dusk_rect tiles_around(dusk_rect samples, int scale, dusk_rect limit)
{
    return rect_meet(rect_grow(rect_coarsen(samples, scale), 1), limit);
}

/* The whole tiles under some samples. */
static inline box box_of_samples(dusk_rect samples, int scale)
{
    const dusk_rect r = rect_scale(rect_coarsen(samples, scale), UNIT);
    return (box){{r.x, r.y}, {rect_right(r), rect_bottom(r)}};
}

#endif
