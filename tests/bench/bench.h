/* What the benchmarks share. Any failure ends the program with its reason. */
#ifndef BENCH_H
#define BENCH_H

#include "map/array.h"

typedef ARRAY(double) series;

/* Files named on the command line. */
typedef struct {
    char *const *paths;
    int count;
} map_list;

/* Each prints its figures. The first four end in `ratio NAME VALUE`, higher being better. */
typedef void benchmark(map_list maps);
benchmark bench_lighting, bench_cells, bench_painter, bench_frame;
benchmark bench_features, bench_hitches, bench_scale, bench_bytes;
benchmark bench_load, bench_start, bench_link;

_Noreturn void fail(const char *reason);

static inline void require(bool ok, const char *reason)
{
    if (!ok)
        fail(reason);
}

/* Zeroed. */
void *allocate(size_t count, size_t size);

/* The CPU time of the process, on all its threads. */
double cpu_seconds(void);

void series_add(series *s, double value);
/* The value that this fraction of them do not exceed. It sorts them. */
double series_quantile(series *s, double fraction);
double series_mean(const series *s);
/* Takes the median, and frees them. */
double series_median(series *s);

/* Prints the geometric mean of one ratio for each map, and frees them. */
void report_ratio(const char *name, series *ratios);

/* A file that is removed at exit. Each use replaces the last. */
const char *scratch_path(void);

#endif
