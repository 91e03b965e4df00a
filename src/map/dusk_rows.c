/* The rows of tiles that follow a .dusk file's `map` line. */
#include "map/dusk_reader.h"

static bool measure_rows(struct reader *reader, int *width)
{
    const int most_columns = reader->width ? reader->width : DUSK_MAX_SIDE;
    const int most_rows = reader->height ? reader->height : DUSK_MAX_SIDE;
    struct lines row = reader->grid;

    for (int y = 0; y < reader->rows && lines_next(&row); y++) {
        lines_trim(&row);

        const size_t columns = utf8_count(row.text, row.text + row.length);

        reader->line = row.number;
        if (columns > (size_t)most_columns || y == most_rows)
            return error_set(reader->error, "the rows go past the %s of %dx%d tiles",
                             reader->width ? "size" : "limit", most_columns, most_rows);
        if ((int)columns > *width)
            *width = (int)columns;
    }
    return true;
}

static bool refuse_symbol(struct reader *reader, uint32_t symbol, int x)
{
    char text[UTF8_MAX + 1] = {0};

    if (symbol == UTF8_INVALID)
        return error_set(reader->error, "column %d is not UTF-8; try --encoding", x + 1);
    if (symbol == '\t')
        return error_set(reader->error, "column %d is a tab; use spaces in a map's rows", x + 1);
    utf8_encode(symbol, text);
    return error_set(reader->error, "no tile line defines \"%s\" (U+%04X), in column %d", text,
                     (unsigned)symbol, x + 1);
}

bool reader_set_start(struct reader *reader, struct tile start)
{
    struct level *level = this_level(reader);

    if (level->start_given)
        return error_set(reader->error, "this level already starts at %d,%d", level->start.x,
                         level->start.y);
    level->start = start;
    level->start_given = true;
    return true;
}

static bool read_row(struct reader *reader, const struct lines *row, int y)
{
    struct level *level = this_level(reader);
    const struct legend *legend = reader->phrase.legend;
    const int width = level->width;
    const char *at = row->text;
    const char *end = y < reader->rows ? at + row->length : at;

    for (int x = 0; x < width; x++) {
        const uint32_t symbol = at < end ? utf8_decode(&at, end) : ' ';
        const int kind = symbol == LEGEND_START ? KIND_FLOOR : legend_kind(legend, symbol);

        if (kind < 0)
            return refuse_symbol(reader, symbol, x);
        if (symbol == LEGEND_START && !reader_set_start(reader, (struct tile){x, y}))
            return false;
        tiles_set(&level->tiles, y * width + x, (uint16_t)kind);
    }
    return true;
}

bool reader_has_extent(const struct reader *reader)
{
    return reader->width > 0 || reader->grid.number > 0;
}

bool reader_finish_level(struct reader *reader)
{
    struct level *level = this_level(reader);
    struct lines row = reader->grid;
    int width = reader->width;

    if (!reader_has_extent(reader))
        return error_set(reader->error,
                         "a level needs \"map\" and rows of tiles, or \"size WIDTHxHEIGHT\"");
    if (!measure_rows(reader, &width))
        return false;
    reader->line = reader->grid.number ? reader->grid.number
                                       : origin_line(reader->map, "size", level_index(reader), 0);
    if (!map_size_level(reader->map, level, width, reader->height ? reader->height : reader->rows,
                        reader->error))
        return false;
    for (int y = 0; y < level->height && reader->grid.number > 0; y++) {
        lines_next(&row);
        lines_trim(&row);
        reader->line = row.number;
        if (!read_row(reader, &row, y))
            return false;
    }

    reader->line = origin_line(reader->map, "start", level_index(reader), 0);
    if (!level_contains(level, level->start))
        return error_set(reader->error, "the start is outside the map's %dx%d tiles", level->width,
                         level->height);
    reader->grid = (struct lines){0};
    reader->rows = reader->width = reader->height = 0;
    return true;
}
