#include "term/haste.h"

#include <math.h>

/* Seconds. Keyboards repeat 20 to 40 times a second, and fingers tap at most 12. */
#define REPEAT_GAP 0.08
/* Seconds of allowance in hand when a key begins to repeat, so that a short dash is exact. */
#define HEAD_START 0.2

/* A frame may spend this much of what is in hand, so that busy frames borrow from quiet ones. */
#define SHARE 0.4

/* Bytes a second, on a screen of up to so many cells; a larger one has more in proportion. */
#define ALLOWANCE 90e3
enum { ALLOWANCE_CELLS = 120 * 40 };

static double rate_of(const painter_frame *frame)
{
    return ALLOWANCE * fmax(1, (double)frame->columns * frame->rows / ALLOWANCE_CELLS);
}

void haste_press(haste *h, double now)
{
    if (now - h->pressed_at < REPEAT_GAP)
        h->held_until = now + REPEAT_GAP;
    h->pressed_at = now;
}

/* Direct colour is chosen for its smooth gradients, which any rationing would mottle. */
double haste_budget(const haste *h, const painter_frame *frame, dusk_colors colors, double now)
{
    if (now >= h->held_until || colors != DUSK_COLORS_256)
        return (double)INFINITY;
    return rate_of(frame) * SHARE * fmin(now - h->paid_at + HEAD_START, HEAD_START);
}

void haste_send(haste *h, const painter_frame *frame, size_t size, double now)
{
    if (now < h->held_until)
        h->paid_at = fmax(h->paid_at, now) + (double)size / rate_of(frame);
}
