/* What the player sees, knows, and might see if it were lit. */
#ifndef GAME_SIGHT_H
#define GAME_SIGHT_H

#include "game/state.h"

/* In the last frame. */
bool sight_sees(const struct game *game, dusk_point at);
/* Now or before. A master knows everything. */
bool sight_knows(const struct game *game, dusk_point at);

/* Whether anything that was in sight in the last frame lies within `radius` of a source, with
 * nothing between them. With `lit`, it must also have been seen. */
bool sight_glimpses(const struct game *game, dusk_point source, float radius, bool lit);

#endif
