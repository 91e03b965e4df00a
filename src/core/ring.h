/*
 * Near things cast their shadows first, in widening rings, and far ones are looked
 * for only where something is left to hide: the cost follows what is visible.
 */
#ifndef DUSK_RING_H
#define DUSK_RING_H

#include "stencil.h"

/* It starts as all zeros but for `reach`. */
typedef struct {
    int32_t reach;  /* from the first stencil's origin; it doubles from ring to ring */
    box area, done; /* where to look now, and where the ring before looked */
    int number;     /* from 1 */
    bool last;
} ring;

/* Where an edge must be to hide any live sample of some stencils. False if they have none. */
bool dusk_stencils_hull(const stencil *stencils, size_t count, box *hull);

/* Steps outward, shrinking the stencils. False once nothing further out can hide anything. */
bool dusk_ring_next(ring *r, stencil *stencils, size_t count);

/* Drops the edges, or slabs, that an earlier ring has met. */
void dusk_ring_keep_new(const ring *r, edge_list *found);

#endif
