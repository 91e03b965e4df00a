#include "suites.h"

dusk_colors mode_colors(int mode)
{
    return (dusk_colors)(mode / GLYPH_STYLES);
}

dusk_glyphs mode_glyphs(int mode)
{
    return (dusk_glyphs)(mode % GLYPH_STYLES);
}

dusk_palette *palette_for(dusk_colors colors, dusk_glyphs glyphs)
{
    dusk_palette *palette = NULL;
    ck_assert_int_eq(dusk_palette_new(colors, glyphs, &palette), DUSK_OK);
    return palette;
}

dusk_palette *mode_palette(int mode)
{
    return palette_for(mode_colors(mode), mode_glyphs(mode));
}

dusk_cell cell_of(dusk_palette *palette, uint32_t top, uint32_t bottom, const dusk_mark *mark)
{
    const uint32_t samples[] = {top, bottom};
    const dusk_picture picture = {1, 2, samples, mark, mark ? 1 : 0};
    dusk_cell cell = {0};
    dusk_palette_cells(palette, &picture, &cell);
    return cell;
}

bool same_cell(dusk_cell a, dusk_cell b)
{
    return a.glyph == b.glyph && a.fg == b.fg && a.bg == b.bg;
}

uint32_t random_hex(uint64_t *seed)
{
    /* Half are dark, as most of a picture is. */
    const uint32_t mask = random_below(seed, 2) ? 0xFFFFFF : 0x3F3F3F;
    return (uint32_t)random_below(seed, 1 << 24) & mask;
}

dusk_rgb light_of(dusk_colors colors, uint32_t color)
{
    return dusk_rgb_from_hex(colors == DUSK_COLORS_TRUE ? color : dusk_palette_hex((uint8_t)color));
}

uint32_t from_afar(dusk_cell cell)
{
    const float ink = cell.glyph == U'▒' || cell.glyph == U'▀' ? 0.5F : 0.25F;
    const dusk_rgb fg = light_of(DUSK_COLORS_256, cell.fg);
    const dusk_rgb bg = light_of(DUSK_COLORS_256, cell.bg);
    return dusk_rgb_to_hex((dusk_rgb){bg.r + (fg.r - bg.r) * ink, bg.g + (fg.g - bg.g) * ink,
                                      bg.b + (fg.b - bg.b) * ink});
}

int main(void)
{
    return run_suites(
        (suite_maker *const[]){palette_suite, mixing_suite, letters_suite, catalogue_suite, NULL});
}
