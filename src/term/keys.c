#include "term/keys.h"

#include "term/text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *name;
    term_key key;
} key_name;

/* Each list ends in an empty row. Of two names for a key, the first is written. */
static const key_name names[] = {
    {"Space", ' '},
    {"Esc", KEYS_ESCAPE},
    {"Escape", KEYS_ESCAPE},
    {"Enter", KEYS_ENTER},
    {"Return", KEYS_ENTER},
    {"Tab", KEYS_TAB},
    {"Backspace", KEYS_BACKSPACE},
    {"Up", KEYS_UP},
    {"Down", KEYS_DOWN},
    {"Left", KEYS_LEFT},
    {"Right", KEYS_RIGHT},
    {"Home", KEYS_HOME},
    {"End", KEYS_END},
    {"PgUp", KEYS_PAGE_UP},
    {"PageUp", KEYS_PAGE_UP},
    {"PgDn", KEYS_PAGE_DOWN},
    {"PageDown", KEYS_PAGE_DOWN},
    {"Center", KEYS_CENTER},
    {"Centre", KEYS_CENTER},
    {"Insert", KEYS_INSERT},
    {"Ins", KEYS_INSERT},
    {"Delete", KEYS_DELETE},
    {"Del", KEYS_DELETE},
    {"F1", KEYS_F1},
    {"F2", KEYS_F1 + 1},
    {"F3", KEYS_F1 + 2},
    {"F4", KEYS_F1 + 3},
    {"F5", KEYS_F1 + 4},
    {"F6", KEYS_F1 + 5},
    {"F7", KEYS_F1 + 6},
    {"F8", KEYS_F1 + 7},
    {"F9", KEYS_F1 + 8},
    {"F10", KEYS_F1 + 9},
    {"F11", KEYS_F1 + 10},
    {"F12", KEYS_F12},
    {0},
};

static const key_name prefixes[] = {
    {"Ctrl-", KEYS_CTRL},   {"Ctrl+", KEYS_CTRL},   {"Control-", KEYS_CTRL}, {"C-", KEYS_CTRL},
    {"^", KEYS_CTRL},       {"Alt-", KEYS_ALT},     {"Alt+", KEYS_ALT},      {"M-", KEYS_ALT},
    {"Shift-", KEYS_SHIFT}, {"Shift+", KEYS_SHIFT}, {"S-", KEYS_SHIFT},      {0},
};

enum { CASE_BIT = 0x20, CONTROL_BIT = 0x40, DEL = 0x7F };

static bool is_letter(uint32_t c)
{
    return (c | CASE_BIT) >= 'a' && (c | CASE_BIT) <= 'z';
}

term_key keys_from_character(uint32_t character)
{
    switch (character) {
    case '\033':
        return KEYS_ESCAPE;
    case '\r':
    case '\n':
        return KEYS_ENTER;
    case '\t':
        return KEYS_TAB;
    case '\b':
    case DEL:
        return KEYS_BACKSPACE;
    default:
        break;
    }
    if (character > 0 && character < ' ') {
        uint32_t plain = character | CONTROL_BIT;
        return KEYS_CTRL | (is_letter(plain) ? plain | CASE_BIT : plain);
    }
    return term_printable(character) ? character : 0;
}

static term_key parse_unmodified(const char *text, size_t length)
{
    for (const key_name *row = names; row->name; row++)
        if (strlen(row->name) == length && strncasecmp(row->name, text, length) == 0)
            return row->key;
    return keys_from_character(term_get_character(text, length));
}

/* A prefix needs something after it, so "^" alone is a character. */
static const key_name *find_prefix(const char *text, size_t length)
{
    for (const key_name *row = prefixes; row->name; row++)
        if (strlen(row->name) < length && strncasecmp(row->name, text, strlen(row->name)) == 0)
            return row;
    return NULL;
}

term_key keys_parse(const char *text, size_t length)
{
    term_key modifiers = 0;
    for (const key_name *prefix; (prefix = find_prefix(text, length));) {
        modifiers |= prefix->key;
        text += strlen(prefix->name);
        length -= strlen(prefix->name);
    }

    term_key key = parse_unmodified(text, length);
    if (!is_letter(key))
        return key ? key | modifiers : 0;

    /* Give what a terminal would: it sends Ctrl-I as Tab, and Shift-a as A. */
    if (modifiers & KEYS_CTRL)
        key = keys_from_character(key % CASE_BIT);
    else if (modifiers & KEYS_SHIFT)
        key &= ~(term_key)CASE_BIT;
    return key | (modifiers & KEYS_ALT);
}

term_key keys_next(const char **text)
{
    const char *start = *text;
    size_t length = strnlen(start, term_character_size((uint8_t)start[0]));
    size_t brackets = 0;

    if (start[0] == '<' && (is_letter((uint8_t)start[1]) || start[1] == '^')) {
        size_t inside = strcspn(start + 1, "<>");
        if (start[1 + inside] == '>') {
            length = inside;
            brackets = 1;
        }
    }
    term_key key = keys_parse(start + brackets, length);
    if (key)
        *text += length + 2 * brackets;
    return key;
}

const char *keys_name(term_key key, char name[KEYS_NAME_SIZE])
{
    term_key plain = key & ~(term_key)KEYS_MODIFIERS;
    if ((key & KEYS_CTRL) && is_letter(plain))
        plain &= ~(term_key)CASE_BIT;

    const key_name *row = names;
    while (row->name && row->key != plain)
        row++;
    char character[5];
    *term_put_character(character, plain) = '\0';

    char *end = stpcpy(name, key & KEYS_CTRL ? "Ctrl-" : "");
    end = stpcpy(end, key & KEYS_ALT ? "Alt-" : "");
    end = stpcpy(end, key & KEYS_SHIFT ? "Shift-" : "");
    stpcpy(end, row->name ? row->name : character);
    return name;
}
