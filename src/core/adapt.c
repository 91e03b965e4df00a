/* Dark adaptation: the eye's gain follows the light around it, slowly up and quickly down. */
#include "view.h"

enum { NEAR = 3 }; /* tiles round the eye whose light counts */

#define MOST_GAIN 5.0F
#define COMFORT 0.1F     /* in less light than this the eye opens up */
#define OPENING_TIME 2.5 /* seconds to go most of the way */
#define CLOSING_TIME 0.35
#define SETTLED 0.02F

/* Rods barely feel red, which is why it spares night vision. */
static float bleaching(dusk_rgb light)
{
    return 0.005F * light.r + 0.6F * light.g + 0.395F * light.b;
}

/* 0 if the eye's surroundings are out of the picture. */
static float wanted_gain(const dusk_view *view)
{
    const stage *s = view->stage;
    const box around = box_around(snap(view->shot.eye), NEAR * UNIT);
    const dusk_rect area = rect_meet(samples_of(around, view->shot.scale), s->set.area);
    float sum = 0;
    int count = 0;
    FOR_EACH_ROW (row, area, s->set.area) {
        for (size_t at = row.first; at < row.end; at++) {
            const uint32_t traits = s->set.traits[at];
            if ((traits & (IN_SIGHT | SOLID)) != IN_SIGHT)
                continue;
            sum += bleaching(rgb_load(s->lit.light, at)) +
                   (traits & GLOWS ? bleaching(stage_glow(s, at)) : 0);
            count++;
        }
    }
    if (count == 0)
        return 0;
    const float shortfall = COMFORT / max_float(sum / (float)count, 1e-6F);
    return min_float(max_float(powf(shortfall, 0.75F), 1), MOST_GAIN);
}

double dusk_adapt(dusk_view *view)
{
    adaptation *eye = &view->eye;
    const bool first = eye->gain == 0;

    /* The last frame's light held until now, so any frame rate gives the same course. */
    const double lag = eye->target > eye->gain ? OPENING_TIME : CLOSING_TIME;
    const float left = (float)exp(-fmax(view->shot.time - eye->time, 0) / lag);
    eye->gain = mix(eye->target, eye->gain, left);
    eye->time = view->shot.time;

    const float wanted = view->shot.adapt ? wanted_gain(view) : 1;
    eye->target = wanted > 0 ? wanted : max_float(eye->target, 1);
    if (first || !view->shot.adapt || fabsf(eye->gain - eye->target) < SETTLED * eye->target) {
        eye->gain = eye->target;
        return HUGE_VAL;
    }
    return eye->target > eye->gain ? 0.15 : 0.05;
}
