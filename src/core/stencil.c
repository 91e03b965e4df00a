#include "stencil.h"

KERNEL(fill_disc, (const stencil *s), (s))
{
    const vec corner = stencil_corner(s);
    const column_span columns = live_span(s);
    const double centre = -(double)corner.x / UNIT + 0.5;
    const double top = (double)corner.y / UNIT;
    const double square = s->reach * s->reach;
    const int32_t rows = (int32_t)s->words.count;
    uint64_t *words = s->words.at;
    VECTORISE
    for (int32_t row = 0; row < rows; row++) {
        const double depth = top + row;
        const double chord = sqrt(square - min_double(depth * depth, square)) + 0.01;
        words[row] = columns_from(centre - chord, columns) &
                     ~columns_from(centre + chord, columns) & columns.all;
    }
}

bool dusk_stencil_fill(stencil *s, isa_level isa, vec origin, int scale, dusk_rect area,
                       float radius)
{
    const size_t count = (size_t)(area.height + ROW_GROUP - 1) / ROW_GROUP * ROW_GROUP;
    if (!RESERVE(s->words, count))
        return false;
    s->origin = origin;
    s->scale = scale;
    s->reach = (double)radius * scale;
    s->area = s->live = area;
    s->words.count = count;
    if (radius < ENDLESS) {
        fill_disc(isa, s);
    } else {
        for (size_t row = 0; row < count; row++)
            s->words.at[row] = bits_between(0, area.width);
    }
    for (size_t row = (size_t)area.height; row < count; row++)
        s->words.at[row] = 0;
    return true;
}

bool dusk_stencil_copy(stencil *s, const stencil *from, vec origin)
{
    if (!RESERVE(s->words, from->words.count))
        return false;
    const float apart = distance_between(unsnap(origin), unsnap(from->origin));
    s->origin = origin;
    s->scale = from->scale;
    s->reach = from->reach + (double)apart * from->scale;
    s->area = from->area;
    s->live = from->live;
    s->words.count = from->words.count;
    memmove(s->words.at, from->words.at, s->words.count * sizeof *s->words.at);
    return true;
}

void dusk_stencil_shrink(stencil *s)
{
    const uint64_t *words = s->words.at;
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
