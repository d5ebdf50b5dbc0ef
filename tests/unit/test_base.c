#include "unit.h"

#include "base/diagnostics.h"
#include "base/embedded.h"
#include "base/map.h"
#include "base/unicode.h"

#include <string.h>

static void map_keeps_entries_as_it_grows(void **state)
{
    struct map map = {0};
    static const int values[1000];
    for (int i = 0; i < 1000; i++)
        map_set(*state, &map, arena_printf(*state, "key%d", i), &values[i]);
    map_set(*state, &map, "key7", NULL);
    assert_ptr_equal(map_get(&map, "key0"), &values[0]);
    assert_ptr_equal(map_get(&map, "key999"), &values[999]);
    assert_null(map_get(&map, "key7"));
    assert_null(map_get(&map, "key1000"));
}

static void utf8_rejects_every_kind_of_bad_sequence(void **state)
{
    (void)state;
    const char *bad[] = {"\x80",         "\xC0\xAF",         "\xE0\x80\xAF",
                         "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(utf8_is_valid(bad[i], strlen(bad[i])));
    assert_true(utf8_is_valid("aé姓😀", strlen("aé姓😀")));
    assert_int_equal(utf16_length("aé姓😀", strlen("aé姓😀")), 5);
}

static void a_stream_is_cut_between_characters(void **state)
{
    (void)state;
    const size_t whole[] = {0, 1, 1, 1, 1, 5};
    for (size_t length = 0; length < COUNT_OF(whole); length++)
        assert_int_equal(utf8_whole_length("a😀", length), whole[length]);
}

static void any_bytes_become_json(void **state)
{
    (void)state;
    json_t *string = json_from_bytes("é\xFF\0z", 5);
    assert_string_equal(json_string_value(string), "é\uFFFD\uFFFDz");
    json_decref(string);
}

static void every_embedded_file_can_be_found(void **state)
{
    (void)state;
    for (size_t i = 0; i < embedded_file_count; i++)
        assert_ptr_equal(embedded_find(embedded_files[i].path), &embedded_files[i]);
    assert_non_null(embedded_find("web/main.js"));
    assert_null(embedded_find("web"));
}

static const char *report_with(struct arena *arena, const char *translation)
{
    const char *json = arena_printf(
        arena, "{\"%%s has %%.1Lf row%%s, “%%s”.\": \"%s\", \"a list\": \"LIST\"}", translation);
    struct diagnostics diagnostics = {
        .arena = arena, .language = &(struct embedded_file){"", json, json + strlen(json)}};
    report_error(&diagnostics, NULL, "code", "%s has %.1Lf row%s, “%s”.", "a list", 2.5L, "s",
                 "a list");
    return ((const struct diagnostic *)diagnostics.items.items[0])->message;
}

static void a_translation_orders_its_arguments_and_is_no_format(void **state)
{
    assert_string_equal(report_with(*state, "{4} %s %n {2} {1}"), "a list %s %n 2.5 LIST");
}

static void a_translation_with_other_arguments_is_not_used(void **state)
{
    assert_string_equal(report_with(*state, "{1} {4}"), "LIST has 2.5 rows, “a list”.");
    assert_string_equal(report_with(*state, "{1} {2} {4} {5}"), "LIST has 2.5 rows, “a list”.");
}

int test_base(void)
{
    const struct CMUnitTest tests[] = {
        TEST(map_keeps_entries_as_it_grows),
        TEST(utf8_rejects_every_kind_of_bad_sequence),
        TEST(a_stream_is_cut_between_characters),
        TEST(any_bytes_become_json),
        TEST(every_embedded_file_can_be_found),
        TEST(a_translation_orders_its_arguments_and_is_no_format),
        TEST(a_translation_with_other_arguments_is_not_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
