#include "bench/walk.h"

#include "bench/scene.h"
#include "map/file.h"

#include <stdlib.h>

enum {
    SEARCH_SIDE = 2 * WALK_LONGEST_ROUTE + 1,
    SEARCH_TILES = SEARCH_SIDE * SEARCH_SIDE,
    SQUARE = 8,       /* tiles along the side of a square whose visits are counted together */
    SQUARES = 1 << 8, /* along a side, before the counts wrap round */
};

static const struct {
    int dx, dy;
    char key;
} steps[] = {
    {1, 0, 'l'}, {-1, 0, 'h'}, {0, 1, 'j'},  {0, -1, 'k'},
    {1, 1, 'n'}, {-1, 1, 'b'}, {1, -1, 'u'}, {-1, -1, 'y'},
};

walk walk_open(const char *map, int columns, int rows)
{
    struct session_setup setup = session_setup_default();
    setup.map = map;
    setup.columns = columns;
    setup.rows = rows;
    struct error error;
    walk w = {.session = session_open(&setup, &error), .visits = allocate(SQUARES, SQUARES)};
    require(w.session != NULL, error.text);
    return w;
}

void walk_close(walk *w)
{
    session_free(w->session);
    free(w->visits);
}

static uint8_t *visits_at(const walk *w, struct tile tile)
{
    return &w->visits[tile.y / SQUARE % SQUARES * SQUARES + tile.x / SQUARE % SQUARES];
}

/* Closed doors count as open, since walking into one opens it. Stairs would end the walk. */
static bool passable(const walk *w, struct tile from, struct tile to)
{
    struct game *game = session_game(w->session);
    const struct map *map = session_map(w->session);
    const struct level *level = &map->levels.items[game_level(game)];
    const struct kind *here = &map->kinds.items[level_tile(level, from.x, from.y)];
    const struct kind *there = &map->kinds.items[level_tile(level, to.x, to.y)];
    if (there->stairs != CLIMB_NONE)
        return false;
    if (here->door == DOOR_CLOSED || there->door == DOOR_CLOSED)
        return (from.x == to.x || from.y == to.y) &&
               (there->door == DOOR_CLOSED || !(there->material.blocks & DUSK_MOVEMENT));
    return dusk_world_clear(game_world(game), tile_centre(from), tile_centre(to), DUSK_MOVEMENT);
}

typedef struct {
    struct tile tile;
    int parent, distance;
    char key;
} node;

/* Searches breadth first, for the furthest of the least visited places within reach. */
static void plan(walk *w, struct tile start)
{
    node *nodes = allocate(SEARCH_TILES, sizeof *nodes);
    bool *found = allocate(SEARCH_TILES, sizeof *found);
    nodes[0].tile = start;
    found[SEARCH_TILES / 2] = true;

    int count = 1;
    int best = 0;
    for (int i = 0; i < count && nodes[i].distance < WALK_LONGEST_ROUTE; i++) {
        for (size_t s = 0; s < COUNT_OF(steps); s++) {
            struct tile to = {nodes[i].tile.x + steps[s].dx, nodes[i].tile.y + steps[s].dy};
            bool *seen = &found[SEARCH_TILES / 2 + (to.y - start.y) * SEARCH_SIDE + to.x - start.x];
            if (*seen || !passable(w, nodes[i].tile, to))
                continue;
            *seen = true;
            if (*visits_at(w, to) <= *visits_at(w, nodes[best].tile))
                best = count;
            nodes[count++] = (node){to, i, nodes[i].distance + 1, steps[s].key};
        }
    }
    w->route_length = 0;
    for (; best != 0; best = nodes[best].parent)
        w->route[w->route_length++] = nodes[best].key;
    free(nodes);
    free(found);
}

term_key walk_choose(walk *w)
{
    if (w->stands || (!w->runs && w->tick % WALK_TICKS_PER_STEP != 0))
        return 0;
    struct tile at = tile_at(game_status(session_game(w->session)).player);
    uint8_t *visits = visits_at(w, at);
    if (*visits < UINT8_MAX)
        ++*visits;
    if (w->route_length == 0 || at.x != w->expected.x || at.y != w->expected.y)
        plan(w, at);
    if (w->route_length == 0)
        return 0;

    char key = w->route[--w->route_length];
    for (size_t s = 0; s < COUNT_OF(steps); s++)
        if (steps[s].key == key)
            w->expected = (struct tile){at.x + steps[s].dx, at.y + steps[s].dy};
    return (term_key)key;
}

bool walk_advance(walk *w, term_key key)
{
    w->tick++;
    session_advance(w->session, 1.0 / WALK_TICKS_PER_SECOND);
    if (key)
        session_event(w->session, &(term_event){.kind = TERM_KEY, .key = key});
    return session_rest(w->session) <= 0;
}

void walk_stride(walk *w, term_key key)
{
    for (int i = 1; i <= WALK_TICKS_PER_STEP; i++)
        walk_advance(w, i == WALK_TICKS_PER_STEP ? key : 0);
}

void walk_draw(walk *w)
{
    struct error error;
    require(session_draw(w->session, &w->frame, &error), error.text);
}

bool walk_next(walk *w)
{
    while (w->tick < WALK_TICKS) {
        if (walk_advance(w, walk_choose(w))) {
            walk_draw(w);
            return true;
        }
    }
    return false;
}

void walk_each_map(map_list maps, map_visitor *visit, void *context)
{
    enum { SIDES = 3, LIGHTS = 16 * SIDES * SIDES };
    if (maps.count == 0)
        visit(NULL, "built-in", context);

    struct map *scene = scene_new(SIDES * SCENE_WIDTH, SIDES * SCENE_HEIGHT, LIGHTS);
    visit(scene_save(scene), "generated", context);
    map_free(scene);

    for (int i = 0; i < maps.count; i++)
        visit(maps.paths[i], path_base(maps.paths[i]), context);
}
