/* A view, a memory and a palette in one object, for games that only want cells. */
#include "duskcast.h"

#include <stdlib.h>

struct dusk_canvas {
    dusk_view *view;
    dusk_memory *memory;
    dusk_palette *palette;
    dusk_cell *cells;
    size_t capacity;
};

dusk_status dusk_canvas_new(dusk_world *world, dusk_colors colors, dusk_glyphs glyphs,
                            dusk_canvas **canvas)
{
    *canvas = NULL;
    dusk_canvas *made = calloc(1, sizeof *made);
    dusk_status status = made ? dusk_view_new(world, &made->view) : DUSK_NO_MEMORY;
    if (status == DUSK_OK)
        status = dusk_memory_new(world, &made->memory);
    if (status == DUSK_OK)
        status = dusk_palette_new(colors, glyphs, &made->palette);
    if (status == DUSK_OK)
        *canvas = made;
    else
        dusk_canvas_free(made);
    return status;
}

void dusk_canvas_free(dusk_canvas *canvas)
{
    if (!canvas)
        return;
    dusk_view_free(canvas->view);
    dusk_memory_free(canvas->memory);
    dusk_palette_free(canvas->palette);
    free(canvas->cells);
    free(canvas);
}

dusk_status dusk_canvas_draw(dusk_canvas *canvas, const dusk_shot *shot, const dusk_cell **cells)
{
    const dusk_status status = dusk_view_draw(canvas->view, shot, canvas->memory);
    if (status != DUSK_OK)
        return status;

    const dusk_picture picture = dusk_view_picture(canvas->view);
    const size_t count = (size_t)picture.width * (size_t)(picture.height / 2);
    if (count > canvas->capacity) {
        dusk_cell *more = realloc(canvas->cells, count * sizeof *more);
        if (!more)
            return DUSK_NO_MEMORY;
        canvas->cells = more;
        canvas->capacity = count;
    }
    size_t changed;
    const dusk_rect *parts = dusk_view_changes(canvas->view, &changed);
    dusk_palette_update(canvas->palette, &picture, parts, changed, canvas->cells);
    *cells = canvas->cells;
    return DUSK_OK;
}
