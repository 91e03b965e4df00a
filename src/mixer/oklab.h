/* Oklab (Björn Ottosson, 2020): a colour space in which distance is how different colours look. */
#ifndef MIXER_OKLAB_H
#define MIXER_OKLAB_H

#include "arithmetic.h"

typedef struct {
    float l;    /* 0 black to 1 white */
    float a, b; /* green to red, and blue to yellow */
} oklab;

/*
 * Good to five digits from 0 to 1. Unlike cbrtf it is quick, and gives the same bits
 * everywhere. A third of the exponent is the guess for one step of Halley's method.
 */
static inline float cube_root(float x)
{
    const uint32_t two_thirds_of_bias = 0x2A5137A0;
    uint32_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    bits = bits / 3 + two_thirds_of_bias;
    float guess = 0;
    memcpy(&guess, &bits, sizeof guess);
    const float cube = guess * guess * guess;
    return x > 0 ? guess * (cube + 2 * x) / (2 * cube + x) : 0;
}

static inline oklab oklab_of(dusk_rgb c)
{
    const float l = cube_root(0.4122214708F * c.r + 0.5363325363F * c.g + 0.0514459929F * c.b);
    const float m = cube_root(0.2119034982F * c.r + 0.6806995451F * c.g + 0.1073969566F * c.b);
    const float s = cube_root(0.0883024619F * c.r + 0.2817188376F * c.g + 0.6299787005F * c.b);
    return (oklab){0.2104542553F * l + 0.7936177850F * m - 0.0040720468F * s,
                   1.9779984951F * l - 2.4285922050F * m + 0.4505937099F * s,
                   0.0259040371F * l + 0.7827717662F * m - 0.8086757660F * s};
}

static inline oklab oklab_less(oklab x, oklab y)
{
    return (oklab){x.l - y.l, x.a - y.a, x.b - y.b};
}

INLINE float square(float x)
{
    return x * x;
}

static inline float oklab_squared_chroma(oklab x)
{
    return square(x.a) + square(x.b);
}

#endif
