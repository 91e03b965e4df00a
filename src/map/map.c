/* Making and freeing a map, and adding to it. */
#include "map/map.h"

#include "map/attribute.h"
#include "map/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_NOTES = 64, KIND_SLOTS = 2 * DUSK_MAX_MATERIALS };

struct map_store {
    ARRAY(void *) kept;
    /* An open hash table of kind indices plus one, for the first `hashed` kinds. A kind that has
     * changed since is at worst not found. */
    uint32_t *slots;
    size_t hashed;
};

struct map *map_new(void)
{
    struct map *map = calloc(1, sizeof *map);
    if (!map)
        return NULL;

    map->format = "dusk";
    map->store = calloc(1, sizeof *map->store);
    if (!map->store || !ARRAY_RESERVE(&map->kinds, KIND_BUILT_IN)) {
        map_free(map);
        return NULL;
    }
    for (uint16_t index = 0; index < (uint16_t)KIND_BUILT_IN; index++)
        map->kinds.items[map->kinds.count++] = kind_built_in(index);
    return map;
}

struct map *map_blank(int width, int height, struct error *error)
{
    struct map *map = map_new();

    if (map ? map_add_level(map, width, height, error) != NULL : error_no_memory(error))
        return map;
    map_free(map);
    return NULL;
}

void map_free(struct map *map)
{
    if (!map)
        return;
    for (size_t i = 0; i < map->levels.count; i++) {
        struct level *level = &map->levels.items[i];

        tiles_free(&level->tiles);
        free(level->objects.items);
        free(level->backdrop.rgba);
        buffer_free(&level->backdrop.png);
    }
    if (map->store) {
        for (size_t i = 0; i < map->store->kept.count; i++)
            free(map->store->kept.items[i]);
        free((void *)map->store->kept.items);
        free(map->store->slots);
    }
    free(map->store);
    free(map->levels.items);
    free(map->kinds.items);
    free(map->item_types.items);
    free(map->settings.items);
    free((void *)map->notes.items);
    free(map->origins.items);
    buffer_free(&map->source);
    free(map);
}

static void *keep(struct map *map, const void *bytes, size_t size)
{
    void *copy = malloc(size);

    if (copy && ARRAY_PUSH(&map->store->kept, copy))
        return memcpy(copy, bytes, size);
    free(copy);
    return NULL;
}

const char *map_keep_text(struct map *map, const char *text)
{
    return keep(map, text, strlen(text) + 1);
}

struct path map_keep_path(struct map *map, const dusk_point *points, size_t count)
{
    const dusk_point *copy = count > 0 ? keep(map, points, count * sizeof *points) : NULL;

    return (struct path){copy, copy ? count : 0};
}

struct level *map_add_level(struct map *map, long width, long height, struct error *error)
{
    struct level level = {0};

    if (map->levels.count == MAP_MAX_LEVELS) {
        error_set(error, "more than the limit of %d levels", MAP_MAX_LEVELS);
        return NULL;
    }
    if (!ARRAY_RESERVE(&map->levels, map->levels.count + 1)) {
        error_no_memory(error);
        return NULL;
    }
    if (!map_size_level(map, &level, width, height, error))
        return NULL;
    map->levels.items[map->levels.count] = level;
    return &map->levels.items[map->levels.count++];
}

bool map_size_level(struct map *map, struct level *level, long width, long height,
                    struct error *error)
{
    if (width < 1 || height < 1)
        return error_set(error, "the map is empty");
    if (width > DUSK_MAX_SIDE || height > DUSK_MAX_SIDE)
        return error_set(error, "%ldx%ld tiles is past the limit of %dx%d", width, height,
                         DUSK_MAX_SIDE, DUSK_MAX_SIDE);

    long total = width * height - (long)level->width * level->height;
    for (size_t i = 0; i < map->levels.count; i++)
        total += (long)map->levels.items[i].width * map->levels.items[i].height;
    if (total > MAP_MAX_TILES)
        return error_set(error, "more than the limit of %d tiles in all levels", MAP_MAX_TILES);

    _Static_assert(KIND_FLOOR == 0, "new tiles are floor");
    struct tiles tiles;
    if (!tiles_init(&tiles, (size_t)(width * height)))
        return error_no_memory(error);
    tiles_free(&level->tiles);
    level->tiles = tiles;
    level->width = (int)width;
    level->height = (int)height;
    return true;
}

/* The slot that holds a kind like this one, or else the empty slot where it belongs. */
static uint32_t *find_slot(const struct map *map, const struct kind *kind)
{
    uint32_t *slots = map->store->slots;

    for (size_t at = attributes_hash(kind_attributes, kind) % KIND_SLOTS;;
         at = (at + 1) % KIND_SLOTS) {
        if (slots[at] == 0 || slots[at] > map->kinds.count)
            return &slots[at];

        const struct kind *other = &map->kinds.items[slots[at] - 1];
        if (other->base == kind->base && attributes_equal(kind_attributes, other, kind))
            return &slots[at];
    }
}

bool map_intern_kind(struct map *map, const struct kind *kind, uint16_t *index, struct error *error)
{
    struct map_store *store = map->store;

    if (!store->slots)
        store->slots = calloc(KIND_SLOTS, sizeof *store->slots);
    if (!store->slots)
        return error_no_memory(error);
    for (; store->hashed < map->kinds.count; store->hashed++) {
        uint32_t *slot = find_slot(map, &map->kinds.items[store->hashed]);
        if (*slot == 0)
            *slot = (uint32_t)store->hashed + 1;
    }

    uint32_t *slot = find_slot(map, kind);
    if (*slot == 0 || *slot > map->kinds.count) {
        struct kind copy = *kind;

        if (map->kinds.count == DUSK_MAX_MATERIALS)
            return error_set(error, "more than the limit of %d kinds of tile", DUSK_MAX_MATERIALS);
        copy.symbol = 0;
        copy.line = 0;
        copy.name = map_keep_text(map, kind->name);
        copy.key = kind->key ? map_keep_text(map, kind->key) : NULL;
        if (!copy.name || (kind->key && !copy.key) || !ARRAY_PUSH(&map->kinds, copy))
            return error_no_memory(error);
        *slot = (uint32_t)map->kinds.count;
    }
    *index = (uint16_t)(*slot - 1);
    return true;
}

static bool is_in_range(dusk_point point)
{
    return fabsf(point.x) <= DUSK_MAX_COORDINATE && fabsf(point.y) <= DUSK_MAX_COORDINATE;
}

static bool check_points(const struct object *object, struct error *error)
{
    const size_t count = object->path.count;
    bool in_range = is_in_range(object->at);

    for (size_t i = 0; i < count; i++)
        in_range = in_range && is_in_range(object->path.points[i]);
    if (!in_range)
        return error_set(error, "a coordinate is past the limit of %d", DUSK_MAX_COORDINATE);
    if (object->type == OBJECT_WALL && object->wall.form == DUSK_POLYGON && count < 3)
        return error_set(error, "a polygon needs three points or more");
    if (object->type == OBJECT_WALL && count < 2)
        return error_set(error, "a wall needs two points or more");
    if (object->type == OBJECT_DECAL && count < (object->decal.width > 0 ? 1U : 3U))
        return error_set(error, "a decal needs three points or more, or a point and a width");
    return true;
}

/* Gives the item its type's own spelling, and brings in a built-in type on first use. */
static bool resolve_item(struct map *map, struct item *item, struct error *error)
{
    const struct item_type *known = map_item_type(map, item->type);
    struct item_type built_in;

    if (!known && !item_type_built_in(item->type, &built_in))
        return error_set(error, "no item line defines \"%s\"", item->type);
    item->type = known ? known->name : built_in.name;
    return known || ARRAY_PUSH(&map->item_types, built_in) || error_no_memory(error);
}

bool map_add_object(struct map *map, struct level *level, const struct object *object,
                    struct error *error)
{
    struct object copy = *object;

    if (!check_points(object, error) ||
        (copy.type == OBJECT_ITEM && !resolve_item(map, &copy.item, error)))
        return false;
    copy.path = map_keep_path(map, object->path.points, object->path.count);
    return (copy.path.count == object->path.count && ARRAY_PUSH(&level->objects, copy)) ||
           error_no_memory(error);
}

bool map_add_setting(struct map *map, const char *name, const char *value, int line)
{
    const struct map_setting setting = {map_keep_text(map, name), map_keep_text(map, value), line};

    return setting.name && setting.value && ARRAY_PUSH(&map->settings, setting);
}

void map_note(struct map *map, const char *format, ...)
{
    char raw[ERROR_SIZE];
    char note[ERROR_SIZE];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    text_copy_safe(note, sizeof note, raw);

    if (map->notes.count == MAX_NOTES)
        return;
    for (size_t i = 0; i < map->notes.count; i++)
        if (strcmp(map->notes.items[i], note) == 0)
            return;

    const char *kept = map_keep_text(map, map->notes.count + 1 < MAX_NOTES ? note : "and more");
    if (kept)
        (void)ARRAY_PUSH(&map->notes, kept);
}

const struct item_type *map_item_type(const struct map *map, const char *name)
{
    for (size_t i = map->item_types.count; i-- > 0;)
        if (strcasecmp(map->item_types.items[i].name, name) == 0)
            return &map->item_types.items[i];
    return NULL;
}
