#include "cells/indexed.h"

#include "hex.h"

/* Themes change the first 16 colours. These are xterm's. */
static const uint32_t ansi_colors[] = {
    0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD, 0x00CDCD, 0xE5E5E5,
    0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00, 0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF,
};

uint32_t dusk_palette_hex(uint8_t index)
{
    static const int levels[] = {0, 95, 135, 175, 215, 255};
    if (index < INDEX_BLACK)
        return ansi_colors[index];
    if (index >= INDEX_FIRST_GREY) {
        const int grey = 8 + 10 * (index - INDEX_FIRST_GREY);
        return hex_of(grey, grey, grey);
    }
    const int cube = index - INDEX_BLACK;
    return hex_of(levels[cube / 36], levels[cube / 6 % 6], levels[cube % 6]);
}
