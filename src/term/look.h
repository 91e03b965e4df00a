/*
 * What a cell looks like, as against how it is spelled: two cells with
 * different glyphs and colours may be too alike for the eye to tell apart.
 */
#ifndef TERM_LOOK_H
#define TERM_LOOK_H

#include "duskcast.h"

#include <string.h>

/* The low bytes of these and of ASCII all differ, so tables of glyphs are indexed by that byte. */
enum {
    LOOK_UPPER_HALF = 0x2580,
    LOOK_LOWER_HALF = 0x2584,
    LOOK_LIGHT_SHADE = 0x2591,
    LOOK_MEDIUM_SHADE = 0x2592,
    LOOK_DARK_SHADE = 0x2593,
    LOOK_LAST_BLOCK = 0x259F,
};

/* Red, green and blue, in quarters of an sRGB level, in 16 bits each: all are mixed at once. */
typedef uint64_t look_color;

#define LOOK_COLOR(r, g, b) ((look_color)(r) << 32 | (look_color)(g) << 16 | (look_color)(b))

/* A glyph that is a patch of colour, and the quarters of each half of the cell that it inks. */
typedef struct {
    uint16_t glyph;
    uint8_t upper, lower;
} look_patch;

typedef struct {
    bool direct;             /* colours are 0xRRGGBB */
    look_color palette[256]; /* in whole levels */
    look_patch patches[256];
} look_table;

/* A patch's upper and lower halves, with no glyph; or a letter, its ink and its ground. */
typedef struct {
    uint32_t glyph;
    look_color upper, lower;
} look;

void look_table_init(look_table *table, dusk_colors colors);

static inline bool cells_differ(const dusk_cell *a, const dusk_cell *b)
{
    uint64_t first = 0; /* the glyph and the foreground, at one go */
    uint64_t second = 0;
    memcpy(&first, a, sizeof first);
    memcpy(&second, b, sizeof second);
    return ((first ^ second) | (a->bg ^ b->bg)) != 0;
}

static inline look_color look_spread(uint32_t hex)
{
    return LOOK_COLOR(hex >> 16 & UINT8_MAX, hex >> 8 & UINT8_MAX, hex & UINT8_MAX);
}

static inline look look_of(const look_table *table, dusk_cell cell)
{
    look_color fg = table->direct ? look_spread(cell.fg) : table->palette[cell.fg & UINT8_MAX];
    look_color bg = table->direct ? look_spread(cell.bg) : table->palette[cell.bg & UINT8_MAX];
    const look_patch *patch = &table->patches[cell.glyph & UINT8_MAX];
    if (patch->glyph != cell.glyph)
        return (look){cell.glyph, 4 * fg, 4 * bg};
    return (look){0, 4 * bg + (fg - bg) * patch->upper, 4 * bg + (fg - bg) * patch->lower};
}

/* For cells in direct colour. With more slack than this, smooth gradients would mottle. */
static inline bool look_alike(dusk_cell a, dusk_cell b)
{
    typedef uint8_t channels __attribute__((vector_size(sizeof(uint64_t))));
    const uint64_t tolerance = 0x0002020300020203; /* levels: the eye is dullest in blue */

    /* A space is a half block whose halves are the same. */
    const bool a_blank = a.glyph == ' ';
    const bool b_blank = b.glyph == ' ';
    const uint64_t first = (uint64_t)(a_blank ? a.bg : a.fg) << 32 | a.bg;
    const uint64_t second = (uint64_t)(b_blank ? b.bg : b.fg) << 32 | b.bg;
    const channels x = (channels)first;
    const channels y = (channels)second;
    const channels lower = (channels)(x < y);
    const channels gap = ((x - y) ^ lower) - lower;
    return ((uint64_t)(gap > (channels)tolerance) == 0) &
           ((a_blank ? LOOK_UPPER_HALF : a.glyph) == (b_blank ? LOOK_UPPER_HALF : b.glyph));
}

/* In sixteenths of a squared level, with each channel weighted by its share of brightness. */
static inline uint32_t look_color_error(look_color a, look_color b)
{
    const int red = (uint16_t)(a >> 32) - (uint16_t)(b >> 32);
    const int green = (uint16_t)(a >> 16) - (uint16_t)(b >> 16);
    const int blue = (uint16_t)a - (uint16_t)b;
    return (uint32_t)(5 * red * red + 10 * green * green + blue * blue) / 16;
}

/* How wrong one looks in place of the other, in squared levels: from 1 to about 255 squared. */
static inline uint32_t look_error(look a, look b)
{
    if (a.glyph != b.glyph)
        return UINT8_MAX * UINT8_MAX;
    return 1 + (look_color_error(a.upper, b.upper) + look_color_error(a.lower, b.lower)) / (2 * 16);
}

#endif
