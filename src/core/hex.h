/* Arithmetic on colours written 0xRRGGBB, in encoded sRGB. Flags above the colour are ignored. */
#ifndef DUSK_HEX_H
#define DUSK_HEX_H

#include "arithmetic.h"

#include <stdlib.h>

enum { HEX_BLACK = 0, HEX_WHITE = 0xFFFFFF };

static inline int hex_red(uint32_t hex)
{
    return (int)(hex >> 16 & 0xFF);
}

static inline int hex_green(uint32_t hex)
{
    return (int)(hex >> 8 & 0xFF);
}

static inline int hex_blue(uint32_t hex)
{
    return (int)(hex & 0xFF);
}

/* Channels are clamped to a byte. */
static inline uint32_t hex_of(int red, int green, int blue)
{
    return (uint32_t)(clamp_int(red, 0, 255) << 16 | clamp_int(green, 0, 255) << 8 |
                      clamp_int(blue, 0, 255));
}

/* `linear` decodes a byte. */
static inline dusk_rgb hex_light(const float linear[256], uint32_t hex)
{
    return (dusk_rgb){linear[hex_red(hex)], linear[hex_green(hex)], linear[hex_blue(hex)]};
}

/* The strongest channel. */
static inline int hex_peak(uint32_t hex)
{
    return max_int(hex_red(hex), max_int(hex_green(hex), hex_blue(hex)));
}

/* Rough lightness, 0 to 255. */
static inline int hex_luma(uint32_t hex)
{
    return (2 * hex_red(hex) + 5 * hex_green(hex) + hex_blue(hex)) / 8;
}

/* The widest gap in any channel. */
static inline int hex_gap(uint32_t a, uint32_t b)
{
    return max_int(abs(hex_red(a) - hex_red(b)),
                   max_int(abs(hex_green(a) - hex_green(b)), abs(hex_blue(a) - hex_blue(b))));
}

/* Rounds up, so that only two blacks make black. */
static inline uint32_t hex_mean(uint32_t a, uint32_t b)
{
    return ((a | b) & HEX_WHITE) - (((a ^ b) & 0xFEFEFE) >> 1);
}

/* Goes a share, 0 to 1, of the way from one colour to the other: red and blue at once. */
INLINE uint32_t hex_mix(uint32_t from, uint32_t to, float share)
{
    enum { WHOLE = 256, OUTER = 0xFF00FF, INNER = 0x00FF00 };
    const uint32_t gained = (uint32_t)(int32_t)(share * WHOLE + 0.5F);
    const uint32_t kept = WHOLE - gained;
    const uint32_t outer = (from & OUTER) * kept + (to & OUTER) * gained + 0x800080;
    const uint32_t inner = (from & INNER) * kept + (to & INNER) * gained + 0x008000;
    return (outer / WHOLE & OUTER) | (inner / WHOLE & INNER);
}

/* The same hue with its strongest channel at `peak`. Black has no hue, and gives grey. */
static inline uint32_t hex_with_peak(uint32_t hex, int peak)
{
    const int old = hex_peak(hex);
    const int top = min_int(peak, 255);
    if (old == 0)
        return hex_of(top, top, top);
    return hex_of(hex_red(hex) * top / old, hex_green(hex) * top / old, hex_blue(hex) * top / old);
}

#endif
