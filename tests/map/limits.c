/* Each limit, just under and just over. */
#include "map/suites.h"
#include "map/world.h"

#define HEADER "duskcast 1\nsize 2x2\n"

static const struct {
    const char *head, *part, *tail;
    int most; /* copies of the part */
} repeats[] = {
    {"", ".", "\n", DUSK_MAX_SIDE},
    {"", ".\n", "", DUSK_MAX_SIDE},
    {"duskcast 1\nmap\n", "#", "\n", DUSK_MAX_SIDE},
    {"duskcast 1\nmap\n", "#\n", "", DUSK_MAX_SIDE},
    {HEADER, "light 1,1\n", "", DUSK_MAX_LIGHTS},
    {HEADER "wall 0,0 1,0\nwall", " 1,1", "\n", DUSK_MAX_VERTICES - 2},
    {HEADER, "exit 1,1\n", "", MAP_MAX_THINGS},
    {HEADER, "level\nsize 1x1\n", "", MAP_MAX_LEVELS - 1},
    {HEADER, "set night=1\n", "", MAP_MAX_NAMES},
};

START_TEST(as_many_as_the_limit_open_and_one_more_does_not)
{
    struct buffer text = {0};

    buffer_add_text(&text, repeats[_i].head);
    for (int i = 0; i < repeats[_i].most; i++)
        buffer_add_text(&text, repeats[_i].part);
    buffer_add_text(&text, repeats[_i].tail);
    map_free(must_read(text.items));

    text.count -= strlen(repeats[_i].tail);
    buffer_add_text(&text, repeats[_i].part);
    must_refuse(text.items, "limit");
    buffer_free(&text);
}
END_TEST

START_TEST(types_of_item_have_a_limit)
{
    struct buffer text = {0};

    buffer_add_text(&text, HEADER);
    for (int i = 0; i < MAP_MAX_NAMES; i++)
        buffer_printf(&text, "item thing%d\n", i);
    map_free(must_read(text.items));
    buffer_add_text(&text, "item last\n");
    must_refuse(text.items, "limit of 1024 types of item");
    buffer_free(&text);
}
END_TEST

START_TEST(a_declared_size_is_checked_before_anything_is_made)
{
    map_free(must_read("duskcast 1\nsize 4096x4096\nstart 0,0\n"));
    must_refuse("duskcast 1\nsize 4097x1\n", "m:2: size takes WIDTHxHEIGHT, up to the limit");
    must_refuse("type octile\nheight 999999999999\nwidth 999999999999\nmap\n",
                "past the limit of 4096x4096");
}
END_TEST

START_TEST(levels_share_one_limit_on_tiles)
{
    struct buffer text = {0};

    buffer_add_text(&text, "duskcast 1\n");
    for (int i = 0; i < MAP_MAX_TILES / DUSK_MAX_SIDE / DUSK_MAX_SIDE; i++)
        buffer_add_text(&text, "level\nsize 4096x4096\n");
    buffer_add_text(&text, "level\nsize 1x1\n");
    must_refuse(text.items, "m:10: more than the limit of 67108864 tiles");
    buffer_free(&text);
}
END_TEST

START_TEST(tiles_that_shine_count_as_lights)
{
    must_refuse("duskcast 1\ntile . light=candle\nsize 257x256\n", "limit of 65536 lights");
}
END_TEST

START_TEST(every_kind_can_be_saved_and_one_more_is_refused)
{
    enum { SIDE = 256 };
    struct error error;
    struct map *map = map_blank(SIDE, SIDE, &error);
    struct kind kind = kind_built_in(KIND_NOTHING);
    uint16_t index;

    for (uint32_t hex = 1; map_intern_kind(map, &kind, &index, &error); hex++) {
        level_set_tile(&map->levels.items[0], index % SIDE, index / SIDE, index);
        ck_assert_uint_eq(level_tile(&map->levels.items[0], index % SIDE, index / SIDE), index);
        kind.material.color = dusk_rgb_from_hex(hex);
    }
    ck_assert_uint_eq(map->kinds.count, DUSK_MAX_MATERIALS);
    ck_assert_ptr_nonnull(strstr(error.text, "limit of 65536 kinds"));
    map->levels.items[0].start_given = true;
    must_survive_writing(map);
    map_free(map);
}
END_TEST

START_TEST(odd_shapes_still_make_a_world)
{
    struct map *map = must_read("duskcast 1\npolygon 0,0 3,3 3,0 0,3\npolygon 1,1 1,1 1,1\n"
                                "wall -8192,-8192 8192,8192\nlight 0.5,0.5\nmap\n#..\n...\n...\n");
    dusk_world *world;

    ck_assert_int_eq(level_build_world(map, &map->levels.items[0], &world, NULL), DUSK_OK);
    must_refuse(HEADER "wall 0,0 8192.01,0\n", "limit of 8192");
    dusk_world_free(world);
    map_free(map);
}
END_TEST

Suite *limits_suite(void)
{
    TCase *tests = tcase_create("limits");

    tcase_add_loop_test(tests, as_many_as_the_limit_open_and_one_more_does_not, 0,
                        COUNT_OF(repeats));
    tcase_add_test(tests, types_of_item_have_a_limit);
    tcase_add_test(tests, a_declared_size_is_checked_before_anything_is_made);
    tcase_add_test(tests, levels_share_one_limit_on_tiles);
    tcase_add_test(tests, tiles_that_shine_count_as_lights);
    tcase_add_test(tests, every_kind_can_be_saved_and_one_more_is_refused);
    tcase_add_test(tests, odd_shapes_still_make_a_world);
    return suite_of("limits", tests);
}
