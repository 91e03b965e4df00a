/* Mixes of colours, arranged so that the best for a job is found after looking at few. */
#ifndef MIXER_CATALOGUE_H
#define MIXER_CATALOGUE_H

#include "cells/mix_table.h"
#include "mixer/oklab.h"

enum {
    MOST_CANDIDATES = 1 << 14,
    MOST_ERROR = 127, /* in ERROR_UNITs */
};

typedef struct {
    oklab color;
    oklab grain;   /* fg less bg */
    float penalty; /* a squared error that it has whatever it stands for */
    color_mix mix;
} candidate;

/* What a search is after. */
typedef struct {
    oklab color;
    float relief;    /* for a texture, the lightness of its grain; otherwise 0 */
    bool stays_blue; /* a colour of the night may not turn grey */
    int most_error;  /* in ERROR_UNITs */
} wish;

struct catalogue;

/* Returns NULL when out of memory. */
struct catalogue *catalogue_new(const candidate *list, size_t count);
void catalogue_free(struct catalogue *catalogue);

/* Leaves `best` as it is if no candidate will do. */
void catalogue_search(const struct catalogue *catalogue, wish want, color_mix *best);

#endif
