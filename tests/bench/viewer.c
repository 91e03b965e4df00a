/* Figures that take the real viewer, on a pseudo-terminal. */
#include "bench/bench.h"
#include "bench/scene.h"
#include "support/pty.h"
#include "term/term.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#define BEGIN_FRAME "\033[?2026h"
#define END_FRAME "\033[?2026l"
#define STATUS_REQUEST "\033[5n"
#define STATUS_REPLY "\033[0n"

enum { COLUMNS = 120, ROWS = 40 };

/* With nobody's config file. Returns once the first frame is whole. */
static pty_child launch(const char *map)
{
    static const char viewer[] = BUILD_DIR "/duskcast";
    static const char *const environment[] = {"XDG_CONFIG_HOME=/nonexistent",
                                              "XDG_STATE_HOME=/nonexistent", NULL};
    pty_child child = pty_start((const char *[]){viewer, map, NULL}, environment, COLUMNS, ROWS);
    pty_expect(&child, END_FRAME);
    return child;
}

/* The median time to the first frame, by the wall clock. */
static double time_start(const char *map, int runs)
{
    series times = {0};
    for (int run = 0; run < runs; run++) {
        double start = term_now();
        pty_child child = launch(map);
        series_add(&times, term_now() - start);
        pty_free(&child);
    }
    return series_median(&times);
}

/* Of the largest child so far. */
static double peak_bytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)usage.ru_maxrss * 1024;
}

static double children_cpu_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

void bench_start(map_list maps)
{
    (void)maps;
    enum { RUNS = 21 };
    double cpu = children_cpu_seconds();
    double seconds = time_start(NULL, RUNS);
    cpu = (children_cpu_seconds() - cpu) / RUNS;
    printf("start %.1f ms (%.1f ms of CPU), %.1f MB\n", seconds * 1e3, cpu * 1e3,
           peak_bytes() / 1e6);
}

void bench_load(map_list maps)
{
    (void)maps;
    time_start(NULL, 1);
    const double base = peak_bytes(); /* with the built-in map */
    for (int side = 256; side <= DUSK_MAX_SIDE; side *= 2) {
        struct map *map = scene_new(side, side, 0);
        const char *path = scene_save(map);
        map_free(map);
        double seconds = time_start(path, 5);
        double tiles = (double)side * side;
        printf("load %4dx%-4d %6.1f ms, %5.1f ns a tile; peak %6.1f MB, %5.1f bytes a tile over "
               "the base\n",
               side, side, seconds * 1e3, seconds * 1e9 / tiles, peak_bytes() / 1e6,
               (peak_bytes() - base) / tiles);
    }
}

/* ---- A slow link ---- */

#define LINK_RATE 50e3   /* bytes a second */
#define KEY_INTERVAL 0.1 /* seconds */
enum { KEYS = 120 };

/* Like SSH, it takes whatever is written at once, and passes it on at its own pace. */
typedef struct {
    pty_child child;
    double delivered; /* bytes of the child's output */
    double moved_at;
} slow_link;

/* The end of the first `text` from an offset on, or infinity. */
static double end_of(const slow_link *link, size_t from, const char *text)
{
    const char *found = strstr(link->child.output + from, text);
    return found ? (double)(found - link->child.output) + (double)strlen(text) : (double)INFINITY;
}

static void run_link(slow_link *link)
{
    pty_child *child = &link->child;
    require(pty_read(child, 1) >= 0, "the viewer has exited");
    double now = term_now();
    link->delivered =
        fmin(link->delivered + (now - link->moved_at) * LINK_RATE, (double)child->size);
    link->moved_at = now;
    while (end_of(link, child->answered, STATUS_REQUEST) <= link->delivered) {
        child->answered = (size_t)end_of(link, child->answered, STATUS_REQUEST);
        pty_send(child, STATUS_REPLY);
    }
}

/* A key has shown once the first frame that was begun after it has arrived whole. */
static bool has_shown(const slow_link *link, size_t written_before)
{
    double begun = end_of(link, written_before, BEGIN_FRAME);
    return isfinite(begun) && end_of(link, (size_t)begun, END_FRAME) <= link->delivered;
}

static void time_keys(const char *map)
{
    static const char route[] = "llllllkkkhhhhhhjjj";
    slow_link link = {.child = launch(map), .moved_at = term_now()};
    link.child.mute = true;
    link.delivered = (double)link.child.size;

    struct {
        double time;
        size_t written;
    } presses[KEYS];
    series delays = {0};
    size_t pressed = 0;
    for (double start = term_now(); delays.count < KEYS;) {
        run_link(&link);
        double now = term_now();
        require(now < start + 2 * KEYS * KEY_INTERVAL, "a key never showed");
        if (pressed < KEYS && now >= start + (double)pressed * KEY_INTERVAL) {
            presses[pressed].time = now;
            presses[pressed].written = link.child.size;
            pty_send(&link.child, (char[]){route[pressed++ % strlen(route)], '\0'});
        }
        while (delays.count < pressed && has_shown(&link, presses[delays.count].written))
            series_add(&delays, now - presses[delays.count].time);
    }
    double worst = series_quantile(&delays, 1);
    printf("link %s: a key shows in %.3f s, and at worst %.3f s\n", map ? map : "built-in",
           series_median(&delays), worst);
    pty_free(&link.child);
}

void bench_link(map_list maps)
{
    time_keys(NULL);
    for (int i = 0; i < maps.count; i++)
        time_keys(maps.paths[i]);
}
