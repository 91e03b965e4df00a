#include "stencil.h"

KERNEL(fill_disc, (const stencil *s), (s))
{
    const vec corner = stencil_corner(s);
    const column_span columns = live_span(s);
    const double centre = -(double)corner.x / UNIT + 0.5;
    const double top = (double)corner.y / UNIT;
    const double square = s->reach * s->reach;
    const int32_t rows = (s->area.height + ROW_GROUP - 1) / ROW_GROUP * ROW_GROUP;
    uint64_t *words = s->words;
    VECTORISE
    for (int32_t row = 0; row < rows; row++) {
        const double depth = top + row;
        const double chord = sqrt(square - min_double(depth * depth, square)) + 0.01;
        words[row] = columns_from(centre - chord, columns) &
                     ~columns_from(centre + chord, columns) & columns.all;
    }
}

/* Makes room for the words of an area. */
static bool place(stencil *s, vec origin, int scale, dusk_rect area)
{
    if (!RESERVE(s->store, (size_t)area.height + 2 * (size_t)ROW_GROUP))
        return false;
    s->origin = origin;
    s->scale = scale;
    s->area = s->live = area;
    s->words = s->store.at + ROW_GROUP;
    memset(s->store.at, 0, ROW_GROUP * sizeof *s->words);
    return true;
}

bool dusk_stencil_fill(stencil *s, isa_level isa, vec origin, int scale, dusk_rect area,
                       float radius)
{
    if (!place(s, origin, scale, area))
        return false;
    s->reach = (double)radius * scale;
    if (radius < ENDLESS) {
        fill_disc(isa, s);
    } else {
        for (int row = 0; row < area.height; row++)
            s->words[row] = bits_between(0, area.width);
    }
    memset(s->words + area.height, 0, ROW_GROUP * sizeof *s->words);
    return true;
}

bool dusk_stencil_copy(stencil *s, const stencil *from, vec origin)
{
    const float apart = distance_between(unsnap(origin), unsnap(from->origin));
    if (!place(s, origin, from->scale, from->area))
        return false;
    s->reach = from->reach + (double)apart * from->scale;
    memmove(s->words, from->words, ((size_t)s->area.height + ROW_GROUP) * sizeof *s->words);
    return true;
}

void dusk_stencil_shrink(stencil *s)
{
    const uint64_t *words = s->words;
    int top = s->live.y - s->area.y;
    int bottom = top + s->live.height;
    uint64_t columns = 0;
    for (int row = top; row < bottom; row++)
        columns |= words[row];
    if (!columns) {
        s->live = (dusk_rect){0};
        return;
    }
    while (!words[top])
        top++;
    while (!words[bottom - 1])
        bottom--;
    s->live = rect_between(s->area.x + lowest_bit(columns), s->area.y + top,
                           s->area.x + highest_bit(columns) + 1, s->area.y + bottom);
}
