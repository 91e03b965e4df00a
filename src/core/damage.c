/* Which cells of a view's picture have changed since its caller last asked. */
#include "view.h"

void dusk_note_marks(dusk_view *view)
{
    damage *d = &view->damage;
    for (size_t i = view->material_marks; i < view->marks.count && !d->everywhere; i++) {
        const vec at = mark_sample(view, &view->marks.at[i]);
        d->everywhere = !rect_holds(d->blocks.grid, at.x, at.y);
        region_add_point(&d->blocks, at);
    }
}

const dusk_rect *dusk_view_changes(dusk_view *view, size_t *count)
{
    damage *d = &view->damage;
    dusk_rect picture = picture_area(view);
    picture.height -= picture.height % 2;
    dusk_note_marks(view);

    dusk_rect *parts = &d->whole;
    if (d->everywhere) {
        d->whole = picture;
        *count = rect_size(picture) > 0;
    } else {
        dusk_region_list(&d->blocks, picture);
        parts = d->blocks.parts.at;
        *count = d->blocks.parts.count;
    }
    for (size_t i = 0; i < *count; i++)
        parts[i] = (dusk_rect){parts[i].x - picture.x, (parts[i].y - picture.y) / 2, parts[i].width,
                               parts[i].height / 2};
    if (view->laid)
        reset_region(view, &d->blocks);
    d->everywhere = !view->laid;
    return parts;
}
