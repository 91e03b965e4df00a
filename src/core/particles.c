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

/* The box around as much of a particle as may be in sight. */
static dusk_rect window_of(const dusk_view *view, const dusk_light *puff)
{
    const dusk_rect bounds = samples_of(lamp_bounds(puff), view->shot.scale);
    return dusk_region_within(&view->sight.blocks, rect_meet(bounds, view->sight.area));
}

/* Sums the particles that glow, or those that do not, and fills in the region that they are in. */
static bool gather(dusk_view *view, bool glowing, const field *air)
{
    const dusk_shot *shot = &view->shot;
    region *hazy = &view->hazy;
    reset_region(view, hazy);
    for (size_t i = 0; i < shot->particle_count; i++) {
        const dusk_light puff = as_light(&shot->particles[i], shot->scale);
        if (shot->particles[i].glows == glowing)
            dusk_region_add(hazy, samples_of(lamp_bounds(&puff), shot->scale));
    }
    region_keep_shared(hazy, &view->sight.blocks);
    dusk_region_list(hazy, view->sight.area);
    FOR_EACH_PART (part, hazy)
        dusk_field_clear(view->world->isa, air, *part);

    tracer *t = &view->stage->trace;
    for (size_t i = 0; hazy->parts.count > 0 && i < shot->particle_count; i++) {
        if (shot->particles[i].glows != glowing)
            continue;
        const dusk_light puff = as_light(&shot->particles[i], shot->scale);
        if (!dusk_trace_beam(t, &puff, window_of(view, &puff), &t->passing))
            return false;
        dusk_shine(t, &puff, EVEN_FOCUS, &t->passing, air);
    }
    return true;
}

/* Veils the floor, and turns `air` into the light that it sends to the eye. */
KERNEL(scatter, (const dusk_view *view, const field *air, const field *extra, dusk_rect part),
       (view, air, extra, part))
{
    const field lit = view->stage->lit;
    const uint32_t *traits = view->stage->set.traits;
    const rgb_planes color = view->color;
    for (int y = part.y; y < rect_bottom(part); y++) {
        const size_t from = rect_offset(lit.area, part.x, y);
        const size_t to = rect_offset(view->present.area, part.x, y);
        const rgb_planes puffs = planes_from(air->light, to);
        const rgb_planes beams = planes_from(extra->light, rect_offset(extra->area, part.x, y));
        FOR_EACH_LANE (x, 0, (size_t)part.width) {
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
    extra.area = (dusk_rect){0};
    FOR_EACH_PART (part, &view->hazy)
        extra.area = rect_join(extra.area, *part);
    FOR_EACH_PART (part, &view->hazy)
        dusk_field_clear(view->world->isa, &extra, *part);
    bool any = true; /* the field is not to be cleared */
    if (!dusk_add_lamps(view->stage, LAYER_LIVE_LIGHTS, DUSK_SHINES_ON_PARTICLES, &extra, &any))
        return false;
    FOR_EACH_PART (part, &view->hazy) {
        dusk_darken(view->stage, &extra, *part);
        scatter(view->world->isa, view, air, &extra, *part);
        dusk_emit_field(view, air, *part);
    }
    return true;
}

bool dusk_add_particles(dusk_view *view)
{
    if (view->shot.particle_count == 0)
        return true;
    if (!reserve_air(view))
        return false;
    const field air = field_of(&view->air_planes, 0, view->present.area);
    if (!gather(view, false, &air) || (view->hazy.parts.count > 0 && !light_puffs(view, &air)) ||
        !gather(view, true, &air))
        return false;
    FOR_EACH_PART (part, &view->hazy) {
        dusk_darken(view->stage, &air, *part);
        dusk_emit_field(view, &air, *part);
    }
    return true;
}
