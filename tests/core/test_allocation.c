/*
 * The library's use of the heap. The linker sends its calls to the allocator
 * through the functions here, which count them and can make one fail.
 */
#include "clutter.h"
#include "suites.h"

#include <stdlib.h>

static long allocations; /* asked for so far */
static long doomed = -1; /* the one that is to fail */
static long live_blocks;
static size_t bytes_asked;

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_aligned_alloc(size_t alignment, size_t size);
void *__wrap_realloc(void *block, size_t size);
void __wrap_free(void *block);

static bool grant(size_t size, bool new_block)
{
    if (allocations++ == doomed)
        return false;
    bytes_asked += size;
    live_blocks += new_block;
    return true;
}

void *__wrap_malloc(size_t size)
{
    return grant(size, true) ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return grant(count * size, true) ? __real_calloc(count, size) : NULL;
}

void *__wrap_aligned_alloc(size_t alignment, size_t size)
{
    return grant(size, true) ? __real_aligned_alloc(alignment, size) : NULL;
}

void *__wrap_realloc(void *block, size_t size)
{
    return grant(size, !block) ? __real_realloc(block, size) : NULL;
}

void __wrap_free(void *block)
{
    live_blocks -= block != NULL;
    __real_free(block);
}

/* ---- Tests. Check allocates when it asserts, so none asserts while it is counting. ---- */

/* Walks a loop with a flickering torch, past a creature that paces, as the camera follows. */
static void walk(rig *s, dusk_id torch, dusk_id creature, dusk_palette *palette)
{
    static dusk_cell cells[60 * 20];
    for (int step = 0; step < 24; step++) {
        const float x = 4.5F + (float)abs(step - 12);
        dusk_light light = lamp_at(x, 10.5F);
        light.intensity = step % 2 ? 0.8F : 1;
        light.size = 0.2F;
        rig_set_light(s, torch, light);
        const dusk_actor actor = {{x, 12.5F}, 'g', .color = {1, 1, 1}, .radius = 0.3F};
        MUST(dusk_world_set_actor(s->world, creature, &actor));
        s->shot.eye = light.at;
        s->shot.x = (int)x;
        rig_run(s, 0.1, 10);
        rig_lit(s, x, 12.5F);
        const dusk_picture picture = dusk_view_picture(s->view);
        dusk_palette_cells(palette, &picture, cells);
    }
}

START_TEST(a_steady_frame_allocates_nothing)
{
    clutter things;
    rig s = cluttered_rig(&things, 30, 20, _i);
    rig_fill(&s, (dusk_rect){4, 10, 13, 1}, DUSK_FLOOR);
    dusk_palette *palette = NULL;
    MUST(dusk_palette_new(DUSK_COLORS_256, DUSK_GLYPHS_BLOCKS, &palette));
    for (int lap = 0; lap < 2; lap++)
        walk(&s, things.lights[0], things.actor, palette);

    const long before = allocations;
    walk(&s, things.lights[0], things.actor, palette);
    const long made = allocations - before;
    ck_assert(before > 0);
    ck_assert_int_eq(made, 0);
    dusk_palette_free(palette);
    rig_free(&s);
}
END_TEST

/* Makes every call that allocates, and returns a digest of the last frame. */
static uint64_t use_everything(int seed)
{
    static uint8_t saved[1 << 16];
    clutter things;
    rig s = cluttered_rig(&things, 20, 12, seed);
    dusk_palette *palette = NULL;
    MUST(dusk_palette_new(DUSK_COLORS_256, DUSK_GLYPHS_BLOCKS, &palette));
    dusk_palette_free(palette);
    rig_lit(&s, 9, 9);
    MUST(dusk_memory_reveal(s.memory, s.world, (dusk_rect){0, 0, 5, 5}));
    rig_draw(&s);
    const size_t size = dusk_memory_save(s.memory, saved, sizeof saved);
    MUST(size > sizeof saved ? DUSK_TOO_MANY : dusk_memory_load(s.memory, saved, size));
    cluttered_step(&s, &things);
    rig_set_scale(&s, 3);
    rig_draw(&s);
    MUST(dusk_view_mark(s.view, s.shot.eye, 'x', (dusk_rgb){1, 1, 1}));
    const uint64_t digest = rig_digest(&s);
    rig_free(&s);
    return digest;
}

START_TEST(any_allocation_may_fail_and_be_tried_again)
{
    const long start = allocations;
    const uint64_t expected = use_everything(_i);
    const long total = allocations - start;
    for (long turn = 0; turn < total; turn++) {
        const long blocks = live_blocks;
        doomed = allocations + turn;
        const uint64_t digest = use_everything(_i);
        doomed = -1;
        if (live_blocks != blocks)
            ck_abort_msg("a leak when allocation %ld fails", turn);
        if (digest != expected)
            ck_abort_msg("a wrong frame when allocation %ld fails", turn);
    }
    ck_assert_int_gt(shortages, total / 2);
}
END_TEST

/* Whether the eye, or else a lamp, is in a solid takes memory to find out, and is then kept. */
START_TEST(a_shortage_leaves_no_lasting_darkness)
{
    bool failed = true;
    for (long turn = 0; failed; turn++) {
        rig s = rig_plan(".&..\n");
        const dusk_point around[] = {{0, 0}, {4, 0}, {0, 2}};
        MUST(dusk_world_add_decal(s.world, &(dusk_decal){.points = around, .count = 3}, NULL));
        s.shot.sight = _i == 0;
        doomed = allocations + turn;
        dusk_view_draw(s.view, &s.shot, NULL);
        failed = allocations > doomed;
        doomed = -1;
        rig_draw(&s);
        ck_assert(rig_seen(&s, 2.5F, 0.5F));
        rig_free(&s);
    }
}
END_TEST

START_TEST(without_memory_a_query_is_blocked)
{
    rig s = rig_plan("...#\n");
    const dusk_point from = {0.5F, 0.5F};
    const dusk_point to = {2.5F, 0.5F};
    doomed = allocations;
    const bool clear = dusk_world_clear(s.world, from, to, DUSK_MOVEMENT);
    const bool failed = allocations > doomed;
    doomed = -1;
    ck_assert(clear != failed);
    ck_assert(dusk_world_clear(s.world, from, to, DUSK_MOVEMENT));
    rig_free(&s);
}
END_TEST

START_TEST(a_large_world_costs_four_bytes_a_tile_at_most)
{
    enum { SMALL = 100, LARGE = 2000 };
    size_t bytes[2];
    for (int large = 0; large < 2; large++) {
        const size_t before = bytes_asked;
        rig s = rig_new(large ? LARGE : SMALL, large ? LARGE : SMALL);
        clutter_add(&s, (dusk_rect){0, 0, 40, 24}, 1);
        s.shot = dusk_shot_default(80, 24);
        s.shot.eye = (dusk_point){20.5F, 12.5F};
        rig_draw(&s);
        bytes[large] = bytes_asked - before;
        rig_free(&s);
    }
    ck_assert_uint_le(bytes[1], bytes[0] + 4 * LARGE * LARGE);
}
END_TEST

Suite *allocation_suite(void)
{
    TCase *tests = tcase_create("allocation");
    tcase_add_loop_test(tests, a_steady_frame_allocates_nothing, 0, 4);
    tcase_add_loop_test(tests, any_allocation_may_fail_and_be_tried_again, 0, 2);
    tcase_add_loop_test(tests, a_shortage_leaves_no_lasting_darkness, 0, 2);
    tcase_add_test(tests, without_memory_a_query_is_blocked);
    tcase_add_test(tests, a_large_world_costs_four_bytes_a_tile_at_most);
    return suite_of("allocation", tests);
}
