/*
 * The live terminal. A process has one, since it takes over the signals.
 *
 *     for (;;) {
 *         for (double wait = rest; term_wait(t, wait, &event); wait = 0)
 *             handle(&event);
 *         if (changed && term_ready(t))
 *             term_present(t, draw());
 *     }
 *
 * Suspension is handled inside term_wait(), and a crash restores the terminal too.
 */
#ifndef TERM_TERM_H
#define TERM_TERM_H

#include "term/event.h"
#include "term/painter.h"

typedef struct term term;

/*
 * Takes over the terminal on standard output, and reads from it too, so
 * standard input may be a map. Call setlocale() first. On failure it returns
 * NULL with the screen untouched, and points *reason at a constant sentence.
 */
term *term_open(const char **reason);

/*
 * Restores the terminal, and prints `farewell`, unless it is NULL, on standard
 * error. If a signal caused TERM_TERMINATE, raises it again and does not return.
 */
void term_close(term *t, const char *farewell);

/* The best that the environment and terminfo promise. */
dusk_colors term_detect_colors(const term *t);
/* The best that the locale promises. */
dusk_glyphs term_detect_glyphs(void);

/* The kind of cells that frames will hold; at first, the kind detected. */
void term_set_colors(term *t, dusk_colors colors);
void term_set_glyphs(term *t, dusk_glyphs glyphs);
/* Drops frames to stay under this many bytes a second; 0, as at first, is no limit. */
void term_set_rate(term *t, double bytes_per_second);

/* From 1 to PAINTER_MAX_SIDE. They change only with TERM_RESIZE and TERM_RESUMED. */
int term_columns(const term *t);
int term_rows(const term *t);

/* Seconds on a clock that never runs backwards. */
double term_now(void);

/*
 * Waits up to `seconds`, which may be 0 or INFINITY, for an event. Returns false
 * if none came. A run of TERM_MOTION comes as its last. Once the terminal has
 * gone, or a signal asks to stop, every call gives TERM_TERMINATE.
 */
bool term_wait(term *t, double seconds, term_event *event);

/*
 * Whether the link has room for a frame. If not, draw nothing: term_wait()
 * gives TERM_READY when it has.
 */
bool term_ready(term *t);

/* Sends a frame of the terminal's size, without blocking. Returns false when out of memory. */
bool term_present(term *t, const painter_frame *frame);

/* If false when the scene has come to rest, present the last frame again with `exact` set. */
bool term_settled(const term *t);

/* Draws the next frame whole, as for Ctrl-L. */
void term_forget(term *t);

#endif
