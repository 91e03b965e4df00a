#include "region.h"

#include "stencil.h"

#include <stdlib.h>

static size_t words_across(dusk_rect grid)
{
    return (size_t)grid.width / BLOCK_WIDTH / REGION_WORD + 1;
}

bool dusk_region_reserve(region *r, dusk_rect largest)
{
    const dusk_rect grid = largest_grid(largest);
    const size_t rows = (size_t)grid.height / BLOCK_HEIGHT;
    const size_t most_runs = (size_t)grid.width / BLOCK_WIDTH / 2 + 1;
    return RESERVE(r->words, rows * words_across(grid)) && RESERVE(r->parts, rows * most_runs);
}

void dusk_region_release(region *r)
{
    free(r->words.at);
    free(r->parts.at);
}

void dusk_region_reset(region *r, dusk_rect area)
{
    const dusk_rect columns = rect_widen(area, BLOCK_WIDTH);
    const int rows = (area.height + BLOCK_HEIGHT - 1) / BLOCK_HEIGHT;
    r->grid = (dusk_rect){columns.x, area.y, columns.width, rows * BLOCK_HEIGHT};
    r->pitch = words_across(r->grid);
    r->words.count = (size_t)rows * r->pitch;
    r->parts.count = 0;
    memset(r->words.at, 0, r->words.count * sizeof *r->words.at);
}

/* The first column of the word that holds a block. */
static int word_start(int column)
{
    return column & -REGION_WORD;
}

/* The bits for some blocks in the word that starts at a column. */
static uint32_t word_mask(dusk_rect blocks, int start)
{
    return (uint32_t)bits_between(blocks.x - start, rect_right(blocks) - start);
}

void dusk_region_add(region *r, dusk_rect touched)
{
    const dusk_rect blocks = region_blocks(r, touched);
    for (int start = word_start(blocks.x); start < rect_right(blocks); start += REGION_WORD) {
        const uint32_t mask = word_mask(blocks, start);
        for (int row = blocks.y; row < rect_bottom(blocks); row++)
            *region_word(r, start, row) |= mask;
    }
}

static void list_run(region *r, dusk_rect part)
{
    dusk_rect *next = &r->parts.at[r->parts.count];
    if (part.width == 0)
        return;
    if (r->parts.count > 0 && next[-1].y == part.y && rect_right(next[-1]) == part.x) {
        next[-1].width += part.width;
        return;
    }
    *next = part;
    r->parts.count++;
}

void dusk_region_list(region *r, dusk_rect clip)
{
    const dusk_rect blocks = region_blocks(r, r->grid);
    r->parts.count = 0;
    r->listed = rect_meet(clip, r->grid);
    for (int row = 0; row < blocks.height; row++) {
        for (int start = 0; start < blocks.width; start += REGION_WORD) {
            for (uint64_t bits = *region_word(r, start, row); bits;) {
                const bit_run run = take_run(&bits);
                const dusk_rect found = {start + run.first, row, run.end - run.first, 1};
                list_run(r, rect_meet(region_place(r, found), clip));
            }
        }
    }
}

dusk_rect dusk_region_within(const region *r, dusk_rect part)
{
    const dusk_rect blocks = region_blocks(r, part);
    dusk_rect found = {0};
    for (int start = word_start(blocks.x); start < rect_right(blocks); start += REGION_WORD) {
        const uint32_t mask = word_mask(blocks, start);
        int top = blocks.y;
        int bottom = rect_bottom(blocks);
        uint32_t columns = 0;
        for (int row = top; row < bottom; row++)
            columns |= *region_word(r, start, row) & mask;
        if (!columns)
            continue;
        while (!(*region_word(r, start, top) & mask))
            top++;
        while (!(*region_word(r, start, bottom - 1) & mask))
            bottom--;
        found = rect_join(found, rect_between(start + lowest_bit(columns), top,
                                              start + highest_bit(columns) + 1, bottom));
    }
    return rect_meet(region_place(r, found), part);
}
