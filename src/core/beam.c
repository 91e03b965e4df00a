/* A beam is traced a strip at a time, from one point or from several. */
#include "beam.h"

#include "ring.h"

#include <stdlib.h>

/* The share of a light that a body keeps from the ground behind it. */
#define BODY_OPACITY 0.9F

enum {
    FIRST_RING = 16 * UNIT,
    TALLY_BITS = 4, /* to count up to SOURCE_POINTS */
};

void dusk_tracer_release(tracer *t)
{
    free(t->passing.strands.at);
    for (size_t i = 0; i < SOURCE_POINTS; i++)
        free(t->reached[i].store.at);
    free(t->near.edges.at);
    free(t->near.slabs.at);
    free(t->sieve.at);
    free(t->shares.at);
}

static dusk_rect strip_at(dusk_rect window, int x)
{
    return (dusk_rect){x, window.y, min_int(rect_right(window) - x, STRIP), window.height};
}

/* Clears what walls hide from each of the first `points` stencils. */
static bool cast(tracer *t, size_t points, unsigned what)
{
    bool slabs = true;
    for (size_t i = 0; i < points; i++)
        slabs &= off_the_grid(t->reached[i].origin);

    obstacles *near = &t->near;
    for (ring r = {.reach = FIRST_RING}; dusk_ring_next(&r, t->reached, points);) {
        near->slabs.count = 0;
        if (!(slabs ? dusk_obstacles_in(t->world, r.area, what, near)
                    : dusk_edges_in(t->world, r.area, &near->edges)))
            return false;
        dusk_ring_keep_new(&r, &near->edges);
        dusk_ring_keep_new(&r, &near->slabs);
        for (size_t i = 0; i < points; i++)
            dusk_stencil_cut(&t->reached[i], t->world->isa, near, what);
    }
    return true;
}

static bool add_strands(const stencil *s, float share, strand_list *out)
{
    if (s->live.width == 0)
        return true;
    if (!RESERVE(*out, out->count + (size_t)s->live.height))
        return false;
    const uint64_t *words = s->words + (s->live.y - s->area.y);
    const strand model = {.x = s->area.x, .share = rgb_grey(share)};
    strand *next = out->at + out->count;
    for (int y = s->live.y, end = rect_bottom(s->live); y < end; y++) {
        const uint64_t bits = *words++;
        memcpy(next, &model, sizeof model);
        next->bits = bits;
        next->y = y;
        next += bits != 0;
    }
    out->count = (size_t)(next - out->at);
    return true;
}

/* Counts the stencils that have each sample, in binary, and leaves a digit in each of the first. */
KERNEL(tally, (const stencil *s), (s))
{
    uint64_t *words[SOURCE_POINTS];
    for (size_t i = 0; i < SOURCE_POINTS; i++)
        words[i] = s[i].words;
    const size_t rows = (size_t)s->area.height;
    VECTORISE
    for (size_t row = 0; row < rows; row++) {
        uint64_t digits[TALLY_BITS] = {0};
        for (size_t i = 0; i < SOURCE_POINTS; i++) {
            uint64_t carry = words[i][row];
            for (size_t place = 0; place < TALLY_BITS; place++) {
                const uint64_t both = digits[place] & carry;
                digits[place] ^= carry;
                carry = both;
            }
        }
        for (size_t place = 0; place < TALLY_BITS; place++)
            words[place][row] = digits[place];
    }
}

static bool add_mean_strands(tracer *t, strand_list *out)
{
    tally(t->world->isa, t->reached);
    for (size_t place = 0; place < TALLY_BITS; place++) {
        stencil *digit = &t->reached[place];
        digit->live = digit->area;
        if (!add_strands(digit, (float)(1 << place) / SOURCE_POINTS, out))
            return false;
    }
    return true;
}

/* Spreads points over a light. Any that a wall or a filter parts from the centre stay there. */
static bool spread_source(tracer *t, vec centre, float size, vec points[SOURCE_POINTS])
{
    static const dusk_point offsets[SOURCE_POINTS] = {
        {0.96F, 0.19F},   {0.34F, 0.51F},   {-0.19F, 0.96F}, {-0.51F, 0.34F},
        {-0.96F, -0.19F}, {-0.34F, -0.51F}, {0.19F, -0.96F}, {0.51F, -0.34F},
    };
    for (size_t i = 0; i < SOURCE_POINTS; i++)
        points[i] = vec_add(centre, snap((dusk_point){offsets[i].x * size, offsets[i].y * size}));

    edge_list *near = &t->near.edges;
    if (!dusk_edges_in(t->world, box_around(centre, snap_length(size) + 1), near))
        return false;
    for (size_t n = 0; n < near->count; n++) {
        const edge e = solid_both_ways(t->world, near->at[n]);
        for (size_t i = 0; i < SOURCE_POINTS; i++)
            if (edge_stops(&e, centre, points[i]) & (DUSK_LIGHT | FILTERS))
                points[i] = centre;
    }
    return true;
}

bool dusk_trace_beam(tracer *t, const dusk_light *light, dusk_rect window, beam *out)
{
    const vec centre = snap(light->at);
    window =
        rect_meet(window, samples_of(box_around(centre, snap_length(light->radius)), t->scale));
    out->window = window;
    out->strands.count = 0;
    if (window.width == 0 || light->radius == 0)
        return true;
    unsigned stops;
    if (!dusk_find_stops(t->world, centre, &stops))
        return false;
    if (stops & DUSK_LIGHT)
        return true;

    const bool soft = light->size > 0;
    const size_t count = soft ? SOURCE_POINTS : 1;
    vec points[SOURCE_POINTS];
    if (soft && !spread_source(t, centre, light->size, points))
        return false;

    stencil *s = t->reached;
    for (int x = window.x; x < rect_right(window); x += STRIP) {
        if (!dusk_stencil_fill(s, t->world->isa, centre, t->scale, strip_at(window, x),
                               light->radius))
            return false;
        /* The first stencil is the last to be moved off the centre. */
        for (size_t i = SOURCE_POINTS; soft && i-- > 0;)
            if (!dusk_stencil_copy(&s[i], s, points[i]))
                return false;
        if (!cast(t, count, DUSK_LIGHT) || !dusk_filter_stencils(t, count, &out->strands) ||
            !(soft ? add_mean_strands(t, &out->strands) : add_strands(s, 1, &out->strands)))
            return false;
    }
    return true;
}

bool dusk_trace_sight(tracer *t, const dusk_point *eye, dusk_rect window, beam *out)
{
    const vec origin = eye ? snap(*eye) : (vec){0, 0};
    out->window = (dusk_rect){0};
    out->strands.count = 0;
    unsigned stops = 0;
    if (eye && !dusk_find_stops(t->world, origin, &stops))
        return false;
    if (stops & DUSK_SIGHT)
        return true;

    stencil *s = t->reached;
    for (int x = window.x; x < rect_right(window); x += STRIP) {
        if (!dusk_stencil_fill(s, t->world->isa, origin, t->scale, strip_at(window, x), ENDLESS) ||
            (eye && !cast(t, 1, DUSK_SIGHT)))
            return false;
        dusk_stencil_shrink(s);
        out->window = rect_join(out->window, s->live);
        if (!add_strands(s, 1, &out->strands))
            return false;
    }
    return true;
}

/* A body is an edge across its far side, and so stays lit itself. */
static bool body_edge(dusk_world *world, const dusk_light *light, const dusk_actor *body, edge *out)
{
    const float distance = distance_between(light->at, body->at);
    if (distance <= body->radius + 0.5F || distance >= light->radius ||
        !dusk_clear_between(world, snap(light->at), snap(body->at), DUSK_LIGHT))
        return false;
    const dusk_point way = {(body->at.x - light->at.x) / distance,
                            (body->at.y - light->at.y) / distance};
    const float half_width = body->radius * (distance + body->radius) / distance;
    const vec middle =
        vec_add(snap(body->at), snap((dusk_point){way.x * body->radius, way.y * body->radius}));
    const vec across = snap((dusk_point){-way.y * half_width, way.x * half_width});
    *out = (edge){vec_add(middle, across), vec_subtract(middle, across), .front = DUSK_LIGHT};
    return !vec_equal(out->a, out->b);
}

bool dusk_trace_bodies(tracer *t, const dusk_light *light, const beam *whole,
                       const edge_list *bodies)
{
    strand_list *shaded = &t->passing.strands;
    obstacles *near = &t->near;
    shaded->count = near->edges.count = near->slabs.count = 0;
    for (size_t i = 0; i < bodies->count && whole->strands.count > 0; i++) {
        const actor *body = pool_get(&t->world->actors, bodies->at[i].owner);
        edge across;
        if (body_edge(t->world, light, &body->is, &across) && !PUSH(near->edges, across))
            return false;
    }

    stencil *s = t->reached;
    for (size_t i = 0; i < whole->strands.count && near->edges.count > 0; i++) {
        strand part = whole->strands.at[i];
        if (i == 0 || part.x != s->area.x) {
            if (!dusk_stencil_fill(s, t->world->isa, snap(light->at), t->scale,
                                   strip_at(whole->window, part.x), ENDLESS))
                return false;
            dusk_stencil_cut(s, t->world->isa, near, DUSK_LIGHT);
        }
        part.bits &= ~s->words[part.y - s->area.y];
        part.share = rgb_scale(part.share, -BODY_OPACITY);
        if (part.bits && !PUSH(*shaded, part))
            return false;
    }
    return true;
}
