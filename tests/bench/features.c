/* What each feature adds to a frame: live, through --render, and through the library. */
#include "bench/output.h"
#include "bench/scene.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 2 * SCENE_WIDTH, HEIGHT = 2 * SCENE_HEIGHT, LIGHTS = 64, FRAMES = 100, RENDERS = 5 };

static struct level *level_of(struct map *map)
{
    return &map->levels.items[0];
}

static void set(struct map *map, const char *name, const char *value)
{
    require(map_add_setting(map, name, value, 0), "out of memory");
}

/* ---- What a feature adds to the map ---- */

static void add_soft_shadows(struct map *map)
{
    for (int i = 0; i < LIGHTS; i++)
        level_of(map)->objects.items[i].lamp.light.size = 0.5F;
}

static void remove_bounce(struct map *map)
{
    set(map, "bounce", "off");
}

/* Turns the floor into another kind, in squares of a side, one in so many each way. */
static void pave(struct map *map, uint16_t kind, int side, int every)
{
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (x / side % every == 0 && y / side % every == 0 &&
                level_tile(level_of(map), x, y) == KIND_FLOOR)
                level_set_tile(level_of(map), x, y, kind);
}

static void add_sky(struct map *map)
{
    pave(map, KIND_PAVING, 20, 2);
    level_of(map)->sky = (dusk_sky){.sky = {0.02F, 0.03F, 0.05F},
                                    .moon = {0.08F, 0.09F, 0.12F},
                                    .moon_heading = 60,
                                    .moon_shadow = 2};
}

static void add_bloom(struct map *map)
{
    pave(map, KIND_MOULD, 3, 3);
}

static void add_foliage(struct map *map)
{
    add_soft_shadows(map);
    pave(map, KIND_FOLIAGE, 1, 2);
}

static void add_wide_lights_in_foliage(struct map *map)
{
    add_foliage(map);
    for (int i = 0; i < LIGHTS; i++)
        level_of(map)->objects.items[i].lamp.light.radius = 4 * SCENE_RADIUS;
}

static void add_particles(struct map *map)
{
    struct object fog = object_default(OBJECT_EMITTER);
    fog.emitter = emitter_default(PARTICLES_FOG);
    for (int i = 0; i < LIGHTS; i++) {
        fog.at = level_of(map)->objects.items[i].at;
        scene_add(map, fog);
    }
}

/* In the arch beside the start. */
static void add_door(struct map *map)
{
    struct level *level = level_of(map);
    level->start.x--;
    for (int dy = -1; dy <= 1; dy++)
        level_set_tile(level, level->start.x - 1, level->start.y + dy, dy ? KIND_WALL : KIND_DOOR);
}

/* ---- What it does to a session before each frame ---- */

static void work_door(walk *w)
{
    w->stands = true;
    game_use(session_game(w->session));
}

static void drag_vertex(walk *w)
{
    static dusk_id wall;
    struct game *game = session_game(w->session);
    if (w->tick == 0) {
        wall = 0;
        w->stands = true;
        game_build(game, true);
    }
    dusk_point at = game_status(game).player;
    const dusk_point points[] = {{at.x + 2, at.y - 2},
                                 {at.x + 6 + 2 * sinf((float)w->tick / 15), at.y},
                                 {at.x + 2, at.y + 2}};
    if (wall)
        dusk_world_remove_shape(game_world(game), wall);
    dusk_wall shape = {points, COUNT_OF(points), DUSK_POLYGON, DUSK_WALL};
    require(dusk_world_add_wall(game_world(game), &shape, &wall) == DUSK_OK, "out of memory");
}

static void zoom(walk *w)
{
    game_zoom(session_game(w->session), w->tick / WALK_TICKS_PER_STEP % 4 < 2 ? 1 : -1);
}

/* Straight into the world, so that no library for pictures is needed. */
static void hang_backdrop(walk *w)
{
    enum { PIXELS = 8, SIZE = WIDTH * PIXELS * HEIGHT * PIXELS * 4 };
    static uint8_t rgba[SIZE];
    if (w->tick > 0)
        return;
    if (rgba[0] == 0)
        for (int i = 0; i < SIZE; i++)
            rgba[i] = (uint8_t)(i % 4 == 3 ? UINT8_MAX : 90 + i / 64 % 61 + i % 4 * 9);
    dusk_image image = {WIDTH * PIXELS, HEIGHT * PIXELS, rgba};
    require(dusk_world_set_backdrop(game_world(session_game(w->session)), &image) == DUSK_OK,
            "out of memory");
}

typedef struct {
    const char *name;
    void (*build)(struct map *map);
    void (*act)(walk *w);
} feature;

static const feature features[] = {
    {.name = "plain"},
    {.name = "soft-shadows", .build = add_soft_shadows},
    {.name = "soft-in-foliage", .build = add_foliage},
    {.name = "wide-in-foliage", .build = add_wide_lights_in_foliage},
    {.name = "no-bounce", .build = remove_bounce},
    {.name = "sky", .build = add_sky},
    {.name = "bloom", .build = add_bloom},
    {.name = "particles", .build = add_particles},
    {.name = "door", .build = add_door, .act = work_door},
    {.name = "dragged-vertex", .act = drag_vertex},
    {.name = "zoom", .act = zoom},
    {.name = "backdrop", .act = hang_backdrop},
};

/* ---- The three ways to a frame ---- */

static double timed_act(const feature *f, walk *w)
{
    double start = cpu_seconds();
    if (f->act)
        f->act(w);
    return cpu_seconds() - start;
}

/* Not the median, as zoom is uneven. The first frame is left out. */
static double mean_of(series *times)
{
    const double mean =
        series_mean(&(series){.items = times->items + 1, .count = times->count - 1});
    free(times->items);
    return mean;
}

static double time_live(const feature *f, int columns, int rows)
{
    walk w = walk_open(scratch_path(), columns, rows);
    painter *p = painter_new(DUSK_COLORS_256, PAINTER_XTERM);
    series times = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        const double seconds = timed_act(f, &w);
        const term_key key = walk_choose(&w);
        const double start = cpu_seconds();
        walk_stride(&w, key);
        output_draw(&w, p);
        series_add(&times, seconds + cpu_seconds() - start);
    }
    painter_free(p);
    walk_close(&w);
    return mean_of(&times);
}

/* From the file to the text of one frame, with every cache cold. */
static double time_render(const feature *f, int columns, int rows)
{
    series times = {0};
    for (int run = 0; run < RENDERS; run++) {
        double start = cpu_seconds();
        walk w = walk_open(scratch_path(), columns, rows);
        painter *p = painter_new(DUSK_COLORS_256, 0);
        timed_act(f, &w);
        walk_draw(&w);
        painter_output output;
        require(p && painter_print(p, &w.frame, &output), "out of memory");
        series_add(&times, cpu_seconds() - start);
        painter_free(p);
        walk_close(&w);
    }
    return series_median(&times);
}

/* From the world to cells, with no status row and no painter. */
static double time_library(const feature *f, int columns, int rows)
{
    walk w = walk_open(scratch_path(), columns, rows);
    struct game *game = session_game(w.session);
    dusk_cell *cells = allocate((size_t)columns * (size_t)rows, sizeof *cells);
    dusk_palette *palette = NULL;
    require(dusk_palette_new(DUSK_COLORS_256, DUSK_GLYPHS_BLOCKS, &palette) == DUSK_OK,
            "out of memory");
    series times = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        double seconds = timed_act(f, &w);
        walk_stride(&w, walk_choose(&w));
        double start = cpu_seconds();
        require(game_draw(game) == DUSK_OK, "out of memory");
        dusk_picture picture = game_picture(game);
        dusk_palette_cells(palette, &picture, cells);
        series_add(&times, seconds + cpu_seconds() - start);
    }
    dusk_palette_free(palette);
    free(cells);
    walk_close(&w);
    return mean_of(&times);
}

void bench_features(map_list maps)
{
    static const int sizes[][2] = {{80, 24}, {200, 60}, {400, 120}};
    (void)maps;
    printf("%-15s", "ms");
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        printf(" | %3dx%-3d live render library", sizes[i][0], sizes[i][1]);
    putchar('\n');

    for (const feature *f = features; f < features + COUNT_OF(features); f++) {
        struct map *map = scene_new(WIDTH, HEIGHT, LIGHTS);
        if (f->build)
            f->build(map);
        scene_save(map);
        map_free(map);

        printf("%-15s", f->name);
        for (size_t i = 0; i < COUNT_OF(sizes); i++)
            printf(" | %12.2f %6.1f %7.2f", time_live(f, sizes[i][0], sizes[i][1]) * 1e3,
                   time_render(f, sizes[i][0], sizes[i][1]) * 1e3,
                   time_library(f, sizes[i][0], sizes[i][1]) * 1e3);
        putchar('\n');
    }
}
