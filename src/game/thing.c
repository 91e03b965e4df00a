#include "game/thing.h"

#include "game/chance.h"
#include "game/creature.h"
#include "game/door.h"
#include "game/item.h"
#include "game/lamp.h"
#include "game/particles.h"
#include "game/sign.h"

#include <stdlib.h>

enum { SEED_STEPS_PER_TILE = 256 };

struct behaviour {
    void (*start)(struct game *game, struct thing *thing);
    /* All that it can affect until it is next updated. Without this, its own spot. */
    struct box (*reach)(const struct game *game, const struct thing *thing);
    void (*show)(struct game *game, struct thing *thing);
    bool lively; /* its look can change with the tick or the settings */
};

static const struct behaviour behaviours[THING_TYPES] = {
    [OBJECT_WALL] = {.start = door_start, .reach = door_reach, .show = door_show},
    [OBJECT_LAMP] = {.start = lamp_start, .reach = lamp_reach, .show = lamp_show, .lively = true},
    [OBJECT_EMITTER] = {.reach = emitter_reach},
    [OBJECT_ITEM] = {.start = item_start, .reach = item_reach, .show = item_show, .lively = true},
    [OBJECT_CREATURE] = {.start = creature_start,
                         .reach = creature_reach,
                         .show = creature_show,
                         .lively = true},
    [OBJECT_LABEL] = {.reach = label_reach},
    [OBJECT_SIGN] = {.reach = sign_reach, .show = sign_show},
    [OBJECT_STAIRS] = {.show = stairs_show},
    [OBJECT_EXIT] = {.show = exit_show},
};

/* By its place and not its index, so that adding one thing does not change the others. */
static uint64_t seed_of(const struct game *game, const struct object *object)
{
    uint64_t seed = chance_seed(game->seed, object->type);
    seed = chance_seed(seed, (int64_t)(object->at.x * SEED_STEPS_PER_TILE));
    return chance_seed(seed, (int64_t)(object->at.y * SEED_STEPS_PER_TILE));
}

struct thing *thing_new(struct game *game, struct site *site, const struct object *object,
                        bool from_tile)
{
    struct thing *thing = calloc(1, sizeof *thing);
    if (!thing) {
        game_check(game, DUSK_NO_MEMORY);
        return NULL;
    }
    thing->site = site;
    thing->object = *object;
    thing->from_tile = from_tile;
    thing->at = object->at;
    thing->seed = seed_of(game, object);
    if (behaviours[object->type].start)
        behaviours[object->type].start(game, thing);

    thing_update(game, thing);
    if (!thing->entry.link) {
        thing_remove(game, thing);
        return NULL;
    }
    return thing;
}

void thing_remove(struct game *game, struct thing *thing)
{
    if (thing->object.type == OBJECT_ITEM)
        item_let_go(game, thing);
    if (thing->object.type == OBJECT_WALL)
        dusk_world_remove_shape(thing->site->world, thing->door.shape);
    dusk_world_remove_light(thing->site->world, thing->light);
    dusk_world_remove_actor(thing->site->world, thing->actor);
    shelf_take(&thing->entry);

    if (game->walk.errand == thing)
        game->walk.errand = NULL;
    if (game->sign == thing)
        game->sign = NULL;
    if (game->possessed == thing)
        game->possessed = NULL;
    if (game->drag.creature == thing)
        game->drag.active = false;
    free(thing);
}

void thing_update(struct game *game, struct thing *thing)
{
    const enum object_type type = thing->object.type;
    const struct behaviour *behaviour = &behaviours[type];
    const struct box reach =
        behaviour->reach ? behaviour->reach(game, thing) : box_around(thing->at, 0);
    game_allocated(game, shelf_put(&thing->site->shelves[type], &thing->entry, reach));
    thing->checked = 0;
    if (behaviour->show)
        behaviour->show(game, thing);
}

void things_show(struct game *game, struct box area)
{
    for (enum object_type type = 0; (int)type < THING_TYPES; type++) {
        if (!behaviours[type].lively)
            continue;
        FOR_EACH_THING (thing, things_near(game->site, type, box_grow(area, SPILL)))
            behaviours[type].show(game, thing);
    }
}

void things_show_all(struct game *game, struct site *site)
{
    for (enum object_type type = 0; (int)type < THING_TYPES; type++) {
        if (!behaviours[type].show)
            continue;
        FOR_EACH_THING (thing, things_all(site, type))
            behaviours[type].show(game, thing);
    }
}

void show_light(struct game *game, dusk_world *world, dusk_id *id, const dusk_light *light)
{
    if (*id)
        game_check(game, dusk_world_set_light(world, *id, light));
    else if (light->intensity > 0)
        game_check(game, dusk_world_add_light(world, light, id));
}

void show_actor(struct game *game, dusk_world *world, dusk_id *id, const dusk_actor *actor)
{
    if (*id)
        game_check(game, dusk_world_set_actor(world, *id, actor));
    else if (actor->glyph)
        game_check(game, dusk_world_add_actor(world, actor, id));
}

struct thing *thing_on(const struct game *game, enum object_type type, struct tile tile)
{
    FOR_EACH_THING (thing, things_near(game->site, type, box_around(tile_centre(tile), 1)))
        if (tile_equal(tile_at(thing->at), tile))
            return thing;
    return NULL;
}
