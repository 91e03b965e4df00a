/*
 * Choosing where the player starts.
 *
 * Drawn walls are laid onto the grid as cuts in the steps between tile centres, so that finding
 * the connected areas is a plain flood, however large the level.
 */
#include "map/flood.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

/* Before the floods, the top half of a tile's flags holds the change in the winding number of
 * solid polygons since the tile to the west, modulo 16. */
enum { UNMEASURED = FLOOD_FIRST_FREE, CANDIDATE = UNMEASURED * 2, WINDING = CANDIDATE * 2 };

struct area {
    struct tile seed;
    double total, sum_x, sum_y; /* of its tiles' worth, and their moments */
};

struct survey {
    const struct map *map;
    const struct level *level;
    const uint8_t *worth;
    struct flood flood;
    struct area area; /* being measured */
};

static bool stops_walking(const struct kind *kind)
{
    return (kind->material.blocks & DUSK_MOVEMENT) && kind->door != DOOR_CLOSED;
}

static uint8_t *flags_at(const struct survey *survey, int x, int y)
{
    return &flood_row(&survey->flood, y)[x];
}

static int worth_at(const struct survey *survey, int x, int y)
{
    return survey->worth ? survey->worth[y * survey->level->width + x] : 1;
}

/* Cuts each step east that the edge crosses; or, given x and y swapped, each step south. */
static void cut_steps(struct survey *survey, dusk_point from, dusk_point to, bool swapped,
                      bool solid)
{
    const int lanes = swapped ? survey->level->width : survey->level->height;
    const int length = swapped ? survey->level->height : survey->level->width;
    const int first = (int)fmaxf(ceilf(fminf(from.y, to.y) - 0.5F), 0);
    const int last = (int)fminf(ceilf(fmaxf(from.y, to.y) - 0.5F), (float)lanes);

    for (int lane = first; lane < last; lane++) {
        const float part = ((float)lane + 0.5F - from.y) / (to.y - from.y);
        const int beyond = (int)ceilf(from.x + part * (to.x - from.x) - 0.5F);

        if (beyond >= length)
            continue;
        if (beyond > 0 && swapped)
            *flags_at(survey, lane, beyond - 1) |= CUT_SOUTH;
        else if (beyond > 0)
            *flags_at(survey, beyond - 1, lane) |= CUT_EAST;
        if (solid) {
            uint8_t *flags = flags_at(survey, beyond > 0 ? beyond : 0, lane);
            *flags = (uint8_t)(*flags + (to.y < from.y ? WINDING : -WINDING));
        }
    }
}

static void cut_wall(struct survey *survey, const struct object *wall)
{
    const struct path path = wall->path;
    const bool closed = wall->wall.form == DUSK_POLYGON;
    const bool solid = closed && dusk_is_clockwise(path.points, path.count);

    for (size_t i = closed ? 0 : 1; i < path.count; i++) {
        const dusk_point from = path.points[(i > 0 ? i : path.count) - 1];
        const dusk_point to = path.points[i];

        cut_steps(survey, from, to, false, solid);
        cut_steps(survey, (dusk_point){from.y, from.x}, (dusk_point){to.y, to.x}, true, false);
    }
}

static void mark_open_tiles(struct survey *survey)
{
    const struct kind *kinds = survey->map->kinds.items;
    const struct level *level = survey->level;
    const struct tiles tiles = level->tiles;
    const int width = level->width;

    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = &level->objects.items[i];
        if (object->type == OBJECT_WALL && stops_walking(&kinds[object->wall.kind]))
            cut_wall(survey, object);
    }
    for (int y = 0; y < level->height; y++) {
        uint8_t *row = flood_row(&survey->flood, y);
        unsigned winding = 0;

        for (int x = 0; x < width; x++) {
            winding += row[x] / WINDING;

            const bool open =
                winding % WINDING == 0 && !stops_walking(&kinds[tiles_get(&tiles, y * width + x)]);
            row[x] = (uint8_t)(row[x] % WINDING | open * (UNMEASURED | CANDIDATE));
        }
    }
}

static void measure(void *context, struct run run)
{
    struct survey *survey = context;
    int total = 0;
    int64_t sum_x = 0;

    if (survey->worth) {
        for (int x = run.first; x < run.end; x++) {
            total += worth_at(survey, x, run.y);
            sum_x += worth_at(survey, x, run.y) * x;
        }
    } else {
        total = run.end - run.first;
        sum_x = total * (run.first + run.end - 1) / 2;
    }
    survey->area.total += total;
    survey->area.sum_x += (double)sum_x;
    survey->area.sum_y += (double)total * run.y;
}

/* Leaves only the best area's tiles as candidates. */
static bool find_best_area(struct survey *survey, struct area *best)
{
    *best = (struct area){.total = -1};
    for (int y = 0; y < survey->level->height; y++) {
        const uint8_t *row = flood_row(&survey->flood, y);

        for (int x = 0; x < survey->level->width; x++) {
            if (!(row[x] & UNMEASURED))
                continue;
            survey->area = (struct area){.seed = {x, y}};
            if (!flood_fill(&survey->flood, survey->area.seed, UNMEASURED, measure, survey))
                return false;

            const struct area loser = survey->area.total > best->total ? *best : survey->area;
            if (survey->area.total > best->total)
                *best = survey->area;
            if (loser.total >= 0 && !flood_fill(&survey->flood, loser.seed, CANDIDATE, NULL, NULL))
                return false;
        }
    }
    return true;
}

/* What speaks against starting on a tile, in tiles of distance from the middle of its area. */
static int drawbacks(const struct survey *survey, struct tile tile)
{
    enum { CLUTTER = 3, WATER = 100, DOORWAY = 2 * DUSK_MAX_SIDE };
    const struct kind *kinds = survey->map->kinds.items;
    const struct kind *kind = &kinds[level_tile(survey->level, tile.x, tile.y)];
    int cost = kind->water ? WATER : 0;

    if (kind->door != DOOR_NONE || kind->stairs != CLIMB_NONE)
        cost += DOORWAY;
    for (int y = tile.y - 1; y <= tile.y + 1; y++)
        for (int x = tile.x - 1; x <= tile.x + 1; x++)
            if (!level_contains(survey->level, (struct tile){x, y}) ||
                kinds[level_tile(survey->level, x, y)].material.blocks ||
                (*flags_at(survey, x, y) & (CUT_EAST | CUT_SOUTH)))
                cost += CLUTTER;
    return cost;
}

static struct tile find_best_tile(const struct survey *survey, struct area area)
{
    enum { WORTH = 4 }; /* tiles of distance that one step of worth makes up for */
    const struct level *level = survey->level;
    const struct tile middle = {(int)lround(area.sum_x / fmax(area.total, 1)),
                                (int)lround(area.sum_y / fmax(area.total, 1))};
    struct tile best = {level->width / 2, level->height / 2};
    const int most_worth = survey->worth ? UINT8_MAX : 1;
    int least = INT_MAX;

    /* From the middle row on, so that a good tile is soon known and the rest cost little. */
    for (int i = 0; i < level->height; i++) {
        const int y = (middle.y + i) % level->height;

        if (abs(y - middle.y) - WORTH * most_worth >= least)
            continue;
        for (int x = 0; x < level->width; x++) {
            int cost = abs(x - middle.x) + abs(y - middle.y) - WORTH * worth_at(survey, x, y);

            if (cost >= least || !(*flags_at(survey, x, y) & CANDIDATE))
                continue;
            cost += drawbacks(survey, (struct tile){x, y});
            if (cost < least) {
                least = cost;
                best = (struct tile){x, y};
            }
        }
    }
    return best;
}

bool level_choose_start(const struct map *map, struct level *level, const uint8_t *worth,
                        struct error *error)
{
    struct survey survey = {.map = map, .level = level, .worth = worth};
    struct area area;
    bool done = flood_init(&survey.flood, level);

    if (done) {
        mark_open_tiles(&survey);
        done = find_best_area(&survey, &area);
    }
    if (done)
        level->start = find_best_tile(&survey, area);
    flood_free(&survey.flood);
    return done || error_no_memory(error);
}
