#include "game/sight.h"

#include "game/site.h"

bool sight_sees(const struct game *game, dusk_point at)
{
    return game->drawn && (dusk_view_sample(game->site->view, at) & DUSK_SAMPLE_SEEN);
}

bool sight_knows(const struct game *game, dusk_point at)
{
    return game->settings->master || sight_sees(game, at) ||
           dusk_memory_at(game->site->memory, at).level > 0;
}

bool sight_glimpses(const struct game *game, dusk_point source, float radius, bool lit)
{
    radius += 1; /* the source may stand anywhere on its tile */
    if (game->settings->master)
        return box_shared_tiles(box_around(source, radius), camera_box(&game->camera)).width > 0;
    return sight_sees(game, source) || dusk_view_reached(game->site->view, source, radius, lit);
}
