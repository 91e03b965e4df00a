/*
 * Glow and its bloom. The bloom spreads along the layer that glows, wall or floor,
 * and only a part of it steps over to the other; so it cannot cross a wall.
 */

#include "view.h"

#define GLOW_SHOWN 0.55F /* of a glow, at its own sample */
#define BLOOM 0.45F
#define OTHER_LAYER 0.35F
#define REACH 0.5F /* tiles */

enum { MARGIN = 3 }; /* tiles, beyond which the bloom is too faint to show */

static bool joined(uint32_t own, uint32_t other, direction way)
{
    return own & other & IN_SIGHT && !(own & (uint32_t)CUT << way);
}

static void sow_bloom(const stage *s, const field *bloom, vec sample, dusk_rgb glow)
{
    const uint32_t own = s->set.traits[rect_offset(s->set.area, sample.x, sample.y)];
    rgb_accumulate(bloom->light, rect_offset(bloom->area, sample.x, sample.y), glow);
    for (direction way = 0; way < DIRECTIONS; way++) {
        const vec next = vec_add(sample, step_toward(way));
        if (!rect_holds(bloom->area, next.x, next.y))
            continue;
        const uint32_t other = s->set.traits[rect_offset(s->set.area, next.x, next.y)];
        if (joined(own, other, way) && (own ^ other) & WALL)
            rgb_accumulate(bloom->light, rect_offset(bloom->area, next.x, next.y),
                           rgb_scale(glow, OTHER_LAYER));
    }
}

static float tie_toward(uint32_t own, uint32_t other, direction way, float tie)
{
    return joined(own, other, way) && !((own ^ other) & (WALL | SOLID)) ? tie : 0;
}

void dusk_add_glow(dusk_view *view, dusk_rect glowing)
{
    const stage *s = view->stage;
    const int scale = view->shot.scale;
    const dusk_rect area = rect_meet(rect_grow(glowing, MARGIN * scale), view->sight.area);
    field bloom = s->spare;
    bloom.area = area;
    const ties tied = {area, bloom.flow_x, bloom.flow_y};
    const float tie = tie_for_reach(REACH * (float)scale);
    dusk_field_clear(&bloom, area);

    for (int y = area.y; y < rect_bottom(area); y++) {
        for (int x = area.x; x < rect_right(area); x++) {
            const size_t from = rect_offset(s->set.area, x, y);
            const uint32_t *traits = &s->set.traits[from];
            if (!(*traits & IN_SIGHT))
                continue;
            if (x > area.x)
                tied.west[rect_offset(area, x, y)] = tie_toward(*traits, traits[-1], WEST, tie);
            if (y > area.y)
                tied.north[rect_offset(area, x, y)] =
                    tie_toward(*traits, traits[-s->set.area.width], NORTH, tie);
            if (*traits & GLOWS) {
                const dusk_rgb glow = stage_glow(s, from);
                view_emit(view, rect_offset(view->present.area, x, y), rgb_scale(glow, GLOW_SHOWN));
                sow_bloom(s, &bloom, (vec){x, y}, rgb_scale(glow, BLOOM));
            }
        }
    }
    dusk_blur_light(view->world->isa, &tied, &area, 1, bloom.light);
    dusk_emit_field(view, &bloom);
}

KERNEL(emit, (const dusk_view *given, const field *light), (given, light))
{
    const dusk_view view = *given;
    const dusk_rect area = light->area;
    for (int y = area.y; y < rect_bottom(area); y++) {
        const rgb_planes row = planes_from(light->light, rect_offset(area, area.x, y));
        const size_t to = rect_offset(view.present.area, area.x, y);
        VECTORISE
        for (size_t x = 0; x < (size_t)area.width; x++)
            view_emit(&view, to + x, rgb_load(row, x));
    }
}

void dusk_emit_field(const dusk_view *view, const field *light)
{
    emit(view->world->isa, view, light);
}
