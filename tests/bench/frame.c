/* A whole frame, from the key to the bytes, beside libtcod with ncurses on the same walk. */
#include "bench/output.h"
#include "bench/tcod.h"
#include "bench/walk.h"

#include <math.h>
#include <stdlib.h>

enum { LIGHTS = 16, ROUNDS = 5 };

typedef struct {
    double median, mean;
} cost;

static cost cost_of(series *times)
{
    const double mean = series_mean(times);
    return (cost){series_median(times), mean};
}

/* When each frame of the walk was drawn, and where the player stood. */
typedef struct {
    struct {
        double time;
        dusk_point player;
    } frames[WALK_TICKS];
    int count;
} footprints;

static cost run_ours(struct map *map, footprints *trail)
{
    walk w = walk_open(scene_save(map), WALK_COLUMNS, WALK_ROWS);
    painter *p = painter_new(DUSK_COLORS_256, PAINTER_XTERM);
    series times = {0};
    double seconds = 0;
    for (trail->count = 0; output_timed_frame(&w, p, &seconds); trail->count++) {
        series_add(&times, seconds);
        trail->frames[trail->count].time = (double)w.tick / WALK_TICKS_PER_SECOND;
        trail->frames[trail->count].player = game_status(session_game(w.session)).player;
    }
    painter_free(p);
    walk_close(&w);
    return cost_of(&times);
}

static cost run_peer(const struct level *level, const footprints *trail, bool sight, bool scrolls)
{
    tcod_peer *tcod = tcod_open(level, true);
    curses_peer *curses = curses_open(output_discard(), WALK_COLUMNS, WALK_ROWS, scrolls);
    dusk_cell *cells = allocate((size_t)WALK_COLUMNS * WALK_ROWS, sizeof *cells);
    series times = {0};
    for (int i = 0; i < trail->count; i++) {
        double start = cpu_seconds();
        tcod_light(tcod, trail->frames[i].time);
        tcod_draw(tcod, trail->frames[i].player, sight, cells);
        curses_draw(curses, cells);
        series_add(&times, cpu_seconds() - start);
    }
    free(cells);
    curses_close(curses);
    tcod_close(tcod);
    return cost_of(&times);
}

static cost run_best_peer(const struct level *level, const footprints *trail, bool sight)
{
    const cost plain = run_peer(level, trail, sight, false);
    const cost scrolling = run_peer(level, trail, sight, true);
    return plain.median < scrolling.median ? plain : scrolling;
}

/* Each takes its turn several times, so that a busy moment on the machine decides nothing. */
void bench_frame(map_list maps)
{
    (void)maps;
    _Static_assert(2 * SCENE_WIDTH == WALK_COLUMNS && +SCENE_HEIGHT == +WALK_ROWS,
                   "the peer has no camera");
    enum { OURS, OURS_WITHOUT_SIGHT, PEER, PEER_WITH_SIGHT, RUNNERS };
    static const char *const names[] = {"duskcast", "duskcast, sight off", "libtcod and ncurses",
                                        "the same, with sight"};
    struct map *map = scene_new(SCENE_WIDTH, SCENE_HEIGHT, LIGHTS);
    struct map *all_lit = scene_new(SCENE_WIDTH, SCENE_HEIGHT, LIGHTS);
    require(map_add_setting(all_lit, "sight", "off", 0), "out of memory");
    const struct level *level = &map->levels.items[0];
    series medians[RUNNERS] = {0};
    series means[RUNNERS] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        footprints trails[PEER]; /* each peer follows the default walk */
        for (int who = OURS; who < RUNNERS; who++) {
            const cost taken = who < PEER
                                   ? run_ours(who == OURS ? map : all_lit, &trails[who])
                                   : run_best_peer(level, &trails[OURS], who == PEER_WITH_SIGHT);
            series_add(&medians[who], taken.median);
            series_add(&means[who], taken.mean);
        }
    }

    double median[RUNNERS];
    for (int who = OURS; who < RUNNERS; who++) {
        median[who] = series_median(&medians[who]);
        printf("frame %-20s median %5.1f us, mean %5.1f us\n", names[who], median[who] * 1e6,
               series_median(&means[who]) * 1e6);
    }
    printf("ratio frame %.2f\n", median[PEER] / median[OURS]);
    printf("ratio frame-sight %.2f\n", median[PEER_WITH_SIGHT] / median[OURS]);
    printf("ratio frame-no-sight %.2f\n", median[PEER] / median[OURS_WITHOUT_SIGHT]);
    map_free(map);
    map_free(all_lit);
}
