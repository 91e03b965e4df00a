/* Mixes of colours, arranged so that the best for a job is found after looking at few. */
#ifndef DUSK_CATALOGUE_H
#define DUSK_CATALOGUE_H

#include "cells/oklab.h"
#include "kernel.h"

/* A distance in Oklab, where black to white is 1. */
#define ERROR_UNIT (1.0F / 512)

enum {
    MOST_CANDIDATES = 1 << 14,
    MOST_ERROR = 127, /* in ERROR_UNITs */
};

typedef struct {
    uint8_t fg, bg;
    uint8_t quarters;   /* of the cell that fg covers, 0 to 2; at 0, fg is bg */
    unsigned error : 7; /* how wrong it looks, in ERROR_UNITs */
    bool night : 1;     /* whether it stands for a colour of the night */
} color_mix;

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

typedef struct dusk_catalogue dusk_catalogue;

/* Returns NULL when out of memory. */
dusk_catalogue *dusk_catalogue_new(const candidate *list, size_t count, isa_level isa);
void dusk_catalogue_free(dusk_catalogue *catalogue);

/* Leaves `best` as it is if no candidate will do. */
void dusk_catalogue_search(const dusk_catalogue *catalogue, wish want, color_mix *best);

#endif
