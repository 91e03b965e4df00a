#include "bench/output.h"

#include <curses.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

FILE *output_discard(void)
{
    static FILE *sink;
    if (!sink)
        sink = fopen("/dev/null", "w");
    require(sink != NULL, "cannot open /dev/null");
    return sink;
}

size_t output_paint(painter *p, const painter_frame *frame, FILE *file)
{
    painter_output output;
    require(p && painter_paint(p, frame, &output), "out of memory");
    if (output.size > 0)
        require(write(fileno(file), output.bytes, output.size) >= 0, "cannot write");
    return output.size;
}

void output_draw(walk *w, painter *p)
{
    walk_draw(w);
    output_paint(p, &w->frame, output_discard());
}

bool output_timed_frame(walk *w, painter *p, double *seconds)
{
    bool due = false;
    for (*seconds = 0; !due && w->tick < WALK_TICKS;) {
        const term_key key = walk_choose(w);
        const double start = cpu_seconds();
        due = walk_advance(w, key);
        if (due)
            output_draw(w, p);
        *seconds += cpu_seconds() - start;
    }
    return due;
}

struct curses_peer {
    SCREEN *screen;
    int columns, rows;
    dusk_cell *last;
    cchar_t *characters;
    short pairs[256][256];
    short pair_count;
};

curses_peer *curses_open(FILE *file, int columns, int rows, bool scrolls)
{
    curses_peer *peer = allocate(1, sizeof *peer);
    size_t count = (size_t)columns * (size_t)rows;
    peer->columns = columns;
    peer->rows = rows;
    peer->last = allocate(count, sizeof *peer->last);
    peer->characters = allocate(count, sizeof *peer->characters);

    use_env(FALSE);
    peer->screen = newterm("xterm-256color", file, stdin);
    require(peer->screen && resize_term(rows, columns) == OK && start_color() == OK,
            "ncurses cannot start on xterm-256color");
    typeahead(-1);
    curs_set(0);
    leaveok(stdscr, TRUE);
    idlok(stdscr, scrolls);
    idcok(stdscr, scrolls);
    return peer;
}

void curses_close(curses_peer *peer)
{
    endwin();
    delscreen(peer->screen);
    free(peer->last);
    free(peer->characters);
    free(peer);
}

static short pair_of(curses_peer *peer, dusk_cell cell)
{
    short *pair = &peer->pairs[cell.fg][cell.bg];
    if (*pair == 0) {
        require(peer->pair_count < SHRT_MAX, "ncurses is out of colour pairs");
        *pair = ++peer->pair_count;
        init_pair(*pair, (short)cell.fg, (short)cell.bg);
    }
    return *pair;
}

static void hand_over_row(curses_peer *peer, const dusk_cell *cells, int row,
                          const uint8_t *touched)
{
    dusk_cell *last = peer->last + row * peer->columns;
    cchar_t *characters = peer->characters + row * peer->columns;
    if (!touched && memcmp(cells, last, (size_t)peer->columns * sizeof *cells) == 0)
        return;

    int first = -1;
    int end = 0;
    for (int x = 0; x < peer->columns; x++) {
        if (touched && !touched[x / PAINTER_STRIP]) {
            x += PAINTER_STRIP - 1;
            continue;
        }
        if (memcmp(&cells[x], &last[x], sizeof *cells) == 0)
            continue;
        last[x] = cells[x];
        const wchar_t text[] = {(wchar_t)cells[x].glyph, L'\0'};
        setcchar(&characters[x], text, A_NORMAL, pair_of(peer, cells[x]), NULL);
        first = first < 0 ? x : first;
        end = x + 1;
    }
    if (first >= 0)
        mvadd_wchnstr(row, first, characters + first, end - first);
}

void curses_draw_touched(curses_peer *peer, const dusk_cell *cells, const uint8_t *touched)
{
    const int strips = painter_strips(peer->columns);
    for (int row = 0; row < peer->rows; row++)
        hand_over_row(peer, cells + row * peer->columns, row,
                      touched ? touched + row * strips : NULL);
    refresh();
}

void curses_draw(curses_peer *peer, const dusk_cell *cells)
{
    curses_draw_touched(peer, cells, NULL);
}
