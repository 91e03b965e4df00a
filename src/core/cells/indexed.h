/* A terminal's 256 colours. */
#ifndef DUSK_INDEXED_H
#define DUSK_INDEXED_H

/* After the theme's 16 comes the fixed part: a 6x6x6 cube that starts at black, then 24 greys. */
enum { INDEX_BLACK = 16, INDEX_FIRST_GREY = 232, INDEX_END = 256 };

#endif
