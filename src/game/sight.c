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

static bool is_in_sight(const struct game *game, dusk_point at, bool lit)
{
    if (lit)
        return sight_sees(game, at);
    return !game->settings->sight ||
           dusk_world_clear(game->site->world, game_eye(game), at, DUSK_SIGHT);
}

/* Counts through a range from its middle, to each side in turn. */
static int outward(int step, int count)
{
    return count / 2 + (step % 2 ? -(step + 1) / 2 : step / 2);
}

bool sight_glimpses(const struct game *game, dusk_point source, float radius, bool lit)
{
    radius += 1; /* the source may stand anywhere on its tile */
    const dusk_rect shared =
        box_shared_tiles(box_around(source, radius), camera_box(&game->camera));
    const dusk_rect area = site_clip(game->site, box_of_tiles(shared));
    /* Light mostly shows near its source, so the search starts from the middle. */
    for (int row = 0; row < area.height; row++) {
        const int y = area.y + outward(row, area.height);
        for (int column = 0; column < area.width; column++) {
            const dusk_point at =
                tile_centre((struct tile){area.x + outward(column, area.width), y});
            if (point_distance(source, at) > radius)
                continue;
            if (game->settings->master ||
                (is_in_sight(game, at, lit) &&
                 dusk_world_clear(game->site->world, source, at, DUSK_LIGHT)))
                return true;
        }
    }
    return false;
}
