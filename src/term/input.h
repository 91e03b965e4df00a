/*
 * Turns a terminal's bytes into events, with no I/O and no clock. ncurses'
 * own decoder merges and drops mouse reports, and blocks on half of one.
 */
#ifndef TERM_INPUT_H
#define TERM_INPUT_H

#include "term/event.h"

enum {
    INPUT_MAX_EVENTS = 4, /* from one byte: three lost releases, and the motion that shows it */
    INPUT_MAX_SEQUENCE = 32,
};

typedef enum {
    INPUT_GROUND,
    INPUT_CHARACTER, /* within UTF-8 */
    INPUT_ESCAPE,
    INPUT_ESCAPE_GIVEN, /* as a key, though it may have begun a report that was held up */
    INPUT_LATE_BRACKET, /* after that: a key, or the rest of the report */
    INPUT_SEQUENCE,     /* after CSI or SS3 */
    INPUT_OLD_MOUSE,    /* X10's three raw bytes */
} input_state;

/* Starts zeroed, but for `lookup`. */
typedef struct {
    /* Names the key of a whole sequence that xterm would not send, or returns 0. May be NULL. */
    term_key (*lookup)(const char *sequence);

    input_state state;
    char pending[INPUT_MAX_SEQUENCE];
    size_t size;
    term_key modifiers; /* of the character under way */
    unsigned held;      /* a bit for each term_button */
    int cursor_column;  /* from 1, as the terminal last reported it; or 0 */
} input_decoder;

typedef struct {
    term_event events[INPUT_MAX_EVENTS];
    size_t count;
} input_events;

/* The terminal's answer to a status request comes as TERM_READY. */
input_events input_feed(input_decoder *decoder, uint8_t byte);

/* Seconds of silence after which to call input_expire(); INFINITY if nothing is pending. */
double input_patience(const input_decoder *decoder);

/* No more is coming: a lone Escape was the key, and half a sequence is dropped. */
input_events input_expire(input_decoder *decoder);

#endif
