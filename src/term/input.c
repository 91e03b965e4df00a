/* The sequences are those of "XTerm Control Sequences", which other terminals follow. */
#include "term/input.h"

#include "term/keys.h"
#include "term/text.h"

#include <math.h>
#include <string.h>

#define ESCAPE_PATIENCE 0.025 /* seconds: short enough to feel like a key */
#define SEQUENCE_PATIENCE 1.0 /* long enough for a lost packet to be sent again */

enum {
    ESC = 0x1B,
    INTRODUCER_SIZE = 2, /* ESC [ or ESC O */
    MAX_PARAMETERS = 3,
    PARAMETER_LIMIT = 99999,
    OLD_MOUSE_SIZE = 6,
    OLD_MOUSE_BIAS = 32,
};

/* The first number of a mouse report. */
enum {
    MOUSE_BUTTON = 3,
    MOUSE_MODIFIER_SHIFT = 2,
    MOUSE_MOTION = 32,
    MOUSE_WHEEL = 64,
    MOUSE_EXTRA_BUTTON = 128,
};

/* By final byte, after CSI or SS3. */
static const term_key final_keys[128] = {
    ['A'] = KEYS_UP,
    ['B'] = KEYS_DOWN,
    ['C'] = KEYS_RIGHT,
    ['D'] = KEYS_LEFT,
    ['E'] = KEYS_CENTER,
    ['F'] = KEYS_END,
    ['H'] = KEYS_HOME,
    ['M'] = KEYS_ENTER,
    ['P'] = KEYS_F1,
    ['Q'] = KEYS_F1 + 1,
    ['R'] = KEYS_F1 + 2,
    ['S'] = KEYS_F1 + 3,
    ['Z'] = KEYS_SHIFT | KEYS_TAB,
};

/* By the number before a tilde. */
static const term_key tilde_keys[] = {
    [1] = KEYS_HOME,    [2] = KEYS_INSERT,    [3] = KEYS_DELETE,   [4] = KEYS_END,
    [5] = KEYS_PAGE_UP, [6] = KEYS_PAGE_DOWN, [7] = KEYS_HOME,     [8] = KEYS_END,
    [11] = KEYS_F1,     [12] = KEYS_F1 + 1,   [13] = KEYS_F1 + 2,  [14] = KEYS_F1 + 3,
    [15] = KEYS_F1 + 4, [17] = KEYS_F1 + 5,   [18] = KEYS_F1 + 6,  [19] = KEYS_F1 + 7,
    [20] = KEYS_F1 + 8, [21] = KEYS_F1 + 9,   [23] = KEYS_F1 + 10, [24] = KEYS_F12,
};

static void emit(input_events *out, term_event event)
{
    out->events[out->count++] = event;
}

static void emit_key(input_events *out, term_key key, term_key modifiers)
{
    if (key)
        emit(out, (term_event){.kind = TERM_KEY, .key = key | modifiers});
}

/* Keys and the mouse both order their bits shift, alt, control. */
static term_key modifiers_from_bits(int bits)
{
    return ((term_key)bits * KEYS_SHIFT) & KEYS_MODIFIERS;
}

/* ---- The mouse ---- */

/* Presses or releases a button, unless it is so already. */
static void set_button(input_decoder *d, input_events *out, term_event event, bool down)
{
    unsigned bit = 1U << event.button;
    if (down == ((d->held & bit) != 0))
        return;
    d->held ^= bit;
    event.kind = down ? TERM_PRESS : TERM_RELEASE;
    emit(out, event);
}

static void release_all(input_decoder *d, input_events *out, term_event event)
{
    for (event.button = TERM_BUTTON_LEFT; event.button <= TERM_BUTTON_RIGHT; event.button++)
        set_button(d, out, event, false);
}

/* tmux loses presses and releases, so each report first puts right what it shows to be missing. */
static void decode_mouse(input_decoder *d, input_events *out, const int report[3], bool released)
{
    static const term_button buttons[] = {TERM_BUTTON_LEFT, TERM_BUTTON_MIDDLE, TERM_BUTTON_RIGHT,
                                          TERM_BUTTON_NONE};
    static const int turns[] = {1, -1, 0, 0}; /* the last two are sideways */
    int code = report[0];
    if (code < 0 || code >= MOUSE_EXTRA_BUTTON)
        return;

    term_event event = {
        .key = modifiers_from_bits(code >> MOUSE_MODIFIER_SHIFT),
        .column = report[1] > 0 ? report[1] - 1 : 0,
        .row = report[2] > 0 ? report[2] - 1 : 0,
    };
    if (code & MOUSE_WHEEL) {
        event.kind = TERM_WHEEL;
        event.wheel = turns[code & MOUSE_BUTTON];
        if (event.wheel != 0 && !released)
            emit(out, event);
        return;
    }

    event.button = buttons[code & MOUSE_BUTTON];
    if (event.button == TERM_BUTTON_NONE) {
        release_all(d, out, event);
    } else if (code & MOUSE_MOTION) {
        set_button(d, out, event, true);
    } else {
        set_button(d, out, event, released);
        set_button(d, out, event, !released);
    }
    if (code & MOUSE_MOTION) {
        event.kind = event.button == TERM_BUTTON_NONE ? TERM_MOTION : TERM_DRAG;
        emit(out, event);
    }
}

static void feed_old_mouse(input_decoder *d, input_events *out, uint8_t byte)
{
    d->pending[d->size++] = (char)byte;
    if (d->size < OLD_MOUSE_SIZE)
        return;
    int report[3];
    for (int i = 0; i < 3; i++)
        report[i] = (uint8_t)d->pending[INTRODUCER_SIZE + 1 + i] - OLD_MOUSE_BIAS;
    d->state = INPUT_GROUND;
    decode_mouse(d, out, report, false);
}

/* ---- Control sequences ---- */

/* Reads numbers between semicolons, and returns how many. A negative one is 0. */
static int parse_parameters(const char *text, int values[MAX_PARAMETERS])
{
    int count = 0;
    bool negative = false;
    for (; *text && count < MAX_PARAMETERS; text++) {
        if (*text == ';') {
            count++;
            negative = false;
        } else if (*text == '-') {
            negative = true;
        } else if (*text >= '0' && *text <= '9' && !negative && values[count] <= PARAMETER_LIMIT) {
            values[count] = values[count] * 10 + (*text - '0');
        }
    }
    return count + 1;
}

static term_key sequence_key(const input_decoder *d, char final, int number)
{
    enum { KEYPAD_OFFSET = 'p' - '0' };
    term_key key = final_keys[(uint8_t) final];
    if (final == '~' && (size_t)number < sizeof tilde_keys / sizeof *tilde_keys)
        key = tilde_keys[number];
    else if (d->pending[1] == 'O' && final >= 'j' && final <= 'y')
        key = (term_key)(final - KEYPAD_OFFSET);
    else if (d->pending[INTRODUCER_SIZE] == '[')
        key = 0;
    return key || !d->lookup ? key : d->lookup(d->pending);
}

static void finish_sequence(input_decoder *d, input_events *out, char final)
{
    const char *body = d->pending + INTRODUCER_SIZE;
    int values[MAX_PARAMETERS] = {0};
    int count = parse_parameters(body, values);

    if (body[0] == '<') {
        if (count == MAX_PARAMETERS && (final == 'M' || final == 'm'))
            decode_mouse(d, out, values, final == 'm');
    } else if (strcmp(d->pending, "\033[M") == 0) {
        d->state = INPUT_OLD_MOUSE;
    } else if (strcmp(d->pending, "\033[0n") == 0) {
        emit(out, (term_event){.kind = TERM_READY});
    } else if (final == 'R' && count == 2 && values[0] > 1) { /* on row 1, it is F3 */
        d->cursor_column = values[1];
    } else if (strcmp(d->pending, "\033[I") == 0) {
        emit(out, (term_event){.kind = TERM_FOCUS_IN});
    } else if (strcmp(d->pending, "\033[O") == 0) {
        emit(out, (term_event){.kind = TERM_FOCUS_OUT});
    } else {
        emit_key(out, sequence_key(d, final, values[0]),
                 values[1] > 0 ? modifiers_from_bits(values[1] - 1) : 0);
    }
}

static void feed_sequence(input_decoder *d, input_events *out, uint8_t byte)
{
    /* The Linux console's F1 is ESC [ [ A, and some of rxvt's keys end in a dollar. */
    bool final = (byte >= '@' || byte == '$') && !(byte == '[' && d->size == INTRODUCER_SIZE);
    bool fits = d->size + 1 < INPUT_MAX_SEQUENCE;
    if (fits) {
        d->pending[d->size++] = (char)byte;
        d->pending[d->size] = '\0';
    }
    if (final)
        d->state = INPUT_GROUND;
    if (final && fits)
        finish_sequence(d, out, (char)byte);
}

static void begin_sequence(input_decoder *d, char introducer)
{
    d->state = INPUT_SEQUENCE;
    d->pending[0] = ESC;
    d->pending[1] = introducer;
    d->size = INTRODUCER_SIZE;
}

/* ---- Characters ---- */

static void feed_character(input_decoder *d, input_events *out, uint8_t byte)
{
    d->pending[d->size++] = (char)byte;
    if (d->size < term_character_size((uint8_t)d->pending[0]))
        return;
    d->state = INPUT_GROUND;
    emit_key(out, keys_from_character(term_get_character(d->pending, d->size)), d->modifiers);
}

static void feed_ground(input_decoder *d, input_events *out, uint8_t byte, term_key modifiers)
{
    d->size = 0;
    d->modifiers = modifiers;
    d->state = byte == ESC ? INPUT_ESCAPE : INPUT_CHARACTER;
    if (byte != ESC)
        feed_character(d, out, byte);
}

/* Returns false if the byte is no part of what was under way. */
static bool continue_pending(input_decoder *d, input_events *out, uint8_t byte)
{
    switch (d->state) {
    case INPUT_GROUND:
        return false;
    case INPUT_CHARACTER:
        if (!term_is_trailing(byte))
            return false;
        feed_character(d, out, byte);
        return true;
    case INPUT_ESCAPE:
        if (byte == '[' || byte == 'O')
            begin_sequence(d, (char)byte);
        else if (byte == ESC)
            emit_key(out, KEYS_ESCAPE, 0);
        else
            feed_ground(d, out, byte, KEYS_ALT);
        return true;
    case INPUT_ESCAPE_GIVEN:
        if (byte != '[')
            return false;
        begin_sequence(d, '[');
        d->state = INPUT_LATE_BRACKET;
        return true;
    case INPUT_LATE_BRACKET:
    case INPUT_SEQUENCE:
        if (byte < ' ' || byte > '~') {
            if (d->state == INPUT_LATE_BRACKET)
                emit_key(out, '[', 0);
            return false;
        }
        d->state = INPUT_SEQUENCE;
        feed_sequence(d, out, byte);
        return true;
    case INPUT_OLD_MOUSE:
        feed_old_mouse(d, out, byte);
        return true;
    }
    return false;
}

input_events input_feed(input_decoder *decoder, uint8_t byte)
{
    input_events out = {.count = 0};
    if (!continue_pending(decoder, &out, byte))
        feed_ground(decoder, &out, byte, 0);
    return out;
}

double input_patience(const input_decoder *decoder)
{
    if (decoder->state == INPUT_GROUND || decoder->state == INPUT_ESCAPE_GIVEN)
        return (double)INFINITY;
    if (decoder->state == INPUT_ESCAPE || decoder->state == INPUT_LATE_BRACKET)
        return ESCAPE_PATIENCE;
    return SEQUENCE_PATIENCE;
}

input_events input_expire(input_decoder *decoder)
{
    input_events out = {.count = 0};
    if (decoder->state == INPUT_ESCAPE)
        emit_key(&out, KEYS_ESCAPE, 0);
    else if (decoder->state == INPUT_LATE_BRACKET)
        emit_key(&out, '[', 0);
    decoder->state = decoder->state == INPUT_ESCAPE ? INPUT_ESCAPE_GIVEN : INPUT_GROUND;
    return out;
}
