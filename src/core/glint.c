/* Glints: light that a shiny surface of small facets turns straight toward the eye. */
#include "view.h"

/* Lamps and the eye are this many tiles above the floor. */
#define LAMP_HEIGHT 1.5F
#define EYE_HEIGHT 2.5F

#define GLINT 0.8F
#define FACET_TILT 1.0F
#define METAL_DULLNESS 0.55F /* of its plain colour that metal gives up to glints */

enum { NO_MATERIAL = MATERIAL + 1 };

typedef struct {
    float x, y, z;
} ray;

INLINE float ray_dot(ray a, ray b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE ray unit_ray(ray way)
{
    const float scale = 1 / sqrtf(ray_dot(way, way));
    return (ray){way.x * scale, way.y * scale, way.z * scale};
}

/* What is the same for every sample of one material. */
typedef struct {
    dusk_point eye;
    float unit; /* tiles to a sample */
    float tilt, power, strength;
    dusk_rgb tint;
    float plain; /* the share of its colour that it keeps */
} gloss;

static gloss gloss_of(const dusk_view *view, const dusk_material *m)
{
    const float smoothness = 1 - m->roughness;
    const dusk_rgb own = rgb_scale(m->color, 1 / max_float(rgb_peak(m->color), 0.01F));
    return (gloss){.eye = view->shot.eye,
                   .unit = 1 / (float)view->shot.scale,
                   .tilt = FACET_TILT + m->roughness,
                   .power = 2 + 30 * smoothness * smoothness,
                   .strength = GLINT * m->specular * (0.5F + 2 * smoothness),
                   .tint = rgb_mix(rgb_grey(1), own, m->metallic),
                   .plain = 1 - METAL_DULLNESS * m->metallic};
}

/* Blinn's half-way vector, with Schlick's stand-in for the power. */
INLINE float highlight(const gloss *g, vec sample, dusk_point to_lamp)
{
    const dusk_point centre = {((float)sample.x + 0.5F) * g->unit,
                               ((float)sample.y + 0.5F) * g->unit};
    const ray lamp_way = unit_ray((ray){to_lamp.x, to_lamp.y, LAMP_HEIGHT});
    const ray eye_way = unit_ray((ray){g->eye.x - centre.x, g->eye.y - centre.y, EYE_HEIGHT});
    const ray between = {lamp_way.x + eye_way.x, lamp_way.y + eye_way.y, lamp_way.z + eye_way.z};

    /* A facet is a cell's size at the usual zoom, so that a glint is one clean cell. */
    const vec facet = {(int32_t)(((float)sample.x + 0.25F) * 2 * g->unit), (int32_t)centre.y};
    const ray normal = {(noise_at(facet.x, facet.y) - 0.5F) * g->tilt,
                        (noise_at(facet.y + DUSK_MAX_SIDE, facet.x) - 0.5F) * g->tilt, 1};
    const float lengths = sqrtf(ray_dot(normal, normal) * ray_dot(between, between));
    const float facing = at_least(ray_dot(normal, between), 0);
    const float lobe = facing / (g->power * (lengths - facing) + facing);
    return lobe * lobe;
}

/* Adds the glints of one material in one block. */
KERNEL(glint, (const dusk_view *view, dusk_rect part, int32_t own), (view, part, own))
{
    const uint32_t *traits = view->stage->set.traits;
    const field lit = view->stage->lit;
    const rgb_planes color = view->color;
    const impression seen = view->present;
    const gloss g = gloss_of(view, &material_of(view->world, (unsigned)own)->is);
    for (int y = part.y; y < rect_bottom(part); y++) {
        const size_t from = rect_offset(lit.area, part.x, y);
        const size_t to = rect_offset(seen.area, part.x, y);
        ONE_VECTOR
        for (int x = 0; x < BLOCK_WIDTH; x++) {
            const size_t i = (size_t)x;
            const float level = seen.amount[to + i];
            const bool shines = ((int32_t)(traits[from + i] & MATERIAL) == own) & (level > 0);
            const float back = (shines ? -1.0F : 0.0F) / at_least(level, 1e-6F);
            const dusk_point to_lamp = {lit.flow_x[from + i] * back, lit.flow_y[from + i] * back};
            /* Light from all round, as the sky's is, makes no glints. */
            const float aim = at_most(to_lamp.x * to_lamp.x + to_lamp.y * to_lamp.y, 1);
            const float strength = g.strength * aim * highlight(&g, (vec){part.x + x, y}, to_lamp);
            const dusk_rgb light = rgb_positive(rgb_load(lit.light, from + i));
            rgb_store(color, to + i,
                      rgb_add(rgb_scale(rgb_load(color, to + i), shines ? g.plain : 1),
                              rgb_scale(rgb_multiply(light, g.tint), strength)));
        }
    }
}

/* Moves `which` on to the least shiny material in sight that is greater. */
KERNEL(find_next, (const scene *set, dusk_rect part, int32_t *which), (set, part, which))
{
    const uint32_t *traits = set->traits;
    const int32_t last = *which;
    int32_t next = NO_MATERIAL;
    FOR_EACH_ROW (row, part, set->area) {
        FOR_EACH_LANE (i, row.first, row.end) {
            const int32_t own = (int32_t)(traits[i] & MATERIAL);
            const bool shows = (traits[i] & (SHINY | IN_SIGHT)) == (SHINY | IN_SIGHT);
            next = min_int(next, own | ((shows & (own > last)) ? 0 : NO_MATERIAL));
        }
    }
    *which = next;
}

/* Block by block, since shiny things are mostly small. */
void dusk_add_glints(const dusk_view *view, dusk_rect part)
{
    for (int x = part.x; x < rect_right(part); x += BLOCK_WIDTH) {
        const dusk_rect block = {x, part.y, BLOCK_WIDTH, part.height};
        int32_t which = -1;
        while (find_next(view->world->isa, &view->stage->set, block, &which), which != NO_MATERIAL)
            glint(view->world->isa, view, block, which);
    }
}
