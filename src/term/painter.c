/*
 * The painter keeps a copy of the screen and sends the cells that differ.
 *
 * Unless a frame is exact, it may leave a cell that looks like the one wanted. The
 * copy holds what was really sent, so errors never add up.
 */
#include "term/painter.h"

#include "term/pen.h"
#include "term/scroll.h"
#include "term/thrift.h"

#include <math.h>
#include <stdlib.h>

enum {
    FRAME_BYTES = 64,    /* a reset and a vertical scroll */
    ROW_BYTES = 32,      /* a sideways scroll, or a line's end */
    SHORTEST_REPEAT = 6, /* cells: shorter runs of ASCII are cheaper written out */
    SHORTEST_ERASE = 11, /* likewise, as the cursor must then step over them */
};

struct painter {
    dusk_colors colors;
    unsigned controls;
    double budget;

    int columns, rows;
    dusk_cell *shown;
    diff diff;
    char *bytes;
    bool known; /* whether `shown`, `pen` and `camera` describe the screen */
    pen pen;
    painter_camera camera;

    thrift thrift;
    run_list runs;
    pen_words words;
};

painter *painter_new(dusk_colors colors, unsigned controls)
{
    painter *p = calloc(1, sizeof *p);
    if (!p)
        return NULL;
    p->controls = controls;
    p->budget = (double)INFINITY;
    painter_set_colors(p, colors);
    return p;
}

static void free_buffers(painter *p)
{
    free(p->shown);
    diff_free(&p->diff);
    runs_free(&p->runs);
    thrift_free(&p->thrift);
    free(p->bytes);
}

void painter_free(painter *p)
{
    if (!p)
        return;
    free_buffers(p);
    free(p);
}

void painter_set_colors(painter *p, dusk_colors colors)
{
    p->colors = colors;
    pen_words_init(&p->words, colors, p->controls);
    look_table_init(&p->thrift.looks, colors);
    painter_forget(p);
}

void painter_set_budget(painter *p, double bytes)
{
    p->budget = bytes;
}

void painter_set_repeats(painter *p, bool any)
{
    p->controls = (p->controls & ~(unsigned)PAINTER_REPEAT_ANY) | (any ? PAINTER_REPEAT_ANY : 0);
}

void painter_forget(painter *p)
{
    p->known = false;
}

bool painter_settled(const painter *p)
{
    return !p->diff.put_off;
}

/* Makes room for the worst frame of this size. Pages that no frame reaches cost nothing. */
static bool resize(painter *p, int columns, int rows)
{
    if (columns < 1 || rows < 1 || columns > PAINTER_MAX_SIDE || rows > PAINTER_MAX_SIDE)
        return false;
    if (columns == p->columns && rows == p->rows)
        return true;

    size_t cells = (size_t)columns * (size_t)rows;
    free_buffers(p);
    p->shown = malloc(cells * sizeof *p->shown);
    p->bytes = malloc(cells * PEN_CELL_BYTES + (size_t)rows * ROW_BYTES + FRAME_BYTES);
    bool ok = p->shown && p->bytes;
    ok &= diff_init(&p->diff, columns, rows);
    ok &= runs_init(&p->runs, cells);
    ok &= thrift_init(&p->thrift, cells);
    pen_moves_init(&p->words, columns, rows, p->controls);
    p->columns = ok ? columns : 0;
    p->rows = ok ? rows : 0;
    painter_forget(p);
    return ok;
}

/* The pen after a reset. Without colours every cell's are 0, and so are never sent. */
static pen fresh_pen(const painter *p, char *out)
{
    uint32_t color = p->colors == DUSK_COLORS_NONE ? 0 : PEN_UNKNOWN;
    return (pen){.out = out, .words = &p->words, .row = PEN_NOWHERE, .fg = color, .bg = color};
}

/* ---- Sending the changes ---- */

/* Writes a run of three or more cells. */
static inline void send_long_run(pen *pn, unsigned controls, const run *r, int columns)
{
    const uint32_t glyph = r->cell.glyph;
    const int count = (int)r->length;
    const bool erases = glyph == ' ' && (controls & PAINTER_ERASE);
    const bool repeats = glyph <= '~' ? (controls & PAINTER_REPEAT) && count >= SHORTEST_REPEAT
                                      : controls & PAINTER_REPEAT_ANY;
    if (erases && pn->column + count == columns) {
        PEN_PUT(pn, "\033[K");
    } else if (repeats) {
        pen_write(pn, glyph);
        pen_control(pn, count - 1, 'b');
        pn->column += count - 1;
    } else if (erases && count >= SHORTEST_ERASE) {
        pen_control(pn, count, 'X');
    } else {
        for (int i = 0; i < count; i++)
            pen_write(pn, glyph);
    }
}

static void send_changes(painter *p)
{
    /* Locals, since a store through a char pointer could change anything else. */
    pen pn = p->pen;
    const int columns = p->columns;
    const run *runs = p->runs.runs;

    for (uint32_t chain = 0; chain < p->runs.chain_count; chain++) {
        for (const run *r = runs + p->runs.chains[chain]; r != runs; r = runs + r->next) {
            pen_move(&pn, r->column, r->row);
            pen_dip(&pn, r->cell);
            if (r->length <= 2)
                pen_write_few(&pn, r->cell.glyph, (int)r->length);
            else
                send_long_run(&pn, p->controls, r, columns);
            /* Terminals disagree on where the cursor is after the last column. */
            if (pn.column == columns)
                pn.row = PEN_NOWHERE;
        }
    }
    p->pen = pn;
}

/* ---- One frame ---- */

/* How far the camera moved, if some of the old view is still in the new; otherwise 0. */
static int overlap_shift(int from, int to, int extent)
{
    long long shift = (long long)to - from;
    return llabs(shift) < extent ? (int)shift : 0;
}

static bool camera_usable(const painter *p, painter_camera camera)
{
    return camera.top == p->camera.top && camera.rows == p->camera.rows && camera.top >= 0 &&
           camera.rows > 0 && camera.rows <= p->rows - camera.top;
}

static void start_afresh(painter *p)
{
    scroll_blank(p->shown, (size_t)p->columns * (size_t)p->rows);
    p->pen = fresh_pen(p, p->bytes);
    PEN_PUT(&p->pen, "\033[m");
}

static void follow_camera(painter *p, const painter_frame *frame)
{
    painter_camera camera = frame->camera;
    if (!camera_usable(p, camera))
        return;
    int dx = overlap_shift(p->camera.x, camera.x, p->columns);
    int dy = overlap_shift(p->camera.y, camera.y, camera.rows);
    if (!(p->controls & PAINTER_SCROLL_COLUMNS))
        dx = 0;

    if (dy != 0 && (p->controls & PAINTER_SCROLL_ROWS))
        scroll_rows(&p->pen, p->shown, frame, dx, dy);
    for (int row = camera.top; dx != 0 && row < camera.top + camera.rows; row++)
        scroll_columns(&p->pen, p->shown, frame, row, dx);
}

/* Leaves what is to be sent in the chains, and takes it as shown. */
static void choose_changes(painter *p, const painter_frame *frame, const uint8_t *touched)
{
    /* Sixteen colours are cheap to send, and how they look varies from theme to theme. */
    const bool rich = p->colors == DUSK_COLORS_256 || p->colors == DUSK_COLORS_TRUE;
    const bool exact = frame->exact || !rich || !p->known;
    const dusk_cell *wanted = frame->cells;
    dusk_cell *shown = p->shown;
    diff *d = &p->diff;

    diff_find(d, wanted, shown, touched);
    /* The palette has already hidden the changes that cannot be seen. */
    if (!exact && p->colors == DUSK_COLORS_TRUE)
        thrift_sift(&p->thrift, d, wanted, shown);
    runs_join(&p->runs, d, wanted);
    runs_chain(&p->runs, rich);
    if (!exact && !thrift_affords(&p->thrift, &p->runs, p->budget))
        thrift_ration(&p->thrift, &p->runs, d, shown, p->budget);
    else
        diff_take(d, wanted, shown);
    if (p->colors == DUSK_COLORS_256)
        runs_order(&p->runs);
}

bool painter_paint(painter *p, const painter_frame *frame, painter_output *output)
{
    if (!resize(p, frame->columns, frame->rows))
        return false;

    /* The hint holds only while the screen stays as the last frame left it. */
    const bool still = p->known && frame->camera.x == p->camera.x && frame->camera.y == p->camera.y;
    p->pen.out = p->bytes;
    if (p->known)
        follow_camera(p, frame);
    else
        start_afresh(p);
    choose_changes(p, frame, still ? frame->touched : NULL);
    send_changes(p);

    p->known = true;
    p->camera = frame->camera;
    p->thrift.frame++;
    *output = (painter_output){p->bytes, (size_t)(p->pen.out - p->bytes)};
    return true;
}

bool painter_print(painter *p, const painter_frame *frame, painter_output *output)
{
    if (!resize(p, frame->columns, frame->rows))
        return false;

    char *out = p->bytes;
    const dusk_cell *cell = frame->cells;
    for (int row = 0; row < frame->rows; row++) {
        pen pn = fresh_pen(p, out);
        for (int x = 0; x < frame->columns; x++, cell++) {
            pen_dip(&pn, *cell);
            pen_write(&pn, cell->glyph);
        }
        if (p->colors != DUSK_COLORS_NONE)
            PEN_PUT(&pn, "\033[0m");
        PEN_PUT(&pn, "\n");
        out = pn.out;
    }
    *output = (painter_output){p->bytes, (size_t)(out - p->bytes)};
    return true;
}
