/* Smoke, fog, dust and sparks. Each spreads as a light would, so walls hold it in. */
#include "view.h"

#define SCATTER 0.9F  /* of the light on a puff, the share that comes to the eye */
#define THICKEST 0.8F /* the most of the floor that fog hides */

/* At least a sample wide, so that a spark cannot fall between them. */
static dusk_light as_light(const dusk_particle *p, int scale)
{
    return (dusk_light){.at = p->at,
                        .color = p->color,
                        .intensity = p->density / LAMP_PEAK,
                        .radius = max_float(p->radius, 1.1F / (float)scale)};
}

/* Sums the particles that glow, or those that do not, in a field just large enough for them. */
static bool gather(dusk_view *view, bool glowing, field *air)
{
    const dusk_shot *shot = &view->shot;
    dusk_rect area = {0};
    for (size_t i = 0; i < shot->particle_count; i++) {
        const dusk_light puff = as_light(&shot->particles[i], shot->scale);
        if (shot->particles[i].glows == glowing)
            area = rect_join(
                area, rect_meet(samples_of(lamp_bounds(&puff), shot->scale), view->sight.area));
    }
    *air = field_of(&view->air_planes, 0, area);
    dusk_field_clear(view->world->isa, air, area);

    tracer *t = &view->stage->trace;
    for (size_t i = 0; i < shot->particle_count; i++) {
        if (shot->particles[i].glows != glowing)
            continue;
        const dusk_light puff = as_light(&shot->particles[i], shot->scale);
        if (!dusk_trace_beam(t, &puff, area, &t->passing))
            return false;
        dusk_shine(t, &puff, EVEN_FOCUS, &t->passing, air);
    }
    return true;
}

/* Veils the floor, and turns `air` into the light that it sends to the eye. */
KERNEL(scatter, (const dusk_view *view, const field *air, const field *extra), (view, air, extra))
{
    const field lit = view->stage->lit;
    const uint32_t *traits = view->stage->set.traits;
    const rgb_planes color = view->color;
    const dusk_rect area = air->area;
    for (int y = area.y; y < rect_bottom(area); y++) {
        const rgb_planes puffs = planes_from(air->light, rect_offset(area, area.x, y));
        const rgb_planes beams = planes_from(extra->light, rect_offset(area, area.x, y));
        const size_t from = rect_offset(lit.area, area.x, y);
        const size_t to = rect_offset(view->present.area, area.x, y);
        VECTORISE
        for (size_t x = 0; x < (size_t)area.width; x++) {
            const float open = (traits[from + x] & (IN_SIGHT | SOLID)) == IN_SIGHT ? 1.0F : 0.0F;
            const dusk_rgb puff = rgb_scale(rgb_min(rgb_load(puffs, x), rgb_grey(1)), open);
            const dusk_rgb light =
                rgb_positive(rgb_add(rgb_load(lit.light, from + x), rgb_load(beams, x)));
            rgb_store(color, to + x,
                      rgb_scale(rgb_load(color, to + x), 1 - THICKEST * rgb_level(puff)));
            rgb_store(puffs, x, rgb_scale(rgb_multiply(puff, light), SCATTER));
        }
    }
}

static bool light_puffs(dusk_view *view, const field *air)
{
    field extra = view->stage->spare;
    extra.area = air->area;
    dusk_field_clear(view->world->isa, &extra, extra.area);
    bool any = true;
    if (!dusk_add_lamps(view->stage, LAYER_LIVE_LIGHTS, DUSK_SHINES_ON_PARTICLES, &extra, &any))
        return false;
    dusk_darken(view->stage, &extra);
    scatter(view->world->isa, view, air, &extra);
    dusk_emit_field(view, air, air->area);
    return true;
}

bool dusk_add_particles(dusk_view *view)
{
    if (view->shot.particle_count == 0)
        return true;
    field air;
    if (!reserve_air(view) || !gather(view, false, &air) ||
        (air.area.width > 0 && !light_puffs(view, &air)) || !gather(view, true, &air))
        return false;
    dusk_darken(view->stage, &air);
    dusk_emit_field(view, &air, air.area);
    return true;
}
