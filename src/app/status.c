/* The status bar: the latest news if there is any, or else where you are and what to press. */
#include "app/parts.h"

#include "app/atlas.h"
#include "map/bounds.h"
#include "map/file.h"
#include "map/text.h"

#include <math.h>
#include <stdio.h>

enum {
    GAP = 2,
    LABEL_SIZE = 64,
    GAUGE_CELLS = 6,
    MESSAGE_ROWS = 4, /* at most; a long message grows upwards over the map */
    ROOMY = 40,       /* columns; a narrower bar has nothing but hints, or the news */
};

struct hint {
    enum action action;
    const char *label;
};

/* Each list is in order of importance, and ends with an empty hint. */
static const struct hint play_hints[] = {
    {ACTION_TORCH, "torch"}, {ACTION_FLASHLIGHT, "flashlight"}, {ACTION_BUILD, "build"},
    {ACTION_QUIT, "quit"},   {ACTION_SETTINGS, "settings"},     {0}};
static const struct hint master_hints[] = {
    {ACTION_REVEAL, "reveal"},     {ACTION_HIDE, "conceal"}, {ACTION_POSSESS, "eyes"},
    {ACTION_MASTER, "leave"},      {ACTION_LOCK, "lock"},    {ACTION_SECRET, "secret"},
    {ACTION_DAYLIGHT, "daylight"}, {ACTION_HOLD, "drag"},    {0}};
static const struct hint pointer_hints[] = {{ACTION_LEFT_CLICK, "go there"},
                                            {ACTION_RIGHT_CLICK, "look"},
                                            {ACTION_MIDDLE_CLICK, "second light"},
                                            {0}};

static const struct hint offers[] = {
    [GAME_OFFER_OPEN] = {ACTION_USE, "open"},
    [GAME_OFFER_CLOSE] = {ACTION_USE, "close"},
    [GAME_OFFER_LIGHT] = {ACTION_USE, "light it"},
    [GAME_OFFER_DOUSE] = {ACTION_USE, "put it out"},
    [GAME_OFFER_STAIRS] = {ACTION_USE, "take the stairs"},
    [GAME_OFFER_PICK_UP] = {ACTION_TAKE, "pick up"},
};

/* Writes a hint at the right end of what is left of the bar, if that leaves `spare` columns. */
static void hint_right(const struct session *s, struct pen *bar, struct hint hint, int spare)
{
    char key[KEYS_NAME_SIZE];

    if (*keymap_name(s->keymap, hint.action, key) == '\0')
        return;
    const int width = (int)(text_columns(key) + 1 + text_columns(hint.label));

    if (width + spare <= pen_room(bar)) {
        struct pen pen = pen_split(bar, width);

        pen_hint(&pen, key, hint.label);
        bar->end -= GAP;
    }
}

static void draw_fuel(struct pen *bar, float fuel)
{
    static const char label[] = "torch ";
    const float low = 0.2F;
    const int full = (int)ceilf(fuel * GAUGE_CELLS);
    struct pen pen = pen_split(bar, (int)sizeof label - 1 + GAUGE_CELLS);

    pen_text(&pen, fuel < low ? STYLE_WARNING : STYLE_FAINT, label);
    for (int i = 0; i < full; i++)
        pen_glyph(&pen, fuel < low ? STYLE_WARNING : STYLE_KEY,
                  display_glyph(pen.display, U'■', '#'));
    for (int i = full; i < GAUGE_CELLS; i++)
        pen_glyph(&pen, STYLE_BORDER, display_glyph(pen.display, U'·', '.'));
    bar->end -= GAP;
}

static void draw_message(struct session *s, const struct pen *bar, enum style style,
                         const char *message)
{
    char text[ERROR_SIZE];
    dusk_rect area = {.x = bar->column, .width = pen_room(bar)};

    keymap_expand(s->keymap, message, text, sizeof text);
    const int rows = display_paragraph(&s->display, area, style, text);

    area.height = clamp_int(rows, 1, min_int(MESSAGE_ROWS, s->display.rows / 3));
    area.y = s->display.rows - area.height;
    for (int row = area.y; row < bar->row; row++)
        display_bar(&s->display, row);
    display_paragraph(&s->display, area, style, text);
}

static const char *place_name(const struct session *s, const struct game_status *status)
{
    const struct map *map = s->visit->map;
    const char *path = editor_path(s->visit->editor);

    if (session_mode(s) == MODE_MASTER)
        return "Game master";
    if (map->rules.goal)
        return map->rules.goal;
    if (*status->level)
        return status->level;
    if (map->title)
        return map->title;
    if (atlas_is_input(path))
        return "Standard input";
    return path ? path_base(path) : "";
}

static void draw_hints(const struct session *s, struct pen *bar, const struct game_status *status)
{
    const bool master = session_mode(s) == MODE_MASTER;
    const struct hint *hint = master ? master_hints : play_hints;

    if (s->display.columns >= ROOMY) {
        struct pen name = *bar;

        name.end = min_int(bar->end, bar->column + s->display.columns * 2 / 5);
        pen_text(&name, STYLE_TITLE, place_name(s, status));
        if (editor_unsaved(s->visit->editor))
            pen_glyph(&name, STYLE_WARNING, '*');
        bar->column = name.column + GAP + 1;
    }
    if (s->pointer.steered && !master) {
        hint = pointer_hints;
    } else if (!master) {
        if (*status->held) {
            char label[LABEL_SIZE];

            snprintf(label, sizeof label, "throw %s", status->held);
            keymap_hint(s->keymap, bar, ACTION_THROW, label);
        }
        if (keymap_action(s->keymap, MODE_PLAY, KEYS_UP) == ACTION_NORTH)
            pen_hint(bar, s->display.glyphs == DUSK_GLYPHS_BLOCKS ? "←↑↓→" : "Arrows", "walk");
    }
    for (; hint->label; hint++)
        keymap_hint(s->keymap, bar, hint->action, hint->label);
}

void status_draw(struct session *s)
{
    const struct game_status status = game_status(s->visit->game);
    const bool notice = s->notice[0] != '\0' && s->notice_after == status.messages;
    const char *message = notice ? s->notice : status.message;
    struct pen bar = display_bar(&s->display, s->display.rows - 1);

    if (s->panel || session_mode(s) == MODE_BUILD)
        return; /* each has its own keys, and names them itself */
    if (s->region.purpose != ACTION_NONE)
        message = "Drag across the region, or click two of its corners. {cancel} cancels.";

    const int spare = *message ? ROOMY : 0;

    hint_right(s, &bar, (struct hint){ACTION_HELP, "help"}, spare);
    if (status.fuel >= 0 && pen_room(&bar) >= ROOMY)
        draw_fuel(&bar, status.fuel);
    if (!s->pointer.steered)
        hint_right(s, &bar, offers[status.offer], spare / 2);
    else if (s->region.purpose == ACTION_NONE)
        hint_right(s, &bar, (struct hint){ACTION_CANCEL, "walk again"}, spare / 2);
    if (*message)
        draw_message(s, &bar, notice ? s->notice_style : STYLE_TEXT, message);
    else
        draw_hints(s, &bar, &status);
}
