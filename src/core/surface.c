/* What the surfaces in sight send to the eye: their colour in the light, and then any more. */
#include "view.h"

/* Returns through `met` the traits of all that shows, ORed together. */
KERNEL(note_looks, (const dusk_view *view, dusk_rect part, uint32_t *met), (view, part, met))
{
    const scene set = view->stage->set;
    const impression out = view->present;
    uint32_t all = 0;
    for (int y = part.y; y < rect_bottom(part); y++) {
        const size_t from = rect_offset(set.area, part.x, y);
        const size_t to = rect_offset(out.area, part.x, y);
        VECTORISE
        for (size_t x = 0; x < (size_t)part.width; x++) {
            const uint32_t traits = set.traits[from + x];
            const uint32_t paint = set.paint[from + x] & COLOR_BITS;
            const uint32_t shown = (traits & IN_SIGHT ? paint : 0) ? UINT32_MAX : 0;
            out.look[to + x] = (look_of(traits, rgb_unpack(paint)) | DUSK_SAMPLE_SEEN) & shown;
            all |= traits & shown;
        }
    }
    *met |= all;
}

void dusk_note_looks(dusk_view *view)
{
    view->sight.traits = 0;
    FOR_EACH_PART (part, &view->sight.blocks)
        note_looks(view->world->isa, view, *part, &view->sight.traits);
}

KERNEL(shade, (const dusk_view *view), (view))
{
    const scene set = view->stage->set;
    const rgb_planes lit = view->stage->lit.light;
    const rgb_planes color = view->color;
    const impression out = view->present;
    const float gain = view->eye.gain;
    FOR_EACH_PART (part, &view->sight.blocks) {
        for (int y = part->y; y < rect_bottom(*part); y++) {
            const size_t from = rect_offset(set.area, part->x, y);
            const size_t to = rect_offset(out.area, part->x, y);
            FOR_EACH_LANE (x, 0, (size_t)part->width) {
                const float shown = out.look[to + x] ? 1.0F : 0.0F;
                const dusk_rgb light = rgb_scale(rgb_positive(rgb_load(lit, from + x)), shown);
                const float level = rgb_level(light);
                rgb_store(color, to + x, rgb_multiply(rgb_unpack(set.paint[from + x]), light));
                out.amount[to + x] = level;
                out.clarity[to + x] = clarity_at(level, gain);
            }
        }
    }
}

bool dusk_shade_surfaces(dusk_view *view)
{
    shade(view->world->isa, view);
    for (size_t i = 0; view->sight.traits & SHINY && i < view->sight.blocks.parts.count; i++)
        dusk_add_glints(view, view->sight.blocks.parts.at[i]);
    return !(view->sight.traits & GLOWS) || dusk_add_glow(view);
}
