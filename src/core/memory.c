/* Recording and recalling, frame by frame. */
#include "memory.h"

#include <stdlib.h>

#define FORGOTTEN 0.05F /* the clarity at which memory is black */
#define EXPLORED 0.62F  /* the share that an explorer keeps */
#define HAZE_TIME 8.0F  /* seconds until memory is fully blurred */

/* Just after a thing is lost to sight it is paler, by its light up to a limit. */
#define AFTERGLOW_GAIN 6.0F
#define AFTERGLOW_LIMIT 1.2F
#define AFTERGLOW_TIME 0.4F

fading dusk_memory_fading(const dusk_memory *memory, const dusk_shot *shot)
{
    return (fading){.now = (float)memory->clock,
                    .rate = 1 / max_float(shot->half_life, 1e-3F),
                    .least = shot->explorer ? EXPLORED : 0};
}

INLINE float share_left(fading f, float age)
{
    return max_float(halved(age * f.rate), f.least);
}

KERNEL(close_page, (page * p, dusk_rect whole, float now), (p, whole, now))
{
    float *time = &p->time[rect_offset(whole, whole.x, p->open.y)];
    for (size_t i = 0; i < (size_t)p->open.height * PAGE_SIDE; i++)
        time[i] = min_float(time[i], now);
    p->open = (dusk_rect){0};
}

void dusk_memory_advance(dusk_memory *memory, const dusk_shot *shot)
{
    if (memory->running && shot->remember)
        memory->clock += fmax(shot->time - memory->last_frame, 0);
    memory->last_frame = shot->time;
    memory->running = shot->remember;
}

void dusk_memory_lose_sight(dusk_memory *memory, isa_level isa)
{
    const dusk_rect pages = rect_coarsen(memory->open, PAGE_SIDE);
    for (int y = pages.y; y < rect_bottom(pages); y++)
        for (int x = pages.x; x < rect_right(pages); x++)
            if (*page_at(memory, x, y) && (*page_at(memory, x, y))->open.width > 0)
                close_page(isa, *page_at(memory, x, y), page_area(x, y), (float)memory->clock);
    memory->open = (dusk_rect){0};
}

/* A dim glimpse updates how a thing looks, but does not spoil a clearer memory of it. */
KERNEL(record_page, (page * p, dusk_rect whole, dusk_rect part, const impression *given, fading f),
       (p, whole, part, given, f))
{
    const impression seen = *given;
    for (int y = part.y; y < rect_bottom(part); y++) {
        const size_t to = rect_offset(whole, part.x, y);
        const size_t from = rect_offset(seen.area, part.x, y);
        FOR_EACH_LANE (x, 0, (size_t)part.width) {
            const float clarity = seen.clarity[from + x];
            const float level = seen.amount[from + x];
            const uint32_t look = seen.look[from + x] & KEPT_LOOK;
            const float old_clarity = p->clarity[to + x];
            const float old_time = min_float(p->time[to + x], f.now);
            const float old_level = p->level[to + x];
            const uint32_t old_look = p->look[to + x];
            const float kept = old_clarity * share_left(f, f.now - old_time);
            const bool clearer = (clarity > 0) & (clarity >= kept);
            p->clarity[to + x] = clearer ? clarity : old_clarity;
            p->time[to + x] = clearer ? INFINITY : old_time;
            p->level[to + x] = clearer ? level : old_level;
            p->look[to + x] = clarity > 0 ? look : old_look;
        }
    }
}

page *dusk_memory_open_page(dusk_memory *memory, int x, int y, dusk_rect part)
{
    page **p = page_at(memory, x, y);
    if (!*p)
        *p = calloc(1, sizeof **p);
    if (*p)
        (*p)->used = rect_join((*p)->used, part);
    return *p;
}

bool dusk_memory_record(dusk_memory *memory, isa_level isa, fading f, const impression *seen,
                        dusk_rect part)
{
    const dusk_rect pages = rect_coarsen(part, PAGE_SIDE);
    memory->open = rect_join(memory->open, part);
    for (int y = pages.y; y < rect_bottom(pages); y++) {
        for (int x = pages.x; x < rect_right(pages); x++) {
            const dusk_rect piece = rect_meet(page_area(x, y), part);
            page *p = dusk_memory_open_page(memory, x, y, piece);
            if (!p)
                return false;
            p->open = rect_join(p->open, piece);
            record_page(isa, p, page_area(x, y), piece, seen, f);
        }
    }
    return true;
}

KERNEL(recall_page,
       (const page *p, dusk_rect whole, dusk_rect part, const impression *given, fading f),
       (p, whole, part, given, f))
{
    const impression out = *given;
    for (int y = part.y; y < rect_bottom(part); y++) {
        const size_t from = rect_offset(whole, part.x, y);
        const size_t to = rect_offset(out.area, part.x, y);
        FOR_EACH_LANE (x, 0, (size_t)part.width) {
            const float elapsed = f.now - p->time[from + x];
            const float age = at_least(elapsed, 0);
            const float share = share_left(f, age);
            const float clarity = ramp(p->clarity[from + x] * share, FORGOTTEN, 1);
            const float fresh = ramp(age - f.glow_lag, AFTERGLOW_TIME, 0);
            const float glow = at_most(p->level[from + x] * AFTERGLOW_GAIN, AFTERGLOW_LIMIT);
            const bool lost = (elapsed >= 0) & (clarity > 0);
            const uint32_t change = (fresh > 0 ? GLOWING : 0U) | (age < HAZE_TIME ? BLURRING : 0U) |
                                    (share > f.least ? FADING : 0);

            out.clarity[to + x] = clarity * (1 + glow * fresh * fresh * (lost ? 1.0F : 0.0F));
            out.amount[to + x] = ramp(age, 0, HAZE_TIME);
            out.look[to + x] = p->look[from + x] | (lost ? change : 0);
        }
    }
}

void dusk_memory_recall(const dusk_memory *memory, isa_level isa, fading f, const impression *out,
                        dusk_rect part)
{
    const dusk_rect pages = rect_coarsen(part, PAGE_SIDE);
    for (int y = pages.y; y < rect_bottom(pages); y++) {
        for (int x = pages.x; x < rect_right(pages); x++) {
            const page *p = *page_at(memory, x, y);
            const dusk_rect piece = rect_meet(page_area(x, y), part);
            if (p)
                recall_page(isa, p, page_area(x, y), piece, out, f);
            else
                dusk_impression_clear(out, piece);
        }
    }
}

void dusk_impression_clear(const impression *planes, dusk_rect part)
{
    dusk_plane_clear(planes->clarity, planes->area, part);
    dusk_plane_clear(planes->amount, planes->area, part);
    dusk_plane_clear(planes->look, planes->area, part);
}
