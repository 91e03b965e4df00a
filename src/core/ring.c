#include "ring.h"

bool dusk_stencils_hull(const stencil *stencils, size_t count, box *hull)
{
    dusk_rect live = stencils->live;
    box origins = box_around(stencils->origin, 0);
    for (size_t i = 1; i < count; i++) {
        live = rect_join(live, stencils[i].live);
        origins = box_join(origins, box_around(stencils[i].origin, 0));
    }
    *hull = box_join(box_of_samples(live, stencils->scale), origins);
    return live.width > 0;
}

bool dusk_ring_next(ring *r, stencil *stencils, size_t count)
{
    if (r->last)
        return false;
    if (r->number++ > 0) {
        r->reach *= 2;
        for (size_t i = 0; i < count; i++)
            dusk_stencil_shrink(&stencils[i]);
    }
    box hull;
    if (!dusk_stencils_hull(stencils, count, &hull) || (r->number > 1 && box_covers(r->area, hull)))
        return false;
    r->done = r->area;
    r->area = box_meet(hull, box_around(stencils->origin, r->reach));
    r->last = box_covers(r->area, hull);
    return true;
}

void dusk_ring_keep_new(const ring *r, edge_list *found)
{
    if (r->number == 1)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        const edge e = found->at[i];
        found->at[kept] = e;
        kept += !box_overlaps(box_of(e.a, e.b), r->done);
    }
    found->count = kept;
}
