#include "game/site.h"

#include "game/thing.h"
#include "map/world.h"

#include <stdlib.h>

enum { ROOM_SEARCH_RADIUS = 32 };

static bool is_shape(const struct map *map, const struct object *object)
{
    if (object->type == OBJECT_WALL)
        return map->kinds.items[object->wall.kind].door == DOOR_NONE;
    return object->type == OBJECT_DECAL;
}

dusk_rect site_clip(const struct site *site, struct box area)
{
    return box_shared_tiles(area, box_of_tiles((dusk_rect){0, 0, site->width, site->height}));
}

static bool has_lamp_kinds(const struct map *map)
{
    for (size_t i = 0; i < map->kinds.count; i++)
        if (map->kinds.items[i].lamp.preset != PRESET_NONE)
            return true;
    return false;
}

static void add_tile_lamps(struct game *game, struct site *site, dusk_rect area)
{
    if (!has_lamp_kinds(game->map))
        return;
    const struct level *level = site_level(game, site);
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            const struct lamp *lamp =
                &game->map->kinds.items[tiles_get(&level->tiles, y * level->width + x)].lamp;
            if (lamp->preset == PRESET_NONE)
                continue;
            const struct object object = {
                .type = OBJECT_LAMP, .at = tile_centre((struct tile){x, y}), .lamp = *lamp};
            thing_new(game, site, &object, true);
        }
    }
}

static bool add_things(struct game *game, struct site *site)
{
    const struct level *level = site_level(game, site);
    site->shapes.count = site->things.count = level->objects.count;
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = &level->objects.items[i];
        site->things.items[i] = NULL;
        if (is_shape(game->map, object))
            continue;
        /* A door keeps a shape of its own, to suit its state. */
        dusk_world_remove_shape(site->world, site->shapes.items[i]);
        site->shapes.items[i] = 0;
        site->things.items[i] = thing_new(game, site, object, false);
    }
    add_tile_lamps(game, site, (dusk_rect){0, 0, level->width, level->height});
    return !game->out_of_memory;
}

static bool build_world(struct game *game, struct site *site)
{
    const struct level *level = site_level(game, site);
    return game_allocated(game, ARRAY_RESERVE(&site->shapes, level->objects.count) &&
                                    ARRAY_RESERVE(&site->things, level->objects.count)) &&
           game_check(game,
                      level_build_world(game->map, level, &site->world, site->shapes.items)) &&
           game_check(game, dusk_view_new(site->world, &site->view)) &&
           game_check(game, dusk_memory_new(site->world, &site->memory));
}

struct site *site_open(struct game *game, size_t level)
{
    if (game->sites[level])
        return game->sites[level];
    struct site *site = calloc(1, sizeof *site);
    if (!site) {
        game_check(game, DUSK_NO_MEMORY);
        return NULL;
    }
    site->level = level;
    site->width = site_level(game, site)->width;
    site->height = site_level(game, site)->height;
    site->kinds = game->map->kinds.count;
    for (int type = 0; type < THING_TYPES; type++)
        site->shelves[type] = (struct shelf){.width = site->width, .height = site->height};

    const size_t held = game->player.held.count;
    if (!build_world(game, site) || !add_things(game, site)) {
        game->player.held.count = held;
        site_free(site);
        return NULL;
    }
    game->sites[level] = site;
    return site;
}

void site_free(struct site *site)
{
    if (!site)
        return;
    for (enum object_type type = 0; (int)type < THING_TYPES; type++) {
        FOR_EACH_THING (thing, things_all(site, type))
            free(thing);
        shelf_free(&site->shelves[type]);
    }
    free(site->shapes.items);
    free((void *)site->things.items);
    dusk_memory_free(site->memory);
    dusk_view_free(site->view);
    dusk_world_free(site->world);
    free(site);
}

bool site_has_room(const struct site *site, struct tile tile)
{
    return dusk_world_tile(site->world, tile.x, tile.y) >= 0 &&
           !dusk_world_solid(site->world, tile_centre(tile), DUSK_MOVEMENT);
}

struct tile site_room_near(const struct site *site, struct tile tile)
{
    tile.x = clamp_int(tile.x, 0, site->width - 1);
    tile.y = clamp_int(tile.y, 0, site->height - 1);
    for (int ring = 0; ring <= ROOM_SEARCH_RADIUS; ring++) {
        for (int dy = -ring; dy <= ring; dy++) {
            const int stride = abs(dy) == ring ? 1 : 2 * ring;
            for (int dx = -ring; dx <= ring; dx += stride) {
                const struct tile other = {tile.x + dx, tile.y + dy};
                if (site_has_room(site, other))
                    return other;
            }
        }
    }
    return tile;
}

/* ---- Following edits ---- */

static struct site *begin_change(struct game *game)
{
    struct site *site = game->site;
    if (site->kinds < game->map->kinds.count)
        game_check(game, map_define_materials(game->map, site->kinds, site->world));
    site->kinds = game->map->kinds.count;
    game->changes++;
    return site;
}

static void remove_tile_things(struct game *game, enum object_type type, struct box area)
{
    FOR_EACH_THING (thing, things_near(game->site, type, area))
        if (thing->from_tile && box_overlaps(box_around(thing->object.at, 0), area))
            thing_remove(game, thing);
}

void game_tiles_changed(struct game *game, dusk_rect area)
{
    struct site *site = begin_change(game);
    const struct level *level = site_level(game, site);
    area = site_clip(site, box_of_tiles(area));
    if (area.width < 1 || area.height < 1)
        return;

    remove_tile_things(game, OBJECT_WALL, box_of_tiles(area));
    remove_tile_things(game, OBJECT_LAMP, box_of_tiles(area));
    game_check(game, level_lay_tiles(level, area, site->world));
    add_tile_lamps(game, site, area);
}

static void add_object(struct game *game, struct site *site, size_t index)
{
    const struct object *object = &site_level(game, site)->objects.items[index];
    site->shapes.items[index] = 0;
    site->things.items[index] = NULL;
    if (is_shape(game->map, object))
        game_check(game, object_add_shape(object, site->world, &site->shapes.items[index]));
    else
        site->things.items[index] = thing_new(game, site, object, false);
}

static void remove_object(struct game *game, struct site *site, size_t index)
{
    dusk_world_remove_shape(site->world, site->shapes.items[index]);
    if (site->things.items[index])
        thing_remove(game, site->things.items[index]);
}

/* Once memory has run out, the site's objects may no longer match the level's. */

void game_object_inserted(struct game *game, size_t index)
{
    struct site *site = begin_change(game);
    if (!game->out_of_memory && game_allocated(game, ARRAY_INSERT(&site->shapes, index, 0) &&
                                                         ARRAY_INSERT(&site->things, index, NULL)))
        add_object(game, site, index);
}

void game_object_removed(struct game *game, size_t index)
{
    struct site *site = begin_change(game);
    if (game->out_of_memory)
        return;
    remove_object(game, site, index);
    ARRAY_REMOVE(&site->shapes, index);
    ARRAY_REMOVE(&site->things, index);
}

void game_object_changed(struct game *game, size_t index)
{
    struct site *site = begin_change(game);
    if (game->out_of_memory)
        return;
    remove_object(game, site, index);
    add_object(game, site, index);
}
