/*
 * libduskcast: light, shadow, memory and night vision for tile maps.
 *
 *     world -> view (with a memory) -> picture -> palette -> cells
 *
 * Coordinates are tiles, y down, with (0,0) the top left corner of the first
 * tile; they are snapped to 1/256 tile. Angles are degrees, 0 east, 90 south.
 * A dusk_rgb is linear light. Time is seconds from any origin near the first
 * frame, and never runs backwards.
 *
 * Calls copy what they are given unless they say otherwise, and freeing NULL
 * is harmless. Queries fill caches, so a world, with its views, belongs to one
 * thread at a time; separate worlds share nothing.
 */
#ifndef DUSKCAST_H
#define DUSKCAST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* ---- Basics ---- */

enum {
    DUSK_MAX_SIDE = 4096,        /* tiles */
    DUSK_MAX_COORDINATE = 8192,  /* either side of zero */
    DUSK_MAX_VERTICES = 1000000, /* of walls and decals together */
    DUSK_MAX_LIGHTS = 65536,     /* for a map; a world takes as many again for a game's own */
    DUSK_MAX_MATERIALS = 65536,
    DUSK_MAX_RADIUS = 256,      /* tiles */
    DUSK_MAX_SCALE = 64,        /* samples along a tile's side */
    DUSK_MAX_SAMPLES = 1 << 24, /* in one picture */
};

typedef enum dusk_status {
    DUSK_OK,
    DUSK_NO_MEMORY,
    DUSK_INVALID,  /* NaN, out of range, an unknown id, too few points */
    DUSK_TOO_MANY, /* past one of the limits above */
} dusk_status;

typedef struct dusk_point {
    float x, y;
} dusk_point;

typedef struct dusk_rgb {
    float r, g, b;
} dusk_rgb;

/* Whole tiles. */
typedef struct dusk_rect {
    int x, y, width, height;
} dusk_rect;

/* Names a wall, decal, light or actor. 0 names nothing; a removed id may be given out again. */
typedef uint32_t dusk_id;

const char *dusk_status_text(dusk_status status);

/* Between linear light and 0xRRGGBB in sRGB. */
dusk_rgb dusk_rgb_from_hex(uint32_t hex);
uint32_t dusk_rgb_to_hex(dusk_rgb color);
float dusk_luminance(dusk_rgb color);

/* ---- The world: tiles and materials ---- */

typedef struct dusk_world dusk_world;

/* What a material blocks. */
enum {
    DUSK_LIGHT = 1,
    DUSK_SIGHT = 2,
    DUSK_MOVEMENT = 4,
    DUSK_EVERYTHING = DUSK_LIGHT | DUSK_SIGHT | DUSK_MOVEMENT,
};

/* What a material does to the light that it lets through. */
typedef enum dusk_filter {
    DUSK_FILTER_NONE,
    DUSK_FILTER_TINT,   /* stained glass: light takes on the material's colour */
    DUSK_FILTER_BARS,   /* a grate: even stripes */
    DUSK_FILTER_LEAVES, /* foliage: dapples */
} dusk_filter;

typedef struct dusk_material {
    dusk_rgb color; /* black, without a glow, shows nothing at all */
    dusk_rgb glow;  /* light given off; 1 is bright */
    float specular; /* 0 matte to 1 */
    float roughness;
    float metallic;
    unsigned blocks;
    dusk_filter filter;
    uint32_t glyph; /* a code point one column wide, or 0 for plain shading */
    dusk_rgb ink;   /* the glyph's colour; black derives one from color */
    bool texture;   /* the glyph fills the tile, as '#' does, and melts in the dark */
    bool outdoors;  /* open to the sky */
    bool invisible; /* blocks without being drawn as a wall */
} dusk_material;

/* A new world knows these two materials, and is all floor. Beyond its border nothing can move. */
enum { DUSK_FLOOR, DUSK_WALL };

dusk_status dusk_world_new(int width, int height, dusk_world **world);
void dusk_world_free(dusk_world *world);

/* The floor and the wall of a new world, as starting points. */
dusk_material dusk_material_floor(void);
dusk_material dusk_material_wall(void);

/* Defines material `index`; any below it that were never defined are floor. */
dusk_status dusk_world_set_material(dusk_world *world, uint16_t index, const dusk_material *given);

dusk_status dusk_world_set_tile(dusk_world *world, int x, int y, uint16_t index);
/* `materials` holds area.width * area.height indices, row by row. */
dusk_status dusk_world_set_tiles(dusk_world *world, dusk_rect area, const uint16_t *materials);
/* The tile's material, or -1 beyond the border. */
int dusk_world_tile(const dusk_world *world, int x, int y);

/* sRGB bytes in the order R, G, B, A; alpha is not premultiplied. */
typedef struct dusk_image {
    int width, height;
    const uint8_t *rgba;
} dusk_image;

/* Stretches a picture over the tiles' colours. The pixels are borrowed; NULL removes it. */
dusk_status dusk_world_set_backdrop(dusk_world *world, const dusk_image *image);

/* ---- Walls and decals ---- */

typedef enum dusk_form {
    /* Clockwise on screen, a solid block. The other way round, light and sight
     * get in but not out. Either way it blocks movement from both sides.
     * If it crosses itself, the picture takes each lobe by its own winding. */
    DUSK_POLYGON,
    /* A thin wall with two sides. */
    DUSK_POLYLINE,
    /* A thin wall that stops light and sight only from the left, as one walks it on screen. */
    DUSK_ONE_WAY,
} dusk_form;

typedef struct dusk_wall {
    const dusk_point *points;
    size_t count;
    dusk_form form;
    uint16_t material;
} dusk_wall;

/* Paint: it gives its material's colour, shine and glow to one layer, and blocks nothing. */
typedef struct dusk_decal {
    const dusk_point *points;
    size_t count;
    float width;   /* 0 fills the polygon; more strokes the line, so that one point is a disc */
    bool on_walls; /* or on the floor */
    uint16_t material;
} dusk_decal;

/* `id` may be NULL wherever one is given out. */
dusk_status dusk_world_add_wall(dusk_world *world, const dusk_wall *wall, dusk_id *id);
dusk_status dusk_world_add_decal(dusk_world *world, const dusk_decal *decal, dusk_id *id);
/* Removes a wall or a decal. */
void dusk_world_remove_shape(dusk_world *world, dusk_id id);

/* Whether a polygon runs clockwise on screen, which makes it solid. */
bool dusk_is_clockwise(const dusk_point *points, size_t count);

/* ---- Lights, sky and actors ---- */

typedef enum dusk_pattern {
    DUSK_PATTERN_NONE,
    DUSK_PATTERN_RING, /* a flashlight's hot spot and rim */
    DUSK_PATTERN_BARS, /* as through a barred window */
} dusk_pattern;

typedef enum dusk_role {
    DUSK_SHINES,
    DUSK_SHINES_ON_PARTICLES, /* and on nothing else */
    DUSK_DARKENS,             /* spreads as light does, and swallows it */
} dusk_role;

typedef struct dusk_light {
    dusk_point at;
    dusk_rgb color;
    float intensity; /* 1 is a torch; 0 is out */
    float radius;
    float size;    /* the source's radius, up to 2: more than 0 gives penumbras */
    float heading; /* of a cone */
    float cone;    /* its full angle; 0 or 360 shines all round */
    dusk_pattern pattern;
    dusk_role role;
    /* It seldom changes, so bake it into lightmaps. Other lights keep their
     * shadows for as long as they stand still, however they flicker or turn. */
    bool steady;
} dusk_light;

/* A torch at the origin. */
dusk_light dusk_light_default(void);

dusk_status dusk_world_add_light(dusk_world *world, const dusk_light *light, dusk_id *id);
/* Costs nothing if the light is as it was. */
dusk_status dusk_world_set_light(dusk_world *world, dusk_id id, const dusk_light *light);
void dusk_world_remove_light(dusk_world *world, dusk_id id);

/* All black in a new world. A clear night is about 0.03, full moonlight 0.1, and day 1. */
typedef struct dusk_sky {
    dusk_rgb ambient;   /* the least light anywhere, cellars included */
    dusk_rgb sky;       /* on outdoor tiles, and through openings from them */
    dusk_rgb moon;      /* directional */
    float moon_heading; /* the way its light travels */
    float moon_shadow;  /* the length of a wall's shadow, up to 8 tiles */
} dusk_sky;

dusk_status dusk_world_set_sky(dusk_world *world, const dusk_sky *sky);

/* A creature, an item or the player: a glyph that memory keeps where it was last seen. */
typedef struct dusk_actor {
    dusk_point at;
    uint32_t glyph; /* 0 hides it. Of two in one cell the greater rank shows. */
    int rank;
    dusk_rgb color;
    float radius; /* of the body that casts its shadow, up to 2; 0 casts none */
    bool always;  /* drawn even in the dark, as the player is */
} dusk_actor;

dusk_status dusk_world_add_actor(dusk_world *world, const dusk_actor *given, dusk_id *id);
dusk_status dusk_world_set_actor(dusk_world *world, dusk_id id, const dusk_actor *given);
void dusk_world_remove_actor(dusk_world *world, dusk_id id);

/* ---- Asking the world ----
 *
 * Ties are settled exactly. A segment that touches a vertex is blocked. A point
 * on an edge is east of it, or south of a level one. `what` is any of
 * DUSK_LIGHT, DUSK_SIGHT and DUSK_MOVEMENT. Out of memory, every way is blocked.
 */

typedef struct dusk_hit {
    dusk_point at;       /* on the edge */
    dusk_point from, to; /* the edge */
    float distance;
    dusk_id wall; /* 0 for the outline of tiles */
} dusk_hit;

/* Whether `at` is inside a tile or a solid polygon that blocks `what`. */
bool dusk_world_solid(dusk_world *world, dusk_point at, unsigned what);
/* Whether nothing that blocks `what` lies between two points. */
bool dusk_world_clear(dusk_world *world, dusk_point from, dusk_point to, unsigned what);
/* Finds the first edge on the way that blocks `what`. */
bool dusk_world_trace(dusk_world *world, dusk_point from, dusk_point to, unsigned what,
                      dusk_hit *hit);
/* Finds the nearest edge within `reach` that blocks `what`. */
bool dusk_world_nearest(dusk_world *world, dusk_point at, float reach, unsigned what,
                        dusk_hit *hit);

/* Light with less luminance than this shows an unadapted eye next to nothing. */
#define DUSK_FAINT 0.01F

/* The light on a point, to the nearest half tile: lamps, sky, darkness and its own glow.
 * The glow of other places reaches it only as bounced light does. */
dusk_status dusk_world_light_at(dusk_world *world, dusk_point at, bool bounce, dusk_rgb *light);

/* ---- Memory ---- */

typedef struct dusk_memory dusk_memory;

typedef struct dusk_recollection {
    float level; /* how well it was seen, 0 (never) to 1 */
    float age;   /* seconds, at the last frame, since it was last seen that well */
    bool wall;
    uint16_t material;
} dusk_recollection;

/* For one world, or for any later one of the same size. */
dusk_status dusk_memory_new(const dusk_world *world, dusk_memory **memory);
void dusk_memory_free(dusk_memory *memory);

dusk_recollection dusk_memory_at(const dusk_memory *memory, dusk_point at);
/* Remembers an area as if it had just been seen in good light. */
dusk_status dusk_memory_reveal(dusk_memory *memory, dusk_world *world, dusk_rect area);
void dusk_memory_forget(dusk_memory *memory, dusk_rect area);

/* Writes what is remembered as portable bytes, if they fit, and returns how many they are. */
size_t dusk_memory_save(const dusk_memory *memory, uint8_t *bytes, size_t capacity);
/* Replaces what is remembered. A failure leaves it as it was. */
dusk_status dusk_memory_load(dusk_memory *memory, const uint8_t *bytes, size_t size);

/* ---- Views ---- */

typedef struct dusk_view dusk_view;

/* Smoke, fog or dust, which shows by the light on it; or a spark. What stops light stops it. */
typedef struct dusk_particle {
    dusk_point at;
    float radius; /* up to 16 */
    dusk_rgb color;
    float density; /* at its centre, 0 to 1 */
    bool glows;    /* it needs no light */
} dusk_particle;

/* One frame's camera, eye and settings. */
typedef struct dusk_shot {
    /* In samples. A terminal cell is one sample wide and two high, so at scale 2
     * a tile is two columns by one row. Keep y even there, or glyphs straddle rows. */
    int x, y, width, height;
    int scale;

    double time;
    dusk_point eye;
    bool sight;      /* off shows all that is lit */
    bool remember;   /* off shows the memory but leaves it as it is */
    float half_life; /* of memory, in seconds; 0 is no memory */
    bool explorer;   /* memory never fades away */
    float night;     /* strength of night vision, 0 to 1 */
    float brightness;
    bool adapt;
    bool bounce;
    bool lightmap;
    bool coarse_lightmap; /* one value a tile */
    bool daylight;
    bool darksight; /* sees through magical darkness */

    float reveal;  /* opacity of what is hidden, 0 to 1, actors included: a master's view */
    bool outlines; /* every wall, faintly */
    bool grid;     /* the lightmaps' chunks and texels */

    const dusk_particle *particles;
    size_t particle_count;
} dusk_shot;

/* A sample is 0xRRGGBB in sRGB with these flags above it. The unknown is 0. */
enum {
    DUSK_SAMPLE_SEEN = 1 << 24,
    DUSK_SAMPLE_REMEMBERED = 1 << 25, /* known, but not seen now */
    DUSK_SAMPLE_WALL = 1 << 26,
};

typedef enum dusk_mark_kind {
    DUSK_MARK_TEXTURE, /* may melt into the shading */
    DUSK_MARK_FEATURE, /* a door, a remembered creature */
    DUSK_MARK_FIGURE,  /* must be readable in every colour mode */
} dusk_mark_kind;

/* A glyph over one cell. Of two in a cell the later shows. */
typedef struct dusk_mark {
    int column, row;
    uint32_t glyph;
    uint32_t ink;   /* 0xRRGGBB, as lit */
    float contrast; /* 1 in good light, falling to 0 as night vision blurs it */
    dusk_mark_kind kind;
} dusk_mark;

typedef struct dusk_picture {
    int width, height;
    const uint32_t *samples; /* row by row */
    const dusk_mark *marks;
    size_t mark_count;
} dusk_picture;

/* A terminal of this many cells, at scale 2, with every setting at its default. */
dusk_shot dusk_shot_default(int columns, int rows);

/* The world must outlive the view. */
dusk_status dusk_view_new(dusk_world *world, dusk_view **view);
void dusk_view_free(dusk_view *view);

/* Draws one frame. `memory` may be NULL. */
dusk_status dusk_view_draw(dusk_view *view, const dusk_shot *shot, dusk_memory *memory);

/* The last frame, which the view owns until it next draws or is marked. */
dusk_picture dusk_view_picture(const dusk_view *view);

/* Rectangles of cells, none overlapping, outside which the picture is as it was at the last
 * call. They are good until the view is next used, and suit dusk_palette_update. */
const dusk_rect *dusk_view_changes(dusk_view *view, size_t *count);

/* Seconds until fading or adaptation alone would change the last frame; INFINITY if never. */
double dusk_view_rest(const dusk_view *view);

/* The last frame's sample at a map point, or 0 outside it. */
uint32_t dusk_view_sample(const dusk_view *view, dusk_point at);

/* Whether light of some radius, from a point, would fall on anything that was in sight in the last
 * frame; or with `seen`, on anything that was seen. If not, what it does there changes little. */
bool dusk_view_reached(dusk_view *view, dusk_point source, float radius, bool seen);

/* Overlays on the last frame, whatever is seen: a line one sample thick, and a readable glyph. */
void dusk_view_line(dusk_view *view, dusk_point from, dusk_point to, dusk_rgb color, float opacity);
dusk_status dusk_view_mark(dusk_view *view, dusk_point at, uint32_t glyph, dusk_rgb color);

/* ---- Cells ---- */

typedef struct dusk_palette dusk_palette;

typedef enum dusk_colors {
    DUSK_COLORS_NONE,
    DUSK_COLORS_16,
    DUSK_COLORS_256,
    DUSK_COLORS_TRUE,
} dusk_colors;

typedef enum dusk_glyphs {
    DUSK_GLYPHS_ASCII,
    DUSK_GLYPHS_BLOCKS,
} dusk_glyphs;

/* Colours are 0xRRGGBB, an index of the terminal's palette, or 0 where there are none.
 * A space's foreground means nothing. */
typedef struct dusk_cell {
    uint32_t glyph;
    uint32_t fg, bg;
} dusk_cell;

dusk_status dusk_palette_new(dusk_colors colors, dusk_glyphs glyphs, dusk_palette **palette);
void dusk_palette_free(dusk_palette *palette);

/* Fills picture->width * (picture->height / 2) cells, row by row. */
void dusk_palette_cells(dusk_palette *palette, const dusk_picture *picture, dusk_cell *cells);

/* The same for some rectangles of cells, which are clipped to the picture. The rest are kept. */
void dusk_palette_update(dusk_palette *palette, const dusk_picture *picture, const dusk_rect *parts,
                         size_t count, dusk_cell *cells);

/* A readable cell of text, from colours given as 0xRRGGBB. */
dusk_cell dusk_palette_text(dusk_palette *palette, uint32_t glyph, uint32_t fg, uint32_t bg);

/* The usual 0xRRGGBB of a colour in a terminal's palette. */
uint32_t dusk_palette_hex(uint8_t index);

/* ---- The short way: a view, a memory and a palette in one ---- */

typedef struct dusk_canvas dusk_canvas;

/* The world must outlive the canvas. */
dusk_status dusk_canvas_new(dusk_world *world, dusk_colors colors, dusk_glyphs glyphs,
                            dusk_canvas **canvas);
void dusk_canvas_free(dusk_canvas *canvas);

/* Draws a frame as shot->width * (shot->height / 2) cells, kept until it next draws. */
dusk_status dusk_canvas_draw(dusk_canvas *canvas, const dusk_shot *shot, const dusk_cell **cells);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
