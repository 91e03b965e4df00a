/* A plain text grid: a character a tile, with no header and no legend. */
#include "map/flood.h"
#include "map/grids.h"
#include "map/legend.h"

#include <stdlib.h>
#include <string.h>

enum {
    TAB_STOP = 8,
    DOS_END = 0x1A,
    ESCAPE = 0x1B,
    MIDDLE_DOT = 0xB7,
    BOX_DRAWING_FIRST = 0x2500,
    BLOCKS_LAST = 0x259F,
    LIGHT_SHADE = 0x2591,
};

struct grid {
    struct map *map;
    struct level *level;
    struct legend *legend;
    const char *walls;
    struct lines lines;
    struct error *error;
    size_t starts;
    uint32_t corner; /* the first character */
};

static bool is_drawing(uint32_t code)
{
    return code >= BOX_DRAWING_FIRST && code <= BLOCKS_LAST;
}

/* An accent shares its letter's column in an editor, so it makes no tile. */
static bool is_skipped(uint32_t code)
{
    return code < ASCII_END ? code == DOS_END : !is_drawing(code) && glyph_is_mark(code);
}

/* Past the end of the row there are spaces. */
static uint32_t next_character(const char **at, const char *end)
{
    while (*at < end) {
        const uint32_t code = utf8_decode(at, end);
        if (!is_skipped(code))
            return code;
    }
    return ' ';
}

static bool check_character(uint32_t code, long column, struct error *error)
{
    if (code == 0)
        return error_set(error, "not text, nor a map in any format that duskcast reads");
    if (code == ESCAPE)
        return error_set(
            error, "column %ld starts a terminal's escape sequence; save the map as plain text",
            column);
    return code != UTF8_INVALID ||
           error_set(error, "column %ld is not UTF-8; try --encoding, such as --encoding=cp437",
                     column);
}

/* Leaves `lines` just before the first row. Empty lines above and below the rows do not count. */
static bool measure(struct grid *grid, long *width, long *height)
{
    struct lines first = grid->lines;

    while (lines_next(&grid->lines)) {
        const char *end = grid->lines.text + grid->lines.length;
        long columns = 0;

        for (const char *at = grid->lines.text; at < end && columns <= DUSK_MAX_SIDE;) {
            const uint32_t code = utf8_decode(&at, end);

            if (!check_character(code, columns + 1, grid->error))
                return false;
            if (!is_skipped(code))
                columns += code == '\t' ? TAB_STOP - columns % TAB_STOP : 1;
        }
        if (columns > 0)
            *height = grid->lines.number - first.number;
        else if (*height == 0)
            first = grid->lines;
        if (columns > *width)
            *width = columns;
        if (*width > DUSK_MAX_SIDE || *height > DUSK_MAX_SIDE)
            return error_set(grid->error, "the rows go past the limit of %dx%d tiles",
                             DUSK_MAX_SIDE, DUSK_MAX_SIDE);
    }
    grid->lines = first;
    return true;
}

static bool is_wall(const struct grid *grid, uint32_t code)
{
    char character[UTF8_MAX + 1] = {0};

    utf8_encode(code, character);
    if (grid->walls)
        return strstr(grid->walls, character) != NULL;
    return code == '#' || (is_drawing(code) && code != LIGHT_SHADE);
}

/* Until the outside has been found, every space is KIND_NOTHING. */
static bool learn(struct grid *grid, uint32_t code)
{
    static const uint16_t usual[] = {KIND_NOTHING, KIND_DOOR, KIND_OPEN_DOOR, KIND_WINDOW,
                                     KIND_WATER};
    uint16_t index = is_wall(grid, code) ? KIND_WALL : KIND_FLOOR;

    for (size_t i = 0; i < COUNT_OF(usual) && index == KIND_FLOOR; i++)
        if (grid->map->kinds.items[usual[i]].symbol == code)
            index = usual[i];
    if (index == KIND_FLOOR && code != '.' && code != MIDDLE_DOT && code != LEGEND_START) {
        struct kind marked = kind_built_in(KIND_FLOOR);

        marked.material.glyph = glyph_is_safe(code) ? code : '?';
        marked.material.texture = false;
        marked.material.ink = dusk_rgb_from_hex(0xe8e0c8);
        if (!map_intern_kind(grid->map, &marked, &index, grid->error))
            return false;
    }
    legend_set(grid->legend, code, index);
    return true;
}

static bool read_row(struct grid *grid, int y)
{
    struct level *level = grid->level;
    const char *at = grid->lines.text;
    const char *end = at + grid->lines.length;

    for (int x = 0, next_stop = 0; x < level->width; x++) {
        uint32_t code = x >= next_stop ? next_character(&at, end) : ' ';

        if (x == 0 && y == 0)
            grid->corner = code;
        if (code == '\t') {
            next_stop = x + TAB_STOP - x % TAB_STOP;
            code = ' ';
        }
        if (legend_kind(grid->legend, code) < 0 && !learn(grid, code))
            return false;

        const uint16_t kind = (uint16_t)legend_kind(grid->legend, code);
        tiles_set(&level->tiles, y * level->width + x, kind);
        if (code == LEGEND_START && kind == KIND_FLOOR && grid->starts++ == 0) {
            level->start = (struct tile){x, y};
            level->start_given = true;
        }
    }
    return true;
}

/* Leaves INSIDE set on the spaces that no other spaces join to the border. */
enum { INSIDE = FLOOD_FIRST_FREE };

static bool find_inside(const struct level *level, struct flood *flood)
{
    const int area = level->width * level->height;

    for (int at = 0; at < area; at++)
        flood->flags[at] = tiles_get(&level->tiles, at) == KIND_NOTHING ? INSIDE : 0;
    for (int y = 0; y < level->height; y++) {
        const int step =
            y == 0 || y == level->height - 1 || level->width == 1 ? 1 : level->width - 1;

        for (int x = 0; x < level->width; x += step)
            if (!flood_fill(flood, (struct tile){x, y}, INSIDE, NULL, NULL))
                return false;
    }
    return true;
}

static bool is_beside(const struct level *level, struct tile tile, uint16_t kind)
{
    static const struct tile steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const struct tile next = {tile.x + steps[i].x, tile.y + steps[i].y};
        if (level_contains(level, next) && level_tile(level, next.x, next.y) == kind)
            return true;
    }
    return false;
}

/* Spaces inside the walls are floor. So are those outside, if that is where the map's life is. */
static void settle_spaces(struct level *level, const uint8_t *flags)
{
    enum { MOST_OUTSIDE = 8 }; /* times the ground; beyond that, the outside is the ground */
    const int area = level->width * level->height;
    int outside = 0;
    int walls = 0;

    for (int at = 0; at < area; at++) {
        if (flags[at] & INSIDE)
            tiles_set(&level->tiles, at, KIND_FLOOR);
        outside += tiles_get(&level->tiles, at) == KIND_NOTHING;
        walls += tiles_get(&level->tiles, at) == KIND_WALL;
    }

    const bool starts_outside = level->start_given &&
                                is_beside(level, level->start, KIND_NOTHING) &&
                                !is_beside(level, level->start, KIND_FLOOR);
    if (starts_outside || outside > MOST_OUTSIDE * (area - outside - walls))
        for (int at = 0; at < area; at++)
            if (tiles_get(&level->tiles, at) == KIND_NOTHING)
                tiles_set(&level->tiles, at, KIND_FLOOR);
}

static bool read_spaces(struct level *level, struct error *error)
{
    struct flood flood;
    const bool done = flood_init(&flood, level) && find_inside(level, &flood);

    if (done)
        settle_spaces(level, flood.flags);
    flood_free(&flood);
    return done || error_no_memory(error);
}

/* A grid with no wall that we know usually has its own in the corner, or is ruled in ASCII. */
static void suggest_walls(struct grid *grid)
{
    const bool ruled = legend_kind(grid->legend, '|') >= 0 && legend_kind(grid->legend, '-') >= 0;
    char corner[UTF8_MAX + 1] = {0};
    struct error warning;

    if ((!ruled && tiles_get(&grid->level->tiles, 0) < KIND_BUILT_IN) ||
        level_census(grid->map, grid->level).blocked > 0)
        return;
    utf8_encode(grid->corner, corner);
    error_set(&warning, "no walls found; name them, as in --walls='%s%s'", ruled ? "|-" : "",
              ruled && grid->corner != '+' ? "" : corner);
    grid->map->warning = map_keep_text(grid->map, warning.text);
}

static bool read_grid(struct grid *grid)
{
    long width = 0;
    long height = 0;

    if (!measure(grid, &width, &height))
        return false;
    grid->level = map_add_level(grid->map, width, height, grid->error);
    if (!grid->level)
        return false;
    for (int y = 0; y < height && lines_next(&grid->lines); y++)
        if (!read_row(grid, y))
            return false;
    if (grid->starts > 1)
        map_note(grid->map, "the first of %zu @ signs is the start", grid->starts);
    suggest_walls(grid);
    return legend_kind(grid->legend, ' ') != KIND_NOTHING || read_spaces(grid->level, grid->error);
}

bool plain_read(const struct source *source, struct map *map, struct error *error)
{
    struct grid grid = {
        .map = map,
        .legend = calloc(1, sizeof *grid.legend),
        .walls = source->options->walls,
        .lines = lines_of(source->bytes, source->size),
        .error = error,
    };
    const bool done = grid.legend ? read_grid(&grid) : error_no_memory(error);

    free(grid.legend);
    return done || error_locate(error, source->path, grid.lines.number);
}
