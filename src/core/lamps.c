/* Putting a world's lamps on a stage. Each keeps its beam until it moves or a wall does. */
#include "stage.h"

#include <stdlib.h>

/* A beam is traced this many tiles beyond what is needed, so that it lasts while the view moves. */
enum { BEAM_MARGIN = CHUNK };

/* Bodies this many tiles outside the window still cast shadows into it. */
enum { BODY_MARGIN = 12 };

/* Lamps are summed a band of this many tiles at a time, while its part of the field is in cache. */
enum { BAND = 8, ID_BITS = 32 };

static bool choose_none(stage *s)
{
    const size_t lamps = s->trace.world->lamps.count + 1;
    s->chosen.count = 0;
    if (!RESERVE(s->beams, lamps))
        return false;
    while (s->beams.count < lamps)
        s->beams.at[s->beams.count++] = (kept_beam){0};
    return true;
}

static bool choose(stage *s, layer which, dusk_role role, box area)
{
    const dusk_world *world = s->trace.world;
    s->found.count = 0;
    if (!dusk_index_gather(&world->index, which, area, &s->found))
        return false;
    for (size_t i = 0; i < s->found.count; i++) {
        const dusk_id id = s->found.at[i].owner;
        const lamp *near = pool_get(&world->lamps, id);
        const uint64_t band = (uint32_t)(near->is.at.y + DUSK_MAX_COORDINATE) / BAND;
        if (near->is.role == role && near->is.intensity > 0 &&
            !PUSH(s->chosen, band << ID_BITS | id))
            return false;
    }
    return true;
}

static int by_value(const void *a, const void *b)
{
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Each once, and in an order that owes nothing to the window or to the index's history. */
static void put_in_order(stage *s)
{
    uint64_t *keys = s->chosen.at;
    if (s->chosen.count < 2)
        return;
    qsort(keys, s->chosen.count, sizeof *keys, by_value);
    size_t count = 1;
    for (size_t i = 1; i < s->chosen.count; i++)
        if (keys[i] != keys[count - 1])
            keys[count++] = keys[i];
    s->chosen.count = count;
}

/* NULL when memory runs out. */
static const beam *beam_of(stage *s, dusk_id id, dusk_rect needed)
{
    const dusk_world *world = s->trace.world;
    const int scale = s->options.scale;
    const lamp *source = pool_get(&world->lamps, id);
    kept_beam *kept = &s->beams.at[id];
    if (kept->traced >= source->shadows && kept->traced >= world->outlines &&
        rect_covers(kept->window, rect_meet(needed, samples_of(lamp_bounds(&source->is), scale))))
        return &kept->cast;

    const size_t capacity = kept->cast.strands.capacity;
    const bool moving = !source->is.steady && kept->traced && kept->traced < source->shadows;
    kept->window = rect_meet(rect_grow(needed, moving ? 0 : BEAM_MARGIN * scale),
                             rect_scale(world->area, scale));
    const bool traced = dusk_trace_beam(&s->trace, &source->is, kept->window, &kept->cast);
    kept->traced = traced ? world->now : 0;
    s->kept_bytes += (kept->cast.strands.capacity - capacity) * sizeof(strand);
    return traced ? &kept->cast : NULL;
}

static dusk_rect needed_of(const stage *s, const lamp *source)
{
    return stage_lights(s, samples_of(lamp_bounds(&source->is), s->options.scale));
}

bool dusk_add_lamps(stage *s, layer which, dusk_role role, const field *onto, bool *any)
{
    if (!choose_none(s) || !choose(s, which, role, box_of_samples(onto->area, s->options.scale)))
        return false;
    put_in_order(s);
    for (size_t i = 0; i < s->chosen.count; i++) {
        const dusk_id id = (dusk_id)s->chosen.at[i];
        const lamp *source = pool_get(&s->trace.world->lamps, id);
        const dusk_rect needed = onto == &s->lit ? needed_of(s, source) : onto->area;
        if (needed.width == 0)
            continue;
        const beam *lit = beam_of(s, id, needed);
        if (!lit)
            return false;
        if (!*any)
            dusk_field_clear(s->trace.world->isa, onto, onto->area);
        *any = true;

        dusk_light light = source->is;
        if (role == DUSK_DARKENS)
            light.color = rgb_grey(1);
        dusk_shine(&s->trace, &light, role == DUSK_DARKENS ? EVEN_FOCUS : LAMP_FOCUS, lit, onto);
    }
    return true;
}

/* Bodies move too often for beams and lightmaps to hold them, so their shadows are taken away. */
bool dusk_add_body_shadows(stage *s)
{
    const dusk_world *world = s->trace.world;
    const box around = box_grow(box_of_samples(s->lit.area, s->options.scale), BODY_MARGIN * UNIT);
    s->bodies.count = 0;
    if (!dusk_index_gather(&world->index, LAYER_ACTORS, around, &s->bodies) || !choose_none(s))
        return false;

    size_t count = 0;
    for (size_t i = 0; i < s->bodies.count; i++) {
        const edge entry = s->bodies.at[i];
        const actor *body = pool_get(&world->actors, entry.owner);
        if (body->is.radius == 0)
            continue;
        s->bodies.at[count++] = entry;
        if (!choose(s, LAYER_STEADY_LIGHTS, DUSK_SHINES, box_around(entry.a, 0)) ||
            !choose(s, LAYER_LIVE_LIGHTS, DUSK_SHINES, box_around(entry.a, 0)))
            return false;
    }
    s->bodies.count = count;

    put_in_order(s);
    for (size_t i = 0; i < s->chosen.count; i++) {
        const dusk_id id = (dusk_id)s->chosen.at[i];
        const lamp *source = pool_get(&world->lamps, id);
        const dusk_rect needed = needed_of(s, source);
        if (needed.width == 0)
            continue;
        const beam *lit = beam_of(s, id, needed);
        if (!lit || !dusk_trace_bodies(&s->trace, &source->is, lit, &s->bodies))
            return false;
        dusk_shine(&s->trace, &source->is, LAMP_FOCUS, &s->trace.passing, &s->lit);
    }
    return true;
}
