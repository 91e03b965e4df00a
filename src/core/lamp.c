/* A world's lights. */
#include "world.h"

enum { MOST_LAMPS = 2 * DUSK_MAX_LIGHTS };

dusk_light dusk_light_default(void)
{
    return (dusk_light){.color = {1, 0.6F, 0.28F}, .intensity = 1, .radius = 12};
}

static bool light_valid(const dusk_light *light)
{
    return point_valid(light->at) && rgb_valid(light->color) &&
           within(light->intensity, 0, BRIGHTEST) && within(light->radius, 0, DUSK_MAX_RADIUS) &&
           within(light->size, 0, 2) && isfinite(light->heading) && within(light->cone, 0, 360) &&
           (unsigned)light->pattern <= DUSK_PATTERN_BARS && (unsigned)light->role <= DUSK_DARKENS;
}

static bool same_shadows(const dusk_light *a, const dusk_light *b)
{
    return a->at.x == b->at.x && a->at.y == b->at.y && a->radius == b->radius &&
           a->size == b->size && a->role == b->role && a->steady == b->steady;
}

static bool same_shine(const dusk_light *a, const dusk_light *b)
{
    return rgb_equal(a->color, b->color) && a->intensity == b->intensity &&
           a->heading == b->heading && a->cone == b->cone && a->pattern == b->pattern;
}

/* Only plain light can be baked. */
static dusk_light as_kept(const dusk_light *light)
{
    dusk_light kept = *light;
    kept.steady = kept.steady && kept.role == DUSK_SHINES;
    return kept;
}

static layer layer_of(const dusk_light *light)
{
    return light->steady ? LAYER_STEADY_LIGHTS : LAYER_LIVE_LIGHTS;
}

/* Whole tiles, so that a lamp is indexed anew only when it steps into others. */
static dusk_rect tiles_reached(const dusk_light *light)
{
    return samples_of(lamp_bounds(light), 1);
}

static edge lamp_entry(dusk_rect tiles, dusk_id id)
{
    const box whole = box_of_samples(tiles, 1);
    return index_entry((box){whole.low, vec_subtract(whole.high, (vec){1, 1})}, id);
}

static bool index_lamp(dusk_world *world, const dusk_light *light, dusk_id id)
{
    const edge entry = lamp_entry(tiles_reached(light), id);
    return dusk_index_insert(&world->index, layer_of(light), &entry);
}

static void unindex_lamp(dusk_world *world, const dusk_light *light, dusk_id id)
{
    const edge entry = lamp_entry(tiles_reached(light), id);
    dusk_index_remove(&world->index, layer_of(light), &entry);
}

static bool reindex_lamp(dusk_world *world, const dusk_light *was, const dusk_light *is, dusk_id id)
{
    if (was->steady == is->steady && rect_equal(tiles_reached(was), tiles_reached(is)))
        return true;
    if (!index_lamp(world, is, id))
        return false;
    unindex_lamp(world, was, id);
    return true;
}

static void shine_changed(dusk_world *world, const dusk_light *light)
{
    if (light->steady)
        dusk_light_changed(world, lamp_bounds(light));
    else
        world->now++;
}

dusk_status dusk_world_add_light(dusk_world *world, const dusk_light *light, dusk_id *id)
{
    if (!light_valid(light))
        return DUSK_INVALID;
    if (world->lamps.count == MOST_LAMPS && !world->lamps.first_free)
        return DUSK_TOO_MANY;
    dusk_id taken;
    lamp *added = dusk_pool_take(&world->lamps, &taken);
    if (!added)
        return DUSK_NO_MEMORY;

    added->is = as_kept(light);
    if (!index_lamp(world, &added->is, taken)) {
        dusk_pool_release(&world->lamps, taken);
        return DUSK_NO_MEMORY;
    }
    shine_changed(world, &added->is);
    added->shadows = world->now;
    if (id)
        *id = taken;
    return DUSK_OK;
}

dusk_status dusk_world_set_light(dusk_world *world, dusk_id id, const dusk_light *light)
{
    lamp *changed = pool_get(&world->lamps, id);
    if (!changed || !light_valid(light))
        return DUSK_INVALID;
    const dusk_light next = as_kept(light);
    const bool moved = !same_shadows(&changed->is, &next);
    if (!moved && same_shine(&changed->is, &next))
        return DUSK_OK;

    if (moved) {
        if (!reindex_lamp(world, &changed->is, &next, id))
            return DUSK_NO_MEMORY;
        shine_changed(world, &changed->is);
        changed->shadows = world->now;
    }
    changed->is = next;
    shine_changed(world, &next);
    return DUSK_OK;
}

void dusk_world_remove_light(dusk_world *world, dusk_id id)
{
    const lamp *removed = pool_get(&world->lamps, id);
    if (!removed)
        return;
    unindex_lamp(world, &removed->is, id);
    shine_changed(world, &removed->is);
    dusk_pool_release(&world->lamps, id);
}
