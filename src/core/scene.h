/* What is at each sample before any light falls on it. */
#ifndef DUSK_SCENE_H
#define DUSK_SCENE_H

#include "field.h"
#include "world.h"

typedef enum { WEST, EAST, NORTH, SOUTH, DIRECTIONS } direction;

static inline vec step_toward(direction way)
{
    return (vec){(way == EAST) - (way == WEST), (way == SOUTH) - (way == NORTH)};
}

static inline direction opposite(direction way)
{
    return (direction)(way ^ 1);
}

/* A sample's traits. */
enum {
    MATERIAL = 0xFFFF,
    FACE = 1 << 16, /* shifted by a direction: the sample that way is solid, and shows its face */
    CUT = 1 << 20,  /* shifted by a direction: a thin wall lies that way */
    ANY_FACE = 15 * FACE,
    ANY_CUT = 15 * CUT,
    SOLID = 1 << 24, /* light or sight cannot get in, so it is lit from beside */
    OUTDOORS = 1 << 25,
    WALL = DUSK_SAMPLE_WALL, /* drawn as one */
    GLOWS = 1 << 27,
    SHINY = 1 << 28,
    GLYPH = 1 << 29,
    THIN = 1 << 30, /* it has a cut */
};

/*
 * Bounced light is worked out at one probe a tile. Above its packed colour, a sample's
 * paint says which probe it is lit from: its tile's, none, or one of the nine around.
 */
enum { COLOR_BITS = 0xFFFFFF, PROBE_SHIFT = 24, OWN_PROBE = 0, NO_PROBE = 1, FIRST_NEIGHBOUR = 2 };

static inline vec probe_neighbour(uint32_t choice)
{
    return (vec){(int32_t)(choice - FIRST_NEIGHBOUR) % 3 - 1,
                 (int32_t)(choice - FIRST_NEIGHBOUR) / 3 - 1};
}

/* The probe is this sample of its tile, in both axes. */
static inline int probe_offset(int scale)
{
    return 3 * scale / 4;
}

/* Above the packed colour that a probe reflects. */
enum {
    TIED_WEST = 1 << 24, /* light can go to and from the next probe */
    TIED_NORTH = 1 << 25,
    DIVIDED = 1 << 26, /* a wall runs through the tile */
    WALLED = 1 << 27,  /* shifted by a direction: there is a wall that way */
};

/* A probe's glow is packed as a share of this. */
#define GLOW_RANGE 4.0F

typedef struct {
    dusk_rect area, tiles; /* the same place, in samples and in tiles */
    uint32_t *paint;       /* 0 colour where there is nothing */
    uint32_t *traits;
    uint32_t *probes, *probe_glow; /* by tile */
} scene;

enum { EASEL_PLANES = 4 };

/* Scratch space for painting. */
typedef struct {
    plane_store planes;
    edge_list found;
} easel;

/* Fills in a scene's planes. Its tiles are inside the map, and a chunk at most. */
bool dusk_scene_paint(dusk_world *world, easel *scratch, const scene *out);

/* probe.c: works out the probes of `out`, and its samples' choices, from a scene a tile wider. */
void dusk_scene_place_probes(const dusk_world *world, const scene *around, const scene *out);

static inline dusk_rgb glow_of(const dusk_world *world, uint32_t traits)
{
    return traits & GLOWS ? material_of(world, traits & MATERIAL)->is.glow : rgb_grey(0);
}

static inline int scene_scale(const scene *s)
{
    return s->area.width / s->tiles.width;
}

#endif
