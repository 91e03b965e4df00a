/* Between a view and a memory, which keeps to one scale whatever the view's is. */
#include "view.h"

/* Of the samples under a larger one: a wall, which may be thin, or else the least clear. */
static size_t representative(const impression *from, dusk_rect block)
{
    size_t chosen = rect_offset(from->area, block.x, block.y);
    for (int y = block.y; y < rect_bottom(block); y++) {
        for (int x = block.x; x < rect_right(block); x++) {
            const size_t at = rect_offset(from->area, x, y);
            if (from->look[at] & WALL && from->clarity[at] > 0)
                return at;
            chosen = from->clarity[at] < from->clarity[chosen] ? at : chosen;
        }
    }
    return chosen;
}

typedef struct {
    impression planes;
    int scale;
    bool stopped; /* memory's clock, so what was last in sight counts as in sight still */
} sheet;

/* A thin wall spills past itself. While it is in sight, the present shows it. */
static bool held_back(const sheet *recalled, size_t at)
{
    const uint32_t look = recalled->planes.look[at];
    return look & THIN && recalled->planes.amount[at] == 0 &&
           (recalled->stopped || !(look & CHANGING));
}

static void copy_sample(const impression *to, size_t at, const impression *from, size_t source)
{
    to->clarity[at] = from->clarity[source];
    to->amount[at] = from->amount[source];
    to->look[at] = from->look[source];
}

static void reduce(const sheet *to, const sheet *from, dusk_rect part)
{
    const int side = from->scale / to->scale;
    for (int y = part.y; y < rect_bottom(part); y++) {
        for (int x = part.x; x < rect_right(part); x++) {
            const dusk_rect block = {x * from->scale / to->scale, y * from->scale / to->scale, side,
                                     side};
            const dusk_rect held = rect_meet(block, from->planes.area);
            const size_t at = rect_offset(to->planes.area, x, y);
            if (held.width > 0)
                copy_sample(&to->planes, at, &from->planes, representative(&from->planes, held));
            else
                to->planes.clarity[at] = 0;
        }
    }
}

static void magnify(const sheet *to, const sheet *from, dusk_rect part)
{
    const impression out = to->planes;
    const impression in = from->planes;
    for (int y = part.y; y < rect_bottom(part); y++) {
        size_t at = rect_offset(out.area, part.x, y);
        size_t source =
            rect_offset(in.area, part.x * from->scale / to->scale, y * from->scale / to->scale);
        int past = part.x * from->scale % to->scale;
        for (int x = 0; x < part.width; x++, at++) {
            copy_sample(&out, at, &in, source);
            if (to->scale > MEMORY_SCALE && held_back(from, source))
                out.clarity[at] = 0;
            past += from->scale;
            source += past >= to->scale;
            past -= past >= to->scale ? to->scale : 0;
        }
    }
}

static void resample(const sheet *to, const sheet *from, dusk_rect part)
{
    (to->scale < from->scale ? reduce : magnify)(to, from, part);
}

/* Memory's samples under some of a view's, in whole vectors. */
static dusk_rect kept_under(const dusk_view *view, dusk_rect samples)
{
    return rect_widen(rect_rescale(samples, view->shot.scale, MEMORY_SCALE), LANES);
}

bool dusk_consult_memory(dusk_view *view, dusk_memory *memory)
{
    const dusk_shot *shot = &view->shot;
    const isa_level isa = view->world->isa;
    if (!memory) {
        FOR_EACH_PART (part, &view->plan.recalled)
            dusk_impression_clear(&view->past, *part);
        return true;
    }

    fading f = dusk_memory_fading(memory, shot);
    f.glow_lag = shot->remember ? (float)(shot->time - view->plan.beat) : 0;

    const bool direct = shot->scale == MEMORY_SCALE;
    const dusk_rect area = kept_under(view, worked_area(view));
    const sheet present = {.planes = view->present, .scale = shot->scale};
    const sheet past = {.planes = view->past, .scale = shot->scale};
    const sheet between = {impression_of(&view->memory_planes, 0, area), MEMORY_SCALE,
                           !shot->remember};
    for (size_t i = 0; shot->remember && i < view->plan.recorded.parts.count; i++) {
        const dusk_rect part = kept_under(view, view->plan.recorded.parts.at[i]);
        if (!direct)
            resample(&between, &present, part);
        if (!dusk_memory_record(memory, isa, f, direct ? &present.planes : &between.planes, part))
            return false;
    }
    FOR_EACH_PART (part, &view->plan.recalled) {
        dusk_memory_recall(memory, isa, f, direct ? &past.planes : &between.planes,
                           kept_under(view, *part));
        if (!direct)
            resample(&past, &between, *part);
    }
    return true;
}
