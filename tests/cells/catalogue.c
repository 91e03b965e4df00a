/* That a search, which reads little of a catalogue, misses nothing. */
#include "suites.h"

#include "mixer/catalogue.h"

#include <stdlib.h>

static float random_between(uint64_t *seed, float low, float high)
{
    return mix(low, high, (float)random_below(seed, 1001) / 1000);
}

static oklab random_oklab(uint64_t *seed, float lightness, float spread)
{
    oklab color = {.l = random_between(seed, lightness - spread, lightness + spread)};
    color.a = random_between(seed, -spread / 2, spread / 2);
    color.b = random_between(seed, -spread, spread);
    return color;
}

/* Beyond MOST_ERROR if nothing will do. */
static int error_of(const struct catalogue *catalogue, wish want)
{
    color_mix best = {0};
    catalogue_search(catalogue, want, &best);
    return best.fg ? best.error : MOST_ERROR + 1;
}

START_TEST(the_best_of_many_is_as_good_as_the_best_of_each_alone)
{
    enum { COUNT = 501, WISHES = 300 };
    static const float lightnesses[] = {0.1F, 0.45F, 0.9F, 0.5F};
    static const float spreads[] = {0.15F, 0.15F, 0.15F, 0.5F};
    uint64_t seed = (uint64_t)_i;
    static candidate list[COUNT];
    struct catalogue *alone[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        list[i] =
            (candidate){.color = random_oklab(&seed, lightnesses[_i], spreads[_i]), .mix.fg = 1};
        list[i].grain = random_oklab(&seed, 0, 0.1F);
        list[i].penalty = square(random_between(&seed, 0, 0.05F));
        alone[i] = catalogue_new(&list[i], 1);
    }
    struct catalogue *all = catalogue_new(list, COUNT);

    for (int round = 0; round < WISHES; round++) {
        const wish want = {.color = random_oklab(&seed, lightnesses[_i], spreads[_i]),
                           .relief = round % 2 ? 0.05F : 0,
                           .stays_blue = round % 3 == 0,
                           .most_error = round % 5 ? MOST_ERROR : 20};
        int least = MOST_ERROR + 1;
        for (size_t i = 0; i < COUNT; i++)
            least = min_int(least, error_of(alone[i], want));
        /* A cost's lowest bits go to the candidate's number. */
        ck_assert_int_le(abs(error_of(all, want) - least), least > want.most_error ? 0 : 1);
    }
    catalogue_free(all);
    for (size_t i = 0; i < COUNT; i++)
        catalogue_free(alone[i]);
}
END_TEST

Suite *catalogue_suite(void)
{
    TCase *tests = tcase_create("catalogue");
    tcase_add_loop_test(tests, the_best_of_many_is_as_good_as_the_best_of_each_alone, 0, 4);
    Suite *suite = suite_create("catalogue");
    suite_add_tcase(suite, tests);
    return suite;
}
