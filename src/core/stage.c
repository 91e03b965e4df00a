#include "stage.h"

#include <stdlib.h>

enum {
    PAINT_PLANE,
    TRAITS_PLANE,
    CLEARNESS_PLANE,
    LIT_PLANES,
    SPARE_PLANES = LIT_PLANES + FIELD_PLANES,
    BOUNCED_PLANES = SPARE_PLANES + FIELD_PLANES,
    WINDOW_PLANES = BOUNCED_PLANES + 3,
};

/* Beyond this many bytes, and what the window needs, all that is kept elsewhere is let go. */
enum { KEEP_BYTES = 48 << 20, BYTES_A_SAMPLE = 128 };

#define DAYLIGHT 0.9F

/* Darkness of intensity 1 is total over most of its radius. */
#define DARKNESS_DEPTH 2.2F

stage *dusk_stage_new(dusk_world *world)
{
    stage *s = calloc(1, sizeof *s);
    if (!s)
        return NULL;
    s->trace = (tracer){.world = world};
    s->patches = calloc(rect_size(world->chunk_area), sizeof(patch *));
    if (!s->patches) {
        dusk_stage_free(s);
        return NULL;
    }
    return s;
}

void dusk_stage_free(stage *s)
{
    if (!s)
        return;
    if (s->patches)
        dusk_patches_drop(s, (dusk_rect){0});
    dusk_tracer_release(&s->trace);
    dusk_region_release(&s->wanted);
    dusk_region_release(&s->needed);
    free(s->patches);
    free(s->beams.at);
    dusk_planes_release(&s->window_planes);
    dusk_planes_release(&s->tile_planes);
    dusk_planes_release(&s->bake_planes);
    dusk_planes_release(&s->painting.planes);
    free(s->painting.found.at);
    free(s->found.at);
    free(s->bodies.at);
    free(s->chosen.at);
    free(s);
}

bool dusk_stage_prepare(stage *s, const stage_options *options, dusk_rect largest)
{
    const stage_options *old = &s->options;
    if (options->scale != old->scale || options->lightmap != old->lightmap ||
        options->coarse != old->coarse)
        dusk_patches_drop(s, (dusk_rect){0});
    s->options = *options;
    s->trace.scale = options->scale;
    s->lit_at = 0;

    const dusk_rect map = s->trace.world->area;
    const dusk_rect tiles = {.width =
                                 min_int(largest.width + 2 * BOUNCE_MARGIN, map.width) + 2 * LANES,
                             .height = min_int(largest.height + 2 * BOUNCE_MARGIN, map.height)};
    return dusk_planes_reserve(&s->window_planes, WINDOW_PLANES,
                               rect_size(rect_scale(tiles, options->scale))) &&
           dusk_planes_reserve(&s->tile_planes, TILE_PLANES,
                               rect_size(with_margin(largest_grid(tiles)))) &&
           dusk_region_reserve(&s->wanted, rect_scale(tiles, options->scale)) &&
           dusk_region_reserve(&s->needed, tiles);
}

static int margin_of(const stage *s)
{
    return s->options.bounce ? BOUNCE_MARGIN : 0;
}

/* Rows of samples must be whole vectors. Rows of tiles are too, for speed, if that adds few. */
static int tiles_to_a_vector(const stage *s, dusk_rect tiles)
{
    const int scale = s->options.scale;
    const bool cheap = scale <= 2 && tiles.width >= 2 * LANES;
    return cheap ? LANES : LANES / min_int(scale & -scale, LANES);
}

void dusk_stage_open(stage *s, dusk_rect tiles)
{
    const plane_store *planes = &s->window_planes;
    const dusk_rect least = rect_meet(rect_grow(tiles, margin_of(s)), s->trace.world->area);
    const dusk_rect window = rect_widen(least, tiles_to_a_vector(s, least));
    const dusk_rect area = rect_scale(window, s->options.scale);
    s->trace.world->ever_lit = true;
    s->set = (scene){area,
                     window,
                     plane_of(planes, PAINT_PLANE),
                     plane_of(planes, TRAITS_PLANE),
                     plane_of(&s->tile_planes, 0),
                     plane_of(&s->tile_planes, 1)};
    s->lit = field_of(planes, LIT_PLANES, area);
    s->spare = field_of(planes, SPARE_PLANES, area);
    s->bounced = rgb_planes_of(planes, BOUNCED_PLANES);
    s->lit_at = 0;
    dusk_region_reset(&s->wanted, area);
    dusk_region_reset(&s->needed, window);
}

void dusk_stage_want(stage *s, dusk_rect samples)
{
    const dusk_rect tiles = rect_coarsen(samples, s->options.scale);
    dusk_region_add(&s->wanted, samples);
    dusk_region_add(&s->needed, rect_grow(tiles, max_int(margin_of(s), 1)));
}

bool dusk_stage_paint(stage *s)
{
    const dusk_rect tiles = s->set.tiles;
    dusk_region_list(&s->wanted, s->set.area);
    dusk_region_list(&s->needed, rect_meet(tiles, s->trace.world->area));

    const dusk_rect chunks = rect_scale(rect_coarsen(tiles, CHUNK), CHUNK * s->options.scale);
    if (s->kept_bytes > KEEP_BYTES + BYTES_A_SAMPLE * rect_size(chunks))
        dusk_patches_drop(s, tiles);
    memset(s->set.traits, 0, rect_size(s->set.area) * sizeof *s->set.traits);
    if (!dusk_patches_scene(s))
        return false;
    if (s->options.bounce)
        dusk_tie_probes(s);
    return true;
}

bool dusk_stage_set(stage *s, dusk_rect tiles)
{
    dusk_stage_open(s, tiles);
    dusk_stage_want(s, rect_scale(tiles, s->options.scale));
    return dusk_stage_paint(s);
}

KERNEL(add_bounced, (const stage *s), (s))
{
    const rgb_planes light = s->lit.light;
    const rgb_planes bounced = s->bounced;
    FOR_EACH_REGION_ROW (row, &s->wanted, s->lit.area) {
        FOR_EACH_LANE (i, row.first, row.end)
            rgb_accumulate(light, i, rgb_load(bounced, i));
    }
}

KERNEL(raise_to, (const stage *s, dusk_rgb least), (s, least))
{
    const rgb_planes light = s->lit.light;
    FOR_EACH_REGION_ROW (row, &s->wanted, s->lit.area) {
        FOR_EACH_LANE (i, row.first, row.end)
            rgb_store(light, i, rgb_max(rgb_load(light, i), least));
    }
}

KERNEL(clear_by, (const float *darkness, float *clearness, size_t count),
       (darkness, clearness, count))
{
    VECTORISE
    for (size_t i = 0; i < count; i++) {
        const float left = 1 - saturate(DARKNESS_DEPTH * darkness[i]);
        clearness[i] = left * left * left * left;
    }
}

static bool gather_darkness(stage *s)
{
    bool any = false;
    s->clearness = NULL;
    if (!s->options.darksight &&
        !dusk_add_lamps(s, LAYER_LIVE_LIGHTS, DUSK_DARKENS, &s->spare, &any))
        return false;
    if (any) {
        s->clearness = plane_of(&s->window_planes, CLEARNESS_PLANE);
        clear_by(s->trace.world->isa, s->spare.light.r, s->clearness, rect_size(s->lit.area));
    }
    return true;
}

void dusk_darken(const stage *s, const field *light, dusk_rect part)
{
    for (int y = part.y; s->clearness && y < rect_bottom(part); y++) {
        const rgb_planes row = planes_from(light->light, rect_offset(light->area, part.x, y));
        const float *clearness = &s->clearness[rect_offset(s->lit.area, part.x, y)];
        VECTORISE
        for (size_t x = 0; x < (size_t)part.width; x++)
            rgb_store(row, x, rgb_scale(rgb_load(row, x), clearness[x]));
    }
}

/* What darkness swallows does not bounce. */
static void bounce_around_darkness(const stage *s)
{
    if (s->clearness) {
        dusk_field_copy(s->trace.world->isa, &s->spare, &s->lit, s->lit.area);
        dusk_darken(s, &s->spare, s->lit.area);
    }
    dusk_bounce(s, s->clearness ? &s->spare : &s->lit);
}

static void put_out_lights(const stage *s)
{
    FOR_EACH_PART (part, s->bouncing ? &s->needed : &s->wanted)
        dusk_field_clear(s->trace.world->isa, &s->lit,
                         rect_scale(*part, s->bouncing ? s->options.scale : 1));
}

bool dusk_stage_shine(stage *s, bool bounce_anew)
{
    const dusk_world *world = s->trace.world;
    bool any = true; /* the field is not to be cleared */
    s->bouncing = s->options.bounce && bounce_anew;
    put_out_lights(s);
    if (!dusk_patches_light(s) ||
        (!s->options.lightmap &&
         !dusk_add_lamps(s, LAYER_STEADY_LIGHTS, DUSK_SHINES, &s->lit, &any)) ||
        !dusk_add_lamps(s, LAYER_LIVE_LIGHTS, DUSK_SHINES, &s->lit, &any) ||
        !dusk_add_body_shadows(s) || !gather_darkness(s))
        return false;

    if (s->bouncing)
        bounce_around_darkness(s);
    if (s->options.bounce)
        add_bounced(world->isa, s);
    const dusk_rgb least =
        rgb_max(world->sky.ambient, rgb_grey(s->options.daylight ? DAYLIGHT : 0));
    if (rgb_peak(least) > 0)
        raise_to(world->isa, s, least);
    FOR_EACH_PART (part, &s->wanted)
        dusk_darken(s, &s->lit, *part);
    return true;
}

bool dusk_stage_light(stage *s, dusk_rect tiles)
{
    if (!dusk_stage_set(s, tiles) || !dusk_stage_shine(s, true))
        return false;
    s->lit_at = s->trace.world->now;
    s->lit_tiles = tiles;
    return true;
}
