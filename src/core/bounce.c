/*
 * Bounced light: each tile's probe takes the light that its floor and walls
 * reflect or give off, and the blur carries that along the ties between probes.
 */
#include "blur.h"
#include "stage.h"

/* Of the light on a white probe: what the floor gives back, and a wall that is met head on. */
#define FLOOR_RETURN 0.36F
#define WALL_RETURN 2.0F

#define GLOW_SPILL 0.7F
#define REACH 1.1F /* tiles, each time round */

/* The second time takes light round the corners that the first reached. */
enum { ROUNDS = 2 };

/* The mean of four samples of a tile, or the probe's own where a wall may lie between them. */
INLINE float probe_light(const float *near, const float *far, size_t low, size_t high, bool divided)
{
    const float mean = (near[low] + near[high] + far[low] + far[high]) * 0.25F;
    const float own = far[high];
    return divided ? own : mean;
}

/* How squarely light meets the walls beside a probe, 0 to 1. */
INLINE float incidence(uint32_t probe, float flow_x, float flow_y, float level)
{
    const uint32_t ahead_x = flow_x > 0 ? WALLED << EAST : WALLED << WEST;
    const uint32_t ahead_y = flow_y > 0 ? WALLED << SOUTH : WALLED << NORTH;
    const float across = fabsf(flow_x);
    const float down = fabsf(flow_y);
    const float meeting = (probe & ahead_x ? across : 0) + (probe & ahead_y ? down : 0);
    return meeting / (across + down + fabsf(level) + 1e-6F);
}

static dusk_rect probe_area(const stage *s)
{
    return with_margin(s->needed.grid);
}

static rgb_planes probes_of(const stage *s)
{
    return rgb_planes_of(&s->tile_planes, PROBE_PLANES);
}

static ties ties_of(const stage *s)
{
    return (ties){probe_area(s), plane_of(&s->tile_planes, PROBE_PLANES + 3),
                  plane_of(&s->tile_planes, PROBE_PLANES + 4)};
}

KERNEL(tie_probes, (const stage *s, dusk_rect part), (s, part))
{
    const ties tied = ties_of(s);
    for (int y = part.y; y < rect_bottom(part); y++) {
        const uint32_t *probes = &s->set.probes[rect_offset(s->set.tiles, part.x, y)];
        const size_t to = rect_offset(tied.area, part.x, y);
        VECTORISE
        for (size_t x = 0; x < (size_t)part.width; x++) {
            tied.west[to + x] = probes[x] & TIED_WEST ? tie_for_reach(REACH) : 0;
            tied.north[to + x] = probes[x] & TIED_NORTH ? tie_for_reach(REACH) : 0;
        }
    }
}

void dusk_tie_probes(const stage *s)
{
    const ties tied = ties_of(s);
    FOR_EACH_PART (part, &s->needed)
        tie_probes(s->trace.world->isa, s, *part);
    dusk_cut_ties(&tied, &s->needed);
}

INLINE void gather_at_scale(const stage *s, const field *direct, dusk_rect part, size_t scale)
{
    const size_t pitch = (size_t)direct->area.width;
    const size_t low = scale / 4;
    const size_t high = (size_t)probe_offset((int)scale);
    const uint32_t *reflects = s->set.probes;
    const uint32_t *glows = s->set.probe_glow;
    for (int y = part.y; y < rect_bottom(part); y++) {
        const size_t first = rect_offset(s->set.tiles, part.x, y);
        const rgb_planes probes = planes_from(probes_of(s), rect_offset(probe_area(s), part.x, y));
        const size_t corner = rect_offset(direct->area, part.x * (int)scale, y * (int)scale);
        const rgb_planes near = planes_from(direct->light, corner + low * pitch);
        const rgb_planes far = planes_from(direct->light, corner + high * pitch);
        const float *flow_x = direct->flow_x + corner + high * pitch;
        const float *flow_y = direct->flow_y + corner + high * pitch;
        VECTORISE
        for (size_t x = 0; x < (size_t)part.width; x++) {
            const size_t at = first + x;
            const bool divided = reflects[at] & DIVIDED;
            const size_t left = x * scale + low;
            const size_t right = x * scale + high;
            const dusk_rgb light = {probe_light(near.r, far.r, left, right, divided),
                                    probe_light(near.g, far.g, left, right, divided),
                                    probe_light(near.b, far.b, left, right, divided)};
            const float returned =
                FLOOR_RETURN + WALL_RETURN * incidence(reflects[at], flow_x[right], flow_y[right],
                                                       rgb_level(light));
            const dusk_rgb reflected =
                rgb_scale(rgb_multiply(light, rgb_unpack(reflects[at])), returned);
            const dusk_rgb glow = rgb_scale(rgb_unpack(glows[at]), GLOW_RANGE * GLOW_SPILL);
            rgb_store(probes, x, rgb_add(reflected, glow));
        }
    }
}

/* Hands each probe's light to its own samples. Returns every sample's paint, ORed together. */
INLINE uint32_t spread_at_scale(const stage *s, dusk_rect part, size_t scale)
{
    assert((int)scale > 0);
    const dusk_rect tiles = rect_coarsen(part, (int)scale);
    const rgb_planes bounced = s->bounced;
    const uint32_t *paint = s->set.paint;
    uint32_t all = 0;
    for (int y = part.y; y < rect_bottom(part); y++) {
        const rgb_planes row =
            planes_from(probes_of(s), rect_offset(probe_area(s), tiles.x, y / (int)scale));
        const size_t first = rect_offset(s->set.area, tiles.x * (int)scale, y);
        VECTORISE
        for (size_t x = 0; x < (size_t)tiles.width; x++) {
            const dusk_rgb light = rgb_load(row, x);
            for (size_t i = 0; i < scale; i++) {
                const size_t at = first + x * scale + i;
                rgb_store(bounced, at,
                          rgb_scale(light, paint[at] >> PROBE_SHIFT == OWN_PROBE ? 1.0F : 0.0F));
                all |= paint[at];
            }
        }
    }
    return all;
}

static void spread_from_neighbours(const stage *s, dusk_rect part)
{
    const scene *set = &s->set;
    const int scale = s->options.scale;
    const dusk_rect samples = rect_scale(rect_coarsen(part, scale), scale);
    for (int y = part.y; y < rect_bottom(part); y++) {
        for (int x = samples.x; x < rect_right(samples); x++) {
            const size_t at = rect_offset(set->area, x, y);
            const uint32_t choice = set->paint[at] >> PROBE_SHIFT;
            if (choice < FIRST_NEIGHBOUR)
                continue;
            const vec tile = vec_add((vec){x / scale, y / scale}, probe_neighbour(choice));
            if (rect_holds(set->tiles, tile.x, tile.y))
                rgb_store(s->bounced, at,
                          rgb_load(probes_of(s), rect_offset(probe_area(s), tile.x, tile.y)));
        }
    }
}

INLINE void bounce_at_scale(const stage *s, const field *direct, size_t scale)
{
    const ties tied = ties_of(s);
    FOR_EACH_PART (part, &s->needed)
        gather_at_scale(s, direct, *part, scale);
    for (int round = 0; round < ROUNDS; round++)
        dusk_blur_light(s->trace.world->isa, &tied, &s->needed, probes_of(s));
    FOR_EACH_PART (part, &s->wanted)
        if (spread_at_scale(s, *part, scale) >> PROBE_SHIFT >= FIRST_NEIGHBOUR)
            spread_from_neighbours(s, *part);
}

KERNEL(bounce, (const stage *s, const field *direct), (s, direct))
{
    /* The compiler vectorises across tiles only when it knows the scale. */
    if (s->options.scale == 2)
        bounce_at_scale(s, direct, 2);
    else
        bounce_at_scale(s, direct, (size_t)s->options.scale);
}

void dusk_bounce(const stage *s, const field *direct)
{
    bounce(s->trace.world->isa, s, direct);
}
