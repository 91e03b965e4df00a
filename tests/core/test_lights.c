/* Lights, darkness, the sky and bounce. */
#include "rig.h"
#include "suites.h"

#include <math.h>

START_TEST(light_falls_off_to_nothing_at_its_radius)
{
    rig s = rig_plan("*...............\n");
    for (int x = 1; x < 12; x++)
        ck_assert(rig_lit(&s, (float)x + 1, 0.5F) < rig_lit(&s, (float)x, 0.5F));
    ck_assert_float_gt(rig_lit(&s, 6, 0.5F), DUSK_FAINT);
    ck_assert_float_eq(rig_lit(&s, 13, 0.5F), 0);
    rig_free(&s);
}
END_TEST

START_TEST(coloured_lights_add)
{
    rig s = rig_new(9, 3);
    dusk_light red = lamp_at(1.5F, 1.5F);
    dusk_light blue = lamp_at(7.5F, 1.5F);
    red.color = (dusk_rgb){1, 0.2F, 0};
    blue.color = (dusk_rgb){0, 0.2F, 1};
    const dusk_id first = rig_add_light(&s, red);
    const dusk_rgb by_red = rig_light(&s, 4, 1);
    rig_add_light(&s, blue);
    const dusk_rgb by_both = rig_light(&s, 4, 1);
    dusk_world_remove_light(s.world, first);
    const dusk_rgb by_blue = rig_light(&s, 4, 1);

    ck_assert(by_red.r > 0 && by_red.b == 0 && by_blue.b > 0 && by_blue.r == 0);
    ck_assert_float_eq_tol(by_both.r, by_red.r, 0.002F);
    ck_assert_float_eq_tol(by_both.g, by_red.g + by_blue.g, 0.002F);
    rig_free(&s);
}
END_TEST

/* How many samples down a column get some of a light, but not all. */
static int penumbra_width(float size, float x)
{
    rig open = rig_new(24, 21);
    rig shadowed = rig_new(24, 21);
    dusk_light lamp = lamp_at(1.5F, 10);
    lamp.radius = 40;
    lamp.size = size;
    rig_add_light(&open, lamp);
    rig_add_light(&shadowed, lamp);
    rig_fill(&shadowed, (dusk_rect){5, 10, 1, 11}, DUSK_WALL);
    int width = 0;
    for (int row = 0; row < 42; row++) {
        const float y = rig_centre(&open, 0, row).y;
        const float share = rig_lit(&shadowed, x, y) / rig_lit(&open, x, y);
        width += share > 0.02F && share < 0.98F;
    }
    rig_free(&open);
    rig_free(&shadowed);
    return width;
}

START_TEST(a_sized_light_casts_a_penumbra_that_widens)
{
    ck_assert_int_eq(penumbra_width(0, 20), 0);
    ck_assert_int_gt(penumbra_width(0.5F, 20), penumbra_width(0.5F, 8));
    ck_assert_int_gt(penumbra_width(1, 20), penumbra_width(0.3F, 20));
}
END_TEST

/* How often the light down a column turns from rising to falling, or back. */
static int turns_across(rig *s, float x)
{
    int turns = 0;
    float trend = 0;
    for (int row = 1; row < s->shot.height; row++) {
        const float step =
            rig_lit(s, x, rig_centre(s, 0, row).y) - rig_lit(s, x, rig_centre(s, 0, row - 1).y);
        if (fabsf(step) > 0.002F) {
            turns += step * trend < 0;
            trend = step;
        }
    }
    return turns;
}

START_TEST(a_pattern_ripples_across_a_cone)
{
    rig s = rig_new(16, 25);
    dusk_light cone = lamp_at(0.5F, 12.5F);
    cone.radius = 40;
    cone.cone = 70;
    cone.pattern = (dusk_pattern)_i;
    rig_add_light(&s, cone);
    if (cone.pattern == DUSK_PATTERN_NONE)
        ck_assert_int_eq(turns_across(&s, 14), 1);
    else
        ck_assert_int_ge(turns_across(&s, 14), 3);
    rig_free(&s);
}
END_TEST

START_TEST(a_cone_lights_all_between_its_sides_and_nothing_else)
{
    static const float CONES[] = {1, 44, 90, 179, 200};
    enum { SIDE = 40 };
    rig s = rig_new(SIDE, SIDE);
    dusk_light cone = lamp_at(20.25F, 20.1F);
    cone.radius = 60;
    cone.intensity = 1000;
    cone.cone = CONES[_i];
    const dusk_id id = rig_add_light(&s, cone);
    s.shot.sight = false;

    /* At every other heading a side is level, upright or diagonal. */
    for (int turn = 0; turn < 16; turn++) {
        cone.heading = 22.5F * (float)turn + cone.cone / 2;
        rig_set_light(&s, id, cone);
        rig_draw(&s);
        for (int i = 0; i < s.shot.width * s.shot.height; i++) {
            const dusk_point at = rig_centre(&s, i % s.shot.width, i / s.shot.width);
            const float bearing = atan2f(at.y - cone.at.y, at.x - cone.at.x) * 180 / (float)M_PI;
            const float across = fabsf(remainderf(bearing - cone.heading, 360)) / (cone.cone / 2);
            if (fabsf(across - 1) > 0.02F && rig_seen(&s, at.x, at.y) != (across < 1))
                ck_abort_msg("wrong at %g,%g on turn %d", (double)at.x, (double)at.y, turn);
        }
    }
    rig_free(&s);
}
END_TEST

START_TEST(grates_and_foliage_dapple_the_light_behind_them)
{
    rig s = rig_new(16, 21);
    dusk_light lamp = lamp_at(0.5F, 10.5F);
    lamp.radius = 40;
    rig_add_light(&s, lamp);
    const float before = rig_lit(&s, 3, 10);
    rig_fill(&s, (dusk_rect){6, 0, 1, 21}, _i ? GRATE : FOLIAGE);
    ck_assert_int_ge(turns_across(&s, 14), 5);
    ck_assert_float_eq(rig_lit(&s, 3, 10), before);
    rig_free(&s);
}
END_TEST

START_TEST(stained_glass_tints_what_passes_and_a_window_does_not)
{
    rig s = rig_plan("......#......\n"
                     "...=..*..r...\n"
                     "......#......\n");
    const dusk_rgb clear = rig_light(&s, 1.25F, 1.25F);
    const dusk_rgb before = rig_light(&s, 8.25F, 1.25F);
    const dusk_rgb after = rig_light(&s, 11.25F, 1.25F);
    ck_assert(clear.r > 0 && clear.r == clear.g && before.r == before.g);
    ck_assert(after.r > DUSK_FAINT && after.r > 3 * after.g);
    rig_free(&s);
}
END_TEST

/* Filters are looked for in rings round a light, and one on a ring's border must not count twice.
 */
START_TEST(stained_glass_tints_once_at_any_distance)
{
    enum { WIDTH = 44, HEIGHT = 5 };
    rig s = rig_new(WIDTH, HEIGHT);
    dusk_light lamp = lamp_at(_i % 2 ? 2 : 2.3F, 2.4F);
    lamp.radius = 100;
    lamp.size = _i / 2 ? 0.5F : 0;
    rig_add_light(&s, lamp);

    float first = 0;
    for (int x = 4; x < WIDTH - 2; x++) {
        const dusk_point pane[] = {{(float)x + 0.6F, -1}, {(float)x + 0.6F, HEIGHT + 1}};
        const dusk_wall wall = {pane, 2, DUSK_POLYLINE, RED_GLASS};
        dusk_id drawn = 0;
        MUST(dusk_world_add_wall(s.world, &wall, &drawn));
        const dusk_rgb by_wall = rig_light(&s, WIDTH - 0.75F, 2.25F);
        dusk_world_remove_shape(s.world, drawn);

        rig_fill(&s, (dusk_rect){x, 0, 1, HEIGHT}, RED_GLASS);
        const dusk_rgb by_tiles = rig_light(&s, WIDTH - 0.75F, 2.25F);
        rig_fill(&s, (dusk_rect){x, 0, 1, HEIGHT}, DUSK_FLOOR);

        first = first > 0 ? first : by_tiles.g;
        ck_assert(by_tiles.g > 0 && by_tiles.g < by_tiles.r / 3);
        ck_assert_float_eq_tol(by_tiles.g, first, first / 100);
        ck_assert_float_eq_tol(by_wall.g, first, first / 100);
    }
    rig_free(&s);
}
END_TEST

START_TEST(a_soft_light_behind_filters_is_the_mean_of_its_points)
{
    enum { SIDE = 40, POINTS = 8 };
    static const uint16_t THINGS[] = {FOLIAGE, FOLIAGE, GRATE, RED_GLASS, DUSK_WALL};
    static const dusk_point OFFSETS[POINTS / 2] = {
        {0.96F, 0.19F}, {0.34F, 0.51F}, {-0.19F, 0.96F}, {-0.51F, 0.34F}};
    uint64_t random = (uint64_t)_i;
    rig s = rig_new(SIDE, SIDE);
    for (int i = 0; i < 120; i++) {
        const int x = random_below(&random, SIDE);
        rig_fill(&s, (dusk_rect){x, random_below(&random, SIDE), 1, 1}, THINGS[i % COUNT(THINGS)]);
    }
    rig_fill(&s, (dusk_rect){18, 18, 5, 5}, DUSK_FLOOR);

    /* So wide that it hardly falls off, wherever exactly it is. */
    dusk_light lamp = lamp_at(20.5F, 20.5F);
    lamp.radius = DUSK_MAX_RADIUS;
    lamp.size = 1;
    const dusk_id id = rig_add_light(&s, lamp);
    float surplus[SIDE][SIDE] = {0};
    for (int point = -1; point < POINTS; point++) {
        if (point >= 0) {
            const float sign = point % 2 ? 1 : -1;
            lamp.at = (dusk_point){20.5F + sign * OFFSETS[point / 2].x,
                                   20.5F + sign * OFFSETS[point / 2].y};
            lamp.size = 0;
            rig_set_light(&s, id, lamp);
        }
        for (int y = 0; y < SIDE; y += 3)
            for (int x = 0; x < SIDE; x += 3)
                surplus[y][x] += rig_lit(&s, (float)x + 0.25F, (float)y + 0.25F) *
                                 (point < 0 ? 1 : -1.0F / POINTS);
    }
    for (int i = 0; i < SIDE * SIDE; i++)
        ck_assert_float_eq_tol(surplus[i / SIDE][i % SIDE], 0, 0.01F);
    rig_free(&s);
}
END_TEST

START_TEST(an_invisible_blocker_casts_a_shadow_and_is_no_wall)
{
    rig s = rig_plan("&..s....\n");
    rig_set_ambient(&s, 0.05F);
    rig_draw(&s);
    ck_assert_float_eq_tol(rig_lit(&s, 5, 0.5F), 0.05F, 0.002F);
    ck_assert(rig_seen(&s, 5, 0.5F));
    ck_assert_int_eq(rig_count(&s, (dusk_rect){0, 0, 8, 1}, DUSK_SAMPLE_WALL), 0);
    rig_free(&s);
}
END_TEST

START_TEST(darkness_spreads_through_a_door_as_light_would)
{
    rig s = rig_plan("....#......\n"
                     "....#......\n"
                     "...........\n"
                     "....#......\n"
                     "....#......\n");
    rig_set_ambient(&s, 0.2F);
    rig_add_light(&s, lamp_at(10.5F, 2.5F));
    const float in_line = rig_lit(&s, 5.25F, 2.25F);
    const float sheltered = rig_lit(&s, 5.25F, 0.25F);
    rig_draw(&s);
    const uint64_t undarkened = rig_digest(&s);

    dusk_light darkness = lamp_at(2.5F, 2.5F);
    darkness.role = DUSK_DARKENS;
    rig_add_light(&s, darkness);
    ck_assert_float_lt(rig_lit(&s, 5.25F, 2.25F), in_line / 2);
    ck_assert_float_eq(rig_lit(&s, 5.25F, 0.25F), sheltered);
    rig_draw(&s);
    ck_assert(!rig_seen(&s, 2.5F, 2.5F));

    s.shot.darksight = true;
    rig_draw(&s);
    ck_assert_uint_eq(rig_digest(&s), undarkened);
    rig_free(&s);
}
END_TEST

/* ---- Sky ---- */

static const char HOMESTEAD[] = ",,,,################\n"
                                ",,,,#........#.....#\n"
                                ",,,,#........#.....#\n"
                                ",,,,=........#.....#\n"
                                ",,,,#........#.....#\n"
                                ",,,,#........#.....#\n"
                                ",,,,################\n";
static const dusk_rect CELLAR = {14, 1, 5, 5};

START_TEST(sky_lights_a_yard_and_a_room_with_a_window_but_no_cellar)
{
    rig s = rig_plan(HOMESTEAD);
    s.shot.bounce = _i;
    MUST(dusk_world_set_sky(s.world, &(dusk_sky){.sky = {0.5F, 0.5F, 0.5F}}));
    rig_draw(&s);
    const float yard = rig_lit(&s, 1, 3.5F);
    const float by_window = rig_lit(&s, 5.5F, 3.5F);
    const float further_in = rig_lit(&s, 7.5F, 3.5F);
    ck_assert(yard > by_window && by_window > further_in && further_in > DUSK_FAINT / 10);
    ck_assert(rig_seen(&s, 1, 3.5F) && rig_seen(&s, 5.5F, 3.5F));
    ck_assert_int_eq(rig_count(&s, CELLAR, UINT32_MAX), 0);

    rig_fill(&s, (dusk_rect){4, 3, 1, 1}, DUSK_WALL);
    ck_assert_float_lt(rig_lit(&s, 5.5F, 3.5F), NO_LIGHT);
    rig_free(&s);
}
END_TEST

START_TEST(the_moon_casts_shadows_of_the_length_asked_for)
{
    rig s = rig_new(14, 14);
    rig_fill(&s, (dusk_rect){0, 0, 14, 14}, YARD);
    rig_fill(&s, (dusk_rect){6, 6, 2, 2}, DUSK_WALL);
    static const dusk_point WAYS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const dusk_point way = WAYS[_i];
    const dusk_sky sky = {.moon = {1, 1, 1}, .moon_heading = 90 * (float)_i, .moon_shadow = 3};
    MUST(dusk_world_set_sky(s.world, &sky));
    const float moonlit = rig_lit(&s, 7 - 2 * way.x, 7 - 2 * way.y);
    ck_assert_float_gt(moonlit, 0.5F);
    ck_assert_float_lt(rig_lit(&s, 7 + 2 * way.x, 7 + 2 * way.y), moonlit / 4);
    ck_assert_float_eq(rig_lit(&s, 7 + 5.5F * way.x, 7 + 5.5F * way.y), moonlit);
    rig_free(&s);
}
END_TEST

START_TEST(ambient_light_and_daylight_reach_a_cellar)
{
    rig s = rig_plan(HOMESTEAD);
    rig_set_ambient(&s, _i ? 0.1F : 0);
    s.shot.daylight = !_i;
    rig_draw(&s);
    ck_assert_int_eq(rig_count(&s, CELLAR, DUSK_SAMPLE_SEEN), 100);
    rig_free(&s);
}
END_TEST

/* ---- Bounce ---- */

static const char CORNER[] = "##########\n"
                             "#..*.....#\n"
                             "#........#\n"
                             "#######..#\n"
                             "#....##..#\n"
                             "#....##..#\n"
                             "#....##..#\n"
                             "#....##..#\n"
                             "##########\n";

START_TEST(bounce_spills_round_a_corner_and_follows_the_light)
{
    rig s = rig_plan(CORNER);
    rig_draw(&s);
    ck_assert_float_lt(rig_lit(&s, 7.5F, 5.5F), NO_LIGHT);
    ck_assert(!rig_seen(&s, 7.5F, 5.5F));

    s.shot.bounce = true;
    rig_draw(&s);
    ck_assert(rig_seen(&s, 7.5F, 5.5F));
    ck_assert_float_gt(rig_lit(&s, 7.5F, 4.5F), rig_lit(&s, 7.5F, 6.5F));
    ck_assert_float_gt(rig_lit(&s, 7.5F, 6.5F), DUSK_FAINT / 10);
    ck_assert_int_eq(rig_count(&s, (dusk_rect){1, 4, 4, 4}, UINT32_MAX), 0);

    rig_set_light(&s, s.lamp, lamp_at(2.5F, 5.5F));
    rig_draw(&s);
    ck_assert_float_lt(rig_lit(&s, 7.5F, 5.5F), NO_LIGHT);
    ck_assert(!rig_seen(&s, 7.5F, 5.5F));
    rig_free(&s);
}
END_TEST

START_TEST(bounce_takes_the_colour_of_what_it_hit)
{
    rig s = rig_plan(CORNER);
    s.shot.bounce = true;
    const dusk_rgb off_stone = rig_light(&s, 7.5F, 5.5F);
    rig_fill(&s, (dusk_rect){0, 0, 10, 1}, RED_WALL);
    rig_fill(&s, (dusk_rect){9, 0, 1, 9}, RED_WALL);
    const dusk_rgb off_red = rig_light(&s, 7.5F, 5.5F);
    ck_assert_float_gt(off_red.r / off_red.b, 1.2F * off_stone.r / off_stone.b);
    rig_free(&s);
}
END_TEST

Suite *lights_suite(void)
{
    TCase *tests = tcase_create("lights");
    tcase_add_test(tests, light_falls_off_to_nothing_at_its_radius);
    tcase_add_test(tests, coloured_lights_add);
    tcase_add_test(tests, a_sized_light_casts_a_penumbra_that_widens);
    tcase_add_loop_test(tests, a_pattern_ripples_across_a_cone, 0, DUSK_PATTERN_BARS + 1);
    tcase_add_loop_test(tests, a_cone_lights_all_between_its_sides_and_nothing_else, 0, 5);
    tcase_add_loop_test(tests, grates_and_foliage_dapple_the_light_behind_them, 0, 2);
    tcase_add_test(tests, stained_glass_tints_what_passes_and_a_window_does_not);
    tcase_add_loop_test(tests, stained_glass_tints_once_at_any_distance, 0, 4);
    tcase_add_loop_test(tests, a_soft_light_behind_filters_is_the_mean_of_its_points, 0, 3);
    tcase_add_test(tests, an_invisible_blocker_casts_a_shadow_and_is_no_wall);
    tcase_add_test(tests, darkness_spreads_through_a_door_as_light_would);
    tcase_add_loop_test(tests, sky_lights_a_yard_and_a_room_with_a_window_but_no_cellar, 0, 2);
    tcase_add_loop_test(tests, the_moon_casts_shadows_of_the_length_asked_for, 0, 4);
    tcase_add_loop_test(tests, ambient_light_and_daylight_reach_a_cellar, 0, 2);
    tcase_add_test(tests, bounce_spills_round_a_corner_and_follows_the_light);
    tcase_add_test(tests, bounce_takes_the_colour_of_what_it_hit);
    return suite_of("lights", tests);
}
