/* Finds the cells of a frame that differ from the screen. */
#ifndef TERM_DIFF_H
#define TERM_DIFF_H

#include "term/painter.h"

typedef struct diff_strip diff_strip;

typedef struct {
    int columns, rows;
    uint32_t *places; /* indices into the frame, rising */
    uint32_t count;
    uint8_t *waiting; /* a flag for each strip, set if it holds a change that was put off */
    bool any_waiting;
    diff_strip *strips; /* scratch */
} diff;

/* Makes room for a screen of this size. Whether or not that succeeds, free it. */
bool diff_init(diff *d, int columns, int rows);
void diff_free(diff *d);

/* Looks in the strips that are touched or waiting, or with NULL in all. Then none is waiting. */
void diff_find(diff *d, const dusk_cell *wanted, const dusk_cell *shown, const uint8_t *touched);

/* Takes every place as shown. */
void diff_take(const diff *d, const dusk_cell *wanted, dusk_cell *shown);

static inline uint8_t *diff_waiting(const diff *d, uint32_t column, uint32_t row)
{
    return &d->waiting[row * (uint32_t)painter_strips(d->columns) + column / PAINTER_STRIP];
}

#endif
