/* Shading in which the cells are the picture: half blocks for edges, mixes for smooth colour. */
#include "cells/palette.h"

enum {
    /* Halves this close, in sRGB levels, are drawn as one: half the colours to send. */
    UNSEEN_GAP = 2,
    /* With 256 colours, halves this close in luma are no edge. */
    SMOOTH_GAP = 8,
    /* Added to the error of half blocks, which break the grain of the mixes around them. */
    SPLIT_PENALTY = 10,
    /* And at night they are grey, where a mix is blue. */
    NIGHT_SPLIT_PENALTY = 64,
};

INLINE dusk_cell split_cell(uint32_t top, uint32_t bottom)
{
    return (dusk_cell){top == bottom ? ' ' : UPPER_HALF, top, bottom};
}

/* ---- With true colour ---- */

KERNEL(shade_true, (plot area), (area))
{
    for (size_t row = 0; row < area.rows; row++) {
        const uint32_t *top = plot_samples(area, row);
        dusk_cell *cells = plot_cells(area, row);
        VECTORISE
        for (size_t x = 0; x < area.columns; x++) {
            const uint32_t upper = top[x] & HEX_WHITE;
            const uint32_t lower = top[area.stride + x] & HEX_WHITE;
            const uint32_t mean = hex_mean(upper, lower);
            const bool alike = hex_gap(upper, lower) <= UNSEEN_GAP;
            cells[x] = split_cell(alike ? mean : upper, alike ? mean : lower);
        }
    }
}

void dusk_shade_true_blocks(const dusk_palette *palette, plot area)
{
    shade_true(palette->isa, area);
}

/* ---- With 256 colours ---- */

/*
 * Cells are taken in groups, side by side. Much of a picture is unknown, and its groups
 * are filled at once. The others wait in a batch, so that each step has a long loop.
 */
enum { GROUP = 8, BATCH_GROUPS = 32, BATCH = BATCH_GROUPS * GROUP };

typedef struct {
    dusk_cell *groups[BATCH_GROUPS];
    uint32_t top[BATCH], bottom[BATCH];
} batch;

INLINE dusk_cell mixed_cell(const color_mix *shade)
{
    static const uint32_t glyphs[] = {' ', LIGHT_SHADE, MEDIUM_SHADE};
    return (dusk_cell){glyphs[shade->quarters], shade->fg, shade->bg};
}

INLINE bool has_edge(uint32_t top, uint32_t bottom)
{
    return abs(hex_luma(top) - hex_luma(bottom)) > SMOOTH_GAP;
}

/* A mix has the better colour, and half blocks have the edge. */
INLINE void split_if_better(halves samples, const color_mix *shade, dusk_cell *cell)
{
    const solid_color top = solid_near(samples.top);
    const solid_color bottom = solid_near(samples.bottom);
    const int blur = top.lightness - bottom.lightness; /* each half is out by half of it */
    const int split_error =
        (top.error + bottom.error) / 2 + (shade->night ? NIGHT_SPLIT_PENALTY : SPLIT_PENALTY);
    if (blur * blur + shade->error * shade->error > split_error * split_error)
        *cell = split_cell(top.index, bottom.index);
}

KERNEL(shade_batch, (const batch *work, size_t groups), (work, groups))
{
    const size_t count = groups * GROUP;
    int bins[BATCH];
    uint32_t edged[BATCH];
    for (size_t i = 0; i < count; i++) {
        bins[i] = bin_of(hex_mean(work->top[i], work->bottom[i]));
        edged[i] = has_edge(work->top[i], work->bottom[i]);
    }

    /* Edges are few and scattered, so a branch on them here would often be mispredicted. */
    uint32_t edges[BATCH];
    size_t edge_count = 0;
    for (size_t first = 0; first < count; first += GROUP) {
        dusk_cell *cells = work->groups[first / GROUP];
#pragma GCC unroll 8
        for (size_t x = 0; x < GROUP; x++) {
            const size_t i = first + x;
            /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): count is whole groups */
            cells[x] = mixed_cell(shade_of_bin(bins[i]));
            edges[edge_count] = (uint32_t)i;
            edge_count += edged[i];
        }
    }

    for (size_t edge = 0; edge < edge_count; edge++) {
        const size_t i = edges[edge];
        split_if_better((halves){work->top[i], work->bottom[i]}, shade_of_bin(bins[i]),
                        &work->groups[i / GROUP][i % GROUP]);
    }
}

static void shade_cell(halves samples, dusk_cell *cell)
{
    const color_mix *shade = shade_of_bin(look_up_bin(hex_mean(samples.top, samples.bottom)));
    *cell = mixed_cell(shade);
    if (has_edge(samples.top, samples.bottom))
        split_if_better(samples, shade, cell);
}

static bool group_is_unknown(const uint32_t *top, const uint32_t *bottom)
{
    uint32_t any = 0;
    for (size_t x = 0; x < GROUP; x++)
        any |= top[x] | bottom[x];
    return any == 0;
}

void dusk_shade_mixed_blocks(const dusk_palette *palette, plot area)
{
    dusk_cell unknown[GROUP];
    for (size_t x = 0; x < GROUP; x++)
        unknown[x] = blank_cell(INDEX_BLACK);

    batch work;
    size_t groups = 0;
    for (size_t row = 0; row < area.rows; row++) {
        const uint32_t *top = plot_samples(area, row);
        const uint32_t *bottom = top + area.stride;
        dusk_cell *cells = plot_cells(area, row);
        size_t x = 0;
        for (; x + GROUP <= area.columns; x += GROUP) {
            if (group_is_unknown(top + x, bottom + x)) {
                memcpy(cells + x, unknown, sizeof unknown);
                continue;
            }
            memcpy(&work.top[groups * GROUP], top + x, GROUP * sizeof *top);
            memcpy(&work.bottom[groups * GROUP], bottom + x, GROUP * sizeof *bottom);
            work.groups[groups++] = cells + x;
            if (groups == BATCH_GROUPS) {
                shade_batch(palette->isa, &work, groups);
                groups = 0;
            }
        }
        for (; x < area.columns; x++)
            shade_cell((halves){top[x], bottom[x]}, &cells[x]);
    }
    if (groups > 0)
        shade_batch(palette->isa, &work, groups);
}
