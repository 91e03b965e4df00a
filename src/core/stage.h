/*
 * A stage lights one window of a world at one scale, whoever is looking:
 *
 *     lightmaps + live lamps - bodies' shadows -> bounce -> ambient -> darkness
 *
 * It keeps what is slow to make, by chunk and by lamp.
 */
#ifndef DUSK_STAGE_H
#define DUSK_STAGE_H

#include "beam.h"
#include "region.h"
#include "scene.h"

/* Light is bounced from this many tiles around what is wanted. */
enum { BOUNCE_MARGIN = 5 };

typedef struct {
    int scale;
    bool bounce, lightmap, coarse, daylight, darksight;
} stage_options;

/* What is kept of one chunk. */
typedef struct {
    scene set;
    revision painted, baked;
    LIST(float) lightmap; /* empty where no light is baked */
    uint32_t planes[];
} patch;

/* What is kept of one lamp. */
typedef struct {
    beam cast;
    dusk_rect window; /* that it is good for */
    revision traced;
} kept_beam;

typedef struct stage {
    tracer trace;
    stage_options options;

    region wanted; /* in samples */
    /* In tiles: those, the walls beside them, and whatever bounces light into them.
     * Elsewhere the window has no traits, and its other planes mean nothing. */
    region needed;
    bool bouncing; /* so all that is needed is being lit, and not only what is wanted */

    /* The window, which may reach a little past the map's right side. */
    scene set;
    field lit;
    field spare;
    rgb_planes bounced;
    float *clearness;    /* the share of light that darkness leaves; NULL if there is none about */
    revision lit_at;     /* by dusk_stage_light; 0 if the window has been used since */
    dusk_rect lit_tiles; /* as asked for, without the margin */

    patch **patches;       /* by chunk */
    LIST(kept_beam) beams; /* by lamp */
    size_t kept_bytes;
    size_t paintings; /* how many times a chunk has been painted */

    plane_store window_planes, tile_planes, bake_planes;
    easel painting;
    edge_list found, bodies;
    LIST(uint64_t) chosen; /* lamps: each id, below what it is sorted by */
} stage;

/* What a sample of the window gives off, less what darkness swallows. */
static inline dusk_rgb stage_glow(const stage *s, size_t at)
{
    return rgb_scale(glow_of(s->trace.world, s->set.traits[at]),
                     s->clearness ? s->clearness[at] : 1);
}

/* The samples of the window that are on the map. */
static inline dusk_rect stage_painted(const stage *s)
{
    return rect_scale(s->needed.listed, s->options.scale);
}

/* The box around as many of some samples as are being lit. */
static inline dusk_rect stage_lights(const stage *s, dusk_rect samples)
{
    const int scale = s->options.scale;
    const dusk_rect part = rect_meet(samples, s->lit.area);
    if (!s->bouncing)
        return dusk_region_within(&s->wanted, part);
    return rect_scale(dusk_region_within(&s->needed, rect_coarsen(part, scale)), scale);
}

stage *dusk_stage_new(dusk_world *world);
void dusk_stage_free(stage *s);

/* Sets the options, and makes room for any window of up to this many tiles. */
bool dusk_stage_prepare(stage *s, const stage_options *options, dusk_rect largest);

/* Lays the window over some tiles inside the map, and a margin if light bounces. */
void dusk_stage_open(stage *s, dusk_rect tiles);
/* Says that some samples of those tiles are wanted. */
void dusk_stage_want(stage *s, dusk_rect samples);
/* Then fills in s->set, which holds until the world's walls or paint change. */
bool dusk_stage_paint(stage *s);
/*
 * Then fills in s->lit, as often as lights change. Bounced light can be kept from
 * the last time, if the same was wanted then.
 */
bool dusk_stage_shine(stage *s, bool bounce_anew);

/* The first three of those, with all the tiles wanted; and all four. */
bool dusk_stage_set(stage *s, dusk_rect tiles);
bool dusk_stage_light(stage *s, dusk_rect tiles);

/* Takes from part of a field, inside the window, what darkness swallows. */
void dusk_darken(const stage *s, const field *light, dusk_rect part);

/* patch.c: copy the window's scene and baked light from the chunks, making what is missing. */
bool dusk_patches_scene(stage *s);
bool dusk_patches_light(stage *s);
/* Makes the nearest chunk of some tiles that is missing, so that few are ever wanted at once. */
bool dusk_patches_prepare(stage *s, dusk_rect tiles, vec near);
/* Frees what is kept, except for the chunks under these tiles. */
void dusk_patches_drop(stage *s, dusk_rect tiles);

/*
 * lamps.c: add lamps to a field, always in one order. `any` says whether the
 * field holds light: if it does not, the first lamp clears it and sets `any`.
 */
bool dusk_add_lamps(stage *s, layer which, dusk_role role, const field *onto, bool *any);
bool dusk_add_body_shadows(stage *s);

/* sky.c: fills a field with the light of the sky and the moon, if there is `any`. */
bool dusk_add_sky(stage *s, const scene *set, const field *onto, bool *any);

/* meter.c: the world's own stage, at the scale of memory, ready for these tiles; or NULL. */
stage *dusk_world_stage(dusk_world *world, dusk_rect tiles, bool bounce);

/* bounce.c: ties the probes of a scene just painted; and fills in s->bounced from some light. */
void dusk_tie_probes(const stage *s);
void dusk_bounce(const stage *s, const field *direct);

/* The stage's planes for tiles: the scene's probes, then those that bounce works in. */
enum { PROBE_PLANES = 2, TILE_PLANES = PROBE_PLANES + 5 };

#endif
