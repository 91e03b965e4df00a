/* Surveying what is in sight, and setting the stage for that alone. */
#include "view.h"

/* Whether two shots can share a survey, and the bounced light that is kept with it. */
static bool same_viewpoint(const dusk_shot *a, const dusk_shot *b)
{
    return same_camera(a, b) && a->sight == b->sight &&
           (!a->sight || vec_equal(snap(a->eye), snap(b->eye))) && a->bounce == b->bounce &&
           a->lightmap == b->lightmap && a->coarse_lightmap == b->coarse_lightmap &&
           a->darksight == b->darksight;
}

void dusk_drop_survey(dusk_view *view)
{
    survey *sight = &view->sight;
    for (size_t i = 0; i < sight->blocks.parts.count; i++)
        dusk_impression_clear(&view->present, sight->blocks.parts.at[i]);
    sight->blocks.parts.count = sight->glowing.count = 0;
    sight->made = 0;
}

void dusk_review_survey(dusk_view *view, const dusk_shot *next)
{
    survey *sight = &view->sight;
    sight->moved = !same_viewpoint(&view->shot, next);
    if (sight->moved || sight->made < view->world->scene || sight->made < view->world->reshaped)
        dusk_drop_survey(view);
}

/* `bits` are the columns, from the left of `rows`, that are in sight on any of them. */
static void take_in(dusk_view *view, dusk_rect rows, uint64_t bits)
{
    while (bits) {
        const bit_run run = take_run(&bits);
        const dusk_rect part = {rows.x + run.first, rows.y, run.end - run.first, rows.height};
        dusk_region_add(&view->sight.blocks, part);
        dusk_stage_want(view->stage, part);
    }
}

/* The strands that cross one row of blocks are taken together. */
static void take_in_strands(dusk_view *view)
{
    const strand_list *strands = &view->sight.reach.strands;
    const int top = view->sight.blocks.grid.y;
    for (size_t i = 0; i < strands->count;) {
        const strand first = strands->at[i];
        const int end = top + (int)(floor_divide(first.y - top, BLOCK_HEIGHT) + 1) * BLOCK_HEIGHT;
        dusk_rect rows = {first.x, first.y, STRIP, 0};
        uint64_t bits = 0;
        for (; i < strands->count && strands->at[i].x == rows.x &&
               strands->at[i].y == rect_bottom(rows) && rect_bottom(rows) < end;
             i++, rows.height++)
            bits |= strands->at[i].bits;
        take_in(view, rows, bits);
    }
}

static uint64_t digest_of(const strand_list *strands)
{
    const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t digest = 0;
    for (size_t i = 0; i < strands->count; i++) {
        const strand *run = &strands->at[i];
        const uint64_t place = (uint64_t)run->x << 32 | (uint64_t)run->y;
        digest = (digest ^ run->bits) * odd + place;
        digest ^= digest >> 32;
    }
    return digest;
}

bool dusk_survey(dusk_view *view)
{
    survey *sight = &view->sight;
    stage *s = view->stage;
    if (sight->made)
        return true;

    const int scale = view->shot.scale;
    const dusk_rect visible = visible_area(view);
    const dusk_rect near = tiles_around(visible, scale, view->world->area);
    const dusk_point *eye = view->shot.sight ? &view->shot.eye : NULL;
    if (!dusk_trace_sight(&s->trace, eye, rect_scale(near, scale), &sight->reach))
        return false;
    /* Kept bounced light must not be uncovered: it may have come from behind a wall. */
    const uint64_t digest = digest_of(&sight->reach.strands);
    sight->moved |= digest != sight->digest;
    sight->digest = digest;

    dusk_stage_open(s, tiles_around(sight->reach.window, scale, near));
    sight->area = rect_meet(s->set.area, worked_area(view));
    reset_region(view, &sight->blocks);
    take_in_strands(view);
    if (!dusk_stage_paint(s) || !dusk_find_faces(view))
        return false;
    dusk_region_list(&sight->blocks, sight->area);
    dusk_note_looks(view);
    sight->made = view->world->now;
    return true;
}

/* Whether any sample of a strand is in sight, or with `seen`, seen. */
static bool strand_shows(const dusk_view *view, const strand *run, bool seen)
{
    const scene *set = &view->stage->set;
    const uint32_t *flags = seen ? view->look : set->traits;
    const dusk_rect area = seen ? view->present.area : set->area;
    const uint32_t wanted = seen ? DUSK_SAMPLE_SEEN : IN_SIGHT;
    for (uint64_t bits = run->bits; bits; bits &= bits - 1)
        if (flags[rect_offset(area, run->x + lowest_bit(bits), run->y)] & wanted)
            return true;
    return false;
}

bool dusk_view_reached(dusk_view *view, dusk_point source, float radius, bool seen)
{
    const dusk_light light = {.at = source, .radius = min_float(radius, DUSK_MAX_RADIUS)};
    if (!point_valid(source) || !(radius > 0) || view->sight.blocks.parts.count == 0)
        return false;
    const dusk_rect reach =
        rect_meet(samples_of(lamp_bounds(&light), view->shot.scale), view->sight.area);
    const dusk_rect window =
        dusk_region_within(seen ? &view->plan.seen : &view->sight.blocks, reach);
    if (window.width == 0)
        return false;

    /* An overlay has taken the stage, and with it what is in sight but dark. */
    const bool any_will_do = !seen && !view->sight.made;
    tracer *t = &view->stage->trace;
    if (!dusk_trace_beam(t, &light, window, &t->passing))
        return true;
    for (size_t i = 0; i < t->passing.strands.count; i++)
        if (any_will_do || strand_shows(view, &t->passing.strands.at[i], seen))
            return true;
    return false;
}
