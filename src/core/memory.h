/*
 * Memory holds, for each sample at one fixed scale, how well it was seen, when,
 * and how it looked. Fading and blur follow from age, so they cost nothing off
 * screen and do not depend on the frame rate.
 */
#ifndef DUSK_MEMORY_H
#define DUSK_MEMORY_H

#include "scene.h"

enum {
    MEMORY_SCALE = 2,
    PAGE_SIDE = CHUNK * MEMORY_SCALE,
    PAGE_SAMPLES = PAGE_SIDE * PAGE_SIDE,
};

/* A look is a material, these traits, and a shade: how pale the thing is to night vision. */
enum {
    LOOK_TRAITS = MATERIAL | WALL | THIN | GLYPH,
    SHADE_SHIFT = 16,
    PLAIN_SHADE = 32,
    KEPT_LOOK = LOOK_TRAITS | 0xFF << SHADE_SHIFT,
};

/* A recalled look also says how time is changing it. */
enum { GLOWING = 1 << 27, BLURRING = 1 << 28 };
#define FADING (UINT32_C(1) << 31)
#define CHANGING (GLOWING | BLURRING | FADING)

#define ROD_RESPONSE ((dusk_rgb){0.062F, 0.608F, 0.330F}) /* Ward's, from Radiance */

INLINE float rod_level(dusk_rgb color)
{
    return ROD_RESPONSE.r * color.r + ROD_RESPONSE.g * color.g + ROD_RESPONSE.b * color.b;
}

/* Walls are far paler than any floor, so that a remembered room reads at a glance. */
INLINE uint32_t look_of(uint32_t traits, dusk_rgb color)
{
    const float rod = rod_level(color);
    const float wall = 4.6F + 2.4F * rod;
    const float floor = 0.55F + 1.4F * rod;
    const int32_t shade = (int32_t)((traits & WALL ? wall : floor) * PLAIN_SHADE);
    return (traits & LOOK_TRAITS) | (uint32_t)shade << SHADE_SHIFT;
}

/* One chunk's samples. */
typedef struct {
    float clarity[PAGE_SAMPLES];
    float level[PAGE_SAMPLES]; /* of the light on it, for the afterglow */
    float time[PAGE_SAMPLES];  /* INFINITY while it is still seen */
    uint32_t look[PAGE_SAMPLES];
    dusk_rect used; /* nothing outside this, which may reach off the map, has been seen */
    dusk_rect open; /* nor is still being seen */
} page;

/* An actor as last seen. */
typedef struct {
    dusk_actor was; /* no glyph if there is none */
    bool in_view;
} ghost;

struct dusk_memory {
    dusk_rect samples, chunks;
    page **pages;
    LIST(ghost) ghosts; /* by actor */

    double clock; /* runs only while frames are being remembered */
    double last_frame;
    bool running;
    dusk_rect open;     /* around those of all the pages */
    uintptr_t shown_by; /* the address of the view that drew it, if nothing has changed it since */
};

/* Samples on their way into memory, with their level of light; or out, with their haze. */
typedef struct {
    dusk_rect area;
    float *clarity, *amount;
    uint32_t *look;
} impression;

enum { IMPRESSION_PLANES = 3 };

static inline impression impression_of(const plane_store *store, size_t first, dusk_rect area)
{
    return (impression){area, plane_of(store, first), plane_of(store, first + 1),
                        plane_of(store, first + 2)};
}

static inline page **page_at(const dusk_memory *memory, int x, int y)
{
    return &memory->pages[rect_offset(memory->chunks, x, y)];
}

static inline dusk_rect page_area(int x, int y)
{
    return rect_scale((dusk_rect){x, y, 1, 1}, PAGE_SIDE);
}

static inline bool memory_fits(const dusk_memory *memory, const dusk_world *world)
{
    return rect_equal(memory->samples, rect_scale(world->area, MEMORY_SCALE));
}

/* The page of a chunk, made if need be, for writing to a part of it. NULL when memory runs out. */
page *dusk_memory_open_page(dusk_memory *memory, int x, int y, dusk_rect part);
void dusk_pages_free(page **pages, size_t count);

void dusk_impression_clear(const impression *planes, dusk_rect part);

/* Moves the clock on to a frame. */
void dusk_memory_advance(dusk_memory *memory, const dusk_shot *shot);

/* Notes that all that was still being seen was seen until now, as recording does for its part. */
void dusk_memory_lose_sight(dusk_memory *memory, isa_level isa);

/* How memory is fading, in one frame. */
typedef struct {
    float now;
    float rate;     /* halvings a second */
    float least;    /* share that never fades */
    float glow_lag; /* seconds that the afterglow is behind */
} fading;

fading dusk_memory_fading(const dusk_memory *memory, const dusk_shot *shot);

/* Each of these takes a part of an impression that is at memory's scale, in whole vectors. */
bool dusk_memory_record(dusk_memory *memory, isa_level isa, fading f, const impression *seen,
                        dusk_rect part);
void dusk_memory_recall(const dusk_memory *memory, isa_level isa, fading f, const impression *out,
                        dusk_rect part);

#endif
