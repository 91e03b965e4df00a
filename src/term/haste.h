/*
 * A held key moves the light a tile in every frame, which is faster than the eye can
 * follow its shading. So for as long as the key repeats, frames share an allowance of
 * bytes. A tapped key, and without a key the pointer and animation, are not held back.
 *
 * Times are seconds, and are given: there is no clock or I/O here.
 */
#ifndef TERM_HASTE_H
#define TERM_HASTE_H

#include "term/painter.h"

/* Starts zeroed. */
typedef struct {
    double pressed_at;
    double held_until;
    double paid_at; /* when the allowance will have covered all that was sent */
} haste;

void haste_press(haste *h, double now);

/* The bytes that a frame may take now; INFINITY unless a key is held. */
double haste_budget(const haste *h, const painter_frame *frame, dusk_colors colors, double now);

void haste_send(haste *h, const painter_frame *frame, size_t size, double now);

#endif
