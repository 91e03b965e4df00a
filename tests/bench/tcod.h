/*
 * Lighting as libtcod does it best, at one sample a tile: a field of view on a
 * small map cut out round each light, and falloff from a table.
 */
#ifndef BENCH_TCOD_H
#define BENCH_TCOD_H

#include "bench/scene.h"

typedef struct tcod_peer tcod_peer;

/*
 * For a level of the generated scene's size. It tries each algorithm, and keeps the fastest.
 * Unless it `lights_walls`, only open ground is lit.
 */
tcod_peer *tcod_open(const struct level *level, bool lights_walls);
void tcod_close(tcod_peer *peer);

/* Starts from darkness, and adds the level's lights as they are at a time. */
void tcod_light(tcod_peer *peer, double seconds);

/*
 * Adds the player's torch, and draws rows of the nearest colours of the cube,
 * two cells to a tile. With `sight`, only what is in it is lit, and what has been is dim.
 */
void tcod_draw(tcod_peer *peer, dusk_point player, bool sight, dusk_cell *cells);

#endif
