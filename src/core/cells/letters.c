/* Glyphs over the shading: textures that melt in the dark, and text that must stay readable. */
#include "cells/palette.h"

#include <math.h>

/* Contrast ratios, as WCAG defines them. */
#define FIGURE_RATIO 3.1F
#define FEATURE_RATIO 2.2F
#define FADED_RATIO 1.9F
#define FLARE 0.05F

/* A texture with less of its contrast left than this is plain shading. */
#define MELTING_POINT 0.25F

enum {
    PUSH_STEPS = 12,  /* from the colours asked for to black and white */
    RELIEF_LUMA = 20, /* between a texture and its ground, for each step of relief */
    EDGE_GAP = 40,    /* between halves that a texture would smear, in sRGB levels */
};

/* ---- Readable text ---- */

/* The nearest plain colour, with 256 colours or more. */
static uint32_t reduce(const dusk_palette *palette, uint32_t hex)
{
    return palette->colors == DUSK_COLORS_256 ? solid_near(hex).index : hex;
}

static float glare(const dusk_palette *palette, uint32_t color)
{
    return FLARE + (palette->colors == DUSK_COLORS_TRUE
                        ? dusk_luminance(hex_light(palette->linear, color))
                        : palette->luminance[color]);
}

static float contrast_of(const dusk_palette *palette, dusk_cell cell)
{
    const float ratio = glare(palette, cell.fg) / glare(palette, cell.bg);
    return max_float(ratio, 1 / ratio);
}

/* Keeps the hue for as long as it can: first to full strength, and only then to white. */
static uint32_t lighten(uint32_t hex, int step)
{
    const int half = PUSH_STEPS / 2;
    const uint32_t full = hex_with_peak(hex, 255);
    return step <= half ? hex_mix(hex, full, (float)step / (float)half)
                        : hex_mix(full, HEX_WHITE, (float)(step - half) / (float)half);
}

/* Pushes ink and ground apart until they have the contrast, as reduced. */
static dusk_cell readable(const dusk_palette *palette, dusk_cell wanted, float ratio)
{
    dusk_cell cell = {wanted.glyph, reduce(palette, wanted.fg), reduce(palette, wanted.bg)};
    const bool dark_ink =
        hex_luma(wanted.fg) < hex_luma(wanted.bg) && glare(palette, cell.bg) > 1.2F * ratio * FLARE;
    for (int step = 1; step <= PUSH_STEPS * 3 / 2 && contrast_of(palette, cell) < ratio; step++) {
        const int push = min_int(step, PUSH_STEPS);
        const uint32_t ink = dark_ink ? hex_mix(wanted.fg, HEX_BLACK, (float)push / PUSH_STEPS)
                                      : lighten(wanted.fg, push);
        cell.fg = reduce(palette, ink);
        /* The ground gives way last, since a dark patch spoils a pool of light. */
        const int shadow = step - PUSH_STEPS * 3 / 4;
        if (!dark_ink && shadow > 0)
            cell.bg = reduce(palette, hex_mix(wanted.bg, HEX_BLACK, (float)shadow / PUSH_STEPS));
    }
    return cell;
}

/* Only the first eight colours are backgrounds everywhere, and dark ones have no match. */
static dusk_cell readable_ansi(dusk_cell wanted, float ratio, const dusk_palette *palette)
{
    const int darkest_ground = 110;
    const uint32_t ground = dusk_ansi_ink(wanted.bg) % ANSI_BRIGHT;
    dusk_cell cell = {wanted.glyph, dusk_ansi_ink(wanted.fg),
                      hex_peak(wanted.bg) < darkest_ground ? ANSI_BLACK : ground};
    if (contrast_of(palette, cell) >= ratio)
        return cell;
    cell.fg = ANSI_BLACK;
    if (contrast_of(palette, cell) < ratio)
        cell.fg = ANSI_BRIGHT + ANSI_WHITE;
    return cell;
}

/* `wanted` has colours of the form 0xRRGGBB. */
static dusk_cell letter(const dusk_palette *palette, dusk_cell wanted, float ratio)
{
    dusk_cell cell = {.glyph = wanted.glyph};
    if (palette->colors >= DUSK_COLORS_256)
        cell = readable(palette, wanted, wanted.glyph == ' ' ? 1 : ratio);
    else if (palette->colors == DUSK_COLORS_16)
        cell = readable_ansi(wanted, ratio, palette);
    return cell.glyph == ' ' ? blank_cell(cell.bg) : cell;
}

dusk_cell dusk_palette_text(dusk_palette *palette, uint32_t glyph, uint32_t fg, uint32_t bg)
{
    const dusk_cell wanted = {dusk_stand_in(palette->glyphs, glyph), fg & HEX_WHITE,
                              bg & HEX_WHITE};
    return letter(palette, wanted, FIGURE_RATIO);
}

/* ---- Marks ---- */

static void texture_blocks(const dusk_palette *palette, dusk_cell wanted, float contrast,
                           dusk_cell *cell)
{
    if (palette->colors == DUSK_COLORS_TRUE) {
        wanted.fg = hex_mix(wanted.bg, wanted.fg, contrast);
        if (wanted.fg != wanted.bg)
            *cell = wanted;
        return;
    }
    /* The glyph does a shade's work, so the cell as a whole keeps its colour. */
    const int rise = (int)((float)(hex_luma(wanted.fg) - hex_luma(wanted.bg)) * contrast);
    const int steps = min_int(abs(rise) / RELIEF_LUMA + 1, RELIEF_STEPS);
    const color_pair pair = texture_near(wanted.bg, rise < 0 ? -steps : steps);
    if (pair.fg != pair.bg)
        *cell = (dusk_cell){wanted.glyph, pair.fg, pair.bg};
}

static void texture(const dusk_palette *palette, dusk_cell wanted, float contrast, halves under,
                    dusk_cell *cell)
{
    if (shades_with_blocks(palette)) {
        if (hex_gap(under.top, under.bottom) < EDGE_GAP && (under.top & HEX_WHITE) &&
            (under.bottom & HEX_WHITE))
            texture_blocks(palette, wanted, contrast, cell);
        return;
    }
    /* A ramp has its own glyphs for plain walls and for memory. */
    if (wanted.glyph != '#' && cell->glyph != ' ' && (under.top | under.bottom) & DUSK_SAMPLE_SEEN)
        cell->glyph = wanted.glyph;
}

void dusk_letter_mark(const dusk_palette *palette, const dusk_mark *mark, halves under,
                      dusk_cell *cell)
{
    const float contrast = mark->contrast > 0 ? min_float(mark->contrast, 1) : 0;
    dusk_cell wanted = {dusk_stand_in(palette->glyphs, mark->glyph), mark->ink & HEX_WHITE,
                        hex_mean(under.top, under.bottom)};
    if (mark->kind == DUSK_MARK_TEXTURE) {
        if (contrast >= MELTING_POINT && wanted.glyph != ' ')
            texture(palette, wanted, contrast, under, cell);
        return;
    }
    if (!shades_with_blocks(palette))
        wanted.bg =
            palette->colors >= DUSK_COLORS_256 ? dusk_ramp_ground(palette, wanted.bg) : HEX_BLACK;
    const float feature_ratio = FADED_RATIO + (FEATURE_RATIO - FADED_RATIO) * contrast;
    *cell = letter(palette, wanted, mark->kind == DUSK_MARK_FIGURE ? FIGURE_RATIO : feature_ratio);
}
