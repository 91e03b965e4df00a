/* What the surfaces in sight send to the eye: their colour in the light, glints, and glow. */
#include "view.h"

/* For glints, lamps and the eye are this many tiles above the floor. */
#define LAMP_HEIGHT 1.5F
#define EYE_HEIGHT 2.5F

#define GLINT 0.8F
#define FACET_TILT 1.0F
#define METAL_DULLNESS 0.55F /* of its plain colour that metal gives up to glints */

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
                rgb_scale(rgb_max(rgb_load(lit, from + x), rgb_grey(0)), shown ? 1.0F : 0.0F);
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

typedef struct {
    float x, y, z;
} ray;

static ray unit_ray(float x, float y, float z)
{
    const float scale = 1 / sqrtf(x * x + y * y + z * z);
    return (ray){x * scale, y * scale, z * scale};
}

/* Blinn's half-way vector on a surface of facets, with Schlick's stand-in for the power. */
static float highlight(const dusk_view *view, const dusk_material *m, vec sample,
                       dusk_point to_lamp)
{
    const int scale = view->shot.scale;
    const dusk_point centre = unsnap(sample_centre(sample.x, sample.y));
    const ray lamp_way = unit_ray(to_lamp.x, to_lamp.y, LAMP_HEIGHT);
    const ray eye_way = unit_ray(view->shot.eye.x - centre.x / (float)scale,
                                 view->shot.eye.y - centre.y / (float)scale, EYE_HEIGHT);
    const ray between =
        unit_ray(lamp_way.x + eye_way.x, lamp_way.y + eye_way.y, lamp_way.z + eye_way.z);

    /* A facet is a cell's size at the usual zoom, so that a glint is one clean cell. */
    const vec facet = {sample.x * 2 / scale, sample.y / scale};
    const float tilt = FACET_TILT + m->roughness;
    const ray normal = unit_ray((noise_at(facet.x, facet.y) - 0.5F) * tilt,
                                (noise_at(facet.y + DUSK_MAX_SIDE, facet.x) - 0.5F) * tilt, 1);
    const float cosine =
        max_float(normal.x * between.x + normal.y * between.y + normal.z * between.z, 0);
    const float smoothness = 1 - m->roughness;
    const float power = 2 + 30 * smoothness * smoothness;
    const float lobe = cosine / (power - power * cosine + cosine);
    return lobe * lobe * (0.5F + 2 * smoothness);
}

static void add_glint(const dusk_view *view, vec sample, size_t from, size_t to)
{
    const stage *s = view->stage;
    const float level = view->present.amount[to];
    if (level <= 0)
        return;
    const dusk_material *m = &material_of(view->world, s->set.traits[from] & MATERIAL)->is;
    const dusk_point to_lamp = {-s->lit.flow_x[from] / max_float(level, 1e-6F),
                                -s->lit.flow_y[from] / max_float(level, 1e-6F)};
    const dusk_rgb own = rgb_scale(m->color, 1 / max_float(rgb_peak(m->color), 0.01F));
    const dusk_rgb light = rgb_max(rgb_load(s->lit.light, from), rgb_grey(0));
    const dusk_rgb glint = rgb_multiply(light, rgb_mix(rgb_grey(1), own, m->metallic));
    const dusk_rgb plain = rgb_scale(rgb_load(view->color, to), 1 - METAL_DULLNESS * m->metallic);
    /* Light from all round, as the sky's is, makes no glints. */
    const float aim = min_float(to_lamp.x * to_lamp.x + to_lamp.y * to_lamp.y, 1);
    const float strength = GLINT * aim * m->specular * highlight(view, m, sample, to_lamp);
    rgb_store(view->color, to, rgb_add(plain, rgb_scale(glint, strength)));
}

/* Returns the box around the samples that glow. */
static dusk_rect add_glints(const dusk_view *view, dusk_rect part)
{
    const scene *set = &view->stage->set;
    dusk_rect glowing = {0};
    for (int y = part.y; y < rect_bottom(part); y++) {
        size_t from = rect_offset(set->area, part.x, y);
        size_t to = rect_offset(view->present.area, part.x, y);
        for (int x = part.x; x < rect_right(part); x++, from++, to++) {
            const uint32_t traits = set->traits[from];
            if (!(traits & (SHINY | GLOWS)) || !view->present.look[to])
                continue;
            if (traits & SHINY)
                add_glint(view, (vec){x, y}, from, to);
            if (traits & GLOWS)
                glowing = rect_join(glowing, (dusk_rect){x, y, 1, 1});
        }
    }
    return glowing;
}

void dusk_shade_surfaces(dusk_view *view)
{
    dusk_rect glowing = {0};
    FOR_EACH_PART (part, &view->sight.blocks) {
        uint32_t met;
        shade(view->world->isa, view, *part, &met);
        if (met & (SHINY | GLOWS))
            glowing = rect_join(glowing, add_glints(view, *part));
    }
    if (glowing.width > 0)
        dusk_add_glow(view, glowing);
}
