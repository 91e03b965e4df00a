#include "app/display.h"

#include "map/bounds.h"
#include "map/text.h"
#include "term/painter.h"

enum {
    PAPER = 0x1c1c1c,     /* these two are in the 256-colour palette, */
    HIGHLIGHT = 0xd7af5f, /* so bars are the same there as in 24 bits */
    HINT_GAP = 2,
    PANEL_MARGIN = DISPLAY_PANEL_EDGES / 2, /* columns from a panel's edge to its text */
};

/* Sixteen colours are too few to choose from by distance, so each style names its own. */
static const struct look {
    uint32_t fg, bg;
    uint8_t fg16, bg16;
} looks[STYLE_COUNT] = {
    [STYLE_TEXT] = {.fg = 0xc6c6c6, .bg = PAPER, .fg16 = 7},
    [STYLE_FAINT] = {.fg = 0x8787af, .bg = PAPER, .fg16 = 6},
    [STYLE_KEY] = {.fg = 0xffaf5f, .bg = PAPER, .fg16 = 11},
    [STYLE_TITLE] = {.fg = 0xffd7af, .bg = PAPER, .fg16 = 15},
    [STYLE_WARNING] = {.fg = 0xff875f, .bg = PAPER, .fg16 = 9},
    [STYLE_BORDER] = {.fg = 0x5f5f87, .bg = PAPER, .fg16 = 12},
    [STYLE_SELECTED] = {.fg = 0x080808, .bg = HIGHLIGHT, .bg16 = 3},
};

void display_set_palette(struct display *display, dusk_palette *palette, dusk_colors colors,
                         dusk_glyphs glyphs)
{
    display->glyphs = glyphs;
    for (int style = 0; style < STYLE_COUNT; style++) {
        const struct look *look = &looks[style];

        display->styles[style] = colors == DUSK_COLORS_16
                                     ? (dusk_cell){.fg = look->fg16, .bg = look->bg16}
                                     : dusk_palette_text(palette, 'x', look->fg, look->bg);
    }
}

uint8_t *display_strip(const struct display *display, int column, int row)
{
    const size_t pitch = (size_t)painter_strips(display->columns);

    return &display->touched[(size_t)row * pitch + (size_t)column / PAINTER_STRIP];
}

void display_touch(const struct display *display, dusk_rect area, uint8_t by)
{
    for (int row = area.y; row < area.y + area.height; row++) {
        const uint8_t *last = display_strip(display, area.x + area.width - 1, row);

        for (uint8_t *strip = display_strip(display, area.x, row); strip <= last; strip++)
            *strip = by;
    }
}

struct display display_rows(const struct display *display, int first, int count)
{
    struct display part = *display;

    part.cells += (size_t)first * (size_t)display->columns;
    part.touched = display_strip(display, 0, first);
    part.rows = count;
    return part;
}

uint32_t display_glyph(const struct display *display, uint32_t fancy, char plain)
{
    return display->glyphs == DUSK_GLYPHS_BLOCKS ? fancy : (uint32_t)plain;
}

static dusk_cell *cell_at(struct display *display, int column, int row)
{
    if (column < 0 || column >= display->columns || row < 0 || row >= display->rows)
        return NULL;
    return &display->cells[(size_t)row * (size_t)display->columns + (size_t)column];
}

void display_put(struct display *display, int column, int row, enum style style, uint32_t glyph)
{
    dusk_cell *cell = cell_at(display, column, row);

    if (!cell)
        return;
    *display_strip(display, column, row) = TOUCHED_BY_WORDS;
    *cell = display->styles[style];
    cell->glyph = glyph > '~' ? display_glyph(display, glyph, '?') : glyph;
}

void display_restyle(struct display *display, int column, int row, enum style style)
{
    const dusk_cell *cell = cell_at(display, column, row);

    if (cell)
        display_put(display, column, row, style, cell->glyph);
}

static void fill(struct display *display, dusk_rect area, enum style style, uint32_t glyph)
{
    const int first = max_int(area.x, 0);
    const int end = min_int(area.x + area.width, display->columns);

    for (int row = max_int(area.y, 0);
         first < end && row < min_int(area.y + area.height, display->rows); row++) {
        dusk_cell *cells = cell_at(display, 0, row);

        display_put(display, first, row, style, glyph);
        display_touch(display, (dusk_rect){first, row, end - first, 1}, TOUCHED_BY_WORDS);
        const dusk_cell cell = cells[first];

        for (int column = first; column < end; column++)
            cells[column] = cell;
    }
}

struct pen display_bar(struct display *display, int row)
{
    const int margin = display->columns > 2 ? 1 : 0;

    fill(display, (dusk_rect){0, row, display->columns, 1}, STYLE_TEXT, ' ');
    return (struct pen){display, margin, row, display->columns - margin};
}

static void draw_frame(struct display *display, dusk_rect box)
{
    const int right = box.x + box.width - 1;
    const int bottom = box.y + box.height - 1;
    const uint32_t level = display_glyph(display, U'─', '-');
    const uint32_t upright = display_glyph(display, U'│', '|');

    fill(display, (dusk_rect){box.x, box.y, box.width, 1}, STYLE_BORDER, level);
    fill(display, (dusk_rect){box.x, bottom, box.width, 1}, STYLE_BORDER, level);
    fill(display, (dusk_rect){box.x, box.y, 1, box.height}, STYLE_BORDER, upright);
    fill(display, (dusk_rect){right, box.y, 1, box.height}, STYLE_BORDER, upright);
    display_put(display, box.x, box.y, STYLE_BORDER, display_glyph(display, U'┌', '+'));
    display_put(display, right, box.y, STYLE_BORDER, display_glyph(display, U'┐', '+'));
    display_put(display, box.x, bottom, STYLE_BORDER, display_glyph(display, U'└', '+'));
    display_put(display, right, bottom, STYLE_BORDER, display_glyph(display, U'┘', '+'));
}

static dusk_rect draw_panel(struct display *display, int columns, int rows, const char *title,
                            bool aside)
{
    dusk_rect box = {.width = min_int(columns + 2 * PANEL_MARGIN, display->columns),
                     .height = min_int(rows + 2, display->rows)};

    box.x = (display->columns - box.width) / (aside ? 1 : 2);
    box.y = (display->rows - box.height) / 2;
    fill(display, box, STYLE_TEXT, ' ');
    if (box.width <= 2 * PANEL_MARGIN || box.height <= 2)
        return box; /* the words matter more than the frame */

    const dusk_rect inside = {box.x + PANEL_MARGIN, box.y + 1, box.width - 2 * PANEL_MARGIN,
                              box.height - 2};
    draw_frame(display, box);
    if (title) {
        struct pen pen = display_pen(display, inside, -1);

        pen_glyph(&pen, STYLE_TITLE, ' ');
        pen_text(&pen, STYLE_TITLE, title);
        pen_glyph(&pen, STYLE_TITLE, ' ');
    }
    return inside;
}

dusk_rect display_panel(struct display *display, int columns, int rows, const char *title)
{
    return draw_panel(display, columns, rows, title, false);
}

dusk_rect display_side_panel(struct display *display, int columns, int rows, const char *title)
{
    return draw_panel(display, columns, rows, title, true);
}

struct pen display_pen(struct display *display, dusk_rect area, int row)
{
    return (struct pen){display, area.x, area.y + row, area.x + area.width};
}

static bool is_key_mark(char byte)
{
    return byte == DISPLAY_KEY_START || byte == DISPLAY_KEY_END;
}

/* Finds where the row that starts at `text` ends, and returns where the next one starts. */
static const char *break_row(const char *text, int width, const char **end)
{
    const char *space = NULL;

    for (int used = 0;; used++) {
        while (is_key_mark(*text))
            text++;
        *end = text;
        if (*text == '\n')
            return text + 1;
        const uint32_t glyph = text_next_glyph(&text);

        if (glyph == 0)
            return text;
        if (glyph == ' ')
            space = *end;
        if (used >= width && used > 0) {
            if (!space)
                return *end;
            *end = text = space;
            text_next_glyph(&text);
            return text;
        }
    }
}

int display_paragraph(struct display *display, dusk_rect area, enum style style, const char *text)
{
    bool key = false;
    int row = 0;

    for (; *text; row++) {
        const char *end = NULL;
        const char *next = break_row(text, area.width, &end);
        struct pen pen = display_pen(display, area, row);

        while (row < area.height && text < end) {
            if (is_key_mark(*text))
                key = *text++ == DISPLAY_KEY_START;
            else
                pen_glyph(&pen, key ? STYLE_KEY : style, text_next_glyph(&text));
        }
        text = next;
    }
    return row;
}

int pen_room(const struct pen *pen)
{
    return pen->column < pen->end ? pen->end - pen->column : 0;
}

void pen_glyph(struct pen *pen, enum style style, uint32_t glyph)
{
    if (pen_room(pen) > 0)
        display_put(pen->display, pen->column++, pen->row, style, glyph);
}

void pen_text(struct pen *pen, enum style style, const char *text)
{
    uint32_t glyph = text_next_glyph(&text);

    while (glyph != 0 && pen_room(pen) > 0) {
        const uint32_t next = text_next_glyph(&text);
        const bool cut = next != 0 && pen_room(pen) == 1;

        pen_glyph(pen, style, cut ? display_glyph(pen->display, U'…', '~') : glyph);
        glyph = next;
    }
}

bool pen_hint(struct pen *pen, const char *key, const char *label)
{
    if (text_columns(key) + 1 + text_columns(label) > (size_t)pen_room(pen))
        return false;
    pen_text(pen, STYLE_KEY, key);
    pen_glyph(pen, STYLE_TEXT, ' ');
    pen_text(pen, STYLE_TEXT, label);
    pen->column += HINT_GAP;
    return true;
}

void pen_field(struct pen *pen, const char *text)
{
    for (size_t left = text_columns(text); left > 0 && left >= (size_t)pen_room(pen); left--)
        text_next_glyph(&text);
    pen_text(pen, STYLE_TITLE, text);
    pen_glyph(pen, STYLE_KEY, display_glyph(pen->display, U'█', '_'));
}

struct pen pen_split(struct pen *pen, int columns)
{
    struct pen tail = *pen;

    tail.column = pen->end - min_int(columns, pen_room(pen));
    pen->end = tail.column;
    return tail;
}
