#include "bench/tcod.h"

#include "bench/bench.h"

#include <libtcod/fov.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 2 * SCENE_RADIUS + 1,
    /* A margin of wall spares every light from clipping. */
    MARGIN = SCENE_RADIUS,
    STRIDE = SCENE_WIDTH + 2 * MARGIN,
    PADDED_TILES = STRIDE * (SCENE_HEIGHT + 2 * MARGIN),
    TRIALS = 9,
    LEVELS = 1024, /* of light, in the table of the cube's steps */
    CUBE = 16,     /* the palette's first colour of the cube, which is black */
    REMEMBERED_FLOOR = 233,
    REMEMBERED_WALL = 17,
};

/* Each is padded to four, so that a tile's light is added in one instruction. */
typedef struct {
    float channels[4];
} glow;

struct tcod_peer {
    const struct level *level;
    bool lights_walls;
    TCOD_fov_algorithm_t algorithm;
    TCOD_Map *whole, *part;
    float falloff[SIDE * SIDE];
    struct TCOD_MapCell padded[PADDED_TILES];
    glow light[PADDED_TILES];
    bool explored[SCENE_WIDTH * SCENE_HEIGHT];
    uint8_t cube_step[LEVELS];
};

static void add_light(tcod_peer *peer, dusk_light light)
{
    /* With the margin, a light's own tile indexes the corner of its square. */
    int corner = (int)light.at.y * STRIDE + (int)light.at.x;
    struct TCOD_MapCell *part = peer->part->cells;
    for (int y = 0; y < SIDE; y++)
        memcpy(part + y * SIDE, peer->padded + corner + y * STRIDE, SIDE * sizeof *part);
    TCOD_map_compute_fov(peer->part, SCENE_RADIUS, SCENE_RADIUS, SCENE_RADIUS, peer->lights_walls,
                         peer->algorithm);

    const glow color = {{light.color.r, light.color.g, light.color.b, 0}};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            if (!part[y * SIDE + x].fov)
                continue;
            float weight = peer->falloff[y * SIDE + x] * light.intensity;
            glow *sum = &peer->light[corner + y * STRIDE + x];
            for (int c = 0; c < 4; c++)
                sum->channels[c] += weight * color.channels[c];
        }
    }
}

void tcod_light(tcod_peer *peer, double seconds)
{
    memset(peer->light, 0, sizeof peer->light);
    for (size_t i = 0; i < peer->level->objects.count; i++)
        add_light(peer, scene_light(&peer->level->objects.items[i], seconds));
}

static void choose_algorithm(tcod_peer *peer)
{
    TCOD_fov_algorithm_t fastest = FOV_SHADOW;
    double least = (double)INFINITY;
    for (peer->algorithm = FOV_BASIC; peer->algorithm < NB_FOV_ALGORITHMS; peer->algorithm++) {
        series times = {0};
        for (int trial = 0; trial < TRIALS; trial++) {
            double start = cpu_seconds();
            tcod_light(peer, trial);
            series_add(&times, cpu_seconds() - start);
        }
        double median = series_median(&times);
        if (median < least) {
            least = median;
            fastest = peer->algorithm;
        }
    }
    peer->algorithm = fastest;
}

static void fill_tables(tcod_peer *peer)
{
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            float distance = hypotf((float)(x - SCENE_RADIUS), (float)(y - SCENE_RADIUS));
            float left = fmaxf(0, 1 - distance / SCENE_RADIUS);
            peer->falloff[y * SIDE + x] = left * left;
        }
    }
    /* The cube's steps are 0, 95, 135, 175, 215 and 255. */
    for (int i = 0; i < LEVELS; i++) {
        uint32_t level = dusk_rgb_to_hex((dusk_rgb){.b = (float)i / (LEVELS - 1)});
        peer->cube_step[i] = (uint8_t)(level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40);
    }
}

tcod_peer *tcod_open(const struct level *level, bool lights_walls)
{
    tcod_peer *peer = allocate(1, sizeof *peer);
    peer->level = level;
    peer->lights_walls = lights_walls;
    peer->whole = TCOD_map_new(SCENE_WIDTH, SCENE_HEIGHT);
    peer->part = TCOD_map_new(SIDE, SIDE);
    require(peer->whole && peer->part, "out of memory");
    for (int y = 0; y < SCENE_HEIGHT; y++) {
        for (int x = 0; x < SCENE_WIDTH; x++) {
            bool open = level_tile(level, x, y) == KIND_FLOOR;
            TCOD_map_set_properties(peer->whole, x, y, open, open);
            peer->padded[(y + MARGIN) * STRIDE + x + MARGIN].transparent = open;
        }
    }
    fill_tables(peer);
    choose_algorithm(peer);
    return peer;
}

void tcod_close(tcod_peer *peer)
{
    TCOD_map_delete(peer->whole);
    TCOD_map_delete(peer->part);
    free(peer);
}

static uint32_t nearest_in_cube(const tcod_peer *peer, glow light, float albedo)
{
    uint32_t index = 0;
    for (int c = 0; c < 3; c++) {
        int level = (int)(light.channels[c] * albedo * (LEVELS - 1));
        index = index * 6 + peer->cube_step[level < LEVELS ? level : LEVELS - 1];
    }
    return CUBE + index;
}

void tcod_draw(tcod_peer *peer, dusk_point player, bool sight, dusk_cell *cells)
{
    dusk_light torch = dusk_light_default();
    torch.at = player;
    add_light(peer, torch);
    if (sight)
        TCOD_map_compute_fov(peer->whole, (int)player.x, (int)player.y, 0, true, peer->algorithm);

    float floor_albedo = dusk_luminance(dusk_material_floor().color);
    float wall_albedo = dusk_luminance(dusk_material_wall().color);
    for (int y = 0, i = 0; y < SCENE_HEIGHT; y++) {
        for (int x = 0; x < SCENE_WIDTH; x++, i++) {
            struct TCOD_MapCell tile = peer->whole->cells[i];
            uint32_t color = CUBE;
            if (tile.fov || !sight)
                color = nearest_in_cube(peer, peer->light[(y + MARGIN) * STRIDE + x + MARGIN],
                                        tile.transparent ? floor_albedo : wall_albedo);
            peer->explored[i] |= sight && color != CUBE;
            if (color == CUBE && peer->explored[i])
                color = tile.transparent ? REMEMBERED_FLOOR : REMEMBERED_WALL;
            cells[2 * i] = cells[2 * i + 1] = (dusk_cell){' ', color, color};
        }
    }
    dusk_cell *figure = &cells[2 * ((int)player.y * SCENE_WIDTH + (int)player.x)];
    *figure = (dusk_cell){'@', CUBE, figure->bg};
}
