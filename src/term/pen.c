#include "term/pen.h"

#include "term/look.h"

#include <stdio.h>

/* SGR parameters. */
enum { BOLD = 1, NOT_BOLD = 22, FG = 30, BG = 40, BRIGHT_FG = 90, BRIGHT_BG = 100 };

#define SPELL(word, ...)                                                                           \
    ((word).size = (uint8_t)snprintf((word).text, sizeof(word).text, __VA_ARGS__))

static void spell_basic(pen_words *words, int index, bool bright)
{
    int hue = index & 7;
    bool light = index & 8;
    if (bright)
        SPELL(words->fg.basic[index], "%d;", (light ? BRIGHT_FG : FG) + hue);
    else
        SPELL(words->fg.basic[index], "%d;%d;", light ? BOLD : NOT_BOLD, FG + hue);
    SPELL(words->bg.basic[index], "%d;", (light && bright ? BRIGHT_BG : BG) + hue);
}

/* The number goes between two strings. A word may be full, which leaves no room for a NUL. */
static pen_word spell_around(const char *before, int number, const char *after)
{
    char text[2 * sizeof(pen_word)] = {0};
    pen_word word = {.size = (uint8_t)snprintf(text, sizeof text, "%s%d%s", before, number, after)};
    memcpy(word.text, text, sizeof word.text);
    return word;
}

/* A move of the cursor, for which `key`, unless it is 0, may be repeated instead. */
static pen_word spell_step(int count, char final, char key)
{
    pen_word word = spell_around("\033[", count, (char[]){final, '\0'});
    if (count == 1)
        SPELL(word, "\033[%c", final);
    if (key && count < word.size) {
        memset(word.text, key, sizeof word.text);
        word.size = (uint8_t)count;
    }
    return word;
}

void pen_moves_init(pen_words *words, int columns, int rows, unsigned controls)
{
    const pen_word barred = {.size = UINT8_MAX}; /* never the shorter way */
    const bool steps = controls & PAINTER_STEP;
    const char feed = controls & PAINTER_FEED ? '\n' : 0;
    pen_word *row = &words->moves[PEN_ROW];
    pen_word *column = &words->moves[PEN_COLUMN];
    pen_word *down = &words->moves[PEN_DOWN];
    pen_word *across = &words->moves[PEN_ACROSS];

    for (int i = 0; i < rows; i++) {
        row[i] = spell_around("\033[", i + 1, "");
        down[i] = steps ? spell_step(i, 'B', feed) : barred;
        down[-i] = steps ? spell_step(i, 'A', 0) : barred;
        down[i - PEN_NOWHERE] = barred;
    }
    for (int i = 0; i < columns; i++) {
        column[i] = spell_around(";", i + 1, "H");
        across[i] = steps ? spell_step(i, 'C', 0) : barred;
        across[-i - 1] = steps ? spell_step(i + 1, 'D', '\b') : barred;
    }
    /* What is left out of an address is 1. */
    SPELL(row[0], "\033[");
    SPELL(column[0], "H");
    down->size = across->size = 0;
}

static void spell_letters(pen_words *words, uint16_t first, uint16_t last)
{
    for (uint16_t glyph = first; glyph <= last; glyph++) {
        pen_letter *letter = &words->letters[glyph & UINT8_MAX];
        char *second = term_put_character(letter->twice, glyph);
        term_put_character(second, glyph);
        letter->glyph = glyph;
        letter->size = (uint8_t)(second - letter->twice);
    }
}

void pen_words_init(pen_words *words, dusk_colors colors, unsigned controls)
{
    spell_letters(words, 0, '~');
    spell_letters(words, LOOK_UPPER_HALF, LOOK_LAST_BLOCK);
    for (int i = 0; i <= UINT8_MAX; i++)
        SPELL(words->number[i], "%d;", i);

    words->colors = colors;
    SPELL(words->fg.prefix, colors == DUSK_COLORS_TRUE ? "38;2;" : "38;5;");
    SPELL(words->bg.prefix, colors == DUSK_COLORS_TRUE ? "48;2;" : "48;5;");
    for (int i = 0; i < 16; i++)
        spell_basic(words, i, controls & PAINTER_BRIGHT);
}
