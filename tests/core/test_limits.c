/* Each limit from both sides, and input that no sensible caller would give. */
#include "clutter.h"
#include "suites.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

static const float WILD[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -1e30F};

START_TEST(a_world_may_be_as_large_as_the_limit)
{
    dusk_world *world = NULL;
    ck_assert_int_eq(dusk_world_new(DUSK_MAX_SIDE + 1, 1, &world), DUSK_TOO_MANY);
    ck_assert_int_eq(dusk_world_new(1, INT_MAX, &world), DUSK_TOO_MANY);
    ck_assert_int_eq(dusk_world_new(0, 1, &world), DUSK_INVALID);
    ck_assert_int_eq(dusk_world_new(1, -1, &world), DUSK_INVALID);

    rig s = rig_new(DUSK_MAX_SIDE, DUSK_MAX_SIDE);
    const float far = DUSK_MAX_SIDE - 0.5F;
    s.shot = dusk_shot_default(40, 20);
    s.shot.x = s.shot.y = 2 * DUSK_MAX_SIDE - 30;
    s.shot.eye = (dusk_point){far, far};
    rig_fill(&s, (dusk_rect){DUSK_MAX_SIDE - 3, DUSK_MAX_SIDE - 9, 1, 9}, DUSK_WALL);
    rig_add_light(&s, lamp_at(far, far));
    rig_draw(&s);
    ck_assert(rig_seen(&s, far - 1, far) && !rig_seen(&s, far - 4, far));
    rig_free(&s);
}
END_TEST

START_TEST(vertices_are_limited_and_given_back)
{
    enum { LENGTH = 1000 };
    rig s = rig_new(1000, 1000);
    dusk_point line[LENGTH];
    dusk_id last = 0;
    for (int row = 0; row < DUSK_MAX_VERTICES / LENGTH; row++) {
        for (int i = 0; i < LENGTH; i++)
            line[i] = (dusk_point){(float)i, (float)row + (i % 2 ? 0.25F : 0)};
        last = rig_add_wall(&s, DUSK_ONE_WAY, line, LENGTH);
    }
    const dusk_decal dot = {.points = line, .count = 1, .width = 1};
    ck_assert_int_eq(dusk_world_add_decal(s.world, &dot, NULL), DUSK_TOO_MANY);
    dusk_world_remove_shape(s.world, last);
    ck_assert_int_eq(dusk_world_add_decal(s.world, &dot, NULL), DUSK_OK);
    const dusk_wall absurd = {.points = line, .count = SIZE_MAX};
    ck_assert_int_eq(dusk_world_add_wall(s.world, &absurd, NULL), DUSK_TOO_MANY);
    rig_free(&s);
}
END_TEST

START_TEST(lights_are_limited_and_given_back)
{
    rig s = rig_new(2048, 1024);
    dusk_light light = lamp_at(0, 0);
    dusk_id last = 0;
    for (int i = 0; i < 2 * DUSK_MAX_LIGHTS; i++) {
        const div_t place = div(i, 512);
        light.at = (dusk_point){4 * (float)place.rem, 4 * (float)place.quot};
        last = rig_add_light(&s, light);
    }
    ck_assert_int_eq(dusk_world_add_light(s.world, &light, NULL), DUSK_TOO_MANY);
    dusk_world_remove_light(s.world, last);
    ck_assert_int_eq(dusk_world_add_light(s.world, &light, NULL), DUSK_OK);
    rig_free(&s);
}
END_TEST

START_TEST(a_light_may_be_as_wide_as_the_limit)
{
    rig s = rig_new(300, 2);
    dusk_light light = lamp_at(0.5F, 0.5F);
    light.radius = DUSK_MAX_RADIUS + 1;
    ck_assert_int_ne(dusk_world_add_light(s.world, &light, NULL), DUSK_OK);
    light.radius = DUSK_MAX_RADIUS;
    rig_add_light(&s, light);
    ck_assert(rig_lit(&s, 128, 1) > 0 && rig_lit(&s, 258, 1) == 0);
    rig_free(&s);
}
END_TEST

START_TEST(a_wall_may_span_all_coordinates)
{
    const float far = DUSK_MAX_COORDINATE;
    rig s = rig_new(8, 8);
    const dusk_point beyond[] = {{0, 0}, {far + 1, 0}};
    const dusk_wall wall = {beyond, 2, DUSK_POLYLINE, DUSK_WALL};
    ck_assert_int_ne(dusk_world_add_wall(s.world, &wall, NULL), DUSK_OK);

    rig_add_wall(&s, DUSK_POLYGON, (dusk_point[]){{-far, -far}, {far, -far}, {far, far}}, 3);
    rig_set_ambient(&s, 1);
    s.shot.eye = (dusk_point){2, 6};
    rig_draw(&s);
    ck_assert(rig_seen(&s, 3, 5) && !rig_seen(&s, 7, 1));
    ck_assert(dusk_world_solid(s.world, (dusk_point){7, 1}, DUSK_SIGHT));
    ck_assert(!dusk_world_clear(s.world, (dusk_point){-far, far}, (dusk_point){7, 1}, DUSK_SIGHT));
    rig_free(&s);
}
END_TEST

START_TEST(shots_are_limited)
{
    static const struct {
        int width, height, scale;
        bool fine;
    } SHOTS[] = {
        {1, 1, 1, true},        {130, 70, DUSK_MAX_SCALE, true},
        {3, 5000, 3, true},     {8, 8, DUSK_MAX_SCALE + 1, false},
        {8, 8, 0, false},       {-1, 8, 2, false},
        {4097, 4096, 2, false}, {INT_MAX, INT_MAX, 2, false},
    };
    clutter things;
    rig s = cluttered_rig(&things, 8, 8, 1);
    for (int i = 0; i < COUNT(SHOTS); i++) {
        s.shot.width = SHOTS[i].width;
        s.shot.height = SHOTS[i].height;
        s.shot.scale = SHOTS[i].scale;
        const bool drawn = dusk_view_draw(s.view, &s.shot, s.memory) == DUSK_OK;
        ck_assert_msg(drawn == SHOTS[i].fine, "shot %d", i);
    }
    s.shot = dusk_shot_default(8, 8);
    s.shot.x = INT_MAX;
    s.shot.y = INT_MIN;
    ck_assert_int_eq(dusk_view_draw(s.view, &s.shot, s.memory), DUSK_INVALID);
    rig_free(&s);
}
END_TEST

START_TEST(a_tile_may_have_any_material)
{
    static const uint16_t TILES[] = {DUSK_WALL, 255, 256, 256 + DUSK_WALL, UINT16_MAX, DUSK_FLOOR};
    rig s = rig_new(4, 4);
    MUST(dusk_world_set_tile(s.world, 0, 0, 255));
    MUST(dusk_world_set_tiles(s.world, (dusk_rect){1, 2, 3, 2}, TILES));
    ck_assert_int_eq(dusk_world_tile(s.world, 0, 0), 255);
    for (int i = 0; i < COUNT(TILES); i++)
        ck_assert_int_eq(dusk_world_tile(s.world, 1 + i % 3, 2 + i / 3), TILES[i]);

    /* A change to the high byte alone is a change. */
    const dusk_point west = {0.5F, 3.5F};
    const dusk_point east = {3.5F, 3.5F};
    ck_assert(dusk_world_clear(s.world, west, east, DUSK_SIGHT));
    MUST(dusk_world_set_tile(s.world, 1, 3, DUSK_WALL));
    ck_assert_int_eq(dusk_world_tile(s.world, 1, 3), DUSK_WALL);
    ck_assert(!dusk_world_clear(s.world, west, east, DUSK_SIGHT));
    rig_free(&s);
}
END_TEST

START_TEST(tiles_ids_and_memories_must_belong_to_the_world)
{
    static const uint16_t TILES[4] = {DUSK_WALL, DUSK_WALL, DUSK_WALL, DUSK_WALL};
    static const dusk_rect OUTSIDE[] = {
        {3, 3, 2, 2}, {-1, 0, 2, 2}, {0, 0, -2, -2}, {INT_MAX, 0, 2, 2}, {1, 1, INT_MAX, 1}};
    rig s = rig_new(4, 4);
    for (int i = 0; i < COUNT(OUTSIDE); i++)
        ck_assert_int_eq(dusk_world_set_tiles(s.world, OUTSIDE[i], TILES), DUSK_INVALID);
    ck_assert_int_eq(dusk_world_set_tile(s.world, 4, 0, DUSK_WALL), DUSK_INVALID);
    ck_assert_int_eq(dusk_world_tile(s.world, 3, 3), DUSK_FLOOR);
    MUST(dusk_memory_reveal(s.memory, s.world, (dusk_rect){1, 1, INT_MAX, INT_MAX}));
    dusk_memory_forget(s.memory, (dusk_rect){2, 2, INT_MAX, INT_MAX});

    const dusk_light light = dusk_light_default();
    const dusk_id removed = rig_add_light(&s, light);
    const dusk_id unknown[] = {removed, 0, 99, UINT32_MAX};
    for (int i = 0; i < COUNT(unknown); i++) {
        dusk_world_remove_light(s.world, unknown[i]);
        dusk_world_remove_actor(s.world, unknown[i]);
        dusk_world_remove_shape(s.world, unknown[i]);
        ck_assert_int_eq(dusk_world_set_light(s.world, unknown[i], &light), DUSK_INVALID);
        ck_assert_int_eq(dusk_world_set_actor(s.world, unknown[i], &(dusk_actor){0}), DUSK_INVALID);
    }
    rig other = rig_new(40, 40);
    ck_assert_int_eq(dusk_view_draw(other.view, &other.shot, s.memory), DUSK_INVALID);
    ck_assert_int_eq(dusk_memory_reveal(s.memory, other.world, OUTSIDE[0]), DUSK_INVALID);
    rig_free(&other);
    rig_free(&s);
    rig_free(&(rig){0});
}
END_TEST

START_TEST(wild_points_are_refused_or_meet_nothing)
{
    const dusk_point wild = _i % 2 ? (dusk_point){WILD[_i / 2], 1} : (dusk_point){1, WILD[_i / 2]};
    const dusk_point points[] = {{1, 1}, {2, 1}, wild};
    rig s = rig_plan("&.#.\n");
    rig_draw(&s);
    const uint64_t before = rig_digest(&s);
    dusk_world *world = s.world;
    dusk_light light = lamp_at(wild.x, wild.y);
    dusk_rgb color = {1, 1, 1};
    dusk_hit hit;

    ck_assert_int_ne(dusk_world_add_wall(world, &(dusk_wall){points, 3, .material = 1}, NULL), 0);
    ck_assert_int_ne(dusk_world_add_decal(world, &(dusk_decal){points, 3, .width = 1}, NULL), 0);
    ck_assert_int_ne(dusk_world_add_actor(world, &(dusk_actor){.at = wild}, NULL), DUSK_OK);
    ck_assert_int_ne(dusk_world_add_light(world, &light, NULL), DUSK_OK);
    ck_assert_int_ne(dusk_world_set_light(world, s.lamp, &light), DUSK_OK);
    ck_assert(!dusk_world_clear(world, s.shot.eye, wild, DUSK_MOVEMENT));
    ck_assert(!dusk_world_nearest(world, wild, 1, DUSK_SIGHT, &hit));
    ck_assert_float_eq(dusk_memory_at(s.memory, wild).level, 0);
    ck_assert_uint_eq(dusk_view_sample(s.view, wild), 0);

    /* These may answer as they like, so long as they return and do no harm. */
    dusk_is_clockwise(points, 3);
    dusk_world_solid(world, wild, DUSK_SIGHT);
    dusk_world_trace(world, wild, s.shot.eye, DUSK_SIGHT, &hit);
    dusk_world_nearest(world, s.shot.eye, WILD[_i / 2], DUSK_SIGHT, &hit);
    dusk_world_light_at(world, wild, true, &color);
    dusk_view_line(s.view, s.shot.eye, wild, color, 1);
    dusk_view_mark(s.view, wild, 'x', color);
    ck_assert_uint_le(dusk_rgb_to_hex((dusk_rgb){wild.x, wild.y, 0}), 0xFFFFFF);
    rig_draw(&s);
    ck_assert_uint_eq(rig_digest(&s), before);
    rig_free(&s);
}
END_TEST

typedef struct {
    dusk_light light;
    dusk_sky sky;
    dusk_material material;
    dusk_actor actor;
    dusk_decal decal;
    dusk_particle particle;
    dusk_shot shot;
} definitions;

#define FIELD(name) offsetof(definitions, name)
static const size_t FIELDS[] = {
    FIELD(light.color.r),     FIELD(light.intensity),   FIELD(light.radius),
    FIELD(light.size),        FIELD(light.heading),     FIELD(light.cone),
    FIELD(sky.ambient.g),     FIELD(sky.sky.b),         FIELD(sky.moon.r),
    FIELD(sky.moon_heading),  FIELD(sky.moon_shadow),   FIELD(material.color.r),
    FIELD(material.glow.g),   FIELD(material.specular), FIELD(material.roughness),
    FIELD(material.metallic), FIELD(material.ink.b),    FIELD(actor.color.r),
    FIELD(actor.radius),      FIELD(decal.width),       FIELD(particle.at.x),
    FIELD(particle.radius),   FIELD(particle.color.r),  FIELD(particle.density),
    FIELD(shot.eye.x),        FIELD(shot.half_life),    FIELD(shot.night),
    FIELD(shot.brightness),   FIELD(shot.reveal),
};

/* Gives everything to a rig, and counts the calls that refuse. */
static int refusals(definitions *d, rig *s)
{
    d->shot.particles = &d->particle;
    d->shot.particle_count = 1;
    int count = dusk_world_add_light(s->world, &d->light, NULL) != DUSK_OK;
    count += dusk_world_set_sky(s->world, &d->sky) != DUSK_OK;
    count += dusk_world_set_material(s->world, YARD, &d->material) != DUSK_OK;
    count += dusk_world_add_actor(s->world, &d->actor, NULL) != DUSK_OK;
    count += dusk_world_add_decal(s->world, &d->decal, NULL) != DUSK_OK;
    return count + (dusk_view_draw(s->view, &d->shot, s->memory) != DUSK_OK);
}

START_TEST(a_nan_is_refused_and_other_wild_numbers_do_no_harm)
{
    for (int i = 0; i < COUNT(WILD); i++) {
        rig s = rig_plan("&.,,#\n");
        rig_use_every_effect(&s);
        definitions d = {
            .light = {{1, 0.5F}, {1, 1, 1}, .intensity = 1, .radius = 5, .cone = 90},
            .sky = {.moon = {1, 1, 1}, .moon_shadow = 1},
            .material = {{1, 1, 1}, .specular = 1, .roughness = 1, .glyph = ',', .outdoors = true},
            .actor = {.at = {1.5F, 0.5F}, .glyph = 'r'},
            .decal = {.points = &s.shot.eye, .count = 1, .width = 1},
            .particle = {{2, 0.5F}, .radius = 2, .density = 1},
            .shot = s.shot,
        };
        *(float *)(void *)((char *)&d + FIELDS[_i]) = WILD[i];
        const int count = refusals(&d, &s);
        ck_assert_msg(count == 1 || (count == 0 && !isnan(WILD[i])), "%d refusals of %g", count,
                      (double)WILD[i]);
        rig_free(&s);
    }
}
END_TEST

START_TEST(too_few_points_are_refused)
{
    static const dusk_point POINTS[] = {{1, 1}, {2, 2}};
    static const dusk_wall WALLS[] = {
        {NULL, 0, DUSK_POLYGON, DUSK_WALL},
        {POINTS, 2, DUSK_POLYGON, DUSK_WALL},
        {POINTS, 1, DUSK_POLYLINE, DUSK_WALL},
        {POINTS, 2, (dusk_form)3, DUSK_WALL},
    };
    rig s = rig_new(4, 4);
    for (int i = 0; i < COUNT(WALLS); i++)
        ck_assert_msg(dusk_world_add_wall(s.world, &WALLS[i], NULL) == DUSK_INVALID, "wall %d", i);
    ck_assert_int_eq(dusk_world_add_decal(s.world, &(dusk_decal){.width = 1}, NULL), DUSK_INVALID);
    rig_free(&s);
}
END_TEST

/* Corners from a tiny lattice: repeated, in line, doubling back and crossing. */
START_TEST(degenerate_shapes_harm_nothing_beyond_themselves)
{
    uint64_t random = (uint64_t)_i;
    rig s = rig_plan("............\n"
                     "............\n"
                     "..&.........\n"
                     "............\n");
    rig_draw(&s);
    const uint64_t empty = rig_digest(&s);
    for (int round = 0; round < 100; round++) {
        dusk_point points[7];
        const int count = 3 + random_below(&random, COUNT(points) - 2);
        for (int i = 0; i < count; i++) {
            points[i].x = 8 + (float)random_below(&random, 1 + round % 3);
            points[i].y = 1 + (float)random_below(&random, 1 + round / 3 % 3);
        }
        dusk_id ids[2] = {rig_add_wall(&s, (dusk_form)_i, points, count)};
        const dusk_decal decal = {points, (size_t)count, (float)(round % 2), .material = MOULD};
        MUST(dusk_world_add_decal(s.world, &decal, &ids[1]));
        rig_draw(&s);
        ck_assert_int_eq(rig_count(&s, (dusk_rect){0, 0, 7, 4}, DUSK_SAMPLE_SEEN), 112);
        dusk_world_remove_shape(s.world, ids[0]);
        dusk_world_remove_shape(s.world, ids[1]);
    }
    rig_draw(&s);
    ck_assert_uint_eq(rig_digest(&s), empty);
    rig_free(&s);
}
END_TEST

Suite *limits_suite(void)
{
    TCase *tests = tcase_create("limits");
    tcase_add_test(tests, a_world_may_be_as_large_as_the_limit);
    tcase_add_test(tests, vertices_are_limited_and_given_back);
    tcase_add_test(tests, lights_are_limited_and_given_back);
    tcase_add_test(tests, a_light_may_be_as_wide_as_the_limit);
    tcase_add_test(tests, a_wall_may_span_all_coordinates);
    tcase_add_test(tests, shots_are_limited);
    tcase_add_test(tests, a_tile_may_have_any_material);
    tcase_add_test(tests, tiles_ids_and_memories_must_belong_to_the_world);
    tcase_add_loop_test(tests, wild_points_are_refused_or_meet_nothing, 0, 2 * COUNT(WILD));
    tcase_add_loop_test(tests, a_nan_is_refused_and_other_wild_numbers_do_no_harm, 0,
                        COUNT(FIELDS));
    tcase_add_test(tests, too_few_points_are_refused);
    tcase_add_loop_test(tests, degenerate_shapes_harm_nothing_beyond_themselves, 0,
                        DUSK_ONE_WAY + 1);
    return suite_of("limits", tests);
}
