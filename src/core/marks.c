/* Glyphs over the picture: those of materials, and actors as seen or as last seen. */
#include "hex.h"
#include "view.h"

#define MELTED 0.3F         /* the softness at which a glyph has no contrast left */
#define GLIMPSED 0.5F       /* the least clarity at which an actor is made out */
#define TEXTURE_DEPTH 0.22F /* how much nearer white or black than its surface a texture is */
#define FEATURE_LIFT 0.35F  /* how much nearer white a feature is */

enum { GREY_INK = 0x888888, NIGHT_INK = 0x7C80C8, GLARING_LUMA = 160 };

bool dusk_add_mark(dusk_view *view, vec sample, dusk_mark mark)
{
    const dusk_rect picture = picture_area(view);
    if (!rect_holds(picture, sample.x, sample.y))
        return true;
    mark.column = sample.x - picture.x;
    mark.row = (sample.y - picture.y) / 2;
    return mark.row >= picture.height / 2 || PUSH(view->marks, mark);
}

static uint32_t night_ink(const dusk_view *view)
{
    return hex_mix(GREY_INK, NIGHT_INK, view->shot.night);
}

static float level_at(const dusk_view *view, size_t at)
{
    return view->present.amount[at] * view->present.clarity[at];
}

static float contrast_at(const dusk_view *view, size_t at)
{
    const float softness = softness_at(rough_log2(level_at(view, at)), view->shot.night);
    return view->present.clarity[at] * ramp(softness, MELTED, 0);
}

/* Ink of its own colour in good light, and the night's where that fails. */
static uint32_t lit_ink(const dusk_view *view, size_t at, uint32_t ink, uint32_t dark)
{
    return hex_mix(dark, ink, sqrtf(ramp(level_at(view, at), 0, 0.3F)));
}

/* Light ink keeps its hue best in 256 colours, until the surface leaves no room above it. */
static uint32_t texture_ink(uint32_t ground)
{
    return hex_mix(ground, hex_luma(ground) < GLARING_LUMA ? HEX_WHITE : HEX_BLACK, TEXTURE_DEPTH);
}

static bool mark_material(dusk_view *view, vec sample, size_t at, const material *m)
{
    const dusk_rect picture = picture_area(view);
    const float contrast = contrast_at(view, at);
    if ((m->is.texture && contrast == 0) || !rect_holds(picture, sample.x, sample.y))
        return true;
    const uint32_t ground = view->samples.at[rect_offset(picture, sample.x, sample.y)];
    dusk_mark mark = {.glyph = m->is.glyph,
                      .ink = m->is.texture ? texture_ink(ground)
                                           : hex_mix(ground, HEX_WHITE, FEATURE_LIFT),
                      .contrast = contrast,
                      .kind = m->is.texture ? DUSK_MARK_TEXTURE : DUSK_MARK_FEATURE};
    if (!m->is.texture && mark.contrast < 1)
        mark.ink = hex_mix(night_ink(view), mark.ink, mark.contrast);
    if (m->ink)
        mark.ink = lit_ink(view, at, m->ink, mark.ink);
    return dusk_add_mark(view, sample, mark);
}

/* Panes and bars run the width of their tile, or they would look like gaps in a wall. */
static bool joins_up(uint32_t glyph)
{
    return glyph == '=' || glyph == '#';
}

/* A texture needs the whole cell. A feature shows once a tile, or all along a thin wall. */
static bool mark_cell(dusk_view *view, vec top, uint32_t upper, uint32_t lower)
{
    const int scale = view->shot.scale;
    for (int half = 0; half < 2; half++) {
        const uint32_t look = half ? lower : upper;
        if (!(look & GLYPH))
            continue;
        const vec sample = {top.x, top.y + half};
        const size_t at = rect_offset(view->present.area, sample.x, sample.y);
        const material *m = material_of(view->world, look & MATERIAL);
        if (m->is.texture) {
            const bool whole = !((upper ^ lower) & (MATERIAL | GLYPH)) && !(look & THIN);
            return !whole || !(look & DUSK_SAMPLE_SEEN) || mark_material(view, sample, at, m);
        }
        const int middle = (scale - 1) / 2;
        const bool in_column = sample.x % scale == middle || joins_up(m->is.glyph);
        if (m->is.glyph && (look & THIN || (in_column && sample.y % scale == middle)))
            return mark_material(view, sample, at, m);
    }
    return true;
}

static bool mark_block(dusk_view *view, vec corner)
{
    const size_t width = (size_t)view->present.area.width;
    const uint32_t *look = &view->look[rect_offset(view->present.area, corner.x, corner.y)];
    uint32_t cells = 0;
    for (size_t y = 0; y < BLOCK_HEIGHT; y += 2) {
        uint32_t row = 0;
        ONE_VECTOR
        for (size_t x = 0; x < BLOCK_WIDTH; x++)
            row |= lane_bit(x) &
                   ((look[y * width + x] | look[(y + 1) * width + x]) & GLYPH ? UINT32_MAX : 0);
        cells |= row << y * BLOCK_WIDTH;
    }
    for (; cells; cells &= cells - 1) { /* a bit for the upper sample of each that has a glyph */
        const vec place = {lowest_bit(cells) % BLOCK_WIDTH, lowest_bit(cells) / BLOCK_WIDTH};
        const uint32_t *upper = look + (size_t)place.y * width + place.x;
        if (!mark_cell(view, vec_add(corner, place), upper[0], upper[width]))
            return false;
    }
    return true;
}

/* Marks are in the order of their blocks, which is the order of this number. */
static size_t block_number(const dusk_view *view, vec sample)
{
    const region *r = &view->plan.drawn;
    const vec block = region_block_at(r, sample);
    return region_number(r, block.x, block.y);
}

/* The first of the last frame's marks, from `from` on, that is in `block` or a later one. */
static size_t marks_before(const dusk_view *view, size_t from, size_t block)
{
    const dusk_mark *last = view->last_marks.at;
    while (from < view->last_marks.count &&
           block_number(view, mark_sample(view, &last[from])) < block)
        from++;
    return from;
}

static bool keep_marks(dusk_view *view, size_t from, size_t end)
{
    mark_list *marks = &view->marks;
    if (from == end)
        return true;
    if (!RESERVE(*marks, marks->count + end - from))
        return false;
    memcpy(marks->at + marks->count, view->last_marks.at + from, (end - from) * sizeof *marks->at);
    marks->count += end - from;
    return true;
}

/* The last frame's marks stand, except in the blocks that were drawn again. */
bool dusk_mark_materials(dusk_view *view)
{
    const mark_list spare = view->last_marks;
    view->last_marks = view->marks;
    view->last_marks.count = view->material_marks;
    view->marks = spare;
    view->marks.count = 0;

    size_t next = 0;
    FOR_EACH_PART (part, &view->plan.drawn) {
        const dusk_rect run = region_whole(&view->plan.drawn, *part);
        size_t block = block_number(view, (vec){run.x, run.y});
        const size_t outdated = marks_before(view, next, block);
        if (!keep_marks(view, next, outdated))
            return false;
        for (int x = run.x; x < rect_right(run); x += BLOCK_WIDTH)
            if (view->plan.gists.at[block++] & GLYPH && !mark_block(view, (vec){x, run.y}))
                return false;
        next = marks_before(view, outdated, block);
    }
    const bool kept = keep_marks(view, next, view->last_marks.count);
    view->material_marks = view->marks.count;
    return kept;
}

/* ---- Actors ---- */

/* Whether a place is seen well enough to tell who is on it. Sets `at` if it is visible. */
static bool made_out(const dusk_view *view, dusk_point place, size_t *at)
{
    const int scale = view->shot.scale;
    const vec sample = glyph_sample(place, scale);
    if (!rect_holds(visible_area(view), sample.x, sample.y))
        return false;
    *at = rect_offset(view->present.area, sample.x, sample.y);
    const vec centre = sample_centre(sample.x, sample.y);
    return view->present.clarity[*at] >= GLIMPSED &&
           dusk_clear_between(view->world, (vec){centre.x / scale, centre.y / scale}, snap(place),
                              DUSK_SIGHT);
}

static const dusk_actor *actor_of(const dusk_view *view, const edge *entry)
{
    const actor *found = pool_get(&view->world->actors, entry->owner);
    return &found->is;
}

/* Leaves in view->found the actors that show, lowest rank first. */
static bool find_actors(dusk_view *view)
{
    edge_list *found = &view->found;
    const dusk_rect world =
        samples_of(box_around((vec){0, 0}, DUSK_MAX_COORDINATE * UNIT), view->shot.scale);
    const box area = box_of_samples(rect_meet(picture_area(view), world), view->shot.scale);
    found->count = 0;
    if (!dusk_index_gather(&view->world->index, LAYER_ACTORS, area, found))
        return false;

    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        const edge entry = found->at[i];
        const dusk_actor *who = actor_of(view, &entry);
        size_t at;
        if (!who->glyph || !(who->always || view->shot.reveal > 0 || made_out(view, who->at, &at)))
            continue;
        size_t place = kept++;
        for (; place > 0; place--) {
            const edge *before = &found->at[place - 1];
            const int rank = actor_of(view, before)->rank;
            if (rank < who->rank || (rank == who->rank && before->owner < entry.owner))
                break;
            found->at[place] = *before;
        }
        found->at[place] = entry;
    }
    found->count = kept;
    return true;
}

static bool keep_ghosts(const dusk_view *view, dusk_memory *memory)
{
    for (size_t i = 0; i < view->found.count; i++) {
        const dusk_id id = view->found.at[i].owner;
        const dusk_actor *who = actor_of(view, &view->found.at[i]);
        while (memory->ghosts.count <= id)
            if (!PUSH(memory->ghosts, (ghost){0}))
                return false;
        size_t at;
        ghost *kept = &memory->ghosts.at[id];
        if (view->shot.remember && !who->always && made_out(view, who->at, &at))
            kept->was = *who;
        kept->in_view = true;
    }
    return true;
}

static bool mark_ghosts(dusk_view *view, dusk_memory *memory)
{
    for (size_t i = 0; i < memory->ghosts.count; i++) {
        ghost *kept = &memory->ghosts.at[i];
        const bool hidden = kept->was.glyph && !kept->in_view;
        size_t at = SIZE_MAX;
        kept->in_view = false;
        if (hidden && made_out(view, kept->was.at, &at)) {
            kept->was.glyph = view->shot.remember ? 0 : kept->was.glyph; /* it has gone */
        } else if (at != SIZE_MAX && view->past.clarity[at] > 0) {
            const dusk_mark mark = {
                .glyph = kept->was.glyph,
                .ink = hex_mix(HEX_BLACK, night_ink(view), sqrtf(saturate(view->past.clarity[at]))),
                .kind = DUSK_MARK_FEATURE};
            if (!dusk_add_mark(view, glyph_sample(kept->was.at, view->shot.scale), mark))
                return false;
        }
    }
    return true;
}

bool dusk_mark_actors(dusk_view *view, dusk_memory *memory)
{
    if (!find_actors(view) ||
        (memory && (!keep_ghosts(view, memory) || !mark_ghosts(view, memory))))
        return false;
    for (size_t i = 0; i < view->found.count; i++) {
        const dusk_actor *who = actor_of(view, &view->found.at[i]);
        dusk_mark mark = {.glyph = who->glyph,
                          .ink = dusk_rgb_to_hex(who->color),
                          .contrast = 1,
                          .kind = DUSK_MARK_FIGURE};
        size_t at;
        if (!who->always && made_out(view, who->at, &at))
            mark.ink = lit_ink(view, at, mark.ink,
                               hex_mix(mark.ink, night_ink(view), 0.7F * view->shot.night));
        if (!dusk_add_mark(view, glyph_sample(who->at, view->shot.scale), mark))
            return false;
    }
    return true;
}
