#include "term/runs.h"

#include "term/look.h"

#include <stdlib.h>

/* A chain is on two lists: of those with its background, and of those with its foreground. */
struct chain_node {
    uint32_t head;
    uint32_t same_bg, same_fg; /* the next node, or 0 */
    uint8_t bg, fg;
};

bool runs_init(run_list *list, size_t cells)
{
    list->runs = calloc(cells + 1, sizeof *list->runs);
    list->chains = malloc((cells + 1) * sizeof *list->chains);
    list->scratch = malloc((cells + 1) * sizeof *list->scratch);
    list->nodes = calloc(cells + 1, sizeof *list->nodes);
    return list->runs && list->chains && list->scratch && list->nodes;
}

void runs_free(run_list *list)
{
    free(list->runs);
    free(list->chains);
    free(list->scratch);
    free(list->nodes);
}

/* Lists which places start a run, and then their count. A run may cross the end of a row. */
static uint32_t find_starts(uint32_t *starts, const diff *d, const dusk_cell *wanted)
{
    const uint32_t *places = d->places;
    const uint32_t place_count = d->count;
    starts[0] = true;
    for (uint32_t i = 1; i < place_count; i++)
        starts[i] = (places[i] != places[i - 1] + 1) |
                    cells_differ(&wanted[places[i]], &wanted[places[i - 1]]);

    uint32_t count = 0;
    for (uint32_t i = 0; i < place_count; i++) {
        const uint32_t is_start = starts[i];
        starts[count] = i;
        count += is_start;
    }
    starts[count] = place_count;
    return count;
}

void runs_join(run_list *list, const diff *d, const dusk_cell *wanted)
{
    const uint32_t columns = (uint32_t)d->columns;
    const uint32_t *places = d->places;
    const uint32_t *starts = list->scratch;
    const uint32_t count = find_starts(list->scratch, d, wanted);

    run *last = list->runs;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t at = places[starts[i]];
        uint32_t length = starts[i + 1] - starts[i];
        uint32_t column = at % columns;
        uint16_t row = (uint16_t)(at / columns);
        for (; column + length > columns; length -= columns - column, column = 0)
            *++last = (run){wanted[at], (uint16_t)column, row++, columns - column, .next = 0};
        *++last = (run){wanted[at], (uint16_t)column, row, length, .next = 0};
    }
    list->count = (uint32_t)(last - list->runs);
}

static uint64_t colors_of(const run *r)
{
    return (uint64_t)r->cell.bg << 32 | r->cell.fg;
}

/* Each loop does one step for all runs, so that no load waits to learn where a store goes. */
void runs_chain(run_list *list, bool by_colors)
{
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U; /* Fibonacci hashing */
    const uint64_t mask = by_colors ? UINT64_MAX : 0;
    const uint32_t count = list->count;
    run *runs = list->runs;
    uint32_t *previous = list->scratch; /* of each run, from the first */

    for (uint32_t i = 1; i <= count; i++) {
        uint64_t hash = (colors_of(&runs[i]) & mask) * golden_ratio;
        uint32_t *slot = &list->latest[hash >> (64 - RUNS_SLOT_BITS)];
        previous[i - 1] = *slot * (*slot < i);
        *slot = i;
    }
    /* A slot that was stale, or taken by other colours, merely starts another chain. */
    for (uint32_t i = 1; i <= count; i++)
        previous[i - 1] *= ((colors_of(&runs[previous[i - 1]]) ^ colors_of(&runs[i])) & mask) == 0;

    uint32_t chain_count = 0;
    for (uint32_t i = 1; i <= count; i++) {
        const uint32_t before = previous[i - 1];
        runs[before].next = i;
        list->chains[chain_count] = i;
        chain_count += before == 0;
    }
    list->chain_count = chain_count;
}

/*
 * The chains of one background go together. The last of them leads, if it can,
 * to a chain of the same foreground, and so to the next background.
 */
void runs_order(run_list *list)
{
    const uint32_t count = list->chain_count;
    chain_node *nodes = list->nodes;
    uint32_t by_bg[UINT8_MAX + 1] = {0}; /* 0 again once they are in order */
    uint32_t by_fg[UINT8_MAX + 1] = {0};

    for (uint32_t i = count; i > 0; i--) {
        const uint32_t head = list->chains[i - 1];
        const uint8_t bg = (uint8_t)list->runs[head].cell.bg;
        const uint8_t fg = (uint8_t)list->runs[head].cell.fg;
        nodes[i] = (chain_node){head, by_bg[bg], by_fg[fg], bg, fg};
        by_bg[bg] = by_fg[fg] = i;
    }
    uint32_t *out = list->chains;
    for (uint32_t lead = 0, earliest = 1; out < list->chains + count;) {
        while (lead != 0 && by_bg[nodes[lead].bg] == 0)
            lead = nodes[lead].same_fg;
        while (lead == 0 && by_bg[nodes[earliest].bg] == 0)
            earliest++;
        lead = lead ? lead : earliest;

        uint32_t last = lead;
        *out++ = nodes[lead].head;
        for (uint32_t i = by_bg[nodes[lead].bg]; i != 0; i = nodes[i].same_bg) {
            *out = nodes[i].head;
            out += i != lead;
            last = i != lead ? i : last;
        }
        by_bg[nodes[lead].bg] = 0;
        lead = by_fg[nodes[last].fg];
    }
}
