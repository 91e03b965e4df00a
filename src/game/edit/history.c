#include "game/edit/history.h"

#include <stdlib.h>

enum change_type {
    CHANGE_ADD,
    CHANGE_REMOVE,
    CHANGE_REPLACE,
    CHANGE_FILL,
    CHANGE_START,
    CHANGE_SKY,
    CHANGE_SIZE
};

/* Tiles in a row that were of one kind before a fill, and are of one kind after it. */
struct run {
    uint16_t x, y, length, kind;
};

struct fill {
    ARRAY(struct run) runs;
    dusk_rect area;
};

struct change {
    enum change_type type;
    const char *name; /* on the first change of an edit */
    size_t level;
    size_t index; /* of the object */
    union {
        struct object object;
        struct fill fill;
        dusk_sky sky;
        struct {
            struct tile tile;
            bool given;
        } start;
        struct {
            int width, height;
        } size;
    };
};

#define SWAP(type, a, b)                                                                           \
    do {                                                                                           \
        type swapped = (a);                                                                        \
        (a) = (b);                                                                                 \
        (b) = swapped;                                                                             \
    } while (0)

struct level *history_level(const struct history *history)
{
    return &history->map->levels.items[game_level(history->game)];
}

static void swap_tiles(struct level *level, struct fill *fill)
{
    for (size_t i = 0; i < fill->runs.count; i++) {
        struct run *run = &fill->runs.items[i];
        const int first = run->y * level->width + run->x;
        const uint16_t was = tiles_get(&level->tiles, first);

        for (int x = 0; x < run->length; x++)
            tiles_set(&level->tiles, first + x, run->kind);
        run->kind = was;
    }
}

/* Shrinking only ever undoes growing, by which time the tiles that it cuts off are empty again. */
static bool swap_size(struct level *level, struct change *change)
{
    const int width = change->size.width;
    struct tiles tiles;

    if (!tiles_init(&tiles, (size_t)width * (size_t)change->size.height))
        return false;
    for (int y = 0; y < change->size.height; y++)
        for (int x = 0; x < width; x++)
            tiles_set(&tiles, y * width + x, level_tile(level, x, y));
    tiles_free(&level->tiles);
    level->tiles = tiles;
    SWAP(int, level->width, change->size.width);
    SWAP(int, level->height, change->size.height);
    return true;
}

/* Makes a change, and turns it into its own undoing. False, with nothing done, out of memory. */
static bool swap(struct history *history, struct change *change)
{
    if (change->level != game_level(history->game))
        game_go_to_level(history->game, change->level);

    struct level *level = &history->map->levels.items[change->level];
    switch (change->type) {
    case CHANGE_ADD:
        if (!ARRAY_INSERT(&level->objects, change->index, change->object))
            return false;
        change->type = CHANGE_REMOVE;
        game_object_inserted(history->game, change->index);
        break;
    case CHANGE_REMOVE:
        change->object = level->objects.items[change->index];
        ARRAY_REMOVE(&level->objects, change->index);
        change->type = CHANGE_ADD;
        game_object_removed(history->game, change->index);
        break;
    case CHANGE_REPLACE:
        SWAP(struct object, level->objects.items[change->index], change->object);
        game_object_changed(history->game, change->index);
        break;
    case CHANGE_FILL:
        swap_tiles(level, &change->fill);
        game_tiles_changed(history->game, change->fill.area);
        break;
    case CHANGE_START:
        SWAP(struct tile, level->start, change->start.tile);
        SWAP(bool, level->start_given, change->start.given);
        game_place(history->game, level->start.x, level->start.y);
        break;
    case CHANGE_SKY:
        SWAP(dusk_sky, level->sky, change->sky);
        dusk_world_set_sky(game_world(history->game), &level->sky);
        break;
    case CHANGE_SIZE:
        if (!swap_size(level, change))
            return false;
        game_reload(history->game, history->map);
        break;
    }
    history->revision++;
    if (change->type <= CHANGE_REPLACE)
        history->rearranged = history->revision;
    return true;
}

static void release(struct change *change)
{
    if (change->type == CHANGE_FILL)
        free(change->fill.runs.items);
}

static void forget_undone(struct history *history)
{
    while (history->changes.count > history->done)
        release(&history->changes.items[--history->changes.count]);
    if (history->saved > history->done)
        history->saved = SIZE_MAX;
}

void history_free(struct history *history)
{
    history->done = 0;
    forget_undone(history);
    free(history->changes.items);
}

void history_begin(struct history *history, const char *name)
{
    history->next_name = name;
}

static void record(struct history *history, struct change change)
{
    change.name = history->next_name;
    change.level = game_level(history->game);
    if (!ARRAY_RESERVE(&history->changes, history->done + 1) || !swap(history, &change)) {
        release(&change);
        history->failed = true;
        return;
    }
    forget_undone(history);
    history->changes.items[history->done++] = change;
    history->changes.count = history->done;
    history->next_name = NULL;
}

static void record_object(struct history *history, struct change change, bool path_is_kept)
{
    struct path *path = &change.object.path;

    if (!path_is_kept && path->count > 0) {
        *path = map_keep_path(history->map, path->points, path->count);
        if (!path->points) {
            history->failed = true;
            return;
        }
    }
    record(history, change);
}

void history_add(struct history *history, const struct object *object)
{
    struct change change = {
        .type = CHANGE_ADD, .index = history_level(history)->objects.count, .object = *object};

    change.object.line = 0;
    record_object(history, change, false);
}

void history_replace(struct history *history, size_t index, const struct object *object)
{
    const struct object *old = &history_level(history)->objects.items[index];

    record_object(history,
                  (struct change){.type = CHANGE_REPLACE, .index = index, .object = *object},
                  object->path.points == old->path.points);
}

void history_splice(struct history *history, size_t object, size_t index, const dusk_point *vertex)
{
    struct object changed = history_level(history)->objects.items[object];
    const struct path old = changed.path;
    dusk_point *points = malloc(sizeof *points * (old.count + 1));
    size_t count = 0;

    if (!points) {
        history->failed = true;
        return;
    }
    for (size_t i = 0; i < index; i++)
        points[count++] = old.points[i];
    if (vertex)
        points[count++] = *vertex;
    for (size_t i = vertex ? index : index + 1; i < old.count; i++)
        points[count++] = old.points[i];
    changed.path = (struct path){points, count};
    history_replace(history, object, &changed);
    free(points);
}

void history_remove(struct history *history, size_t index)
{
    record(history, (struct change){.type = CHANGE_REMOVE, .index = index});
}

/* Notes the runs in one row of the area that are not of this kind yet. */
static bool find_runs(struct fill *fill, const struct level *level, int y, uint16_t kind)
{
    const int row = y * level->width;
    const int end = fill->area.x + fill->area.width;

    for (int x = fill->area.x; x < end;) {
        struct run run = {.x = (uint16_t)x, .y = (uint16_t)y, .kind = kind};
        const uint16_t was = tiles_get(&level->tiles, row + x);

        for (; x < end && tiles_get(&level->tiles, row + x) == was; x++)
            run.length++;
        if (was != kind && !ARRAY_PUSH(&fill->runs, run))
            return false;
    }
    return true;
}

void history_fill(struct history *history, dusk_rect area, uint16_t kind)
{
    const struct level *level = history_level(history);
    const dusk_rect whole = {0, 0, level->width, level->height};
    struct fill fill = {.area = box_shared_tiles(box_of_tiles(area), box_of_tiles(whole))};

    for (int y = fill.area.y; y < fill.area.y + fill.area.height; y++) {
        if (!find_runs(&fill, level, y, kind)) {
            free(fill.runs.items);
            history->failed = true;
            return;
        }
    }
    if (fill.runs.count > 0)
        record(history, (struct change){.type = CHANGE_FILL, .fill = fill});
}

void history_set_start(struct history *history, struct tile start)
{
    const struct level *level = history_level(history);

    if (!level->start_given || !tile_equal(level->start, start))
        record(history, (struct change){.type = CHANGE_START, .start = {start, true}});
}

void history_set_sky(struct history *history, dusk_sky sky)
{
    record(history, (struct change){.type = CHANGE_SKY, .sky = sky});
}

void history_grow(struct history *history, int width, int height)
{
    const struct level *level = history_level(history);

    if (width > level->width || height > level->height)
        record(history, (struct change){.type = CHANGE_SIZE,
                                        .size = {clamp_int(width, level->width, DUSK_MAX_SIDE),
                                                 clamp_int(height, level->height, DUSK_MAX_SIDE)}});
}

struct box history_extent(const struct history *history, size_t index)
{
    const struct change *change = &history->changes.items[index];
    const struct level *level = &history->map->levels.items[change->level];

    switch (change->type) {
    case CHANGE_ADD:
    case CHANGE_REMOVE:
    case CHANGE_REPLACE:
        return object_box(&change->object);
    case CHANGE_FILL:
        return box_of_tiles(change->fill.area);
    case CHANGE_START:
        return box_around(tile_centre(level->start), 0);
    case CHANGE_SKY:
    case CHANGE_SIZE:
        break;
    }
    return box_of_tiles((dusk_rect){0, 0, level->width, level->height});
}

const char *history_undo(struct history *history)
{
    while (history->done > 0) {
        struct change *change = &history->changes.items[history->done - 1];

        if (!swap(history, change)) {
            history->failed = true;
            break;
        }
        history->done--;
        if (change->name)
            return change->name;
    }
    return NULL;
}

const char *history_redo(struct history *history)
{
    const char *name = NULL;

    while (history->done < history->changes.count) {
        struct change *change = &history->changes.items[history->done];

        if (name && change->name)
            break;
        if (!swap(history, change)) {
            history->failed = true;
            break;
        }
        history->done++;
        if (change->name)
            name = change->name;
    }
    return name;
}

void history_abandon(struct history *history)
{
    history_undo(history);
    forget_undone(history);
}

size_t history_size(const struct history *history)
{
    size_t size = history->changes.capacity * sizeof(struct change);

    for (size_t i = 0; i < history->changes.count; i++)
        if (history->changes.items[i].type == CHANGE_FILL)
            size += history->changes.items[i].fill.runs.capacity * sizeof(struct run);
    return size;
}
