/* Exact questions about points and segments. */
#include "world.h"

/* The winding number, counted on the edges that pass east of the point. */
bool dusk_shape_holds(const shape *s, vec point, int scale)
{
    const vec unscaled = {point.x / scale, point.y / scale};
    const box ray = box_grow((box){unscaled, {s->bounds.high.x, unscaled.y}}, 1);
    int winding = 0;
    for (size_t i = 0; (i = shape_edge_near(s, i, ray)) < s->edge_count; i++) {
        const vec a = vec_scale(s->points[i], scale);
        const vec b = vec_scale(shape_edge_end(s, i), scale);
        const bool downward = a.y < b.y;
        if ((a.y <= point.y) != (b.y <= point.y) && in_front(a, b, point) != downward)
            winding += downward ? 1 : -1;
    }
    return winding > 0;
}

bool dusk_find_stops(dusk_world *world, vec at, unsigned *stops)
{
    *stops = tile_stops(world, cell_of(at.x), cell_of(at.y));
    world->found.count = 0;
    if (!dusk_index_gather(&world->index, LAYER_FILLS, box_around(at, 0), &world->found))
        return false;
    for (size_t i = 0; i < world->found.count; i++) {
        const shape *s = pool_get(&world->shapes, world->found.at[i].owner);
        if (s->solid && dusk_shape_holds(s, at, 1))
            *stops |= material_of(world, s->material)->stops;
    }
    return true;
}

unsigned dusk_stops_at(dusk_world *world, vec at)
{
    unsigned stops;
    return dusk_find_stops(world, at, &stops) ? stops : DUSK_EVERYTHING;
}

/* A segment is searched a chunk's length at a time, so that its cost follows its length. */
static int stretches_of(vec from, vec to)
{
    const box bounds = box_of(from, to);
    return max_int(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y) / (CHUNK * UNIT) + 1;
}

static bool gather_stretch(dusk_world *world, vec from, vec to, int stretch)
{
    const float count = (float)stretches_of(from, to);
    const box area = box_of(snap(point_between(from, to, (float)stretch / count)),
                            snap(point_between(from, to, (float)(stretch + 1) / count)));
    if (!dusk_edges_in(world, box_grow(area, 2), &world->found))
        return false;
    for (size_t i = 0; i < world->found.count; i++)
        world->found.at[i] = solid_both_ways(world, world->found.at[i]);
    return true;
}

bool dusk_clear_between(dusk_world *world, vec from, vec to, unsigned what)
{
    for (int stretch = 0; stretch < stretches_of(from, to); stretch++) {
        if (!gather_stretch(world, from, to, stretch))
            return false;
        for (size_t i = 0; i < world->found.count; i++)
            if (edge_stops(&world->found.at[i], from, to) & what)
                return false;
    }
    return true;
}

bool dusk_world_solid(dusk_world *world, dusk_point at, unsigned what)
{
    return !point_valid(at) || dusk_stops_at(world, snap(at)) & what & DUSK_EVERYTHING;
}

bool dusk_world_clear(dusk_world *world, dusk_point from, dusk_point to, unsigned what)
{
    return !dusk_world_solid(world, from, what) && !dusk_world_solid(world, to, what) &&
           dusk_clear_between(world, snap(from), snap(to), what & DUSK_EVERYTHING);
}

/* Keeps the nearer of two hits; of two as near, the later wall. */
static void consider(dusk_hit *best, const edge *e, dusk_point from, dusk_point at)
{
    const float distance = distance_between(from, at);
    if (distance < best->distance || (distance == best->distance && e->owner > best->wall))
        *best = (dusk_hit){at, unsnap(e->a), unsnap(e->b), distance, e->owner};
}

bool dusk_world_trace(dusk_world *world, dusk_point from, dusk_point to, unsigned what,
                      dusk_hit *hit)
{
    *hit = (dusk_hit){.at = from, .from = from, .to = from};
    if (!point_valid(from) || !point_valid(to))
        return true;

    const vec start = snap(from);
    const vec end = snap(to);
    dusk_hit first = {.distance = INFINITY};
    for (int stretch = 0; stretch < stretches_of(start, end); stretch++) {
        if (!gather_stretch(world, start, end, stretch))
            return true;
        for (size_t i = 0; i < world->found.count; i++) {
            const edge *e = &world->found.at[i];
            if (edge_stops(e, start, end) & what & DUSK_EVERYTHING)
                consider(&first, e, from,
                         point_between(start, end, crossing_share(start, end, e->a, e->b)));
        }
    }
    *hit = first;
    return isfinite(first.distance);
}

bool dusk_world_nearest(dusk_world *world, dusk_point at, float reach, unsigned what, dusk_hit *hit)
{
    *hit = (dusk_hit){.distance = INFINITY};
    if (!point_valid(at) || !(reach >= 0))
        return false;
    const vec centre = snap(at);
    const int32_t radius = snap_length(min_float(reach, 4 * DUSK_MAX_COORDINATE)) + 1;
    if (!dusk_edges_in(world, box_around(centre, radius), &world->found))
        return false;

    for (size_t i = 0; i < world->found.count; i++) {
        const edge *e = &world->found.at[i];
        if ((e->front | e->back) & what & DUSK_EVERYTHING)
            consider(hit, e, at, nearest_on_segment(e->a, e->b, centre));
    }
    return isfinite(hit->distance) && hit->distance <= reach;
}
