/*
 * How long the game may sleep. A thing keeps it awake only if the player could see it stir, or
 * if it is hunting them. Whatever else happens meanwhile is worked out on waking.
 */
#include "game/creature.h"
#include "game/gait.h"
#include "game/item.h"
#include "game/lamp.h"
#include "game/particles.h"
#include "game/sight.h"
#include "game/thing.h"
#include "game/torch.h"

/* Whether a thing might be seen to stir. A `quick` look goes by where it is now, and by what the
 * last frame showed; a full one follows lines of sight to wherever it may go. */
typedef bool glimpse(const struct game *game, const struct thing *thing, bool quick);

/* Whether light of some radius shows from anywhere on the way round a thing's path. */
static bool glimpse_round(const struct game *game, const struct thing *thing, float radius)
{
    const struct path path = thing->object.path;
    dusk_point from = thing->object.at;
    for (size_t i = 0; i <= path.count; i++) {
        const dusk_point to = i < path.count ? path.points[i] : thing->object.at;
        const int stops = 1 + (int)(point_distance(from, to) / fmaxf(radius / 2, 1));
        for (int stop = 0; stop < stops; stop++)
            if (sight_glimpses(game, point_between(from, to, (float)stop / (float)stops), radius,
                               false))
                return true;
        from = to;
    }
    return false;
}

static bool glimpse_lamp(const struct game *game, const struct thing *lamp, bool quick)
{
    const struct lamp *design = &lamp->object.lamp;
    if (!quick && lamp->object.path.count > 0)
        return glimpse_round(game, lamp, lamp_radius(design));
    const bool always_lit = !lamp_blinks(design) && design->light.role == DUSK_SHINES;
    return sight_glimpses(game, lamp_position(game, lamp), lamp_radius(design),
                          quick || always_lit);
}

static bool glimpse_emitter(const struct game *game, const struct thing *emitter, bool quick)
{
    return sight_glimpses(game, emitter->at, emitter_radius(&emitter->object.emitter), quick);
}

static bool glimpse_item(const struct game *game, const struct thing *item, bool quick)
{
    return sight_glimpses(game, item->at, lamp_radius(&item_type_of(game, item)->lamp), quick);
}

static bool glimpse_creature(const struct game *game, const struct thing *creature, bool quick)
{
    const float radius = creature_light_radius(game, creature);
    const enum gait gait = creature->object.creature.gait;
    if (quick)
        return sight_glimpses(game, creature->at, radius, true);
    return sight_glimpses(game, creature->at, radius, false) ||
           (gait == GAIT_PATROL && glimpse_round(game, creature, radius)) ||
           (gait == GAIT_WANDER && sight_glimpses(game, creature->creature.home,
                                                  creature_leash(creature) + radius, false));
}

struct survey {
    struct game *game;
    bool ambient, quick;
    int64_t rest; /* ticks */
};

/* Cuts the rest short at a thing's next change, if that could be seen. */
static void heed(struct survey *survey, struct thing *thing, glimpse *look, int64_t ticks)
{
    const struct game *game = survey->game;
    if (ticks >= survey->rest)
        return;
    if (!survey->quick && thing->checked != game->changes) {
        thing->noticeable = look(game, thing, false);
        thing->checked = game->changes;
    }
    if (survey->quick ? look(game, thing, true) : thing->noticeable)
        survey->rest = ticks;
}

static int64_t lamp_rest(const struct game *game, const struct thing *lamp)
{
    if (!lamp->lit)
        return NEVER;
    return lamp_travels(game, lamp) ? 1
                                    : game_ticks_until(game, lamp_period(game, &lamp->object.lamp));
}

/* Whether the light at a point can go out by itself. */
static bool light_may_fail(const struct game *game, dusk_point at)
{
    const struct box spot = box_around(at, 0);
    FOR_EACH_THING (lamp, things_near(game->site, OBJECT_LAMP, spot))
        if (lamp_rest(game, lamp) != NEVER &&
            (lamp_blinks(&lamp->object.lamp) || lamp_travels(game, lamp)))
            return true;
    FOR_EACH_THING (item, things_near(game->site, OBJECT_ITEM, spot))
        if (item_rest(game, item) != NEVER)
            return true;
    FOR_EACH_THING (other, things_near(game->site, OBJECT_CREATURE, spot))
        if (creature_light_radius(game, other) > 0 &&
            sooner(creature_light_rest(game, other), creature_move_rest(game, other)) != NEVER)
            return true;
    return false;
}

static void heed_creature(struct survey *survey, struct thing *creature)
{
    struct game *game = survey->game;
    const int64_t moves = creature_move_rest(game, creature);
    if (!creature_chases(creature)) {
        if (survey->ambient || creature->object.creature.catches)
            heed(survey, creature, glimpse_creature, moves);
    } else if (moves < survey->rest &&
               (!creature_is_held(game, creature) || light_may_fail(game, creature->at))) {
        survey->rest = moves;
    }
    if (survey->ambient)
        heed(survey, creature, glimpse_creature, creature_light_rest(game, creature));
}

static void heed_all(struct survey *survey)
{
    const struct game *game = survey->game;
    const struct box view = camera_box(&game->camera);
    FOR_EACH_THING (creature, things_near(game->site, OBJECT_CREATURE, creatures_area(game)))
        heed_creature(survey, creature);
    FOR_EACH_THING (item, things_near(game->site, OBJECT_ITEM, view)) {
        const int64_t period = lamp_period(game, &item_type_of(game, item)->lamp);
        heed(survey, item, glimpse_item, item_rest(game, item));
        if (survey->ambient && item_shines(game, item))
            heed(survey, item, glimpse_item, game_ticks_until(game, period));
    }
    if (!survey->ambient || !game->settings->flicker)
        return;
    FOR_EACH_THING (lamp, things_near(game->site, OBJECT_LAMP, view))
        heed(survey, lamp, glimpse_lamp, lamp_rest(game, lamp));
    FOR_EACH_THING (emitter, things_near(game->site, OBJECT_EMITTER, view))
        heed(survey, emitter, glimpse_emitter, game_ticks_until(game, FLICKER_TICKS));
}

static int64_t ticks_of_rest(struct game *game, bool ambient)
{
    if (game->flying.count > 0)
        return 1;
    if (game->walk.active)
        return game_ticks_until(game, STRIDE_TICKS);
    struct survey survey = {
        .game = game, .ambient = ambient, .quick = true, .rest = torch_rest(game, ambient)};
    heed_all(&survey);
    /* A full look is dear, and not worth it for a game that will soon wake anyway. */
    survey.quick = false;
    if (survey.rest > FLICKER_TICKS)
        heed_all(&survey);
    return survey.rest;
}

double game_rest(struct game *game, bool ambient)
{
    if (!game->drawn)
        return 0;
    if (!game_running(game))
        return HUGE_VAL;
    double due = game->drawn_at + dusk_view_rest(game->site->view);
    const int64_t ticks = ticks_of_rest(game, ambient);
    if (ticks != NEVER)
        due = fmin(due, (double)(game->tick + ticks) / TICKS_PER_SECOND);
    return fmax(due - game->time, 0);
}
