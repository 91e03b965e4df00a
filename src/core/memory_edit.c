/* A memory's life outside frames: making, asking, revealing and forgetting. */
#include "memory.h"
#include "stage.h"

#include <assert.h>
#include <stdlib.h>

dusk_status dusk_memory_new(const dusk_world *world, dusk_memory **memory)
{
    dusk_memory *made = calloc(1, sizeof *made);
    *memory = NULL;
    if (!made)
        return DUSK_NO_MEMORY;
    made->samples = rect_scale(world->area, MEMORY_SCALE);
    made->chunks = rect_coarsen(world->area, CHUNK);
    assert(rect_size(made->chunks) > 0);
    made->pages = calloc(rect_size(made->chunks), sizeof(page *));
    if (!made->pages) {
        free(made);
        return DUSK_NO_MEMORY;
    }
    *memory = made;
    return DUSK_OK;
}

void dusk_pages_free(page **pages, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(pages[i]);
    free(pages);
}

void dusk_memory_free(dusk_memory *memory)
{
    if (!memory)
        return;
    dusk_pages_free(memory->pages, rect_size(memory->chunks));
    free(memory->ghosts.at);
    free(memory);
}

dusk_recollection dusk_memory_at(const dusk_memory *memory, dusk_point at)
{
    if (!point_valid(at))
        return (dusk_recollection){0};
    const dusk_rect sample = samples_of(box_around(snap(at), 0), MEMORY_SCALE);
    const dusk_rect place = rect_coarsen(sample, PAGE_SIDE);
    const page *p =
        rect_covers(memory->samples, sample) ? *page_at(memory, place.x, place.y) : NULL;
    const size_t i = rect_offset(page_area(place.x, place.y), sample.x, sample.y);
    if (!p || p->clarity[i] == 0)
        return (dusk_recollection){0};
    return (dusk_recollection){.level = p->clarity[i],
                               .age = max_float((float)memory->clock - p->time[i], 0),
                               .wall = p->look[i] & WALL,
                               .material = (uint16_t)(p->look[i] & MATERIAL)};
}

/* The samples of any area at all that are on the map. */
static dusk_rect samples_within(const dusk_memory *memory, dusk_rect area)
{
    const dusk_rect map = rect_coarsen(memory->samples, MEMORY_SCALE);
    const int64_t right = (int64_t)area.x + area.width;
    const int64_t bottom = (int64_t)area.y + area.height;
    if (right <= 0 || bottom <= 0)
        return (dusk_rect){0};
    return rect_scale(rect_between(max_int(area.x, 0), max_int(area.y, 0),
                                   right < map.width ? (int)right : map.width,
                                   bottom < map.height ? (int)bottom : map.height),
                      MEMORY_SCALE);
}

/* Whether anyone could see it: solid rock shows only for a tile beside open ground. */
static bool exposed(const stage *s, int x, int y)
{
    const scene *set = &s->set;
    const dusk_rect near =
        rect_meet(rect_grow((dusk_rect){x, y, 1, 1}, MEMORY_SCALE), stage_painted(s));
    for (int j = near.y; j < rect_bottom(near); j++) {
        for (int i = near.x; i < rect_right(near); i++) {
            const size_t at = rect_offset(set->area, i, j);
            if (!(set->traits[at] & SOLID) && set->paint[at] & COLOR_BITS)
                return true;
        }
    }
    return false;
}

static bool reveal_page(dusk_memory *memory, vec place, dusk_rect part, const stage *s)
{
    const scene *set = &s->set;
    const dusk_rect whole = page_area(place.x, place.y);
    page *p = NULL;
    for (int y = part.y; y < rect_bottom(part); y++) {
        for (int x = part.x; x < rect_right(part); x++) {
            const size_t from = rect_offset(set->area, x, y);
            const size_t to = rect_offset(whole, x, y);
            if (!(set->paint[from] & COLOR_BITS) || !exposed(s, x, y))
                continue;
            p = p ? p : dusk_memory_open_page(memory, place.x, place.y, part);
            if (!p)
                return false;
            p->clarity[to] = 1;
            p->level[to] = 0;
            p->time[to] = (float)memory->clock;
            p->look[to] = look_of(set->traits[from], rgb_unpack(set->paint[from]));
        }
    }
    return true;
}

dusk_status dusk_memory_reveal(dusk_memory *memory, dusk_world *world, dusk_rect area)
{
    if (!memory_fits(memory, world))
        return DUSK_INVALID;
    memory->shown_by = 0;
    const dusk_rect samples = samples_within(memory, area);
    const dusk_rect pages = rect_coarsen(samples, PAGE_SIDE);
    for (int y = pages.y; y < rect_bottom(pages); y++) {
        for (int x = pages.x; x < rect_right(pages); x++) {
            const dusk_rect part = rect_meet(page_area(x, y), samples);
            const dusk_rect tiles = tiles_around(part, MEMORY_SCALE, world->area);
            stage *s = dusk_world_stage(world, tiles, false);
            if (!s || !dusk_stage_set(s, tiles) || !reveal_page(memory, (vec){x, y}, part, s))
                return DUSK_NO_MEMORY;
        }
    }
    return DUSK_OK;
}

void dusk_memory_forget(dusk_memory *memory, dusk_rect area)
{
    memory->shown_by = 0;
    const dusk_rect samples = samples_within(memory, area);
    const dusk_rect pages = rect_coarsen(samples, PAGE_SIDE);
    for (int y = pages.y; y < rect_bottom(pages); y++) {
        for (int x = pages.x; x < rect_right(pages); x++) {
            page **p = page_at(memory, x, y);
            if (*p && rect_covers(samples, rect_meet((*p)->used, memory->samples))) {
                free(*p);
                *p = NULL;
            } else if (*p) {
                dusk_plane_clear((*p)->clarity, page_area(x, y), samples);
            }
        }
    }
    for (size_t i = 0; i < memory->ghosts.count; i++)
        if (dusk_memory_at(memory, memory->ghosts.at[i].was.at).level == 0)
            memory->ghosts.at[i].was.glyph = 0;
}
