/* The core's light stage, at four samples a tile, beside libtcod at one. */
#include "bench/tcod.h"
#include "bench/walk.h"
#include "core/stage.h"
#include "map/world.h"

#include <stdio.h>

enum { LIGHTS = 256, FRAMES = 300 };

void bench_lighting(map_list maps)
{
    (void)maps;
    const dusk_rect tiles = {0, 0, SCENE_WIDTH, SCENE_HEIGHT};
    struct map *map = scene_new(SCENE_WIDTH, SCENE_HEIGHT, LIGHTS);
    const struct level *level = &map->levels.items[0];
    tcod_peer *tcod = tcod_open(level, false); /* walls are a later stage's work */

    dusk_world *world = NULL;
    require(level_build_world(map, level, &world, NULL) == DUSK_OK, "out of memory");
    dusk_id ids[LIGHTS];
    for (int i = 0; i < LIGHTS; i++) {
        dusk_light light = scene_light(&level->objects.items[i], 0);
        require(dusk_world_add_light(world, &light, &ids[i]) == DUSK_OK, "out of memory");
    }
    stage *s = dusk_stage_new(world);
    require(s && dusk_stage_prepare(s, &(stage_options){.scale = 2, .lightmap = true}, tiles) &&
                dusk_stage_set(s, tiles),
            "out of memory");

    /* Every light is somewhere new in every frame, so neither side can keep a shadow. */
    series ours = {0};
    series peer = {0};
    for (int frame = 1; frame <= FRAMES; frame++) {
        double seconds = (double)frame / WALK_TICKS_PER_SECOND;
        double start = cpu_seconds();
        bool ok = true;
        for (int i = 0; i < LIGHTS; i++) {
            dusk_light light = scene_light(&level->objects.items[i], seconds);
            ok &= dusk_world_set_light(world, ids[i], &light) == DUSK_OK;
        }
        require(ok && dusk_stage_shine(s, true), "out of memory");
        series_add(&ours, cpu_seconds() - start);

        start = cpu_seconds();
        tcod_light(tcod, seconds);
        series_add(&peer, cpu_seconds() - start);
    }
    double our_median = series_median(&ours);
    double peer_median = series_median(&peer);
    printf("lighting %.0f us, libtcod %.0f us\n", our_median * 1e6, peer_median * 1e6);
    printf("ratio lighting %.2f\n", peer_median / our_median);

    dusk_stage_free(s);
    dusk_world_free(world);
    tcod_close(tcod);
    map_free(map);
}
