/* A view redraws only part of its picture, and must end up with what drawing all of it gives. */
#include "clutter.h"
#include "hex.h"
#include "suites.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 56, HEIGHT = 36, FRAMES = 90, FRAME_RATE = 30, FRAMES_A_BEAT = 3, SEEDS = 12 };

/* Until the sweep comes by, the blur's reach into a block may lag: at this few samples, by more
 * than this many sRGB levels. */
enum { LAGGING_ONE_IN = 150, UNNOTICED = 2 };

#define AFTERGLOW 0.5F /* seconds, and a beat more */

/* Walls that make rooms of the clutter, so that most of what is known is out of sight. */
static rig warren(clutter *things, int seed)
{
    static const int scales[] = {2, 2, 2, 1, 4, 3};
    rig s = cluttered_rig(things, WIDTH, HEIGHT, seed);
    for (int x = 13; x < WIDTH; x += 14)
        rig_fill(&s, (dusk_rect){x, 3, 1, HEIGHT - 3}, DUSK_WALL);
    rig_fill(&s, (dusk_rect){3, 17, WIDTH - 6, 1}, DUSK_WALL);
    rig_set_scale(&s, scales[seed % COUNT(scales)]);
    s.shot.x = seed * 5 % 11 - 4;
    s.shot.y = seed * 3 % 7 - 3;
    s.shot.half_life = seed % 4 == 1 ? 3 : 60;
    s.shot.explorer = seed % 4 == 2;
    return s;
}

/* One frame's worth of play, in which now and then the eye leaps or the camera moves. */
static void play(rig *s, clutter *things, int frame)
{
    const double time = s->shot.time;
    if (frame % 9 == 0)
        cluttered_step(s, things);
    else if (frame % FRAMES_A_BEAT == 0)
        s->shot.eye.x += 1;
    else
        clutter_change(s, things);
    s->shot.y += frame % 40 == 39;
    s->shot.time = time + 1.0 / FRAME_RATE;
    rig_draw(s);
}

/* Afterglows may differ, since between beats memory does not follow each change of brightness. */
static void assert_close(const rig *a, const rig *b)
{
    const dusk_picture first = dusk_view_picture(a->view);
    const dusk_picture second = dusk_view_picture(b->view);
    const int count = first.width * first.height;
    uint32_t unlike = 0;
    int lagging = 0;
    for (int i = 0; i < count; i++) {
        const dusk_point at = rig_centre(a, i % first.width, i / first.width);
        const bool glows = first.samples[i] & DUSK_SAMPLE_REMEMBERED &&
                           dusk_memory_at(a->memory, at).age < AFTERGLOW;
        unlike |= first.samples[i] ^ second.samples[i];
        lagging += !glows && hex_gap(first.samples[i], second.samples[i]) > UNNOTICED;
    }
    ck_assert(!(unlike & DUSK_SAMPLE_SEEN));
    ck_assert_int_le(lagging, count / LAGGING_ONE_IN);
}

START_TEST(a_kept_picture_follows_one_drawn_whole_and_ends_the_same)
{
    clutter things[2];
    rig kept = warren(&things[0], _i);
    rig whole = warren(&things[1], _i);
    kept.shot.bounce = whole.shot.bounce = false; /* between beats it would leave other memories */
    for (int frame = 0; frame < FRAMES; frame++) {
        play(&kept, &things[0], frame);
        play(&whole, &things[1], frame);
        rig_draw(&whole);
        assert_close(&kept, &whole);
    }
    ck_assert_int_gt(rig_count(&kept, things->area, DUSK_SAMPLE_REMEMBERED), 0);

    /* A new view knows nothing of earlier frames, once it has no eye to adapt. */
    kept.shot.adapt = false;
    kept.shot.bounce = true;
    rig_draw(&kept);
    rig fresh = kept;
    MUST(dusk_view_new(kept.world, &fresh.view));
    rig_draw(&fresh);
    assert_same_frame(&kept, &fresh);
    dusk_view_free(fresh.view);
    rig_free(&kept);
    rig_free(&whole);
}
END_TEST

static void scribble(rig *s, int frame)
{
    const dusk_point at = {(float)(frame * 7 % (WIDTH + 4) - 2), (float)(frame % HEIGHT)};
    if (frame % 5 == 0)
        MUST(dusk_view_mark(s->view, at, 'X', (dusk_rgb){1, 1, 0}));
    if (frame % 23 == 0)
        dusk_view_line(s->view, at, s->shot.eye, (dusk_rgb){0, 1, 0}, 1);
}

START_TEST(the_changes_hold_every_cell_that_differs)
{
    clutter things;
    rig s = warren(&things, _i);
    dusk_palette *palette = NULL;
    MUST(dusk_palette_new(DUSK_COLORS_TRUE, DUSK_GLYPHS_BLOCKS, &palette));
    const size_t size = (size_t)s.shot.width * (size_t)(s.shot.height / 2) * sizeof(dusk_cell);
    dusk_cell *updated = malloc(size);
    dusk_cell *whole = malloc(size);
    size_t least = size;
    for (int frame = 0; frame < FRAMES; frame++) {
        play(&s, &things, frame);
        scribble(&s, frame);
        if (frame % 7 == 3)
            continue; /* they add up until they are asked for */

        const dusk_picture picture = dusk_view_picture(s.view);
        size_t count = 0;
        const dusk_rect *parts = dusk_view_changes(s.view, &count);
        size_t covered = 0;
        for (size_t i = 0; i < count; i++) {
            ck_assert(parts[i].x >= 0 && parts[i].x + parts[i].width <= picture.width);
            ck_assert(parts[i].y >= 0 && parts[i].y + parts[i].height <= picture.height / 2);
            covered += (size_t)parts[i].width * (size_t)parts[i].height * sizeof(dusk_cell);
        }
        least = covered < least ? covered : least;
        dusk_palette_update(palette, &picture, parts, count, updated);
        dusk_palette_cells(palette, &picture, whole);
        ck_assert_msg(memcmp(updated, whole, size) == 0, "frame %d", frame);
    }
    ck_assert_uint_lt(least, size / 2);
    free(updated);
    free(whole);
    dusk_palette_free(palette);
    rig_free(&s);
}
END_TEST

/* The eye has seen a lit room, and stands in another. */
static rig left_behind(void)
{
    rig s = rig_plan("##########################\n"
                     "#.......#########........#\n"
                     "#...&...#########.....*..#\n"
                     "#.......#########........#\n"
                     "##########################\n");
    rig_use_every_effect(&s);
    s.shot.explorer = true;
    rig_draw(&s);
    s.shot.eye.x = 21.5F;
    rig_run(&s, 1, FRAME_RATE);
    return s;
}

static void draw_a_moment_later(rig *s)
{
    s->shot.time += 1e-4;
    rig_draw(s);
}

START_TEST(a_new_setting_shows_at_once_in_what_is_only_remembered)
{
    rig s = left_behind();
    const uint32_t before = rig_sample(&s, 3, 2);
    s.shot.night = _i == 0 ? 0 : s.shot.night;
    s.shot.brightness = _i == 1 ? 2 : s.shot.brightness;
    s.shot.half_life = _i == 2 ? 0.5F : s.shot.half_life;
    draw_a_moment_later(&s);
    ck_assert_uint_ne(rig_sample(&s, 3, 2), before);
    rig_free(&s);
}
END_TEST

START_TEST(a_change_to_memory_shows_at_once)
{
    rig s = left_behind();
    const size_t size = dusk_memory_save(s.memory, NULL, 0);
    uint8_t *bytes = malloc(size);
    dusk_memory_save(s.memory, bytes, size);
    const dusk_rect room = {0, 0, 9, 5};
    for (int way = 0; way < 3; way++) {
        dusk_memory_forget(s.memory, room);
        draw_a_moment_later(&s);
        ck_assert_uint_eq(rig_sample(&s, 3, 2), 0);

        rig other = s;
        other.shot.eye.x = 4.5F;
        MUST(dusk_view_new(s.world, &other.view));
        if (way == 0)
            MUST(dusk_memory_reveal(s.memory, s.world, room));
        if (way == 1)
            MUST(dusk_memory_load(s.memory, bytes, size));
        if (way == 2)
            rig_draw(&other);
        dusk_view_free(other.view);
        draw_a_moment_later(&s);
        ck_assert(rig_sample(&s, 3, 2) & DUSK_SAMPLE_REMEMBERED);
    }
    free(bytes);
    rig_free(&s);
}
END_TEST

START_TEST(bounced_light_catches_up_when_the_view_says)
{
    rig s = rig_plan("##########\n"
                     "#@.......#\n"
                     "#######..#\n"
                     "#######.*#\n"
                     "#######..#\n");
    s.shot.bounce = true;
    rig_draw(&s);
    const uint32_t lit = rig_sample(&s, 4.5F, 1.5F);
    ck_assert_uint_ne(lit, 0);

    dusk_world_remove_light(s.world, s.lamp);
    draw_a_moment_later(&s);
    ck_assert_uint_eq(rig_sample(&s, 4.5F, 1.5F), lit);
    ck_assert_double_le(dusk_view_rest(s.view), 0.1);
    s.shot.time += dusk_view_rest(s.view);
    rig_draw(&s);
    ck_assert_int_eq(rig_count(&s, (dusk_rect){0, 0, 10, 5}, UINT32_MAX), 0);
    rig_free(&s);
}
END_TEST

START_TEST(darksight_shows_at_once_in_bounced_light)
{
    rig s = rig_plan("##########\n"
                     "#@.......#\n"
                     "#######..#\n"
                     "#######.*#\n"
                     "#######..#\n");
    dusk_light darkness = lamp_at(8, 3.5F);
    darkness.radius = 1.4F;
    darkness.role = DUSK_DARKENS;
    rig_add_light(&s, darkness);
    s.shot.bounce = true;
    rig_draw(&s);
    const uint64_t swallowed = rig_digest(&s);

    s.shot.darksight = true;
    draw_a_moment_later(&s);
    const uint64_t at_once = rig_digest(&s);
    rig_draw(&s);
    ck_assert_uint_ne(rig_digest(&s), swallowed);
    ck_assert_uint_eq(rig_digest(&s), at_once);
    rig_free(&s);
}
END_TEST

/* Zoomed in, a thin wall's sample of memory fills whole blocks, with no floor in them. */
START_TEST(a_thin_wall_is_remembered_as_soon_as_it_is_lost)
{
    rig s = rig_new(8, 8);
    rig_set_scale(&s, 8);
    rig_add_wall(&s, DUSK_POLYLINE, (dusk_point[]){{0, 4}, {8, 4}}, 2);
    s.shot.eye = (dusk_point){4, 6};
    s.shot.half_life = 60;
    s.lamp = rig_add_light(&s, lamp_at(4, 6));
    rig_draw(&s);
    dusk_world_remove_light(s.world, s.lamp);
    for (int frame = 0; frame < FRAMES_A_BEAT; frame++) {
        rig_run(&s, 1.0 / FRAME_RATE, FRAME_RATE);
        ck_assert(rig_sample(&s, 4, 4.05F) & DUSK_SAMPLE_REMEMBERED);
    }
    rig_free(&s);
}
END_TEST

/* Blocks reach past the picture's sides. A sanitizer sees any read of samples there. */
START_TEST(glyphs_just_beside_the_picture_are_left_out)
{
    rig s = rig_new(8, 4);
    rig_fill(&s, (dusk_rect){0, 0, 8, 1}, DUSK_WALL);
    rig_fill(&s, (dusk_rect){0, 3, 8, 1}, DUSK_WALL);
    rig_set_ambient(&s, 1);
    s.shot.sight = false;
    s.shot.x = 3;
    s.shot.width = 10;
    rig_draw(&s);
    ck_assert_uint_eq(dusk_view_picture(s.view).mark_count, 2 * (size_t)s.shot.width);
    rig_free(&s);
}
END_TEST

START_TEST(forgetting_all_of_a_map_leaves_nothing_to_save)
{
    rig s = rig_plan("#####\n"
                     "#.&.#\n"
                     "#####\n");
    const size_t empty = dusk_memory_save(s.memory, NULL, 0);
    s.shot.half_life = 60;
    rig_draw(&s);
    ck_assert_uint_gt(dusk_memory_save(s.memory, NULL, 0), empty);
    dusk_memory_forget(s.memory, (dusk_rect){0, 0, s.width, s.height});
    ck_assert_uint_eq(dusk_memory_save(s.memory, NULL, 0), empty);
    rig_free(&s);
}
END_TEST

START_TEST(what_stays_in_sight_unchanged_does_not_age)
{
    rig s = left_behind();
    const dusk_point here = s.shot.eye;
    rig_run(&s, 0.3, FRAME_RATE);
    ck_assert_float_eq(dusk_memory_at(s.memory, here).age, 0);

    /* It is lost by a step, or by the camera, or by a frame that shows no memory. */
    s.shot.eye.x = _i == 0 ? 4.5F : s.shot.eye.x;
    s.shot.x = _i == 1 ? -30 : s.shot.x;
    s.shot.explorer = _i != 2;
    s.shot.half_life = _i == 2 ? 0 : s.shot.half_life;
    rig_run(&s, 1, FRAME_RATE);
    ck_assert_float_eq_tol(dusk_memory_at(s.memory, here).age, 1, 0.05F);
    rig_free(&s);
}
END_TEST

START_TEST(the_sweep_keeps_memory_fading_while_a_lamp_flickers)
{
    rig s = left_behind();
    s.shot.explorer = false;
    s.shot.half_life = 8;
    rig_draw(&s);
    dusk_light lamp = lamp_at(22.5F, 2.5F);
    for (int frame = 0; frame < 8 * FRAME_RATE; frame++) {
        lamp.intensity = frame % 2 ? 0.9F : 1;
        rig_set_light(&s, s.lamp, lamp);
        rig_run(&s, 1.0 / FRAME_RATE, FRAME_RATE);
    }
    const uint32_t swept = rig_sample(&s, 0.75F, 2);
    rig_draw(&s);
    ck_assert_int_le(hex_gap(swept, rig_sample(&s, 0.75F, 2)), 1);
    rig_free(&s);
}
END_TEST

START_TEST(a_light_reaches_what_is_in_sight_unless_a_wall_is_between)
{
    rig s = rig_plan("####################\n"
                     "#&..........#......#\n"
                     "#######.#####......#\n"
                     "#...........#......#\n"
                     "####################\n");
    dusk_light lamp = lamp_at(1.5F, 1.5F);
    lamp.radius = 3;
    rig_set_light(&s, s.lamp, lamp);
    const dusk_point round_the_corner = {7.5F, 3.5F};
    ck_assert(!dusk_view_reached(s.view, lamp.at, 3, false)); /* before any frame */
    rig_draw(&s);
    ck_assert(dusk_view_reached(s.view, round_the_corner, 3, false));
    ck_assert(!dusk_view_reached(s.view, round_the_corner, 3, true));
    ck_assert(!dusk_view_reached(s.view, round_the_corner, 1, false));
    ck_assert(dusk_view_reached(s.view, (dusk_point){10.5F, 1.5F}, 9, true));
    ck_assert(!dusk_view_reached(s.view, (dusk_point){13.5F, 1.5F}, INFINITY, false));
    ck_assert(!dusk_view_reached(s.view, (dusk_point){NAN, 1}, 3, false));
    rig_free(&s);
}
END_TEST

START_TEST(frames_drawn_in_quick_succession_still_come_to_rest)
{
    rig s = left_behind();
    while (isfinite(dusk_view_rest(s.view)) && s.shot.time < 100)
        rig_run(&s, 0.1, FRAME_RATE);
    ck_assert(isinf(dusk_view_rest(s.view)));
    const uint64_t settled = rig_digest(&s);
    rig_draw(&s);
    ck_assert_uint_eq(rig_digest(&s), settled);
    rig_free(&s);
}
END_TEST

Suite *plan_suite(void)
{
    TCase *tests = tcase_create("plan");
    tcase_add_loop_test(tests, a_kept_picture_follows_one_drawn_whole_and_ends_the_same, 0, SEEDS);
    tcase_add_loop_test(tests, the_changes_hold_every_cell_that_differs, 0, SEEDS);
    tcase_add_loop_test(tests, a_new_setting_shows_at_once_in_what_is_only_remembered, 0, 3);
    tcase_add_test(tests, a_change_to_memory_shows_at_once);
    tcase_add_test(tests, bounced_light_catches_up_when_the_view_says);
    tcase_add_test(tests, darksight_shows_at_once_in_bounced_light);
    tcase_add_test(tests, a_thin_wall_is_remembered_as_soon_as_it_is_lost);
    tcase_add_test(tests, glyphs_just_beside_the_picture_are_left_out);
    tcase_add_test(tests, forgetting_all_of_a_map_leaves_nothing_to_save);
    tcase_add_loop_test(tests, what_stays_in_sight_unchanged_does_not_age, 0, 3);
    tcase_add_test(tests, the_sweep_keeps_memory_fading_while_a_lamp_flickers);
    tcase_add_test(tests, a_light_reaches_what_is_in_sight_unless_a_wall_is_between);
    tcase_add_test(tests, frames_drawn_in_quick_succession_still_come_to_rest);
    return suite_of("plan", tests);
}
