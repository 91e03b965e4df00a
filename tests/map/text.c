#include "map/text.h"
#include "map/parse.h"
#include "map/suites.h"

START_TEST(every_code_point_survives_utf8)
{
    uint32_t code = 0;

    for (; code < UTF8_INVALID; code = code == 0xD7FF ? 0xE000 : code + 1) {
        char bytes[UTF8_MAX];
        const char *cursor = bytes;
        const char *end = bytes + utf8_encode(code, bytes);

        if (utf8_decode(&cursor, end) != code || cursor != end)
            break;
    }
    ck_assert_uint_eq(code, UTF8_INVALID);
}
END_TEST

static const char *const malformed[] = {
    "\x80", "\xC0\xAF", "\xE2\x82", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF", "\xC3("};

START_TEST(malformed_utf8_is_noticed)
{
    ck_assert(!text_is_utf8(malformed[_i], strlen(malformed[_i])));
}
END_TEST

START_TEST(each_glyph_is_one_harmless_column)
{
    const char *text = "a\033[\te\xCC\x81漢\xC2\x9B\xFF─";
    static const uint32_t glyphs[] = {'a', '?', '[', ' ', 'e', '?', '?', '?', 0x2500, 0};

    ck_assert_uint_eq(text_columns(text), COUNT_OF(glyphs) - 1);
    for (size_t i = 0; i < COUNT_OF(glyphs); i++)
        ck_assert_uint_eq(text_next_glyph(&text), glyphs[i]);
}
END_TEST

START_TEST(messages_carry_no_controls)
{
    struct error error;
    char small[4];

    error_at(&error, "\033]0;é\a", 3, "%s", "a\nb");
    ck_assert_str_eq(error.text, "?]0;é?:3: a?b");
    text_copy_safe(small, sizeof small, "abé");
    ck_assert_str_eq(small, "ab");
}
END_TEST

START_TEST(lines_end_in_any_way)
{
    static const char text[] = "\xEF\xBB\xBFone\r\n\ntwo\rthree";
    static const char *const expected[] = {"one", "", "two", "three"};
    struct lines lines = lines_of(text, strlen(text));

    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        ck_assert(lines_next(&lines));
        ck_assert_uint_eq(lines.length, strlen(expected[i]));
        ck_assert_mem_eq(lines.text, expected[i], lines.length);
    }
    ck_assert(!lines_next(&lines));
    ck_assert_int_eq(lines.number, 4);
}
END_TEST

START_TEST(a_line_may_be_of_any_length)
{
    enum { LONGEST = 1100 };
    static const char *const endings[] = {"\n", "\r", "\r\n"};
    struct buffer text = {0};

    for (int length = 1; length <= LONGEST; length++)
        buffer_printf(&text, "%*s%s", length, "x", endings[_i]);

    struct lines lines = lines_of(text.items, text.count);
    while (lines_next(&lines))
        ck_assert_int_eq((int)lines.length, lines.number);
    ck_assert_int_eq(lines.number, LONGEST);
    buffer_free(&text);
}
END_TEST

static const char *const not_numbers[] = {"",    "nan", "inf", "1e99", "0x10",
                                          "1,5", "2px", "-",   "1 "};

START_TEST(only_finite_decimals_are_numbers)
{
    float value = 7;

    ck_assert(!parse_float(not_numbers[_i], &value));
    ck_assert_float_eq(value, 7);
}
END_TEST

START_TEST(colours_have_several_spellings)
{
    static const char *const wrong[] = {"#12",    "#12345g",   "#1234567", "redd", "red*",
                                        "red*-1", "255,128,0", "1,2",      ""};
    dusk_rgb color;

    ck_assert(parse_color("#F80", &color));
    ck_assert_uint_eq(dusk_rgb_to_hex(color), 0xff8800);
    ck_assert(parse_color("White*0.25", &color));
    ck_assert_float_eq(color.g, 0.25F);
    ck_assert(parse_color("0.5,0,2", &color));
    ck_assert_float_eq(color.b, 2);
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert_msg(!parse_color(wrong[i], &color), "%s", wrong[i]);
}
END_TEST

Suite *text_suite(void)
{
    TCase *tests = tcase_create("text");

    tcase_add_test(tests, every_code_point_survives_utf8);
    tcase_add_loop_test(tests, malformed_utf8_is_noticed, 0, COUNT_OF(malformed));
    tcase_add_test(tests, each_glyph_is_one_harmless_column);
    tcase_add_test(tests, messages_carry_no_controls);
    tcase_add_test(tests, lines_end_in_any_way);
    tcase_add_loop_test(tests, a_line_may_be_of_any_length, 0, 3);
    tcase_add_loop_test(tests, only_finite_decimals_are_numbers, 0, COUNT_OF(not_numbers));
    tcase_add_test(tests, colours_have_several_spellings);
    return suite_of("text", tests);
}
