#include "app/render.h"

#include "app/cast.h"
#include "app/photo.h"
#include "app/script.h"
#include "map/bounds.h"
#include "term/term.h"

#include <math.h>
#include <stdlib.h>

/* Memory and adaptation need frames to be drawn along the way, though only the last is kept. */
static const double frame_seconds = 0.1;
static const double cast_frame_seconds = 0.05;

enum { WIDEST_PIXELS = 2048, WIDEST_TILES = 512 }; /* of a PNG that is given no size */

struct run {
    struct session *session;
    struct cast *cast; /* or NULL */
    painter_frame frame;
    double now;
    struct error *error;
};

static bool draw(struct run *run)
{
    if (!session_draw(run->session, &run->frame, run->error))
        return false;
    return !run->cast ||
           cast_frame(run->cast, run->now, &run->frame,
                      (dusk_colors)session_settings(run->session)->colors) ||
           error_no_memory(run->error);
}

static bool pass(struct run *run, double seconds)
{
    const double shortest = run->cast ? cast_frame_seconds : frame_seconds;
    const double negligible = 1e-6;

    if (run->cast && !draw(run))
        return false;
    while (seconds > negligible) {
        const double step = fmin(seconds, fmax(shortest, session_rest(run->session)));

        if (run->cast) /* a recording is being watched, so its flames never rest */
            session_event(run->session, &(term_event){.kind = TERM_FOCUS_IN});
        session_advance(run->session, step);
        run->now += step;
        seconds -= step;
        if (!draw(run))
            return false;
    }
    return true;
}

static bool play(struct run *run, const struct render_plan *plan)
{
    if (!draw(run))
        return false;
    for (const char *keys = plan->keys; *keys && !session_over(run->session);) {
        struct script_step step;

        if (!script_next(&keys, &step, run->error))
            return false;
        for (int i = 0; i < step.count; i++)
            session_event(run->session, &step.events[i]);
        if (!pass(run, step.seconds))
            return false;
    }
    /* A view draws a moment whole the second time, owing nothing to when frames fell. */
    return pass(run, plan->wait) && (run->now == 0 || draw(run));
}

static bool print(const struct run *run, struct buffer *output)
{
    painter *printer =
        painter_new((dusk_colors)session_settings(run->session)->colors, PAINTER_BRIGHT);
    painter_output lines;
    const bool printed = printer && painter_print(printer, &run->frame, &lines);

    if (printed)
        buffer_add(output, lines.bytes, lines.size);
    painter_free(printer);
    return printed || error_no_memory(run->error);
}

static bool finish(struct run *run, const struct render_plan *plan, struct buffer *output)
{
    switch (plan->format) {
    case RENDER_PNG:
        return photo_take(session_game(run->session), plan->scale, output, run->error);
    case RENDER_CAST:
        run->frame.exact = true;
        return cast_end(run->cast, run->now, &run->frame) || error_no_memory(run->error);
    case RENDER_ANSI:
    case RENDER_TEXT:
        break;
    }
    return print(run, output);
}

/* There is no terminal to ask, so the same command gives the same colours everywhere. */
static struct session_setup without_terminal(struct session_setup setup,
                                             const struct render_plan *plan)
{
    const char *no_color = getenv("NO_COLOR");

    setup.bare = !plan->bars || plan->format == RENDER_PNG;
    setup.colors = no_color && *no_color ? DUSK_COLORS_NONE : DUSK_COLORS_256;
    setup.glyphs = plan->format == RENDER_ANSI ? term_detect_glyphs() : DUSK_GLYPHS_BLOCKS;
    if (plan->format == RENDER_TEXT) {
        overrides_put(&setup.settings, SETTING_COLORS, DUSK_COLORS_NONE);
        setup.glyphs = DUSK_GLYPHS_ASCII;
    }
    /* With no past, memory would only fringe the shadows with its coarser samples. */
    if (plan->format == RENDER_PNG && *plan->keys == '\0' && plan->wait <= 0) {
        overrides_put(&setup.settings, SETTING_MEMORY, 0);
        overrides_put(&setup.settings, SETTING_EXPLORER, 0);
    }
    return setup;
}

/* Widens the view to whichever level the keys may end on, within a picture of sensible size. */
static void take_in_levels(struct session *session, const struct session_setup *setup, int scale)
{
    const int tiles = min_int(WIDEST_TILES, WIDEST_PIXELS / scale);
    const struct map *map = session_map(session);
    int columns = setup->columns;
    int rows = setup->rows;

    for (size_t i = 0; i < map->levels.count; i++) {
        columns = max_int(columns, 2 * min_int(map->levels.items[i].width, tiles));
        rows = max_int(rows, min_int(map->levels.items[i].height, tiles));
    }
    session_resize(session, columns, rows);
}

bool render(const struct session_setup *setup, const struct render_plan *plan,
            struct buffer *output, struct error *error)
{
    const struct session_setup headless = without_terminal(*setup, plan);
    struct run run = {.session = session_open(&headless, error), .error = error};
    struct cast cast = {.output = output};

    if (!run.session)
        return false;
    if (plan->format == RENDER_PNG && !plan->sized)
        take_in_levels(run.session, setup, plan->scale);
    if (plan->format == RENDER_CAST) {
        cast_begin(&cast, setup->columns, setup->rows, session_map(run.session)->title);
        run.cast = &cast;
    }
    const bool done = play(&run, plan) && finish(&run, plan, output);

    cast_free(&cast);
    session_free(run.session);
    return done;
}
