/*
 * The state of a game, shared by the files in this folder.
 *
 * A site is a level in play, and a thing is one of its objects with whatever play has done to it.
 * Things are filed on shelves by the area that they can affect, and only those near the view are
 * ever looked at. How each looks follows from its state and the tick alone, so one that comes
 * into view has nothing to catch up on.
 */
#ifndef GAME_STATE_H
#define GAME_STATE_H

#include "game/camera.h"
#include "game/game.h"
#include "game/shelf.h"

enum {
    TICKS_PER_SECOND = 16,
    FLICKER_TICKS = 2, /* flames and particles change this seldom, to spare the terminal */
    STRIDE_TICKS = FLICKER_TICKS, /* a step of a clicked walk: both change in the same frames */
    THING_TYPES = OBJECT_EXIT + 1,
    MESSAGE_SIZE = 512,
    PLAN_STEPS = 16,
};

/* A count of ticks that never pass. */
#define NEVER INT64_MAX

/* Of two glyphs in one cell, the later here shows. */
enum rank { RANK_FIXTURE, RANK_ITEM, RANK_CREATURE, RANK_PLAYER };

struct door_state {
    enum door now, authored;
    dusk_id shape; /* of a drawn door */
};

struct item_state {
    bool held, doused, spent;
    int64_t kindled; /* the tick when it was first picked up, or NEVER */
    float flight;    /* tiles that it has still to fly */
    float heading;
};

struct creature_state {
    dusk_point home; /* of a wanderer */
    float heading;
    size_t waypoint;  /* of a patrol */
    double next_move; /* in ticks */
    struct {
        int8_t dx, dy;
    } plan[PLAN_STEPS]; /* the next step is last */
    size_t planned;
    int64_t decisions; /* its place in its own random stream */
    bool awake;        /* a hunter or stalker has noticed the player */
    bool stuck;        /* it has no way on... */
    unsigned since;    /* ...as of this many of the game's changes */
};

struct thing {
    struct shelf_entry entry; /* first, so that each converts to the other */
    struct site *site;        /* where it is now; that site frees it */
    struct object object;     /* as the map has it; a door is a wall */
    bool from_tile;           /* it stands for a tile's door or lamp */
    dusk_point at;
    uint64_t seed;
    dusk_id light, actor;
    bool noticeable;  /* the player might see it stir... */
    unsigned checked; /* ...as of this many of the game's changes; 0 is not known */
    union {
        struct door_state door;
        bool lit; /* a lamp */
        struct item_state item;
        struct creature_state creature;
    };
};

typedef ARRAY(struct thing *) thing_list;

struct site {
    size_t level;
    int width, height;
    dusk_world *world;
    dusk_view *view;
    dusk_memory *memory;
    size_t kinds;          /* how many of the map's the world has materials for */
    ARRAY(dusk_id) shapes; /* for each of the level's objects: a plain wall or a decal, or 0 */
    thing_list things;     /* for each of them too: anything else, or NULL */
    struct shelf shelves[THING_TYPES];
    dusk_id player, torch, flashlight, lamp;
};

enum aim { AIM_AHEAD, AIM_FIXED, AIM_AT_POINTER };

struct player {
    struct tile tile;
    enum aim aim;
    float heading;
    dusk_point pointer;
    bool torch, flashlight, lamp;
    dusk_point lamp_at;
    int64_t burnt; /* ticks of the torch's fuel that are gone */
    thing_list held;
};

typedef ARRAY(struct tile) tile_list;

/* Where a click has sent the player. */
struct walk {
    bool active;
    struct tile goal;
    struct thing *errand; /* a door or wall torch to work on getting there */
    bool climb;           /* the goal is a stair, to be taken */
    tile_list route;      /* the next step is last */
    int patience;         /* steps left before giving up on what cannot be found */
};

/* Someone in a master's hand. */
struct drag {
    bool active;
    struct thing *creature; /* NULL for the player */
    dusk_point from, to;
};

struct game {
    const struct map *map;
    const struct game_settings *settings;
    uint64_t seed;

    struct site *sites[MAP_MAX_LEVELS]; /* each is opened on the first visit */
    struct site *site;

    double time; /* seconds */
    int64_t tick;
    unsigned changes; /* counts whatever may alter what is in sight or within reach */
    bool out_of_memory;

    bool drawn; /* since this site was entered */
    double drawn_at;
    struct game_settings settings_drawn;
    struct camera camera;

    struct player player;
    struct walk walk;
    thing_list flying; /* items */
    const char *destination;
    enum game_outcome outcome;

    unsigned messages;
    char message[MESSAGE_SIZE];
    double said_at;
    const struct thing *sign; /* that the player stands by */

    struct drag drag;
    struct thing *possessed;
    struct lamp builders_lamp;
    bool building;

    /* Scratch space, kept so that a steady frame allocates nothing. */
    struct route_finder *finder;
    ARRAY(dusk_particle) particles;
    thing_list acting;
    tile_list creature_route;
};

/* Notes a lack of memory, for game_draw to report. Both return whether all went well. */
bool game_check(struct game *game, dusk_status status);
bool game_allocated(struct game *game, bool allocated);

void game_say(struct game *game, const char *format, ...) PRINTF_LIKE(2, 3);

static inline const struct level *site_level(const struct game *game, const struct site *site)
{
    return &game->map->levels.items[site->level];
}

/* What the author put on a tile of the present level. */
static inline const struct kind *game_kind(const struct game *game, struct tile tile)
{
    return &game->map->kinds.items[level_tile(site_level(game, game->site), tile.x, tile.y)];
}

static inline dusk_point game_player(const struct game *game)
{
    return tile_centre(game->player.tile);
}

static inline dusk_point game_eye(const struct game *game)
{
    return game->possessed ? game->possessed->at : game_player(game);
}

/* Whether time passes for the things on the map. */
static inline bool game_running(const struct game *game)
{
    return !game->building && game->outcome == GAME_PLAYING && !game->destination &&
           !(game->drag.active && game->settings->update_on_drop);
}

static inline bool game_module_on(const struct game *game, enum game_module module)
{
    return game->settings->dynamic_lights && game->settings->modules[module];
}

static inline double game_seconds(const struct game *game)
{
    return (double)game->tick / TICKS_PER_SECOND;
}

/* Ticks until the next one that is a multiple of `period`. */
static inline int64_t game_ticks_until(const struct game *game, int64_t period)
{
    return period == NEVER ? NEVER : period - game->tick % period;
}

static inline int64_t sooner(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

#endif
