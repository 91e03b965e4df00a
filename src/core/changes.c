/* What a change to the world puts out of date. */
#include "world.h"

static void stamp_light(dusk_world *world, box area)
{
    const dusk_rect chunks = chunks_of(world, area);
    for (int y = chunks.y; y < rect_bottom(chunks); y++)
        for (int x = chunks.x; x < rect_right(chunks); x++)
            chunk_at(world, x, y)->light = world->now;
}

static void stamp_lamps(dusk_world *world, layer which, box area)
{
    world->found.count = 0;
    if (!dusk_index_gather(&world->index, which, area, &world->found)) {
        world->outlines = world->light = world->now; /* all of them, then */
        return;
    }
    for (size_t i = 0; i < world->found.count; i++) {
        lamp *reached = pool_get(&world->lamps, world->found.at[i].owner);
        reached->shadows = world->now;
        if (reached->is.steady)
            stamp_light(world, lamp_bounds(&reached->is));
    }
}

void dusk_light_changed(dusk_world *world, box area)
{
    world->now++;
    if (world->ever_lit)
        stamp_light(world, area);
}

void dusk_walls_changed(dusk_world *world, box area)
{
    world->reshaped = ++world->now;
    if (!world->ever_lit)
        return;

    /* Faces and probes look a tile beyond their own, and a thin wall paints half a tile off. */
    const box near = box_grow(area, 2 * UNIT);
    const dusk_rect chunks = chunks_of(world, near);
    for (int y = chunks.y; y < rect_bottom(chunks); y++)
        for (int x = chunks.x; x < rect_right(chunks); x++)
            chunk_at(world, x, y)->scene = world->now;

    if (rgb_peak(rgb_add(world->sky.sky, world->sky.moon)) > 0)
        stamp_light(world, box_grow(near, SKY_REACH * UNIT));
    stamp_lamps(world, LAYER_STEADY_LIGHTS, area);
    stamp_lamps(world, LAYER_LIVE_LIGHTS, area);
}
