/* Nothing shows through a wall: what happens in a sealed room changes no byte of a frame. */
#include "clutter.h"
#include "suites.h"

#include <string.h>

enum { WIDTH = 36, HEIGHT = 20, FRAMES = 8, SEEDS = 24 };

/* The eye keeps to the west. The room in the east is the same in no two rigs. */
static const dusk_rect OPEN = {0, 0, 16, HEIGHT};
static const dusk_rect SEALED = {17, 3, 12, 12};

typedef enum { TILE_WALLS, THIN_WALLS, ODD_THIN_WALLS, SEAL_COUNT } seal;

static void build_seal(rig *s, seal kind)
{
    if (kind == TILE_WALLS) {
        rig_fill(s, (dusk_rect){SEALED.x - 1, SEALED.y - 1, SEALED.width + 2, SEALED.height + 2},
                 DUSK_WALL);
        rig_fill(s, SEALED, DUSK_FLOOR);
        return;
    }
    /* Odd walls cut through the samples and probes that their neighbours share. */
    const float gap = kind == ODD_THIN_WALLS ? 0.3F : 0;
    const float left = (float)SEALED.x - gap;
    const float top = (float)SEALED.y - gap;
    const float right = (float)(SEALED.x + SEALED.width) + gap;
    const float bottom = (float)(SEALED.y + SEALED.height) + gap;
    const dusk_point ring[] = {
        {left, top}, {right, top}, {right, bottom}, {left - 2 * gap, bottom}, {left, top}};
    rig_add_wall(s, DUSK_POLYLINE, ring, COUNT(ring));
}

typedef struct {
    rig rig;
    clutter open, sealed;
    dusk_particle particles[2 * CLUTTER_PARTICLES];
} house;

static void house_init(house *h, int seed, int secret)
{
    static const dusk_sky NIGHT = {.ambient = {0.01F, 0.01F, 0.02F},
                                   .sky = {0.03F, 0.04F, 0.06F},
                                   .moon = {0.1F, 0.1F, 0.1F},
                                   .moon_heading = 170,
                                   .moon_shadow = 5};
    rig *s = &h->rig;
    *s = rig_new(WIDTH, HEIGHT);
    rig_use_every_effect(s);
    rig_set_scale(s, seed % 4 == 3 ? 1 + seed / 4 % 2 * 3 : 2);
    MUST(dusk_world_set_sky(s->world, &NIGHT));
    rig_fill(s, (dusk_rect){10, 0, 6, 8}, YARD);
    build_seal(s, (seal)(seed % SEAL_COUNT));
    h->open = clutter_add(s, OPEN, seed);
    h->sealed = clutter_add(s, SEALED, secret);
    memcpy(h->particles, h->open.particles, sizeof h->open.particles);
    memcpy(h->particles + CLUTTER_PARTICLES, h->sealed.particles, sizeof h->sealed.particles);
    s->shot.particles = h->particles;
    s->shot.particle_count = (size_t)COUNT(h->particles);
    s->shot.coarse_lightmap = seed % 5 == 4;
    rig_add_light(s, lamp_at(15.5F, 9.5F));
}

static void house_step(house *h)
{
    cluttered_step(&h->rig, &h->open);
    for (int i = 0; i < 10; i++)
        clutter_change(&h->rig, &h->sealed);
    rig_draw(&h->rig);
}

START_TEST(a_sealed_room_never_shows)
{
    house first;
    house second;
    house_init(&first, _i, 1000 + _i);
    house_init(&second, _i, 2000 + _i);
    for (int frame = 0; frame < FRAMES; frame++) {
        house_step(&first);
        house_step(&second);
        assert_same_frame(&first.rig, &second.rig);
    }
    ck_assert_int_gt(rig_count(&first.rig, OPEN, UINT32_MAX), 0);

    first.rig.shot.sight = second.rig.shot.sight = false;
    house_step(&first);
    house_step(&second);
    ck_assert_msg(rig_digest(&first.rig) != rig_digest(&second.rig), "no secret was kept");
    rig_free(&first.rig);
    rig_free(&second.rig);
}
END_TEST

/* Between beats a view keeps things from earlier frames, and no secret may hurry it. */
START_TEST(a_sealed_room_never_shows_in_quick_frames)
{
    house houses[2];
    for (int i = 0; i < 2; i++)
        house_init(&houses[i], _i, 1000 * (i + 1) + _i);
    for (int frame = 0; frame < 3 * FRAMES; frame++) {
        for (house *h = houses; h < houses + 2; h++) {
            if (frame % FRAMES == 0)
                house_step(h);
            clutter_change(&h->rig, &h->open);
            if (h == houses)
                clutter_change(&h->rig, &h->sealed);
            h->rig.shot.time += 1.0 / 60;
            rig_draw(&h->rig);
        }
        assert_same_frame(&houses[0].rig, &houses[1].rig);
    }
    rig_free(&houses[0].rig);
    rig_free(&houses[1].rig);
}
END_TEST

/* The ground that it gives up was lit from the other side a moment ago. */
START_TEST(a_wall_that_slides_back_uncovers_no_light)
{
    rig s = rig_new(12, 4);
    s.shot.bounce = true;
    s.shot.eye = (dusk_point){1.5F, 1.5F};
    rig_add_light(&s, lamp_at(8.5F, 1.5F));
    for (int x = 5; x <= 7; x++) {
        const dusk_point ends[] = {{(float)x + 0.1F, -1}, {(float)x + 0.1F, 5}};
        const dusk_id wall = rig_add_wall(&s, DUSK_POLYLINE, ends, 2);
        s.shot.time += 1.0 / 60;
        rig_draw(&s);
        ck_assert_int_eq(rig_count(&s, (dusk_rect){0, 0, 12, 4}, UINT32_MAX), 0);
        dusk_world_remove_shape(s.world, wall);
    }
    rig_free(&s);
}
END_TEST

START_TEST(no_light_leaves_a_sealed_room)
{
    rig s = rig_new(WIDTH, HEIGHT);
    rig_use_every_effect(&s);
    build_seal(&s, _i % 2 ? THIN_WALLS : TILE_WALLS);
    clutter_add(&s, SEALED, _i);
    MUST(dusk_world_set_sky(s.world, &(dusk_sky){.sky = {1, 1, 1}, .moon = {1, 1, 1}}));
    s.shot.eye = (dusk_point){15.5F, 8.5F};
    rig_draw(&s);
    ck_assert_int_eq(rig_count(&s, (dusk_rect){0, 0, WIDTH, HEIGHT}, UINT32_MAX), 0);
    for (int y = 0; y < HEIGHT; y++)
        ck_assert_float_lt(rig_lit(&s, 15.75F, (float)y + 0.25F), NO_LIGHT);
    rig_free(&s);
}
END_TEST

START_TEST(a_lamp_next_door_leaves_the_shared_wall_alone)
{
    rig s = rig_plan("###########\n"
                     "#....#....#\n"
                     "#.&..#*...#\n"
                     "#....#....#\n"
                     "###########\n");
    rig_use_every_effect(&s);
    rig_draw(&s);
    const uint64_t lit = rig_digest(&s);
    ck_assert(rig_seen(&s, 5.25F, 2.25F));
    dusk_world_remove_light(s.world, s.lamp);
    rig_run(&s, 1, 10);
    ck_assert_uint_eq(rig_digest(&s), lit);
    rig_free(&s);
}
END_TEST

START_TEST(hidden_glass_does_not_tint_a_penumbra)
{
    rig s = rig_plan("................\n"
                     "...########.....\n"
                     "...#......#.....\n"
                     "...#......#.....\n"
                     "...########.....\n");
    dusk_light lamp = lamp_at(1, 2.6F);
    lamp.radius = 30;
    lamp.size = 2;
    rig_add_light(&s, lamp);
    const float before = rig_lit(&s, 14.25F, 0.75F);
    ck_assert_float_gt(before, 0);
    rig_fill(&s, (dusk_rect){4, 2, 6, 1}, RED_GLASS);
    ck_assert_float_eq(rig_lit(&s, 14.25F, 0.75F), before);
    rig_free(&s);
}
END_TEST

START_TEST(a_solid_just_behind_a_slim_one_does_not_show)
{
    static const struct {
        float near, far, hidden;
    } cases[] = {{3.9F, 4.1F, 4.2F}, {4, 4.5F, 4.7F}};
    const float near = cases[_i].near;
    const float far = cases[_i].far;
    const float hidden = cases[_i].hidden;
    rig s = rig_plan("........\n"
                     ".&......\n"
                     "........\n");
    rig_add_wall(&s, DUSK_POLYGON, (dusk_point[]){{near, -1}, {far, -1}, {far, 4}, {near, 4}}, 4);
    rig_draw(&s);
    const uint64_t before = rig_digest(&s);
    rig_add_wall(&s, DUSK_POLYGON, (dusk_point[]){{hidden, 1}, {6, 1}, {6, 2}, {hidden, 2}}, 4);
    rig_draw(&s);
    ck_assert_uint_eq(rig_digest(&s), before);
    rig_free(&s);
}
END_TEST

START_TEST(darkness_hides_a_glowing_wall_and_bounce_never_deepens_it)
{
    rig s = rig_plan("..............#\n"
                     ".&............#\n"
                     "..............#\n");
    dusk_material hot = dusk_material_wall();
    hot.glow = (dusk_rgb){1, 0.3F, 0};
    MUST(dusk_world_set_material(s.world, DUSK_WALL, &hot));
    rig_draw(&s);
    ck_assert(rig_seen(&s, 14.25F, 1.25F));

    dusk_light dark = lamp_at(12.5F, 1.5F);
    dark.role = DUSK_DARKENS;
    rig_add_light(&s, dark);
    rig_draw(&s);
    ck_assert(!rig_seen(&s, 14.25F, 1.25F));

    dusk_rgb plain;
    dusk_rgb bounced;
    MUST(dusk_world_light_at(s.world, (dusk_point){2.25F, 1.25F}, false, &plain));
    MUST(dusk_world_light_at(s.world, (dusk_point){2.25F, 1.25F}, true, &bounced));
    ck_assert_float_gt(bounced.g, plain.g);
    rig_free(&s);
}
END_TEST

START_TEST(a_wall_lit_from_behind_stays_dark)
{
    rig s = rig_plan("..#..\n"
                     "@.#*.\n"
                     "..#..\n");
    rig_use_every_effect(&s);
    rig_draw(&s);
    ck_assert_int_eq(rig_count(&s, (dusk_rect){0, 0, 5, 3}, UINT32_MAX), 0);
    rig_free(&s);
}
END_TEST

START_TEST(memory_does_not_blur_through_a_wall)
{
    rig s = rig_new(12, 6);
    rig_use_every_effect(&s);
    rig_set_scale(&s, 1 << _i);
    rig_add_wall(&s, DUSK_POLYLINE, (dusk_point[]){{6, -1}, {6, 7}}, 2);
    s.shot.eye = (dusk_point){5.5F, 3.5F};
    rig_set_ambient(&s, 1);
    rig_draw(&s);
    rig_set_ambient(&s, 0);
    for (int second = 0; second < 10; second++) {
        rig_run(&s, 1, 1);
        ck_assert_int_gt(rig_count(&s, (dusk_rect){0, 0, 6, 6}, DUSK_SAMPLE_REMEMBERED), 0);
        ck_assert_int_eq(rig_count(&s, (dusk_rect){6, 0, 6, 6}, UINT32_MAX), 0);
    }
    rig_free(&s);
}
END_TEST

Suite *secrecy_suite(void)
{
    TCase *tests = tcase_create("secrecy");
    tcase_add_loop_test(tests, a_sealed_room_never_shows, 0, SEEDS);
    tcase_add_loop_test(tests, a_sealed_room_never_shows_in_quick_frames, 0, SEEDS);
    tcase_add_test(tests, a_wall_that_slides_back_uncovers_no_light);
    tcase_add_loop_test(tests, no_light_leaves_a_sealed_room, 0, SEEDS / 2);
    tcase_add_test(tests, a_lamp_next_door_leaves_the_shared_wall_alone);
    tcase_add_test(tests, hidden_glass_does_not_tint_a_penumbra);
    tcase_add_loop_test(tests, a_solid_just_behind_a_slim_one_does_not_show, 0, 2);
    tcase_add_test(tests, darkness_hides_a_glowing_wall_and_bounce_never_deepens_it);
    tcase_add_test(tests, a_wall_lit_from_behind_stays_dark);
    tcase_add_loop_test(tests, memory_does_not_blur_through_a_wall, 0, 3);
    return suite_of("secrecy", tests);
}
