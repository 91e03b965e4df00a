/* Surveying what is in sight, and setting the stage for that alone. */
#include "view.h"

static bool survey_holds(const dusk_view *view, const dusk_shot *next)
{
    const dusk_shot *last = &view->shot;
    const dusk_world *world = view->world;
    const revision made = view->sight.made;
    return made >= world->scene && made >= world->reshaped && same_camera(last, next) &&
           last->sight == next->sight &&
           (!next->sight || vec_equal(snap(last->eye), snap(next->eye))) &&
           last->bounce == next->bounce && last->lightmap == next->lightmap &&
           last->coarse_lightmap == next->coarse_lightmap;
}

void dusk_review_survey(dusk_view *view, const dusk_shot *next)
{
    region *blocks = &view->sight.blocks;
    if (survey_holds(view, next))
        return;
    for (size_t i = 0; i < blocks->parts.count; i++)
        dusk_impression_clear(&view->present, blocks->parts.at[i]);
    blocks->parts.count = 0;
    view->sight.made = 0;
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

    dusk_stage_open(s, tiles_around(sight->reach.window, scale, near));
    sight->area = rect_meet(s->set.area, visible);
    reset_region(view, &sight->blocks);
    take_in_strands(view);
    if (!dusk_stage_paint(s) || !dusk_find_faces(view))
        return false;
    dusk_region_list(&sight->blocks, sight->area);
    sight->made = view->world->now;
    return true;
}
