/* From a level to the core's world. Lights and actors are left to the game, which moves them. */
#ifndef MAP_WORLD_H
#define MAP_WORLD_H

#include "map/map.h"

/* A world with the map's materials and the level's tiles, sky, backdrop, walls and decals. It
 * borrows the backdrop. `shapes`, if not NULL, gets an id or 0 for each of the level's objects. */
dusk_status level_build_world(const struct map *map, const struct level *level, dusk_world **world,
                              dusk_id *shapes);

/* Defines the materials of the kinds from `first` on: call it after adding kinds. */
dusk_status map_define_materials(const struct map *map, size_t first, dusk_world *world);

/* Adds a wall or a decal. Any other object adds nothing, and gets the id 0. */
dusk_status object_add_shape(const struct object *object, dusk_world *world, dusk_id *id);

/* Copies an area of a level's tiles, which must lie within it, to its world. */
dusk_status level_lay_tiles(const struct level *level, dusk_rect area, dusk_world *world);

#endif
