/* The inside of a session, for the files that make it up. */
#ifndef APP_PARTS_H
#define APP_PARTS_H

#include "app/visit.h"

/* Something drawn over the map that takes all input, and stops time, until it is closed. */
struct panel {
    void (*draw)(struct session *s);
    /* `action` is that of a key, in the present mode. */
    void (*event)(struct session *s, const term_event *event, enum action action);
};

/* The mouse's pointer, which keys can steer too. */
struct pointer {
    int column, row;
    bool placed;  /* it has been somewhere */
    bool aiming;  /* the flashlight follows it, as the map scrolls beneath */
    bool steered; /* it is drawn, and the keys that walk move it instead */
    bool holding; /* a key holds the left button down */
};

/* A rectangle that the game master is marking out. */
struct region {
    enum action purpose; /* ACTION_REVEAL, ACTION_HIDE, or ACTION_NONE for no region */
    int presses;
    struct tile anchor;
};

/* What waits for an answer about unsaved edits. */
enum leaving { LEAVING_NOT, LEAVING_FOR_GOOD, LEAVING_BY_STAIRS, LEAVING_FOR_HOME };

struct session {
    struct session_setup setup;
    struct config no_config;
    struct overrides chosen;
    const struct keymap *keymap;

    struct visit *visit;
    bool arriving;  /* it has not been drawn yet */
    bool travelled; /* the visit is not to the setup's own map */
    enum leaving leaving;
    char *destination;
    bool over;

    /* In seconds since the start. */
    double now;
    double last_input;
    double calm_until; /* frames that no input asks for wait until then */
    double stale_at;   /* when the screen last drawn will be out of date */
    bool changed;      /* it is already */
    bool unfocused;
    bool repaint;

    struct pointer pointer;
    struct region region;
    enum action confirming; /* takes effect if it is the next key too */

    const struct panel *panel;
    double panel_since;
    int panel_top;         /* the first page or row shown */
    int panel_more;        /* rows to go on by, in a story that has more */
    dusk_rect panel_area;  /* as last drawn */
    enum setting selected; /* in the settings panel */

    char notice[ERROR_SIZE]; /* for the status bar, until the next key or click */
    enum style notice_style;
    unsigned notice_after; /* how many messages the game had given by then */

    struct display display;
    size_t cell_capacity, strip_capacity;
    uintptr_t shaded;      /* the address of the view whose last picture the cells hold, or 0 */
    dusk_palette *palette; /* made when it is first needed, for these two: */
    int palette_colors, palette_glyphs;
};

/* session.c */
enum mode session_mode(const struct session *s);
int session_map_rows(const struct session *s);
/* Whether time stands still, for a panel or a question. */
bool session_paused(const struct session *s);
void session_choose(struct session *s, enum setting setting, float value);
/* The text may name keys as keymap_expand has them. */
void session_notify(struct session *s, enum style style, const char *format, ...) PRINTF_LIKE(3, 4);
/* NULL closes the one that is open. */
void session_show(struct session *s, const struct panel *panel);
void session_leave(struct session *s, enum leaving why);

/* controls.c: keys and the mouse, when no panel has them */
void controls_event(struct session *s, const term_event *event, enum action action);
/* Before drawing, since the map may have scrolled under the pointer. */
void controls_aim(struct session *s);
/* The pointer's place in the map, or the player's if it has none. */
dusk_point controls_target(struct session *s);
void controls_draw_pointer(struct session *s);

/* master.c: the game master's tools. The first two are false if they have no use for it. */
bool master_action(struct session *s, enum action action);
bool master_mouse(struct session *s, const term_event *event);
void master_overlay(struct session *s);

/* status.c */
void status_draw(struct session *s);

extern const struct panel help_panel;     /* help.c */
extern const struct panel settings_panel; /* menu.c */
extern const struct panel intro_panel;    /* story.c */
extern const struct panel ending_panel;

#endif
