/* What is drawn over a finished frame, whatever is seen: for editors and game masters. */
#include "view.h"

enum { OUTLINE_INK = 0x8C96C8, GRID_INK = 0x30D0A0, HIDDEN_TINT = 0x242824 };

#define OUTLINE_OPACITY 0.38F
#define CHUNK_OPACITY 0.45F
#define TEXEL_OPACITY 0.08F
#define HIDDEN_TINT_SHARE 0.45F /* in the colour of what is hidden */

INLINE uint32_t repainted(uint32_t sample, uint32_t hex, uint32_t flags)
{
    const uint32_t known = sample & DUSK_SAMPLE_SEEN ? 0 : DUSK_SAMPLE_REMEMBERED;
    return (sample & ~(uint32_t)COLOR_BITS) | known | flags | hex;
}

static void blend(uint32_t *sample, uint32_t hex, float opacity, uint32_t flags)
{
    *sample = repainted(*sample, hex_mix(*sample, hex, opacity), flags);
}

/* A sample made at least as bright as a faint colour. A brighter one keeps its own. */
INLINE uint32_t lifted(uint32_t sample, uint32_t faint, uint32_t flags)
{
    uint32_t brighter = 0;
    for (int shift = 0; shift < 24; shift += 8)
        brighter |= (uint32_t)max_int((int)(faint >> shift & 0xFF), (int)(sample >> shift & 0xFF))
                    << shift;
    return repainted(sample, brighter, flags);
}

static uint32_t *sample_at(const dusk_view *view, int x, int y)
{
    const dusk_rect picture = picture_area(view);
    return rect_holds(picture, x, y) ? &view->samples.at[rect_offset(picture, x, y)] : NULL;
}

/* One sample for each step along the longer axis. The ends are at the scale. */
static void draw_line(const dusk_view *view, vec from, vec to, uint32_t hex, float opacity)
{
    const dusk_rect picture = picture_area(view);
    const box bounds = box_of(from, to);
    const bool steep = bounds.high.y - bounds.low.y > bounds.high.x - bounds.low.x;
    const vec a = steep ? transposed(from) : from;
    const vec along = vec_subtract(steep ? transposed(to) : to, a);
    const int first = max_int(cell_of(min_int(a.x, a.x + along.x)), steep ? picture.y : picture.x);
    const int last = min_int(cell_of(max_int(a.x, a.x + along.x)),
                             (steep ? rect_bottom(picture) : rect_right(picture)) - 1);

    for (int step = first; step <= last; step++) {
        const int32_t gone =
            clamp_int(sample_centre(step, 0).x - a.x, min_int(along.x, 0), max_int(along.x, 0));
        const int side =
            cell_of(a.y + (along.x ? (int32_t)((int64_t)gone * along.y / along.x) : 0));
        uint32_t *sample = steep ? sample_at(view, side, step) : sample_at(view, step, side);
        if (sample)
            blend(sample, hex, opacity, DUSK_SAMPLE_WALL);
    }
}

void dusk_view_line(dusk_view *view, dusk_point from, dusk_point to, dusk_rgb color, float opacity)
{
    const int scale = view->shot.scale;
    spoil_picture(view);
    if (point_valid(from) && point_valid(to) && within(opacity, 0, 1))
        draw_line(view, vec_scale(snap(from), scale), vec_scale(snap(to), scale),
                  dusk_rgb_to_hex(color), opacity);
}

dusk_status dusk_view_mark(dusk_view *view, dusk_point at, uint32_t glyph, dusk_rgb color)
{
    if (!point_valid(at))
        return DUSK_INVALID;
    const dusk_mark mark = {
        .glyph = glyph, .ink = dusk_rgb_to_hex(color), .contrast = 1, .kind = DUSK_MARK_FIGURE};
    return dusk_add_mark(view, glyph_sample(at, view->shot.scale), mark) ? DUSK_OK : DUSK_NO_MEMORY;
}

/* A wall sample beside open ground, or a thin wall. */
static bool on_outline(const scene *set, dusk_rect painted, int x, int y)
{
    const uint32_t traits = set->traits[rect_offset(set->area, x, y)];
    if (!(traits & SOLID))
        return traits & WALL ? !(traits & THIN) || traits & (CUT << WEST | CUT << NORTH)
                             : traits & THIN;
    const int depth = min_int(scene_scale(set), 2);
    const dusk_rect near = rect_meet(rect_grow((dusk_rect){x, y, 1, 1}, depth), painted);
    for (int j = near.y; j < rect_bottom(near); j++)
        for (int i = near.x; i < rect_right(near); i++)
            if (!(set->traits[rect_offset(set->area, i, j)] & SOLID))
                return true;
    return false;
}

KERNEL(reveal, (const dusk_view *view, dusk_rect area), (view, area))
{
    const scene set = view->stage->set;
    const float opacity = view->shot.reveal;
    for (int y = area.y; y < rect_bottom(area); y++) {
        uint32_t *samples = sample_at(view, area.x, y);
        const size_t from = rect_offset(set.area, area.x, y);
        VECTORISE
        for (size_t x = 0; x < (size_t)area.width; x++) {
            /* Packed colour is near enough to sRGB. */
            const uint32_t paint = set.paint[from + x] & COLOR_BITS;
            const uint32_t faint =
                hex_mix(0, hex_mix(paint, HIDDEN_TINT, HIDDEN_TINT_SHARE), opacity);
            const uint32_t shown = lifted(samples[x], faint, set.traits[from + x] & WALL);
            samples[x] = paint ? shown : samples[x];
        }
    }
}

static void draw_outlines(const dusk_view *view, dusk_rect area)
{
    const scene *set = &view->stage->set;
    const dusk_rect painted = stage_painted(view->stage);
    const uint32_t faint = hex_mix(0, OUTLINE_INK, OUTLINE_OPACITY);
    for (int y = area.y; y < rect_bottom(area); y++) {
        uint32_t *samples = sample_at(view, area.x, y);
        const uint32_t *traits = &set->traits[rect_offset(set->area, area.x, y)];
        for (int x = 0; x < area.width; x++)
            if (traits[x] & (SOLID | WALL | THIN) && on_outline(set, painted, area.x + x, y))
                samples[x] = lifted(samples[x], faint, DUSK_SAMPLE_WALL);
    }
}

static void draw_grid(const dusk_view *view, dusk_rect area)
{
    const int chunk_side = CHUNK * view->shot.scale;
    const int texel = view->shot.coarse_lightmap ? view->shot.scale : 1;
    for (int y = area.y; y < rect_bottom(area); y++) {
        for (int x = area.x; x < rect_right(area); x++) {
            if (x % chunk_side == 0 || y % chunk_side == 0)
                blend(sample_at(view, x, y), GRID_INK, CHUNK_OPACITY, 0);
            else if ((x / texel + y / texel) % 2)
                blend(sample_at(view, x, y), GRID_INK, TEXEL_OPACITY, 0);
        }
    }
}

bool dusk_draw_overlays(dusk_view *view)
{
    const dusk_shot *shot = &view->shot;
    if (shot->reveal == 0 && !shot->outlines && !shot->grid)
        return true;
    const dusk_rect visible = visible_area(view);
    spoil_picture(view);
    if (shot->sight) { /* or the stage has the whole scene already */
        view->sight.made = 0;
        if (!dusk_stage_set(view->stage, tiles_around(visible, shot->scale, view->world->area)))
            return false;
    }
    if (shot->reveal > 0)
        reveal(view->world->isa, view, visible);
    if (shot->outlines)
        draw_outlines(view, visible);
    if (shot->grid)
        draw_grid(view, visible);
    return true;
}
