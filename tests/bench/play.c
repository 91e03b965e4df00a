/* Figures of play that have no peer: how even, how local and how frugal its frames are. */
#include "bench/output.h"
#include "bench/scene.h"
#include "term/haste.h"

#include <math.h>

enum { REPEATS = 3 };

/*
 * The least time, over a few walks, of each frame that play draws, so that what else the
 * machine does is left out.
 */
static series time_walk(const char *path)
{
    series times = {0};
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        walk w = walk_open(path, WALK_COLUMNS, WALK_ROWS);
        painter *p = painter_new(DUSK_COLORS_256, PAINTER_XTERM);
        output_draw(&w, p); /* the first has a figure of its own */
        double seconds = 0;
        for (size_t frame = 0; output_timed_frame(&w, p, &seconds); frame++) {
            if (frame == times.count)
                series_add(&times, seconds);
            times.items[frame] = fmin(times.items[frame], seconds);
        }
        painter_free(p);
        walk_close(&w);
    }
    return times;
}

static void report_hitches(const char *path, const char *name, void *context)
{
    (void)context;
    series times = time_walk(path);
    double slow = series_quantile(&times, 0.99);
    double worst = series_quantile(&times, 1);
    double median = series_median(&times);
    printf("hitches %-32s median %5.0f us, worst %5.0f, 99th percentile %5.0f, %5.2f times\n", name,
           median * 1e6, worst * 1e6, slow * 1e6, slow / median);
}

void bench_hitches(map_list maps)
{
    walk_each_map(maps, report_hitches, NULL);
}

/* The scene has as many lights to the tile at any size. */
static double time_scene(int side)
{
    enum { TILES_PER_LIGHT = 400 };
    struct map *map = scene_new(side, side, side * side / TILES_PER_LIGHT);
    series times = time_walk(scene_save(map));
    map_free(map);
    return series_median(&times);
}

void bench_scale(map_list maps)
{
    enum { SMALL = 100, LARGE = 2000 };
    (void)maps;
    double small = time_scene(SMALL);
    double large = time_scene(LARGE);
    printf("scale %dx%d %.0f us, %dx%d %.0f us, %.2f times\n", SMALL, SMALL, small * 1e6, LARGE,
           LARGE, large * 1e6, large / small);
}

typedef enum { STANDING, WALKING, RUNNING } gait;

/* On a link with room for everything, so that only a held key sets a budget. */
static double bytes_per_second(const char *path, gait pace)
{
    enum { COLUMNS = 120, ROWS = 40, FRAME_BRACKETS = 20 };
    walk w = walk_open(path, COLUMNS, ROWS);
    w.stands = pace == STANDING;
    w.runs = pace == RUNNING;
    painter *p = painter_new(DUSK_COLORS_256, PAINTER_XTERM);
    haste keys = {0};
    size_t bytes = 0;
    while (w.tick < WALK_TICKS) {
        const term_key key = walk_choose(&w);
        if (!walk_advance(&w, key))
            continue;
        const double now = (double)w.tick / WALK_TICKS_PER_SECOND;
        if (key)
            haste_press(&keys, now);
        walk_draw(&w);
        painter_set_budget(p, haste_budget(&keys, &w.frame, DUSK_COLORS_256, now));
        const size_t size = FRAME_BRACKETS + output_paint(p, &w.frame, output_discard());
        haste_send(&keys, &w.frame, size, now);
        bytes += size;
    }
    painter_free(p);
    walk_close(&w);
    return (double)bytes * WALK_TICKS_PER_SECOND / WALK_TICKS;
}

static void report_bytes(const char *path, const char *name, void *context)
{
    (void)context;
    printf("bytes %-16s walking %5.1f KB/s, key held %5.1f KB/s, standing %5.1f KB/s\n", name,
           bytes_per_second(path, WALKING) / 1e3, bytes_per_second(path, RUNNING) / 1e3,
           bytes_per_second(path, STANDING) / 1e3);
}

void bench_bytes(map_list maps)
{
    walk_each_map(maps, report_bytes, NULL);
}
