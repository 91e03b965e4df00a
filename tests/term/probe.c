/*
 * The smallest program on the live terminal, for the tests to drive. Its top row
 * is "[frame size colours glyphs events last-event]", over a field of letters
 * that the arrows scroll. A tilde shades the last row, and q quits.
 */
#include "term/describe.h"
#include "term/term.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    term *term;
    int frames, events;
    painter_camera camera;
    char last[DESCRIPTION_SIZE];
} probe;

static void draw(probe *p)
{
    static const char *const colors[] = {"none", "16", "256", "true"};
    int columns = term_columns(p->term);
    int rows = term_rows(p->term);
    dusk_colors kind = term_detect_colors(p->term);
    char line[2 * DESCRIPTION_SIZE];
    int length =
        snprintf(line, sizeof line, "[%d %dx%d %s %s %d %s]", ++p->frames, columns, rows,
                 colors[kind], term_detect_glyphs() ? "blocks" : "ascii", p->events, p->last);

    dusk_cell *cells = calloc((size_t)columns * (size_t)rows, sizeof *cells);
    if (!cells)
        abort();
    /* The line changes colour with every frame, so it is always sent in one piece. */
    uint32_t ground = kind == DUSK_COLORS_NONE ? 0 : 1 + (uint32_t)p->frames % 2;
    for (int x = 0; x < columns; x++)
        cells[x] = (dusk_cell){x < length ? (uint32_t)line[x] : ' ', .bg = ground};
    for (int i = columns; i < columns * rows; i++) {
        int x = i % columns + p->camera.x;
        int y = i / columns - 1 + p->camera.y;
        cells[i].glyph = (uint32_t)('a' + (x + 5 * y) % 26);
    }
    for (int x = 0; x < columns && strcmp(p->last, "~") == 0; x++)
        cells[(rows - 1) * columns + x].glyph = U'░';
    p->camera.rows = rows - 1;
    if (!term_present(p->term, &(painter_frame){columns, rows, cells, p->camera, .exact = true}))
        abort();
    free(cells);
}

/* Returns false to quit. */
static bool handle(probe *p, const term_event *event)
{
    p->events++;
    describe_event(event, p->last);
    p->camera.x += 2 * ((event->key == KEYS_RIGHT) - (event->key == KEYS_LEFT));
    p->camera.y += (event->key == KEYS_DOWN) - (event->key == KEYS_UP);
    return event->key != 'q' && event->kind != TERM_TERMINATE;
}

static void run(probe *p)
{
    for (bool changed = true;;) {
        if (changed && term_ready(p->term)) {
            draw(p);
            changed = false;
        }
        term_event event;
        for (bool more = term_wait(p->term, (double)INFINITY, &event); more;
             more = term_wait(p->term, 0, &event)) {
            if (event.kind == TERM_READY)
                continue;
            if (!handle(p, &event))
                return;
            changed = true;
        }
    }
}

int main(void)
{
    setlocale(LC_ALL, "");
    const char *reason = NULL;
    probe p = {.term = term_open(&reason), .camera.top = 1, .last = "start"};
    if (!p.term) {
        fprintf(stderr, "%s\n", reason);
        return EXIT_FAILURE;
    }
    run(&p);
    term_close(p.term, strcmp(p.last, "terminate") == 0 ? "(saved)" : NULL);
    return EXIT_SUCCESS;
}
