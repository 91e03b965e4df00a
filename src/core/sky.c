/*
 * Light from outdoors. Each opening in the roof's edge is a row of small lamps,
 * so a sample indoors gets as much of the sky as it can see. The moon reaches a
 * sample if the way to it is clear for the length of a wall's shadow.
 */
#include "stage.h"

/* Where an opening's lamps stand on its outdoor tile: toward the opening, and to either side. */
#define LAMP_FORWARD 0.4F
#define LAMP_ASIDE 0.3F
#define LAMP_INTENSITY 0.3F

/* The moon's flow is that of a lamp this many tiles away. */
#define MOON_DISTANCE 2.0F

static bool open_to_sky(const material *m)
{
    return m && m->is.outdoors && !(m->stops & DUSK_LIGHT);
}

static bool roofed_and_open(const material *m)
{
    return m && !m->is.outdoors && !(m->stops & DUSK_LIGHT) && m->paint != 0;
}

static bool add_opening(stage *s, vec tile, direction way, const field *onto)
{
    const vec step = step_toward(way);
    for (int side = -1; side <= 1; side += 2) {
        const float aside = (float)side * LAMP_ASIDE;
        const dusk_light light = {
            .at = {(float)tile.x + 0.5F + (float)step.x * LAMP_FORWARD + (float)step.y * aside,
                   (float)tile.y + 0.5F + (float)step.y * LAMP_FORWARD + (float)step.x * aside},
            .color = s->trace.world->sky.sky,
            .intensity = LAMP_INTENSITY,
            .radius = SKY_REACH - 1,
        };
        if (!dusk_trace_beam(&s->trace, &light, onto->area, &s->trace.passing))
            return false;
        dusk_shine(&s->trace, &light, LAMP_FOCUS, &s->trace.passing, onto);
    }
    return true;
}

static bool add_openings(stage *s, vec tile, const field *onto)
{
    for (direction way = 0; way < DIRECTIONS; way++) {
        const vec next = vec_add(tile, step_toward(way));
        if (roofed_and_open(tile_material(s->trace.world, next.x, next.y)) &&
            !add_opening(s, tile, way, onto))
            return false;
    }
    return true;
}

static bool add_skylight(stage *s, const scene *set, const field *onto)
{
    const dusk_world *world = s->trace.world;
    const dusk_rect tiles = rect_meet(rect_grow(set->tiles, SKY_REACH - 1), world->area);
    for (int y = tiles.y; y < rect_bottom(tiles); y++)
        for (int x = tiles.x; x < rect_right(tiles); x++)
            if (open_to_sky(tile_material(world, x, y)) && !add_openings(s, (vec){x, y}, onto))
                return false;

    for (size_t i = 0; i < rect_size(set->area); i++) {
        const bool outdoors = (set->traits[i] & (OUTDOORS | SOLID)) == OUTDOORS;
        const dusk_rgb full = world->sky.sky;
        rgb_store(onto->light, i, outdoors ? full : rgb_min(rgb_load(onto->light, i), full));
        onto->flow_x[i] = onto->flow_y[i] = 0;
    }
    return true;
}

/* Dims `moon` at the samples whose way to it, `back` from them, meets an edge. */
static void shade_moon(const stage *s, const edge *given, vec back, const field *moon)
{
    const int scale = s->options.scale;
    edge e = solid_both_ways(s->trace.world, *given);
    e.a = vec_scale(e.a, scale);
    e.b = vec_scale(e.b, scale);

    const box swept =
        box_join(box_of(e.a, e.b), box_of(vec_subtract(e.a, back), vec_subtract(e.b, back)));
    const dusk_rect area = rect_meet(samples_of(swept, 1), moon->area);
    for (int y = area.y; y < rect_bottom(area); y++) {
        for (int x = area.x; x < rect_right(area); x++) {
            const size_t at = rect_offset(moon->area, x, y);
            if (rgb_peak(rgb_load(moon->light, at)) == 0)
                continue;
            const vec to = sample_centre(x, y);
            const vec from = vec_add(to, back);
            const unsigned stops = edge_stops(&e, from, to);
            if (stops & DUSK_LIGHT) {
                rgb_store(moon->light, at, rgb_grey(0));
            } else if (stops & FILTERS) {
                const dusk_point met =
                    point_between(given->a, given->b, crossing_share(e.a, e.b, from, to));
                const dusk_rgb share =
                    dusk_filter_share(material_of(s->trace.world, e.material), met);
                rgb_store(moon->light, at, rgb_multiply(rgb_load(moon->light, at), share));
            }
        }
    }
}

/* Lights the samples that are outdoors, or whose way to the moon leads there. Returns if any. */
static bool open_to_moon(const dusk_world *world, const scene *set, vec back, const field *moon)
{
    const int scale = scene_scale(set);
    const vec shift = {cell_of(back.x + UNIT / 2), cell_of(back.y + UNIT / 2)};
    bool any = false;
    for (int y = set->area.y; y < rect_bottom(set->area); y++) {
        const int row = block_of(y + shift.y, scale);
        size_t at = rect_offset(set->area, set->area.x, y);
        for (int x = set->area.x, column = block_of(x + shift.x, scale); x < rect_right(set->area);
             column++) {
            const bool leads_out = open_to_sky(tile_material(world, column, row));
            for (; x < min_int((column + 1) * scale - shift.x, rect_right(set->area)); x++, at++) {
                const bool lit =
                    !(set->traits[at] & SOLID) && (set->traits[at] & OUTDOORS || leads_out);
                rgb_store(moon->light, at, lit ? world->sky.moon : rgb_grey(0));
                any |= lit;
            }
        }
    }
    return any;
}

static bool add_moonlight(stage *s, const scene *set, const field *onto)
{
    dusk_world *world = s->trace.world;
    const int scale = s->options.scale;
    const float heading = fmodf(world->sky.moon_heading, 360) * RADIANS_PER_DEGREE;
    const dusk_point way = {cosf(heading), sinf(heading)};
    const float length = world->sky.moon_shadow;
    const vec back = vec_scale(snap((dusk_point){-way.x * length, -way.y * length}), scale);
    if (!dusk_planes_reserve(&s->painting.planes, EASEL_PLANES, rect_size(set->area)))
        return false;
    const field moon = {.area = set->area, .light = rgb_planes_of(&s->painting.planes, 0)};

    if (!open_to_moon(world, set, back, &moon))
        return true;

    if (!dusk_edges_in(world, box_grow(box_of_samples(set->area, scale), snap_length(length) + 1),
                       &s->found))
        return false;
    for (size_t i = 0; i < s->found.count; i++)
        if (s->found.at[i].front & (DUSK_LIGHT | FILTERS))
            shade_moon(s, &s->found.at[i], back, &moon);

    for (size_t i = 0; i < rect_size(set->area); i++) {
        const dusk_rgb light = rgb_load(moon.light, i);
        rgb_accumulate(onto->light, i, light);
        onto->flow_x[i] += rgb_level(light) * way.x * MOON_DISTANCE;
        onto->flow_y[i] += rgb_level(light) * way.y * MOON_DISTANCE;
    }
    return true;
}

static bool near_outdoors(const dusk_world *world, dusk_rect tiles)
{
    const dusk_rect near = rect_meet(rect_grow(tiles, SKY_REACH), world->area);
    for (int y = near.y; y < rect_bottom(near); y++)
        for (int x = near.x; x < rect_right(near); x++)
            if (open_to_sky(tile_material(world, x, y)))
                return true;
    return false;
}

bool dusk_add_sky(stage *s, const scene *set, const field *onto, bool *any)
{
    const dusk_world *world = s->trace.world;
    const bool skylit = rgb_peak(world->sky.sky) > 0;
    const bool moonlit = rgb_peak(world->sky.moon) > 0;
    *any = (skylit || moonlit) && near_outdoors(world, set->tiles);
    if (!*any)
        return true;
    dusk_field_clear(world->isa, onto, onto->area);
    return (!skylit || add_skylight(s, set, onto)) && (!moonlit || add_moonlight(s, set, onto));
}
