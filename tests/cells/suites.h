/* The suites of this program, and the fixtures that they share. */
#ifndef TESTS_CELLS_SUITES_H
#define TESTS_CELLS_SUITES_H

#include "duskcast.h"
#include "support/run.h"

suite_maker palette_suite, mixing_suite, letters_suite, catalogue_suite;

enum { GLYPH_STYLES = 2, MODE_COUNT = 4 * GLYPH_STYLES };

/* Loop tests number the combinations of colours and glyphs from 0. */
dusk_colors mode_colors(int mode);
dusk_glyphs mode_glyphs(int mode);
dusk_palette *palette_for(dusk_colors colors, dusk_glyphs glyphs);
dusk_palette *mode_palette(int mode);

/* The cell for a picture of two samples. `mark` may be NULL. */
dusk_cell cell_of(dusk_palette *palette, uint32_t top, uint32_t bottom, const dusk_mark *mark);
bool same_cell(dusk_cell a, dusk_cell b);

uint32_t random_hex(uint64_t *seed);
/* One of a cell's colours, in linear light. */
dusk_rgb light_of(dusk_colors colors, uint32_t color);
/* A 256-colour cell from afar, as 0xRRGGBB. A letter counts as a quarter of ink. */
uint32_t from_afar(dusk_cell cell);

#endif
