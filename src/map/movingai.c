/* The grid maps of the Moving AI pathfinding benchmarks: a short header, then a byte a tile. */
#include "map/grids.h"
#include "map/parse.h"
#include "map/text.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

enum { HEADER_LINE_SIZE = 64 };

struct header {
    long width, height;
    bool corners; /* a grid of heights comes before the terrain */
};

/* Every other character is floor, as the marks of warehouse maps are. */
static const struct {
    const char *letters, *name;
    uint16_t base;
    uint32_t color, glyph;
} terrains[] = {
    {"@O", .base = KIND_WALL},
    {"W", .base = KIND_WATER},
    {"T", "tree", KIND_WALL, .color = 0x70906c},
    {"S", "swamp", KIND_FLOOR, .color = 0x607048, .glyph = '"'},
};

/* Splits the next line that is not blank into a keyword and its value. */
static bool next_field(struct lines *lines, char line[HEADER_LINE_SIZE], char **keyword,
                       char **value)
{
    do {
        if (!lines_next(lines) || lines->length >= HEADER_LINE_SIZE)
            return false;
        memcpy(line, lines->text, lines->length);
        line[lines->length] = '\0';
        *keyword = text_trim(line);
    } while (!**keyword);

    *value = *keyword + strcspn(*keyword, " \t");
    if (**value)
        *(*value)++ = '\0';
    *value = text_trim(*value);
    return true;
}

bool movingai_sniff(const struct source *source)
{
    struct lines lines = lines_of(source->bytes, source->size);
    char line[HEADER_LINE_SIZE];
    char *keyword;
    char *value;

    return next_field(&lines, line, &keyword, &value) && strcasecmp(keyword, "type") == 0 && *value;
}

static bool read_header(struct lines *lines, struct header *header, struct error *error)
{
    char line[HEADER_LINE_SIZE];
    char *keyword;
    char *value;

    while (next_field(lines, line, &keyword, &value)) {
        const bool width = strcasecmp(keyword, "width") == 0;

        if (strcasecmp(keyword, "map") == 0 && header->width && header->height)
            return true;
        if (strcasecmp(keyword, "type") == 0)
            header->corners = strcasecmp(value, "octile-corner") == 0;
        else if (!width && strcasecmp(keyword, "height") != 0)
            break;
        else if (!parse_long(value, 1, LONG_MAX, width ? &header->width : &header->height))
            return error_set(error, "%s takes a whole number above 0, not \"%s\"", keyword, value);
    }
    return error_set(error, "a Moving AI header has the lines type, height, width and map");
}

static bool choose_kinds(struct map *map, const char *walls, uint16_t kinds[UCHAR_MAX + 1],
                         struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(terrains); i++) {
        struct kind kind = kind_built_in(terrains[i].base);
        uint16_t index = terrains[i].base;

        if (walls && index == KIND_WALL)
            continue;
        if (terrains[i].name) {
            kind.name = terrains[i].name;
            kind.material.color = dusk_rgb_from_hex(terrains[i].color);
            if (terrains[i].glyph)
                kind.material.glyph = terrains[i].glyph;
            if (!map_intern_kind(map, &kind, &index, error))
                return false;
        }
        for (const char *letter = terrains[i].letters; *letter; letter++)
            kinds[(unsigned char)*letter] = index;
    }
    for (; walls && *walls; walls++)
        kinds[(unsigned char)*walls] = KIND_WALL;
    return true;
}

/* Moves to the next line that is not blank, and cuts the blanks from its end. */
static bool next_row(struct lines *lines)
{
    while (lines_next(lines)) {
        lines_trim(lines);
        if (lines->length > 0)
            return true;
    }
    return false;
}

static bool read_rows(struct lines *lines, struct level *level, const uint16_t *kinds,
                      struct error *error)
{
    for (int y = 0; y < level->height; y++) {
        if (!next_row(lines))
            return error_set(error, "the header says %d rows, but there are %d", level->height, y);
        if (lines->length != (size_t)level->width)
            return error_set(error, "the header says %d columns, but this row has %zu",
                             level->width, lines->length);
        for (int x = 0; x < level->width; x++)
            tiles_set(&level->tiles, y * level->width + x, kinds[(unsigned char)lines->text[x]]);
    }
    return true;
}

static bool read_map(struct lines *lines, const char *walls, struct map *map, struct error *error)
{
    uint16_t kinds[UCHAR_MAX + 1] = {KIND_FLOOR};
    struct header header = {0};

    if (!read_header(lines, &header, error) || !choose_kinds(map, walls, kinds, error))
        return false;

    struct level *level = map_add_level(map, header.width, header.height, error);
    if (!level || (header.corners && !read_rows(lines, level, kinds, error)) ||
        !read_rows(lines, level, kinds, error))
        return false;
    if (header.corners)
        map_note(map, "the heights of an octile-corner map are left out");
    return !next_row(lines) ||
           error_set(error, "the header says %d rows, but there are more", level->height);
}

bool movingai_read(const struct source *source, struct map *map, struct error *error)
{
    struct lines lines = lines_of(source->bytes, source->size);

    return read_map(&lines, source->options->walls, map, error) ||
           error_locate(error, source->path, lines.number);
}
