/* Questions about a level: its tiles, where its stairs lead, and how much it holds. */
#include "map/map.h"

#include <limits.h>
#include <math.h>
#include <strings.h>

bool level_contains(const struct level *level, struct tile tile)
{
    return tile.x >= 0 && tile.y >= 0 && tile.x < level->width && tile.y < level->height;
}

uint16_t level_tile(const struct level *level, int x, int y)
{
    return level_contains(level, (struct tile){x, y})
               ? tiles_get(&level->tiles, y * level->width + x)
               : KIND_NOTHING;
}

void level_set_tile(struct level *level, int x, int y, uint16_t kind)
{
    if (level_contains(level, (struct tile){x, y}))
        tiles_set(&level->tiles, y * level->width + x, kind);
}

dusk_point tile_centre(struct tile tile)
{
    return (dusk_point){(float)tile.x + 0.5F, (float)tile.y + 0.5F};
}

struct tile tile_at(dusk_point point)
{
    return (struct tile){(int)floorf(point.x), (int)floorf(point.y)};
}

bool map_find_level(const struct map *map, const char *name, size_t *index)
{
    for (size_t i = 0; i < map->levels.count; i++) {
        if (map->levels.items[i].name && strcasecmp(map->levels.items[i].name, name) == 0) {
            *index = i;
            return true;
        }
    }
    return false;
}

static const struct stairs *stairs_object_at(const struct level *level, struct tile tile)
{
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = &level->objects.items[i];

        if (object->type == OBJECT_STAIRS && tile_at(object->at).x == tile.x &&
            tile_at(object->at).y == tile.y)
            return &object->stairs;
    }
    return NULL;
}

/* The level's start, if it has no such stairs. */
static struct tile nearest_stairs(const struct map *map, const struct level *level,
                                  enum climb climb, struct tile from)
{
    struct tile nearest = level->start;
    int least = INT_MAX;

    for (int y = 0; y < level->height; y++) {
        for (int x = 0; x < level->width; x++) {
            const int distance = (x - from.x) * (x - from.x) + (y - from.y) * (y - from.y);

            if (distance < least && map->kinds.items[level_tile(level, x, y)].stairs == climb) {
                least = distance;
                nearest = (struct tile){x, y};
            }
        }
    }
    return nearest;
}

bool map_stairs(const struct map *map, size_t level, struct tile tile, struct destination *to)
{
    const struct level *here = &map->levels.items[level];
    const struct stairs *object = stairs_object_at(here, tile);
    const enum climb climb = map->kinds.items[level_tile(here, tile.x, tile.y)].stairs;

    *to = (struct destination){.file = object ? object->file : NULL, .level = level};
    if (to->file)
        return true;
    if (object && object->level) {
        if (!map_find_level(map, object->level, &to->level))
            return false;
    } else if (climb == CLIMB_DOWN && level + 1 < map->levels.count) {
        to->level++;
    } else if (climb == CLIMB_UP && level > 0) {
        to->level--;
    }

    const struct level *there = &map->levels.items[to->level];
    if (object && level_contains(there, tile_at(object->arrive))) {
        to->tile = tile_at(object->arrive);
        return true;
    }
    if (to->level == level)
        return false;
    to->tile = nearest_stairs(map, there, to->level > level ? CLIMB_UP : CLIMB_DOWN, tile);
    return true;
}

void census_add(struct census *census, const struct map *map, const struct object *object)
{
    census->vertices += object->path.count;
    if (object->type == OBJECT_WALL) {
        if (kind_is_opening(&map->kinds.items[object->wall.kind]))
            census->doors++;
        else
            census->walls++;
    } else if (object->type == OBJECT_LAMP) {
        census->lights++;
    } else if (object->type != OBJECT_DECAL) {
        census->things++;
        census->creatures += object->type == OBJECT_CREATURE;
        census->items += object->type == OBJECT_ITEM;
    }
}

static void count_tiles(struct census *census, const struct kind *kind, size_t count)
{
    if (kind->lamp.preset != PRESET_NONE)
        census->lights += count;
    if (kind_is_opening(kind))
        census->doors += count;
    else if ((kind->material.blocks & DUSK_MOVEMENT) && kind->base != KIND_NOTHING)
        census->blocked += count;
}

struct census level_census(const struct map *map, const struct level *level)
{
    const int area = level->width * level->height;
    size_t counts[UINT8_MAX + 1] = {0}; /* of the first kinds, which are nearly always all */
    struct census census = {0};

    for (int at = 0; at < area; at++) {
        const uint16_t kind = tiles_get(&level->tiles, at);

        if (kind < COUNT_OF(counts))
            counts[kind]++;
        else
            count_tiles(&census, &map->kinds.items[kind], 1);
    }
    for (size_t kind = 0; kind < COUNT_OF(counts) && kind < map->kinds.count; kind++)
        count_tiles(&census, &map->kinds.items[kind], counts[kind]);
    for (size_t i = 0; i < level->objects.count; i++)
        census_add(&census, map, &level->objects.items[i]);
    return census;
}

bool census_check(const struct census *census, struct error *error)
{
    if (census->lights > DUSK_MAX_LIGHTS)
        return error_set(error, "more than the limit of %d lights", DUSK_MAX_LIGHTS);
    if (census->vertices > DUSK_MAX_VERTICES)
        return error_set(error, "more than the limit of %d vertices", DUSK_MAX_VERTICES);
    if (census->things > MAP_MAX_THINGS)
        return error_set(error, "more than the limit of %d creatures, items, signs and the like",
                         MAP_MAX_THINGS);
    return true;
}

bool level_check_limits(const struct map *map, const struct level *level, struct error *error)
{
    const struct census census = level_census(map, level);

    return census_check(&census, error);
}
