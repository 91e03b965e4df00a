/*
 * Runs while duskcast is built: finds the best mixes for the centre of every bin of
 * colours, and prints the library's table of them as C.
 */
#include "mixer/mixes.h"

#include <stdio.h>
#include <stdlib.h>

/* Oklab lightness between a texture and its ground, for each step of relief. */
#define RELIEF_STEP 0.055F

enum {
    /* The most error that a texture may add, in ERROR_UNITs. From this luma up the palette
     * has a ground for most colours, and gaps in a wall's texture would be the worse fault. */
    WELL_SERVED = 124,
    DIM_SLACK = 4,
    BRIGHT_SLACK = 24,
};

static uint32_t centre_of(int bin)
{
    const int luma = bin % LUMA_BINS * LUMA_STEP + LUMA_STEP / 2;
    const int blueness = tint_of(bin / LUMA_BINS % TINT_BINS);
    const int redness = tint_of(bin / LUMA_BINS / TINT_BINS);
    const int green = (8 * luma - 2 * redness - blueness + 4) / 8; /* hex_luma, inverted */
    return hex_of(green + redness, green, green + blueness);
}

static solid_color solid_for(const struct mixes *mixes, oklab color)
{
    const color_mix best = mixes_solid(mixes, color);
    return (solid_color){
        .index = best.bg,
        .error = best.error,
        .lightness = (uint8_t)min_float(color.l / (2 * ERROR_UNIT), UINT8_MAX),
    };
}

static void fill_bin(mix_table *table, const struct mixes *mixes, int bin)
{
    const uint32_t centre = centre_of(bin);
    const oklab color = mixes_color(centre);
    const color_mix shade = mixes_shade(mixes, color);
    table->bins[bin] = (bin_colors){shade, solid_for(mixes, color)};

    const int slack = hex_luma(centre) < WELL_SERVED ? DIM_SLACK : BRIGHT_SLACK;
    for (int relief = -RELIEF_STEPS; relief <= RELIEF_STEPS; relief++) {
        if (relief == 0)
            continue;
        const color_mix best =
            mixes_texture(mixes, color, (float)relief * RELIEF_STEP, shade.error + slack);
        table->textures[relief_number(relief)][bin] = (color_pair){best.fg, best.bg};
    }
}

static void fill(mix_table *table, const struct mixes *mixes)
{
    for (int tint = -255; tint <= 255; tint++)
        table->tint_bins[255 + tint] = (uint8_t)tint_bin(tint);
    for (int bin = 0; bin < BLACK_BIN; bin++)
        fill_bin(table, mixes, bin);
    table->bins[BLACK_BIN] =
        (bin_colors){{.fg = INDEX_BLACK, .bg = INDEX_BLACK}, {.index = INDEX_BLACK}};
}

/* As one string, which compiles many times faster than a list of numbers. */
static void print(const uint8_t *bytes, size_t size)
{
    enum { BYTES_A_LINE = 24 };
    fputs("/* Printed by src/mixer. */\n"
          "#include \"cells/mix_table.h\"\n\n"
          "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
          "const mix_table_bytes dusk_mixes = {\"",
          stdout);
    for (size_t i = 0; i < size; i++)
        printf(i % BYTES_A_LINE ? "\\%o" : "\"\n\"\\%o", bytes[i]);
    puts("\"};");
}

int main(void)
{
    static mix_table table;
    struct mixes *mixes = mixes_new();
    if (!mixes) {
        fputs("mixer: out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    fill(&table, mixes);
    mixes_free(mixes);
    print((const uint8_t *)&table, sizeof table);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
