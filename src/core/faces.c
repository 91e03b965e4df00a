/*
 * Light never enters a wall. Each sample of open ground in sight hands its light
 * to the solid beside it, a tile deep, so a face shows only its seen side's light.
 */
#include "view.h"

/* Lambert's law, over a floor so that a wall in glancing light still reads as one. */
#define GLANCING 0.92F
#define HEAD_ON 1.35F

/* Lists up to a tile's depth of one solid, starting beyond `place`. Returns how many samples. */
static int list_depth(dusk_view *view, vec place, direction way, face f)
{
    const scene *set = &view->stage->set;
    survey *sight = &view->sight;
    const uint32_t gap = (uint32_t)CUT << opposite(way);
    for (int depth = 0; depth < view->shot.scale; depth++) {
        place = vec_add(place, step_toward(way));
        f.wall = (uint32_t)rect_offset(set->area, place.x, place.y);
        if (!rect_holds(set->area, place.x, place.y) ||
            (set->traits[f.wall] & (SOLID | gap)) != SOLID)
            return depth;
        f.first = !(set->traits[f.wall] & IN_SIGHT);
        set->traits[f.wall] |= IN_SIGHT;
        sight->faces.at[sight->faces.count++] = f;
        region_add_point(&sight->blocks, place);
    }
    return view->shot.scale;
}

/* The inner corner between a face to one side and a face above or below. */
static void list_corner(dusk_view *view, vec sample, face f, direction across, direction down,
                        int depth)
{
    f.ways |= (uint8_t)(1 << down);
    for (int i = 1; i <= depth; i++)
        list_depth(view, vec_add(sample, vec_scale(step_toward(across), i)), down, f);
}

static bool list_faces_beside(dusk_view *view, vec sample)
{
    const scene *set = &view->stage->set;
    const uint32_t at = (uint32_t)rect_offset(set->area, sample.x, sample.y);
    const uint32_t traits = set->traits[at];
    const size_t side = 2 * (size_t)view->shot.scale + 1; /* of all that it can reach */
    if (!RESERVE(view->sight.faces, view->sight.faces.count + side * side))
        return false;

    for (direction way = 0; way < DIRECTIONS; way++) {
        if (!(traits & (uint32_t)FACE << way))
            continue;
        const face f = {.ground = at, .ways = (uint8_t)(1 << way)};
        const int depth = list_depth(view, sample, way, f);
        for (direction other = NORTH; way < NORTH && other < DIRECTIONS; other++)
            if (traits & (uint32_t)FACE << other)
                list_corner(view, sample, f, way, other, depth);
    }
    /* A thin wall is its own face. */
    const face own = {at, at, (uint8_t)((traits & ANY_CUT) / CUT), true};
    return !(traits & THIN && traits & WALL) || PUSH(view->sight.faces, own);
}

/* Marks the strands in sight, but for samples that are `unless`, and keeps only those by walls. */
KERNEL(mark_sight, (const scene *set, strand_list *sight, uint32_t unless), (set, sight, unless))
{
    for (size_t i = 0; i < sight->count; i++) {
        strand *run = &sight->at[i];
        const int first = lowest_bit(run->bits);
        uint32_t *traits = &set->traits[rect_offset(set->area, run->x + first, run->y)];
        uint64_t by_walls = 0;
        int done = 0;
        for (uint64_t bits = run->bits >> first; bits; bits >>= LANES, done += LANES) {
            uint32_t lanes = 0;
            ONE_VECTOR
            for (size_t x = 0; x < LANES; x++) {
                const uint32_t own = traits[x];
                const uint32_t in_sight = (uint32_t)bits & lane_bit(x) ? IN_SIGHT : 0;
                traits[x] = own | (own & unless ? 0 : in_sight);
                lanes |= lane_bit(x) & (own & SOLID ? 0 : UINT32_MAX) &
                         (own & (ANY_FACE | ANY_CUT) ? UINT32_MAX : 0);
            }
            by_walls |= (uint64_t)lanes << done;
            traits += LANES;
        }
        run->bits &= by_walls << first;
    }
}

bool dusk_find_faces(dusk_view *view)
{
    strand_list *sight = &view->sight.reach.strands;
    mark_sight(view->world->isa, &view->stage->set, sight, view->shot.sight ? 0 : SOLID);
    view->sight.faces.count = 0;
    for (size_t i = 0; i < sight->count; i++)
        for (uint64_t bits = sight->at[i].bits; bits; bits &= bits - 1)
            if (!list_faces_beside(view, (vec){sight->at[i].x + lowest_bit(bits), sight->at[i].y}))
                return false;
    return true;
}

/* As much of a flow as goes one way, if the face is met head on that way. */
static float toward(const face *f, direction way, float flow)
{
    return (float)(f->ways >> way & 1) * fabsf(flow);
}

static dusk_rgb light_on(const field *lit, const face *f)
{
    const dusk_rgb given = rgb_load(lit->light, f->ground);
    const float level = rgb_level(given);
    const float x = lit->flow_x[f->ground];
    const float y = lit->flow_y[f->ground];
    const float head_on =
        max_float(toward(f, x > 0 ? EAST : WEST, x), toward(f, y > 0 ? SOUTH : NORTH, y));
    const float cosine = head_on / sqrtf(x * x + y * y + level * level + 1e-12F);
    return rgb_scale(given, mix(GLANCING, HEAD_ON, cosine));
}

void dusk_light_faces(const dusk_view *view)
{
    const field lit = view->stage->lit;
    const uint32_t *traits = view->stage->set.traits;
    float *clearness = view->stage->clearness;
    dusk_rgb light = {0};
    for (size_t i = 0; i < view->sight.faces.count; i++) {
        const face *f = &view->sight.faces.at[i];
        if (i == 0 || f->ground != f[-1].ground || f->ways != f[-1].ways)
            light = light_on(&lit, f);
        rgb_store(lit.light, f->wall,
                  f->first ? light : rgb_max(rgb_load(lit.light, f->wall), light));
        if (traits[f->wall] & SHINY) {
            lit.flow_x[f->wall] = lit.flow_x[f->ground];
            lit.flow_y[f->wall] = lit.flow_y[f->ground];
        }
        if (clearness)
            clearness[f->wall] = clearness[f->ground];
    }
}
