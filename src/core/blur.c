/*
 * A recursive filter, as in Gastal and Oliveira's domain transform (2011): each
 * sample is drawn toward the one before it, east and back, then south and back.
 * The cost is the same at any radius, the radius may vary from sample to sample,
 * and edges stay where the ties are cut.
 */
#include "blur.h"

enum { MOST_CHANNELS = 3 };

/* Added first, and far too small to see. It keeps tails from turning denormal, which is slow. */
#define TRACE 1e-20F

/* For one sample or for a vector of them. */
#define DRAWN_TOWARD(own, before, tie) ((own) * (1 - (tie)) + (before) * (tie))

/* The planes that one sweep takes and gives, which may be the same. */
typedef struct {
    int channels;
    float *from[MOST_CHANNELS], *to[MOST_CHANNELS];
} sweep;

/* A row is one long chain of sums, so squares are turned over, and a block's rows go abreast. */
enum { SIDE = BLOCK_HEIGHT };
typedef float line __attribute__((vector_size(SIDE * sizeof(float))));
typedef struct {
    line at[SIDE];
} square;

/* A line of these places among the eight of two lines. */
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
typedef int32_t places __attribute__((vector_size(sizeof(line))));
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (places){__VA_ARGS__})
#endif

INLINE square turned(square s)
{
    const line upper_left = SHUFFLE(s.at[0], s.at[1], 0, 4, 1, 5);
    const line upper_right = SHUFFLE(s.at[0], s.at[1], 2, 6, 3, 7);
    const line lower_left = SHUFFLE(s.at[2], s.at[3], 0, 4, 1, 5);
    const line lower_right = SHUFFLE(s.at[2], s.at[3], 2, 6, 3, 7);
    return (square){{SHUFFLE(upper_left, lower_left, 0, 1, 4, 5),
                     SHUFFLE(upper_left, lower_left, 2, 3, 6, 7),
                     SHUFFLE(upper_right, lower_right, 0, 1, 4, 5),
                     SHUFFLE(upper_right, lower_right, 2, 3, 6, 7)}};
}

INLINE square load_square(const float *corner, size_t pitch)
{
    square rows;
    for (size_t y = 0; y < SIDE; y++)
        memcpy(&rows.at[y], corner + y * pitch, sizeof(line));
    return rows;
}

INLINE void store_square(float *corner, size_t pitch, square rows)
{
    for (size_t y = 0; y < SIDE; y++)
        memcpy(corner + y * pitch, &rows.at[y], sizeof(line));
}

/* The sweep east leaves its squares turned over, and the sweep west turns them back. */
INLINE void sweep_rows(const ties *tied, dusk_rect run, sweep s, bool eastward)
{
    const size_t pitch = (size_t)tied->area.width;
    const size_t outside =
        rect_offset(tied->area, eastward ? run.x - SIDE : rect_right(run), run.y);
    line carried[MOST_CHANNELS];
    for (int c = 0; c < s.channels; c++) {
        const square before = load_square(s.to[c] + outside, pitch);
        carried[c] = eastward ? before.at[SIDE - 1] : turned(before).at[0];
    }
    for (size_t away = SIDE; away <= (size_t)run.width; away += SIDE) {
        const size_t at = eastward ? outside + away : outside - away;
        const square tie = turned(load_square(tied->west + at + !eastward, pitch));
        for (int c = 0; c < s.channels; c++) {
            square own = load_square(s.from[c] + at, pitch);
            own = eastward ? turned(own) : own;
            for (int step = 0; step < SIDE; step++) {
                const int x = eastward ? step : SIDE - 1 - step;
                const line value = eastward ? own.at[x] + TRACE : own.at[x];
                carried[c] = own.at[x] = DRAWN_TOWARD(value, carried[c], tie.at[x]);
            }
            store_square(s.to[c] + at, pitch, eastward ? own : turned(own));
        }
    }
}

INLINE void sweep_columns(const ties *tied, dusk_rect run, sweep s, bool southward)
{
    const ptrdiff_t step = southward ? tied->area.width : -tied->area.width;
    const ptrdiff_t outside =
        (ptrdiff_t)rect_offset(tied->area, run.x, southward ? run.y - 1 : rect_bottom(run));
    const float *tie = tied->north + (southward ? 0 : tied->area.width);
    VECTORISE
    for (ptrdiff_t x = 0; x < (run.width & -BLOCK_WIDTH); x++) {
        float strength[BLOCK_HEIGHT];
        for (ptrdiff_t y = 0; y < BLOCK_HEIGHT; y++)
            strength[y] = tie[outside + (y + 1) * step + x];
#pragma GCC unroll 3
        for (int c = 0; c < s.channels; c++) {
            float carried = s.to[c][outside + x];
            for (ptrdiff_t y = 0; y < BLOCK_HEIGHT; y++) {
                const ptrdiff_t i = outside + (y + 1) * step + x;
                carried = s.to[c][i] = DRAWN_TOWARD(s.from[c][i], carried, strength[y]);
            }
        }
    }
}

INLINE void blur(ties tied, const region *r, const sweep sweeps[SWEEPS])
{
    FOR_EACH_PART (part, r) {
        const dusk_rect run = region_whole(r, *part);
        sweep_rows(&tied, run, sweeps[0], true);
        sweep_rows(&tied, run, sweeps[1], false);
        sweep_columns(&tied, run, sweeps[2], true);
    }
    for (size_t i = r->parts.count; i > 0; i--)
        sweep_columns(&tied, region_whole(r, r->parts.at[i - 1]), sweeps[3], false);
}

KERNEL(blur_light, (const ties *tied, const region *r, rgb_planes light), (tied, r, light))
{
    const sweep in_place = {3, {light.r, light.g, light.b}, {light.r, light.g, light.b}};
    blur(*tied, r, (sweep[]){in_place, in_place, in_place, in_place});
}

KERNEL(blur_again, (const ties *tied, const region *r, float *const *planes), (tied, r, planes))
{
    blur(*tied, r,
         (sweep[]){{1, {planes[0]}, {planes[0]}},
                   {1, {planes[0]}, {planes[1]}},
                   {1, {planes[1]}, {planes[2]}},
                   {1, {planes[2]}, {planes[3]}}});
}

void dusk_blur_light(isa_level isa, const ties *tied, const region *r, rgb_planes light)
{
    blur_light(isa, tied, r, light);
}

void dusk_blur_again(isa_level isa, const ties *tied, const region *r, float *const planes[SWEEPS])
{
    blur_again(isa, tied, r, planes);
}

/* Cuts the ties to the north of row y of a part, wherever row `beyond` is outside the region. */
static void cut_row(const ties *tied, const region *r, dusk_rect part, int y, int beyond)
{
    for (int x = part.x & -BLOCK_WIDTH; x < rect_right(part); x += BLOCK_WIDTH)
        if (!region_holds(r, (vec){max_int(x, part.x), beyond}))
            memset(&tied->north[rect_offset(tied->area, x, y)], 0, BLOCK_WIDTH * sizeof(float));
}

void dusk_cut_ties(const ties *tied, const region *r)
{
    FOR_EACH_PART (part, r) {
        FOR_EACH_ROW (row, *part, tied->area)
            tied->west[row.first] = tied->west[row.end] = 0;
        cut_row(tied, r, *part, part->y, part->y - 1);
        cut_row(tied, r, *part, rect_bottom(*part), rect_bottom(*part));
    }
}
