/* Small sums that vectorise, which most of libm does not, and sums on colours. */
#ifndef DUSK_ARITHMETIC_H
#define DUSK_ARITHMETIC_H

#include "duskcast.h"
#include "kernel.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#define RADIANS_PER_DEGREE 0.017453293F

INLINE int min_int(int a, int b)
{
    return a < b ? a : b;
}

INLINE int max_int(int a, int b)
{
    return a > b ? a : b;
}

INLINE int clamp_int(int value, int low, int high)
{
    return min_int(max_int(value, low), high);
}

/* Rounds down, for a positive divisor. */
INLINE int64_t floor_divide(int64_t value, int64_t divisor)
{
    assert(divisor > 0);
    return value / divisor - (value % divisor < 0);
}

/* These two want a bit to be set. */

INLINE int lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    int place = 0;
    while (!(bits >> place & 1))
        place++;
    return place;
#endif
}

INLINE int highest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return 63 - __builtin_clzll(bits);
#else
    int place = 0;
    while (bits >>= 1)
        place++;
    return place;
#endif
}

INLINE float min_float(float a, float b)
{
    return a < b ? a : b;
}

INLINE float max_float(float a, float b)
{
    return a > b ? a : b;
}

INLINE double min_double(double a, double b)
{
    return a < b ? a : b;
}

INLINE double max_double(double a, double b)
{
    return a > b ? a : b;
}

INLINE uint64_t bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

INLINE int32_t float_bits(float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

INLINE float float_of(int32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/*
 * These take a `limit` that is not negative, for then floats sort as their bits do. That is
 * one instruction, where the compiler compares a float with a constant and then blends.
 */

INLINE float at_least(float value, float limit)
{
    return float_of(max_int(float_bits(value), float_bits(limit)));
}

INLINE float at_most(float value, float limit)
{
    return float_of(min_int(float_bits(value), float_bits(limit)));
}

INLINE float saturate(float value)
{
    return at_most(at_least(value, 0), 1);
}

/* False for NaN. */
INLINE bool within(float value, float low, float high)
{
    return value >= low && value <= high;
}

INLINE float mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

/* 0 at `from` and 1 at `to`, whichever is the greater. */
INLINE float ramp(float value, float from, float to)
{
    return saturate((value - from) * (1 / (to - from)));
}

INLINE float smoothstep(float value, float from, float to)
{
    const float share = ramp(value, from, to);
    return share * share * (3 - 2 * share);
}

/* Exact at powers of two and straight between them: within 0.09 of log2. */
INLINE float rough_log2(float value)
{
    return (float)float_bits(value) * 0x1p-23F - 127;
}

/* 2 to the power of minus `halvings`, within 0.3%, and never below 2^-40. */
INLINE float halved(float halvings)
{
    const float capped = at_most(halvings, 40);
    const int32_t whole = (int32_t)capped;
    const float part = capped - (float)whole;
    const float power = float_of((127 - whole) * (1 << 23));
    return power * (1 + part * (-0.6718F + part * 0.1718F));
}

/* A number from 0 to 1 that depends on a place alone. */
INLINE float noise_at(int x, int y)
{
    uint32_t bits = (uint32_t)x * 0x9E3779B1U ^ (uint32_t)y * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 12) * 0x297A2D39U;
    return (float)(bits >> 8) * 0x1p-24F;
}

INLINE dusk_rgb rgb_grey(float level)
{
    return (dusk_rgb){level, level, level};
}

INLINE dusk_rgb rgb_add(dusk_rgb a, dusk_rgb b)
{
    return (dusk_rgb){a.r + b.r, a.g + b.g, a.b + b.b};
}

INLINE dusk_rgb rgb_multiply(dusk_rgb a, dusk_rgb b)
{
    return (dusk_rgb){a.r * b.r, a.g * b.g, a.b * b.b};
}

INLINE dusk_rgb rgb_scale(dusk_rgb color, float factor)
{
    return rgb_multiply(color, rgb_grey(factor));
}

INLINE dusk_rgb rgb_mix(dusk_rgb from, dusk_rgb to, float share)
{
    return (dusk_rgb){mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share)};
}

INLINE dusk_rgb rgb_min(dusk_rgb a, dusk_rgb b)
{
    return (dusk_rgb){min_float(a.r, b.r), min_float(a.g, b.g), min_float(a.b, b.b)};
}

INLINE dusk_rgb rgb_max(dusk_rgb a, dusk_rgb b)
{
    return (dusk_rgb){max_float(a.r, b.r), max_float(a.g, b.g), max_float(a.b, b.b)};
}

INLINE dusk_rgb rgb_positive(dusk_rgb color)
{
    return (dusk_rgb){at_least(color.r, 0), at_least(color.g, 0), at_least(color.b, 0)};
}

INLINE float rgb_peak(dusk_rgb color)
{
    return max_float(color.r, max_float(color.g, color.b));
}

INLINE bool rgb_equal(dusk_rgb a, dusk_rgb b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

/* The most that a colour or an intensity may be. Sums of them stay far from overflow. */
#define BRIGHTEST 1e4F

INLINE bool rgb_valid(dusk_rgb color)
{
    return within(color.r, 0, BRIGHTEST) && within(color.g, 0, BRIGHTEST) &&
           within(color.b, 0, BRIGHTEST);
}

/* How much light there is to see by. Flatter than luminance, so red and blue lamps count. */
INLINE float rgb_level(dusk_rgb color)
{
    return 0.3F * color.r + 0.5F * color.g + 0.2F * color.b;
}

/* A colour from 0 to 1 in 24 bits, as square roots so that dark ones keep their hue. */
INLINE uint32_t rgb_pack(dusk_rgb color)
{
    const int32_t r = (int32_t)(sqrtf(saturate(color.r)) * 255 + 0.5F);
    const int32_t g = (int32_t)(sqrtf(saturate(color.g)) * 255 + 0.5F);
    const int32_t b = (int32_t)(sqrtf(saturate(color.b)) * 255 + 0.5F);
    return (uint32_t)(r << 16 | g << 8 | b);
}

INLINE float byte_at(uint32_t bits, int shift)
{
    return (float)(int32_t)(bits >> shift & 0xFF);
}

INLINE dusk_rgb rgb_unpack(uint32_t bits)
{
    const dusk_rgb root = {byte_at(bits, 16), byte_at(bits, 8), byte_at(bits, 0)};
    return rgb_scale(rgb_multiply(root, root), 1.0F / (255 * 255));
}

#endif
