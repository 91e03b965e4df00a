#include "game/edit/history.h"
#include "edit/bench.h"
#include "edit/suites.h"

#include <stdlib.h>

enum { SEEDS = 24, STEPS = 160 };

/* Written as no program would write it, so that a line which is made afresh shows. */
static const char *const sources[] = {
    "duskcast 1\n"
    "; the cellar\n"
    "Title   The Cellar\n"
    "\n"
    "LIGHT 12.50,2.5   color=#FFB060 radius=9   ; by the stairs\n"
    "; a pillar\n"
    "polygon 4,2  6,2  5,3.50\n"
    "wall 9,1 9,3 10.5,4\n"
    "wall 10.75,4 14,4.0\n"
    "map\n"
    "################\n"
    "#..@...........#\n"
    "#..............+\n"
    "#..............=\n"
    "#..........#\n"
    "#......~~..#   \n"
    "############\n",

    "\xef\xbb\xbf"
    "duskcast 1\r\nwall 2,2 2,5\r\nmap\r\n........\r\n........\r\n...\r\n........\r\n.......#",
};

static dusk_point random_point(uint64_t *seed)
{
    return (dusk_point){(float)random_below(seed, 38) / 2 - 0.75F,
                        (float)random_below(seed, 10) - 0.5F};
}

/* Any call in any order, whether or not it makes sense just then. */
static void random_step(uint64_t *seed)
{
    static void (*const commands[])(struct edit *) = {
        edit_press, edit_release, edit_erase, edit_cancel, edit_finish,
        edit_undo,  edit_redo,    edit_flip,  edit_leaks,  edit_leaks};
    const dusk_point from = random_point(seed);
    const dusk_point to = random_point(seed);
    const int roll = random_below(seed, 12);

    if (roll < 2) {
        edit_set_tool(bench.edit, (enum tool)random_below(seed, TOOL_COUNT));
    } else if (roll < 3) {
        edit_step(bench.edit, (enum option)random_below(seed, OPTION_COUNT), to.x > 6 ? 1 : -1);
    } else if (roll < 6) {
        click(from.x, from.y);
    } else if (roll < 7) {
        edit_press(bench.edit); /* where the last click was, which ends an outline */
    } else if (roll < 9) {
        drag(from.x, from.y, to.x, to.y);
    } else {
        edit_point(bench.edit, to);
        commands[random_below(seed, COUNT_OF(commands))](bench.edit);
    }
    ck_assert_ptr_nonnull(edit_status(bench.edit).hint);
}

static uint64_t picture_hash(void)
{
    uint64_t hash = 0;

    game_place(bench.game, bench.level->start.x, bench.level->start.y);
    game_aim_at(bench.game, (dusk_point){3.5F, 1.5F});
    ck_assert_int_eq(game_draw(bench.game), DUSK_OK);

    const dusk_picture picture = game_picture(bench.game);
    for (int i = 0; i < picture.width * picture.height; i++)
        hash = hash * 1000003 + picture.samples[i];
    return hash;
}

/* What stops light and feet, and the lamps. Pictures of one map may stack its shapes differently.
 */
static uint64_t layout_hash(void)
{
    uint64_t hash = level_census(bench.map, bench.level).lights;
    uint64_t seed = 0;

    for (int i = 0; i < 2000; i++) {
        const dusk_point at = random_point(&seed);
        const unsigned what = i % 2 ? DUSK_LIGHT : DUSK_MOVEMENT;

        hash = hash * 3 + is_clear(at.x, at.y, at.x + (float)(i % 3 - 1), at.y + 1, what);
    }
    for (size_t i = 0; i < bench.level->objects.count; i++) {
        const struct object *object = &bench.level->objects.items[i];
        const dusk_light *light = &object->lamp.light;

        if (object->type == OBJECT_LAMP)
            hash += dusk_rgb_to_hex(light->color) *
                    (uint64_t)(object->at.x * 16 + light->radius + light->cone + light->heading);
    }
    return hash;
}

static void make_random_edits(uint64_t seed)
{
    for (int step = 0; step < STEPS; step++) {
        random_step(&seed);
        if (step % 20 == 0) {
            ck_assert_int_eq(game_draw(bench.game), DUSK_OK);
            edit_overlay(bench.edit);
        }
    }
    edit_put_down(bench.edit);
    while (edit_status(bench.edit).can_redo)
        edit_redo(bench.edit);
}

START_TEST(any_edits_undone_restore_the_bytes_and_the_picture)
{
    const char *source = sources[(size_t)_i % COUNT_OF(sources)];

    bench_open(source);
    const uint64_t before = picture_hash();
    make_random_edits((uint64_t)_i);
    char *edited = strdup(saved());
    const uint64_t after = layout_hash();
    ck_assert_str_ne(edited, source);

    while (edit_status(bench.edit).can_undo)
        edit_undo(bench.edit);
    ck_assert_str_eq(saved(), source);
    ck_assert(!edit_unsaved(bench.edit));
    ck_assert_uint_eq(picture_hash(), before);

    while (edit_status(bench.edit).can_redo)
        edit_redo(bench.edit);
    ck_assert_str_eq(saved(), edited);
    ck_assert_uint_eq(layout_hash(), after);
    free(edited);
}
END_TEST

START_TEST(whatever_is_built_opens_again_as_it_was)
{
    bench_open(sources[(size_t)_i % COUNT_OF(sources)]);
    make_random_edits((uint64_t)_i + SEEDS);

    char *edited = strdup(saved());
    const uint64_t built = layout_hash();
    bench_close();
    bench_open(edited);
    ck_assert_str_eq(saved(), edited);
    ck_assert_msg(layout_hash() == built, "it differs:\n%s", edited);
    free(edited);
}
END_TEST

static void assert_tile(int x, int y, int kind)
{
    ck_assert_int_eq(level_tile(bench.level, x, y), kind);
    ck_assert_int_eq(dusk_world_tile(game_world(bench.game), x, y), kind);
}

START_TEST(a_kind_beyond_a_byte_can_be_laid_undone_and_saved)
{
    enum { WIDE_WALL = 256 + KIND_WALL }; /* its low byte is a wall's */
    struct kind kind = kind_built_in(KIND_FLOOR);
    struct error error;
    uint16_t index = 0;

    bench_open_floor("");
    for (uint32_t hex = 1; index < WIDE_WALL; hex++) {
        kind.material.color = dusk_rgb_from_hex(hex);
        ck_assert(map_intern_kind(bench.map, &kind, &index, &error));
    }
    struct history history = {.map = bench.map, .game = bench.game};
    history_begin(&history, "a wall");
    history_fill(&history, (dusk_rect){2, 2, 2, 1}, KIND_WALL);
    history_begin(&history, "over it");
    history_fill(&history, (dusk_rect){3, 2, 2, 1}, WIDE_WALL);
    history_grow(&history, 30, 20);
    assert_tile(2, 2, KIND_WALL);
    assert_tile(3, 2, WIDE_WALL);

    history_undo(&history);
    assert_tile(3, 2, KIND_WALL);
    assert_tile(4, 2, KIND_FLOOR);
    history_redo(&history);
    assert_tile(4, 2, WIDE_WALL);
    history_free(&history);

    char *text = strdup(saved());
    bench_close();
    bench_open(text);
    free(text);
    ck_assert(!is_clear(2.5F, 1.5F, 2.5F, 3.5F, DUSK_MOVEMENT));
    ck_assert(is_clear(3.5F, 1.5F, 3.5F, 3.5F, DUSK_MOVEMENT));
}
END_TEST

START_TEST(an_edit_leaves_every_other_line_alone)
{
    bench_open(sources[0]);
    edit_set_tool(bench.edit, TOOL_MOVE);
    drag(9.25F, 1.25F, 8.25F, 1.25F);

    const char *line = strstr(sources[0], "wall 9,1");
    char *expected = strdup(sources[0]);
    expected[line - sources[0] + 5] = '8';
    ck_assert_str_eq(saved(), expected);
    free(expected);
}
END_TEST

START_TEST(undoing_back_to_a_save_is_saved_until_history_forks)
{
    bench_open_floor("");
    edit_set_tool(bench.edit, TOOL_TILES);
    click(2, 2);
    edit_set_saved(bench.edit, true);
    click(3, 3);
    ck_assert(edit_unsaved(bench.edit));
    edit_undo(bench.edit);
    ck_assert(!edit_unsaved(bench.edit));
    edit_undo(bench.edit);
    click(4, 4);
    ck_assert(edit_unsaved(bench.edit));
    ck_assert(!edit_status(bench.edit).can_redo);
}
END_TEST

START_TEST(memory_follows_the_edit_and_not_the_map)
{
    enum { SIDE = 1024 };

    bench_open_floor("");
    struct history history = {.map = bench.map, .game = bench.game};
    history_begin(&history, "growing");
    history_grow(&history, SIDE, SIDE);
    history_fill(&history, (dusk_rect){0, 0, SIDE, SIDE}, KIND_WATER);
    for (int i = 0; i < 100; i++) {
        history_begin(&history, "a tile");
        history_fill(&history, (dusk_rect){i, i, 1, 1}, KIND_WALL);
    }
    ck_assert_uint_eq(level_tile(bench.level, SIDE - 1, SIDE - 1), KIND_WATER);
    ck_assert_uint_lt(history_size(&history), SIDE * SIDE / 16);
    history_free(&history);
}
END_TEST

START_TEST(an_edit_past_a_limit_is_refused)
{
    bench_open("duskcast 1\nmap\n@.\n");
    struct object lamp = object_default(OBJECT_LAMP);
    lamp.lamp.out = true;
    lamp.at = (dusk_point){0.5F, 0.5F};
    for (int i = 0; i < DUSK_MAX_LIGHTS; i++)
        ck_assert(ARRAY_PUSH(&bench.level->objects, lamp));
    ck_assert_int_eq(game_reload(bench.game, bench.map), DUSK_OK);

    edit_set_tool(bench.edit, TOOL_LAMP);
    click(1.75F, 0.5F);
    ck_assert_uint_eq(bench.level->objects.count, DUSK_MAX_LIGHTS);
    ck_assert_ptr_nonnull(strstr(edit_status(bench.edit).news, "Not done"));
    ck_assert(!edit_unsaved(bench.edit));
    ck_assert_int_eq(game_draw(bench.game), DUSK_OK);
}
END_TEST

Suite *history_suite(void)
{
    Suite *suite = suite_create("history");
    TCase *tests = tcase_create("history");

    tcase_add_checked_fixture(tests, NULL, bench_close);
    tcase_add_loop_test(tests, any_edits_undone_restore_the_bytes_and_the_picture, 0, SEEDS);
    tcase_add_loop_test(tests, whatever_is_built_opens_again_as_it_was, 0, SEEDS);
    tcase_add_test(tests, a_kind_beyond_a_byte_can_be_laid_undone_and_saved);
    tcase_add_test(tests, an_edit_leaves_every_other_line_alone);
    tcase_add_test(tests, undoing_back_to_a_save_is_saved_until_history_forks);
    tcase_add_test(tests, memory_follows_the_edit_and_not_the_map);
    tcase_add_test(tests, an_edit_past_a_limit_is_refused);
    suite_add_tcase(suite, tests);
    return suite;
}
