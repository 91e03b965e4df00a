/* Painting the scene: tiles and backdrop, then solid polygons, thin walls and decals. */
#include "scene.h"

#include "region.h"

#include <stdlib.h>

/* How much of a backdrop shows on wall tiles and on drawn walls, which must still read as walls. */
#define PICTURE_ON_TILES 0.85F
#define PICTURE_ON_WALLS 0.45F

enum { OPAQUE = DUSK_LIGHT | DUSK_SIGHT, MOST_TAPS = 4 };

typedef struct {
    dusk_world *world;
    scene to;
    dusk_rect wanted; /* its samples, without the margin */
    int scale;
    bool *failed; /* for want of memory */
    box bounds;
    int32_t *count; /* of windings, or of thin walls met */
    float *nearest; /* how far off the thin wall is that painted each sample */

    int taps; /* of the backdrop, along a sample's side */
    double columns_a_tap, rows_a_tap;
} brush;

static uint32_t surface_traits(const dusk_world *world, uint16_t index)
{
    const dusk_material *m = &material_of(world, index)->is;
    return index | (rgb_peak(m->glow) > 0 ? GLOWS : 0U) | (m->specular > 0 ? SHINY : 0U) |
           (m->glyph ? GLYPH : 0U);
}

/* Not 0, which is nothing, if the material glows. */
static uint32_t surface_paint(const material *m)
{
    return m->paint == 0 && rgb_peak(m->is.glow) > 0 ? 1 : m->paint;
}

/* The mean of a few pixels under a sample, over `under`. sRGB is near enough to packed colour. */
static uint32_t backdrop_over(const brush *b, int x, int y, uint32_t under, float opacity)
{
    const dusk_image *image = &b->world->backdrop;
    const int taps = b->taps;
    uint32_t squares[3] = {0};
    uint32_t alpha = 0;
    for (int j = 0; j < taps; j++) {
        const size_t row = (size_t)((y * taps + j + 0.5) * b->rows_a_tap);
        const uint8_t *pixels = image->rgba + 4 * row * (size_t)image->width;
        for (int i = 0; i < taps; i++) {
            const uint8_t *pixel =
                pixels + 4 * (size_t)(int32_t)((x * taps + i + 0.5) * b->columns_a_tap);
            for (int c = 0; c < 3; c++)
                squares[c] += (uint32_t)pixel[c] * pixel[c] * pixel[3];
            alpha += pixel[3];
        }
    }
    if (alpha == 0)
        return under;
    const dusk_rgb sum = {(float)squares[0], (float)squares[1], (float)squares[2]};
    const float cover = opacity * (float)alpha / (float)(255 * taps * taps);
    return rgb_pack(
               rgb_mix(rgb_unpack(under), rgb_scale(sum, 1 / (255 * 255 * (float)alpha)), cover)) |
           1;
}

/* Paints a run of like tiles. */
static void paint_tiles(const brush *b, dusk_rect tiles, uint16_t index)
{
    const material *m = material_of(b->world, index);
    const bool solid = m->stops & OPAQUE;
    const bool wall = solid && !m->is.invisible;
    const uint32_t paint = surface_paint(m);
    const uint32_t traits = surface_traits(b->world, index) | (solid ? SOLID : 0U) |
                            (wall ? WALL : 0U) | (m->is.outdoors ? OUTDOORS : 0U);

    const dusk_rect area = rect_scale(tiles, b->scale);
    FOR_EACH_ROW (row, area, b->to.area) {
        for (size_t i = row.first; i < row.end; i++) {
            b->to.paint[i] = paint;
            b->to.traits[i] = traits;
        }
    }
    /* Of the margin's colours, only a wall's counts: the probe beside it reflects that. */
    const dusk_rect pictured = rect_meet(area, rect_grow(b->wanted, solid ? b->scale : 0));
    for (int y = pictured.y; b->world->backdrop.rgba && y < rect_bottom(pictured); y++)
        for (int x = pictured.x; x < rect_right(pictured); x++)
            b->to.paint[rect_offset(b->to.area, x, y)] =
                backdrop_over(b, x, y, paint, wall ? PICTURE_ON_TILES : 1);
}

static void paint_tile_row(const brush *b, int y)
{
    const int right = rect_right(b->to.tiles);
    for (int x = b->to.tiles.x, end; x < right; x = end) {
        const unsigned index = tile_index(b->world, x, y);
        for (end = x + 1; end < right && tile_index(b->world, end, y) == index;)
            end++;
        paint_tiles(b, (dusk_rect){x, y, end - x, 1}, (uint16_t)index);
    }
}

static void paint_wall(const brush *b, int x, int y, uint16_t index)
{
    const material *m = material_of(b->world, index);
    if (m->is.invisible)
        return;
    const size_t at = rect_offset(b->to.area, x, y);
    const uint32_t paint = surface_paint(m);
    b->to.paint[at] =
        b->world->backdrop.rgba ? backdrop_over(b, x, y, paint, PICTURE_ON_WALLS) : paint;
    b->to.traits[at] &= SOLID | OUTDOORS | THIN | ANY_CUT;
    b->to.traits[at] |= surface_traits(b->world, index) | WALL;
}

/* ---- Where edges pass between samples ---- */

/* The first row whose samples are at or beyond a scaled position. */
static int first_row_from(int32_t position)
{
    return cell_of(position + UNIT / 2 - 1);
}

/* The first column past a scaled edge on a row that it crosses. `tie` puts one on it past it. */
static int column_past(vec a, vec b, int row, bool tie)
{
    const vec top = a.y < b.y ? a : b;
    const vec along = vec_subtract(a.y < b.y ? b : a, top);
    const int64_t times_height = cross(vec_subtract(top, sample_centre(0, row)), along);
    return (int)floor_divide(times_height - tie, (int64_t)along.y * UNIT) + 1;
}

/* Counts, in b->count, how often a polygon winds round each sample of `area`. */
static void count_windings(const brush *b, const shape *s, dusk_rect area)
{
    dusk_plane_clear(b->count, b->to.area, area);
    box westward = b->bounds;
    westward.low.x = s->bounds.low.x;
    for (size_t i = 0; (i = shape_edge_near(s, i, westward)) < s->edge_count; i++) {
        const vec from = vec_scale(s->points[i], b->scale);
        const vec to = vec_scale(shape_edge_end(s, i), b->scale);
        const int last = min_int(first_row_from(max_int(from.y, to.y)), rect_bottom(area));
        for (int y = max_int(first_row_from(min_int(from.y, to.y)), area.y); y < last; y++) {
            const int x = max_int(column_past(from, to, y, true), area.x);
            if (x < rect_right(area))
                b->count[rect_offset(b->to.area, x, y)] += from.y < to.y ? -1 : 1;
        }
    }
    for (int y = area.y; y < rect_bottom(area); y++) {
        int32_t *row = &b->count[rect_offset(b->to.area, area.x, y)];
        for (int x = 1; x < area.width; x++)
            row[x] += row[x - 1];
    }
}

/* Counts, in b->count, the segments of a stroke that cover each sample of `area`. */
static void count_strokes(const brush *b, const shape *s, dusk_rect area)
{
    dusk_plane_clear(b->count, b->to.area, area);
    /* At least half a sample, so that a fine line has no holes. */
    const int32_t stroke = max_int(s->stroke * b->scale, UNIT / 2);
    for (size_t i = 0; (i = shape_edge_near(s, i, b->bounds)) < s->edge_count; i++) {
        const vec from = vec_scale(s->points[i], b->scale);
        const vec to = vec_scale(shape_edge_end(s, i), b->scale);
        const dusk_rect near = rect_meet(samples_of(box_grow(box_of(from, to), stroke), 1), area);
        for (int y = near.y; y < rect_bottom(near); y++) {
            for (int x = near.x; x < rect_right(near); x++) {
                const vec centre = sample_centre(x, y);
                const float distance =
                    distance_between(nearest_on_segment(from, to, centre), unsnap(centre));
                b->count[rect_offset(b->to.area, x, y)] += distance * UNIT <= (float)stroke;
            }
        }
    }
}

static void paint_decal(const brush *b, size_t at, const shape *s)
{
    if (!(b->to.traits[at] & WALL) == s->on_walls)
        return;
    b->to.paint[at] = surface_paint(material_of(b->world, s->material));
    b->to.traits[at] &= SOLID | WALL | OUTDOORS | THIN | ANY_CUT;
    b->to.traits[at] |= surface_traits(b->world, s->material);
}

static void paint_fill(const brush *b, const shape *s)
{
    const dusk_rect area = rect_meet(samples_of(s->bounds, b->scale), b->to.area);
    const uint32_t solid = material_of(b->world, s->material)->stops & OPAQUE ? SOLID : 0;
    (s->stroke ? count_strokes : count_windings)(b, s, area);
    for (int y = area.y; y < rect_bottom(area); y++) {
        for (int x = area.x; x < rect_right(area); x++) {
            const size_t at = rect_offset(b->to.area, x, y);
            if (s->decal && b->count[at] != 0) {
                paint_decal(b, at, s);
            } else if (b->count[at] > 0) {
                paint_wall(b, x, y, s->material);
                b->to.traits[at] |= solid;
            }
        }
    }
}

/* ---- Thin walls: the sample on either side is painted, and shows only from its own side ---- */

static void paint_beside(const brush *b, const edge *e, vec sample, direction toward)
{
    const size_t at = rect_offset(b->to.area, sample.x, sample.y);
    if (b->to.traits[at] & SOLID)
        return;
    if ((e->front | e->back) & OPAQUE)
        b->to.traits[at] |= THIN | (uint32_t)CUT << toward;
    if (material_of(b->world, e->material)->is.invisible)
        return;

    const vec centre = sample_centre(sample.x, sample.y);
    const dusk_point on_edge =
        nearest_on_segment(vec_scale(e->a, b->scale), vec_scale(e->b, b->scale), centre);
    const float distance = distance_between(on_edge, unsnap(centre));
    if (distance < b->nearest[at] ||
        (distance == b->nearest[at] && e->material > (b->to.traits[at] & MATERIAL))) {
        b->nearest[at] = distance;
        paint_wall(b, sample.x, sample.y, e->material);
    }
}

/* Whether an edge has more solid just in front of it, where it passes between two scaled points. */
static bool buried(const brush *b, const edge *e, vec from, vec to)
{
    const float share =
        crossing_share(vec_scale(e->a, b->scale), vec_scale(e->b, b->scale), from, to);
    const vec along = vec_subtract(e->b, e->a);
    const vec outward = {(along.y > 0) - (along.y < 0), (along.x < 0) - (along.x > 0)};
    unsigned stops;
    *b->failed |= !dusk_find_stops(
        b->world, vec_add(snap(point_between(e->a, e->b, share)), outward), &stops);
    return stops & OPAQUE;
}

/* An edge passes between a sample and the one `back` from it. */
static void paint_link(const brush *b, const edge *e, vec sample, direction back)
{
    const vec before = vec_add(sample, step_toward(back));
    if (!rect_holds(b->to.area, sample.x, sample.y) || !rect_holds(b->to.area, before.x, before.y))
        return;

    /* A solid polygon is a thin wall only where no sample falls inside it. */
    const shape *owner = pool_get(&b->world->shapes, e->owner);
    if (owner->solid) {
        const vec here = sample_centre(sample.x, sample.y);
        const vec there = sample_centre(before.x, before.y);
        if (buried(b, e, here, there))
            return;
        uint32_t *own = &b->to.traits[rect_offset(b->to.area, sample.x, sample.y)];
        uint32_t *other = &b->to.traits[rect_offset(b->to.area, before.x, before.y)];
        if (*own & *other & SOLID) { /* two solids, with a gap too fine to hold a sample */
            *own |= (uint32_t)CUT << back;
            *other |= (uint32_t)CUT << opposite(back);
        }
        const bool facing = in_front(vec_scale(e->a, b->scale), vec_scale(e->b, b->scale), here);
        if (dusk_shape_holds(owner, facing ? there : here, b->scale))
            return;
    }
    paint_beside(b, e, sample, back);
    paint_beside(b, e, before, opposite(back));
}

static void paint_edge(const brush *b, const edge *e)
{
    const vec from = vec_scale(e->a, b->scale);
    const vec to = vec_scale(e->b, b->scale);
    const box bounds = box_of(from, to);
    const dusk_rect crossed = b->to.area;

    const int bottom = min_int(first_row_from(bounds.high.y), rect_bottom(crossed));
    for (int y = max_int(first_row_from(bounds.low.y), crossed.y); y < bottom; y++)
        paint_link(b, e, (vec){column_past(from, to, y, true), y}, WEST);

    /* Nudged east, a sample on an edge that falls to the east is north of it. */
    const bool tie = (int64_t)(to.x - from.x) * (to.y - from.y) <= 0;
    const int right = min_int(first_row_from(bounds.high.x), rect_right(crossed));
    for (int x = max_int(first_row_from(bounds.low.x), crossed.x); x < right; x++)
        paint_link(b, e, (vec){x, column_past(transposed(from), transposed(to), x, tie)}, NORTH);
}

/* ---- The whole ---- */

/* Notes, in the samples of `out`, the solids that lie one way from them. */
static void find_faces(const scene *s, const scene *out, direction way)
{
    const vec step = step_toward(way);
    const dusk_rect shifted = {s->area.x - step.x, s->area.y - step.y, s->area.width,
                               s->area.height};
    const dusk_rect area = rect_meet(out->area, shifted);
    const uint32_t barred = SOLID | (uint32_t)CUT << way;
    const uint32_t face = (uint32_t)FACE << way;
    for (int y = area.y; y < rect_bottom(area); y++) {
        uint32_t *own = &out->traits[rect_offset(out->area, area.x, y)];
        const uint32_t *next = &s->traits[rect_offset(shifted, area.x, y)];
        VECTORISE
        for (int x = 0; x < area.width; x++)
            own[x] |= (own[x] & barred ? 0 : next[x] & SOLID) ? face : 0;
    }
}

static int by_owner(const void *a, const void *b)
{
    const dusk_id first = ((const edge *)a)->owner;
    const dusk_id second = ((const edge *)b)->owner;
    return (first > second) - (first < second);
}

static bool paint_fills(const brush *b, edge_list *found, bool decals)
{
    found->count = 0;
    if (!dusk_index_gather(&b->world->index, LAYER_FILLS, b->bounds, found))
        return false;
    if (found->count > 1)
        qsort(found->at, found->count, sizeof *found->at, by_owner);
    for (size_t i = 0; i < found->count; i++) {
        const shape *s = pool_get(&b->world->shapes, found->at[i].owner);
        if (s->decal == decals)
            paint_fill(b, s);
    }
    return true;
}

bool dusk_scene_paint(dusk_world *world, easel *scratch, const scene *out)
{
    /* A margin of two tiles: one for neighbours, and one so that those are whole. */
    const int scale = scene_scale(out);
    const dusk_rect tiles = rect_meet(rect_grow(out->tiles, 2), world->area);
    const dusk_rect area = rect_scale(tiles, scale);
    const plane_store *planes = &scratch->planes;
    if (!dusk_planes_reserve(&scratch->planes, EASEL_PLANES, rect_size(area)))
        return false;
    const dusk_rect map = rect_scale(world->area, scale);
    const int taps = clamp_int((world->backdrop.width - 1) / map.width + 1, 1, MOST_TAPS);
    bool failed = false;
    const brush b = {
        .world = world,
        .to = {area, tiles, .paint = plane_of(planes, 0), .traits = plane_of(planes, 1)},
        .wanted = out->area,
        .scale = scale,
        .failed = &failed,
        .bounds = box_of_samples(area, scale),
        .count = plane_of(planes, 2),
        .nearest = plane_of(planes, 3),
        .taps = taps,
        .columns_a_tap = world->backdrop.width / ((double)map.width * taps),
        .rows_a_tap = world->backdrop.height / ((double)map.height * taps),
    };

    for (int y = tiles.y; y < rect_bottom(tiles); y++)
        paint_tile_row(&b, y);
    if (!paint_fills(&b, &scratch->found, false) ||
        !dusk_edges_in(world, b.bounds, &scratch->found))
        return false;
    for (size_t i = 0; i < rect_size(area); i++)
        b.nearest[i] = INFINITY;
    for (size_t i = 0; i < scratch->found.count; i++)
        if (scratch->found.at[i].owner)
            paint_edge(&b, &scratch->found.at[i]);
    if (failed || !paint_fills(&b, &scratch->found, true))
        return false;

    dusk_plane_copy(out->paint, out->area, b.to.paint, area, area);
    dusk_plane_copy(out->traits, out->area, b.to.traits, area, area);
    for (direction way = 0; way < DIRECTIONS; way++)
        find_faces(&b.to, out, way);
    dusk_scene_place_probes(world, &b.to, out);
    return true;
}
