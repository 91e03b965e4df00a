/* Two ways to put frames of 256-colour cells on a screen, each writing to a file. */
#ifndef BENCH_OUTPUT_H
#define BENCH_OUTPUT_H

#include "bench/walk.h"

#include <stdio.h>

/* Where bytes go while they are timed. */
FILE *output_discard(void);

/* Paints a frame and writes it. Returns its size. */
size_t output_paint(painter *p, const painter_frame *frame, FILE *file);

/* Draws a walk's frame, and paints it to nowhere. */
void output_draw(walk *w, painter *p);

/*
 * Plays on to the next frame that is due, and paints it. Gives the CPU time of its ticks, from
 * their keys to its bytes. Returns false when the walk is over.
 */
bool output_timed_frame(walk *w, painter *p, double *seconds);

/* ncurses on xterm-256color, with a colour pair kept for each two colours. */
typedef struct curses_peer curses_peer;

/* `scrolls` lets it insert and delete lines and characters, which costs time and may save bytes. */
curses_peer *curses_open(FILE *file, int columns, int rows, bool scrolls);
void curses_close(curses_peer *peer);

/* Hands over only the part of each row that has changed, and refreshes. */
void curses_draw(curses_peer *peer, const dusk_cell *cells);
/* The same, with the hint that a painter_frame has. */
void curses_draw_touched(curses_peer *peer, const dusk_cell *cells, const uint8_t *touched);

#endif
