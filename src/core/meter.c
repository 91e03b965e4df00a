/* The light on a point, read from a small stage of the world's own. */
#include "memory.h"
#include "stage.h"

enum { SCALE = MEMORY_SCALE };

stage *dusk_world_stage(dusk_world *world, dusk_rect tiles, bool bounce)
{
    if (!world->meter)
        world->meter = dusk_stage_new(world);
    const stage_options options = {.scale = SCALE, .bounce = bounce, .lightmap = true};
    return world->meter && dusk_stage_prepare(world->meter, &options, tiles) ? world->meter : NULL;
}

static bool light_tile(dusk_world *world, dusk_rect tile, bool bounce)
{
    /* A view's blocks give its bounce a wider margin than the least, and this should match it. */
    tile = rect_meet(rect_grow(tile, bounce), world->area);
    stage *s = world->meter;
    if (s && s->lit_at == world->now && s->options.bounce == bounce &&
        rect_equal(s->lit_tiles, tile))
        return true;
    s = dusk_world_stage(world, tile, bounce);
    return s && dusk_stage_light(s, tile);
}

dusk_status dusk_world_light_at(dusk_world *world, dusk_point at, bool bounce, dusk_rgb *light)
{
    *light = rgb_grey(0);
    if (!point_valid(at))
        return DUSK_INVALID;
    const vec point = snap(at);
    const dusk_rect tile = samples_of(box_around(point, 0), 1);
    if (!rect_covers(world->area, tile) || dusk_stops_at(world, point) & DUSK_LIGHT)
        return DUSK_OK;
    if (!light_tile(world, tile, bounce))
        return DUSK_NO_MEMORY;

    /* The mean of the tile's nearest samples that are on the point's side of any wall. */
    const stage *s = world->meter;
    int64_t nearest = INT64_MAX;
    int count = 0;
    for (int i = 0; i < SCALE * SCALE; i++) {
        const vec sample = {tile.x * SCALE + i % SCALE, tile.y * SCALE + i / SCALE};
        const vec centre = {sample_centre(sample.x, 0).x / SCALE,
                            sample_centre(0, sample.y).y / SCALE};
        const int64_t distance = dot(vec_subtract(centre, point), vec_subtract(centre, point));
        if (distance > nearest || !dusk_clear_between(world, point, centre, DUSK_LIGHT) ||
            !dusk_clear_between(world, centre, point, DUSK_LIGHT))
            continue;

        const size_t offset = rect_offset(s->lit.area, sample.x, sample.y);
        const dusk_rgb here = rgb_add(rgb_load(s->lit.light, offset), stage_glow(s, offset));
        count = distance < nearest ? 1 : count + 1;
        nearest = distance;
        *light = count == 1 ? here : rgb_mix(*light, here, 1 / (float)count);
    }
    return DUSK_OK;
}
