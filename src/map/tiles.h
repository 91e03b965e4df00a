/*
 * The kinds of a level's tiles, row by row. Few maps have more than 256 kinds, so the high
 * bytes have a plane of their own, whose pages stay untouched until one is needed. It is
 * reserved with the other, so that setting a tile cannot fail.
 */
#ifndef MAP_TILES_H
#define MAP_TILES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

struct tiles {
    uint8_t *low, *high;
    bool wide; /* whether `high` has ever been written */
};

/* All are of kind 0. False when out of memory. */
static inline bool tiles_init(struct tiles *tiles, size_t count)
{
    uint8_t *planes = calloc(2, count);

    *tiles = (struct tiles){.low = planes, .high = planes ? planes + count : NULL};
    return planes != NULL;
}

static inline void tiles_free(struct tiles *tiles)
{
    free(tiles->low);
}

static inline uint16_t tiles_get(const struct tiles *tiles, int at)
{
    return (uint16_t)(tiles->wide ? tiles->high[at] << 8 | tiles->low[at] : tiles->low[at]);
}

static inline void tiles_set(struct tiles *tiles, int at, uint16_t kind)
{
    if (tiles->wide || kind > UINT8_MAX) {
        tiles->wide = true;
        tiles->high[at] = (uint8_t)(kind >> 8);
    }
    tiles->low[at] = (uint8_t)kind;
}

#endif
