/*
 * A region is the part of a rectangle that a frame has to work on, in whole blocks.
 * Sight is a room and a few long rays, so the box around it is mostly waste.
 */
#ifndef DUSK_REGION_H
#define DUSK_REGION_H

#include "field.h"

/* In samples or in tiles. Blocks start at the area's top, and at multiples of their width. */
enum { BLOCK_WIDTH = LANES, BLOCK_HEIGHT = 4 };

enum { REGION_WORD = 32 }; /* bits */

typedef struct {
    dusk_rect grid;       /* its area, out to whole blocks */
    LIST(uint32_t) words; /* a bit for each block */
    size_t pitch;         /* words in a row of blocks */
    LIST(dusk_rect) parts;
    dusk_rect listed; /* what they were cut to fit */
} region;

/* Makes room for any area of this size. */
bool dusk_region_reserve(region *r, dusk_rect largest);
void dusk_region_release(region *r);

/* Empties a region, and lays it over an area that it has room for. */
void dusk_region_reset(region *r, dusk_rect area);

/* Takes in the blocks that a rectangle touches. */
void dusk_region_add(region *r, dusk_rect touched);

/* Fills in `parts` with the runs of blocks in each row, top first, cut to fit `clip`. */
void dusk_region_list(region *r, dusk_rect clip);

/* The box around as much of a rectangle as is in the region. */
dusk_rect dusk_region_within(const region *r, dusk_rect part);

/* The blocks that a rectangle touches, counted from the grid's corner. */
static inline dusk_rect region_blocks(const region *r, dusk_rect touched)
{
    const dusk_rect part = rect_meet(touched, r->grid);
    if (part.width == 0)
        return part;
    const unsigned x = (unsigned)(part.x - r->grid.x);
    const unsigned y = (unsigned)(part.y - r->grid.y);
    return rect_between((int)(x / BLOCK_WIDTH), (int)(y / BLOCK_HEIGHT),
                        (int)((x + (unsigned)part.width - 1) / BLOCK_WIDTH + 1),
                        (int)((y + (unsigned)part.height - 1) / BLOCK_HEIGHT + 1));
}

/* The other way round. */
static inline dusk_rect region_place(const region *r, dusk_rect blocks)
{
    return (dusk_rect){r->grid.x + blocks.x * BLOCK_WIDTH, r->grid.y + blocks.y * BLOCK_HEIGHT,
                       blocks.width * BLOCK_WIDTH, blocks.height * BLOCK_HEIGHT};
}

/* The block of a point on the grid. */
static inline vec region_block_at(const region *r, vec at)
{
    return (vec){(int32_t)((uint32_t)(at.x - r->grid.x) / BLOCK_WIDTH),
                 (int32_t)((uint32_t)(at.y - r->grid.y) / BLOCK_HEIGHT)};
}

/* Counts blocks row by row. */
static inline size_t region_number(const region *r, int column, int row)
{
    return (size_t)row * ((size_t)r->grid.width / BLOCK_WIDTH) + (size_t)column;
}

/* In blocks, whether or not they are in the region. */
static inline size_t region_size(const region *r)
{
    return rect_size(r->grid) / BLOCK_WIDTH / BLOCK_HEIGHT;
}

static inline uint32_t *region_word(const region *r, int column, int row)
{
    return &r->words.at[(size_t)row * r->pitch + (size_t)column / REGION_WORD];
}

static inline void region_add_block(region *r, int column, int row, bool whether)
{
    *region_word(r, column, row) |= (uint32_t)whether << (unsigned)column % REGION_WORD;
}

static inline void region_add_point(region *r, vec at)
{
    const vec block = region_block_at(r, at);
    if (rect_holds(r->grid, at.x, at.y))
        region_add_block(r, block.x, block.y, true);
}

/* Whether a point is in one of the parts. */
static inline bool region_holds(const region *r, vec at)
{
    const vec block = region_block_at(r, at);
    return rect_holds(r->listed, at.x, at.y) &&
           *region_word(r, block.x, block.y) >> block.x % REGION_WORD & 1;
}

/* A part as it was before it was cut to fit. */
static inline dusk_rect region_whole(const region *r, dusk_rect part)
{
    part.y = r->grid.y + ((part.y - r->grid.y) & -BLOCK_HEIGHT);
    part.height = BLOCK_HEIGHT;
    return rect_widen(part, BLOCK_WIDTH);
}

/* A grid, and enough round it that each of its places has neighbours. */
static inline dusk_rect with_margin(dusk_rect area)
{
    return (dusk_rect){area.x - LANES, area.y - 1, area.width + 2 * LANES, area.height + 2};
}

/* Leaves out the blocks that are not also in another region over the same area. */
static inline void region_keep_shared(region *r, const region *other)
{
    for (size_t i = 0; i < r->words.count; i++)
        r->words.at[i] &= other->words.at[i];
}

/* No grid over an area of this size is larger. */
static inline dusk_rect largest_grid(dusk_rect area)
{
    return (dusk_rect){.width = area.width + 2 * BLOCK_WIDTH, .height = area.height + BLOCK_HEIGHT};
}

#define FOR_EACH_PART(part, r)                                                                     \
    for (const dusk_rect *(part) = (r)->parts.at, *part##_end = (part) + (r)->parts.count;         \
         (part) != part##_end; (part)++)

/* One row of a part, as places in planes that cover some area. */
typedef struct {
    size_t first, end;
    int left; /* rows of the part, this one included */
} part_row;

INLINE part_row first_row(dusk_rect part, dusk_rect area)
{
    const size_t first = rect_offset(area, part.x, part.y);
    return (part_row){first, first + (size_t)part.width, part.height};
}

INLINE part_row next_row(part_row row, dusk_rect area)
{
    return (part_row){row.first + (size_t)area.width, row.end + (size_t)area.width, row.left - 1};
}

#define FOR_EACH_ROW(row, part, area)                                                              \
    for (part_row row = first_row(part, area); (row).left > 0; (row) = next_row(row, area))

#define FOR_EACH_REGION_ROW(row, r, area)                                                          \
    FOR_EACH_PART (row##_part, r)                                                                  \
        FOR_EACH_ROW (row, *row##_part, area)

typedef struct {
    int first, end;
} bit_run;

/* Takes the lowest run of ones out of a word, which must have some, and its highest bit clear. */
static inline bit_run take_run(uint64_t *bits)
{
    const int first = lowest_bit(*bits);
    const uint64_t carried = *bits + (UINT64_C(1) << first);
    *bits &= carried;
    return (bit_run){first, lowest_bit(carried)};
}

#endif
