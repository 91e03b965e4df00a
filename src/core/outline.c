/*
 * Tiles become edges, a chunk at a time and only when asked for. A chunk owns the
 * north and west sides of its tiles, and merges those in line that do the same.
 * It also merges its tiles into slabs, which cast the same shadows for less.
 */
#include "world.h"

typedef struct {
    int material; /* -1 beyond the border */
    unsigned stops;
} tile;

/* A chunk's tiles, after a row and a column of those to its north and west. */
typedef struct {
    vec corner; /* on the map */
    tile tiles[CHUNK + 1][CHUNK + 1];
} plan;

static void read_plan(const dusk_world *world, vec corner, plan *out)
{
    out->corner = corner;
    for (int row = 0, y = corner.y - 1; row <= CHUNK; row++, y++)
        for (int column = 0, x = corner.x - 1; column <= CHUNK; column++, x++)
            out->tiles[row][column] = (tile){dusk_world_tile(world, x, y), tile_stops(world, x, y)};
}

/* From the chunk's corner. */
static tile tile_at(const plan *p, vec place)
{
    return p->tiles[place.y + 1][place.x + 1];
}

/* A tile's side stops what its neighbour does not. Unlike filters stop each other's light. */
static edge side_between(tile own, tile neighbour)
{
    const unsigned filters = own.material != neighbour.material ? own.stops & FILTERS : 0;
    return (edge){.front = (uint8_t)((own.stops & ~neighbour.stops) | filters),
                  .material = filters ? (uint16_t)own.material : 0};
}

/*
 * Outlines the sides that face `out`, along one line of a chunk's tile corners.
 * The tile that does the stopping is at `inner` from each corner.
 */
static bool outline_line(dusk_world *world, const plan *p, vec corner, vec along, vec inner,
                         vec out)
{
    const bool backwards = cross(along, out) > 0;
    edge run = {0};
    for (int step = 0; step <= CHUNK; step++, corner = vec_add(corner, along)) {
        const vec own = vec_add(corner, inner);
        const edge side =
            step < CHUNK ? side_between(tile_at(p, own), tile_at(p, vec_add(own, out))) : (edge){0};
        if (side.front == run.front && side.material == run.material)
            continue;

        const vec here = vec_scale(vec_add(p->corner, corner), UNIT);
        run.b = backwards ? run.a : here;
        run.a = backwards ? here : run.a;
        const layer which = run.front & FILTERS ? LAYER_FILTER_OUTLINES : LAYER_OUTLINES;
        if (run.front && !dusk_index_insert(&world->index, which, &run))
            return false;
        run = side;
        run.a = here;
    }
    return true;
}

static layer slabs_layer(unsigned what)
{
    return what == DUSK_LIGHT ? LAYER_LIGHT_SLABS : LAYER_SIGHT_SLABS;
}

/* Covers the tiles that stop `what` with slabs, each as wide and then as tall as can be. */
static bool add_slabs(dusk_world *world, const plan *p, unsigned what)
{
    uint32_t rows[CHUNK + 1] = {0}; /* the tiles still to cover */
    for (int y = 0; y < CHUNK; y++)
        for (int x = 0; x < CHUNK; x++)
            rows[y] |= (uint32_t)((tile_at(p, (vec){x, y}).stops & what) != 0) << x;

    for (int top = 0; top < CHUNK; top++) {
        while (rows[top]) {
            const int left = lowest_bit(rows[top]);
            const int right = lowest_bit(rows[top] + (1U << left));
            const uint32_t run = (1U << right) - (1U << left);
            int bottom = top;
            for (; (rows[bottom] & run) == run; bottom++)
                rows[bottom] &= ~run;
            const dusk_rect tiles = {p->corner.x + left, p->corner.y + top, right - left,
                                     bottom - top};
            const edge entry = index_entry(box_of_samples(tiles, 1), 0);
            if (!dusk_index_insert(&world->index, slabs_layer(what), &entry))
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

    plan p;
    read_plan(world, (vec){x * CHUNK, y * CHUNK}, &p);
    for (layer which = LAYER_OUTLINES; which < LAYER_EDGES; which++)
        dusk_index_purge(&world->index, which, box_around(vec_scale(p.corner, UNIT), 0), 0);
    if (!add_slabs(world, &p, DUSK_LIGHT) || !add_slabs(world, &p, DUSK_SIGHT))
        return false;
    for (int i = 0; i < CHUNK; i++) {
        const vec row = {0, i};
        const vec column = {i, 0};
        if (!outline_line(world, &p, row, east, here, north) ||
            !outline_line(world, &p, row, east, north, south) ||
            !outline_line(world, &p, column, south, here, west) ||
            !outline_line(world, &p, column, south, west, east))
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
    found->slabs.count = 0;
    return outline_area(world, area) && drawn_edges_in(world, area, &found->edges) &&
           dusk_index_gather(&world->index, slabs_layer(what), area, &found->slabs);
}
