/*
 * Which cells change is as good as random, and a wrong guess at a branch costs as
 * much as comparing a strip. So each step is a loop of its own, which seldom branches.
 */
#include "term/diff.h"

#include "term/look.h"

#include <stdlib.h>
#include <string.h>

enum {
    FLAGS_AT_ONCE = 8,
    STRETCH = 4 * PAINTER_STRIP, /* cells given to memcmp() at once */
    MASK_BITS = 64,
    NIBBLE = 4,
};

struct diff_strip {
    uint32_t start;  /* an index into the frame */
    uint16_t room;   /* cells from there to the end of the row */
    uint8_t differs; /* a bit for each cell, the first cell's lowest */
};

static size_t strip_count(const diff *d)
{
    return (size_t)painter_strips(d->columns) * (size_t)d->rows;
}

bool diff_init(diff *d, int columns, int rows)
{
    *d = (diff){.columns = columns, .rows = rows};
    const size_t strips = strip_count(d);
    d->places = malloc(strips * PAINTER_STRIP * sizeof *d->places);
    /* Flags are read and written several at a time, which may run past the last. */
    d->doubtful = calloc(strips + FLAGS_AT_ONCE, sizeof *d->doubtful);
    d->strips = malloc(strips * sizeof *d->strips);
    return d->places && d->doubtful && d->strips;
}

void diff_free(diff *d)
{
    free(d->places);
    free(d->doubtful);
    free(d->strips);
}

/* Packs flags that are 0 or 1, the first lowest. It may read a few beyond them. */
static inline uint64_t pack_flags(const uint8_t *flags, int count)
{
    const uint64_t into_top_byte = 0x0102040810204080U;
    uint64_t bits = 0;
    for (int i = 0; i < count; i += FLAGS_AT_ONCE) {
        uint64_t eight = 0;
        memcpy(&eight, flags + i, sizeof eight);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        eight = __builtin_bswap64(eight);
#endif
        bits |= eight * into_top_byte >> (MASK_BITS - FLAGS_AT_ONCE) << i;
    }
    return bits & UINT64_MAX >> (MASK_BITS - count);
}

/* Returns the end of the list. */
static diff_strip *list_strips(diff_strip *strip, const uint8_t *flags, int columns, int rows)
{
    const int across = painter_strips(columns);
    for (int row = 0; row < rows; row++, flags += across) {
        for (int first = 0; first < across; first += MASK_BITS) {
            const int left = across - first;
            uint64_t bits = pack_flags(flags + first, left < MASK_BITS ? left : MASK_BITS);
            for (; bits; bits &= bits - 1, strip++) {
                const int column = (first + __builtin_ctzll(bits)) * PAINTER_STRIP;
                strip->start = (uint32_t)(row * columns + column);
                strip->room = (uint16_t)(columns - column);
            }
        }
    }
    return strip;
}

static uint8_t compare_cells(const dusk_cell *a, const dusk_cell *b, int count)
{
    unsigned bits = 0;
    for (int i = 0; i < count; i++)
        bits |= (unsigned)cells_differ(&a[i], &b[i]) << i;
    return (uint8_t)bits;
}

/* The same for a whole strip, taken as a row of words. */
static inline uint8_t compare_strip(const dusk_cell *a, const dusk_cell *b)
{
    typedef uint32_t four_words __attribute__((vector_size(4 * sizeof(uint32_t))));
    enum { PIECES = PAINTER_STRIP * sizeof(dusk_cell) / sizeof(four_words) };
    static const four_words bit_of_word[PIECES] = {
        {1, 1, 1, 2},     {2, 2, 4, 4},     {4, 8, 8, 8},
        {16, 16, 16, 32}, {32, 32, 64, 64}, {64, 128, 128, 128},
    };
    four_words bits = {0};
#pragma GCC unroll 6
    for (size_t i = 0; i < PIECES; i++) {
        four_words first;
        four_words second;
        memcpy(&first, (const char *)a + i * sizeof first, sizeof first);
        memcpy(&second, (const char *)b + i * sizeof second, sizeof second);
        bits |= bit_of_word[i] & (four_words)(first != second);
    }
    return (uint8_t)(bits[0] | bits[1] | bits[2] | bits[3]);
}

static void compare_strips(diff_strip *strip, const diff_strip *end, const dusk_cell *wanted,
                           const dusk_cell *shown)
{
    for (; strip < end; strip++) {
        const dusk_cell *a = wanted + strip->start;
        const dusk_cell *b = shown + strip->start;
        strip->differs =
            strip->room >= PAINTER_STRIP ? compare_strip(a, b) : compare_cells(a, b, strip->room);
    }
}

/* Which bits of a nibble are set. */
static const struct nibble {
    uint32_t bits[NIBBLE];
    uint32_t count;
} nibbles[1 << NIBBLE] = {
    {{0}, 0},    {{0}, 1},       {{1}, 1},       {{0, 1}, 2},       {{2}, 1},    {{0, 2}, 2},
    {{1, 2}, 2}, {{0, 1, 2}, 3}, {{3}, 1},       {{0, 3}, 2},       {{1, 3}, 2}, {{0, 1, 3}, 3},
    {{2, 3}, 2}, {{0, 2, 3}, 3}, {{1, 2, 3}, 3}, {{0, 1, 2, 3}, 4},
};

/* Writes four places, and keeps as many as there are. */
static inline uint32_t *add_places(uint32_t *restrict out, uint32_t start,
                                   const struct nibble *nibble)
{
    for (int i = 0; i < NIBBLE; i++)
        out[i] = start + nibble->bits[i];
    return out + nibble->count;
}

static uint32_t list_places(uint32_t *places, const diff_strip *strip, const diff_strip *end)
{
    uint32_t *out = places;
    for (; strip < end; strip++) {
        const uint32_t start = strip->start;
        const unsigned differs = strip->differs;
        out = add_places(out, start, &nibbles[differs % (1 << NIBBLE)]);
        out = add_places(out, start + NIBBLE, &nibbles[differs >> NIBBLE]);
    }
    return (uint32_t)(out - places);
}

/* Without a hint: the C library is quickest at finding that a long stretch has not changed. */
static void doubt_what_differs(const diff *d, const dusk_cell *wanted, const dusk_cell *shown)
{
    const int columns = d->columns;
    uint8_t *flags = d->doubtful;
    for (int row = 0; row < d->rows; row++, wanted += columns, shown += columns) {
        for (int x = 0; x < columns; x += STRETCH) {
            const int count = columns - x < STRETCH ? columns - x : STRETCH;
            const bool differs = memcmp(wanted + x, shown + x, (size_t)count * sizeof *shown) != 0;
            memset(flags + x / PAINTER_STRIP, differs, STRETCH / PAINTER_STRIP);
        }
        flags += painter_strips(columns);
    }
}

/* A change that was put off is in one of the strips that differed last time. */
static void doubt_what_may_wait(const diff *d)
{
    const uint32_t columns = (uint32_t)d->columns;
    const uint32_t across = (uint32_t)painter_strips(d->columns);
    for (const diff_strip *strip = d->strips, *end = strip + d->compared; strip < end; strip++)
        d->doubtful[strip->start / columns * across + strip->start % columns / PAINTER_STRIP] |=
            strip->differs != 0;
}

static void doubt_what_is_touched(const diff *d, const uint8_t *touched)
{
    const size_t total = strip_count(d);
    uint8_t *doubtful = d->doubtful;
    for (size_t i = 0; i < total; i++)
        doubtful[i] = touched[i] != 0;
    if (d->put_off)
        doubt_what_may_wait(d);
}

void diff_find(diff *d, const dusk_cell *wanted, const dusk_cell *shown, const uint8_t *touched)
{
    if (touched)
        doubt_what_is_touched(d, touched);
    else
        doubt_what_differs(d, wanted, shown);

    const diff_strip *end = list_strips(d->strips, d->doubtful, d->columns, d->rows);
    compare_strips(d->strips, end, wanted, shown);
    d->compared = (size_t)(end - d->strips);
    d->count = list_places(d->places, d->strips, end);
    d->put_off = false;
}

void diff_take(const diff *d, const dusk_cell *wanted, dusk_cell *shown)
{
    for (const uint32_t *at = d->places, *end = at + d->count; at < end; at++)
        shown[*at] = wanted[*at];
}
