#include "map/world.h"

dusk_status map_define_materials(const struct map *map, size_t first, dusk_world *world)
{
    dusk_status status = DUSK_OK;

    for (size_t i = first; i < map->kinds.count && status == DUSK_OK; i++)
        status = dusk_world_set_material(world, (uint16_t)i, &map->kinds.items[i].material);
    return status;
}

dusk_status level_lay_tiles(const struct level *level, dusk_rect area, dusk_world *world)
{
    dusk_status status = DUSK_OK;

    for (int y = area.y; y < area.y + area.height && status == DUSK_OK; y++) {
        uint16_t row[DUSK_MAX_SIDE];

        for (int x = 0; x < area.width; x++)
            row[x] = tiles_get(&level->tiles, y * level->width + area.x + x);
        status = dusk_world_set_tiles(world, (dusk_rect){area.x, y, area.width, 1}, row);
    }
    return status;
}

dusk_status object_add_shape(const struct object *object, dusk_world *world, dusk_id *id)
{
    const struct path path = object->path;

    if (id)
        *id = 0;
    if (object->type == OBJECT_WALL) {
        const dusk_wall wall = {.points = path.points,
                                .count = path.count,
                                .form = object->wall.form,
                                .material = object->wall.kind};
        return dusk_world_add_wall(world, &wall, id);
    }
    if (object->type == OBJECT_DECAL) {
        const dusk_decal decal = {.points = path.points,
                                  .count = path.count,
                                  .width = object->decal.width,
                                  .on_walls = object->decal.on_walls,
                                  .material = object->decal.kind};
        return dusk_world_add_decal(world, &decal, id);
    }
    return DUSK_OK;
}

static dusk_status furnish(const struct map *map, const struct level *level, dusk_world *world,
                           dusk_id *shapes)
{
    const struct backdrop *backdrop = &level->backdrop;
    dusk_status status = map_define_materials(map, 0, world);

    if (status == DUSK_OK)
        status = level_lay_tiles(level, (dusk_rect){0, 0, level->width, level->height}, world);
    if (status == DUSK_OK)
        status = dusk_world_set_sky(world, &level->sky);
    if (status == DUSK_OK && backdrop->rgba)
        status = dusk_world_set_backdrop(
            world, &(dusk_image){backdrop->width, backdrop->height, backdrop->rgba});
    for (size_t i = 0; i < level->objects.count && status == DUSK_OK; i++)
        status = object_add_shape(&level->objects.items[i], world, shapes ? &shapes[i] : NULL);
    return status;
}

dusk_status level_build_world(const struct map *map, const struct level *level, dusk_world **world,
                              dusk_id *shapes)
{
    dusk_status status = dusk_world_new(level->width, level->height, world);
    if (status != DUSK_OK)
        return status;

    status = furnish(map, level, *world, shapes);
    if (status != DUSK_OK) {
        dusk_world_free(*world);
        *world = NULL;
    }
    return status;
}
