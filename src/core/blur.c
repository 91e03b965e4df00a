/*
 * A recursive filter, as in Gastal and Oliveira's domain transform (2011): each
 * sample is drawn toward the one before it, east and back, then south and back.
 * The cost is the same at any radius, the radius may vary from sample to sample,
 * and edges stay where the ties are cut.
 */
#include "blur.h"

/* A row is one long chain of sums, so several are copied side by side, a piece at a time. */
enum { ABREAST = BLOCK_HEIGHT, PIECE = 256, MOST_CHANNELS = 3 };

/* Far too small to see. It keeps fading tails from turning denormal, which is slow. */
#define TRACE 1e-20F

typedef struct {
    int count;
    float *at[MOST_CHANNELS];
} channels;

INLINE float drawn_toward(float own, float before, float tie)
{
    return own * (1 - tie) + TRACE + before * tie;
}

typedef float column[ABREAST];

/* A piece of some rows. Where there are too few, the last is repeated. */
typedef struct {
    size_t rows[ABREAST]; /* where each starts in the planes */
    size_t width;
    column *ties; /* one more than the width */
    column (*values)[PIECE];
} piece;

INLINE void turn_in(const piece *p, const float *restrict plane, column *restrict columns)
{
    VECTORISE
    for (size_t x = 0; x < p->width; x++)
        for (int i = 0; i < ABREAST; i++)
            columns[x][i] = plane[p->rows[i] + x];
}

INLINE void turn_out(const piece *p, channels to)
{
    for (int c = 0; c < to.count; c++) {
        VECTORISE
        for (size_t x = 0; x < p->width; x++)
            for (int i = 0; i < ABREAST; i++)
                to.at[c][p->rows[i] + x] = p->values[c][x][i];
    }
}

INLINE void take_piece(piece *p, const ties *tied, dusk_rect rows, int x, channels from)
{
    p->width = (size_t)min_int(rect_right(rows) - x, PIECE);
    for (int i = 0; i < ABREAST; i++) {
        p->rows[i] = rect_offset(tied->area, x, rows.y + min_int(i, rows.height - 1));
        p->ties[p->width][i] = tied->west[p->rows[i] + p->width];
    }
    turn_in(p, tied->west, p->ties);
    for (int c = 0; c < from.count; c++)
        turn_in(p, from.at[c], p->values[c]);
}

/* Eastward for a `step` of 1 and westward for -1, `joined` or not to what `to` holds beyond. */
INLINE void sweep_piece(const piece *p, ptrdiff_t step, bool joined, channels to)
{
    const ptrdiff_t start = step > 0 ? 0 : (ptrdiff_t)p->width - 1;
    column carried[MOST_CHANNELS];
    for (int c = 0; c < to.count; c++)
        for (int i = 0; i < ABREAST; i++)
            carried[c][i] = joined ? (to.at[c] + p->rows[i])[start - step] : p->values[c][start][i];
    for (ptrdiff_t x = start, left = (ptrdiff_t)p->width; left > 0; x += step, left--) {
        const float *tie = p->ties[x + (step < 0)];
        for (int c = 0; c < to.count; c++) {
            ONE_VECTOR
            for (int i = 0; i < ABREAST; i++)
                carried[c][i] = p->values[c][x][i] =
                    drawn_toward(p->values[c][x][i], carried[c][i], tie[i]);
        }
    }
}

/* Sweeps a part east, within one set of planes, and then west into another. */
INLINE void sweep_rows(const ties *tied, dusk_rect rows, channels east, channels west)
{
    _Alignas(32) column piece_ties[PIECE + 1];
    _Alignas(32) column values[MOST_CHANNELS][PIECE];
    piece p = {.ties = piece_ties, .values = values};
    const int last = rows.x + (rows.width - 1) / PIECE * PIECE;
    for (int x = rows.x; x <= last; x += PIECE) {
        take_piece(&p, tied, rows, x, east);
        sweep_piece(&p, 1, x > tied->area.x, east);
        if (x < last || east.at[0] != west.at[0])
            turn_out(&p, east);
    }
    for (int x = last; x >= rows.x; x -= PIECE) {
        if (x < last)
            take_piece(&p, tied, rows, x, east);
        sweep_piece(&p, -1, x + (int)p.width < rect_right(tied->area), west);
        turn_out(&p, west);
    }
}

/* Southward for a `step` of 1, and northward for -1. */
INLINE void sweep_columns(const ties *tied, dusk_rect part, int step, channels from, channels to)
{
    for (int i = 0; i < part.height; i++) {
        const int y = step > 0 ? part.y + i : rect_bottom(part) - 1 - i;
        const bool joined = rect_holds(tied->area, part.x, y - step);
        const size_t own = rect_offset(tied->area, part.x, y);
        const size_t before = joined ? rect_offset(tied->area, part.x, y - step) : own;
        const float *tie = tied->north + (step > 0 ? own : before);
        const channels swept = joined ? to : from;
        VECTORISE
        for (size_t x = 0; x < (size_t)part.width; x++)
            for (int c = 0; c < from.count; c++)
                to.at[c][own + x] =
                    drawn_toward(from.at[c][own + x], swept.at[c][before + x], tie[x]);
    }
}

INLINE void blur(ties tied, const region *r, const channels after[SWEEPS])
{
    FOR_EACH_PART (part, r) {
        sweep_rows(&tied, *part, after[0], after[1]);
        sweep_columns(&tied, *part, 1, after[1], after[2]);
    }
    for (size_t i = r->parts.count; i > 0; i--)
        sweep_columns(&tied, r->parts.at[i - 1], -1, after[2], after[3]);
}

KERNEL(blur_light, (const ties *tied, const region *r, rgb_planes light), (tied, r, light))
{
    const channels same = {3, {light.r, light.g, light.b}};
    blur(*tied, r, (channels[]){same, same, same, same});
}

KERNEL(blur_again, (const ties *tied, const region *r, float *const *planes), (tied, r, planes))
{
    blur(*tied, r,
         (channels[]){{1, {planes[0]}}, {1, {planes[1]}}, {1, {planes[2]}}, {1, {planes[3]}}});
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
    for (int x = part.x, end; x < rect_right(part); x = end) {
        end = min_int(block_end(x), rect_right(part));
        if (!region_holds(r, (vec){x, beyond}))
            dusk_plane_clear(tied->north, tied->area, (dusk_rect){x, y, end - x, 1});
    }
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
