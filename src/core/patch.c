/* A stage's chunks: the scene and the lightmap of each, made when first wanted. */
#include "stage.h"

#include <stdlib.h>

static dusk_rect chunk_tiles(const dusk_world *world, int x, int y)
{
    return rect_meet(rect_scale((dusk_rect){x, y, 1, 1}, CHUNK), world->area);
}

static size_t patch_bytes(const scene *set)
{
    return sizeof(patch) + 2 * (rect_size(set->area) + rect_size(set->tiles)) * sizeof(uint32_t);
}

static patch *new_patch(stage *s, dusk_rect tiles)
{
    scene set = {.area = rect_scale(tiles, s->options.scale), .tiles = tiles};
    patch *made = malloc(patch_bytes(&set));
    if (!made)
        return NULL;
    set.paint = made->planes;
    set.traits = set.paint + rect_size(set.area);
    set.probes = set.traits + rect_size(set.area);
    set.probe_glow = set.probes + rect_size(tiles);
    *made = (patch){.set = set};
    s->kept_bytes += patch_bytes(&set);
    return made;
}

void dusk_patches_drop(stage *s, dusk_rect tiles)
{
    const dusk_rect chunks = s->trace.world->chunk_area;
    s->kept_bytes = 0;
    for (size_t i = 0; i < rect_size(chunks); i++) {
        patch *p = s->patches[i];
        if (!p)
            continue;
        if (rect_meet(p->set.tiles, tiles).width > 0) {
            s->kept_bytes += patch_bytes(&p->set) + p->lightmap.capacity * sizeof(float);
            continue;
        }
        free(p->lightmap.at);
        free(p);
        s->patches[i] = NULL;
    }
    for (size_t i = 0; i < s->beams.count; i++)
        free(s->beams.at[i].cast.strands.at);
    s->beams.count = 0;
}

static patch **patch_at(const stage *s, int x, int y)
{
    return &s->patches[rect_offset(s->trace.world->chunk_area, x, y)];
}

static patch *painted_patch(stage *s, int x, int y)
{
    dusk_world *world = s->trace.world;
    patch **place = patch_at(s, x, y);
    if (!*place)
        *place = new_patch(s, chunk_tiles(world, x, y));
    patch *p = *place;
    if (p && (p->painted < world->scene || p->painted < chunk_at(world, x, y)->scene)) {
        if (!dusk_scene_paint(world, &s->painting, &p->set))
            return NULL;
        s->paintings++;
        p->painted = world->now;
        p->baked = 0;
    }
    return p;
}

/* As much of a chunk as the stage needs. */
static dusk_rect needed_tiles(const stage *s, int x, int y)
{
    return rect_meet(dusk_region_within(&s->needed, chunk_tiles(s->trace.world, x, y)),
                     s->set.tiles);
}

bool dusk_patches_scene(stage *s)
{
    const scene *to = &s->set;
    const dusk_rect chunks = rect_coarsen(to->tiles, CHUNK);
    for (int y = chunks.y; y < rect_bottom(chunks); y++) {
        for (int x = chunks.x; x < rect_right(chunks); x++) {
            const dusk_rect tiles = needed_tiles(s, x, y);
            if (tiles.width == 0)
                continue;
            const patch *p = painted_patch(s, x, y);
            if (!p)
                return false;
            const scene *from = &p->set;
            const dusk_rect samples = rect_scale(tiles, s->options.scale);
            dusk_plane_copy(to->paint, to->area, from->paint, from->area, samples);
            dusk_plane_copy(to->traits, to->area, from->traits, from->area, samples);
            dusk_plane_copy(to->probes, to->tiles, from->probes, from->tiles, tiles);
            dusk_plane_copy(to->probe_glow, to->tiles, from->probe_glow, from->tiles, tiles);
        }
    }
    return true;
}

/* ---- Lightmaps ---- */

/* The samples that share one value in a coarse lightmap: a tile, unless a wall runs through it. */
static dusk_rect texel_at(const scene *set, int x, int y)
{
    const int scale = scene_scale(set);
    if (set->probes[rect_offset(set->tiles, x / scale, y / scale)] & DIVIDED)
        return (dusk_rect){x, y, 1, 1};
    return (dusk_rect){x - x % scale, y - y % scale, scale, scale};
}

static float texel_mean(const float *plane, dusk_rect area, dusk_rect texel)
{
    float sum = 0;
    for (int y = texel.y; y < rect_bottom(texel); y++)
        for (int x = texel.x; x < rect_right(texel); x++)
            sum += plane[rect_offset(area, x, y)];
    return sum / (float)rect_size(texel);
}

static bool keep_coarsely(patch *p, const field *baked)
{
    const dusk_rect area = baked->area;
    for (int y = area.y; y < rect_bottom(area); y++) {
        for (int x = area.x; x < rect_right(area); x++) {
            const dusk_rect texel = texel_at(&p->set, x, y);
            for (int i = 0; i < FIELD_PLANES && texel.x == x && texel.y == y; i++)
                if (!PUSH(p->lightmap, texel_mean(field_plane(baked, i), area, texel)))
                    return false;
        }
    }
    return true;
}

static void expand_coarse(const patch *p, const field *to)
{
    const dusk_rect area = to->area;
    const float *next = p->lightmap.at;
    for (int y = area.y; y < rect_bottom(area); y++) {
        for (int x = area.x; x < rect_right(area); x++) {
            const dusk_rect texel = texel_at(&p->set, x, y);
            const size_t at = rect_offset(area, x, y);
            const size_t first = rect_offset(area, texel.x, texel.y);
            for (int i = 0; i < FIELD_PLANES; i++)
                field_plane(to, i)[at] = at == first ? *next++ : field_plane(to, i)[first];
        }
    }
}

static field fine_lightmap(const patch *p)
{
    const plane_store planes = {.block = p->lightmap.at, .pitch = rect_size(p->set.area)};
    return field_of(&planes, 0, p->set.area);
}

static bool keep_finely(const dusk_world *world, patch *p, const field *baked)
{
    const size_t count = FIELD_PLANES * rect_size(baked->area);
    if (!RESERVE(p->lightmap, count))
        return false;
    p->lightmap.count = count;
    const field kept = fine_lightmap(p);
    dusk_field_copy(world->isa, &kept, baked, baked->area);
    return true;
}

static bool bake(stage *s, patch *p, const field *baked)
{
    bool any = false;
    const size_t capacity = p->lightmap.capacity;
    p->lightmap.count = 0;
    if (!dusk_add_sky(s, &p->set, baked, &any) ||
        (s->options.lightmap && !dusk_add_lamps(s, LAYER_STEADY_LIGHTS, DUSK_SHINES, baked, &any)))
        return false;
    const bool kept = !any || (s->options.coarse ? keep_coarsely(p, baked)
                                                 : keep_finely(s->trace.world, p, baked));
    s->kept_bytes += (p->lightmap.capacity - capacity) * sizeof(float);
    p->baked = kept ? s->trace.world->now : 0;
    return kept;
}

/* Scratch space the size of a patch. It has no planes if memory ran out. */
static field oven_for(stage *s, const patch *p)
{
    if (!dusk_planes_reserve(&s->bake_planes, FIELD_PLANES, rect_size(p->set.area)))
        return (field){0};
    return field_of(&s->bake_planes, 0, p->set.area);
}

static bool copy_lightmap(stage *s, int x, int y)
{
    const dusk_world *world = s->trace.world;
    patch *p = *patch_at(s, x, y);
    if (!p)
        return true;
    const bool fresh = p->baked >= world->light && p->baked >= chunk_at(world, x, y)->light;
    if (fresh && p->lightmap.count == 0)
        return true;
    const dusk_rect part = stage_lights(s, p->set.area);
    if (part.width == 0 || (!fresh && needed_tiles(s, x, y).width == 0))
        return true;
    field baked = oven_for(s, p);
    if (!baked.light.r || (!fresh && !bake(s, p, &baked)))
        return false;

    if (p->lightmap.count == 0)
        return true;
    if (s->options.coarse)
        expand_coarse(p, &baked);
    else
        baked = fine_lightmap(p);
    dusk_field_copy(world->isa, &s->lit, &baked, part);
    return true;
}

bool dusk_patches_light(stage *s)
{
    const dusk_rect chunks = rect_coarsen(s->set.tiles, CHUNK);
    for (int y = chunks.y; y < rect_bottom(chunks); y++)
        for (int x = chunks.x; x < rect_right(chunks); x++)
            if (!copy_lightmap(s, x, y))
                return false;
    return true;
}

bool dusk_patches_prepare(stage *s, dusk_rect tiles, vec near)
{
    const dusk_rect chunks = rect_coarsen(tiles, CHUNK);
    vec chosen = {0};
    int64_t least = INT64_MAX;
    for (int y = chunks.y; y < rect_bottom(chunks); y++) {
        for (int x = chunks.x; x < rect_right(chunks); x++) {
            const vec way = {x * CHUNK + CHUNK / 2 - near.x, y * CHUNK + CHUNK / 2 - near.y};
            if (!*patch_at(s, x, y) && dot(way, way) < least) {
                least = dot(way, way);
                chosen = (vec){x, y};
            }
        }
    }
    if (least == INT64_MAX)
        return true;
    patch *p = painted_patch(s, chosen.x, chosen.y);
    const field oven = p ? oven_for(s, p) : (field){0};
    return oven.light.r && bake(s, p, &oven);
}
