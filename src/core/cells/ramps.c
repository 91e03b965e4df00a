/*
 * Shading with few colours or few glyphs. The glyph tells wall from floor and sight
 * from memory, so that it reads with no colour at all. The ink comes from a short
 * ramp of one hue, because the nearest colour would flip between hues in the dark.
 */
#include "cells/palette.h"

typedef enum { REMEMBERED_FLOOR, REMEMBERED_WALL, SEEN_FLOOR, SEEN_WALL, SURFACE_COUNT } surface;
typedef enum { DIM, LOW, LIT, BRIGHT, LEVEL_COUNT } level;
typedef enum { GREY, RED, AMBER, YELLOW, GREEN, CYAN, BLUE, VIOLET, HUE_COUNT } hue;

/* In sRGB levels. */
enum {
    LOW_FROM = 52,
    LIT_FROM = 90,
    BRIGHT_FROM = 140,
    PALE_GREY = 150,
    BRIGHT_INK = 230,
    FAINTEST_INK = 40
};

typedef uint32_t glyph_ramps[SURFACE_COUNT][LEVEL_COUNT];

static const glyph_ramps ascii_ramps = {
    [REMEMBERED_FLOOR] = {'.', '.', '.', '.'},
    [REMEMBERED_WALL] = {'%', '%', '%', '%'},
    [SEEN_FLOOR] = {',', ':', ':', ';'},
    [SEEN_WALL] = {'#', '#', '#', '#'},
};

static const glyph_ramps block_ramps = {
    [REMEMBERED_FLOOR] = {MIDDLE_DOT, MIDDLE_DOT, MIDDLE_DOT, MIDDLE_DOT},
    [REMEMBERED_WALL] = {MEDIUM_SHADE, MEDIUM_SHADE, MEDIUM_SHADE, MEDIUM_SHADE},
    [SEEN_FLOOR] = {':', LIGHT_SHADE, LIGHT_SHADE, LIGHT_SHADE},
    [SEEN_WALL] = {DARK_SHADE, DARK_SHADE, FULL_BLOCK, FULL_BLOCK},
};

/* With colour to tell the surfaces apart, the floor can use more of the shades. */
static const glyph_ramps ansi_block_ramps = {
    [REMEMBERED_FLOOR] = {MIDDLE_DOT, MIDDLE_DOT, MIDDLE_DOT, MIDDLE_DOT},
    [REMEMBERED_WALL] = {MEDIUM_SHADE, MEDIUM_SHADE, MEDIUM_SHADE, MEDIUM_SHADE},
    [SEEN_FLOOR] = {LIGHT_SHADE, LIGHT_SHADE, LIGHT_SHADE, MEDIUM_SHADE},
    [SEEN_WALL] = {DARK_SHADE, DARK_SHADE, FULL_BLOCK, FULL_BLOCK},
};

static const struct {
    uint8_t ansi;
    uint8_t indexed[LEVEL_COUNT];
} inks[HUE_COUNT] = {
    [GREY] = {ANSI_WHITE, {241, 245, 250, 255}},  [RED] = {ANSI_RED, {88, 124, 203, 210}},
    [AMBER] = {ANSI_YELLOW, {94, 172, 214, 222}}, [YELLOW] = {ANSI_YELLOW, {58, 142, 185, 229}},
    [GREEN] = {ANSI_GREEN, {28, 71, 77, 120}},    [CYAN] = {ANSI_CYAN, {30, 37, 80, 123}},
    [BLUE] = {ANSI_BLUE, {61, 105, 111, 153}},    [VIOLET] = {ANSI_MAGENTA, {97, 134, 177, 219}},
};

static level level_of(uint32_t hex)
{
    const int strength = (hex_luma(hex) + hex_peak(hex)) / 2; /* pure colours look brighter */
    return (level)((strength >= LOW_FROM) + (strength >= LIT_FROM) + (strength >= BRIGHT_FROM));
}

/* The angle on the usual colour wheel, with red at 0, of a colour that is not grey. */
static int degrees_of(uint32_t hex, int range)
{
    const int r = hex_red(hex);
    const int g = hex_green(hex);
    const int b = hex_blue(hex);
    if (hex_peak(hex) == r)
        return (360 + 60 * (g - b) / range) % 360;
    return hex_peak(hex) == g ? 120 + 60 * (b - r) / range : 240 + 60 * (r - g) / range;
}

static hue hue_of(uint32_t hex)
{
    /* Lamplight gives way to night through a dull mauve, which is no colour of its own. */
    static const struct {
        int until;            /* degrees */
        int least_saturation; /* per cent */
        hue family;
    } wheel[] = {
        {15, 42, RED},   {50, 25, AMBER}, {75, 25, YELLOW},  {160, 25, GREEN},
        {200, 25, CYAN}, {255, 25, BLUE}, {330, 35, VIOLET}, {360, 42, RED},
    };
    const int range = hex_peak(hex) - min_int(hex_red(hex), min_int(hex_green(hex), hex_blue(hex)));
    if (range == 0)
        return GREY;
    const int degrees = degrees_of(hex, range);
    size_t i = 0;
    while (degrees >= wheel[i].until)
        i++;
    return 100 * range > wheel[i].least_saturation * hex_peak(hex) ? wheel[i].family : GREY;
}

uint32_t dusk_ansi_ink(uint32_t hex)
{
    const hue family = hue_of(hex);
    const int peak = hex_peak(hex);
    if (family == GREY && peak < PALE_GREY)
        return ANSI_BRIGHT + ANSI_BLACK;
    /* Plain blue is too dark to read on black. */
    const bool bright = family == BLUE || peak >= BRIGHT_INK;
    return inks[family].ansi + (bright ? ANSI_BRIGHT : 0U);
}

/* Dimmer than the picture, to leave room for the ink; grey where colours are few. */
uint32_t dusk_ramp_ground(const dusk_palette *palette, uint32_t hex)
{
    const uint32_t ground = hex_mean(hex, HEX_BLACK);
    const int luma = hex_luma(ground);
    return palette->colors == DUSK_COLORS_TRUE ? ground : hex_of(luma, luma, luma);
}

static uint32_t ansi_ink(const dusk_palette *palette, uint32_t hex, surface kind)
{
    const hue family = hue_of(hex);
    const bool floor = kind == SEEN_FLOOR || kind == REMEMBERED_FLOOR;
    const level brightness = level_of(hex);
    /* Only blue has a dark enough ink for dim light. */
    if (family == BLUE)
        return ANSI_BLUE + (!floor || brightness >= LIT ? ANSI_BRIGHT : 0U);
    if (brightness == DIM || (family == GREY && brightness <= (floor ? LIT : LOW)))
        return ANSI_BRIGHT + ANSI_BLACK;
    const bool bright = brightness == BRIGHT && (!floor || palette->glyphs == DUSK_GLYPHS_ASCII);
    return inks[family].ansi + (bright ? ANSI_BRIGHT : 0U);
}

static uint32_t indexed_ink(uint32_t hex, surface kind)
{
    const uint32_t slate = 60; /* duller than any blue that is seen */
    const hue family = hue_of(hex);
    const level brightness = level_of(hex);
    const bool faded = kind == REMEMBERED_FLOOR && family == BLUE && brightness == DIM;
    return faded ? slate : inks[family].indexed[brightness];
}

static const glyph_ramps *ramps_of(const dusk_palette *palette)
{
    if (palette->glyphs == DUSK_GLYPHS_ASCII)
        return &ascii_ramps;
    return palette->colors == DUSK_COLORS_16 ? &ansi_block_ramps : &block_ramps;
}

/* Of a cell's halves, a wall matters most, then what is seen, then the brighter. */
static int weight_of(uint32_t sample)
{
    if ((sample & HEX_WHITE) == HEX_BLACK)
        return 0;
    return (int)(sample & (DUSK_SAMPLE_WALL | DUSK_SAMPLE_SEEN)) + 1 + hex_luma(sample);
}

static dusk_cell ramp_cell(const dusk_palette *palette, uint32_t sample)
{
    const uint32_t hex = sample & HEX_WHITE;
    if (hex == HEX_BLACK)
        return blank_cell(palette->colors == DUSK_COLORS_256 ? INDEX_BLACK : 0);
    const bool wall = sample & DUSK_SAMPLE_WALL;
    const surface kind = sample & DUSK_SAMPLE_REMEMBERED
                             ? (wall ? REMEMBERED_WALL : REMEMBERED_FLOOR)
                             : (wall ? SEEN_WALL : SEEN_FLOOR);
    const level brightness = level_of(hex);
    dusk_cell cell = {.glyph = (*ramps_of(palette))[kind][brightness]};
    switch (palette->colors) {
    case DUSK_COLORS_NONE:
        break;
    case DUSK_COLORS_16:
        cell.fg = ansi_ink(palette, hex, kind);
        break;
    case DUSK_COLORS_256:
        cell.fg = indexed_ink(hex, kind);
        cell.bg = solid_near(dusk_ramp_ground(palette, hex)).index;
        break;
    case DUSK_COLORS_TRUE:
        cell.fg = hex_with_peak(hex, FAINTEST_INK + hex_peak(hex) * 3 / 2);
        cell.bg = dusk_ramp_ground(palette, hex);
        break;
    }
    return cell;
}

void dusk_shade_ramps(const dusk_palette *palette, plot area)
{
    uint32_t last = HEX_BLACK;
    dusk_cell cell = ramp_cell(palette, last);
    for (size_t row = 0; row < area.rows; row++) {
        const uint32_t *top = plot_samples(area, row);
        const uint32_t *bottom = top + area.stride;
        dusk_cell *cells = plot_cells(area, row);
        for (size_t x = 0; x < area.columns; x++) {
            const uint32_t sample = top[x] == bottom[x] || weight_of(top[x]) >= weight_of(bottom[x])
                                        ? top[x]
                                        : bottom[x];
            if (sample != last)
                cell = ramp_cell(palette, sample);
            last = sample;
            cells[x] = cell;
        }
    }
}
