#include "bench/bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void fail(const char *reason)
{
    fprintf(stderr, "bench: %s\n", reason);
    exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    require(memory != NULL, "out of memory");
    return memory;
}

double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void series_add(series *s, double value)
{
    require(ARRAY_PUSH(s, value), "out of memory");
}

static int compare(const void *a, const void *b)
{
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

double series_quantile(series *s, double fraction)
{
    require(s->count > 0, "nothing was measured");
    qsort(s->items, s->count, sizeof *s->items, compare);
    return s->items[lround(fraction * (double)(s->count - 1))];
}

double series_mean(const series *s)
{
    double sum = 0;
    for (size_t i = 0; i < s->count; i++)
        sum += s->items[i];
    return sum / (double)s->count;
}

double series_median(series *s)
{
    double median = series_quantile(s, 0.5);
    free(s->items);
    *s = (series){0};
    return median;
}

void report_ratio(const char *name, series *ratios)
{
    double logs = 0;
    for (size_t i = 0; i < ratios->count; i++)
        logs += log(ratios->items[i]);
    printf("ratio %s %.2f\n", name, exp(logs / (double)ratios->count));
    free(ratios->items);
    *ratios = (series){0};
}
