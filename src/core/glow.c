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

INLINE bool joined(uint32_t own, uint32_t other, direction way)
{
    return (own & (other | ~IN_SIGHT) & (IN_SIGHT | (uint32_t)CUT << way)) == IN_SIGHT;
}

INLINE float tie_toward(uint32_t own, uint32_t other, direction way, float tie)
{
    const bool same_layer = !((own ^ other) & (WALL | SOLID));
    return (joined(own, other, way) & same_layer) ? tie : 0;
}

KERNEL(tie_up, (const dusk_view *view, ties tied, dusk_rect part), (view, tied, part))
{
    const scene *set = &view->stage->set;
    const float tie = tie_for_reach(REACH * (float)view->shot.scale);
    for (int y = part.y; y < rect_bottom(part); y++) {
        const uint32_t *own = &set->traits[rect_offset(set->area, part.x, y)];
        const uint32_t *above = y > set->area.y ? own - set->area.width : own;
        const size_t to = rect_offset(tied.area, part.x, y);
        VECTORISE
        for (size_t x = 1; x < (size_t)part.width; x++)
            tied.west[to + x] = tie_toward(own[x], own[x - 1], WEST, tie);
        VECTORISE
        for (size_t x = 0; x < (size_t)part.width; x++)
            tied.north[to + x] = tie_toward(own[x], above[x], NORTH, tie);
    }
}

static void sow(const dusk_view *view, const field *bloom, vec sample)
{
    const scene *set = &view->stage->set;
    const size_t from = rect_offset(set->area, sample.x, sample.y);
    const size_t at = rect_offset(bloom->area, sample.x, sample.y);
    const uint32_t own = set->traits[from];
    const dusk_rgb glow = stage_glow(view->stage, from);
    view_emit(view, at, rgb_scale(glow, GLOW_SHOWN));
    rgb_accumulate(bloom->light, at, rgb_scale(glow, BLOOM));
    for (direction way = 0; way < DIRECTIONS; way++) {
        const vec next = vec_add(sample, step_toward(way));
        if (!rect_holds(view->sight.area, next.x, next.y))
            continue;
        const uint32_t other = set->traits[rect_offset(set->area, next.x, next.y)];
        if ((own ^ other) & WALL && joined(own, other, way))
            rgb_accumulate(bloom->light, rect_offset(bloom->area, next.x, next.y),
                           rgb_scale(glow, BLOOM * OTHER_LAYER));
    }
}

/* Lists the samples that glow in sight, and the blocks that they bloom in, for this survey. */
static bool find_glow(dusk_view *view)
{
    const scene *set = &view->stage->set;
    survey *sight = &view->sight;
    reset_region(view, &sight->blooming);
    FOR_EACH_PART (part, &sight->blocks) {
        dusk_rect around = {0};
        for (int y = part->y; y < rect_bottom(*part); y++) {
            const uint32_t *traits = &set->traits[rect_offset(set->area, part->x, y)];
            for (int x = part->x; x < rect_right(*part); x++, traits++) {
                if ((*traits & (GLOWS | IN_SIGHT)) != (GLOWS | IN_SIGHT))
                    continue;
                if (!PUSH(sight->glowing, ((vec){x, y})))
                    return false;
                around = rect_join(around, (dusk_rect){x, y, 1, 1});
            }
        }
        dusk_region_add(&sight->blooming, rect_grow(around, MARGIN * view->shot.scale));
    }
    region_keep_shared(&sight->blooming, &sight->blocks);
    dusk_region_list(&sight->blooming, sight->area);
    return true;
}

bool dusk_add_glow(dusk_view *view)
{
    const isa_level isa = view->world->isa;
    const region *parts = &view->sight.blooming;
    if (!reserve_air(view) || (view->sight.glowing.count == 0 && !find_glow(view)))
        return false;
    const field bloom = field_of(&view->air_planes, 0, view->present.area);
    const ties tied = {bloom.area, bloom.flow_x, bloom.flow_y};
    FOR_EACH_PART (part, parts) {
        dusk_field_clear(isa, &bloom, region_whole(parts, *part));
        tie_up(isa, view, tied, *part);
    }
    for (size_t i = 0; i < view->sight.glowing.count; i++)
        sow(view, &bloom, view->sight.glowing.at[i]);
    dusk_cut_ties(&tied, parts);
    dusk_blur_light(isa, &tied, parts, bloom.light);
    FOR_EACH_PART (part, parts)
        dusk_emit_field(view, &bloom, *part);
    return true;
}

KERNEL(emit, (const dusk_view *given, const field *light, dusk_rect part), (given, light, part))
{
    const dusk_view view = {.color = given->color, .present = given->present, .eye = given->eye};
    const rgb_planes planes = light->light;
    FOR_EACH_ROW (row, part, light->area)
        FOR_EACH_LANE (i, row.first, row.end)
            view_emit(&view, i, rgb_load(planes, i));
}

void dusk_emit_field(const dusk_view *view, const field *light, dusk_rect part)
{
    emit(view->world->isa, view, light, part);
}
