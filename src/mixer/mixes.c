/*
 * The 256-colour palette has no soft dark colours: its cube steps from 0 to 95.
 * A shade glyph makes them, by mixing its foreground with its background.
 *
 * Some terminals stipple a shade, which mixes in linear light, and others blend
 * encoded sRGB. So a mix stands midway between those two results, and pays for
 * their spread and for a coarse grain.
 */
#include "mixer/mixes.h"

#include "hex.h"

/* Weights on squared errors, with lightness at 1. */
#define SPREAD_WEIGHT 0.6F
#define LIGHT_GRAIN_WEIGHT 0.075F
#define COLOR_GRAIN_WEIGHT 0.06F
#define COLOR_STROKE_WEIGHT 0.23F /* a glyph's strokes are far coarser than a stipple */

/* Colours further apart than this never mix well. */
#define WIDEST_PAIR 0.32F
/* Above this lightness there are colours enough to be choosier about it. */
#define SPARSE_BELOW 0.4F
#define WIDEST_LIGHT_PAIR 0.19F
/* A texture with a greater penalty is never the best. */
#define WORST_TEXTURE 0.0049F

enum { GREY_SPAN = 50 }; /* the widest pair of greys worth having, in sRGB levels */

struct mixes {
    uint32_t hex[INDEX_END];
    oklab colors[INDEX_END];
    struct catalogue *solids, *shades, *light_textures, *dark_textures;
};

static float squared_gap(oklab x, oklab y)
{
    return square(x.l - y.l) + oklab_squared_chroma(oklab_less(x, y));
}

oklab mixes_color(uint32_t hex)
{
    return oklab_of(dusk_rgb_from_hex(hex));
}

/* ---- Listing the mixes ---- */

static candidate candidate_of(const struct mixes *mixes, int fg, int bg, int quarters)
{
    const float cover = (float)quarters / 4;
    const dusk_rgb over = dusk_rgb_from_hex(mixes->hex[fg]);
    const dusk_rgb under = dusk_rgb_from_hex(mixes->hex[bg]);
    const oklab stippled = oklab_of(rgb_mix(under, over, cover));
    const oklab blended = mixes_color(hex_mix(mixes->hex[bg], mixes->hex[fg], cover));
    const oklab grain = oklab_less(mixes->colors[fg], mixes->colors[bg]);
    return (candidate){
        .color = {(stippled.l + blended.l) / 2, (stippled.a + blended.a) / 2,
                  (stippled.b + blended.b) / 2},
        .grain = grain,
        .penalty = SPREAD_WEIGHT * squared_gap(stippled, blended) / 4 +
                   cover * (1 - cover) *
                       (LIGHT_GRAIN_WEIGHT * square(grain.l) +
                        COLOR_GRAIN_WEIGHT * oklab_squared_chroma(grain)),
        .mix = {.fg = (uint8_t)fg, .bg = (uint8_t)bg, .quarters = (uint8_t)quarters},
    };
}

static bool is_grey(uint32_t hex)
{
    return hex_red(hex) == hex_green(hex) && hex_green(hex) == hex_blue(hex);
}

static bool neighbours_in_cube(int a, int b)
{
    return abs(a / 36 - b / 36) <= 1 && abs(a / 6 % 6 - b / 6 % 6) <= 1 && abs(a % 6 - b % 6) <= 1;
}

static bool worth_mixing(const struct mixes *mixes, int first, int second)
{
    if (squared_gap(mixes->colors[first], mixes->colors[second]) > square(WIDEST_PAIR))
        return false;
    const float darker = min_float(mixes->colors[first].l, mixes->colors[second].l);
    if (darker > SPARSE_BELOW &&
        fabsf(mixes->colors[first].l - mixes->colors[second].l) > WIDEST_LIGHT_PAIR)
        return false;
    const int greys = is_grey(mixes->hex[first]) + is_grey(mixes->hex[second]);
    if (first == INDEX_BLACK && greys == 2)
        return false; /* it would pass for the unknown */
    if (greys == 2)
        return hex_gap(mixes->hex[first], mixes->hex[second]) <= GREY_SPAN;
    return greys == 1 || neighbours_in_cube(first - INDEX_BLACK, second - INDEX_BLACK);
}

/*
 * Fonts leave a seam of background between rows. It hardly shows if that is the
 * larger part or the darker, so three quarters is always written as one.
 */
static size_t list_pair(const struct mixes *mixes, int first, int second, candidate *list)
{
    const bool lighter = mixes->colors[first].l > mixes->colors[second].l;
    list[0] = candidate_of(mixes, first, second, 1);
    list[1] = candidate_of(mixes, second, first, 1);
    list[2] = candidate_of(mixes, lighter ? first : second, lighter ? second : first, 2);
    return 3;
}

/* Lists the shades that can be textures whose relief has this sign. */
static size_t list_textures(const candidate *shades, size_t count, float sign, candidate *list)
{
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        candidate item = shades[i];
        item.penalty += COLOR_STROKE_WEIGHT * oklab_squared_chroma(item.grain);
        if (item.mix.quarters == 1 && item.grain.l * sign > 0 && item.penalty < WORST_TEXTURE)
            list[listed++] = item;
    }
    return listed;
}

static bool stock(struct mixes *mixes)
{
    /* One in each pair's three mixes has the lighter ink, and one the darker. */
    candidate *list = malloc((MOST_CANDIDATES + MOST_CANDIDATES / 3) * sizeof *list);
    if (!list)
        return false;
    size_t count = 0;
    for (int index = INDEX_BLACK + 1; index < INDEX_END; index++)
        list[count++] = candidate_of(mixes, index, index, 0);
    mixes->solids = catalogue_new(list, count);

    for (int first = INDEX_BLACK; first < INDEX_END; first++)
        for (int second = first + 1; second < INDEX_END && count + 3 <= MOST_CANDIDATES; second++)
            if (worth_mixing(mixes, first, second))
                count += list_pair(mixes, first, second, list + count);
    mixes->shades = catalogue_new(list, count);

    candidate *rest = list + count;
    mixes->light_textures = catalogue_new(rest, list_textures(list, count, 1, rest));
    mixes->dark_textures = catalogue_new(rest, list_textures(list, count, -1, rest));
    free(list);
    return mixes->solids && mixes->shades && mixes->light_textures && mixes->dark_textures;
}

struct mixes *mixes_new(void)
{
    struct mixes *mixes = calloc(1, sizeof *mixes);
    if (!mixes)
        return NULL;
    for (int i = INDEX_BLACK; i < INDEX_END; i++) {
        mixes->hex[i] = dusk_palette_hex((uint8_t)i);
        mixes->colors[i] = mixes_color(mixes->hex[i]);
    }
    if (stock(mixes))
        return mixes;
    mixes_free(mixes);
    return NULL;
}

void mixes_free(struct mixes *mixes)
{
    if (!mixes)
        return;
    catalogue_free(mixes->solids);
    catalogue_free(mixes->shades);
    catalogue_free(mixes->light_textures);
    catalogue_free(mixes->dark_textures);
    free(mixes);
}

/* ---- Choosing among them ---- */

static color_mix best_of(const struct catalogue *catalogue, wish want)
{
    color_mix best = {.fg = INDEX_BLACK, .bg = INDEX_BLACK};
    catalogue_search(catalogue, want, &best);
    return best;
}

color_mix mixes_solid(const struct mixes *mixes, oklab color)
{
    return best_of(mixes->solids, (wish){.color = color, .most_error = MOST_ERROR});
}

color_mix mixes_shade(const struct mixes *mixes, oklab color)
{
    return best_of(mixes->shades,
                   (wish){.color = color, .stays_blue = true, .most_error = MOST_ERROR});
}

color_mix mixes_texture(const struct mixes *mixes, oklab color, float relief, int most_error)
{
    return best_of(
        relief > 0 ? mixes->light_textures : mixes->dark_textures,
        (wish){.color = color, .relief = relief, .stays_blue = true, .most_error = most_error});
}
