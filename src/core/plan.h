/*
 * What a frame has to do. A view keeps its picture, and draws again only the blocks in which
 * what is seen has changed. The rest changes slowly, and moves on to a beat, which any change
 * in what is in sight also strikes. On each beat:
 *
 * - Bounced light and the afterglow, which are soft and faint, are brought up to date.
 * - A band sweeps further down all that is known. It comes round before memory has faded by a
 *   step that would show, and mends the blur where that reaches out of a changed block.
 *
 * A frame half a sweep after the last beat, or no later than the last frame, is exact: it draws
 * every block. No choice here depends on what is out of sight, so no secret shows in what lags.
 */
#ifndef DUSK_PLAN_H
#define DUSK_PLAN_H

#include "region.h"
#include "world.h"

/* Numbers that all but surely change with what is seen in a block. */
typedef struct {
    uint32_t things; /* their looks and clarity, which memory keeps; 0 if there are none */
    uint32_t light;
} fingerprint;

typedef struct {
    LIST(fingerprint) prints; /* by block */
    LIST(uint32_t) gists;     /* by block: all its looks, ORed together */

    bool on_beat, exact;    /* this frame */
    double beat, last_beat; /* the times of the latest two */
    revision bounced;       /* the world at the latest */
    double stirred;         /* when a frame that was not exact last changed something */

    region seen;          /* in sight, and lit; it has no list of parts */
    region drawn;         /* in this frame */
    region relit, unseen; /* as much of that as is seen, and as is not */
    region recalled;      /* as much of `drawn` as is fetched from memory again */
    region recorded;      /* as much of that as is seen, or was */
} plan;

#endif
