/* A map as .dusk statements, each tied to the line of the source that it belongs on. */
#include "map/dusk_object.h"
#include "map/dusk_text.h"
#include "map/value.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

struct describer {
    const struct map *map;
    struct script *script;
    struct buffer *text;
    uint32_t *symbols; /* by kind */
    size_t level;
    size_t said; /* bytes of text that belong to statements so far */
    int after;   /* the line that a new statement follows */
};

/* Makes a statement of the text written since the last one. */
static void say_as(struct describer *describer, int line, bool row)
{
    const size_t end = describer->text->count;

    if (line > 0)
        describer->after = line;

    const struct statement statement = {.line = describer->after,
                                        .added = line <= 0,
                                        .row = row,
                                        .offset = describer->said,
                                        .length = end - describer->said};
    if (!ARRAY_PUSH(&describer->script->statements, statement))
        describer->text->failed = true;
    describer->said = end;
}

static void say(struct describer *describer, int line)
{
    say_as(describer, line, false);
}

static int origin(const struct describer *describer, const char *word)
{
    return origin_line(describer->map, word, describer->level, 0);
}

/* A directive that takes the rest of its line. */
static void write_text(struct buffer *line, const char *word, const char *text)
{
    const size_t length = strlen(text);

    buffer_printf(line, "%s ", word);
    if (length > 0 && !strchr(" \t", text[0]) && !strpbrk(text, "\"\r\n") &&
        words_length(text, length) == length && text_is_utf8(text, length))
        buffer_add_text(line, text);
    else
        words_write_quoted(line, text);
}

/* One statement for each line of the text, up to `most`. */
static void describe_text(struct describer *describer, const char *word, const char *text,
                          size_t most)
{
    for (size_t nth = 0; text && nth < most; nth++) {
        const size_t length = strcspn(text, "\r\n");
        char *line = strndup(text, length);

        if (line)
            write_text(describer->text, word, line);
        else
            describer->text->failed = true;
        free(line);
        say(describer, origin_line(describer->map, word, WHOLE_MAP, nth));
        text = text[length] ? text + length + 1 : NULL;
    }
}

static void describe_settings(struct describer *describer)
{
    const struct map_setting *settings = describer->map->settings.items;
    const size_t count = describer->map->settings.count;

    for (size_t i = 0; i < count; i++) {
        if (describer->said == describer->text->count)
            buffer_add_text(describer->text, "set");
        buffer_printf(describer->text, " %s=", settings[i].name);
        words_write(describer->text, settings[i].value);
        if (i + 1 == count || settings[i].line == 0 || settings[i + 1].line != settings[i].line)
            say(describer, settings[i].line);
    }
}

static void describe_definitions(struct describer *describer)
{
    const struct map *map = describer->map;

    for (size_t i = 0; i < map->kinds.count; i++) {
        const struct kind *kind = &map->kinds.items[i];
        const struct kind usual = kind_built_in(kind->base);
        const uint32_t symbol = describer->symbols[i];

        if (symbol && (kind->line > 0 || symbol != usual.symbol ||
                       !attributes_equal(kind_attributes, kind, &usual))) {
            kind_write(kind, symbol, describer->text);
            say(describer, kind->line);
        }
    }
    for (size_t i = 0; i < map->item_types.count; i++) {
        const struct item_type *type = &map->item_types.items[i];
        struct item_type usual;

        if (!type->configured && (type->line > 0 || !item_type_built_in(type->name, &usual) ||
                                  !attributes_equal(item_type_attributes, type, &usual))) {
            item_type_write(type, describer->text);
            say(describer, type->line);
        }
    }
}

static void describe_whole_map(struct describer *describer)
{
    const struct rules *rules = &describer->map->rules;

    describer->level = WHOLE_MAP;
    buffer_printf(describer->text, "duskcast %d", DUSK_FILE_VERSION);
    say(describer, origin(describer, "duskcast"));
    describe_text(describer, "title", describer->map->title, 1);
    describe_settings(describer);
    describe_text(describer, "intro", rules->intro, SIZE_MAX);
    describe_text(describer, "goal", rules->goal, SIZE_MAX);
    describe_text(describer, "won", rules->won, SIZE_MAX);
    describe_text(describer, "caught", rules->caught, SIZE_MAX);
    if (rules->burn > 0) {
        buffer_add_text(describer->text, "burn ");
        write_number(describer->text, rules->burn);
        say(describer, origin(describer, "burn"));
    }
    describe_definitions(describer);
}

static void describe_sky_part(struct describer *describer, const char *word, dusk_rgb color,
                              const struct attribute *attributes)
{
    if (color.r == 0 && color.g == 0 && color.b == 0)
        return;
    buffer_printf(describer->text, "%s ", word);
    write_color(describer->text, color);
    attributes_write(attributes, &describer->map->levels.items[describer->level].sky, &MOON_USUAL,
                     describer->text);
    say(describer, origin(describer, word));
}

/* How many tiles of a row come before the spaces at its end. */
static int row_length(const struct level *level, int y)
{
    int length = level->width;

    while (length > 0 && level_tile(level, length - 1, y) == KIND_NOTHING)
        length--;
    return length;
}

/* The size that a level's rows would give it by themselves. */
static dusk_rect rows_extent(const struct level *level)
{
    dusk_rect extent = {0};

    for (int y = 0; y < level->height; y++) {
        const int length = row_length(level, y);

        if (length > extent.width)
            extent.width = length;
        if (length > 0)
            extent.height = y + 1;
    }
    return extent;
}

static bool is_all_floor(const struct level *level)
{
    for (int at = 0; at < level->width * level->height; at++)
        if (tiles_get(&level->tiles, at) != KIND_FLOOR)
            return false;
    return true;
}

static void describe_grid(struct describer *describer, const struct level *level, int rows,
                          bool marks_start)
{
    const int first = origin(describer, "map") + 1;
    const int last = origin(describer, ORIGIN_LAST_ROW);

    buffer_add_text(describer->text, "map");
    say(describer, first - 1);
    for (int y = 0; y < rows; y++) {
        char row[DUSK_MAX_SIDE * UTF8_MAX];
        size_t size = 0;

        for (int x = 0, length = row_length(level, y); x < length; x++) {
            const bool start = marks_start && x == level->start.x && y == level->start.y;
            size += utf8_encode(
                start ? LEGEND_START
                      : describer->symbols[tiles_get(&level->tiles, y * level->width + x)],
                row + size);
        }
        buffer_add(describer->text, row, size);
        say_as(describer, first + y <= last ? first + y : 0, true);
    }
}

static void describe_level(struct describer *describer, const char *backdrop)
{
    const struct level *level = &describer->map->levels.items[describer->level];
    const dusk_rect extent = rows_extent(level);
    const bool grid = origin(describer, "map") || !is_all_floor(level);
    const bool marks_start = grid && level->start_given && !origin(describer, "start") &&
                             level_tile(level, level->start.x, level->start.y) == KIND_FLOOR;
    const int extent_line = origin(describer, origin(describer, "map") ? "map" : "size");

    /* A level that the source lacks goes at the end. */
    describer->after = extent_line > 0 ? extent_line - 1 : INT_MAX;
    if (level->name || level->line > 0 || describer->level > 0) {
        if (level->name)
            write_text(describer->text, "level", level->name);
        else
            buffer_add_text(describer->text, "level");
        say(describer, level->line);
    }
    if (!grid || origin(describer, "size") || extent.width < level->width ||
        extent.height < level->height) {
        buffer_printf(describer->text, "size %dx%d", level->width, level->height);
        say(describer, origin(describer, "size"));
    }
    if (level->start_given && !marks_start) {
        buffer_printf(describer->text, "start %d,%d", level->start.x, level->start.y);
        say(describer, origin(describer, "start"));
    }
    if (backdrop) {
        write_text(describer->text, "backdrop", backdrop);
        say(describer, origin(describer, "backdrop"));
    }
    describe_sky_part(describer, "ambient", level->sky.ambient, no_attributes);
    describe_sky_part(describer, "sky", level->sky.sky, no_attributes);
    describe_sky_part(describer, "moon", level->sky.moon, moon_attributes);
    for (size_t i = 0; i < level->objects.count; i++) {
        object_write(describer->map, &level->objects.items[i], describer->text);
        say(describer, level->objects.items[i].line);
    }
    if (grid)
        describe_grid(describer, level, extent.height, marks_start);
}

void map_describe(const struct map *map, const char *const *backdrops, struct script *script)
{
    struct describer describer = {
        .map = map, .script = script, .text = &script->text, .symbols = legend_choose_symbols(map)};

    if (!describer.symbols) {
        script->text.failed = true;
        return;
    }
    describe_whole_map(&describer);
    for (describer.level = 0; describer.level < map->levels.count; describer.level++)
        describe_level(&describer, backdrops[describer.level]);
    free(describer.symbols);
}
