#include "app/session.h"

#include "app/atlas.h"
#include "app/explored.h"
#include "app/parts.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_COLUMNS = 80, DEFAULT_ROWS = 24 };

/* ---- For the other parts ---- */

enum mode session_mode(const struct session *s)
{
    if (editor_building(s->visit->editor))
        return MODE_BUILD;
    return s->visit->settings.game.master ? MODE_MASTER : MODE_PLAY;
}

int session_map_rows(const struct session *s)
{
    return s->setup.bare || s->setup.rows == 1 ? s->setup.rows : s->setup.rows - 1;
}

bool session_paused(const struct session *s)
{
    return s->panel || editor_prompting(s->visit->editor);
}

void session_choose(struct session *s, enum setting setting, float value)
{
    overrides_put(&s->chosen, setting, value);
    visit_settle(s->visit);
}

void session_notify(struct session *s, enum style style, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(s->notice, sizeof s->notice, format, arguments);
    va_end(arguments);
    s->notice_style = style;
    s->notice_after = game_status(s->visit->game).messages;
}

void session_show(struct session *s, const struct panel *panel)
{
    s->panel = panel;
    s->panel_since = s->now;
    s->panel_top = s->panel_more = 0;
    s->panel_area = (dusk_rect){0};
    s->changed = true;
}

/* ---- From map to map ---- */

static void enter(struct session *s, struct visit *visit)
{
    struct error error;
    bool resumed = false;

    s->visit = visit;
    s->arriving = true;
    s->pointer = (struct pointer){0};
    s->region = (struct region){0};
    s->notice[0] = '\0';
    session_resize(s, s->setup.columns, s->setup.rows);
    if (visit->map->warning)
        session_notify(s, STYLE_WARNING, "%s", visit->map->warning);
    if (!explored_resume(visit, &resumed, &error))
        session_notify(s, STYLE_WARNING, "%s", error.text);
    else if (resumed)
        session_notify(s, STYLE_TEXT, "You are back where you left off.");

    const bool introduce =
        visit->map->rules.intro && !resumed && !s->setup.bare && !editor_prompting(visit->editor);

    session_show(s, introduce ? &intro_panel : NULL);
}

/* A NULL destination is the map that the session started on. */
static void travel(struct session *s, const char *destination)
{
    struct error error;
    const bool kept = explored_keep(s->visit, &error);
    struct visit *next = visit_open(&s->setup, &s->chosen, s->visit, destination, &error);

    if (next) {
        visit_free(s->visit);
        s->travelled = destination != NULL;
        enter(s, next);
    }
    if (!next || !kept)
        session_notify(s, STYLE_WARNING, "%s", error.text);
}

static void finish_leaving(struct session *s)
{
    const enum leaving why = s->leaving;

    s->leaving = LEAVING_NOT;
    if (why == LEAVING_FOR_GOOD)
        s->over = true;
    else
        travel(s, why == LEAVING_BY_STAIRS ? s->destination : NULL);
}

void session_leave(struct session *s, enum leaving why)
{
    s->leaving = why;
    session_show(s, NULL);
    if (editor_may_leave(s->visit->editor))
        finish_leaving(s);
}

/* Acts on whatever the last event, or the time just passed, has brought about. */
static void follow_up(struct session *s)
{
    if (s->leaving != LEAVING_NOT && editor_released(s->visit->editor))
        finish_leaving(s);
    if (editor_prompting(s->visit->editor))
        return;
    s->leaving = LEAVING_NOT;

    const struct game_status status = game_status(s->visit->game);

    if (status.destination) {
        free(s->destination);
        s->destination = strdup(status.destination);
        game_stay(s->visit->game);
        if (s->destination)
            session_leave(s, LEAVING_BY_STAIRS);
    } else if (status.outcome != GAME_PLAYING && !s->panel && session_mode(s) != MODE_BUILD) {
        session_show(s, &ending_panel);
    }
}

/* ---- Opening and closing ---- */

struct session_setup session_setup_default(void)
{
    return (struct session_setup){.atlas = atlas_folder(NULL),
                                  .colors = DUSK_COLORS_256,
                                  .glyphs = DUSK_GLYPHS_BLOCKS,
                                  .seed = 1,
                                  .columns = DEFAULT_COLUMNS,
                                  .rows = DEFAULT_ROWS};
}

static bool take_position(struct session *s, struct error *error)
{
    const struct session_setup *setup = &s->setup;
    struct game *game = s->visit->game;
    const struct level *level = &s->visit->map->levels.items[game_level(game)];

    if (setup->placed && !game_place(game, setup->at.x, setup->at.y))
        return error_at(error, atlas_label(setup->map), 0,
                        "nobody can stand at %d,%d: it is solid, or outside the %dx%d tiles",
                        setup->at.x, setup->at.y, level->width, level->height);
    if (setup->aimed)
        game_aim(game, setup->aim);
    return true;
}

struct session *session_open(const struct session_setup *setup, struct error *error)
{
    struct session *s = calloc(1, sizeof *s);

    if (!s) {
        error_no_memory(error);
        return NULL;
    }
    s->setup = *setup;
    if (!setup->config) {
        config_init(&s->no_config);
        s->setup.config = &s->no_config;
    }
    s->keymap = &s->setup.config->keymap;

    struct visit *visit = visit_open(&s->setup, &s->chosen, NULL, NULL, error);

    if (visit)
        enter(s, visit);
    if (!visit || !take_position(s, error)) {
        session_free(s);
        return NULL;
    }
    if (setup->blank)
        editor_build(visit->editor, true);
    s->setup.blank = false; /* to come back to it is to open what was saved */
    return s;
}

void session_preserve(struct session *s, struct buffer *farewell)
{
    const char *rescue = editor_rescue(s->visit->editor);
    struct error error;

    if (rescue)
        buffer_printf(farewell, "duskcast: %s\n", rescue);
    if (!explored_keep(s->visit, &error))
        buffer_printf(farewell, "duskcast: what was explored is not kept: %s\n", error.text);
}

void session_free(struct session *s)
{
    if (!s)
        return;
    visit_free(s->visit);
    dusk_palette_free(s->palette);
    free(s->display.cells);
    free(s->display.touched);
    free(s->destination);
    free(s);
}

/* ---- Events and time ---- */

void session_resize(struct session *s, int columns, int rows)
{
    s->setup.columns = columns;
    s->setup.rows = rows;
    game_resize(s->visit->game, columns, session_map_rows(s));
    s->changed = true;
}

void session_set_terminal(struct session *s, dusk_colors colors, dusk_glyphs glyphs)
{
    s->setup.colors = colors;
    s->setup.glyphs = glyphs;
    visit_settle(s->visit);
    s->changed = true;
}

static void take_input(struct session *s, const term_event *event)
{
    const enum action action = event->kind == TERM_KEY
                                   ? keymap_action(s->keymap, session_mode(s), event->key)
                                   : ACTION_NONE;

    if (event->kind == TERM_KEY || event->kind == TERM_PRESS) {
        s->notice[0] = '\0';
        s->unfocused = false; /* in case its return went unreported */
        if (action != s->confirming)
            s->confirming = ACTION_NONE;
    }
    if (action == ACTION_REDRAW)
        s->repaint = true;
    else if (s->panel)
        s->panel->event(s, event, action);
    else
        controls_event(s, event, action);
    follow_up(s);
}

void session_event(struct session *s, const term_event *event)
{
    switch (event->kind) {
    case TERM_READY:
        return;
    case TERM_TERMINATE:
        s->over = true;
        return;
    case TERM_FOCUS_OUT:
        s->unfocused = true;
        return;
    case TERM_FOCUS_IN:
    case TERM_RESUMED:
        s->unfocused = false;
        break;
    case TERM_RESIZE:
        break;
    case TERM_KEY:
    case TERM_PRESS:
    case TERM_DRAG:
    case TERM_RELEASE:
    case TERM_MOTION:
    case TERM_WHEEL:
        take_input(s, event);
        break;
    }
    s->last_input = s->now;
    s->changed = true;
}

void session_advance(struct session *s, double seconds)
{
    s->now += seconds;
    if (!session_paused(s))
        game_advance(s->visit->game, seconds);
    if (editor_tick(s->visit->editor, s->now))
        s->changed = true;
    follow_up(s);
}

double session_rest(const struct session *s)
{
    return s->changed ? 0 : fmax(0, s->stale_at - s->now);
}

bool session_changed(const struct session *s)
{
    return s->changed;
}

double session_chores(const struct session *s)
{
    return editor_rest(s->visit->editor, s->now);
}

/* ---- Asking ---- */

bool session_over(const struct session *s)
{
    return s->over;
}

bool session_wants_repaint(struct session *s)
{
    const bool wanted = s->repaint;

    s->repaint = false;
    return wanted;
}

const struct settings *session_settings(const struct session *s)
{
    return &s->visit->settings;
}

struct game *session_game(struct session *s)
{
    return s->visit->game;
}

const struct map *session_map(const struct session *s)
{
    return s->visit->map;
}
