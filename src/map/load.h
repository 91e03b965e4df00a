/* Opening a map in any format, which is told by its content. */
#ifndef MAP_LOAD_H
#define MAP_LOAD_H

#include "map/map.h"

/* All zeroes is the default. */
struct load_options {
    const char *walls;    /* the wall characters of a grid, or a Tiled layer's name */
    const char *encoding; /* of a text map, as iconv names it */
    /* Called now and then during slow work, with the part done from 0 to 1. */
    void (*progress)(void *context, float done);
    void *context;
};

/* What a reader is given. */
struct source {
    const char *path; /* for messages, and to find the files that it refers to */
    const char *bytes;
    size_t size;
    const struct load_options *options; /* never NULL */
};

/* Whether the content is of one format. It needs no library. */
typedef bool map_sniffer(const struct source *source);
/* Adds at least one level to a new map, or says "file:line: reason". The loader then sets the
 * format, checks the limits, opens up a map that is all wall, warns of one with no walls, and
 * chooses a start unless one is given. */
typedef bool map_reader(const struct source *source, struct map *map, struct error *error);

/* Each returns NULL on failure. `options` may be NULL, and a `path` of "-" is standard input. */
struct map *map_load(const char *path, const struct load_options *options, struct error *error);
/* The same for bytes in memory, which are not kept. */
struct map *map_load_bytes(const char *path, const char *bytes, size_t size,
                           const struct load_options *options, struct error *error);
/* The same, but it takes the bytes and leaves the buffer empty, which spares a copy. */
struct map *map_load_buffer(const char *path, struct buffer *contents,
                            const struct load_options *options, struct error *error);

#endif
