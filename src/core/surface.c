/* What the surfaces in sight send to the eye: their colour in the light, and then any more. */
#include "view.h"

KERNEL(shade, (const dusk_view *view, dusk_rect part, uint32_t *met), (view, part, met))
{
    const scene set = view->stage->set;
    const rgb_planes lit = view->stage->lit.light;
    const rgb_planes color = view->color;
    const impression out = view->present;
    const float gain = view->eye.gain;
    uint32_t all = 0;
    for (int y = part.y; y < rect_bottom(part); y++) {
        const size_t from = rect_offset(set.area, part.x, y);
        const size_t to = rect_offset(out.area, part.x, y);
        VECTORISE
        for (size_t x = 0; x < (size_t)part.width; x++) {
            const uint32_t traits = set.traits[from + x];
            const uint32_t paint = set.paint[from + x] & COLOR_BITS;
            const uint32_t shown = (traits & IN_SIGHT ? paint : 0) ? UINT32_MAX : 0;
            const dusk_rgb surface = rgb_unpack(paint);
            const dusk_rgb light =
                rgb_scale(rgb_positive(rgb_load(lit, from + x)), shown ? 1.0F : 0.0F);
            const float level = rgb_level(light);
            rgb_store(color, to + x, rgb_multiply(surface, light));
            out.amount[to + x] = level;
            out.clarity[to + x] = clarity_at(level, gain);
            out.look[to + x] = (look_of(traits, surface) | DUSK_SAMPLE_SEEN) & shown;
            all |= traits & shown;
        }
    }
    *met = all;
}

bool dusk_shade_surfaces(dusk_view *view)
{
    bool glows = false;
    FOR_EACH_PART (part, &view->sight.blocks) {
        uint32_t met;
        shade(view->world->isa, view, *part, &met);
        if (met & SHINY)
            dusk_add_glints(view, *part);
        glows |= (met & GLOWS) != 0;
    }
    return !glows || dusk_add_glow(view);
}
