/*
 * What a frame has to do. A view keeps its picture, and draws again only the blocks in which
 * what is seen has changed. The rest changes slowly, and is brought up to date in two ways:
 *
 * - Bounced light and the afterglow are soft and faint. They move on to a beat, which a step
 *   of the eye always strikes, and stand still in the frames between.
 * - A band sweeps down all that is known, and comes round before memory has faded by a step
 *   that would show. It also mends the blur where that reaches out of a changed block.
 *
 * A frame that comes long after the last, or at the same time, is exact: it draws everything.
 * Nothing here depends on what is not seen, so no secret can show in what lags.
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

    bool on_beat, exact; /* this frame */
    double beat, swept;  /* when each last happened */
    revision bounced;    /* the world at that beat */
    double stirred;      /* when a frame that was not exact last changed something */

    region seen;          /* in sight, and lit; not listed */
    region drawn;         /* in this frame */
    region relit, unseen; /* as much of that as is seen, and as is not */
    region recalled;      /* as much as is fetched from memory again */
    region recorded;      /* as much of that as is seen, or was */
} plan;

#endif
