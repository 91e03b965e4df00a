/*
 * Which blocks of the picture a frame draws again: those in which what is seen has changed.
 * Memory changes too slowly to need that, so a band sweeps down it as time passes, and
 * comes round before any change is large enough to show as a step.
 *
 * Bounced light and the afterglow are soft and faint. They move on to a beat, which
 * a step of the eye always strikes, and stand still in the frames between.
 */
#include "view.h"

#define LONGEST_SWEEP 1.0 /* seconds */
#define BLURRING_REST 0.5
#define SHORTEST_REST 0.05
#define BEAT 0.1
#define BEAT_SLACK 0.01 /* so that frames a beat apart all fall on it */
enum { SWEEPS_PER_HALF_LIFE = 32 };

static double fading_step(const dusk_shot *shot)
{
    return fmax((double)shot->half_life / SWEEPS_PER_HALF_LIFE, SHORTEST_REST);
}

static double sweep_time(const dusk_shot *shot)
{
    return shot->half_life > 0 ? fmin(fading_step(shot), LONGEST_SWEEP) : LONGEST_SWEEP;
}

bool dusk_picture_holds(const dusk_view *view, const dusk_shot *next, const dusk_memory *memory)
{
    const dusk_shot *last = &view->shot;
    return view->kept.laid >= view->world->scene && view->kept.memory == (uintptr_t)memory &&
           (!memory || memory->shown_by == (uintptr_t)view) && same_camera(last, next) &&
           last->half_life == next->half_life && last->explorer == next->explorer &&
           last->night == next->night && last->brightness == next->brightness;
}

void dusk_keep_beat(dusk_view *view, double before)
{
    upkeep *kept = &view->kept;
    const double time = view->shot.time;
    kept->on_beat = view->sight.moved || !(time > before && time - kept->beat < BEAT - BEAT_SLACK);
    if (kept->on_beat) {
        kept->beat = time;
        kept->bounced = view->world->now;
    }
}

/* ---- Choosing ---- */

/* A number that all but surely changes with what is seen in a block, and is 0 if nothing is. */
INLINE uint32_t fingerprint(const impression *present, rgb_planes color, size_t corner,
                            uint32_t seed)
{
    static const uint32_t odd[BLOCK_WIDTH] = {0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F,
                                              0x165667B1, 0x2C1B3C6D, 0x297A2D39, 0x846CA68B};
    const size_t width = (size_t)present->area.width;
    uint32_t print = seed;
    uint32_t any = 0;
    ONE_VECTOR
    for (size_t x = 0; x < BLOCK_WIDTH; x++) {
        uint32_t column = 0;
        for (size_t y = 0; y < BLOCK_HEIGHT; y++) {
            const size_t i = corner + y * width + x;
            const uint32_t seen = present->clarity[i] > 0 ? UINT32_MAX : 0;
            const uint32_t sample = present->look[i] + (uint32_t)float_bits(present->amount[i]) +
                                    2 * (uint32_t)float_bits(color.r[i]) +
                                    4 * (uint32_t)float_bits(color.g[i]) +
                                    8 * (uint32_t)float_bits(color.b[i]);
            column = (column + (sample & seen)) * odd[x];
            column ^= column >> 16;
            any |= seen;
        }
        print += column;
    }
    return (print | 1) & any;
}

KERNEL(choose_seen, (dusk_view * view), (view))
{
    const impression present = view->present;
    const rgb_planes color = view->color;
    const dusk_rect whole = region_blocks(&view->seen, view->seen.grid);
    const uint32_t eye =
        (uint32_t)float_bits(view->eye.gain) * 6 + (uint32_t)float_bits(view->eye.target) * 2;
    FOR_EACH_PART (part, &view->sight.blocks) {
        const dusk_rect blocks = region_blocks(&view->seen, *part);
        const dusk_rect run = region_whole(&view->seen, *part);
        size_t corner = rect_offset(present.area, run.x, run.y);
        uint32_t *last = &view->kept.prints.at[rect_offset(whole, blocks.x, blocks.y)];
        for (int x = blocks.x; x < rect_right(blocks); x++, corner += BLOCK_WIDTH, last++) {
            const uint32_t print = fingerprint(&present, color, corner, eye);
            region_add_block(&view->seen, x, blocks.y, print != 0);
            region_add_block(&view->drawn, x, blocks.y, print != *last);
            *last = print;
        }
    }
}

/* Adds the blocks, of some rows, whose gists have any of some flags. */
KERNEL(choose_by_gist,
       (const dusk_view *view, uint32_t flags, int first_row, int end_row, region *r),
       (view, flags, first_row, end_row, r))
{
    const int width = r->grid.width / BLOCK_WIDTH;
    for (int row = first_row; row < end_row; row++) {
        for (int start = 0; start < width; start += REGION_WORD) {
            const uint32_t *gists =
                &view->kept.gists.at[(size_t)row * (size_t)width + (size_t)start];
            uint32_t bits = 0;
            for (uint32_t i = 0; i < REGION_WORD; i++)
                bits |= (uint32_t)((gists[i] & flags) != 0) << i;
            *region_word(r, start, row) |= bits & (uint32_t)bits_between(0, width - start);
        }
    }
}

/* Zoomed in, a sample of memory and the reach of the blur are larger than a block's slack. */
static void choose_around(dusk_view *view)
{
    dusk_region_list(&view->drawn, visible_area(view));
    FOR_EACH_PART (part, &view->drawn)
        dusk_region_add(&view->drawn, rect_grow(*part, view->shot.scale));
}

static void choose_remembered(dusk_view *view, const dusk_memory *memory)
{
    const int scale = view->shot.scale;
    const dusk_rect pages =
        rect_coarsen(rect_rescale(visible_area(view), scale, MEMORY_SCALE), PAGE_SIDE);
    for (int y = pages.y; y < rect_bottom(pages); y++) {
        for (int x = pages.x; x < rect_right(pages); x++) {
            const page *p = *page_at(memory, x, y);
            if (p)
                dusk_region_add(&view->drawn, rect_rescale(p->used, MEMORY_SCALE, scale));
        }
    }
}

/* The row of blocks that the sweep has come to. */
static int swept_to(double time, const dusk_shot *shot, int rows)
{
    const double sweeps = time / sweep_time(shot);
    return isfinite(sweeps) ? (int)((sweeps - floor(sweeps)) * rows) : 0;
}

static void choose_swept(dusk_view *view, double before)
{
    const dusk_shot *shot = &view->shot;
    const int rows = view->drawn.grid.height / BLOCK_HEIGHT;
    const int from = swept_to(before, shot, rows);
    const int to = swept_to(shot->time, shot, rows);
    choose_by_gist(view->world->isa, view, KNOWN, from, from <= to ? to : rows, &view->drawn);
    choose_by_gist(view->world->isa, view, KNOWN, 0, from <= to ? 0 : to, &view->drawn);
}

void dusk_choose_blocks(dusk_view *view, const dusk_memory *memory, double before)
{
    const isa_level isa = view->world->isa;
    const double elapsed = view->shot.time - before;
    region *seen = &view->seen;
    region *drawn = &view->drawn;
    region *unseen = &view->unseen;
    reset_region(view, seen);
    reset_region(view, drawn);
    reset_region(view, unseen);
    const int rows = drawn->grid.height / BLOCK_HEIGHT;

    choose_seen(isa, view);
    choose_by_gist(isa, view, DUSK_SAMPLE_SEEN, 0, rows, unseen);
    for (size_t i = 0; i < drawn->words.count; i++)
        drawn->words.at[i] |= unseen->words.at[i] ^ seen->words.at[i];
    if (memory && view->shot.scale > MEMORY_SCALE)
        choose_around(view);
    if (view->kept.on_beat)
        choose_by_gist(isa, view, GLOWING, 0, rows, drawn);

    view->kept.exact = !(elapsed > 0 && elapsed < sweep_time(&view->shot) / 2);
    if (view->kept.exact) {
        choose_by_gist(isa, view, KNOWN, 0, rows, drawn);
        if (memory)
            choose_remembered(view, memory);
    } else {
        choose_swept(view, before);
    }

    const dusk_rect worked = worked_area(view);
    reset_region(view, &view->relit);
    for (size_t i = 0; i < drawn->words.count; i++) {
        view->relit.words.at[i] = drawn->words.at[i] & seen->words.at[i];
        unseen->words.at[i] = drawn->words.at[i] & ~seen->words.at[i];
    }
    dusk_region_list(seen, worked);
    dusk_region_list(drawn, worked);
    dusk_region_list(&view->relit, worked);
    dusk_region_list(unseen, worked);
}

/* ---- Keeping track ---- */

INLINE uint32_t gist_of(const uint32_t *look, size_t width)
{
    uint32_t columns[BLOCK_WIDTH] = {0};
    for (size_t y = 0; y < BLOCK_HEIGHT; y++)
        for (size_t x = 0; x < BLOCK_WIDTH; x++)
            columns[x] |= look[y * width + x];
    uint32_t gist = 0;
    for (size_t x = 0; x < BLOCK_WIDTH; x++)
        gist |= columns[x];
    return gist;
}

KERNEL(note_gists, (const dusk_view *view, uint32_t *all), (view, all))
{
    const region *drawn = &view->drawn;
    const dusk_rect area = view->present.area;
    const dusk_rect whole = region_blocks(drawn, drawn->grid);
    uint32_t *gists = view->kept.gists.at;
    FOR_EACH_PART (part, drawn) {
        const dusk_rect blocks = region_blocks(drawn, *part);
        const dusk_rect run = region_whole(drawn, *part);
        const uint32_t *look = &view->look[rect_offset(area, run.x, run.y)];
        uint32_t *gist = &gists[rect_offset(whole, blocks.x, blocks.y)];
        for (size_t i = 0; i < (size_t)blocks.width; i++)
            gist[i] = gist_of(look + i * BLOCK_WIDTH, (size_t)area.width);
    }
    uint32_t sum = 0;
    for (size_t i = 0; i < rect_size(whole); i++)
        sum |= gists[i];
    *all = sum;
}

double dusk_note_blocks(dusk_view *view)
{
    const dusk_shot *shot = &view->shot;
    uint32_t gist;
    note_gists(view->world->isa, view, &gist);
    if (!shot->remember)
        gist = 0; /* memory's clock has stopped */
    if (view->kept.exact)
        view->kept.stirred = -HUGE_VAL;

    double rest = gist & FADING ? fading_step(shot) : HUGE_VAL;
    if (gist & BLURRING)
        rest = fmin(rest, BLURRING_REST);
    if (gist & GLOWING || (shot->bounce && view->kept.bounced != view->world->now))
        rest = fmin(rest, BEAT);
    /* The blur carries a change a little way into blocks that the sweep has yet to reach. */
    if (shot->time - view->kept.stirred <= sweep_time(shot))
        rest = fmin(rest, sweep_time(shot));
    return rest;
}

void dusk_note_marks(dusk_view *view)
{
    upkeep *kept = &view->kept;
    for (size_t i = kept->material_marks; i < view->marks.count && !kept->all_changed; i++) {
        const dusk_mark *mark = &view->marks.at[i];
        const dusk_rect sample = {view->shot.x + mark->column, view->shot.y + 2 * mark->row, 1, 1};
        kept->all_changed = !rect_covers(kept->changed.area, sample);
        dusk_region_add(&kept->changed, sample);
    }
}

const dusk_rect *dusk_view_changes(dusk_view *view, size_t *count)
{
    upkeep *kept = &view->kept;
    const dusk_rect picture = picture_area(view);
    dusk_note_marks(view);
    if (kept->all_changed) {
        kept->whole = (dusk_rect){.width = picture.width, .height = picture.height / 2};
        *count = 1;
    } else {
        dusk_region_list(&kept->changed,
                         (dusk_rect){picture.x, picture.y, picture.width, picture.height / 2 * 2});
        *count = kept->changed.parts.count;
    }
    dusk_rect *parts = kept->all_changed ? &kept->whole : kept->changed.parts.at;
    for (size_t i = 0; i < *count && !kept->all_changed; i++)
        parts[i] = (dusk_rect){parts[i].x - picture.x, (parts[i].y - picture.y) / 2, parts[i].width,
                               parts[i].height / 2};
    if (kept->laid)
        reset_region(view, &kept->changed);
    kept->all_changed = !kept->laid;
    return parts;
}
