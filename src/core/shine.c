/*
 * Adding a light to a field. A sample's value depends only on where it is, not
 * on the strand or the field that holds it, so baked and live light are the same bits.
 */
#include "beam.h"

/* In radians. Rounding moves the side of a cone by far less. */
#define SIDE_MARGIN 0.005

#define RIGHT_ANGLE 1.5707963

/* Across a cone, from its axis at 0 to its side at 1, a pattern dims by waves. */
static const struct {
    float depth, waves, sharpness;
} patterns[] = {
    [DUSK_PATTERN_NONE] = {0},
    [DUSK_PATTERN_RING] = {.depth = 0.55F, .waves = 1.3F, .sharpness = 1.3F},
    [DUSK_PATTERN_BARS] = {.depth = 1, .waves = 2.5F, .sharpness = 4},
};

/* A line through the source, x = slope * y, with no light on one side. */
typedef struct {
    double slope;
    uint64_t westward; /* all ones if the light is west of it */
} side;

typedef struct {
    vec origin;  /* at the scale */
    float unit;  /* tiles to a step of position at the scale */
    float range; /* 1 over the radius squared */
    float focus;
    dusk_rgb color;

    dusk_point axis;
    float narrowness; /* 1 over (1 - the cosine of half the cone) */
    float rim;        /* 1 if it has sides to fade at */
    float depth, waves, sharpness;
    side sides[2]; /* of a cone that is convex */
    size_t side_count;
} source;

INLINE float cone_gain(const source *s, float dx, float dy)
{
    const float cosine = (dx * s->axis.x + dy * s->axis.y) / sqrtf(dx * dx + dy * dy + 1e-9F);
    const float across = min_float(sqrtf(max_float(1 - cosine, 0) * s->narrowness), 1);
    const float turns = across * s->waves;
    const float trough = 1 - fabsf(turns - (float)(int)turns - 0.5F) * 2;
    const float dimming = smoothstep((trough - 0.5F) * s->sharpness, -0.5F, 0.5F);
    return (1 - s->rim * smoothstep(across, 0.72F, 1)) * (1 - s->depth * dimming);
}

enum { COLUMNS = LANES + STRIP + LANES };

/* Each column's part in the sums, in and around a strip. */
typedef struct {
    int x;
    uint64_t inside;         /* the field */
    float dx[COLUMNS];       /* from the source, in tiles */
    float out[COLUMNS];      /* the same, squared in radii */
    float softened[COLUMNS]; /* and that times the focus */
} columns;

INLINE void measure_columns(const source *s, dusk_rect area, int x, columns *c)
{
    c->x = x;
    c->inside = bits_between(area.x - x, rect_right(area) - x);
    const int32_t first = sample_centre(x - LANES, 0).x - s->origin.x;
    for (int i = 0; i < COLUMNS; i++) {
        c->dx[i] = (float)(first + i * UNIT) * s->unit;
        c->out[i] = c->dx[i] * c->dx[i] * s->range;
        c->softened[i] = s->focus * c->out[i];
    }
}

/* One row's part in the sums. */
typedef struct {
    dusk_rgb color;
    float level;
    float dy, left, softened;
} row;

/* Written as a choice, it may become a branch round the sums, which then do not vectorise. */
INLINE float zero_unless(bool kept, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits &= -(uint32_t)kept;
    memcpy(&value, &bits, sizeof value);
    return value;
}

INLINE void shine_group(const source *s, const row *own, const columns *restrict c, size_t column,
                        uint32_t lit, bool cone, float *restrict r, float *restrict g,
                        float *restrict b, float *restrict flow_x, float *restrict flow_y)
{
    VECTORISE
    for (size_t i = 0; i < LANES; i++) {
        const float dx = c->dx[column + i];
        const float left = own->left - min_float(c->out[column + i], own->left);
        const float spread = left * left * (cone ? cone_gain(s, dx, own->dy) : 1);
        const float whole = spread / (own->softened + c->softened[column + i]);
        const float gain = zero_unless(lit & lane_bit(i), whole);
        r[i] += gain * own->color.r;
        g[i] += gain * own->color.g;
        b[i] += gain * own->color.b;
        flow_x[i] += gain * (own->level * dx);
        flow_y[i] += gain * (own->level * own->dy);
    }
}

/* The samples of a strand's row that are between the sides of a cone. */
INLINE uint64_t between_sides(const source *s, const strand *run)
{
    static const column_span whole = {.end = STRIP, .all = ~UINT64_C(0)};
    const vec first = vec_subtract(sample_centre(run->x, run->y), s->origin);
    uint64_t bits = ~UINT64_C(0);
    for (size_t i = 0; i < s->side_count; i++)
        bits &= columns_from((s->sides[i].slope * first.y - first.x) / UNIT + 0.5, whole) ^
                s->sides[i].westward;
    return bits;
}

/* `start` is where the strand's first sample is in the planes. */
INLINE void shine_row(const source *s, const row *own, const columns *c, uint64_t bits,
                      const field *onto, size_t start, bool cone)
{
    /* Groups start on whole vectors of the planes, where a store costs half as much. */
    const size_t early = start % LANES;
    bits <<= early;
    const size_t skipped = (size_t)lowest_bit(bits) / LANES * LANES;
    size_t column = LANES - early + skipped;
    size_t at = start - early + skipped;
    bits >>= skipped;
    do {
        shine_group(s, own, c, column, (uint32_t)bits, cone, onto->light.r + at, onto->light.g + at,
                    onto->light.b + at, onto->flow_x + at, onto->flow_y + at);
        column += LANES;
        at += LANES;
    } while (bits >>= LANES);
}

INLINE bool alike(const strand *a, const strand *b)
{
    /* NOLINTNEXTLINE(*-memory-comparison,cert-*): quicker than by value, and 0 need not match -0 */
    return a->x == b->x && memcmp(&a->share, &b->share, sizeof a->share) == 0;
}

/* Shines the strands from `run` on that have its strip and its share. Returns the next. */
INLINE const strand *shine_alike(const source *s, const columns *c, const strand *run,
                                 const strand *end, const field *onto, bool cone)
{
    const strand first = *run;
    const dusk_rgb color = rgb_multiply(s->color, first.share);
    const float level = rgb_level(color);
    do {
        const uint64_t bits = run->bits & c->inside & (cone ? between_sides(s, run) : ~UINT64_C(0));
        if (!bits || (unsigned)(run->y - onto->area.y) >= (unsigned)onto->area.height)
            continue;
        const float dy = (float)(sample_centre(0, run->y).y - s->origin.y) * s->unit;
        const float out = dy * dy * s->range;
        const row own = {color, level, dy, 1 - out, 1 + s->focus * out};
        shine_row(s, &own, c, bits, onto, rect_offset(onto->area, first.x, run->y), cone);
    } while (++run != end && alike(run, &first));
    return run;
}

INLINE void shine_strands(const source *given, const strand_list *strands, const field *onto,
                          bool cone)
{
    const source s = *given;
    const field f = *onto;
    for (const strand *run = strands->at, *end = run + strands->count; run != end;) {
        columns c;
        measure_columns(&s, f.area, run->x, &c);
        while (run != end && run->x == c.x)
            run = shine_alike(&s, &c, run, end, &f, cone);
    }
}

KERNEL(shine_round, (const source *s, const strand_list *strands, const field *onto),
       (s, strands, onto))
{
    shine_strands(s, strands, onto, false);
}

KERNEL(shine_cone, (const source *s, const strand_list *strands, const field *onto),
       (s, strands, onto))
{
    shine_strands(s, strands, onto, true);
}

/* The side that has the light ahead of it, looking along `inward` radians. */
static side side_facing(double inward)
{
    return (side){-tan(inward), cos(inward) < 0 ? ~UINT64_C(0) : 0};
}

void dusk_shine(const tracer *t, const dusk_light *light, float focus, const beam *along,
                const field *onto)
{
    if (along->strands.count == 0)
        return;
    source s = {
        .origin = vec_scale(snap(light->at), t->scale),
        .unit = 1 / (float)(UNIT * t->scale),
        .range = 1 / max_float(light->radius * light->radius, 1e-6F),
        .focus = focus,
        .color = rgb_scale(light->color, light->intensity * LAMP_PEAK),
    };
    const bool sided = light->cone > 0 && light->cone < 360;
    if (!sided && light->pattern == DUSK_PATTERN_NONE) {
        shine_round(t->world->isa, &s, &along->strands, onto);
        return;
    }

    const float heading = fmodf(light->heading, 360) * RADIANS_PER_DEGREE;
    const float half_angle = (sided ? max_float(light->cone, 1) : 360) / 2 * RADIANS_PER_DEGREE;
    s.axis = (dusk_point){cosf(heading), sinf(heading)};
    s.narrowness = 1 / (1 - cosf(half_angle));
    s.rim = sided;
    s.depth = patterns[light->pattern].depth;
    s.waves = patterns[light->pattern].waves;
    s.sharpness = patterns[light->pattern].sharpness;
    const double slant = RIGHT_ANGLE - (double)half_angle - SIDE_MARGIN;
    if (slant > 0) {
        s.sides[s.side_count++] = side_facing((double)heading - slant);
        s.sides[s.side_count++] = side_facing((double)heading + slant);
    }
    shine_cone(t->world->isa, &s, &along->strands, onto);
}
