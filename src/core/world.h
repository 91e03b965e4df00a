/*
 * Inside a world. Nothing here is told of the caches built from it: each change
 * takes a new revision and stamps what it affects, and a cache is good while it
 * is no older than the stamps on what it came from.
 */
#ifndef DUSK_WORLD_H
#define DUSK_WORLD_H

#include "index.h"

typedef uint64_t revision;

/* How far, in tiles, the sky and the moon reach past an opening or a wall. */
enum { SKY_REACH = 8 };

typedef struct {
    dusk_material is;
    uint32_t paint; /* its colour, packed */
    uint32_t ink;   /* 0xRRGGBB */
    uint8_t stops;  /* what it blocks, and FILTERS */
} material;

typedef struct {
    revision scene, light;
    revision outlined; /* when its edges went into the index; 0 once they are out of date */
} chunk;

/* Edges are skipped this many at a time, so that a huge shape costs little where it is not. */
enum { RUN_LENGTH = 64 };

typedef struct {
    slot header;
    vec *points;
    box *runs; /* the bounds of each run of edges */
    size_t point_count, edge_count;
    box bounds;
    int32_t stroke; /* a decal's half width; 0 for a filled shape */
    uint16_t material;
    bool solid, decal, on_walls;
} shape;

typedef struct {
    slot header;
    dusk_light is;
    revision shadows; /* when they last changed */
} lamp;

typedef struct {
    slot header;
    dusk_actor is;
} actor;

struct dusk_world {
    dusk_rect area, chunk_area;
    uint8_t *tiles;      /* the low byte of each one's material */
    uint8_t *high_bytes; /* NULL until a tile needs one */
    chunk *chunks;
    LIST(material) materials;
    bool has_filters; /* among its materials, ever */
    dusk_image backdrop;
    dusk_sky sky;

    pool shapes, lamps, actors;
    size_t vertex_count;
    spatial_index index;

    revision now;
    revision outlines, scene, light; /* stamps on the whole map */
    revision reshaped;               /* when any wall or paint last changed */
    bool ever_lit;                   /* until then there are no caches to stamp for */

    isa_level isa;
    edge_list found;     /* scratch for one query */
    struct stage *meter; /* answers dusk_world_light_at */
};

static inline const material *material_of(const dusk_world *world, unsigned index)
{
    return &world->materials.at[index < world->materials.count ? index : DUSK_FLOOR];
}

/* The material's index, for a tile within the border. */
static inline unsigned tile_index(const dusk_world *world, int x, int y)
{
    const size_t at = rect_offset(world->area, x, y);
    return world->high_bytes ? (unsigned)world->high_bytes[at] << 8 | world->tiles[at]
                             : world->tiles[at];
}

/* NULL beyond the border. */
static inline const material *tile_material(const dusk_world *world, int x, int y)
{
    if (!rect_holds(world->area, x, y))
        return NULL;
    return material_of(world, tile_index(world, x, y));
}

static inline unsigned tile_stops(const dusk_world *world, int x, int y)
{
    const material *m = tile_material(world, x, y);
    return m ? m->stops : DUSK_MOVEMENT;
}

static inline chunk *chunk_at(const dusk_world *world, int x, int y)
{
    return &world->chunks[rect_offset(world->chunk_area, x, y)];
}

static inline dusk_rect chunks_of(const dusk_world *world, box area)
{
    return rect_meet(rect_coarsen(samples_of(area, 1), CHUNK), world->chunk_area);
}

static inline box lamp_bounds(const dusk_light *light)
{
    return box_around(snap(light->at), snap_length(light->radius + light->size) + 1);
}

/* An edge as it is for a way that may begin at a solid: its outline stops what leaves it, too. */
static inline edge solid_both_ways(const dusk_world *world, edge e)
{
    const shape *owner = pool_get(&world->shapes, e.owner);
    if (!owner || owner->solid)
        e.back |= e.front & DUSK_EVERYTHING;
    return e;
}

/* Edge `i` of a shape ends here. */
static inline vec shape_edge_end(const shape *s, size_t i)
{
    return s->points[i + 1 < s->point_count ? i + 1 : 0];
}

/* The first edge from `i` on that may meet `area`, or the count of edges. */
static inline size_t shape_edge_near(const shape *s, size_t i, box area)
{
    while (i < s->edge_count && i % RUN_LENGTH == 0 && !box_overlaps(s->runs[i / RUN_LENGTH], area))
        i += RUN_LENGTH;
    return i < s->edge_count ? i : s->edge_count;
}

/* changes.c: stamp what depends on walls or paint in an area, or on the steady light there. */
void dusk_walls_changed(dusk_world *world, box area);
void dusk_light_changed(dusk_world *world, box area);

/* outline.c: replace `found` with the edges, of tiles and of walls, that may meet an area. */
bool dusk_edges_in(dusk_world *world, box area, edge_list *found);
/* What may stop DUSK_LIGHT or DUSK_SIGHT there, with tiles as slabs and not as edges. */
bool dusk_obstacles_in(dusk_world *world, box area, unsigned what, obstacles *found);
/* The edges that filter light, in an area that one of those two has just searched. */
bool dusk_filters_in(const dusk_world *world, box area, edge_list *found);

/* query.c: whether a polygon winds clockwise round a point that is at a scale. */
bool dusk_shape_holds(const shape *s, vec point, int scale);

/* What is stopped at a point, for an answer that will be kept. It uses world->found. */
bool dusk_find_stops(dusk_world *world, vec at, unsigned *stops);

/* These use world->found, and say "blocked" when memory runs out. */
unsigned dusk_stops_at(dusk_world *world, vec at);
bool dusk_clear_between(dusk_world *world, vec from, vec to, unsigned what);

#endif
