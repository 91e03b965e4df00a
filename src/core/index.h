/*
 * The spatial index: loose grids at a few sizes. Each entry is kept once, in
 * the finest grid whose cells are as large as it is, by its top left corner.
 * Things that are not edges go in as the diagonal of their bounds.
 */
#ifndef DUSK_INDEX_H
#define DUSK_INDEX_H

#include "geometry.h"

typedef enum {
    /* Made from tiles. The finest cell is the chunk that they come from. */
    LAYER_OUTLINES, /* but for those that filter light */
    LAYER_FILTER_OUTLINES,
    LAYER_LIGHT_SLABS,
    LAYER_SIGHT_SLABS,

    LAYER_EDGES, /* of drawn walls */
    LAYER_FILLS, /* solid polygons and decals */
    LAYER_STEADY_LIGHTS,
    LAYER_LIVE_LIGHTS,
    LAYER_ACTORS,
    LAYER_COUNT,
} layer;

enum { INDEX_LEVELS = 4 };

/* The key is the tiles that the entry's bounds touch, packed so that one subtraction tests them. */
typedef struct {
    edge is;
    uint64_t key;
} keyed;

typedef LIST(keyed) cell;

typedef struct {
    cell *cells; /* NULL until something goes in */
    dusk_rect extent;
    int32_t overhang; /* the furthest that an entry reaches out of its cell */
} grid;

typedef struct {
    grid grids[LAYER_COUNT][INDEX_LEVELS];
    uint8_t levels_used[LAYER_COUNT]; /* a bit for each grid that has cells */
    dusk_rect tiles;
} spatial_index;

void dusk_index_release(spatial_index *index);

bool dusk_index_insert(spatial_index *index, layer which, const edge *entry);
/* Removes the oldest entry that has this one's owner and place. */
void dusk_index_remove(spatial_index *index, layer which, const edge *entry);
/* Removes all of an owner's entries from the cells that `bounds` reaches. */
void dusk_index_purge(spatial_index *index, layer which, box bounds, dusk_id owner);

/* Appends the entries whose bounds share a tile with `area`. */
bool dusk_index_gather(const spatial_index *index, layer which, box area, edge_list *found);

static inline edge index_entry(box bounds, dusk_id owner)
{
    return (edge){.a = bounds.low, .b = bounds.high, .owner = owner};
}

#endif
