/* Joins the parts: bytes and signals become events, and frames become bytes when there is room. */
#include "term/term.h"

#include "term/haste.h"
#include "term/input.h"
#include "term/pace.h"
#include "term/signals.h"
#include "term/tty.h"
#include "term/wire.h"

#include <langinfo.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define BEGIN_FRAME "\033[?2026h"
#define END_FRAME "\033[?2026l"
#define STATUS_REQUEST "\033[5n"

/*
 * Many terminals that promise REP repeat only ASCII. So try a shade and four more of it, ask
 * where the cursor is, and wipe them. On the first row the answer would pass for a key.
 */
#define REPEAT_TRIAL "\033[2H░\033[4b\033[6n\r\033[K"
enum { TRIAL_ROW = 2, TRIAL_COLUMN = 6 }; /* from 1 */

/* Seconds. */
#define BURST_GAP 0.005      /* a burst of input is over after this much silence */
#define FAREWELL 2.0         /* to wait on a slow link before leaving */
#define SILENT_FAREWELL 0.25 /* and on a terminal that has never answered */

enum {
    BURST_SIZE = 256, /* bytes in one read: more than hands send between two frames */
    QUEUE_SIZE = 64,
};

struct term {
    wire wire;
    int columns, rows;
    painter *painter;
    dusk_colors colors;
    dusk_glyphs glyphs;
    bool trial_owed; /* terminfo promises REP, and it has not been tried */

    pace pace;
    haste haste;
    bool refused; /* TERM_READY is owed */

    input_decoder decoder;
    term_event queue[QUEUE_SIZE];
    size_t queued, taken;
};

double term_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* ---- Input ---- */

static void enqueue(term *t, input_events decoded)
{
    for (size_t i = 0; i < decoded.count; i++) {
        term_event event = decoded.events[i];
        if (event.kind == TERM_KEY)
            haste_press(&t->haste, t->wire.read_at);
        if (event.kind == TERM_READY)
            pace_answer(&t->pace, t->wire.read_at);
        else if (event.kind == TERM_MOTION && t->queued > t->taken &&
                 t->queue[t->queued - 1].kind == TERM_MOTION)
            t->queue[t->queued - 1] = event;
        else
            t->queue[t->queued++] = event;
    }
}

static void decode(term *t)
{
    if (t->taken == t->queued)
        t->taken = t->queued = 0;
    for (int byte; t->queued + INPUT_MAX_EVENTS <= QUEUE_SIZE && (byte = wire_take(&t->wire)) >= 0;)
        enqueue(t, input_feed(&t->decoder, (uint8_t)byte));
}

/* ---- Leaving and coming back ---- */

static void finish_sending(term *t)
{
    if (!wire_finish(&t->wire, FAREWELL))
        painter_forget(t->painter);
}

static void ask_status(term *t, const char *before)
{
    wire_send(&t->wire, before, (painter_output){"", 0}, STATUS_REQUEST);
}

/* Reads and drops the reports and answers still on their way, or the shell would get them. */
static void fall_silent(term *t)
{
    finish_sending(t);
    if (t->wire.gone)
        return;
    ask_status(t, TTY_REPORTS_OFF);
    finish_sending(t);

    int owed = t->pace.unanswered + 1;
    double start = term_now();
    while (!t->wire.gone) {
        for (int byte; (byte = wire_take(&t->wire)) >= 0;) {
            input_events decoded = input_feed(&t->decoder, (uint8_t)byte);
            if (decoded.count > 0 && decoded.events[0].kind == TERM_READY) {
                pace_answer(&t->pace, t->wire.read_at);
                owed--;
            }
        }
        double until = start + (t->pace.answers ? FAREWELL : SILENT_FAREWELL);
        if (owed <= 0 || term_now() >= until)
            break;
        wire_exchange(&t->wire, until);
    }
}

static void measure(term *t)
{
    tty_measure(&t->columns, &t->rows);
    painter_forget(t->painter);
}

/* Starts from a blank screen, and finds out whether the terminal answers status requests. */
static void greet(term *t)
{
    measure(t);
    t->pace = (pace){.rate = t->pace.rate};
    pace_send(&t->pace, 0, term_now());
    ask_status(t, "");
}

/* After SIGSTOP, which cannot be caught, the shell has had the screen without our leaving it. */
static void step_out(term *t, bool suspend)
{
    if (suspend)
        fall_silent(t);
    else
        finish_sending(t);
    tty_leave();
    if (suspend)
        signals_suspend();
    if (signals_ending())
        return; /* killed while stopped, and so in the background */
    tty_enter();
    signals_take(SIGNALS_CONTINUE);
    greet(t);
}

term *term_open(const char **reason)
{
    *reason = "the system is out of memory or descriptors";
    term *t = calloc(1, sizeof *t);
    if (!t)
        return NULL;
    t->wire.signal_fd = signals_install(tty_rescue);
    if (t->wire.signal_fd < 0)
        goto no_signals;
    t->wire.fd = tty_open(reason);
    if (t->wire.fd < 0)
        goto no_tty;
    t->colors = term_detect_colors(t);
    t->glyphs = term_detect_glyphs();
    t->trial_owed = tty_controls() & PAINTER_REPEAT;
    t->painter = painter_new(t->colors, tty_controls());
    if (!t->painter)
        goto no_painter;

    t->decoder.lookup = tty_key;
    greet(t);
    return t;

no_painter:
    tty_close();
no_tty:
    signals_remove();
no_signals:
    free(t);
    return NULL;
}

void term_close(term *t, const char *farewell)
{
    if (!t)
        return;
    if (tty_entered())
        fall_silent(t);
    tty_close();
    signals_remove();
    painter_free(t->painter);
    free(t);
    if (farewell)
        fputs(farewell, stderr);
    if (signals_ending())
        (void)raise(signals_ending());
}

/* ---- Events ---- */

static double ready_at(const term *t)
{
    return wire_sending(&t->wire) ? (double)INFINITY : pace_next(&t->pace);
}

static bool take_signal(term *t, term_event_kind *kind)
{
    bool suspend = signals_take(SIGNALS_SUSPEND);
    if (t->wire.gone || signals_ending()) {
        *kind = TERM_TERMINATE;
    } else if (suspend || signals_take(SIGNALS_CONTINUE)) {
        step_out(t, suspend);
        *kind = signals_ending() ? TERM_TERMINATE : TERM_RESUMED;
    } else if (signals_take(SIGNALS_RESIZE)) {
        measure(t);
        *kind = TERM_RESIZE;
    } else {
        return false;
    }
    return true;
}

/* A pty hands over a long burst in pieces; pausing for the next keeps it all in one frame. */
static double burst_end(const term *t)
{
    return t->wire.size >= BURST_SIZE ? t->wire.read_at + BURST_GAP : -(double)INFINITY;
}

static bool take_input(term *t, bool burst, term_event *event)
{
    decode(t);
    if (t->taken == t->queued)
        return false;
    bool may_be_replaced = t->taken + 1 == t->queued && t->queue[t->taken].kind == TERM_MOTION;
    if (burst && may_be_replaced && t->wire.taken == t->wire.size)
        return false;
    *event = t->queue[t->taken++];
    return true;
}

bool term_wait(term *t, double seconds, term_event *event)
{
    double deadline = term_now() + seconds;
    /* Timers are judged by when the last poll began, lest bytes that beat them lie unread. */
    double polled = -(double)INFINITY;
    for (;;) {
        *event = (term_event){.kind = TERM_READY};
        bool burst = polled < burst_end(t);
        if (take_signal(t, &event->kind) || take_input(t, burst, event))
            return true;

        double expiry = t->wire.read_at + input_patience(&t->decoder);
        if (polled >= expiry && !burst) {
            enqueue(t, input_expire(&t->decoder));
            continue;
        }
        double ready = t->refused ? ready_at(t) : (double)INFINITY;
        if (!burst && polled >= ready) {
            t->refused = false;
            return true;
        }
        if (!burst && polled >= deadline)
            return false;

        polled = term_now();
        wire_exchange(&t->wire, burst ? burst_end(t) : fmin(deadline, fmin(expiry, ready)));
    }
}

/* ---- Frames ---- */

bool term_ready(term *t)
{
    t->refused = term_now() < ready_at(t);
    return !t->refused;
}

/* The trial waits for blocks: a terminal that has only ASCII may take their bytes for controls. */
static bool trial_is_due(const term *t)
{
    return t->trial_owed && t->glyphs == DUSK_GLYPHS_BLOCKS && t->rows >= TRIAL_ROW &&
           t->columns >= TRIAL_COLUMN;
}

bool term_present(term *t, const painter_frame *frame)
{
    finish_sending(t);
    const char *opening = BEGIN_FRAME;
    if (trial_is_due(t)) {
        opening = BEGIN_FRAME REPEAT_TRIAL;
        t->trial_owed = false;
        painter_forget(t->painter);
    }
    painter_set_repeats(t->painter, t->decoder.cursor_column == TRIAL_COLUMN);
    const double now = term_now();
    painter_set_budget(t->painter,
                       fmin(pace_budget(&t->pace), haste_budget(&t->haste, frame, t->colors, now)));
    painter_output output;
    if (!painter_paint(t->painter, frame, &output))
        return false;
    if (output.size == 0 || t->wire.gone)
        return true;
    const size_t size = strlen(opening) + output.size + strlen(END_FRAME STATUS_REQUEST);
    haste_send(&t->haste, frame, size, now);
    const bool ask = pace_send(&t->pace, size, term_now());
    wire_send(&t->wire, opening, output, ask ? END_FRAME STATUS_REQUEST : END_FRAME);
    return true;
}

bool term_settled(const term *t)
{
    return painter_settled(t->painter);
}

void term_forget(term *t)
{
    painter_forget(t->painter);
}

/* ---- Settings ---- */

/* xterm itself has 256 colours, though it calls itself by a name that promises 8. */
static bool is_real_xterm(void)
{
    const char *name = getenv("TERM");
    const char *version = getenv("XTERM_VERSION");
    return name && strcmp(name, "xterm") == 0 && version && *version;
}

dusk_colors term_detect_colors(const term *t)
{
    (void)t; /* being open is what makes terminfo available */
    const char *refusal = getenv("NO_COLOR");
    const char *promise = getenv("COLORTERM");
    if (refusal && *refusal)
        return DUSK_COLORS_NONE;
    if (promise && (strcmp(promise, "truecolor") == 0 || strcmp(promise, "24bit") == 0))
        return DUSK_COLORS_TRUE;
    return is_real_xterm() ? DUSK_COLORS_256 : tty_colors();
}

dusk_glyphs term_detect_glyphs(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0 ? DUSK_GLYPHS_BLOCKS : DUSK_GLYPHS_ASCII;
}

void term_set_colors(term *t, dusk_colors colors)
{
    t->colors = colors;
    painter_set_colors(t->painter, colors);
}

void term_set_glyphs(term *t, dusk_glyphs glyphs)
{
    t->glyphs = glyphs;
}

void term_set_rate(term *t, double bytes_per_second)
{
    t->pace.rate = bytes_per_second;
}

int term_columns(const term *t)
{
    return t->columns;
}

int term_rows(const term *t)
{
    return t->rows;
}
