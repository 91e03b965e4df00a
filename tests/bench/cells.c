/* Choosing cells for the pictures of a walk, beside chafa at its fastest. */
#include "bench/walk.h"

#include <chafa.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = WALK_COLUMNS,
    HEIGHT = 2 * WALK_ROWS,
    TIMED_EVERY = 15, /* ticks, as chafa would take long over them all */
};

static ChafaCanvas *fastest_canvas(void)
{
    chafa_set_n_threads(1);
    ChafaSymbolMap *symbols = chafa_symbol_map_new();
    chafa_symbol_map_add_by_range(symbols, U'▀', U'▀');
    ChafaCanvasConfig *config = chafa_canvas_config_new();
    chafa_canvas_config_set_geometry(config, WALK_COLUMNS, WALK_ROWS);
    chafa_canvas_config_set_canvas_mode(config, CHAFA_CANVAS_MODE_INDEXED_240);
    chafa_canvas_config_set_color_space(config, CHAFA_COLOR_SPACE_RGB);
    chafa_canvas_config_set_color_extractor(config, CHAFA_COLOR_EXTRACTOR_AVERAGE);
    chafa_canvas_config_set_symbol_map(config, symbols);
    chafa_canvas_config_set_work_factor(config, 0);
    chafa_canvas_config_set_preprocessing_enabled(config, FALSE);
    ChafaCanvas *canvas = chafa_canvas_new(config);
    chafa_canvas_config_unref(config);
    chafa_symbol_map_unref(symbols);
    return canvas;
}

static double time_chafa(ChafaCanvas *canvas, const dusk_picture *picture)
{
    static uint8_t pixels[WIDTH * HEIGHT][4];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        for (int channel = 0; channel < 3; channel++)
            pixels[i][channel] = (uint8_t)(picture->samples[i] >> (16 - 8 * channel));
        pixels[i][3] = UINT8_MAX;
    }
    double start = cpu_seconds();
    chafa_canvas_draw_all_pixels(canvas, CHAFA_PIXEL_RGBA8_PREMULTIPLIED, pixels[0], WIDTH, HEIGHT,
                                 WIDTH * sizeof *pixels);
    return cpu_seconds() - start;
}

static void compare(const char *path, const char *name, void *ratios)
{
    walk w = walk_open(path, WALK_COLUMNS, WALK_ROWS);
    struct game *game = session_game(w.session);
    game_resize(game, WALK_COLUMNS, WALK_ROWS); /* the whole screen, with no status row */
    dusk_palette *palette = NULL;
    require(dusk_palette_new(DUSK_COLORS_256, DUSK_GLYPHS_BLOCKS, &palette) == DUSK_OK,
            "out of memory");
    dusk_cell *cells = allocate((size_t)WALK_COLUMNS * WALK_ROWS, sizeof *cells);
    ChafaCanvas *canvas = fastest_canvas();

    series ours = {0};
    series peer = {0};
    while (w.tick < WALK_TICKS) {
        walk_stride(&w, walk_choose(&w));
        require(game_draw(game) == DUSK_OK, "out of memory");
        dusk_picture picture = game_picture(game);
        require(picture.width == WIDTH && picture.height == HEIGHT, "the picture's size is wrong");
        double start = cpu_seconds();
        dusk_palette_cells(palette, &picture, cells);
        double seconds = cpu_seconds() - start;
        if (w.tick % TIMED_EVERY == 0) {
            series_add(&ours, seconds);
            series_add(&peer, time_chafa(canvas, &picture));
        }
    }
    double our_median = series_median(&ours);
    double peer_median = series_median(&peer);
    printf("cells %-16s %6.1f us, chafa %6.0f us\n", name, our_median * 1e6, peer_median * 1e6);
    series_add(ratios, peer_median / our_median);

    chafa_canvas_unref(canvas);
    free(cells);
    dusk_palette_free(palette);
    walk_close(&w);
}

void bench_cells(map_list maps)
{
    series ratios = {0};
    walk_each_map(maps, compare, &ratios);
    report_ratio("cells", &ratios);
}
