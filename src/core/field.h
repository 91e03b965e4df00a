/* Rectangles of samples, with a plane for each channel. */
#ifndef DUSK_FIELD_H
#define DUSK_FIELD_H

#include "geometry.h"

/* Kernels may work this many samples past the end of a row, so planes have that much slack. */
enum { LANES = 8 };

/* A vectorised loop over whole vectors, which spares short rows the cost of setting one up. */
#define FOR_EACH_LANE(i, first, end)                                                               \
    for (size_t i##_vector = (first); i##_vector < (end); i##_vector += LANES)                     \
    ONE_VECTOR for (size_t i##_lane = 0, (i) = i##_vector; i##_lane < LANES; i##_lane++, (i)++)

typedef struct {
    float *r, *g, *b;
} rgb_planes;

/* Light, and the way it travels: the sum of each lamp's level times the way from that lamp. */
typedef struct {
    dusk_rect area;
    rgb_planes light;
    float *flow_x, *flow_y;
} field;

enum { FIELD_PLANES = 5 };

/* One allocation, handed out as planes of 32-bit values. */
typedef struct {
    void *block;
    size_t pitch;
    void *allocation; /* which holds the block */
} plane_store;

/* Makes room for planes of `samples`, always the same `count`. Growing zeroes them all. */
bool dusk_planes_reserve(plane_store *store, size_t count, size_t samples);

void dusk_planes_release(plane_store *store);

static inline void *plane_of(const plane_store *store, size_t i)
{
    return (uint32_t *)store->block + i * store->pitch;
}

static inline rgb_planes rgb_planes_of(const plane_store *store, size_t first)
{
    return (rgb_planes){plane_of(store, first), plane_of(store, first + 1),
                        plane_of(store, first + 2)};
}

static inline field field_of(const plane_store *store, size_t first, dusk_rect area)
{
    return (field){area, rgb_planes_of(store, first), plane_of(store, first + 3),
                   plane_of(store, first + 4)};
}

static inline float *field_plane(const field *f, int i)
{
    return (float *const[]){f->light.r, f->light.g, f->light.b, f->flow_x, f->flow_y}[i];
}

INLINE rgb_planes planes_from(rgb_planes planes, size_t offset)
{
    return (rgb_planes){planes.r + offset, planes.g + offset, planes.b + offset};
}

INLINE dusk_rgb rgb_load(rgb_planes planes, size_t i)
{
    return (dusk_rgb){planes.r[i], planes.g[i], planes.b[i]};
}

INLINE void rgb_store(rgb_planes planes, size_t i, dusk_rgb color)
{
    planes.r[i] = color.r;
    planes.g[i] = color.g;
    planes.b[i] = color.b;
}

INLINE void rgb_accumulate(rgb_planes planes, size_t i, dusk_rgb color)
{
    rgb_store(planes, i, rgb_add(rgb_load(planes, i), color));
}

/* These do as much of a part as their planes hold. */
void dusk_plane_copy(void *to, dusk_rect to_area, const void *from, dusk_rect from_area,
                     dusk_rect part);
void dusk_plane_clear(void *plane, dusk_rect area, dusk_rect part);
void dusk_field_copy(isa_level isa, const field *to, const field *from, dusk_rect part);
void dusk_field_clear(isa_level isa, const field *f, dusk_rect part);

#endif
