/* Putting a world's lamps on a stage. Each keeps its beam until it moves or a wall does. */
#include "stage.h"

/* A beam is traced this many tiles beyond what is needed, so that it lasts while the view moves. */
enum { BEAM_MARGIN = CHUNK };

/* Bodies this many tiles outside the window still cast shadows into it. */
enum { BODY_MARGIN = 12 };

enum { WORD_BITS = 64 };

static bool choose_none(stage *s)
{
    const size_t lamps = s->trace.world->lamps.count + 1;
    if (!RESERVE(s->chosen, lamps / WORD_BITS + 1) || !RESERVE(s->beams, lamps))
        return false;
    s->chosen.count = lamps / WORD_BITS + 1;
    memset(s->chosen.at, 0, s->chosen.count * sizeof *s->chosen.at);
    while (s->beams.count < lamps)
        s->beams.at[s->beams.count++] = (kept_beam){0};
    return true;
}

/* A set of bits puts lamps in order, so that sums do not depend on the index's history. */
static bool choose(stage *s, layer which, dusk_role role, box area)
{
    const dusk_world *world = s->trace.world;
    s->found.count = 0;
    if (!dusk_index_gather(&world->index, which, area, &s->found))
        return false;
    for (size_t i = 0; i < s->found.count; i++) {
        const dusk_id id = s->found.at[i].owner;
        const lamp *near = pool_get(&world->lamps, id);
        if (near->is.role == role && near->is.intensity > 0)
            s->chosen.at[id / WORD_BITS] |= UINT64_C(1) << id % WORD_BITS;
    }
    return true;
}

/* The first chosen lamp after `id`, or 0. */
static dusk_id next_chosen(const stage *s, dusk_id id)
{
    for (id++; id / WORD_BITS < s->chosen.count; id++) {
        const uint64_t rest = s->chosen.at[id / WORD_BITS] >> id % WORD_BITS;
        if (rest & 1)
            return id;
        if (rest == 0)
            id |= WORD_BITS - 1;
    }
    return 0;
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
    for (dusk_id id = 0; (id = next_chosen(s, id));) {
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

    for (dusk_id id = 0; (id = next_chosen(s, id));) {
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
