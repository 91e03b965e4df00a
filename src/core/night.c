/*
 * Night vision. As light fails, colour drains to what the rods report, which looks
 * blue (Jensen et al. 2000); further down, detail goes but edges stay (Thompson et
 * al. 2002), since rods pool their signals and cones do not. Memory is the same
 * picture with no light left in it.
 */
#include "view.h"

/* Levels of light, as powers of two, between which each change comes on. */
#define RED_FROM (-1.9F)
#define RED_TO (-4.5F)
#define GREEN_FROM (-2.05F)
#define GREEN_TO (-4.7F)

#define ROD_GAIN 0.72F
#define MEMORY_LEVEL 0.0056F /* of plain floor just out of sight */

#define WALL_EMPHASIS 1.2F /* so that walls read at a glance in the dark */

#define REACH 0.8F     /* tiles, at full softness */
#define EDGE_FADE 0.3F /* of soft floor, for each side that borders the unknown */

#define WHITE_ROOT 1.22F /* the square root of the light that shows as 255 */

/* An adapted eye lifts only what is darker than this. */
#define LIFT_LIMIT 0.12F

/* The look of the margin round the picture, which is neither known nor unknown. */
enum { BEYOND = 1 };

/* What the eye makes of a sample. */
typedef struct {
    dusk_rgb cones;
    float rods;
    float blueness; /* of what the rods report */
} signals;

static inline float rod_redness(float night)
{
    return 1 - 0.14F * night;
}

/* The one desaturation. Red drains sooner than the rest, and `cones` makes up the difference. */
INLINE signals desaturate(dusk_rgb color, float remembered, float stops, float night)
{
    const float dimness = smoothstep(stops, GREEN_FROM, GREEN_TO);
    const float red_loss = night * smoothstep(stops, RED_FROM, RED_TO);
    const float loss = night * dimness;
    const float rods = rod_level(color) * ROD_GAIN;
    const float red = color.r * (1 - red_loss) + rods * (red_loss - loss) * rod_redness(night);
    return (signals){{red, color.g * (1 - loss), color.b * (1 - loss)},
                     rods * loss + remembered * dimness,
                     loss};
}

/*
 * The night's blue keeps a nearly even distance from grey as it dims, which is the
 * path that a 256-colour terminal can follow by mixing.
 */
INLINE dusk_rgb perceive(signals s, float night)
{
    const float blue = s.blueness * (0.35F * s.rods + 0.215F * sqrtf(s.rods));
    return rgb_add(s.cones, (dusk_rgb){s.rods * rod_redness(night), s.rods, s.rods + blue});
}

/* Leaves the cones' signal in `color`. */
INLINE void compose_region(const dusk_view *view, const region *blocks, bool seen)
{
    const rgb_planes color = view->color;
    const impression now = view->present;
    const impression past = view->past;
    uint32_t *shown = view->look;
    float *tie = view->tie;
    float *rods = view->rods[0];
    float *blueness = view->blueness;
    const float night = view->shot.night;
    const float gain = view->eye.gain;
    const float dazzle = max_float(gain / view->eye.target, 1);
    const float lift = min_float(gain, view->eye.target) - 1;
    const float exposure = view->shot.brightness * dazzle;
    const float memory_level = view->shot.brightness * MEMORY_LEVEL / PLAIN_SHADE;
    const float reach = REACH * (float)view->shot.scale;

    FOR_EACH_REGION_ROW (row, blocks, now.area) {
        FOR_EACH_LANE (i, row.first, row.end) {
            const float clarity = seen ? now.clarity[i] : 0;
            const float recalled = past.clarity[i];
            const uint32_t seen_look = now.look[i] | (past.look[i] & CHANGING);
            const uint32_t kept_look = past.look[i] | DUSK_SAMPLE_REMEMBERED;
            const uint32_t look = clarity > 0 ? seen_look : recalled > 0 ? kept_look : 0;
            const float level = seen ? now.amount[i] * clarity : 0;
            const float stops = rough_log2(level);

            const float lifted = 1 + lift * ramp(level, LIFT_LIMIT, 0) * ramp(level, LIFT_LIMIT, 0);
            const dusk_rgb lit =
                seen ? rgb_scale(rgb_load(color, i), clarity * exposure * lifted) : rgb_grey(0);
            const float remembered = max_float(clarity, recalled) * byte_at(look, SHADE_SHIFT) *
                                     memory_level * (look & WALL ? WALL_EMPHASIS : 1);
            const signals sensed = desaturate(lit, remembered, stops, night);
            const float soft =
                softness_at(stops, night) + (1 - DARK_SOFTNESS) * past.amount[i] * (1 - clarity);
            const float strength = tie_for_reach(soft * reach);

            rgb_store(color, i, sensed.cones);
            rods[i] = sensed.rods;
            blueness[i] = sensed.blueness;
            shown[i] = look;
            tie[i] = (look & THIN ? 0 : look) ? strength : 0;
        }
    }
}

KERNEL(compose, (const dusk_view *view), (view))
{
    compose_region(view, &view->plan.relit, true);
    compose_region(view, &view->plan.unseen, false);
}

/* Floor blurs with floor and wall with wall, and only as much as the sharper of the two. */
INLINE float tie_between(const uint32_t *look, const float *tie, size_t a, size_t b)
{
    const float weaker = min_float(tie[a], tie[b]);
    return (look[a] ^ look[b]) & WALL ? 0 : weaker;
}

KERNEL(tie_up, (const dusk_view *view), (view))
{
    const uint32_t *look = view->look;
    const float *tie = view->tie;
    const ties tied = view->tied;
    float *rods = view->rods[0];
    const size_t width = (size_t)tied.area.width;

    FOR_EACH_PART (part, &view->plan.drawn) {
        FOR_EACH_ROW (row, *part, tied.area) {
            FOR_EACH_LANE (i, row.first, row.end) {
                tied.west[i] = tie_between(look, tie, i, i - 1);
                tied.north[i] = tie_between(look, tie, i, i - width);

                /* The unknown stays black, so the known fades toward it instead. */
                const int open = !look[i - 1] + !look[i + 1] + !look[i - width] + !look[i + width];
                const float fade = at_most(EDGE_FADE * tie[i] * (float)open, 0.6F);
                rods[i] *= 1 - (look[i] & WALL ? 0 : fade);
            }
            tied.west[row.end] = tie_between(look, tie, row.end, row.end - 1);
        }
        const size_t below = rect_offset(tied.area, part->x, rect_bottom(*part));
        FOR_EACH_LANE (i, below, below + (size_t)part->width)
            tied.north[i] = tie_between(look, tie, i, i - width);
    }
}

/* sRGB, with a shoulder above a half so that bright light whitens instead of clipping. */
INLINE uint32_t tone(float light)
{
    const float root = at_most(sqrtf(light), WHITE_ROOT);
    const float curve = -4.1F + root * (299.68F + root * (7.45F + root * -64.33F));
    return (uint32_t)(int32_t)min_float(at_least(curve, 1), light * 3294.6F + 0.5F);
}

/* Says through `changed` whether any sample is not as it was. */
KERNEL(develop, (const dusk_view *view, dusk_rect part, bool *changed), (view, part, changed))
{
    const rgb_planes cones = view->color;
    const float *rods = view->rods[SWEEPS - 1];
    const float *blueness = view->blueness;
    const uint32_t *look = view->look;
    const float night = view->shot.night;
    uint32_t difference = 0;
    for (int y = part.y; y < rect_bottom(part); y++) {
        const size_t from = rect_offset(view->present.area, part.x, y);
        uint32_t *out = &view->samples.at[rect_offset(picture_area(view), part.x, y)];
        VECTORISE
        for (size_t x = 0; x < (size_t)part.width; x++) {
            const size_t i = from + x;
            const dusk_rgb color =
                perceive((signals){rgb_load(cones, i), rods[i], blueness[i]}, night);
            const uint32_t hex = tone(color.r) << 16 | tone(color.g) << 8 | tone(color.b);
            const uint32_t flagged = hex | (look[i] & (KNOWN | DUSK_SAMPLE_WALL));
            const uint32_t sample = look[i] ? flagged : 0;
            difference |= out[x] ^ sample;
            out[x] = sample;
        }
    }
    *changed = difference != 0;
}

void dusk_blank_picture(dusk_view *view)
{
    const dusk_rect area = view->present.area;
    for (size_t i = 0; i < rect_size(area); i++)
        view->look[i] = BEYOND;
    dusk_plane_clear(view->look, area, worked_area(view));
    memset(view->past.clarity, 0, rect_size(area) * sizeof *view->past.clarity);
    memset(view->tie, 0, rect_size(area) * sizeof *view->tie);
    memset(view->samples.at, 0, rect_size(picture_area(view)) * sizeof *view->samples.at);
}

void dusk_night_vision(dusk_view *view)
{
    const isa_level isa = view->world->isa;
    const region *drawn = &view->plan.drawn;
    compose(isa, view);
    tie_up(isa, view);
    dusk_blur_again(isa, &view->tied, drawn, view->rods);
    FOR_EACH_PART (part, drawn) {
        bool changed;
        develop(isa, view, rect_meet(*part, picture_area(view)), &changed);
        if (changed)
            view->plan.stirred = view->shot.time;
        dusk_region_add(&view->damage.blocks, *part);
    }
}
