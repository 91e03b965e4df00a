/*
 * Placing the probes for bounced light. Whatever is tied to a probe has a way
 * to it from sample to sample, so bounced light cannot pass a wall.
 */
#include "region.h"
#include "scene.h"

/* Of the colour that a probe beside a wall reflects, the wall's part. */
#define WALL_SHARE 0.75F

INLINE uint32_t traits_at(const scene *s, vec sample)
{
    return rect_holds(s->area, sample.x, sample.y)
               ? s->traits[rect_offset(s->area, sample.x, sample.y)]
               : SOLID;
}

/* Moves along one axis toward `to` until it is level with it or meets a wall. */
INLINE vec walk(const scene *s, vec at, vec to, bool across)
{
    const int distance = across ? to.x - at.x : to.y - at.y;
    const direction way = across ? (distance < 0 ? WEST : EAST) : (distance < 0 ? NORTH : SOUTH);
    for (int left = distance < 0 ? -distance : distance; left > 0; left--) {
        const vec next = vec_add(at, step_toward(way));
        if (traits_at(s, at) & (SOLID | (uint32_t)CUT << way) || traits_at(s, next) & SOLID)
            break;
        at = next;
    }
    return at;
}

static bool connected(const scene *s, vec from, vec to)
{
    return !(traits_at(s, from) & SOLID) &&
           (vec_equal(walk(s, walk(s, from, to, true), to, false), to) ||
            vec_equal(walk(s, walk(s, from, to, false), to, true), to));
}

static vec probe_of(vec tile, int scale)
{
    const int offset = probe_offset(scale);
    return vec_add(vec_scale(tile, scale), (vec){offset, offset});
}

static bool tile_divided(const scene *s, dusk_rect tile)
{
    const uint32_t solid = traits_at(s, (vec){tile.x, tile.y}) & SOLID;
    for (int y = tile.y; y < rect_bottom(tile); y++) {
        for (int x = tile.x; x < rect_right(tile); x++) {
            const uint32_t traits = s->traits[rect_offset(s->area, x, y)];
            if ((traits & SOLID) != solid || (x > tile.x && traits & CUT << WEST) ||
                (y > tile.y && traits & CUT << NORTH))
                return true;
        }
    }
    return false;
}

static uint32_t choose_probe(const scene *s, vec sample, vec tile, int scale)
{
    static const uint32_t nearest_first[] = {4, 1, 3, 5, 7, 0, 2, 6, 8};
    for (size_t i = 0; i < sizeof nearest_first / sizeof *nearest_first; i++) {
        const uint32_t choice = FIRST_NEIGHBOUR + nearest_first[i];
        if (connected(s, sample, probe_of(vec_add(tile, probe_neighbour(choice)), scale)))
            return i == 0 ? OWN_PROBE : choice;
    }
    return NO_PROBE;
}

typedef struct {
    dusk_rgb color, glow;
    uint32_t flags;
} probe;

/* Ties a probe to the next one, or gives it the colour and glow of the wall between them. */
static void look_toward(const dusk_world *world, const scene *s, vec tile, direction way, probe *p)
{
    const int scale = scene_scale(s);
    const vec next = probe_of(vec_add(tile, step_toward(way)), scale);
    vec end = walk(s, probe_of(tile, scale), next, way == WEST || way == EAST);
    if (vec_equal(end, next)) {
        p->flags |= way == WEST ? TIED_WEST : way == NORTH ? TIED_NORTH : 0U;
        return;
    }
    if (!(traits_at(s, end) & (uint32_t)CUT << way))
        end = vec_add(end, step_toward(way));
    if (!rect_holds(s->area, end.x, end.y))
        return;
    const size_t at = rect_offset(s->area, end.x, end.y);
    p->flags |= (uint32_t)WALLED << way;
    p->color = rgb_mix(p->color, rgb_unpack(s->paint[at]), WALL_SHARE);
    p->glow = rgb_add(p->glow, glow_of(world, s->traits[at]));
}

static void place_probe(const dusk_world *world, const scene *around, const scene *out, vec tile)
{
    const int scale = scene_scale(out);
    const dusk_rect samples = rect_scale((dusk_rect){tile.x, tile.y, 1, 1}, scale);
    const vec centre = probe_of(tile, scale);
    const size_t at_centre = rect_offset(around->area, centre.x, centre.y);
    const bool open = !(around->traits[at_centre] & SOLID);
    probe p = {.flags = tile_divided(around, samples) ? DIVIDED : 0};

    for (int y = samples.y; y < rect_bottom(samples) && (open || p.flags); y++) {
        for (int x = samples.x; x < rect_right(samples); x++) {
            const size_t at = rect_offset(out->area, x, y);
            const uint32_t choice =
                p.flags ? choose_probe(around, (vec){x, y}, tile, scale) : OWN_PROBE;
            out->paint[at] |= choice << PROBE_SHIFT;
            if (choice == OWN_PROBE)
                p.glow = rgb_add(p.glow, glow_of(world, out->traits[at]));
        }
    }
    if (open) {
        p.color = rgb_unpack(around->paint[at_centre]);
        p.glow = rgb_scale(p.glow, 1 / (float)(scale * scale));
        for (direction way = 0; way < DIRECTIONS; way++)
            look_toward(world, around, tile, way, &p);
    }
    const size_t at = rect_offset(out->tiles, tile.x, tile.y);
    out->probes[at] = rgb_pack(p.color) | p.flags;
    out->probe_glow[at] = rgb_pack(rgb_scale(p.glow, 1 / GLOW_RANGE));
}

/* The traits that any sample of a tile has, and those that all have. */
typedef struct {
    uint32_t any, all;
} summary;

static summary summary_of(const scene *s, int x, int y)
{
    if (!rect_holds(s->tiles, x, y))
        return (summary){SOLID, SOLID};
    summary sum = {0, UINT32_MAX};
    FOR_EACH_ROW (row, rect_scale((dusk_rect){x, y, 1, 1}, scene_scale(s)), s->area) {
        for (size_t i = row.first; i < row.end; i++) {
            sum.any |= s->traits[i];
            sum.all &= s->traits[i];
        }
    }
    return sum;
}

void dusk_scene_place_probes(const dusk_world *world, const scene *around, const scene *out)
{
    enum { SIDE = CHUNK + 2 };
    const dusk_rect near = rect_grow(out->tiles, 1);
    summary sums[SIDE * SIDE];
    assert(near.width <= SIDE && near.height <= SIDE);
    for (int y = near.y; y < rect_bottom(near); y++)
        for (int x = near.x; x < rect_right(near); x++)
            sums[rect_offset(near, x, y)] = summary_of(around, x, y);

    /* Most tiles are deep in rock or in open ground, where there is nothing to work out. */
    for (int y = out->tiles.y; y < rect_bottom(out->tiles); y++) {
        for (int x = out->tiles.x; x < rect_right(out->tiles); x++) {
            const summary *own = &sums[rect_offset(near, x, y)];
            const uint32_t beside =
                own[-1].any | own[1].any | own[-near.width].any | own[near.width].any;
            const vec centre = probe_of((vec){x, y}, scene_scale(out));
            const size_t at = rect_offset(out->tiles, x, y);
            out->probes[at] = out->probe_glow[at] = 0;
            if (!((own->any | beside) & (SOLID | ANY_CUT | GLOWS)))
                out->probes[at] =
                    out->paint[rect_offset(out->area, centre.x, centre.y)] | TIED_WEST | TIED_NORTH;
            else if (!(own->all & SOLID) || own->any & ANY_CUT)
                place_probe(world, around, out, (vec){x, y});
        }
    }
}
