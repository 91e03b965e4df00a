/*
 * Tiles become edges, a chunk at a time and only when asked for. A chunk owns the
 * north and west sides of its tiles, and merges those in line that do the same.
 */
#include "world.h"

/* What a tile stops that comes from its neighbour. Unlike filters stop each other's light. */
static unsigned stopped_entering(const dusk_world *world, vec tile, vec neighbour)
{
    const unsigned own = tile_stops(world, tile.x, tile.y);
    const unsigned other = tile_stops(world, neighbour.x, neighbour.y);
    const bool unlike =
        dusk_world_tile(world, tile.x, tile.y) != dusk_world_tile(world, neighbour.x, neighbour.y);
    return (own & ~other) | (unlike ? own & FILTERS : 0);
}

static layer blocks_layer(unsigned what)
{
    return what == DUSK_LIGHT ? LAYER_LIGHT_BLOCKS : LAYER_SIGHT_BLOCKS;
}

static bool same_effect(const edge *a, const edge *b)
{
    return a->front == b->front && a->material == b->material;
}

/*
 * Outlines the sides that face `out`, along one line of a chunk's tile corners.
 * The tile that does the stopping is at `inner` from each corner.
 */
static bool outline_line(dusk_world *world, vec corner, vec along, vec inner, vec out)
{
    const bool backwards = cross(along, out) > 0;
    edge run = {0};
    for (int step = 0; step <= CHUNK; step++, corner = vec_add(corner, along)) {
        const vec tile = vec_add(corner, inner);
        edge side = {.a = vec_scale(corner, UNIT)};
        if (step < CHUNK)
            side.front = (uint8_t)stopped_entering(world, tile, vec_add(tile, out));
        if (side.front & FILTERS)
            side.material = (uint16_t)dusk_world_tile(world, tile.x, tile.y);
        if (same_effect(&run, &side))
            continue;

        run.b = backwards ? run.a : side.a;
        run.a = backwards ? side.a : run.a;
        const layer which = run.front & FILTERS ? LAYER_FILTER_OUTLINES : LAYER_OUTLINES;
        if (run.front && !dusk_index_insert(&world->index, which, &run))
            return false;
        run = side;
    }
    return true;
}

/* Covers a chunk's tiles that stop `what` with rectangles, each as wide and then as tall as can be.
 */
static bool block_chunk(dusk_world *world, vec corner, unsigned what)
{
    uint32_t rows[CHUNK + 1] = {0}; /* the tiles still to cover */
    for (int y = 0; y < CHUNK; y++)
        for (int x = 0; x < CHUNK; x++)
            rows[y] |= (uint32_t)((tile_stops(world, corner.x + x, corner.y + y) & what) != 0) << x;

    for (int top = 0; top < CHUNK; top++) {
        while (rows[top]) {
            const int left = lowest_bit(rows[top]);
            const int right = lowest_bit(rows[top] + (1U << left));
            const uint32_t run = (1U << right) - (1U << left);
            int bottom = top;
            for (; (rows[bottom] & run) == run; bottom++)
                rows[bottom] &= ~run;
            const dusk_rect tiles = {corner.x + left, corner.y + top, right - left, bottom - top};
            const edge entry = index_entry(box_of_samples(tiles, 1), 0);
            if (!dusk_index_insert(&world->index, blocks_layer(what), &entry))
                return false;
        }
    }
    return true;
}

static bool outline_chunk(dusk_world *world, int x, int y)
{
    static const vec here = {0, 0};
    static const vec east = {1, 0};
    static const vec west = {-1, 0};
    static const vec south = {0, 1};
    static const vec north = {0, -1};

    const vec corner = {x * CHUNK, y * CHUNK};
    for (layer which = LAYER_OUTLINES; which <= LAYER_SIGHT_BLOCKS; which++)
        dusk_index_purge(&world->index, which, box_around(vec_scale(corner, UNIT), 0), 0);
    if (!block_chunk(world, corner, DUSK_LIGHT) || !block_chunk(world, corner, DUSK_SIGHT))
        return false;
    for (int i = 0; i < CHUNK; i++) {
        const vec row = {corner.x, corner.y + i};
        const vec column = {corner.x + i, corner.y};
        if (!outline_line(world, row, east, here, north) ||
            !outline_line(world, row, east, north, south) ||
            !outline_line(world, column, south, here, west) ||
            !outline_line(world, column, south, west, east))
            return false;
    }
    chunk_at(world, x, y)->outlined = world->now;
    return true;
}

/* The chunk that holds a position on one axis, or the nearest of `count`. */
static int chunk_near(int32_t position, int count)
{
    return min_int(max_int(position, 0) / (CHUNK * UNIT), count - 1);
}

static bool outline_area(dusk_world *world, box area)
{
    /* An outline that ends on the area's border starts in the chunk before. */
    const dusk_rect all = world->chunk_area;
    const vec first = {chunk_near(area.low.x - 1, all.width),
                       chunk_near(area.low.y - 1, all.height)};
    const vec last = {chunk_near(area.high.x, all.width), chunk_near(area.high.y, all.height)};
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++)
            if (chunk_at(world, x, y)->outlined < world->outlines && !outline_chunk(world, x, y))
                return false;
    return true;
}

static bool drawn_edges_in(const dusk_world *world, box area, edge_list *found)
{
    found->count = 0;
    if (!dusk_index_gather(&world->index, LAYER_EDGES, area, found))
        return false;
    /* A drawn edge knows only which of its sides count, since its material may change. */
    for (size_t i = 0; i < found->count; i++) {
        edge *drawn = &found->at[i];
        const uint8_t stops = material_of(world, drawn->material)->stops;
        drawn->front &= stops;
        drawn->back &= stops;
    }
    return true;
}

bool dusk_edges_in(dusk_world *world, box area, edge_list *found)
{
    return outline_area(world, area) && drawn_edges_in(world, area, found) &&
           dusk_index_gather(&world->index, LAYER_OUTLINES, area, found) &&
           dusk_index_gather(&world->index, LAYER_FILTER_OUTLINES, area, found);
}

bool dusk_filters_in(const dusk_world *world, box area, edge_list *found)
{
    if (!drawn_edges_in(world, area, found))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++)
        if (found->at[i].front & FILTERS)
            found->at[kept++] = found->at[i];
    found->count = kept;
    return dusk_index_gather(&world->index, LAYER_FILTER_OUTLINES, area, found);
}

bool dusk_obstacles_in(dusk_world *world, box area, unsigned what, obstacles *found)
{
    found->blocks.count = 0;
    return outline_area(world, area) && drawn_edges_in(world, area, &found->edges) &&
           dusk_index_gather(&world->index, blocks_layer(what), area, &found->blocks);
}
