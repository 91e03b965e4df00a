/* What was seen: how it fades, what it holds, and how it is saved. */
#include "clutter.h"
#include "suites.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const dusk_rect WEST = {1, 1, 7, 3};
static const dusk_point IN_WEST = {3.25F, 2.25F};
static const dusk_point IN_EAST = {11.5F, 2.5F};

/* Two lit rooms. The eye has just looked round the western one. */
static rig two_rooms(void)
{
    rig s = rig_plan("################\n"
                     "#.......#......#\n"
                     "#...&...#....*.#\n"
                     "#.......#......#\n"
                     "################\n");
    s.shot.half_life = 8;
    s.shot.night = 1;
    rig_draw(&s);
    return s;
}

static void go_east(rig *s, double seconds)
{
    s->shot.eye = IN_EAST;
    rig_run(s, seconds, 10);
}

static float west_level(const rig *s)
{
    return rig_level(s, IN_WEST.x, IN_WEST.y);
}

START_TEST(a_room_left_behind_turns_dim_and_blue_then_black)
{
    rig s = two_rooms();
    const float present = west_level(&s);
    ck_assert_float_eq(dusk_memory_at(s.memory, IN_WEST).age, 0);
    ck_assert_float_eq(dusk_memory_at(s.memory, IN_EAST).level, 0);

    go_east(&s, 2);
    const dusk_rgb color = rig_color(&s, IN_WEST.x, IN_WEST.y);
    ck_assert(color.b > color.g && color.g > color.r && west_level(&s) < present / 4);
    ck_assert_int_eq(rig_count(&s, WEST, DUSK_SAMPLE_REMEMBERED), 84);
    ck_assert_int_eq(rig_count(&s, WEST, DUSK_SAMPLE_SEEN), 0);
    ck_assert_float_eq_tol(dusk_memory_at(s.memory, IN_WEST).age, 2, 0.15F);

    const float dim = west_level(&s);
    go_east(&s, 8);
    ck_assert(west_level(&s) > 0.25F * dim && west_level(&s) < 0.75F * dim);
    rig_run(&s, 300, 1);
    ck_assert_int_eq(rig_count(&s, WEST, UINT32_MAX), 0);
    rig_free(&s);
}
END_TEST

START_TEST(no_half_life_is_no_memory_and_an_explorer_never_forgets)
{
    rig s = two_rooms();
    s.shot.explorer = _i;
    s.shot.half_life = _i ? 8 : 0;
    s.shot.eye = IN_EAST;
    s.shot.time += _i ? 1e6 : 0.01;
    rig_draw(&s);
    ck_assert((west_level(&s) > 0) == s.shot.explorer);
    rig_free(&s);
}
END_TEST

START_TEST(memory_holds_what_was_seen_and_not_what_is_there)
{
    rig changed = two_rooms();
    rig unchanged = two_rooms();
    go_east(&changed, 1);
    go_east(&unchanged, 1);
    rig_fill(&changed, (dusk_rect){3, 2, 1, 1}, DUSK_WALL);
    rig_fill(&changed, (dusk_rect){0, 2, 1, 1}, MOULD);
    rig_add_wall(&changed, DUSK_POLYLINE, (dusk_point[]){{6, 1}, {6, 4}}, 2);
    go_east(&changed, 3);
    go_east(&unchanged, 3);
    assert_same_frame(&changed, &unchanged);
    const dusk_recollection wall = dusk_memory_at(changed.memory, (dusk_point){0.75F, 2.25F});
    ck_assert(wall.wall && wall.material == DUSK_WALL);
    ck_assert(!dusk_memory_at(changed.memory, IN_WEST).wall);
    rig_free(&changed);
    rig_free(&unchanged);
}
END_TEST

START_TEST(a_creature_is_remembered_where_it_was_last_seen)
{
    rig s = two_rooms();
    dusk_actor rat = {.at = {2.5F, 2.5F}, .glyph = 'r', .color = {1, 1, 1}};
    dusk_id id = 0;
    MUST(dusk_world_add_actor(s.world, &rat, &id));
    rig_run(&s, 0.1, 10);
    go_east(&s, 1);
    rat.at.y = -3;
    MUST(dusk_world_set_actor(s.world, id, &rat));
    go_east(&s, 1);
    const dusk_mark *mark = rig_mark(&s, 'r');
    ck_assert(mark && mark->kind == DUSK_MARK_FEATURE && mark->column / 2 == 2 && mark->row == 2);

    s.shot.eye = IN_WEST;
    rig_run(&s, 0.1, 10);
    go_east(&s, 1);
    ck_assert_ptr_null(rig_mark(&s, 'r'));
    rig_free(&s);
}
END_TEST

START_TEST(remembered_floor_is_duller_than_dimly_seen_floor)
{
    rig s = two_rooms();
    dusk_world_remove_light(s.world, s.lamp);
    rig_set_ambient(&s, 0.05F);
    go_east(&s, 2);
    ck_assert(rig_seen(&s, IN_EAST.x, IN_EAST.y));
    ck_assert_float_lt(west_level(&s), rig_level(&s, IN_EAST.x, IN_EAST.y));
    ck_assert_float_gt(rig_level(&s, 3.25F, 0.75F), 1.5F * west_level(&s));
    rig_free(&s);
}
END_TEST

START_TEST(memory_does_not_flatten_a_flicker)
{
    rig s = two_rooms();
    dusk_light lamp = lamp_at(13.5F, 2.5F);
    lamp.intensity = 0.6F;
    go_east(&s, 1);
    rig_set_light(&s, s.lamp, lamp);
    go_east(&s, 0.1);
    const uint32_t with_memory = rig_sample(&s, IN_EAST.x, IN_EAST.y);
    MUST(dusk_view_draw(s.view, &s.shot, NULL));
    ck_assert_uint_eq(rig_sample(&s, IN_EAST.x, IN_EAST.y), with_memory);
    rig_free(&s);
}
END_TEST

START_TEST(memory_outlasts_zooming_and_scrolling_away)
{
    rig wandering = two_rooms();
    rig steady = two_rooms();
    go_east(&wandering, 1);
    go_east(&steady, 1);
    wandering.shot.scale = 8;
    wandering.shot.x = 80;
    go_east(&wandering, 2);
    go_east(&steady, 2);
    wandering.shot = steady.shot;
    rig_draw(&wandering);
    rig_draw(&steady);
    assert_same_frame(&wandering, &steady);
    rig_free(&wandering);
    rig_free(&steady);
}
END_TEST

START_TEST(a_shot_that_does_not_remember_leaves_no_trace)
{
    rig s = two_rooms();
    s.shot.remember = false;
    go_east(&s, 1);
    ck_assert(rig_seen(&s, IN_EAST.x, IN_EAST.y) && west_level(&s) > 0);
    ck_assert_float_eq(dusk_memory_at(s.memory, IN_EAST).level, 0);
    rig_free(&s);
}
END_TEST

START_TEST(areas_are_revealed_and_forgotten_by_hand)
{
    rig s = two_rooms();
    go_east(&s, 1);
    dusk_memory_forget(s.memory, (dusk_rect){-5, -5, 9, 99});
    go_east(&s, 1);
    ck_assert_int_eq(rig_count(&s, (dusk_rect){0, 0, 4, 5}, UINT32_MAX), 0);
    ck_assert_int_eq(rig_count(&s, WEST, DUSK_SAMPLE_REMEMBERED), 48);
    MUST(dusk_memory_reveal(s.memory, s.world, (dusk_rect){-5, -5, 8, 99}));
    go_east(&s, 1);
    ck_assert_int_eq(rig_count(&s, WEST, DUSK_SAMPLE_REMEMBERED), 72);
    ck_assert(dusk_memory_at(s.memory, (dusk_point){0.75F, 2.25F}).wall);
    rig_free(&s);
}
END_TEST

/* ---- Saving ---- */

typedef struct {
    uint8_t *bytes;
    size_t size;
} saved;

static saved save(const dusk_memory *memory)
{
    saved file = {.size = dusk_memory_save(memory, NULL, 0)};
    file.bytes = malloc(file.size);
    ck_assert_uint_eq(dusk_memory_save(memory, file.bytes, file.size), file.size);
    return file;
}

static void assert_same_recollections(const rig *s, const dusk_memory *other)
{
    for (int i = 0; i < s->shot.width * s->shot.height; i++) {
        const dusk_point at = rig_centre(s, i % s->shot.width, i / s->shot.width);
        const dusk_recollection a = dusk_memory_at(s->memory, at);
        const dusk_recollection b = dusk_memory_at(other, at);
        if ((a.level > 0) != (b.level > 0) || fabsf(a.level - b.level) > 0.01F ||
            a.wall != b.wall || a.material != b.material)
            ck_abort_msg("memories differ at %g,%g", (double)at.x, (double)at.y);
    }
}

START_TEST(what_was_explored_survives_saving)
{
    clutter things;
    rig s = cluttered_rig(&things, 45, 23, _i);
    s.shot.explorer = true;
    for (int step = 0; step < 5; step++) {
        cluttered_step(&s, &things);
        rig_draw(&s);
    }
    saved file = save(s.memory);
    rig later = rig_new(45, 23);
    MUST(dusk_memory_reveal(later.memory, later.world, (dusk_rect){0, 0, 45, 23}));
    MUST(dusk_memory_load(later.memory, file.bytes, file.size));
    assert_same_recollections(&s, later.memory);

    later.shot.explorer = true;
    rig_draw(&later);
    ck_assert_int_gt(rig_count(&later, things.area, DUSK_SAMPLE_REMEMBERED), 0);
    free(file.bytes);
    rig_free(&s);
    rig_free(&later);
}
END_TEST

START_TEST(a_short_or_foreign_save_is_refused_and_changes_nothing)
{
    rig source = two_rooms();
    rig s = two_rooms();
    rig twin = two_rooms();
    go_east(&s, 1);
    go_east(&twin, 1);
    saved file = save(source.memory);
    for (size_t size = 0; size < file.size; size += 1 + size / 16)
        ck_assert_int_eq(dusk_memory_load(s.memory, file.bytes, size), DUSK_INVALID);
    rig smaller = rig_new(15, 5);
    ck_assert_int_eq(dusk_memory_load(smaller.memory, file.bytes, file.size), DUSK_INVALID);
    file.bytes[0] ^= 0xFF;
    ck_assert_int_eq(dusk_memory_load(s.memory, file.bytes, file.size), DUSK_INVALID);
    assert_same_recollections(&s, twin.memory);

    free(file.bytes);
    rig_free(&source);
    rig_free(&s);
    rig_free(&twin);
    rig_free(&smaller);
}
END_TEST

START_TEST(a_damaged_save_is_refused_or_safe_to_draw)
{
    rig s = two_rooms();
    saved file = save(s.memory);
    uint64_t random = 1;
    for (int round = 0; round < 300; round++) {
        uint8_t *byte = &file.bytes[random_below(&random, round % 2 ? 32 : (int)file.size)];
        const uint8_t original = *byte;
        *byte = (uint8_t)random_below(&random, 256);
        const dusk_status status = dusk_memory_load(s.memory, file.bytes, file.size);
        ck_assert(status == DUSK_OK || status == DUSK_INVALID);
        go_east(&s, 0.1);
        *byte = original;
    }
    free(file.bytes);
    rig_free(&s);
}
END_TEST

Suite *memory_suite(void)
{
    TCase *tests = tcase_create("memory");
    tcase_add_test(tests, a_room_left_behind_turns_dim_and_blue_then_black);
    tcase_add_loop_test(tests, no_half_life_is_no_memory_and_an_explorer_never_forgets, 0, 2);
    tcase_add_test(tests, memory_holds_what_was_seen_and_not_what_is_there);
    tcase_add_test(tests, a_creature_is_remembered_where_it_was_last_seen);
    tcase_add_test(tests, remembered_floor_is_duller_than_dimly_seen_floor);
    tcase_add_test(tests, memory_does_not_flatten_a_flicker);
    tcase_add_test(tests, memory_outlasts_zooming_and_scrolling_away);
    tcase_add_test(tests, a_shot_that_does_not_remember_leaves_no_trace);
    tcase_add_test(tests, areas_are_revealed_and_forgotten_by_hand);
    tcase_add_loop_test(tests, what_was_explored_survives_saving, 0, 3);
    tcase_add_test(tests, a_short_or_foreign_save_is_refused_and_changes_nothing);
    tcase_add_test(tests, a_damaged_save_is_refused_or_safe_to_draw);
    return suite_of("memory", tests);
}
