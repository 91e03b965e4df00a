/*
 * Words over the picture: bars, panels and prompts.
 *
 * Everything is clipped, so any position and size is safe on any screen, and
 * text goes through text_next_glyph, so any string is safe to show.
 */
#ifndef APP_DISPLAY_H
#define APP_DISPLAY_H

#include "duskcast.h"

enum style {
    STYLE_TEXT,
    STYLE_FAINT,
    STYLE_KEY, /* something to press */
    STYLE_TITLE,
    STYLE_WARNING,
    STYLE_BORDER,
    STYLE_SELECTED, /* looks like the rest where there are no colours: add a sign of your own */
    STYLE_COUNT
};

/* In a paragraph, what lies between these two bytes has STYLE_KEY. */
enum { DISPLAY_KEY_START = '\016', DISPLAY_KEY_END = '\017' };

enum { DISPLAY_PANEL_EDGES = 4 }; /* columns that a panel's frame and margins take */

enum { TOUCHED_BY_PICTURE = 1, TOUCHED_BY_WORDS };

struct display {
    int columns, rows;
    dusk_cell *cells; /* row by row */
    uint8_t *touched; /* as a painter_frame has it, by what touched each strip last */
    dusk_glyphs glyphs;
    dusk_cell styles[STYLE_COUNT];
};

/* Writes along one row, from `column` up to but not including `end`. */
struct pen {
    struct display *display;
    int column, row, end;
};

/* Works out the styles for a palette, which was made with these colours and glyphs. */
void display_set_palette(struct display *display, dusk_palette *palette, dusk_colors colors,
                         dusk_glyphs glyphs);

/* The flag for the strip that holds a cell; and sets those for some cells on the screen. */
uint8_t *display_strip(const struct display *display, int column, int row);

void display_touch(const struct display *display, dusk_rect area, uint8_t by);

/* A display over some of the rows of another, which they must lie within. */
struct display display_rows(const struct display *display, int first, int count);

/* `fancy` where the glyph style allows more than ASCII, or else `plain`. */
uint32_t display_glyph(const struct display *display, uint32_t fancy, char plain);
void display_put(struct display *display, int column, int row, enum style style, uint32_t glyph);
/* Changes a cell's colours, and keeps its glyph. */
void display_restyle(struct display *display, int column, int row, enum style style);

/* Blanks a whole row, and returns a pen near its left end. */
struct pen display_bar(struct display *display, int row);

/* Blanks a framed box in the middle of the screen, with room for `columns` by `rows` of text if
 * there is so much, and returns that room, in cells. `title` may be NULL. */
dusk_rect display_panel(struct display *display, int columns, int rows, const char *title);
/* The same against the right edge, clear of the player. */
dusk_rect display_side_panel(struct display *display, int columns, int rows, const char *title);
/* A pen for one row of an area. Its row -1 and its row `height` are on a panel's frame. */
struct pen display_pen(struct display *display, dusk_rect area, int row);

/* Breaks text at spaces and newlines to fit an area, and returns how many rows all of it needs.
 * With a height of 0 it only counts. */
int display_paragraph(struct display *display, dusk_rect area, enum style style, const char *text);

/* The columns that are left. */
int pen_room(const struct pen *pen);
void pen_glyph(struct pen *pen, enum style style, uint32_t glyph);
/* Writes what fits, ending in an ellipsis if that is not all. */
void pen_text(struct pen *pen, enum style style, const char *text);
/* Writes "key label" and a gap, but only if both fit whole. */
bool pen_hint(struct pen *pen, const char *key, const char *label);
/* Writes text being typed and a cursor, scrolled to keep its end in view. */
void pen_field(struct pen *pen, const char *text);
/* Takes the last `columns` away from a pen, and returns a pen for them. */
struct pen pen_split(struct pen *pen, int columns);

#endif
