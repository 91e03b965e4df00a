/*
 * Changed cells as they are sent: in runs, and the runs in chains.
 *
 * A change of colours costs 11 to 36 bytes and a move of the cursor 2 to 9, while
 * light falls in rings that cross many rows. So runs of the same colours are
 * chained together, and each chain is drawn with one dip of the pen.
 */
#ifndef TERM_RUNS_H
#define TERM_RUNS_H

#include "term/diff.h"

enum { RUNS_SLOT_BITS = 11 };

/* Cells that are all the same, side by side in one row. */
typedef struct {
    dusk_cell cell;
    uint16_t column, row;
    uint32_t length;
    uint32_t next; /* in its chain, or 0 */
} run;

typedef struct chain_node chain_node;

typedef struct {
    run *runs;        /* from 1, in reading order; run 0 is scratch */
    uint32_t *chains; /* the first run of each */
    uint32_t count, chain_count;

    uint32_t *scratch;
    chain_node *nodes;
    uint32_t latest[1 << RUNS_SLOT_BITS]; /* the last run of some chain, by its colours */
} run_list;

/* Makes room for so many cells. Whether or not that succeeds, free the list. */
bool runs_init(run_list *list, size_t cells);
void runs_free(run_list *list);

/* Joins the cells that differ into runs. */
void runs_join(run_list *list, const diff *d, const dusk_cell *wanted);

/* Chains the runs by their colours; or all into one, where colours cost less than moves. */
void runs_chain(run_list *list, bool by_colors);

/* Orders chains of palette colours so that most dips change one colour and keep the other. */
void runs_order(run_list *list);

#endif
