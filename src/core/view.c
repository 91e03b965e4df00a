/* A view's life, and the order of a frame. */
#include "view.h"

#include <stdlib.h>

enum {
    COLOR_PLANES,
    PRESENT_PLANES = COLOR_PLANES + 3,
    PAST_PLANES = PRESENT_PLANES + IMPRESSION_PLANES,
    LOOK_PLANE = PAST_PLANES + IMPRESSION_PLANES,
    TIE_PLANE,
    BLUENESS_PLANE,
    WEST_PLANE,
    NORTH_PLANE,
    ROD_PLANES,
    VIEW_PLANES = ROD_PLANES + SWEEPS,
};

dusk_shot dusk_shot_default(int columns, int rows)
{
    return (dusk_shot){.width = columns,
                       .height = rows > DUSK_MAX_SAMPLES || rows < 0 ? rows : 2 * rows,
                       .scale = 2,
                       .sight = true,
                       .remember = true,
                       .half_life = 60,
                       .night = 1,
                       .brightness = 1,
                       .adapt = true,
                       .bounce = true,
                       .lightmap = true};
}

dusk_status dusk_view_new(dusk_world *world, dusk_view **view)
{
    *view = NULL;
    dusk_view *made = malloc(sizeof *made);
    if (!made)
        return DUSK_NO_MEMORY;
    *made = (dusk_view){.world = world,
                        .stage = dusk_stage_new(world),
                        .shot.scale = 1,
                        .rest = HUGE_VAL,
                        .damage.everywhere = true};
    if (!made->stage) {
        free(made);
        return DUSK_NO_MEMORY;
    }
    *view = made;
    return DUSK_OK;
}

enum { REGIONS = 10 };

/* All of these lie over the picture. */
static region *region_of(dusk_view *view, size_t i)
{
    plan *p = &view->plan;
    return (region *const[REGIONS]){&view->sight.blocks,
                                    &view->sight.blooming,
                                    &view->hazy,
                                    &view->damage.blocks,
                                    &p->seen,
                                    &p->drawn,
                                    &p->relit,
                                    &p->unseen,
                                    &p->recalled,
                                    &p->recorded}[i];
}

void dusk_view_free(dusk_view *view)
{
    if (!view)
        return;
    dusk_stage_free(view->stage);
    free(view->sight.reach.strands.at);
    free(view->sight.faces.at);
    free(view->sight.glowing.at);
    for (size_t i = 0; i < REGIONS; i++)
        dusk_region_release(region_of(view, i));
    free(view->plan.prints.at);
    free(view->plan.gists.at);
    dusk_planes_release(&view->planes);
    dusk_planes_release(&view->memory_planes);
    dusk_planes_release(&view->air_planes);
    free(view->samples.at);
    free(view->marks.at);
    free(view->last_marks.at);
    free(view->found.at);
    free(view);
}

static bool particle_valid(const dusk_particle *p)
{
    return point_valid(p->at) && within(p->radius, 0, 16) && rgb_valid(p->color) &&
           within(p->density, 0, 1);
}

static dusk_status check_shot(const dusk_shot *shot)
{
    enum { FURTHEST = DUSK_MAX_SAMPLES };
    if (shot->width < 0 || shot->height < 0 || shot->scale < 1 || shot->x < -FURTHEST ||
        shot->x > FURTHEST || shot->y < -FURTHEST || shot->y > FURTHEST || !isfinite(shot->time) ||
        !point_valid(shot->eye) || !(shot->half_life >= 0) || !within(shot->night, 0, 1) ||
        !within(shot->brightness, 0, BRIGHTEST) || !within(shot->reveal, 0, 1))
        return DUSK_INVALID;
    for (size_t i = 0; i < shot->particle_count; i++)
        if (!particle_valid(&shot->particles[i]))
            return DUSK_INVALID;
    const int64_t samples = (int64_t)max_int(shot->width, 1) * max_int(shot->height, 1);
    return shot->scale > DUSK_MAX_SCALE || samples > DUSK_MAX_SAMPLES ? DUSK_TOO_MANY : DUSK_OK;
}

/* Makes room for any frame of this size, wherever it looks. */
static bool make_room(dusk_view *view)
{
    const dusk_shot *shot = &view->shot;
    const dusk_rect map = view->world->area;
    const dusk_rect tiles = {.width = min_int(shot->width / shot->scale + 4, map.width),
                             .height = min_int(shot->height / shot->scale + 4, map.height)};
    const dusk_rect samples = {.width = min_int(shot->width, map.width * shot->scale),
                               .height = min_int(shot->height, map.height * shot->scale + 1)};
    const stage_options options = {.scale = shot->scale,
                                   .bounce = shot->bounce,
                                   .lightmap = shot->lightmap,
                                   .coarse = shot->coarse_lightmap,
                                   .daylight = shot->daylight,
                                   .darksight = shot->darksight};
    const dusk_rect largest = largest_grid(samples);
    const dusk_rect kept =
        largest_grid(rect_grow(rect_rescale(largest, shot->scale, MEMORY_SCALE), 1));
    const size_t resampled = shot->scale == MEMORY_SCALE ? 0 : rect_size(kept);
    const size_t blocks = rect_size(largest) / BLOCK_WIDTH / BLOCK_HEIGHT;
    for (size_t i = 0; i < REGIONS; i++)
        if (!dusk_region_reserve(region_of(view, i), samples))
            return false;
    return dusk_stage_prepare(view->stage, &options, tiles) &&
           dusk_planes_reserve(&view->planes, VIEW_PLANES, rect_size(with_margin(largest))) &&
           dusk_planes_reserve(&view->memory_planes, IMPRESSION_PLANES, resampled) &&
           RESERVE(view->plan.prints, blocks) && RESERVE(view->plan.gists, blocks + REGION_WORD) &&
           RESERVE(view->samples, rect_size(picture_area(view)) + 1);
}

/* Whether the last picture can be brought up to date, or must be drawn from nothing. */
static bool picture_holds(const dusk_view *view, const dusk_shot *next, const dusk_memory *memory)
{
    const dusk_shot *last = &view->shot;
    return view->laid >= view->world->scene && view->memory == (uintptr_t)memory &&
           (!memory || memory->shown_by == (uintptr_t)view) && same_camera(last, next) &&
           last->remember == next->remember && last->half_life == next->half_life &&
           last->explorer == next->explorer && last->night == next->night &&
           last->brightness == next->brightness;
}

/* Lays the planes under the camera, with nothing on them. */
static void start_afresh(dusk_view *view)
{
    region *blocks = &view->damage.blocks;
    reset_region(view, blocks);
    const plane_store *planes = &view->planes;
    const dusk_rect area = with_margin(blocks->grid);
    view->color = rgb_planes_of(planes, COLOR_PLANES);
    view->present = impression_of(planes, PRESENT_PLANES, area);
    view->past = impression_of(planes, PAST_PLANES, area);
    view->look = plane_of(planes, LOOK_PLANE);
    view->tie = plane_of(planes, TIE_PLANE);
    view->blueness = plane_of(planes, BLUENESS_PLANE);
    view->tied = (ties){area, plane_of(planes, WEST_PLANE), plane_of(planes, NORTH_PLANE)};
    for (size_t i = 0; i < SWEEPS; i++)
        view->rods[i] = plane_of(planes, ROD_PLANES + i);
    dusk_blank_picture(view);

    memset(view->plan.prints.at, 0, region_size(blocks) * sizeof(fingerprint));
    memset(view->plan.gists.at, 0, (region_size(blocks) + REGION_WORD) * sizeof(uint32_t));
    view->marks.count = view->material_marks = 0;
    view->laid = view->world->now;
    view->damage.everywhere = true;
}

static bool see(dusk_view *view, double before)
{
    if (!dusk_survey(view))
        return false;
    dusk_plan_time(view, before);
    if (!dusk_stage_shine(view->stage, view->plan.on_beat))
        return false;
    dusk_light_faces(view);
    view->rest = dusk_adapt(view);
    return dusk_shade_surfaces(view) && dusk_add_particles(view);
}

/* Gets one more chunk ready, of those that the eye may soon see. */
static bool prepare(const dusk_view *view)
{
    const dusk_rect tiles =
        rect_grow(rect_coarsen(visible_area(view), view->shot.scale), BOUNCE_MARGIN);
    const vec eye = snap(view->shot.eye);
    return dusk_patches_prepare(view->stage, rect_meet(tiles, view->world->area),
                                (vec){cell_of(eye.x), cell_of(eye.y)});
}

static bool draw(dusk_view *view, const dusk_shot *shot, dusk_memory *memory, bool afresh)
{
    const bool playing = shot->time > view->shot.time; /* so more frames will come */
    const size_t paintings = view->stage->paintings;
    const double before = afresh ? shot->time : view->shot.time; /* afresh is exact */
    dusk_review_survey(view, shot);
    dusk_note_marks(view); /* while the camera is still theirs */
    view->shot = *shot;
    if (!make_room(view))
        return false;
    if (afresh)
        start_afresh(view);
    if (!see(view, before))
        return false;

    dusk_plan_blocks(view, memory);
    if (!dusk_consult_memory(view, memory))
        return false;
    dusk_night_vision(view);
    view->rest = fmin(view->rest, dusk_plan_ahead(view));
    return dusk_mark_materials(view) && dusk_mark_actors(view, memory) &&
           dusk_draw_overlays(view) &&
           (!playing || view->stage->paintings > paintings || prepare(view));
}

dusk_status dusk_view_draw(dusk_view *view, const dusk_shot *shot, dusk_memory *memory)
{
    const dusk_status status =
        memory && !memory_fits(memory, view->world) ? DUSK_INVALID : check_shot(shot);
    if (status)
        return status;

    dusk_memory *shown = shot->half_life > 0 || shot->explorer ? memory : NULL;
    const bool afresh = !picture_holds(view, shot, shown);
    if (memory) {
        dusk_memory_advance(memory, shot);
        if (afresh || !shown)
            dusk_memory_lose_sight(memory, view->world->isa);
        memory->shown_by = (uintptr_t)view;
    }
    view->memory = (uintptr_t)shown;
    if (draw(view, shot, shown, afresh))
        return DUSK_OK;
    view->shot.width = view->shot.height = 0;
    view->marks.count = 0;
    dusk_drop_survey(view);
    spoil_picture(view);
    return DUSK_NO_MEMORY;
}

dusk_picture dusk_view_picture(const dusk_view *view)
{
    return (dusk_picture){view->shot.width, view->shot.height, view->samples.at, view->marks.at,
                          view->marks.count};
}

double dusk_view_rest(const dusk_view *view)
{
    return view->rest;
}

uint32_t dusk_view_sample(const dusk_view *view, dusk_point at)
{
    if (!point_valid(at))
        return 0;
    const dusk_rect area = picture_area(view);
    const dusk_rect sample = samples_of(box_around(snap(at), 0), view->shot.scale);
    return rect_covers(area, sample) ? view->samples.at[rect_offset(area, sample.x, sample.y)] : 0;
}
