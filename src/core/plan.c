#include "view.h"

/* In seconds. */
#define BEAT 0.1
#define BEAT_SLACK 0.01 /* so that frames a beat apart all fall on it */
#define LONGEST_SWEEP 1.0
#define BLURRING_REST 0.5
#define SHORTEST_REST 0.05

enum { SWEEPS_PER_HALF_LIFE = 32 };

static double fading_step(const dusk_shot *shot)
{
    return fmax((double)shot->half_life / SWEEPS_PER_HALF_LIFE, SHORTEST_REST);
}

static double sweep_time(const dusk_shot *shot)
{
    return shot->half_life > 0 ? fmin(fading_step(shot), LONGEST_SWEEP) : LONGEST_SWEEP;
}

void dusk_plan_time(dusk_view *view, double before)
{
    plan *p = &view->plan;
    const double time = view->shot.time;
    const double since = time - p->beat;
    p->exact = !(time > before && since < sweep_time(&view->shot) / 2);
    p->on_beat = p->exact || view->sight.moved || since >= BEAT - BEAT_SLACK;
    if (p->on_beat) {
        p->last_beat = p->beat;
        p->beat = time;
        p->bounced = view->world->now;
    }
}

/* ---- Choosing blocks ---- */

INLINE uint32_t stir(uint32_t sum, uint32_t value, uint32_t odd)
{
    const uint32_t product = (sum + value) * odd;
    return product ^ product >> 16;
}

INLINE fingerprint fingerprint_of(const impression *present, rgb_planes color, size_t corner)
{
    static const uint32_t odd[BLOCK_WIDTH] = {0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F,
                                              0x165667B1, 0x2C1B3C6D, 0x297A2D39, 0x846CA68B};
    const size_t width = (size_t)present->area.width;
    fingerprint sum = {0};
    uint32_t any = 0;
    ONE_VECTOR
    for (size_t x = 0; x < BLOCK_WIDTH; x++) {
        fingerprint column = {0};
        for (size_t y = 0; y < BLOCK_HEIGHT; y++) {
            const size_t i = corner + y * width + x;
            const uint32_t seen = present->clarity[i] > 0 ? UINT32_MAX : 0;
            const uint32_t thing = present->look[i] + (uint32_t)float_bits(present->clarity[i]);
            const uint32_t light =
                (uint32_t)float_bits(present->amount[i]) + 2 * (uint32_t)float_bits(color.r[i]) +
                4 * (uint32_t)float_bits(color.g[i]) + 8 * (uint32_t)float_bits(color.b[i]);
            column.things = stir(column.things, thing & seen, odd[x]);
            column.light = stir(column.light, light & seen, odd[x]);
            any |= seen;
        }
        sum.things += column.things;
        sum.light += column.light;
    }
    return (fingerprint){(sum.things | 1) & any, sum.light};
}

/* Goes by fingerprints. */
KERNEL(choose_changed, (dusk_view * view), (view))
{
    plan *p = &view->plan;
    const impression present = view->present;
    const rgb_planes color = view->color;
    const uint32_t eye =
        stir((uint32_t)float_bits(view->eye.gain) * 3, (uint32_t)float_bits(view->eye.target), 1);

    FOR_EACH_PART (part, &view->sight.blocks) {
        const dusk_rect blocks = region_blocks(&p->seen, *part);
        size_t corner = rect_offset(present.area, part->x, region_whole(&p->seen, *part).y);
        fingerprint *last = &p->prints.at[region_number(&p->seen, blocks.x, blocks.y)];
        for (int x = blocks.x; x < rect_right(blocks); x++, corner += BLOCK_WIDTH, last++) {
            fingerprint now = fingerprint_of(&present, color, corner);
            now.light += now.things ? eye : 0;
            region_add_block(&p->seen, x, blocks.y, now.things != 0);
            region_add_block(&p->recalled, x, blocks.y, now.things != last->things);
            region_add_block(&p->drawn, x, blocks.y, now.light != last->light);

            *last = now;
        }
    }
}

/* Adds the blocks, of some rows, whose gists have any of some flags. Reads a word past the end. */
KERNEL(choose_by_gist, (const plan *p, uint32_t flags, int first_row, int end_row, region *r),
       (p, flags, first_row, end_row, r))
{
    const int width = r->grid.width / BLOCK_WIDTH;
    for (int row = first_row; row < end_row; row++) {
        for (int start = 0; start < width; start += REGION_WORD) {
            const uint32_t *gists = &p->gists.at[region_number(r, start, row)];
            uint32_t bits = 0;
            for (uint32_t i = 0; i < REGION_WORD; i++)
                bits |= (uint32_t)((gists[i] & flags) != 0) << i;
            *region_word(r, start, row) |= bits & (uint32_t)bits_between(0, width - start);
        }
    }
}

/* Zoomed in, a sample of memory and the reach of the blur are larger than a block's slack. */
static void choose_around(const dusk_view *view, region *r)
{
    dusk_region_list(r, worked_area(view));
    FOR_EACH_PART (part, r)
        dusk_region_add(r, rect_grow(*part, view->shot.scale));
}

static void choose_remembered(dusk_view *view, const dusk_memory *memory)
{
    const int scale = view->shot.scale;
    const dusk_rect pages =
        rect_coarsen(rect_rescale(visible_area(view), scale, MEMORY_SCALE), PAGE_SIDE);
    for (int y = pages.y; y < rect_bottom(pages); y++) {
        for (int x = pages.x; x < rect_right(pages); x++) {
            const page *kept = *page_at(memory, x, y);
            if (kept)
                dusk_region_add(&view->plan.recalled,
                                rect_rescale(kept->used, MEMORY_SCALE, scale));
        }
    }
}

/* The row of blocks that the sweep has come to. */
static int swept_to(double time, const dusk_shot *shot, int rows)
{
    const double sweeps = time / sweep_time(shot);
    return isfinite(sweeps) ? (int)((sweeps - floor(sweeps)) * rows) : 0;
}

static void choose_swept(dusk_view *view, const dusk_memory *memory)
{
    plan *p = &view->plan;
    const dusk_shot *shot = &view->shot;
    const isa_level isa = view->world->isa;
    const int rows = p->recalled.grid.height / BLOCK_HEIGHT;
    if (p->exact) {
        choose_by_gist(isa, p, KNOWN, 0, rows, &p->recalled);
        if (memory)
            choose_remembered(view, memory);
    } else {
        const int from = swept_to(p->last_beat, shot, rows);
        const int to = swept_to(shot->time, shot, rows);
        choose_by_gist(isa, p, KNOWN, from, from <= to ? to : rows, &p->recalled);
        choose_by_gist(isa, p, KNOWN, 0, from <= to ? 0 : to, &p->recalled);
    }
}

void dusk_plan_blocks(dusk_view *view, const dusk_memory *memory)
{
    plan *p = &view->plan;
    const isa_level isa = view->world->isa;
    region *const listed[] = {&p->drawn, &p->relit, &p->unseen, &p->recalled, &p->recorded};
    const size_t count = sizeof listed / sizeof(region *);
    reset_region(view, &p->seen);
    for (size_t i = 0; i < count; i++)
        reset_region(view, listed[i]);
    const int rows = p->seen.grid.height / BLOCK_HEIGHT;
    const size_t words = p->seen.words.count;
    const uint32_t *seen = p->seen.words.at;
    uint32_t *drawn = p->drawn.words.at;
    uint32_t *recalled = p->recalled.words.at;
    uint32_t *recorded = p->recorded.words.at;

    choose_changed(isa, view);
    choose_by_gist(isa, p, DUSK_SAMPLE_SEEN, 0, rows, &p->recorded); /* so far, what was seen */
    for (size_t i = 0; i < words; i++)
        recalled[i] |= (recorded[i] ^ seen[i]) | (p->on_beat ? drawn[i] : 0);
    if (view->shot.scale > MEMORY_SCALE) {
        choose_around(view, &p->recalled);
        choose_around(view, &p->drawn);
    }
    if (p->on_beat) {
        choose_by_gist(isa, p, GLOWING, 0, rows, &p->recalled);
        choose_swept(view, memory);
    }

    for (size_t i = 0; i < words; i++) {
        drawn[i] |= recalled[i];
        recorded[i] = recalled[i] & (recorded[i] | seen[i]);
        p->relit.words.at[i] = drawn[i] & seen[i];
        p->unseen.words.at[i] = drawn[i] & ~seen[i];
    }
    for (size_t i = 0; i < count; i++)
        dusk_region_list(listed[i], worked_area(view));
}

/* ---- Looking ahead ---- */

INLINE uint32_t gist_of(const uint32_t *look, size_t width)
{
    uint32_t gist = 0;
    ONE_VECTOR
    for (size_t x = 0; x < BLOCK_WIDTH; x++)
        for (size_t y = 0; y < BLOCK_HEIGHT; y++)
            gist |= look[y * width + x];
    return gist;
}

/* A look changes only where memory is consulted. Returns every gist, ORed together. */
KERNEL(note_gists, (const dusk_view *view, uint32_t *all), (view, all))
{
    const region *r = &view->plan.recalled;
    const dusk_rect area = view->present.area;
    uint32_t *gists = view->plan.gists.at;
    FOR_EACH_PART (part, r) {
        const dusk_rect blocks = region_blocks(r, *part);
        const uint32_t *look = &view->look[rect_offset(area, part->x, region_whole(r, *part).y)];
        uint32_t *gist = &gists[region_number(r, blocks.x, blocks.y)];
        for (size_t i = 0; i < (size_t)blocks.width; i++)
            gist[i] = gist_of(look + i * BLOCK_WIDTH, (size_t)area.width);
    }
    uint32_t sum = 0;
    for (size_t i = 0, count = region_size(r); i < count; i++)
        sum |= gists[i];
    *all = sum;
}

double dusk_plan_ahead(dusk_view *view)
{
    plan *p = &view->plan;
    const dusk_shot *shot = &view->shot;
    uint32_t gist;
    note_gists(view->world->isa, view, &gist);
    if (!shot->remember)
        gist = 0; /* memory's clock has stopped */
    if (p->exact)
        p->stirred = -HUGE_VAL;

    double rest = gist & FADING ? fading_step(shot) : HUGE_VAL;
    if (gist & BLURRING)
        rest = fmin(rest, BLURRING_REST);
    if (gist & GLOWING || (shot->bounce && p->bounced != view->world->now))
        rest = fmin(rest, BEAT);
    if (p->beat - p->stirred <= sweep_time(shot)) /* the blur may not be mended everywhere yet */
        rest = fmin(rest, sweep_time(shot));
    return rest;
}
