#include "map/alike.h"

#include "map/attribute.h"

#include <string.h>

static bool same_text(const char *one, const char *other)
{
    return one && other ? strcmp(one, other) == 0 : one == other;
}

static bool same_point(dusk_point one, dusk_point other)
{
    return one.x == other.x && one.y == other.y;
}

static bool same_color(dusk_rgb one, dusk_rgb other)
{
    return one.r == other.r && one.g == other.g && one.b == other.b;
}

static bool same_kind(const struct map *one, uint16_t a, const struct map *other, uint16_t b)
{
    return attributes_equal(kind_attributes, &one->kinds.items[a], &other->kinds.items[b]);
}

static bool same_object(const struct map *one, const struct object *a, const struct map *other,
                        const struct object *b)
{
    static const struct attribute *const attributes[] = {
        [OBJECT_WALL] = no_attributes,       [OBJECT_DECAL] = decal_attributes,
        [OBJECT_LAMP] = lamp_attributes,     [OBJECT_EMITTER] = emitter_attributes,
        [OBJECT_ITEM] = no_attributes,       [OBJECT_CREATURE] = creature_attributes,
        [OBJECT_LABEL] = label_attributes,   [OBJECT_SIGN] = sign_attributes,
        [OBJECT_STAIRS] = stairs_attributes, [OBJECT_EXIT] = exit_attributes,
    };

    if (a->type != b->type || a->path.count != b->path.count ||
        !attributes_equal(attributes[a->type], &a->wall, &b->wall))
        return false;
    for (size_t i = 0; i < a->path.count; i++)
        if (!same_point(a->path.points[i], b->path.points[i]))
            return false;
    if (a->type == OBJECT_WALL)
        return a->wall.form == b->wall.form && same_kind(one, a->wall.kind, other, b->wall.kind);
    if (a->type == OBJECT_DECAL)
        return same_kind(one, a->decal.kind, other, b->decal.kind);
    if (a->type == OBJECT_EMITTER && a->emitter.particles != b->emitter.particles)
        return false;
    if (a->type == OBJECT_ITEM &&
        (a->item.held != b->item.held || !same_text(a->item.type, b->item.type) ||
         !attributes_equal(item_type_attributes, map_item_type(one, a->item.type),
                           map_item_type(other, b->item.type))))
        return false;
    return same_point(a->at, b->at);
}

static bool same_backdrop(const struct backdrop *a, const struct backdrop *b)
{
    return a->width == b->width && a->height == b->height &&
           (!a->rgba || memcmp(a->rgba, b->rgba, (size_t)a->width * (size_t)a->height * 4) == 0);
}

static const char *levels_difference(const struct map *one, const struct level *a,
                                     const struct map *other, const struct level *b)
{
    if (a->width != b->width || a->height != b->height || !same_text(a->name, b->name))
        return "a level's size or name";
    for (int at = 0; at < a->width * a->height; at++) {
        const bool as_before = at > 0 && tiles_get(&a->tiles, at) == tiles_get(&a->tiles, at - 1) &&
                               tiles_get(&b->tiles, at) == tiles_get(&b->tiles, at - 1);
        if (!as_before &&
            !same_kind(one, tiles_get(&a->tiles, at), other, tiles_get(&b->tiles, at)))
            return "a tile";
    }
    if (a->start_given != b->start_given || a->start.x != b->start.x || a->start.y != b->start.y)
        return "the start";
    if (!same_color(a->sky.ambient, b->sky.ambient) || !same_color(a->sky.sky, b->sky.sky) ||
        !same_color(a->sky.moon, b->sky.moon) ||
        (dusk_luminance(a->sky.moon) > 0 && !attributes_equal(moon_attributes, &a->sky, &b->sky)))
        return "the sky";
    if (!same_backdrop(&a->backdrop, &b->backdrop))
        return "the backdrop";
    if (a->objects.count != b->objects.count)
        return "the number of objects";
    for (size_t i = 0; i < a->objects.count; i++)
        if (!same_object(one, &a->objects.items[i], other, &b->objects.items[i]))
            return "an object";
    return NULL;
}

const char *maps_difference(const struct map *one, const struct map *other)
{
    const struct rules *a = &one->rules;
    const struct rules *b = &other->rules;
    const char *difference = NULL;

    if (!same_text(one->title, other->title) || !same_text(a->intro, b->intro) ||
        !same_text(a->goal, b->goal) || !same_text(a->won, b->won) ||
        !same_text(a->caught, b->caught) || a->burn != b->burn)
        return "the title or the rules";
    if (one->settings.count != other->settings.count || one->levels.count != other->levels.count)
        return "the number of settings or levels";
    for (size_t i = 0; i < one->settings.count; i++)
        if (!same_text(one->settings.items[i].value, other->settings.items[i].value))
            return "a setting";
    for (size_t i = 0; i < one->levels.count && !difference; i++)
        difference = levels_difference(one, &one->levels.items[i], other, &other->levels.items[i]);
    return difference;
}

void map_forget_source(struct map *map)
{
    buffer_free(&map->source);
    map->origins.count = 0;
    for (size_t i = 0; i < map->kinds.count; i++)
        map->kinds.items[i].line = 0;
    for (size_t i = 0; i < map->item_types.count; i++)
        map->item_types.items[i].line = 0;
    for (size_t i = 0; i < map->settings.count; i++)
        map->settings.items[i].line = 0;
    for (size_t i = 0; i < map->levels.count; i++) {
        map->levels.items[i].line = 0;
        for (size_t j = 0; j < map->levels.items[i].objects.count; j++)
            map->levels.items[i].objects.items[j].line = 0;
    }
}
