/* A session's screen: the game's picture as cells, with bars and panels over it. */
#include "app/parts.h"

#include <math.h>
#include <string.h>

/* Ambient animation rests after this many seconds without input. */
static const double idle_after = 60;

static bool prepare_display(struct session *s)
{
    const struct settings *settings = &s->visit->settings;
    const dusk_colors colors = (dusk_colors)settings->colors;
    const dusk_glyphs glyphs = (dusk_glyphs)settings->glyphs;
    struct display *display = &s->display;

    if (!s->palette || s->palette_colors != settings->colors ||
        s->palette_glyphs != settings->glyphs) {
        dusk_palette_free(s->palette);
        s->palette = NULL;
        s->shaded = 0;
        if (dusk_palette_new(colors, glyphs, &s->palette) != DUSK_OK)
            return false;
        s->palette_colors = settings->colors;
        s->palette_glyphs = settings->glyphs;
        display_set_palette(display, s->palette, colors, glyphs);
    }
    if (display->columns != s->setup.columns || display->rows != s->setup.rows)
        s->shaded = 0;
    display->columns = s->setup.columns;
    display->rows = s->setup.rows;

    const size_t rows = (size_t)display->rows;

    return array_reserve((void *)&display->cells, &s->cell_capacity,
                         (size_t)display->columns * rows, sizeof *display->cells) &&
           array_reserve((void *)&display->touched, &s->strip_capacity,
                         (size_t)painter_strips(display->columns) * rows, sizeof *display->touched);
}

/* Shades the cells in which the picture has changed; or all, if they were not its own. */
static void draw_picture(struct session *s)
{
    const struct display *display = &s->display;
    dusk_view *view = game_view(s->visit->game);
    const dusk_picture picture = dusk_view_picture(view);
    const dusk_rect whole = {.width = display->columns, .height = session_map_rows(s)};
    const size_t strips = (size_t)(display_strip(display, 0, whole.height) - display->touched);
    size_t count = 0;
    const dusk_rect *parts = dusk_view_changes(view, &count);

    if (s->shaded != (uintptr_t)view || memchr(display->touched, TOUCHED_BY_WORDS, strips)) {
        parts = &whole;
        count = 1;
    }
    s->shaded = (uintptr_t)view;
    dusk_palette_update(s->palette, &picture, parts, count, display->cells);
    memset(display->touched, 0, strips);
    for (size_t i = 0; i < count; i++)
        display_touch(display, parts[i], TOUCHED_BY_PICTURE);
}

static void draw_words(struct session *s)
{
    if (s->pointer.steered)
        display_restyle(&s->display, s->pointer.column, s->pointer.row, STYLE_SELECTED);
    if (!s->setup.bare) {
        if (session_map_rows(s) < s->setup.rows)
            status_draw(s);
        editor_draw(s->visit->editor, &s->display);
    }
    if (s->panel && !(s->setup.bare && s->panel == &ending_panel))
        s->panel->draw(s);
}

static painter_camera camera_of(const struct session *s)
{
    painter_camera camera = {.rows = session_map_rows(s)};

    game_point_cell(s->visit->game, (dusk_point){0, 0}, &camera.x, &camera.y);
    camera.x = -camera.x;
    camera.y = -camera.y;
    return camera;
}

bool session_draw(struct session *s, painter_frame *frame, struct error *error)
{
    struct game *game = s->visit->game;

    if (!prepare_display(s))
        return error_no_memory(error);
    if (s->arriving && s->setup.live)
        visit_fit_picture(s->visit, s->setup.columns, session_map_rows(s));
    s->arriving = false;
    controls_aim(s);

    const dusk_status status = game_draw(game);

    if (status != DUSK_OK)
        return error_set(error, "cannot draw %dx%d cells: %s", s->setup.columns, s->setup.rows,
                         dusk_status_text(status));
    controls_draw_pointer(s);
    editor_overlay(s->visit->editor);
    master_overlay(s);

    const bool watched = !s->unfocused && s->now - s->last_input < idle_after;

    draw_picture(s);
    draw_words(s);
    *frame = (painter_frame){.columns = s->display.columns,
                             .rows = s->display.rows,
                             .cells = s->display.cells,
                             .camera = camera_of(s),
                             .touched = s->display.touched};
    s->stale_at =
        session_paused(s) ? HUGE_VAL : fmax(s->now + game_rest(game, watched), s->calm_until);
    s->changed = false;
    return true;
}
