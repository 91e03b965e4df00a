#include "app/visit.h"

#include "app/atlas.h"
#include "map/bounds.h"
#include "map/dusk.h"
#include "map/file.h"

#include <stdlib.h>
#include <string.h>

void visit_settle(struct visit *visit)
{
    struct settings *settings = &visit->settings;

    *settings = settings_default();
    settings_apply(settings, &visit->from_map);
    settings_apply(settings, &visit->setup->config->settings);
    settings_apply(settings, &visit->setup->settings);
    settings_apply(settings, visit->chosen);
    if (settings->colors == SETTING_AUTO)
        settings->colors = (int)visit->setup->colors;
    if (settings->glyphs == SETTING_AUTO)
        settings->glyphs = (int)visit->setup->glyphs;
}

static bool succeeded(dusk_status status, struct error *error)
{
    return status == DUSK_OK || error_set(error, "%s", dusk_status_text(status));
}

/* Gives a map the user's items, and takes its settings. */
static bool prepare(struct visit *visit, struct map *map, const char *path, struct error *error)
{
    const struct config *config = visit->setup->config;
    struct overrides from_map;

    for (size_t i = 0; i < config->items.count; i++)
        if (!map_configure_item(map, config->items.items[i], error))
            return false;
    if (!overrides_from_map(&from_map, map, atlas_label(path), error))
        return false;
    visit->from_map = from_map;
    visit_settle(visit);
    return true;
}

static bool adopt(void *context, struct map *map, struct error *error)
{
    struct visit *visit = context;

    if (!prepare(visit, map, editor_path(visit->editor), error))
        return false;
    if (!succeeded(game_reload(visit->game, map), error)) {
        game_reload(visit->game, visit->map);
        return false;
    }
    map_free(visit->map);
    visit->map = map;
    return true;
}

static bool start_game(struct visit *visit, struct error *error)
{
    const struct game_setup setup = {
        .map = visit->map, .settings = &visit->settings.game, .seed = visit->setup->seed};

    return succeeded(game_new(&setup, &visit->game), error) ||
           error_locate(error, atlas_label(visit->first_path), 0);
}

static bool start_editor(struct visit *visit, struct error *error)
{
    const char *path = visit->first_path;
    const struct editor_setup setup = {
        .map = visit->map,
        .game = visit->game,
        .keymap = &visit->setup->config->keymap,
        .path = path,
        .load = &visit->load,
        .shipped = !path || atlas_holds(visit->setup->atlas, path),
        .live = visit->setup->live,
        .adopt = adopt,
        .context = visit,
    };

    visit->editor = editor_new(&setup);
    return visit->editor || error_no_memory(error);
}

static bool load_first(struct visit *visit, struct error *error)
{
    const struct session_setup *setup = visit->setup;

    visit->load = setup->load;
    if (setup->map) {
        visit->first_path =
            setup->blank ? strdup(setup->map) : atlas_find(setup->atlas, NULL, setup->map);
        if (!visit->first_path)
            return error_no_memory(error);
    }
    visit->map = setup->blank ? editor_blank_map(visit->first_path, error)
                              : atlas_load(visit->first_path, &visit->load, error);
    return visit->map != NULL;
}

static bool load_next(struct visit *visit, const struct visit *from, const char *destination,
                      struct error *error)
{
    const char *atlas = visit->setup->atlas;
    struct buffer referrer = {0};

    /* The built-in map stands among the shipped ones, whatever the current folder holds. */
    if (editor_path(from->editor))
        buffer_add_text(&referrer, editor_path(from->editor));
    else
        buffer_printf(&referrer, "%s/", atlas);
    if (!referrer.failed)
        visit->first_path = atlas_find(atlas, referrer.items, destination);
    buffer_free(&referrer);
    if (!visit->first_path)
        return error_no_memory(error);

    /* Only the user may name a pipe or standard input, either of which could wait for ever. */
    struct buffer bytes = {0};

    if (file_read(visit->first_path, &bytes, error))
        visit->map = map_load_buffer(visit->first_path, &bytes, NULL, error);
    return visit->map != NULL;
}

struct visit *visit_open(const struct session_setup *setup, const struct overrides *chosen,
                         const struct visit *from, const char *destination, struct error *error)
{
    struct visit *visit = calloc(1, sizeof *visit);

    if (!visit) {
        error_no_memory(error);
        return NULL;
    }
    visit->setup = setup;
    visit->chosen = chosen;
    if ((destination ? load_next(visit, from, destination, error) : load_first(visit, error)) &&
        prepare(visit, visit->map, visit->first_path, error) && start_game(visit, error) &&
        start_editor(visit, error))
        return visit;
    visit_free(visit);
    return NULL;
}

void visit_free(struct visit *visit)
{
    if (!visit)
        return;
    editor_free(visit->editor);
    game_free(visit->game);
    map_free(visit->map);
    free(visit->first_path);
    free(visit);
}

static bool has_drawn_walls(const struct level *level)
{
    for (size_t i = 0; i < level->objects.count; i++)
        if (level->objects.items[i].type == OBJECT_WALL)
            return true;
    return false;
}

/* A battle map has few tiles, with much drawn on each, and rooms only a few of them across. */
void visit_fit_picture(struct visit *visit, int columns, int rows)
{
    const struct level *level = &visit->map->levels.items[game_level(visit->game)];
    const int fitting = min_int(columns / level->width, 2 * rows / level->height);
    const int first = game_scale(visit->game);
    const int wanted = max_int(fitting, has_drawn_walls(level) ? 2 * first : first);

    if (!level->backdrop.rgba)
        return;
    for (int last = 0; game_scale(visit->game) > last && game_scale(visit->game) < wanted;) {
        last = game_scale(visit->game);
        game_zoom(visit->game, 1);
    }
    if (game_scale(visit->game) > wanted)
        game_zoom(visit->game, -1);
}
