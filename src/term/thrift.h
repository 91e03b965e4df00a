/* Chooses which changes to put off: those that cannot be seen, and those not worth their bytes. */
#ifndef TERM_THRIFT_H
#define TERM_THRIFT_H

#include "term/look.h"
#include "term/runs.h"

/* How wrong a cell has looked, summed over the frames for which it has waited. */
typedef struct {
    uint16_t amount;
    uint16_t frame; /* the last of them */
} thrift_debt;

typedef struct {
    look_table looks;
    thrift_debt *debts; /* for each cell */
    uint32_t *worths;   /* scratch: of each run, or of each place */
    uint32_t frame;     /* counts those painted */
} thrift;

/* Makes room for so many cells. Whether or not that succeeds, free it. */
bool thrift_init(thrift *t, size_t cells);
void thrift_free(thrift *t);

/*
 * Puts off the places that look like what is shown, in direct colour. One row of each frame, in
 * turn, is spared, so that a scene which never comes to rest still converges wherever it is still.
 */
void thrift_sift(const thrift *t, diff *d, const dusk_cell *wanted, const dusk_cell *shown);

/* Whether all the chains fit in about so many bytes. */
bool thrift_affords(const thrift *t, const run_list *list, double bytes);

/*
 * Takes runs out of their chains, and puts them off, until the rest fit in about so many
 * bytes or are too bold to wait. Those left are taken as shown.
 */
void thrift_ration(thrift *t, run_list *list, diff *d, dusk_cell *shown, double bytes);

#endif
