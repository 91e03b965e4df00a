#include "index.h"

#include <stdlib.h>

/* Cells are a chunk wide, and eight times wider at each level. */
static int cell_bits(int level)
{
    _Static_assert(UNIT * CHUNK == 1 << 12, "the finest cell is a chunk");
    return 12 + 3 * level;
}

static int level_of(box bounds)
{
    const int32_t size = max_int(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y);
    int level = 0;
    while (level < INDEX_LEVELS - 1 && size > 1 << cell_bits(level))
        level++;
    return level;
}

/* Whatever lies beyond the map belongs to the cells on its border. */
static vec cell_at(const grid *g, int level, vec position)
{
    return (vec){min_int(max_int(position.x, 0) >> cell_bits(level), g->extent.width - 1),
                 min_int(max_int(position.y, 0) >> cell_bits(level), g->extent.height - 1)};
}

static cell *cell_list(const grid *g, int x, int y)
{
    return &g->cells[rect_offset(g->extent, x, y)];
}

/* Above each of a key's four fields. A subtraction clears it only if that field borrows. */
#define KEY_GUARDS UINT64_C(0x8000800080008000)

static uint64_t key_field(int32_t position)
{
    enum { MIDDLE = 0x4000, LARGEST = 0x7FFF };
    return (uint64_t)clamp_int(cell_of(position) + MIDDLE, 0, LARGEST);
}

/* Fields that grow with `rising` and shrink with `falling`. */
static uint64_t key_of(vec rising, vec falling)
{
    const uint64_t inverted = key_field(falling.x) << 16 | key_field(falling.y);
    return key_field(rising.x) << 48 | key_field(rising.y) << 32 | (inverted ^ 0x7FFF7FFF);
}

void dusk_index_release(spatial_index *index)
{
    for (int which = 0; which < LAYER_COUNT; which++) {
        for (int level = 0; level < INDEX_LEVELS; level++) {
            const grid *g = &index->grids[which][level];
            for (size_t i = 0; g->cells && i < rect_size(g->extent); i++)
                free(g->cells[i].at);
            free(g->cells);
        }
    }
}

bool dusk_index_insert(spatial_index *index, layer which, const edge *entry)
{
    const box bounds = box_of(entry->a, entry->b);
    const int level = level_of(bounds);
    const int32_t size = 1 << cell_bits(level);
    grid *g = &index->grids[which][level];
    if (!g->cells) {
        g->extent = (dusk_rect){.width = index->tiles.width * UNIT / size + 1,
                                .height = index->tiles.height * UNIT / size + 1};
        g->cells = calloc(rect_size(g->extent), sizeof *g->cells);
        if (!g->cells)
            return false;
        index->levels_used[which] |= (uint8_t)(1U << level);
    }

    const vec home = cell_at(g, level, bounds.low);
    const vec beyond = vec_subtract(bounds.high, vec_scale(home, size));
    g->overhang = max_int(g->overhang, min_int(max_int(beyond.x, beyond.y) - size + 1, size));
    cell *list = cell_list(g, home.x, home.y);
    return PUSH(*list, ((keyed){*entry, key_of(bounds.low, bounds.high)}));
}

void dusk_index_remove(spatial_index *index, layer which, const edge *entry)
{
    const box bounds = box_of(entry->a, entry->b);
    const int level = level_of(bounds);
    const grid *g = &index->grids[which][level];
    const vec home = cell_at(g, level, bounds.low);
    cell *list = cell_list(g, home.x, home.y);
    for (size_t i = 0; i < list->count; i++) {
        if (list->at[i].is.owner == entry->owner) {
            list->at[i] = list->at[--list->count];
            return;
        }
    }
}

static void purge_cell(cell *list, dusk_id owner)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->at[i].is.owner != owner)
            list->at[kept++] = list->at[i];
    list->count = kept;
}

void dusk_index_purge(spatial_index *index, layer which, box bounds, dusk_id owner)
{
    for (int level = 0; level < INDEX_LEVELS; level++) {
        const grid *g = &index->grids[which][level];
        if (!g->cells)
            continue;
        const vec first = cell_at(g, level, bounds.low);
        const vec last = cell_at(g, level, bounds.high);
        for (int y = first.y; y <= last.y; y++)
            for (int x = first.x; x <= last.x; x++)
                purge_cell(cell_list(g, x, y), owner);
    }
}

static bool gather_cell(const cell *list, uint64_t wanted, edge_list *found)
{
    if (!RESERVE(*found, found->count + list->count))
        return false;
    edge *out = found->at;
    size_t kept = found->count;
    for (size_t i = 0, count = list->count; i < count; i++) {
        const keyed *entry = &list->at[i];
        const size_t meets = (~(wanted - entry->key) & KEY_GUARDS) == 0;
        out[kept] = entry->is;
        kept += meets;
    }
    found->count = kept;
    return true;
}

bool dusk_index_gather(const spatial_index *index, layer which, box area, edge_list *found)
{
    for (unsigned levels = index->levels_used[which]; levels; levels &= levels - 1) {
        const int level = lowest_bit(levels);
        const grid *g = &index->grids[which][level];
        const uint64_t wanted = key_of(area.high, area.low) | KEY_GUARDS;
        const vec first = cell_at(g, level, box_grow(area, g->overhang).low);
        const vec last = cell_at(g, level, area.high);
        for (int y = first.y; y <= last.y; y++) {
            const cell *row = cell_list(g, 0, y);
            for (int x = first.x; x <= last.x; x++)
                if (!gather_cell(&row[x], wanted, found))
                    return false;
        }
    }
    return true;
}
