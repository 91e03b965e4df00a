/*
 * Memory as bytes, all little-endian:
 *
 *     "DUSM", version, width, height, pages  4 bytes each; the size is in samples
 *     for each page: its index               4 bytes, in rising order
 *       for each of its samples, by rows:    clarity 1, age in quarter seconds 2, look 4
 */
#include "memory.h"

#include <stdlib.h>

enum {
    MAGIC = 'D' | 'U' << 8 | 'S' << 16 | 'M' << 24,
    VERSION_1 = 1,
    HEADER_BYTES = 20,
    PAGE_BYTES = 4 + PAGE_SAMPLES * (1 + 2 + 4),
    TICKS_A_SECOND = 4,
};

_Static_assert(WALL == 1 << 26 && GLYPH == 1 << 29 && THIN == 1 << 30 && PLAIN_SHADE == 32 &&
                   PAGE_SIDE == 32,
               "saved memories depend on these: a change needs a new version");

static void put(uint8_t **bytes, uint32_t value, int count)
{
    for (int i = 0; i < count; i++)
        *(*bytes)++ = (uint8_t)(value >> 8 * i);
}

static uint32_t take(const uint8_t **bytes, int count)
{
    uint32_t value = 0;
    for (int i = 0; i < count; i++)
        value |= (uint32_t) * (*bytes)++ << 8 * i;
    return value;
}

static void put_page(uint8_t **bytes, const page *p, float now)
{
    for (size_t i = 0; i < PAGE_SAMPLES; i++) {
        const bool known = p->clarity[i] > 0;
        const float ticks = min_float(max_float(now - p->time[i], 0) * TICKS_A_SECOND, UINT16_MAX);
        put(bytes, known ? (uint32_t)max_float(p->clarity[i] * UINT8_MAX + 0.5F, 1) : 0, 1);
        put(bytes, known ? (uint32_t)lrintf(ticks) : 0, 2);
        put(bytes, known ? p->look[i] : 0, 4);
    }
}

static void take_page(const uint8_t **bytes, page *p, float now)
{
    for (size_t i = 0; i < PAGE_SAMPLES; i++) {
        p->clarity[i] = (float)take(bytes, 1) / UINT8_MAX;
        p->time[i] = now - (float)take(bytes, 2) / TICKS_A_SECOND;
        p->look[i] = take(bytes, 4) & KEPT_LOOK;
    }
}

size_t dusk_memory_save(const dusk_memory *memory, uint8_t *bytes, size_t capacity)
{
    const size_t count = rect_size(memory->chunks);
    size_t size = HEADER_BYTES;
    for (size_t i = 0; i < count; i++)
        size += memory->pages[i] ? PAGE_BYTES : 0;
    if (size > capacity)
        return size;

    put(&bytes, MAGIC, 4);
    put(&bytes, VERSION_1, 4);
    put(&bytes, (uint32_t)memory->samples.width, 4);
    put(&bytes, (uint32_t)memory->samples.height, 4);
    put(&bytes, (uint32_t)((size - HEADER_BYTES) / PAGE_BYTES), 4);
    for (size_t i = 0; i < count; i++) {
        if (memory->pages[i]) {
            put(&bytes, (uint32_t)i, 4);
            put_page(&bytes, memory->pages[i], (float)memory->clock);
        }
    }
    return size;
}

static dusk_status take_pages(dusk_memory *into, const uint8_t *bytes, const uint8_t *end)
{
    while (bytes != end) {
        const uint32_t index = take(&bytes, 4);
        if (index >= rect_size(into->chunks) || into->pages[index])
            return DUSK_INVALID;
        const int x = (int)index % into->chunks.width;
        const int y = (int)index / into->chunks.width;
        page *p = dusk_memory_open_page(into, x, y, rect_meet(page_area(x, y), into->samples));
        if (!p)
            return DUSK_NO_MEMORY;
        take_page(&bytes, p, (float)into->clock);
    }
    return DUSK_OK;
}

dusk_status dusk_memory_load(dusk_memory *memory, const uint8_t *bytes, size_t size)
{
    const uint8_t *next = bytes;
    if (size < HEADER_BYTES || take(&next, 4) != MAGIC || take(&next, 4) != VERSION_1 ||
        take(&next, 4) != (uint32_t)memory->samples.width ||
        take(&next, 4) != (uint32_t)memory->samples.height ||
        (uint64_t)take(&next, 4) * PAGE_BYTES != size - HEADER_BYTES)
        return DUSK_INVALID;

    const size_t count = rect_size(memory->chunks);
    dusk_memory loaded = *memory;
    loaded.pages = calloc(count, sizeof(page *));
    if (!loaded.pages)
        return DUSK_NO_MEMORY;
    const dusk_status status = take_pages(&loaded, next, bytes + size);
    dusk_pages_free(status ? loaded.pages : memory->pages, count);
    if (!status) {
        memory->pages = loaded.pages;
        memory->ghosts.count = 0;
        memory->shown_by = 0;
    }
    return status;
}
