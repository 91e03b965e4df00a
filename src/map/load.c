#include "map/load.h"

#include "map/dusk.h"
#include "map/file.h"
#include "map/grids.h"
#include "map/import/document.h"
#include "map/import/import.h"
#include "map/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Tried in order; the last takes whatever is left. */
static const struct format {
    const char *name;
    map_sniffer *sniff;
    map_reader *read;
    bool binary;       /* so no encoding applies */
    bool kept;         /* as the map's source, so that saving keeps the author's words */
    const char *walls; /* what to try when none are found; NULL where the author chose it so */
} formats[] = {
    {"picture", picture_sniff, picture_read, .binary = true, .walls = "press Tab to draw some"},
    {"xp", xp_sniff, xp_read, .binary = true, .walls = "name them with --walls=CHARS"},
    {"tiled", tiled_sniff, tiled_read, .walls = "name their layer with --walls=LAYER"},
    {"uvtt", uvtt_sniff, uvtt_read, .walls = "press Tab to draw some"},
    {"dusk", dusk_file_sniff, dusk_file_read, .kept = true},
    {"movingai", movingai_sniff, movingai_read, .walls = "name them with --walls=CHARS"},
    {"text", NULL, plain_read, .walls = "name them with --walls=CHARS"},
};

/* How files begin that are often taken for maps. Some would open as a grid of nonsense. */
static const struct {
    const char *start, *reason;
} mistakes[] = {
    {"version https://git-lfs", "this is a Git LFS pointer; git lfs pull fetches the map itself"},
    {"<!DOCTYPE html", "this is a web page; download the raw file"},
    {"<html", "this is a web page; download the raw file"},
    {"PK\3\4", "this is a zip archive; unpack it first"},
    {"%PDF-", "this is a PDF; export its page as PNG, JPEG or WebP"},
    {"GIF8", "this is a GIF picture; save it as PNG, JPEG or WebP"},
};

static bool check_for_mistakes(const struct source *source, struct error *error)
{
    const struct source text = document_start(source);

    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const size_t length = strlen(mistakes[i].start);
        if (text.size >= length && text_is_word(text.bytes, length, mistakes[i].start))
            return error_at(error, source->path, 0, "%s", mistakes[i].reason);
    }
    return true;
}

static const struct format *find_format(const struct source *source)
{
    const struct format *format = formats;

    while (format->sniff && !format->sniff(source))
        format++;
    return format;
}

static bool has_ground(const struct map *map, const struct level *level)
{
    for (int at = 0; at < level->width * level->height; at++)
        if (!(map->kinds.items[tiles_get(&level->tiles, at)].material.blocks & DUSK_MOVEMENT))
            return true;
    return false;
}

/* Turns each wall tile into floor of its colour. */
static bool open_up(struct map *map, struct level *level, struct error *error)
{
    uint16_t wall = KIND_WALL;
    uint16_t floor = KIND_FLOOR;

    for (int at = 0; at < level->width * level->height; at++) {
        if (tiles_get(&level->tiles, at) == KIND_NOTHING)
            continue;
        if (tiles_get(&level->tiles, at) != wall) {
            struct kind kind = kind_built_in(KIND_FLOOR);

            wall = tiles_get(&level->tiles, at);
            floor = KIND_FLOOR;
            kind.material = map->kinds.items[wall].material;
            kind.material.blocks = 0;
            if (wall != KIND_WALL && !map_intern_kind(map, &kind, &floor, error))
                return false;
        }
        tiles_set(&level->tiles, at, floor);
    }
    map->warning = "the map is all wall, so it opens as floor; name its walls with --walls";
    return true;
}

static bool finish_level(const struct format *format, struct map *map, struct level *level,
                         struct error *error)
{
    if (format->walls && !has_ground(map, level) && !open_up(map, level, error))
        return false;

    const struct census census = level_census(map, level);
    if (format->walls && !map->warning && census.blocked + census.walls == 0) {
        error_set(error, "no walls found; %s", format->walls);
        map->warning = map_keep_text(map, error->text);
    }
    return census_check(&census, error) &&
           (level->start_given || level_choose_start(map, level, NULL, error));
}

static bool is_named_dusk(const char *path)
{
    const char *dot = strrchr(path, '.');

    return dot && strcasecmp(dot, ".dusk") == 0;
}

/* Whether a grid is surely a .dusk file that has lost its first line. */
static bool lacks_header(const struct source *source)
{
    struct lines lines = lines_of(source->bytes, source->size);

    while (is_named_dusk(source->path) && lines_next(&lines))
        if (text_is_word(lines.text, lines.length, "map"))
            return true;
    return false;
}

static bool read_source(const struct format *format, const struct source *source, struct map *map,
                        struct error *error)
{
    if (!check_for_mistakes(source, error))
        return false;
    if (!format->sniff && lacks_header(source))
        return error_at(error, source->path, 1, "a .dusk file starts with the line \"duskcast 1\"");
    map->format = format->name;
    return format->read(source, map, error);
}

/*
 * `owner` holds the source's bytes, or is empty if they are borrowed. A text is as large as its
 * tiles, so it is handed on to the map rather than copied, or else freed as soon as it is read.
 */
static bool decode_and_read(struct source source, struct buffer *owner, struct map *map,
                            struct error *error)
{
    const char *declared = text_declared_encoding(source.bytes, source.size);
    const char *encoding = source.options->encoding ? source.options->encoding : declared;

    if (encoding && !find_format(&source)->binary) {
        struct buffer decoded = {0};

        if (!text_convert(source.bytes, source.size, encoding, "UTF-8", &decoded, error))
            return error_locate(error, source.path, 0);
        buffer_free(owner);
        *owner = decoded;
        source.bytes = decoded.items;
        source.size = decoded.count;
    }

    const struct format *format = find_format(&source);
    if (!read_source(format, &source, map, error))
        return false;
    if (format->kept) {
        if (!owner->items)
            buffer_add(owner, source.bytes, source.size);
        if (owner->failed)
            return error_no_memory(error);
        map->source = *owner;
        map->source_encoding = encoding == declared ? declared : NULL;
        *owner = (struct buffer){0};
    }
    buffer_free(owner);

    for (size_t i = 0; i < map->levels.count; i++)
        if (!finish_level(format, map, &map->levels.items[i], error))
            return error_locate(error, source.path, 0);
    return true;
}

/* Leaves `owner` empty. */
static struct map *load(struct source source, struct buffer *owner, struct error *error)
{
    static const struct load_options defaults;
    struct map *map = map_new();

    if (!source.options)
        source.options = &defaults;
    if (map)
        map->path = map_keep_text(map, source.path);
    if (map && map->path ? decode_and_read(source, owner, map, error) : error_no_memory(error))
        return map;
    buffer_free(owner);
    map_free(map);
    return NULL;
}

struct map *map_load_bytes(const char *path, const char *bytes, size_t size,
                           const struct load_options *options, struct error *error)
{
    return load((struct source){path, bytes, size, options}, &(struct buffer){0}, error);
}

struct map *map_load_buffer(const char *path, struct buffer *contents,
                            const struct load_options *options, struct error *error)
{
    return load((struct source){path, contents->items, contents->count, options}, contents, error);
}

struct map *map_load(const char *path, const struct load_options *options, struct error *error)
{
    struct buffer contents = {0};

    return file_read_input(path, &contents, error)
               ? map_load_buffer(path, &contents, options, error)
               : NULL;
}
