/* How close blocks come to the picture. */
#include "suites.h"

#include "cells/palette.h"
#include "mixer/oklab.h"

#include <math.h>

static dusk_palette *palette;

static void set_up(void)
{
    palette = palette_for(DUSK_COLORS_256, DUSK_GLYPHS_BLOCKS);
}

static void tear_down(void)
{
    dusk_palette_free(palette);
}

static dusk_cell shade_of(uint32_t hex)
{
    return cell_of(palette, DUSK_SAMPLE_SEEN | hex, DUSK_SAMPLE_SEEN | hex, NULL);
}

static oklab look_of(uint32_t hex)
{
    return oklab_of(dusk_rgb_from_hex(hex));
}

static float distance(uint32_t a, uint32_t b)
{
    const oklab gap = oklab_less(look_of(a), look_of(b));
    return sqrtf(gap.l * gap.l + gap.a * gap.a + gap.b * gap.b);
}

START_TEST(cube_roots_are_close)
{
    for (int i = 0; i <= 1000; i++) {
        const float root = (float)i / 1000;
        ck_assert(fabsf(cube_root(root * root * root) - root) < 1e-4F);
    }
}
END_TEST

START_TEST(a_tint_goes_to_the_bin_with_the_nearest_centre)
{
    for (int tint = -255; tint <= 255; tint++) {
        const int bin = tint_bin(tint);
        ck_assert(bin >= 0 && bin < TINT_BINS);
        for (int other = 0; other < TINT_BINS; other++)
            if (abs(tint_of(other) - tint) < abs(tint_of(bin) - tint))
                ck_abort_msg("tint %d", tint);
    }
}
END_TEST

START_TEST(only_black_is_drawn_black_however_strong_the_colour)
{
    for (int i = 1; i < 16 * 16 * 16; i++) {
        const uint32_t hex = hex_of(i / 256 * 17, i / 16 % 16 * 17, i % 16 * 17);
        if (shade_of(hex).fg == INDEX_BLACK && shade_of(hex).bg == INDEX_BLACK)
            ck_abort_msg("%06x as a shade", hex);
        if (dusk_palette_text(palette, ' ', 0, hex).bg == INDEX_BLACK)
            ck_abort_msg("%06x as a plain colour", hex);
    }
}
END_TEST

START_TEST(mixes_are_much_closer_than_the_nearest_colour)
{
    uint64_t seed = 1;
    float mixed = 0;
    float nearest = 0;
    for (int i = 0; i < 300; i++) {
        const uint32_t hex = random_hex(&seed);
        float least = INFINITY;
        for (int index = 16; index < 256; index++)
            least = fminf(least, distance(hex, dusk_palette_hex((uint8_t)index)));
        nearest += least;
        mixed += distance(hex, from_afar(shade_of(hex)));
    }
    ck_assert(mixed < nearest * 0.65F);
}
END_TEST

START_TEST(dim_blue_stays_blue)
{
    for (int grey = 2; grey < 50; grey++)
        for (int blueness = 14; blueness < 40; blueness++) {
            const uint32_t hex = hex_of(grey, grey + 1, grey + blueness);
            if (look_of(from_afar(shade_of(hex))).b > -0.01F)
                ck_abort_msg("%06x lost its blue", hex);
        }
}
END_TEST

START_TEST(grey_stays_grey)
{
    for (int grey = 1; grey < 256; grey++) {
        const uint32_t shown = from_afar(shade_of(hex_of(grey, grey, grey)));
        ck_assert_int_eq(hex_red(shown), hex_blue(shown));
        ck_assert_int_eq(hex_green(shown), hex_blue(shown));
    }
}
END_TEST

START_TEST(the_list_of_mixes_has_room_for_the_last_pair)
{
    ck_assert(same_cell(shade_of(0xE9E9E9), (dusk_cell){U'▒', 255, 254}));
}
END_TEST

static const uint32_t lights[] = {0xFFCC8C, 0x5050A0, 0xFF6030, 0x60FFB0, 0xFFFFFF};

START_TEST(a_fading_light_keeps_its_hue_and_makes_no_dark_rings)
{
    const oklab full = look_of(lights[_i]);
    float brightest = 0;
    for (int level = 1; level <= 255; level++) {
        const oklab shown =
            look_of(from_afar(shade_of(hex_mix(0, lights[_i], (float)level / 255))));
        ck_assert_msg(shown.l > brightest - 0.05F, "dark ring at level %d", level);
        brightest = fmaxf(brightest, shown.l);
        const float along = shown.a * full.a + shown.b * full.b;
        const float across = shown.b * full.a - shown.a * full.b;
        ck_assert_msg(fabsf(across) < along * 0.7F + 1e-4F, "wrong hue at level %d", level);
    }
}
END_TEST

START_TEST(a_shadow_keeps_its_edge_within_a_cell)
{
    const dusk_cell cell = cell_of(palette, DUSK_SAMPLE_SEEN | 0xAF875F, 0, NULL);
    ck_assert(same_cell(cell, (dusk_cell){U'▀', 137, 16}));
}
END_TEST

START_TEST(true_colour_is_within_a_level_of_the_picture)
{
    dusk_palette *exact = palette_for(DUSK_COLORS_TRUE, DUSK_GLYPHS_BLOCKS);
    uint64_t seed = 2;
    for (int i = 0; i < 1000; i++) {
        const uint32_t top = random_hex(&seed);
        const uint32_t bottom = top ^ (random_hex(&seed) & (i % 2 ? 0x030303 : 0xFFFFFF));
        const dusk_cell cell =
            cell_of(exact, DUSK_SAMPLE_SEEN | top, DUSK_SAMPLE_SEEN | bottom, NULL);
        ck_assert_int_le(hex_gap(cell.fg, top), 1);
        ck_assert_int_le(hex_gap(cell.bg, bottom), 1);
    }
    dusk_palette_free(exact);
}
END_TEST

START_TEST(texture_keeps_the_colour_of_its_wall)
{
    for (int level = 40; level <= 255; level += 5) {
        const uint32_t wall = hex_mix(0, lights[_i], (float)level / 255);
        const uint32_t sample = DUSK_SAMPLE_SEEN | DUSK_SAMPLE_WALL | wall;
        const dusk_mark mark = {.glyph = '#', .ink = hex_mix(wall, 0xFFFFFF, 0.25F), .contrast = 1};
        const float textured = distance(wall, from_afar(cell_of(palette, sample, sample, &mark)));
        ck_assert(textured < distance(wall, from_afar(shade_of(wall))) + 0.045F);
    }
}
END_TEST

Suite *mixing_suite(void)
{
    const int light_count = sizeof lights / sizeof *lights;
    TCase *tests = tcase_create("mixing");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, cube_roots_are_close);
    tcase_add_test(tests, a_tint_goes_to_the_bin_with_the_nearest_centre);
    tcase_add_test(tests, only_black_is_drawn_black_however_strong_the_colour);
    tcase_add_test(tests, mixes_are_much_closer_than_the_nearest_colour);
    tcase_add_test(tests, dim_blue_stays_blue);
    tcase_add_test(tests, grey_stays_grey);
    tcase_add_test(tests, the_list_of_mixes_has_room_for_the_last_pair);
    tcase_add_loop_test(tests, a_fading_light_keeps_its_hue_and_makes_no_dark_rings, 0,
                        light_count);
    tcase_add_test(tests, a_shadow_keeps_its_edge_within_a_cell);
    tcase_add_test(tests, true_colour_is_within_a_level_of_the_picture);
    tcase_add_loop_test(tests, texture_keeps_the_colour_of_its_wall, 0, light_count);
    Suite *suite = suite_create("mixing");
    suite_add_tcase(suite, tests);
    return suite;
}
