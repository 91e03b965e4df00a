/* Real play: a session whose player explores by the keys. The same map gives the same frames. */
#ifndef BENCH_WALK_H
#define BENCH_WALK_H

#include "app/session.h"
#include "bench/bench.h"

enum {
    WALK_TICKS_PER_SECOND = 30,
    WALK_TICKS_PER_STEP = 3, /* ten steps a second */
    WALK_TICKS = 20 * WALK_TICKS_PER_SECOND,
    WALK_LONGEST_ROUTE = 48,
    WALK_COLUMNS = 200,
    WALK_ROWS = 60,
};

typedef struct {
    struct session *session;
    painter_frame frame;
    int tick;
    bool stands; /* the player presses nothing */
    bool runs;   /* the player holds a key, and steps at every tick */

    char route[WALK_LONGEST_ROUTE]; /* the keys to come, last first */
    int route_length;
    struct tile expected;
    uint8_t *visits; /* a count for each square of tiles, hashed */
} walk;

/* With default settings, in 256 colours. A NULL map is the built-in one. */
walk walk_open(const char *map, int columns, int rows);
void walk_close(walk *w);

/* Chooses the key of the next tick, or 0. Thinking is no part of what is timed. */
term_key walk_choose(walk *w);
/* Presses a key, unless it is 0, and lets a tick pass. Returns whether a frame is due. */
bool walk_advance(walk *w, term_key key);
/* Lets the time of a step pass, and takes it. While walking, play draws no frames between steps. */
void walk_stride(walk *w, term_key key);
void walk_draw(walk *w);
/* Plays on to the next frame and draws it. Returns false when the walk is over. */
bool walk_next(walk *w);

/* Visits a generated map larger than the view, and the given ones or else the built-in one. */
typedef void map_visitor(const char *path, const char *name, void *context);
void walk_each_map(map_list maps, map_visitor *visit, void *context);

#endif
