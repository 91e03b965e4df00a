/* The painter beside ncurses. Each plays the walk afresh, so finds the caches as play leaves them.
 */
#include "bench/output.h"
#include "bench/walk.h"

#include <math.h>
#include <sys/stat.h>

typedef struct {
    double seconds; /* the median frame's */
    double bytes;   /* of the whole walk */
} cost;

typedef struct {
    series time, bytes, bytes_without_rep;
} ratios;

static cost run_painter(const char *path, unsigned controls)
{
    walk w = walk_open(path, WALK_COLUMNS, WALK_ROWS);
    painter *p = painter_new(DUSK_COLORS_256, controls);
    series times = {0};
    size_t bytes = 0;
    while (walk_next(&w)) {
        double start = cpu_seconds();
        bytes += output_paint(p, &w.frame, output_discard());
        series_add(&times, cpu_seconds() - start);
    }
    require(painter_settled(p), "the painter has put changes off, and ncurses may not");
    painter_free(p);
    walk_close(&w);
    return (cost){series_median(&times), (double)bytes};
}

static double run_curses_into(FILE *file, const char *path, bool scrolls)
{
    walk w = walk_open(path, WALK_COLUMNS, WALK_ROWS);
    curses_peer *peer = curses_open(file, WALK_COLUMNS, WALK_ROWS, scrolls);
    series times = {0};
    while (walk_next(&w)) {
        double start = cpu_seconds();
        curses_draw_touched(peer, w.frame.cells, w.frame.touched);
        series_add(&times, cpu_seconds() - start);
    }
    curses_close(peer);
    walk_close(&w);
    return series_median(&times);
}

static double count_curses_bytes(const char *path, bool scrolls)
{
    FILE *file = tmpfile();
    require(file != NULL, "cannot make a temporary file");
    run_curses_into(file, path, scrolls);
    struct stat status;
    require(fstat(fileno(file), &status) == 0, "cannot measure a temporary file");
    fclose(file);
    return (double)status.st_size;
}

static void compare(const char *path, const char *name, void *context)
{
    cost ours = run_painter(path, PAINTER_XTERM);
    /* ncurses gets its better setting for each figure. */
    cost peer = {
        fmin(run_curses_into(output_discard(), path, false),
             run_curses_into(output_discard(), path, true)),
        fmin(count_curses_bytes(path, false), count_curses_bytes(path, true)),
    };
    printf("painter %-16s %6.1f us %6.0f KB, ncurses %6.0f us %6.0f KB\n", name, ours.seconds * 1e6,
           ours.bytes / 1e3, peer.seconds * 1e6, peer.bytes / 1e3);

    ratios *all = context;
    series_add(&all->time, peer.seconds / ours.seconds);
    series_add(&all->bytes, peer.bytes / ours.bytes);
    series_add(&all->bytes_without_rep, peer.bytes / run_painter(path, PAINTER_PORTABLE).bytes);
}

void bench_painter(map_list maps)
{
    ratios all = {0};
    walk_each_map(maps, compare, &all);
    report_ratio("painter", &all.time);
    report_ratio("painter-bytes", &all.bytes);
    report_ratio("painter-bytes-no-rep", &all.bytes_without_rep);
}
