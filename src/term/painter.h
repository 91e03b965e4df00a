/*
 * The painter turns frames of cells into the few bytes that bring a screen up
 * to date. It does no I/O: the live terminal, exports, tests and benchmarks all
 * draw through it.
 */
#ifndef TERM_PAINTER_H
#define TERM_PAINTER_H

#include "duskcast.h"

enum { PAINTER_MAX_SIDE = 4096 }; /* cells */

/* The ECMA-48 controls, beyond cursor addressing and colour, that a terminal may have. */
enum {
    PAINTER_STEP = 1 << 0,           /* CUU, CUD, CUF, CUB and backspace */
    PAINTER_REPEAT = 1 << 1,         /* REP, after ASCII */
    PAINTER_ERASE = 1 << 2,          /* ECH and EL, in the background colour */
    PAINTER_SCROLL_ROWS = 1 << 3,    /* IL and DL, within DECSTBM margins */
    PAINTER_SCROLL_COLUMNS = 1 << 4, /* ICH and DCH */
    PAINTER_BRIGHT = 1 << 5,         /* SGR 90-97 and 100-107; without them, bold */
    PAINTER_FEED = 1 << 6,       /* a line feed keeps its column, as no tty driver adds a return */
    PAINTER_REPEAT_ANY = 1 << 7, /* REP, after any character */

    /* What every player of recordings understands. */
    PAINTER_PORTABLE = PAINTER_STEP | PAINTER_ERASE | PAINTER_SCROLL_ROWS | PAINTER_SCROLL_COLUMNS |
                       PAINTER_BRIGHT,
    PAINTER_XTERM = PAINTER_PORTABLE | PAINTER_REPEAT | PAINTER_FEED | PAINTER_REPEAT_ANY,
};

/*
 * Which rows show the map, and where in the map, in cells, their first cell is.
 * When only the place differs from the last frame painted, those rows are
 * scrolled. It is a hint: a wrong one, or all zeros, costs nothing but bytes.
 */
typedef struct painter_camera {
    int top, rows;
    int x, y;
} painter_camera;

/* Each row is cut into strips of this many columns, of which the last may be short. */
enum { PAINTER_STRIP = 8 };

static inline int painter_strips(int columns)
{
    return (columns + PAINTER_STRIP - 1) / PAINTER_STRIP;
}

typedef struct painter_frame {
    int columns, rows;
    const dusk_cell *cells; /* row by row; each glyph is one column wide */
    painter_camera camera;
    bool exact; /* send even the changes that the eye cannot see */
    /*
     * A flag for each strip, row by row. Where it is 0, the cells are promised to be those
     * of the last frame painted, at the same place on the screen. NULL promises nothing.
     */
    const uint8_t *touched;
} painter_frame;

/* The painter owns the bytes, until it is next used. */
typedef struct painter_output {
    const char *bytes;
    size_t size;
} painter_output;

typedef struct painter painter;

/* Returns NULL when out of memory. */
painter *painter_new(dusk_colors colors, unsigned controls);
void painter_free(painter *p);

/*
 * Updates the screen, with no bytes at all if nothing changed. The first frame,
 * and one of a new size, is drawn whole; only those allocate. Returns false
 * when out of memory or past PAINTER_MAX_SIDE.
 */
bool painter_paint(painter *p, const painter_frame *frame, painter_output *output);

/* Writes a frame as lines of text, with no control but SGR (and none without colours). */
bool painter_print(painter *p, const painter_frame *frame, painter_output *output);

/* False while the screen differs from the last frame, however faintly: an exact frame is owed. */
bool painter_settled(const painter *p);

/* Something else has drawn on the screen, so draw the next frame whole. */
void painter_forget(painter *p);

/*
 * A frame that is not exact, and would take more than about this many bytes, leaves
 * its faintest changes for later. At first it is INFINITY.
 */
void painter_set_budget(painter *p, double bytes);

/* Gives or takes PAINTER_REPEAT_ANY, which only a trial of the terminal can show. */
void painter_set_repeats(painter *p, bool any);

/* Takes cells of another kind from now on. */
void painter_set_colors(painter *p, dusk_colors colors);

#endif
