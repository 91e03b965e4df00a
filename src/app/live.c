#include "app/live.h"

#include "term/term.h"

#include <math.h>
#include <stdio.h>

/* All in seconds. */
static const double input_interval = 1.0 / 120; /* between frames that answer input */
static const double burst_gap = 0.002;          /* pointer reports this close are one burst */
static const double longest_burst = 0.1;        /* after this, draw even if more are coming */
static const double settle_after = 0.25;        /* of rest; then send what was held back */

struct live {
    struct session *session;
    term *terminal;
    double now;        /* up to which the session has been told of the time */
    double last_frame; /* when it was sent */
    bool refused;      /* the link had no room for the frame that is due */
    painter_frame frame;
    int colors; /* as the terminal was last told */
};

static void catch_up(struct live *live)
{
    const double now = term_now();

    session_advance(live->session, now - live->now);
    live->now = now;
}

static void fit_screen(struct live *live)
{
    session_resize(live->session, term_columns(live->terminal), term_rows(live->terminal));
}

static void handle(struct live *live, const term_event *event)
{
    if (event->kind == TERM_RESUMED)
        live->now = term_now(); /* nothing creeps up on a suspended player */
    else
        catch_up(live);
    if (event->kind == TERM_RESIZE || event->kind == TERM_RESUMED)
        fit_screen(live);
    session_event(live->session, event);
}

/* Waits for input, and takes all that has come, so that a burst draws one frame. */
static void take_events(struct live *live, double wait)
{
    double deadline = HUGE_VAL;
    term_event event;

    while (!session_over(live->session) && live->now < deadline &&
           term_wait(live->terminal, wait, &event)) {
        handle(live, &event);
        deadline = fmin(deadline, live->now + longest_burst);
        wait = event.kind == TERM_MOTION || event.kind == TERM_DRAG ? burst_gap : 0;
    }
    catch_up(live);
}

/* Seconds until a new frame is due. */
static double until_frame(const struct live *live)
{
    const double interval = session_changed(live->session)
                                ? input_interval
                                : 1 / (double)session_settings(live->session)->fps;

    return fmax(session_rest(live->session), live->last_frame + interval - live->now);
}

/* Seconds until the last frame should be sent again, exactly, unless another comes first. */
static double until_exact(const struct live *live)
{
    if (term_settled(live->terminal))
        return HUGE_VAL;
    return live->last_frame + settle_after - live->now;
}

static void apply_settings(struct live *live)
{
    const struct settings *settings = session_settings(live->session);

    if (settings->colors != live->colors)
        term_set_colors(live->terminal, (dusk_colors)settings->colors);
    live->colors = settings->colors;
    term_set_glyphs(live->terminal, (dusk_glyphs)settings->glyphs);
    term_set_rate(live->terminal, (double)settings->rate);
    if (session_wants_repaint(live->session))
        term_forget(live->terminal);
}

/* Frames are dropped, never queued: while the link is full none is even drawn. */
static bool present(struct live *live, struct error *error)
{
    const bool fresh = until_frame(live) <= 0;

    live->refused = false;
    if (!fresh && until_exact(live) > 0)
        return true;
    apply_settings(live);
    live->refused = !term_ready(live->terminal);
    if (live->refused)
        return true;
    if (fresh && !session_draw(live->session, &live->frame, error))
        return false;
    live->frame.exact = !fresh;
    live->last_frame = live->now;
    return term_present(live->terminal, &live->frame) || error_no_memory(error);
}

static bool run(struct live *live, struct error *error)
{
    session_set_terminal(live->session, term_detect_colors(live->terminal), term_detect_glyphs());
    fit_screen(live);
    while (!session_over(live->session)) {
        if (!present(live, error))
            return false;
        const double due = live->refused ? HUGE_VAL : fmin(until_frame(live), until_exact(live));

        take_events(live, fmax(0, fmin(due, session_chores(live->session))));
    }
    return true;
}

bool live_play(struct session *session, struct error *error)
{
    const char *reason = NULL;
    struct live live = {.session = session,
                        .terminal = term_open(&reason),
                        .now = term_now(),
                        .last_frame = -HUGE_VAL,
                        .colors = SETTING_AUTO};
    struct buffer farewell = {0};

    if (!live.terminal)
        return error_set(error, "%s", reason);

    const bool played = run(&live, error);

    session_preserve(session, &farewell);
    term_close(live.terminal, farewell.items);
    buffer_free(&farewell);
    return played;
}
