/* Finds the cells of a frame that differ from the screen. */
#ifndef TERM_DIFF_H
#define TERM_DIFF_H

#include "term/painter.h"

typedef struct diff_strip diff_strip;

typedef struct {
    int columns, rows;
    uint32_t *places; /* indices into the frame, rising */
    uint32_t count;
    bool put_off; /* set this if some of them are not sent, so that they are found again */

    uint8_t *doubtful;  /* scratch: a flag for each strip */
    diff_strip *strips; /* those last compared */
    size_t compared;
} diff;

/* Makes room for a screen of this size. Whether or not that succeeds, free it. */
bool diff_init(diff *d, int columns, int rows);
void diff_free(diff *d);

/* Looks in the strips that are touched, or with NULL in all. */
void diff_find(diff *d, const dusk_cell *wanted, const dusk_cell *shown, const uint8_t *touched);

/* Takes every place as shown. */
void diff_take(const diff *d, const dusk_cell *wanted, dusk_cell *shown);

#endif
