/*
 * Reading a .dusk file. A first pass takes the version and the definitions of tiles and items, so
 * that they may stand anywhere, and a second takes the rest.
 */
#include "map/dusk.h"
#include "map/dusk_reader.h"
#include "map/file.h"
#include "map/import/picture.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static size_t skip_blanks(const struct lines *lines, size_t at)
{
    while (at < lines->length && (lines->text[at] == ' ' || lines->text[at] == '\t'))
        at++;
    return at;
}

static bool is_comment(const struct lines *lines)
{
    const size_t first = skip_blanks(lines, 0);

    return first < lines->length && lines->text[first] == ';';
}

/* Copies as much of the line's first word as fits, and returns where the rest begins. */
static size_t take_keyword(const struct lines *lines, char keyword[KEYWORD_SIZE])
{
    size_t at = skip_blanks(lines, 0);
    size_t length = 0;

    while (at < lines->length && length + 1 < KEYWORD_SIZE && skip_blanks(lines, at) == at)
        keyword[length++] = lines->text[at++];
    keyword[length] = '\0';
    return skip_blanks(lines, at);
}

static bool is_empty(const struct lines *lines)
{
    return skip_blanks(lines, 0) == lines->length;
}

bool dusk_file_sniff(const struct source *source)
{
    struct lines lines = lines_of(source->bytes, source->size);
    char keyword[KEYWORD_SIZE];

    while (lines_next(&lines)) {
        if (!is_empty(&lines) && !is_comment(&lines)) {
            take_keyword(&lines, keyword);
            return strcasecmp(keyword, "duskcast") == 0;
        }
    }
    return false;
}

int rows_skip(struct lines *lines)
{
    const int before = lines->number;
    struct lines ahead = *lines;
    char keyword[KEYWORD_SIZE];

    while (lines_next(&ahead) && !is_comment(&ahead)) {
        take_keyword(&ahead, keyword);
        if (directive_find(keyword) || object_is_directive(keyword))
            break;
        if (!is_empty(&ahead))
            *lines = ahead;
    }
    return lines->number - before;
}

static bool read_object(struct reader *reader)
{
    if (!reader_split(reader, reader->rest.items) || !object_read(&reader->phrase))
        return false;

    const struct level *level = this_level(reader);
    census_add(&reader->census, reader->map, &level->objects.items[level->objects.count - 1]);
    return census_check(&reader->census, reader->error);
}

static bool read_line(struct reader *reader)
{
    char *keyword = reader->keyword;
    const struct lines *lines = &reader->lines;
    const size_t rest = take_keyword(lines, keyword);
    const struct directive *directive = directive_find(keyword);

    if (reader->defining && directive && strcmp(directive->word, "map") == 0)
        rows_skip(&reader->lines);
    if (reader->defining != (directive && directive->early))
        return true;

    const size_t length = words_length(lines->text, lines->length);
    if (!text_is_utf8(lines->text, length))
        return error_set(reader->error, "this line is not UTF-8; try --encoding");
    buffer_clear(&reader->rest);
    if (rest < length)
        buffer_add(&reader->rest, lines->text + rest, length - rest);
    if (reader->rest.failed)
        return error_no_memory(reader->error);

    reader->phrase.directive = keyword;
    reader->phrase.line = reader->line;
    if (directive)
        return directive_read(reader, directive);
    if (object_is_directive(keyword))
        return read_object(reader);
    return error_set(
        reader->error, "unknown directive \"%s\"%s", keyword,
        strchr("#.", keyword[0])
            ? "; comments start with a semicolon, and rows of tiles come straight after \"map\""
            : "");
}

static bool read_pass(struct reader *reader, const struct source *source, bool defining)
{
    reader->lines = lines_of(source->bytes, source->size);
    reader->defining = defining;
    while (lines_next(&reader->lines)) {
        reader->line = reader->lines.number;
        if (!is_empty(&reader->lines) && !is_comment(&reader->lines) && !read_line(reader))
            return false;
    }
    return true;
}

/* ---- Names that may be used before they are given ---- */

/* Gives an item's name the spelling of its type. */
static bool resolve_item_name(struct reader *reader, const char **name)
{
    const struct item_type *known = *name ? map_item_type(reader->map, *name) : NULL;
    struct item_type built_in;

    if (known)
        *name = known->name;
    else if (*name && item_type_built_in(*name, &built_in))
        *name = built_in.name;
    else if (*name)
        return error_set(reader->error, "no item line defines \"%s\"", *name);
    return true;
}

static bool resolve_object(struct reader *reader, struct object *object)
{
    size_t index;

    reader->line = object->line;
    if (object->type == OBJECT_WALL)
        return resolve_item_name(reader, &reader->map->kinds.items[object->wall.kind].key);
    if (object->type == OBJECT_EXIT)
        return resolve_item_name(reader, &object->exit.needs);
    if (object->type == OBJECT_STAIRS && object->stairs.level &&
        !map_find_level(reader->map, object->stairs.level, &index))
        return error_set(reader->error, "no level is called \"%s\"", object->stairs.level);
    return true;
}

static bool resolve_names(struct reader *reader)
{
    struct map *map = reader->map;

    for (size_t i = 0; i < map->kinds.count; i++) {
        reader->line = map->kinds.items[i].line;
        if (reader->line > 0 && !resolve_item_name(reader, &map->kinds.items[i].key))
            return false;
    }
    for (size_t i = 0; i < map->levels.count; i++)
        for (size_t j = 0; j < map->levels.items[i].objects.count; j++)
            if (!resolve_object(reader, &map->levels.items[i].objects.items[j]))
                return false;
    return true;
}

bool dusk_file_parse(const struct source *source, struct map *map, struct error *error)
{
    struct reader reader = {
        .map = map,
        .error = error,
        .phrase = {.map = map, .legend = legend_new(map), .error = error},
    };
    const bool done = (reader.phrase.legend || error_no_memory(error)) &&
                      map_add_level(map, 1, 1, error) && read_pass(&reader, source, true) &&
                      read_pass(&reader, source, false) && reader_finish_level(&reader) &&
                      resolve_names(&reader);

    free(reader.phrase.legend);
    words_free(&reader.words);
    buffer_free(&reader.rest);
    return done || error_locate(error, source->path, reader.line);
}

static bool load_backdrop(const struct source *source, struct level *level, struct error *error)
{
    char *path = path_beside(source->path, level->backdrop.file);
    struct buffer bytes = {0};
    const bool done =
        (path ? file_read(path, &bytes, error) : error_no_memory(error)) &&
        picture_decode_backdrop(&(struct source){path, bytes.items, bytes.count, source->options},
                                level, error);

    buffer_free(&bytes);
    free(path);
    return done;
}

bool dusk_file_read(const struct source *source, struct map *map, struct error *error)
{
    if (!dusk_file_parse(source, map, error))
        return false;
    for (size_t i = 0; i < map->levels.count; i++)
        if (map->levels.items[i].backdrop.file &&
            !load_backdrop(source, &map->levels.items[i], error))
            return error_locate(error, source->path, origin_line(map, "backdrop", i, 0));
    return true;
}
