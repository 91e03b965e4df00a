/*
 * Rationing sets a price on a byte, and sends the runs whose debts are worth that
 * much, in the chains that are then worth a dip of the pen. As a debt grows with
 * each frame, a faint change that lasts is soon drawn, while one that merely passes
 * over a cell, as the rings of a moving light do, costs nothing.
 */
#include "term/thrift.h"

#include <math.h>
#include <stdlib.h>

/* Bytes, on average. */
enum { MOVE_BYTES = 4, GLYPH_BYTES = 3, PALETTE_DIP_BYTES = 16, DIRECT_DIP_BYTES = 34 };

/* From this length on, a run is taken to cost a glyph and a count, even where REP is lacking. */
enum { SHORTEST_COUNTED = 3 };

/* In squared levels to the byte. It bounds how wrong a cell may look, and for how long. */
enum { HIGHEST_PRICE = 256, PRICE_STEP = 4 };

bool thrift_init(thrift *t, size_t cells)
{
    t->debts = calloc(cells, sizeof *t->debts);
    t->worths = malloc((cells + 1) * sizeof *t->worths);
    t->frame = 0;
    return t->debts && t->worths;
}

void thrift_free(thrift *t)
{
    free(t->debts);
    free(t->worths);
}

void thrift_sift(const thrift *t, diff *d, const dusk_cell *wanted, const dusk_cell *shown)
{
    const uint32_t columns = (uint32_t)d->columns;
    const uint32_t spared = t->frame % (uint32_t)d->rows * columns;
    const uint32_t count = d->count;
    uint32_t *places = d->places;
    uint32_t *needed = t->worths;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t at = places[i];
        needed[i] = !look_alike(wanted[at], shown[at]) | (at - spared < columns);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t keep = needed[i];
        places[kept] = places[i];
        kept += keep;
    }
    d->count = kept;
    d->put_off |= kept < count;
}

static size_t start_of(const run *r, const diff *d)
{
    return (size_t)r->row * (size_t)d->columns + r->column;
}

/* Adds this frame's errors to the debts of a run's cells, and returns their sum. */
static uint32_t charge(thrift *t, const run *r, size_t start, const dusk_cell *shown)
{
    const look wanted = look_of(&t->looks, r->cell);
    uint32_t sum = 0;
    for (size_t at = start; at < start + r->length; at++) {
        thrift_debt *debt = &t->debts[at];
        const uint32_t carried = debt->frame == (uint16_t)(t->frame - 1) ? debt->amount : 0;
        const uint32_t owed = carried + look_error(wanted, look_of(&t->looks, shown[at]));
        *debt = (thrift_debt){owed < UINT16_MAX ? (uint16_t)owed : UINT16_MAX, (uint16_t)t->frame};
        sum += debt->amount;
    }
    return sum;
}

static int bytes_of(const run *r)
{
    return MOVE_BYTES +
           GLYPH_BYTES * (r->length < SHORTEST_COUNTED ? (int)r->length : SHORTEST_COUNTED);
}

static int dip_bytes(const thrift *t)
{
    return t->looks.direct ? DIRECT_DIP_BYTES : PALETTE_DIP_BYTES;
}

bool thrift_affords(const thrift *t, const run_list *list, double bytes)
{
    if (isinf(bytes))
        return true;
    int64_t total = (int64_t)list->chain_count * dip_bytes(t);
    for (uint32_t i = 1; i <= list->count; i++)
        total += bytes_of(&list->runs[i]);
    return (double)total <= bytes;
}

/* What sending a run gains beyond its price. */
static int surplus_of(const thrift *t, const run_list *list, uint32_t index, int price)
{
    return (int)t->worths[index] - price * bytes_of(&list->runs[index]);
}

/* The bytes of what a chain has that is worth the price; 0 if that does not pay for the dip. */
static int chain_bytes(const thrift *t, const run_list *list, uint32_t head, int price)
{
    int bytes = dip_bytes(t);
    int64_t surplus = -price * bytes;
    for (uint32_t i = head; i != 0; i = list->runs[i].next) {
        const int gain = surplus_of(t, list, i, price);
        surplus += gain * (gain >= 0);
        bytes += bytes_of(&list->runs[i]) * (gain >= 0);
    }
    return surplus >= 0 ? bytes : 0;
}

static bool fits(const thrift *t, const run_list *list, int price, double bytes)
{
    for (uint32_t i = 0; i < list->chain_count && bytes >= 0; i++)
        bytes -= chain_bytes(t, list, list->chains[i], price);
    return bytes >= 0;
}

/* The least at which the frame fits, by bisection. */
static int find_price(const thrift *t, const run_list *list, double bytes)
{
    int price = HIGHEST_PRICE;
    for (int step = HIGHEST_PRICE / 2; step >= PRICE_STEP; step /= 2)
        if (fits(t, list, price - step, bytes))
            price -= step;
    return price;
}

static void take(thrift *t, const run *r, size_t start, dusk_cell *shown)
{
    for (size_t at = start; at < start + r->length; at++) {
        shown[at] = r->cell;
        t->debts[at].amount = 0;
    }
}

void thrift_ration(thrift *t, run_list *list, diff *d, dusk_cell *shown, double bytes)
{
    run *runs = list->runs;
    for (uint32_t i = 1; i <= list->count; i++)
        t->worths[i] = charge(t, &runs[i], start_of(&runs[i], d), shown);
    const int price = find_price(t, list, bytes);

    uint32_t kept = 0;
    for (uint32_t chain = 0; chain < list->chain_count; chain++) {
        const uint32_t head = list->chains[chain];
        const bool dipped = chain_bytes(t, list, head, price) > 0;
        uint32_t *link = &list->chains[kept];
        for (uint32_t i = head; i != 0; i = runs[i].next) {
            if (dipped && surplus_of(t, list, i, price) >= 0) {
                take(t, &runs[i], start_of(&runs[i], d), shown);
                *link = i;
                link = &runs[i].next;
            } else {
                d->put_off = true;
            }
        }
        *link = 0;
        kept += dipped;
    }
    list->chain_count = kept;
}
