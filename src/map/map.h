/*
 * A map as data: levels of tiles with objects on them, and the tables that they share.
 *
 * Whatever a kind, an item type or an object points to belongs to the map, never changes, and
 * lasts until map_free. So each is a plain value, which can be copied, kept for undo and put back.
 * A string that is not given is NULL. Text is as the file had it: show it through map/text.h.
 *
 * `line` is where a thing stood in a .dusk file, or 0 for a new one. Keep it when changing the
 * thing, and clear it in a duplicate; saving finds out for itself what has changed.
 */
#ifndef MAP_MAP_H
#define MAP_MAP_H

#include "duskcast.h"
#include "map/array.h"
#include "map/error.h"
#include "map/tiles.h"

enum {
    MAP_MAX_LEVELS = 256,
    MAP_MAX_SECONDS = 1000000,
    MAP_MAX_TILES = 4 * DUSK_MAX_SIDE * DUSK_MAX_SIDE, /* of all levels together */
    MAP_MAX_THINGS = 65536, /* objects of a level that are not walls, decals or lamps */
    MAP_MAX_NAMES = 1024,   /* item types; settings */
};

/* ---- Lamps ---- */

enum preset {
    PRESET_NONE, /* no light at all */
    PRESET_LAMP, /* plain and steady */
    PRESET_CANDLE,
    PRESET_TORCH,
    PRESET_SCONCE, /* a wall torch */
    PRESET_LANTERN,
    PRESET_FIRE,
    PRESET_LAVA,
    PRESET_MOON,
    PRESET_FLASHLIGHT,
    PRESET_BEACON,
    PRESET_ALARM,
    PRESET_MAGIC,
    PRESET_FUNGUS,
    PRESET_FLARE,
    PRESET_DARKNESS,
    PRESET_COUNT
};

/* A light and how it behaves. */
struct lamp {
    enum preset preset; /* what it started from */
    dusk_light light;   /* `at` and `steady` are left for lamp_light to fill in */
    float flicker;      /* depth, 0 to 1 */
    float pulse;        /* seconds for one swell and ebb; 0 is none */
    float strobe;       /* seconds from flash to flash; 0 is none */
    float rotate;       /* degrees a second */
    float speed;        /* tiles a second, round its object's path */
    uint32_t glyph;     /* drawn where it stands; 0 is none */
    bool mounted;       /* on a wall, facing light.heading; the player can light it or put it out */
    bool out;           /* it starts unlit */
};

struct lamp lamp_preset(enum preset preset);
const char *preset_name(enum preset preset);
/* The light at rest, steady if nothing animates it. A lamp that is `out` has no intensity. */
dusk_light lamp_light(const struct lamp *lamp, dusk_point at);

/* ---- Kinds: what tiles, walls and decals are made of ---- */

/* Every map starts with these. A kind's index is also its material's index in a dusk_world. */
enum {
    KIND_FLOOR = DUSK_FLOOR,
    KIND_WALL = DUSK_WALL,
    KIND_NOTHING, /* black; blocks movement */
    KIND_DOOR,
    KIND_OPEN_DOOR, /* what every door becomes when it opens */
    KIND_WINDOW,
    KIND_STAIRS_UP,
    KIND_STAIRS_DOWN,
    KIND_LOCKED_DOOR,
    KIND_SECRET_DOOR,
    KIND_WATER,
    KIND_GRASS,
    KIND_FOLIAGE,
    KIND_GRATE,
    KIND_GLASS, /* stained */
    KIND_LAVA,
    KIND_METAL,
    KIND_WOOD,
    KIND_MARBLE,
    KIND_PAVING, /* outdoor floor */
    KIND_MOULD,
    KIND_RUNE,
    KIND_BLOCKER, /* unseen; blocks light alone */
    KIND_BARRIER, /* unseen; blocks movement alone */
    KIND_BUILT_IN
};

enum door { DOOR_NONE, DOOR_CLOSED, DOOR_OPEN, DOOR_LOCKED, DOOR_SECRET };
enum climb { CLIMB_NONE, CLIMB_UP, CLIMB_DOWN };

struct kind {
    const char *name; /* never NULL: "wall", "stained glass" */
    uint32_t symbol;  /* its character in a .dusk grid; with 0, saving chooses one */
    uint16_t base;    /* the built-in kind that it started from */
    dusk_material material;
    struct lamp lamp; /* at the centre of each such tile */
    enum door door;
    const char *key; /* the item type that unlocks it; NULL for any that is a key */
    enum climb stairs;
    bool water; /* douses flames */
    int line;
};

/* A built-in kind as it is before any map changes it, to use or to start from. */
struct kind kind_built_in(uint16_t index);
/* The one word that names a built-in kind in a .dusk file. */
const char *kind_word(uint16_t index);
/* Whether it is a door, or a pane that lets light by but no body. */
bool kind_is_opening(const struct kind *kind);

/* ---- Items ---- */

struct item_type {
    const char *name;
    uint32_t glyph;
    dusk_rgb color;
    struct lamp lamp;
    float burn;      /* seconds that it shines once picked up; 0 is for ever */
    float fuel;      /* seconds that picking it up adds to the player's torch, using it up */
    bool douses;     /* water puts it out */
    bool darksight;  /* its holder sees through magical darkness */
    bool key;        /* it unlocks doors */
    bool configured; /* from the config file, and so never saved */
    int line;
};

/* Fills in the built-in type of that name; or else a plain item with no name, and is false. */
bool item_type_built_in(const char *name, struct item_type *type);

/* ---- Objects ---- */

enum object_type {
    OBJECT_WALL,
    OBJECT_DECAL,
    OBJECT_LAMP,
    OBJECT_EMITTER,
    OBJECT_ITEM,
    OBJECT_CREATURE,
    OBJECT_LABEL, /* words written on the map, from `at` eastwards */
    OBJECT_SIGN,  /* words for the status line, while the player is near */
    OBJECT_STAIRS,
    OBJECT_EXIT, /* reaching it wins */
};

struct path {
    const dusk_point *points;
    size_t count;
};

/* A drawn door or window is a thin wall of that kind. */
struct wall {
    dusk_form form;
    uint16_t kind;
};

struct decal {
    uint16_t kind;
    float width; /* as in dusk_decal */
    bool on_walls;
};

enum particles { PARTICLES_SMOKE, PARTICLES_FOG, PARTICLES_DUST, PARTICLES_SPARKS };

struct emitter {
    enum particles particles;
    float radius;  /* of the area that they fill */
    float density; /* of each, 0 to 1 */
    int count;     /* alive at once */
    dusk_rgb color;
    dusk_point drift; /* tiles a second */
};

struct item {
    const char *type; /* map_item_type knows it */
    bool held;        /* the player starts with it */
};

enum gait {
    GAIT_STILL,
    GAIT_WANDER,
    GAIT_PATROL, /* from `at` round its object's path */
    GAIT_HUNT,   /* toward the player */
    GAIT_STALK,  /* the same, but only while no light is on it */
};

struct creature {
    const char *name; /* never NULL */
    uint32_t glyph;
    dusk_rgb color;
    enum gait gait;
    float speed;      /* tiles a second */
    float size;       /* the radius that casts its shadow */
    float range;      /* a hunter or stalker wakes when the player is this near; 0 is anywhere */
    struct lamp lamp; /* what it carries, or the light of its burning or its flash */
    bool burning;
    float flash;  /* seconds that it charges before each flash; 0 is never */
    bool catches; /* its touch loses the game */
};

struct sign {
    const char *text; /* never NULL */
    float radius;     /* signs only */
    uint32_t glyph;   /* signs only; 0 is an unseen hint */
    dusk_rgb color;
};

/* Where a stair tile leads, if not simply to the next level up or down. */
struct stairs {
    const char *file;  /* another map, beside this one or else a shipped one */
    const char *level; /* by name */
    dusk_point arrive; /* a negative x leaves the choice to map_stairs */
};

struct way_out {
    const char *needs; /* an item type that must be held */
};

/* Walls and decals have only a path. Items, creatures, stairs and exits stand on the tile that
 * holds `at`. A lamp with a path goes from `at` through each point and back to `at`. */
struct object {
    enum object_type type;
    int line;
    dusk_point at;
    struct path path;
    union {
        struct wall wall;
        struct decal decal;
        struct lamp lamp;
        struct emitter emitter;
        struct item item;
        struct creature creature;
        struct sign sign; /* labels too */
        struct stairs stairs;
        struct way_out exit;
    };
};

/* What its directive gives with no attributes, for a wall, decal, lamp, emitter and so on. */
struct object object_default(enum object_type type);
struct emitter emitter_default(enum particles particles);

/* ---- Levels ---- */

struct tile {
    int x, y;
};

struct backdrop {
    const char *file; /* as a .dusk file names it; NULL for a picture that is not saved yet */
    int width, height;
    uint8_t *rgba;     /* from malloc, and freed with the map; NULL for no picture */
    struct buffer png; /* kept by map_save, which may be called often */
};

struct level {
    const char *name;
    int width, height;
    struct tiles tiles;
    ARRAY(struct object) objects;
    dusk_sky sky;
    struct backdrop backdrop;
    struct tile start; /* loading always sets it on the first level */
    bool start_given;  /* by the author, and so saved; set it when moving the start */
    int line;
};

bool level_contains(const struct level *level, struct tile tile);
/* Beyond the border is KIND_NOTHING. */
uint16_t level_tile(const struct level *level, int x, int y);
/* Beyond the border it does nothing. */
void level_set_tile(struct level *level, int x, int y, uint16_t kind);
dusk_point tile_centre(struct tile tile);
struct tile tile_at(dusk_point point);

/* ---- The map ---- */

/* One NAME=VALUE of a `set` line, not yet checked. */
struct map_setting {
    const char *name, *value;
    int line;
};

/* A scenario. A map with no exit and no creature that catches is simply explored. */
struct rules {
    const char *intro; /* shown at the start; these four may hold newlines */
    const char *goal;  /* a reminder, for the status line */
    const char *won;
    const char *caught;
    float burn; /* seconds that the player's torch lasts; 0 is for ever */
};

/* Where a directive stood whose value has no `line` of its own. */
struct origin {
    const char *word;
    size_t level;
    int line;
};

struct map {
    const char *format; /* "dusk", "text", "movingai", "uvtt", "tiled", "xp" or "picture" */
    const char *path;   /* that it was loaded from, or NULL */
    const char *title;
    ARRAY(struct level) levels; /* play starts on the first */
    ARRAY(struct kind) kinds;
    ARRAY(struct item_type) item_types;
    ARRAY(struct map_setting) settings;
    struct rules rules;
    ARRAY(const char *) notes; /* for --info: what was understood, and what was left out */
    const char *warning;       /* for the status line too: "no walls found; try --walls" */

    struct buffer source;        /* the .dusk text that it was read from, if any */
    const char *source_encoding; /* what a byte order mark declared, if not UTF-8 */
    ARRAY(struct origin) origins;
    struct map_store *store;
};

/* A map with the built-in kinds and no level, or NULL when memory runs out. */
struct map *map_new(void);
/* A map with one level of floor, in the .dusk format, or NULL. */
struct map *map_blank(int width, int height, struct error *error);
void map_free(struct map *map);

/* Copies that last as long as the map. NULL, or NULL points, when memory runs out. */
const char *map_keep_text(struct map *map, const char *text);
struct path map_keep_path(struct map *map, const dusk_point *points, size_t count);

/* The reasons that the next calls give have no file or line yet: see error_locate. */

/* Adds a level of floor, if the limits allow. The pointer lasts until the next one is added. */
struct level *map_add_level(struct map *map, long width, long height, struct error *error);
/* Replaces a level's tiles with floor of another size. */
bool map_size_level(struct map *map, struct level *level, long width, long height,
                    struct error *error);
/* Gives the index of a kind that looks and acts like this one, adding it if there is none.
 * Its strings are copied, and its symbol and line ignored. */
bool map_intern_kind(struct map *map, const struct kind *kind, uint16_t *index,
                     struct error *error);
/* Adds an object, with a copy of its path. Its strings must be constants or the map's own.
 * Refuses too few points, and any that is not a number or is past DUSK_MAX_COORDINATE. */
bool map_add_object(struct map *map, struct level *level, const struct object *object,
                    struct error *error);
bool map_add_setting(struct map *map, const char *name, const char *value, int line);
/* Adds a note, unless it is there already or memory runs out. */
void map_note(struct map *map, const char *format, ...) PRINTF_LIKE(2, 3);

/* The config file's, or else the map's; or NULL. A built-in type is added when it is placed. */
const struct item_type *map_item_type(const struct map *map, const char *name);

/* Finds a level by name, in any letter case. */
bool map_find_level(const struct map *map, const char *name, size_t *index);

struct destination {
    const char *file; /* if set, start afresh on that map */
    size_t level;
    struct tile tile;
};

/* Whether a tile leads anywhere. Stairs down arrive at the nearest stairs up on the next level,
 * or else at its start, and the other way round; a stairs object overrides that. */
bool map_stairs(const struct map *map, size_t level, struct tile tile, struct destination *to);

/* Sets a level's start to a roomy tile in the connected area that is worth most. Doors count as
 * open. `worth` has a value for each tile, or is NULL to take the largest area. */
bool level_choose_start(const struct map *map, struct level *level, const uint8_t *worth,
                        struct error *error);

struct census {
    size_t lights;   /* lamps, and tiles that have one */
    size_t doors;    /* tiles and drawn ones, windows included */
    size_t blocked;  /* wall tiles: not doors, windows or nothing */
    size_t walls;    /* drawn, other than doors and windows */
    size_t vertices; /* of walls and decals */
    size_t creatures, items;
    size_t things; /* as MAP_MAX_THINGS counts them */
};

struct census level_census(const struct map *map, const struct level *level);
void census_add(struct census *census, const struct map *map, const struct object *object);
/* Whether it is within the limits on lights, vertices and things. */
bool census_check(const struct census *census, struct error *error);
bool level_check_limits(const struct map *map, const struct level *level, struct error *error);

#endif
