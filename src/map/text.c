#include "map/text.h"

#include <errno.h>
#include <iconv.h>
#include <locale.h>
#include <string.h>
#include <strings.h>
#include <wchar.h>

enum { TAIL_BITS = 6, TAIL_MASK = 0x3F, TAIL_TAG = 0x80 };

/* By the number of bytes that follow the first. */
static const struct {
    uint32_t least;
    unsigned char tag, mask;
} sequences[UTF8_MAX] = {
    {.least = 0, .tag = 0x00, .mask = 0x7F},
    {.least = 0x80, .tag = 0xC0, .mask = 0x1F},
    {.least = 0x800, .tag = 0xE0, .mask = 0x0F},
    {.least = 0x10000, .tag = 0xF0, .mask = 0x07},
};

static bool is_scalar(uint32_t code)
{
    return code < 0xD800 || (code > 0xDFFF && code < UTF8_INVALID);
}

uint32_t utf8_decode_sequence(const char **cursor, const char *end)
{
    const unsigned char first = (unsigned char)*(*cursor)++;
    ptrdiff_t tail = 1;
    while (tail < UTF8_MAX && (first & ~sequences[tail].mask) != sequences[tail].tag)
        tail++;
    if (tail == UTF8_MAX || tail > end - *cursor)
        return UTF8_INVALID;

    uint32_t code = first & sequences[tail].mask;
    for (ptrdiff_t i = 0; i < tail; i++) {
        const unsigned char byte = (unsigned char)(*cursor)[i];
        if ((byte & ~TAIL_MASK) != TAIL_TAG)
            return UTF8_INVALID;
        code = code << TAIL_BITS | (byte & TAIL_MASK);
    }
    if (code < sequences[tail].least || !is_scalar(code))
        return UTF8_INVALID;
    *cursor += tail;
    return code;
}

size_t utf8_count(const char *text, const char *end)
{
    size_t count = 0;

    for (; text < end; count++)
        utf8_decode(&text, end);
    return count;
}

size_t utf8_encode(uint32_t code, char bytes[UTF8_MAX])
{
    if (!is_scalar(code))
        code = '?';

    size_t tail = 0;
    while (tail + 1 < UTF8_MAX && code >= sequences[tail + 1].least)
        tail++;
    for (size_t i = tail; i > 0; i--, code >>= TAIL_BITS)
        bytes[i] = (char)(TAIL_TAG | (code & TAIL_MASK));
    bytes[0] = (char)(sequences[tail].tag | code);
    return tail + 1;
}

/* C0 and C1 controls, and the marks that break a line or change its direction. */
static bool is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7F && code < 0xA0) || code == 0x61C || code == 0x200E ||
           code == 0x200F || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || !is_scalar(code);
}

/* As wcwidth, but the same under LANG=C, so that a map renders alike everywhere. */
static int columns_of(uint32_t code)
{
    enum { SOFT_HYPHEN = 0xAD, FIRST_COMBINING = 0x300 };
    static locale_t unicode;

    if (is_control(code))
        return -1;
    if (code < FIRST_COMBINING)
        return code == SOFT_HYPHEN ? 0 : 1;
    if (!unicode)
        unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);

    locale_t before = uselocale(unicode);
    const int columns = wcwidth((wchar_t)code);
    uselocale(before);
    return columns;
}

bool glyph_is_safe(uint32_t code)
{
    return columns_of(code) == 1;
}

bool glyph_is_mark(uint32_t code)
{
    return columns_of(code) == 0;
}

static uint32_t next_code(const char **cursor)
{
    return utf8_decode(cursor, *cursor + strnlen(*cursor, UTF8_MAX));
}

uint32_t text_next_glyph(const char **cursor)
{
    if (**cursor >= ' ' && **cursor <= '~')
        return (uint32_t) * (*cursor)++;
    while (**cursor) {
        const uint32_t code = next_code(cursor);
        const int columns = columns_of(code);

        if (code == '\t')
            return ' ';
        if (columns != 0)
            return columns == 1 ? code : '?';
    }
    return 0;
}

size_t text_columns(const char *text)
{
    size_t columns = 0;

    while (text_next_glyph(&text))
        columns++;
    return columns;
}

void text_copy_safe(char *to, size_t size, const char *from)
{
    size_t used = 0;

    while (*from) {
        const uint32_t code = next_code(&from);
        char bytes[UTF8_MAX];
        const size_t length = utf8_encode(is_control(code) ? '?' : code, bytes);

        if (used + length >= size)
            break;
        memcpy(to + used, bytes, length);
        used += length;
    }
    to[used] = '\0';
}

bool text_is_utf8(const char *bytes, size_t size)
{
    for (const char *end = bytes + size; bytes < end;) {
        const uint32_t code = utf8_decode(&bytes, end);
        if (code == 0 || code == UTF8_INVALID)
            return false;
    }
    return true;
}

char *text_trim(char *text)
{
    static const char blanks[] = " \t\r\n";

    text += strspn(text, blanks);
    size_t length = strlen(text);
    while (length > 0 && strchr(blanks, text[length - 1]))
        length--;
    text[length] = '\0';
    return text;
}

bool text_is_word(const char *text, size_t length, const char *word)
{
    return strlen(word) == length && strncasecmp(text, word, length) == 0;
}

bool text_starts_with(const char *bytes, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

const char *text_declared_encoding(const char *bytes, size_t size)
{
    if (text_starts_with(bytes, size, "\xFF\xFE"))
        return "UTF-16LE";
    return text_starts_with(bytes, size, "\xFE\xFF") ? "UTF-16BE" : NULL;
}

bool text_convert(const char *bytes, size_t size, const char *from, const char *to,
                  struct buffer *converted, struct error *error)
{
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return error_set(error, "unknown encoding \"%s\"; iconv -l lists them", from);

    /* iconv only reads its input, but does not say so. */
    union {
        const char *given;
        char *taken;
    } input = {.given = bytes};
    size_t left = size;
    bool valid = true;

    buffer_clear(converted);
    while (left > 0 && valid && !converted->failed) {
        char block[4096];
        char *output = block;
        size_t room = sizeof block;

        valid =
            iconv(converter, &input.taken, &left, &output, &room) != (size_t)-1 || errno == E2BIG;
        buffer_add(converted, block, sizeof block - room);
    }
    iconv_close(converter);
    if (valid && !converted->failed)
        return true;
    buffer_free(converted);
    return valid ? error_no_memory(error)
                 : error_set(error, "byte %zu is not valid %s", size - left + 1, from);
}

struct lines lines_of(const char *text, size_t size)
{
    static const char mark[] = "\xEF\xBB\xBF";

    if (size == 0)
        return (struct lines){0};
    return (struct lines){.next = text_starts_with(text, size, mark) ? text + strlen(mark) : text,
                          .end = text + size};
}

/* A stretch at a time, since a text may have none at all of one of the two endings. */
static const char *find_line_end(const char *at, const char *end)
{
    enum { STRETCH = 512 };

    for (size_t size = 0; at < end; at += size) {
        size = end - at < STRETCH ? (size_t)(end - at) : STRETCH;

        const char *feed = memchr(at, '\n', size);
        const char *carriage = memchr(at, '\r', feed ? (size_t)(feed - at) : size);
        if (carriage || feed)
            return carriage ? carriage : feed;
    }
    return end;
}

bool lines_next(struct lines *lines)
{
    const char *at = lines->next;
    if (at == lines->end)
        return false;

    lines->text = at;
    at = find_line_end(at, lines->end);
    lines->length = (size_t)(at - lines->text);
    if (at < lines->end && *at == '\r')
        at++;
    if (at < lines->end && *at == '\n')
        at++;
    lines->next = at;
    lines->number++;
    return true;
}

void lines_trim(struct lines *lines)
{
    while (lines->length > 0 &&
           (lines->text[lines->length - 1] == ' ' || lines->text[lines->length - 1] == '\t'))
        lines->length--;
}
