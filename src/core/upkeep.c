/*
 * Which blocks of the picture a frame draws again: those that are seen, or were a moment
 * ago. Memory changes too slowly for that, so a band sweeps down it as time passes, and
 * comes round before any change is large enough to show as a step.
 *
 * Bounced light and the afterglow are soft and faint. They move on to a beat, which
 * a step of the eye always strikes, and stand still in the frames between.
 */
#include "view.h"

#define LONGEST_SWEEP 0.5 /* seconds */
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
    return fmin(fading_step(shot), LONGEST_SWEEP);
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

INLINE bool any_clarity(const impression *present, dusk_rect block)
{
    int32_t lit[BLOCK_WIDTH] = {0};
    for (int y = block.y; y < block.y + BLOCK_HEIGHT; y++) {
        const float *row = &present->clarity[rect_offset(present->area, block.x, y)];
        for (int x = 0; x < BLOCK_WIDTH; x++)
            lit[x] |= -(row[x] > 0);
    }
    int32_t any = 0;
    for (int x = 0; x < BLOCK_WIDTH; x++)
        any |= lit[x];
    return any;
}

KERNEL(choose_seen, (dusk_view * view), (view))
{
    const impression present = view->present;
    FOR_EACH_PART (part, &view->sight.blocks) {
        const dusk_rect run = region_place(&view->seen, region_blocks(&view->seen, *part));
        for (vec at = {run.x, run.y}; at.x < rect_right(run); at.x += BLOCK_WIDTH)
            if (any_clarity(&present, (dusk_rect){.x = at.x, .y = at.y}))
                region_add_point(&view->seen, at);
    }
}

static void choose_glowing(dusk_view *view)
{
    const dusk_rect blocks = region_blocks(&view->drawn, view->drawn.grid);
    const uint32_t lively = DUSK_SAMPLE_SEEN | (view->kept.on_beat ? GLOWING : 0U);
    const uint32_t *gist = view->kept.gists.at;
    for (int y = 0; y < blocks.height; y++)
        for (int x = 0; x < blocks.width; x++)
            if (*gist++ & lively)
                region_add_block(&view->drawn, x, y);
}

/* Zoomed in, a sample of memory and the reach of the blur are larger than a block's slack. */
static void choose_around_seen(dusk_view *view)
{
    FOR_EACH_PART (part, &view->seen)
        dusk_region_add(&view->drawn, rect_grow(*part, view->shot.scale));
}

static void choose_remembered(dusk_view *view, const dusk_memory *memory, int first_row,
                              int end_row)
{
    const int scale = view->shot.scale;
    region *drawn = &view->drawn;
    const dusk_rect rows = rect_between(0, first_row, drawn->grid.width / BLOCK_WIDTH, end_row);
    const dusk_rect band = rect_meet(region_place(drawn, rows), visible_area(view));
    const dusk_rect pages = rect_coarsen(rect_rescale(band, scale, MEMORY_SCALE), PAGE_SIDE);
    for (int y = pages.y; y < rect_bottom(pages); y++) {
        for (int x = pages.x; x < rect_right(pages); x++) {
            const page *p = *page_at(memory, x, y);
            if (p)
                dusk_region_add(drawn, rect_meet(rect_rescale(p->used, MEMORY_SCALE, scale), band));
        }
    }
}

/* The row of blocks that the sweep has come to. */
static int swept_to(double time, const dusk_shot *shot, int rows)
{
    const double sweeps = time / sweep_time(shot);
    return isfinite(sweeps) ? (int)((sweeps - floor(sweeps)) * rows) : 0;
}

static void choose_swept(dusk_view *view, const dusk_memory *memory, double before)
{
    const dusk_shot *shot = &view->shot;
    const int rows = view->drawn.grid.height / BLOCK_HEIGHT;
    const int from = swept_to(before, shot, rows);
    const int to = swept_to(shot->time, shot, rows);
    if (view->kept.exact) {
        choose_remembered(view, memory, 0, rows);
    } else if (from <= to) {
        choose_remembered(view, memory, from, to);
    } else {
        choose_remembered(view, memory, from, rows);
        choose_remembered(view, memory, 0, to);
    }
}

void dusk_choose_blocks(dusk_view *view, const dusk_memory *memory, double before)
{
    const double elapsed = view->shot.time - before;
    view->kept.exact = !memory || !(elapsed > 0 && elapsed < sweep_time(&view->shot) / 2);
    reset_region(view, &view->seen);
    reset_region(view, &view->drawn);
    choose_seen(view->world->isa, view);
    dusk_region_list(&view->seen, visible_area(view));
    choose_glowing(view);
    if (memory)
        choose_swept(view, memory, before);

    if (memory && view->shot.scale > MEMORY_SCALE)
        choose_around_seen(view);

    reset_region(view, &view->unseen);
    for (size_t i = 0; i < view->drawn.words.count; i++) {
        view->unseen.words.at[i] = view->drawn.words.at[i] & ~view->seen.words.at[i];
        view->drawn.words.at[i] |= view->seen.words.at[i];
    }

    dusk_region_list(&view->unseen, visible_area(view));
    dusk_region_list(&view->drawn, visible_area(view));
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
        const dusk_rect run = region_place(drawn, blocks);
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
        rest = fmin(rest, LONGEST_SWEEP);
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
