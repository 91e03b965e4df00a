/*
 * Inside a view. One frame is:
 *
 *     sight -> stage -> faces -> surfaces, glow, particles -> memory -> night -> marks
 *
 * Light is masked by sight before anything spreads it, so nothing unseen can show.
 * The picture stays from frame to frame, and each step covers only a region of it.
 */
#ifndef DUSK_VIEW_H
#define DUSK_VIEW_H

#include "blur.h"
#include "hex.h"
#include "memory.h"
#include "plan.h"
#include "stage.h"

/* One more trait, which a view sets in the stage's window. */
#define IN_SIGHT (UINT32_C(1) << 31)

/* The eye's sensitivity, 1 in torchlight, on its way to a target. */
typedef struct {
    float gain, target; /* 0 before the first frame */
    double time;
} adaptation;

/* A sample of wall, and one of open ground that hands it light. Both are places on the stage. */
typedef struct {
    uint32_t wall, ground;
    uint8_t ways; /* a bit for each direction in which light meets the wall head on */
    bool first;   /* of those for this wall */
} face;

/* What is in sight, which holds until the eye or the camera moves, or a wall or paint changes. */
typedef struct {
    revision made; /* 0 when it does not hold */
    beam reach;
    LIST(face) faces;
    dusk_rect area; /* the samples of the picture that the stage has */
    region blocks;
    uint32_t traits;   /* of all that shows, ORed together */
    LIST(vec) glowing; /* empty until it is first wanted */
    region blooming;
    uint64_t digest; /* of the samples in sight */
    bool moved;      /* in this frame: the viewpoint or those, and not just a wall elsewhere */
} survey;

/* Where the picture has changed since the caller last asked. */
typedef struct {
    region blocks;
    bool everywhere;
    dusk_rect whole; /* the one part that is given out then */
} damage;

typedef LIST(dusk_mark) mark_list;

struct dusk_view {
    dusk_world *world;
    stage *stage;
    dusk_shot shot; /* its particles are not kept */
    adaptation eye;
    double rest;

    survey sight;
    region hazy; /* where particles are */
    plan plan;
    damage damage;
    revision laid;    /* when the picture was last drawn from nothing; 0 when it must be */
    uintptr_t memory; /* which it shows, by an address that may since have been freed */

    /* These planes all cover `present.area`: the visible blocks, and a margin. */
    rgb_planes color;
    impression present; /* with no clarity or look but where something is in sight */
    impression past;
    uint32_t *look;  /* of what each sample shows */
    float *tie;      /* the strongest that each sample may have */
    float *blueness; /* of what the rods report */
    float *rods[SWEEPS];
    ties tied;

    plane_store planes, memory_planes, air_planes;
    LIST(uint32_t) samples;
    mark_list marks, last_marks;
    size_t material_marks; /* the first so many, which change only with their blocks */
    edge_list found;
};

enum { KNOWN = DUSK_SAMPLE_SEEN | DUSK_SAMPLE_REMEMBERED };

static inline dusk_rect picture_area(const dusk_view *view)
{
    return (dusk_rect){view->shot.x, view->shot.y, view->shot.width, view->shot.height};
}

/* The samples of the picture that are on the map. */
static inline dusk_rect visible_area(const dusk_view *view)
{
    return rect_meet(picture_area(view), rect_scale(view->world->area, view->shot.scale));
}

/*
 * The same, and a few more to either side, so that kernels have rows of whole vectors.
 * Those can be in sight, but have no place in `samples`.
 */
static inline dusk_rect worked_area(const dusk_view *view)
{
    return rect_widen(visible_area(view), BLOCK_WIDTH);
}

/* Lays a region over the visible area, so that each cell is in one block. */
static inline void reset_region(const dusk_view *view, region *r)
{
    const dusk_rect area = visible_area(view);
    const int half_cell = area.width > 0 ? (area.y - view->shot.y) % 2 : 0;
    dusk_region_reset(r,
                      (dusk_rect){area.x, area.y - half_cell, area.width, area.height + half_cell});
}

/* For when the samples are no longer those that the blocks gave. */
static inline void spoil_picture(dusk_view *view)
{
    view->laid = 0;
    view->damage.everywhere = true;
}

/* Room for a field as large as the view's planes, which only bloom and particles want. */
static inline bool reserve_air(dusk_view *view)
{
    return dusk_planes_reserve(&view->air_planes, FIELD_PLANES, view->planes.pitch);
}

static inline bool same_camera(const dusk_shot *a, const dusk_shot *b)
{
    return a->x == b->x && a->y == b->y && a->width == b->width && a->height == b->height &&
           a->scale == b->scale;
}

/* How well a thing is made out at a level of light: 1 is seen, and less is glimpsed. */
INLINE float clarity_at(float level, float gain)
{
    return ramp(level * gain, DUSK_FAINT / 4, DUSK_FAINT);
}

/* Detail goes between these levels of light, as powers of two, and the rest of it with age. */
#define BLUR_FROM (-3.8F)
#define BLUR_TO (-6.3F)
#define DARK_SOFTNESS 0.55F

/* From 0, which is sharp. */
INLINE float softness_at(float stops, float night)
{
    return DARK_SOFTNESS * night * smoothstep(stops, BLUR_FROM, BLUR_TO);
}

/* Something that shines by itself keeps its colour at less light than a floor needs. */
#define SELF_LIT 2.5F

/* Adds light that comes straight to the eye from a sample in sight. */
INLINE void view_emit(const dusk_view *view, size_t at, dusk_rgb light)
{
    const float level = view->present.amount[at] + SELF_LIT * rgb_level(light);
    rgb_accumulate(view->color, at, light);
    view->present.amount[at] = level;
    view->present.clarity[at] =
        clarity_at(level, view->eye.gain) * (view->present.look[at] ? 1.0F : 0.0F);
}

/* sight.c: drops the survey, and clears the present; or does so unless it holds for a shot. */
void dusk_drop_survey(dusk_view *view);
void dusk_review_survey(dusk_view *view, const dusk_shot *next);
/* Makes a survey if there is none, and sets the stage for it. */
bool dusk_survey(dusk_view *view);

/* faces.c: marks what is in sight on the stage; and lights walls from the ground before them. */
bool dusk_find_faces(dusk_view *view);
void dusk_light_faces(const dusk_view *view);

/* adapt.c: moves the eye on to this frame, and returns the seconds until it next should. */
double dusk_adapt(dusk_view *view);

/* surface.c, glint.c, glow.c and particles.c: fill in `color` and `present`. */
void dusk_note_looks(dusk_view *view); /* once for each survey */
bool dusk_shade_surfaces(dusk_view *view);
void dusk_add_glints(const dusk_view *view, dusk_rect part);
bool dusk_add_glow(dusk_view *view);
void dusk_emit_field(const dusk_view *view, const field *light, dusk_rect part);
bool dusk_add_particles(dusk_view *view);

/* plan.c: settles whether a frame that follows one at time `before` is exact, and on the beat. */
void dusk_plan_time(dusk_view *view, double before);
/* Fills in the plan's regions, once the present is known. `memory` may be NULL. */
void dusk_plan_blocks(dusk_view *view, const dusk_memory *memory);
/* Sums up the blocks just drawn, and returns the seconds until time alone will change any. */
double dusk_plan_ahead(dusk_view *view);

/* damage.c: counts as changed the cells of the marks that come and go by themselves. */
void dusk_note_marks(dusk_view *view);

/* recall.c: records what is seen, and fills in `past` for what is drawn. `memory` may be NULL. */
bool dusk_consult_memory(dusk_view *view, dusk_memory *memory);

/* night.c: makes the whole picture unknown; and lays the present over the past, into `samples`. */
void dusk_blank_picture(dusk_view *view);
void dusk_night_vision(dusk_view *view);

/* marks.c */
bool dusk_mark_materials(dusk_view *view);
bool dusk_mark_actors(dusk_view *view, dusk_memory *memory);
bool dusk_add_mark(dusk_view *view, vec sample, dusk_mark mark);

/* overlay.c: what the shot asks to see beyond the light. */
bool dusk_draw_overlays(dusk_view *view);

/* The upper of the two samples under a mark. */
static inline vec mark_sample(const dusk_view *view, const dusk_mark *mark)
{
    return (vec){view->shot.x + mark->column, view->shot.y + 2 * mark->row};
}

/* The sample that shows a point's glyph: where the point is between two, the earlier. */
static inline vec glyph_sample(dusk_point at, int scale)
{
    const vec scaled = vec_scale(snap(at), scale);
    return (vec){cell_of(scaled.x - (scale > 1)), cell_of(scaled.y - (scale > 1))};
}

#endif
