/* Exact shadows: frames against the oracle, and the ties that break other programs. */
#include "oracle.h"
#include "suites.h"

#include <math.h>

enum { SEEDS = 12, VIEWPOINTS = 6 };

static oracle truth;

/* Every open sample within `reach` of `from` is seen exactly when the oracle says so. */
static void assert_shadows_of(dusk_point from, float reach)
{
    const rig *s = &truth.rig;
    const dusk_picture picture = dusk_view_picture(s->view);
    for (int i = 0; i < picture.width * picture.height; i++) {
        const dusk_point at = rig_centre(s, i % picture.width, i / picture.width);
        if (hypotf(at.x - from.x, at.y - from.y) > reach || oracle_solid(&truth, at))
            continue;
        const bool seen = picture.samples[i] & DUSK_SAMPLE_SEEN;
        if (seen != oracle_clear(&truth, from, at))
            ck_abort_msg("from %.9g,%.9g the sample at %g,%g is wrongly %s", (double)from.x,
                         (double)from.y, (double)at.x, (double)at.y, seen ? "shown" : "hidden");
    }
}

/* Some other part of the world, of an awkward size, at one of several scales. */
static void move_camera(dusk_shot *shot, int scale)
{
    const int slack = ORACLE_SIDE * scale / 4;
    shot->scale = scale;
    shot->x = random_below(&truth.random, slack);
    shot->y = random_below(&truth.random, slack);
    shot->width = 3 * slack - random_below(&truth.random, 9);
    shot->height = 3 * slack - random_below(&truth.random, 9);
}

static const int SCALES[VIEWPOINTS] = {2, 2, 1, 2, 4, 2};

START_TEST(seen_samples_agree_with_the_oracle)
{
    oracle_init(&truth, _i, (oracle_variety)(_i % 3));
    rig *s = &truth.rig;
    rig_set_ambient(s, 1);
    for (int i = 0; i < VIEWPOINTS; i++, oracle_edit(&truth)) {
        s->shot.eye = oracle_open_point(&truth);
        move_camera(&s->shot, SCALES[i]);
        rig_draw(s);
        assert_shadows_of(s->shot.eye, INFINITY);
    }
    rig_free(s);
}
END_TEST

START_TEST(lit_samples_agree_with_the_oracle)
{
    oracle_init(&truth, _i, (oracle_variety)(_i % 3));
    rig *s = &truth.rig;
    dusk_light light = {.color = {1, 1, 1}, .intensity = 4, .radius = 40, .steady = _i % 2};
    const dusk_id id = rig_add_light(s, light);
    s->shot.sight = false;
    for (int i = 0; i < VIEWPOINTS; i++, oracle_edit(&truth)) {
        /* Half the time only the walls change, which a kept shadow must notice. */
        if (i % 2 == 0 || oracle_solid(&truth, light.at))
            light.at = oracle_open_point(&truth);
        rig_set_light(s, id, light);
        move_camera(&s->shot, SCALES[i]);
        rig_draw(s);
        assert_shadows_of(light.at, light.radius / 2);
    }
    rig_free(s);
}
END_TEST

START_TEST(the_light_at_a_point_agrees_with_the_oracle)
{
    oracle_init(&truth, _i, ALL_FORMS);
    rig *s = &truth.rig;
    const dusk_point from = oracle_open_point(&truth);
    rig_add_light(s, (dusk_light){.at = from, .color = {1, 1, 1}, .intensity = 1, .radius = 99});
    for (int i = 0; i < 300; i++) {
        const int column = random_below(&truth.random, s->shot.width);
        const dusk_point at = rig_centre(s, column, random_below(&truth.random, s->shot.height));
        if (!oracle_solid(&truth, at) &&
            (rig_lit(s, at.x, at.y) > 0) != oracle_clear(&truth, from, at))
            ck_abort_msg("wrong at %g,%g", (double)at.x, (double)at.y);
    }
    rig_free(s);
}
END_TEST

/* ---- Scenes ---- */

/* Draws with sight in even light, or with a lamp and no sight: both must cast the same shadows. */
static void look_from(rig *s, dusk_point at, bool by_lamp)
{
    dusk_world_remove_light(s->world, s->lamp);
    dusk_light lamp = lamp_at(at.x, at.y);
    lamp.radius = 60;
    s->lamp = by_lamp ? rig_add_light(s, lamp) : 0;
    rig_set_ambient(s, by_lamp ? 0 : 1);
    s->shot.sight = !by_lamp;
    s->shot.eye = at;
    rig_draw(s);
}

static int count_seen(const rig *s, int x, int y, int width, int height)
{
    return rig_count(s, (dusk_rect){x, y, width, height}, DUSK_SAMPLE_SEEN);
}

/* From each quarter tile of the room from 4,4 to 8,8, all of it shows and nothing else does. */
static void assert_room_is_sealed(rig *s, bool by_lamp)
{
    for (int y = 17; y < 32; y++) {
        for (int x = 17; x < 32; x++) {
            look_from(s, (dusk_point){(float)x / 4, (float)y / 4}, by_lamp);
            if (count_seen(s, 4, 4, 4, 4) != 64 || count_seen(s, 0, 0, 12, 12) != 64)
                ck_abort_msg("wrong from %g,%g", x / 4.0, y / 4.0);
        }
    }
}

START_TEST(nothing_passes_a_t_junction)
{
    /* Two walls end on the middle of a third, and two more meet end to end. */
    static const dusk_point WALLS[][2] = {{{1, 4}, {11, 4}}, {{4, 8}, {4, 4}}, {{8, 4}, {8, 11}},
                                          {{4, 8}, {6, 8}},  {{8, 8}, {6, 8}}, {{6, 8}, {6, 11}}};
    rig s = rig_new(12, 12);
    for (int i = 0; i < COUNT(WALLS); i++)
        rig_add_wall(&s, DUSK_POLYLINE, WALLS[i], 2);
    assert_room_is_sealed(&s, _i);
    rig_free(&s);
}
END_TEST

START_TEST(nothing_passes_walls_that_overshoot_their_corners)
{
    static const dusk_point WALLS[][2] = {{{3.99F, 4}, {8.01F, 4}},
                                          {{8, 3.99F}, {8, 8.01F}},
                                          {{8.01F, 8}, {3.99F, 8}},
                                          {{4, 8.01F}, {4, 3.99F}}};
    rig s = rig_new(12, 12);
    for (int i = 0; i < COUNT(WALLS); i++)
        rig_add_wall(&s, DUSK_POLYLINE, WALLS[i], 2);
    assert_room_is_sealed(&s, _i);
    rig_free(&s);
}
END_TEST

START_TEST(nothing_passes_tiles_that_touch_at_corners)
{
    enum { SIDE = 8 };
    rig s = rig_new(SIDE, SIDE);
    for (int i = 0; i < SIDE; i++)
        rig_fill(&s, (dusk_rect){i, i, 1, 1}, DUSK_WALL);
    for (int y = 0; y < 4 * SIDE; y++) {
        for (int x = y / 4 * 4 + 4; x < 4 * SIDE; x++) {
            const dusk_point at = {(float)x / 4, (float)y / 4};
            look_from(&s, at, _i);
            for (int row = 1; row < SIDE; row++)
                if (count_seen(&s, 0, row, row, 1))
                    ck_abort_msg("row %d shows from %g,%g", row, (double)at.x, (double)at.y);
        }
    }
    rig_free(&s);
}
END_TEST

START_TEST(a_wall_seen_end_on_looks_the_same_however_one_came)
{
    static const dusk_point APPROACHES[] = {{5, 6}, {7, 6}, {6, 5}, {6, 7}};
    static const dusk_point WALL[] = {{8, 6}, {11, 6}};
    const dusk_point spot_in_line = {6, 6};
    rig s = rig_new(14, 12);
    rig_add_wall(&s, DUSK_POLYLINE, WALL, 2);
    look_from(&s, spot_in_line, _i);
    const uint64_t first = rig_digest(&s);
    for (int i = 0; i < COUNT(APPROACHES); i++) {
        look_from(&s, APPROACHES[i], _i);
        look_from(&s, spot_in_line, _i);
        ck_assert_uint_eq(rig_digest(&s), first);
    }
    rig_free(&s);
}
END_TEST

START_TEST(a_point_on_a_wall_is_east_or_south_of_it)
{
    static const dusk_point UPRIGHT[] = {{4, -1}, {4, 4}, {4, 9}};
    static const dusk_point LEVEL[] = {{9, 4}, {4, 4}, {-1, 4}};
    static const float PLACES[] = {2.5F, 4 /* a vertex */};
    for (int i = 0; i < COUNT(PLACES); i++) {
        rig s = rig_new(8, 8);
        const dusk_id upright = rig_add_wall(&s, DUSK_POLYLINE, UPRIGHT, 3);
        look_from(&s, (dusk_point){4, PLACES[i]}, _i);
        ck_assert_int_eq(count_seen(&s, 0, 0, 4, 8), 0);
        ck_assert_int_eq(count_seen(&s, 4, 0, 4, 8), 128);

        dusk_world_remove_shape(s.world, upright);
        rig_add_wall(&s, DUSK_POLYLINE, LEVEL, 3);
        look_from(&s, (dusk_point){PLACES[i], 4}, _i);
        ck_assert_int_eq(count_seen(&s, 0, 0, 8, 4), 0);
        ck_assert_int_eq(count_seen(&s, 0, 4, 8, 4), 128);
        rig_free(&s);
    }
}
END_TEST

START_TEST(two_squares_are_one_rectangle)
{
    rig squares = rig_new(12, 10);
    rig_add_block(&squares, 4, 4, 6, 6);
    rig_add_block(&squares, 6, 4, 8, 6);
    rig rectangle = rig_new(12, 10);
    rig_add_block(&rectangle, 4, 4, 8, 6);
    static const dusk_point VIEWS[] = {{6, 1}, {6, 8.5F}, {1, 4}, {10.5F, 6}, {2.25F, 2.25F}};
    for (int i = 0; i < COUNT(VIEWS); i++) {
        look_from(&squares, VIEWS[i], _i);
        look_from(&rectangle, VIEWS[i], _i);
        assert_same_frame(&squares, &rectangle);
    }
    rig_free(&squares);
    rig_free(&rectangle);
}
END_TEST

START_TEST(a_corridor_has_no_holes_in_its_lit_walls)
{
    rig s = rig_plan("################################\n"
                     "&...............................\n"
                     "################################\n");
    dusk_light lamp = lamp_at(0.5F, 1.5F);
    lamp.radius = 24;
    rig_set_light(&s, s.lamp, lamp);
    rig_draw(&s);
    for (int row = 0; row <= 2; row += 2) {
        int length = 0;
        while (count_seen(&s, length, row, 1, 1))
            length++;
        ck_assert_int_ge(length, 12);
        ck_assert_int_eq(count_seen(&s, length, row, s.width - length, 1), 0);
    }
    rig_free(&s);
}
END_TEST

START_TEST(a_wide_cone_never_blanks_as_it_turns)
{
    static const float CONES[] = {90, 179, 180, 181, 300};
    rig s = rig_new(12, 12);
    rig_add_wall(&s, DUSK_POLYLINE, (dusk_point[]){{0, 0}, {0, 12}}, 2);
    dusk_light cone = lamp_at(6.25F, 6.25F);
    const dusk_id id = rig_add_light(&s, cone);
    s.shot.sight = false;
    cone.cone = CONES[_i];
    for (int heading = -360; heading <= 720; heading += 15) {
        cone.heading = (float)heading;
        rig_set_light(&s, id, cone);
        rig_draw(&s);
        const float dx = 4 * cosf(cone.heading * (float)M_PI / 180);
        const float dy = 4 * sinf(cone.heading * (float)M_PI / 180);
        ck_assert_msg(rig_seen(&s, 6.25F + dx, 6.25F + dy), "dark ahead at %d", heading);
        ck_assert_msg(!rig_seen(&s, 6.25F - dx, 6.25F - dy), "lit behind at %d", heading);
    }
    rig_free(&s);
}
END_TEST

START_TEST(a_light_inside_a_solid_lights_nothing)
{
    rig s = rig_plan("........\n"
                     ".#......\n"
                     "........\n");
    rig_add_block(&s, 4, 0.5F, 7, 2.5F);
    dusk_light lamp = _i % 2 ? lamp_at(1.5F, 1.5F) : lamp_at(5.5F, 1.5F);
    lamp.size = _i / 2 ? 2 : 0;
    rig_add_light(&s, lamp);
    s.shot.bounce = true;
    rig_draw(&s);
    ck_assert_int_eq(rig_count(&s, (dusk_rect){0, 0, 8, 3}, UINT32_MAX), 0);
    rig_free(&s);
}
END_TEST

START_TEST(a_tile_may_stop_light_alone_or_sight_alone)
{
    static const dusk_point VIEWS[] = {{1.5F, 2.5F}, {1, 2.5F} /* in line with tiles' sides */};
    for (int i = 0; i < COUNT(VIEWS); i++) {
        rig s = rig_plan("........\n"
                         "...s....\n"
                         "........\n"
                         "...c....\n"
                         "........\n");
        look_from(&s, VIEWS[i], _i);
        ck_assert(rig_seen(&s, 5.25F, 0.75F) == !_i);
        ck_assert(rig_seen(&s, 5.25F, 4.25F) == _i);
        rig_free(&s);
    }
}
END_TEST

START_TEST(an_anticlockwise_polygon_takes_light_in_and_keeps_it)
{
    rig s = rig_new(12, 8);
    rig_add_wall(&s, DUSK_POLYGON, (dusk_point[]){{4, 2}, {4, 6}, {8, 6}, {8, 2}}, 4);
    look_from(&s, (dusk_point){1, 4}, true);
    ck_assert(rig_seen(&s, 6, 4) && !rig_seen(&s, 10, 4));
    look_from(&s, (dusk_point){6, 4}, true);
    ck_assert_int_eq(count_seen(&s, 4, 2, 4, 4), 64);
    ck_assert_int_eq(count_seen(&s, 0, 0, 12, 8), 64);
    rig_free(&s);
}
END_TEST

START_TEST(walls_of_every_form_are_drawn_on_the_side_seen)
{
    rig s = rig_new(12, 9);
    rig_fill(&s, (dusk_rect){6, 0, 2, 3}, DUSK_WALL);
    rig_add_block(&s, 6, 3, 8, 6);
    rig_add_wall(&s, DUSK_POLYLINE, (dusk_point[]){{6, 6}, {6, 9}}, 2);
    look_from(&s, (dusk_point){2, 4.5F}, _i);
    const uint32_t seen_wall = DUSK_SAMPLE_SEEN | DUSK_SAMPLE_WALL;
    ck_assert_uint_eq(rig_sample(&s, 6.25F, 1.25F) & seen_wall, seen_wall);
    ck_assert_uint_eq(rig_sample(&s, 6.25F, 4.25F) & seen_wall, seen_wall);
    ck_assert_uint_eq(rig_sample(&s, 5.75F, 7.25F) & seen_wall, seen_wall);
    ck_assert_uint_eq(rig_sample(&s, 5.25F, 7.25F) & seen_wall, DUSK_SAMPLE_SEEN);
    ck_assert_uint_eq(rig_sample(&s, 6.25F, 7.75F), 0);
    ck_assert_int_eq(rig_count(&s, (dusk_rect){8, 0, 4, 9}, UINT32_MAX), 0);
    rig_free(&s);
}
END_TEST

Suite *shadows_suite(void)
{
    enum { BY_EYE_AND_LAMP = 2 };
    TCase *tests = tcase_create("shadows");
    tcase_add_loop_test(tests, seen_samples_agree_with_the_oracle, 0, SEEDS);
    tcase_add_loop_test(tests, lit_samples_agree_with_the_oracle, 0, SEEDS);
    tcase_add_loop_test(tests, the_light_at_a_point_agrees_with_the_oracle, 0, SEEDS);
    tcase_add_loop_test(tests, nothing_passes_a_t_junction, 0, BY_EYE_AND_LAMP);
    tcase_add_loop_test(tests, nothing_passes_walls_that_overshoot_their_corners, 0,
                        BY_EYE_AND_LAMP);
    tcase_add_loop_test(tests, nothing_passes_tiles_that_touch_at_corners, 0, BY_EYE_AND_LAMP);
    tcase_add_loop_test(tests, a_wall_seen_end_on_looks_the_same_however_one_came, 0,
                        BY_EYE_AND_LAMP);
    tcase_add_loop_test(tests, a_point_on_a_wall_is_east_or_south_of_it, 0, BY_EYE_AND_LAMP);
    tcase_add_loop_test(tests, two_squares_are_one_rectangle, 0, BY_EYE_AND_LAMP);
    tcase_add_loop_test(tests, walls_of_every_form_are_drawn_on_the_side_seen, 0, BY_EYE_AND_LAMP);
    tcase_add_test(tests, a_corridor_has_no_holes_in_its_lit_walls);
    tcase_add_loop_test(tests, a_wide_cone_never_blanks_as_it_turns, 0, 5);
    tcase_add_loop_test(tests, a_light_inside_a_solid_lights_nothing, 0, 4);
    tcase_add_loop_test(tests, a_tile_may_stop_light_alone_or_sight_alone, 0, BY_EYE_AND_LAMP);
    tcase_add_test(tests, an_anticlockwise_polygon_takes_light_in_and_keeps_it);
    return suite_of("shadows", tests);
}
