#include "term/haste.h"
#include "term/suites.h"

#include <math.h>

enum { SECONDS = 20, WANTED_BYTES = 7000, PROMISED_RATE = 100000 };

static const painter_frame screen = {.columns = 120, .rows = 40};

/* Each key draws a frame, which takes what it wants or else what it may. */
static double bytes_per_second(haste *h, const painter_frame *frame, dusk_colors colors, int keys)
{
    double total = 0;
    for (int i = 1; i <= SECONDS * keys; i++) {
        const double now = (double)i / keys;
        haste_press(h, now);
        const double size = fmin(WANTED_BYTES, haste_budget(h, frame, colors, now));
        haste_send(h, frame, (size_t)size, now);
        total += size;
    }
    return total / SECONDS;
}

START_TEST(a_held_key_keeps_to_its_allowance_until_it_is_let_go)
{
    static const int repeats[] = {13, 20, 30, 60};
    haste h = {0};
    const double rate = bytes_per_second(&h, &screen, DUSK_COLORS_256, repeats[_i]);
    ck_assert_double_le(rate, PROMISED_RATE);
    ck_assert_double_ge(rate, 0.85 * PROMISED_RATE);
    ck_assert(isinf(haste_budget(&h, &screen, DUSK_COLORS_256, SECONDS + 0.1)));
}
END_TEST

START_TEST(a_tapped_key_has_no_budget)
{
    haste h = {0};
    for (int i = 1; i <= 10; i++) {
        haste_press(&h, 0.1 * i);
        ck_assert(isinf(haste_budget(&h, &screen, DUSK_COLORS_256, 0.1 * i)));
    }
}
END_TEST

START_TEST(direct_colour_and_large_screens_are_not_held_back)
{
    const painter_frame large = {.columns = 200, .rows = 60};
    ck_assert_double_eq(bytes_per_second(&(haste){0}, &screen, DUSK_COLORS_TRUE, 30),
                        30 * WANTED_BYTES);
    ck_assert_double_eq(bytes_per_second(&(haste){0}, &large, DUSK_COLORS_256, 30),
                        30 * WANTED_BYTES);
}
END_TEST

Suite *haste_suite(void)
{
    TCase *tests = tcase_create("haste");
    tcase_add_loop_test(tests, a_held_key_keeps_to_its_allowance_until_it_is_let_go, 0, 4);
    tcase_add_test(tests, a_tapped_key_has_no_budget);
    tcase_add_test(tests, direct_colour_and_large_screens_are_not_held_back);
    return suite_of("haste", tests);
}
