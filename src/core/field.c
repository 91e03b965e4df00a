#include "field.h"

#include <stdlib.h>

bool dusk_planes_reserve(plane_store *store, size_t count, size_t samples)
{
    /* An odd number of cache lines apart, so that planes do not compete for the same sets. */
    enum { LINE = 16 };
    const size_t pitch = ((samples + LANES + LINE - 1) / LINE | 1) * LINE;
    if (pitch <= store->pitch)
        return true;
    /* Not aligned_alloc, since calloc leaves untouched the pages that no region comes to. */
    const size_t line = LINE * sizeof(uint32_t);
    char *allocation = calloc(count * pitch / LINE + 1, line);
    if (!allocation)
        return false;
    dusk_planes_release(store);
    *store = (plane_store){allocation + -(uintptr_t)allocation % line, pitch, allocation};
    return true;
}

void dusk_planes_release(plane_store *store)
{
    free(store->allocation);
}

/* Rows are mostly a few vectors long, so a call to copy each would cost more than the copying. */
INLINE void copy_row(uint32_t *to, const uint32_t *from, size_t width)
{
    static const uint32_t zeros[2 * LANES];
    size_t x = 0;
    for (; x + 2 * LANES <= width; x += 2 * LANES)
        memcpy(to + x, from ? from + x : zeros, sizeof zeros);
    if (x + LANES <= width) {
        memcpy(to + x, from ? from + x : zeros, LANES * sizeof *zeros);
        x += LANES;
    }
    if (x < width)
        memcpy(to + x, from ? from + x : zeros, (width - x) * sizeof *zeros);
}

void dusk_plane_copy(void *to, dusk_rect to_area, const void *from, dusk_rect from_area,
                     dusk_rect part)
{
    const dusk_rect shared = rect_meet(rect_meet(to_area, from_area), part);
    for (int y = shared.y; y < rect_bottom(shared); y++)
        copy_row((uint32_t *)to + rect_offset(to_area, shared.x, y),
                 (const uint32_t *)from + rect_offset(from_area, shared.x, y),
                 (size_t)shared.width);
}

void dusk_plane_clear(void *plane, dusk_rect area, dusk_rect part)
{
    const dusk_rect shared = rect_meet(area, part);
    for (int y = shared.y; y < rect_bottom(shared); y++)
        copy_row((uint32_t *)plane + rect_offset(area, shared.x, y), NULL, (size_t)shared.width);
}

/* A NULL source is all dark. */
INLINE void fill(field to, const field *given, dusk_rect part)
{
    const field from = given ? *given : to;
    for (int y = part.y; y < rect_bottom(part); y++) {
        const size_t at = rect_offset(to.area, part.x, y);
        const size_t source = rect_offset(from.area, part.x, y);
        VECTORISE
        for (size_t x = 0; x < (size_t)part.width; x++) {
            rgb_store(to.light, at + x, given ? rgb_load(from.light, source + x) : rgb_grey(0));
            to.flow_x[at + x] = given ? from.flow_x[source + x] : 0;
            to.flow_y[at + x] = given ? from.flow_y[source + x] : 0;
        }
    }
}

KERNEL(copy, (const field *to, const field *from, dusk_rect part), (to, from, part))
{
    const field source = *from;
    fill(*to, &source, part);
}

KERNEL(clear, (const field *f, dusk_rect part), (f, part))
{
    fill(*f, NULL, part);
}

void dusk_field_copy(isa_level isa, const field *to, const field *from, dusk_rect part)
{
    copy(isa, to, from, rect_meet(rect_meet(to->area, from->area), part));
}

void dusk_field_clear(isa_level isa, const field *f, dusk_rect part)
{
    clear(isa, f, rect_meet(f->area, part));
}
