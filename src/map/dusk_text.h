/* What the .dusk reader and the two halves of its writer share. */
#ifndef MAP_DUSK_TEXT_H
#define MAP_DUSK_TEXT_H

#include "map/load.h"

enum { DUSK_FILE_VERSION = 1 };

/* The word of the origin that marks a grid's last row. */
#define ORIGIN_LAST_ROW "last row"

/* What a moon line means if it says no more. */
#define MOON_USUAL ((dusk_sky){.moon_heading = 60, .moon_shadow = 2})

/* Reads the text alone: it loads no backdrop. */
bool dusk_file_parse(const struct source *source, struct map *map, struct error *error);

enum { WHOLE_MAP = MAP_MAX_LEVELS }; /* in place of a level's index */

/* The line of the nth such directive in the source, counting from 0; or 0. */
int origin_line(const struct map *map, const char *word, size_t level, size_t nth);

/* One line of a map's text. */
struct statement {
    int line;   /* of the source: its own, or the one that it is to follow */
    bool added; /* it has no line of its own */
    bool row;   /* of a grid, where a semicolon starts no comment */
    size_t offset, length;
};

struct script {
    ARRAY(struct statement) statements;
    struct buffer text; /* has `failed` set if memory ran out */
};

/* Says all that a map holds, into an empty script. Two maps that are alike get the same words.
 * `backdrops` has a file name or NULL for each level. */
void map_describe(const struct map *map, const char *const *backdrops, struct script *script);

#endif
