#include "map/legend.h"

#include <stdlib.h>
#include <string.h>

enum { DELETE = 0x7F, LETTERS = 0xC0, LETTERS_END = 0x250, PRIVATE_USE = 0xF0000 };

struct legend *legend_new(const struct map *map)
{
    struct legend *legend = calloc(1, sizeof *legend);

    for (size_t i = 0; legend && i < map->kinds.count; i++)
        if (map->kinds.items[i].symbol)
            legend_set(legend, map->kinds.items[i].symbol, i);
    return legend;
}

/* Without vowels, no row can spell a directive. */
static bool is_free(const struct legend *legend, uint32_t symbol)
{
    return symbol > ' ' && legend_kind(legend, symbol) < 0 &&
           (symbol > DELETE || !strchr("@;aeiouyAEIOUY", (int)symbol));
}

/* ASCII first, then accented letters, then the planes for private use, which are large enough. */
static uint32_t next_symbol(uint32_t symbol)
{
    if (symbol + 1 == DELETE)
        return LETTERS;
    return symbol + 1 == LETTERS_END ? PRIVATE_USE : symbol + 1;
}

uint32_t *legend_choose_symbols(const struct map *map)
{
    const uint32_t wanted = UTF8_INVALID;
    struct legend *legend = legend_new(map);
    uint32_t *symbols = legend ? calloc(map->kinds.count, sizeof *symbols) : NULL;

    for (size_t i = 0; symbols && i < map->levels.count; i++) {
        const struct level *level = &map->levels.items[i];
        for (int at = 0; at < level->width * level->height; at++)
            symbols[tiles_get(&level->tiles, at)] = wanted;
    }

    uint32_t spare = '0';
    for (size_t i = 0; symbols && i < map->kinds.count; i++) {
        const struct kind *kind = &map->kinds.items[i];

        if (kind->symbol || symbols[i] != wanted) {
            symbols[i] = kind->symbol;
            continue;
        }
        while (!is_free(legend, spare))
            spare = next_symbol(spare);
        symbols[i] = is_free(legend, kind->material.glyph) ? kind->material.glyph : spare;
        legend_set(legend, symbols[i], i);
    }
    free(legend);
    return symbols;
}
