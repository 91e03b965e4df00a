/*
 * The painter's pen writes control sequences, and tracks the cursor and colours
 * that they leave, so as to send only what differs. Numbers and colours are
 * spelled once, into tables. Nothing here checks for room: see PEN_CELL_BYTES.
 */
#ifndef TERM_PEN_H
#define TERM_PEN_H

#include "term/painter.h"
#include "term/text.h"

#include <string.h>

/* The most that a move, two colours and a glyph can take, with what a copy may overrun. */
enum { PEN_CELL_BYTES = 72 };

/* As a colour or a glyph, and as a row: whatever is wanted, this is not it. */
#define PEN_UNKNOWN UINT32_MAX
enum { PEN_NOWHERE = -PAINTER_MAX_SIDE };

/* Copied whole, which is one instruction, and then cut to size. Small, to stay in the cache. */
typedef struct {
    char text[7];
    uint8_t size;
} pen_word;

typedef struct {
    uint16_t glyph;
    uint8_t size;
    char twice[8];
} pen_letter;

/* One of the two colours. */
typedef struct {
    pen_word prefix;    /* "38;5;", before numbers */
    pen_word basic[16]; /* "31;" */
} pen_layer;

/*
 * A move is two words: the halves of an address, or a step down and a step across. All are
 * in one table, from these places, so that choosing is arithmetic and takes no branch.
 */
enum {
    PEN_ROW = 0,
    PEN_COLUMN = PAINTER_MAX_SIDE,
    PEN_ACROSS = 3 * PAINTER_MAX_SIDE, /* leftward before it */
    PEN_DOWN = 5 * PAINTER_MAX_SIDE,   /* upward before it, and then from PEN_NOWHERE */
    PEN_MOVES = 7 * PAINTER_MAX_SIDE,
};

typedef struct {
    dusk_colors colors;
    pen_layer fg, bg;
    pen_word number[256];      /* "17;" */
    pen_letter letters[256];   /* ASCII and the blocks, by their low byte */
    pen_word moves[PEN_MOVES]; /* only those that the screen has room for are spelled */
} pen_words;

typedef struct {
    char *out;
    const pen_words *words;
    int column, row;
    uint32_t fg, bg;
} pen;

void pen_words_init(pen_words *words, dusk_colors colors, unsigned controls);
void pen_moves_init(pen_words *words, int columns, int rows, unsigned controls);

#define PEN_PUT(p, literal) pen_put(p, literal, sizeof(literal) - 1)

static inline void pen_put(pen *p, const char *bytes, size_t size)
{
    memcpy(p->out, bytes, size);
    p->out += size;
}

static inline void pen_put_word(pen *p, const pen_word *word)
{
    size_t size = word->size;
    memcpy(p->out, word, sizeof *word);
    p->out += size;
}

/* Every parameter is written with a semicolon, and the last becomes the final byte. */
static inline void pen_finish(pen *p, char final)
{
    p->out[-1] = final;
}

/* From 0 to 25599. */
static inline void pen_put_number(pen *p, int number)
{
    if (number <= UINT8_MAX) {
        pen_put_word(p, &p->words->number[number]);
        return;
    }
    pen_put_word(p, &p->words->number[number / 100]);
    pen_finish(p, (char)('0' + number / 10 % 10));
    *p->out++ = (char)('0' + number % 10);
    *p->out++ = ';';
}

/* A control that takes a count, which is 1 unless given. */
static inline void pen_control(pen *p, int count, char final)
{
    PEN_PUT(p, "\033[");
    if (count == 1)
        p->out++;
    else
        pen_put_number(p, count);
    pen_finish(p, final);
}

static inline void pen_control_pair(pen *p, int first, int second, char final)
{
    PEN_PUT(p, "\033[");
    pen_put_number(p, first);
    pen_put_number(p, second);
    pen_finish(p, final);
}

/* By an address or from where the cursor is, whichever is shorter; in place, by nothing. */
static inline void pen_move(pen *p, int column, int row)
{
    const pen_word *moves = p->words->moves;
    const ptrdiff_t down = PEN_DOWN + (ptrdiff_t)row - p->row;
    const ptrdiff_t across = PEN_ACROSS + (ptrdiff_t)column - p->column;
    const ptrdiff_t to_row = PEN_ROW + (ptrdiff_t)row;
    const ptrdiff_t to_column = PEN_COLUMN + (ptrdiff_t)column;
    const ptrdiff_t near =
        -(moves[down].size + moves[across].size < moves[to_row].size + moves[to_column].size);
    pen_put_word(p, &moves[to_row + ((down - to_row) & near)]);
    pen_put_word(p, &moves[to_column + ((across - to_column) & near)]);
    p->column = column;
    p->row = row;
}

static inline void pen_put_color(pen *p, const pen_layer *layer, uint32_t color)
{
    const pen_word *number = p->words->number;
    if (p->words->colors < DUSK_COLORS_256) {
        pen_put_word(p, &layer->basic[color % 16]);
        return;
    }
    pen_put_word(p, &layer->prefix);
    if (p->words->colors == DUSK_COLORS_TRUE) {
        pen_put_word(p, &number[color >> 16 & UINT8_MAX]);
        pen_put_word(p, &number[color >> 8 & UINT8_MAX]);
    }
    pen_put_word(p, &number[color & UINT8_MAX]);
}

/* Takes up a cell's colours. A space needs no ink. */
static inline void pen_dip(pen *p, dusk_cell cell)
{
    bool new_fg = (cell.fg != p->fg) & (cell.glyph != ' ');
    bool new_bg = cell.bg != p->bg;
    if (!(new_fg | new_bg))
        return;
    PEN_PUT(p, "\033[");
    if (new_fg) {
        pen_put_color(p, &p->words->fg, cell.fg);
        p->fg = cell.fg;
    }
    if (new_bg) {
        pen_put_color(p, &p->words->bg, cell.bg);
        p->bg = cell.bg;
    }
    pen_finish(p, 'm');
}

/* Writes a glyph once or twice, without a branch on which. */
static inline void pen_write_few(pen *p, uint32_t glyph, int count)
{
    const pen_letter *letter = &p->words->letters[glyph & UINT8_MAX];
    if (letter->glyph == glyph) {
        size_t size = letter->size;
        memcpy(p->out, letter->twice, sizeof letter->twice);
        p->out += size * (size_t)count;
    } else {
        for (int i = 0; i < count; i++)
            p->out = term_put_character(p->out, glyph);
    }
    p->column += count;
}

static inline void pen_write(pen *p, uint32_t glyph)
{
    pen_write_few(p, glyph, 1);
}

#endif
