/* A world's life, and what covers the whole of it: tiles, materials, backdrop and sky. */
#include "world.h"

#include "stage.h"

#include <stdlib.h>

const char *dusk_status_text(dusk_status status)
{
    switch (status) {
    case DUSK_OK:
        return "success";
    case DUSK_NO_MEMORY:
        return "out of memory";
    case DUSK_INVALID:
        return "invalid argument";
    case DUSK_TOO_MANY:
        return "beyond a limit";
    }
    return "unknown status";
}

dusk_material dusk_material_floor(void)
{
    return (dusk_material){.color = {0.36F, 0.33F, 0.30F}, .roughness = 0.5F};
}

dusk_material dusk_material_wall(void)
{
    return (dusk_material){.color = {0.72F, 0.68F, 0.62F},
                           .roughness = 0.5F,
                           .blocks = DUSK_EVERYTHING,
                           .glyph = '#',
                           .texture = true};
}

dusk_status dusk_world_new(int width, int height, dusk_world **world)
{
    *world = NULL;
    if (width < 1 || height < 1)
        return DUSK_INVALID;
    if (width > DUSK_MAX_SIDE || height > DUSK_MAX_SIDE)
        return DUSK_TOO_MANY;
    dusk_world *made = malloc(sizeof *made);
    if (!made)
        return DUSK_NO_MEMORY;

    const dusk_rect area = {.width = width, .height = height};
    *made = (dusk_world){
        .area = area,
        /* One more than the tiles need, if that is what the far border's outline takes. */
        .chunk_area = {.width = width / CHUNK + 1, .height = height / CHUNK + 1},
        .shapes.item_size = sizeof(shape),
        .lamps.item_size = sizeof(lamp),
        .actors.item_size = sizeof(actor),
        .index.tiles = area,
        .isa = best_isa(),
    };
    made->tiles = calloc(rect_size(area), sizeof *made->tiles);
    made->chunks = calloc(rect_size(made->chunk_area), sizeof *made->chunks);
    const dusk_material wall = dusk_material_wall();
    if (!made->tiles || !made->chunks || dusk_world_set_material(made, DUSK_WALL, &wall)) {
        dusk_world_free(made);
        return DUSK_NO_MEMORY;
    }
    *world = made;
    return DUSK_OK;
}

void dusk_world_free(dusk_world *world)
{
    if (!world)
        return;
    dusk_stage_free(world->meter);
    for (dusk_id id = 1; id <= world->shapes.count; id++) {
        const shape *s = pool_get(&world->shapes, id);
        if (s)
            free(s->points);
    }
    dusk_index_release(&world->index);
    free(world->shapes.items);
    free(world->lamps.items);
    free(world->actors.items);
    free(world->materials.at);
    free(world->found.at);
    free(world->chunks);
    free(world->tiles);
    free(world->high_bytes);
    free(world);
}

static material prepared(const dusk_material *given)
{
    const bool filters = given->filter != DUSK_FILTER_NONE && !(given->blocks & DUSK_LIGHT);
    return (material){.is = *given,
                      .paint = rgb_pack(given->color),
                      .ink = dusk_rgb_to_hex(given->ink),
                      .stops = (uint8_t)(given->blocks | (filters ? FILTERS : 0))};
}

static bool material_valid(const dusk_material *m)
{
    return rgb_valid(m->color) && rgb_valid(m->glow) && rgb_valid(m->ink) &&
           within(m->specular, 0, 1) && within(m->roughness, 0, 1) && within(m->metallic, 0, 1) &&
           m->blocks <= DUSK_EVERYTHING && (unsigned)m->filter <= DUSK_FILTER_LEAVES;
}

dusk_status dusk_world_set_material(dusk_world *world, uint16_t index, const dusk_material *given)
{
    if (!material_valid(given))
        return DUSK_INVALID;
    if (!RESERVE(world->materials, (size_t)index + 1))
        return DUSK_NO_MEMORY;

    const dusk_material floor = dusk_material_floor();
    while (world->materials.count <= index)
        world->materials.at[world->materials.count++] = prepared(&floor);
    world->materials.at[index] = prepared(given);
    world->has_filters |= (world->materials.at[index].stops & FILTERS) != 0;
    world->outlines = world->scene = world->light = ++world->now;
    return DUSK_OK;
}

dusk_status dusk_world_set_tile(dusk_world *world, int x, int y, uint16_t index)
{
    return dusk_world_set_tiles(world, (dusk_rect){x, y, 1, 1}, &index);
}

static bool need_high_bytes(const uint16_t *materials, size_t count)
{
    uint16_t all = 0;
    for (size_t i = 0; i < count; i++)
        all |= materials[i];
    return all > UINT8_MAX;
}

/* Stores one byte of each material, and returns whether any changed. */
static bool store_bytes(uint8_t *restrict bytes, const uint16_t *restrict materials, int count,
                        int shift)
{
    uint8_t changes = 0;
    for (int i = 0; i < count; i++) {
        const uint8_t byte = (uint8_t)(materials[i] >> shift);
        changes |= bytes[i] ^ byte;
        bytes[i] = byte;
    }
    return changes != 0;
}

dusk_status dusk_world_set_tiles(dusk_world *world, dusk_rect area, const uint16_t *materials)
{
    if (area.x < 0 || area.y < 0 || area.width < 0 || area.height < 0 ||
        area.width > world->area.width - area.x || area.height > world->area.height - area.y)
        return DUSK_INVALID;

    if (!world->high_bytes && need_high_bytes(materials, rect_size(area))) {
        world->high_bytes = calloc(rect_size(world->area), sizeof *world->high_bytes);
        if (!world->high_bytes)
            return DUSK_NO_MEMORY;
    }

    dusk_rect changed = {0};
    for (int y = area.y; area.width > 0 && y < rect_bottom(area); y++) {
        const size_t at = rect_offset(world->area, area.x, y);
        const uint16_t *given = &materials[rect_offset(area, area.x, y)];
        bool differs = store_bytes(&world->tiles[at], given, area.width, 0);
        if (world->high_bytes)
            differs |= store_bytes(&world->high_bytes[at], given, area.width, 8);
        if (differs)
            changed = rect_join(changed, (dusk_rect){area.x, y, area.width, 1});
    }
    if (changed.width == 0)
        return DUSK_OK;

    const box bounds = box_of_samples(changed, 1);
    const dusk_rect chunks = chunks_of(world, bounds);
    for (int y = chunks.y; y < rect_bottom(chunks); y++)
        for (int x = chunks.x; x < rect_right(chunks); x++)
            chunk_at(world, x, y)->outlined = 0;
    dusk_walls_changed(world, bounds);
    return DUSK_OK;
}

int dusk_world_tile(const dusk_world *world, int x, int y)
{
    return rect_holds(world->area, x, y) ? (int)tile_index(world, x, y) : -1;
}

dusk_status dusk_world_set_backdrop(dusk_world *world, const dusk_image *image)
{
    if (image && (image->width < 1 || image->height < 1 || !image->rgba))
        return DUSK_INVALID;
    world->backdrop = image ? *image : (dusk_image){0};
    world->scene = ++world->now;
    return DUSK_OK;
}

dusk_status dusk_world_set_sky(dusk_world *world, const dusk_sky *sky)
{
    if (!rgb_valid(sky->ambient) || !rgb_valid(sky->sky) || !rgb_valid(sky->moon) ||
        !isfinite(sky->moon_heading) || !within(sky->moon_shadow, 0, SKY_REACH))
        return DUSK_INVALID;
    world->sky = *sky;
    world->light = ++world->now;
    return DUSK_OK;
}
