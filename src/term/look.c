#include "term/look.h"

void look_table_init(look_table *table, dusk_colors colors)
{
    static const look_patch patches[] = {
        {' ', 0, 0},
        {LOOK_UPPER_HALF, 4, 0},
        {LOOK_LOWER_HALF, 0, 4},
        {LOOK_LIGHT_SHADE, 1, 1},
        {LOOK_MEDIUM_SHADE, 2, 2},
        {LOOK_DARK_SHADE, 3, 3},
    };
    for (size_t i = 0; i < sizeof patches / sizeof *patches; i++)
        table->patches[patches[i].glyph & UINT8_MAX] = patches[i];
    table->direct = colors == DUSK_COLORS_TRUE;
    for (int i = 0; i <= UINT8_MAX; i++)
        table->palette[i] = look_spread(dusk_palette_hex((uint8_t)i));
}
