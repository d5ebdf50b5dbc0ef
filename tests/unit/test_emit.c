#include "unit.h"

#include "compiler/emit/escape.h"
#include "compiler/emit/template.h"
#include "tools/run/build_log.h"

#include <string.h>

static bool write_list(void *context, struct writer *out, const char *key,
                       const struct list *arguments)
{
    (void)context;
    for (size_t i = 0; i < arguments->count; i++)
        write_format(out, "<%s>", (const char *)arguments->items[i]);
    return text_equal(key, "list");
}

// The text, or the error.
static const char *render(struct arena *arena, const char *source)
{
    json_t *values = json_pack("{ss sb s[] s[{ss} {ss}] s[ss] ss si}", "name", "{{x}}", "on", true,
                               "none", "rows", "cell", "a", "cell", "b", "words", "c", "d", "file",
                               "prelude/random_int.cl", "size", 7);
    struct writer out = {.arena = arena};
    const char *error = template_render(
        &out, source, &(struct template_data){.values = values, .write_macro = write_list});
    json_decref(values);
    const char *text = buffer_move(&out.text, arena);
    return error ? error : text;
}

static void templates_substitute_branch_and_repeat(void **state)
{
    assert_string_equal(render(*state, "{{{name}}}"), "{{{x}}}");
    assert_string_equal(render(*state, "{{#if on}}1{{#if none}}2{{else}}3{{/if}}{{else}}4{{/if}}"),
                        "13");
    assert_string_equal(
        render(*state, "{{#each rows}}{{cell}}{{#each words}}{{.}}{{/each}};{{/each}}"),
        "acd;bcd;");
    assert_string_equal(render(*state, "a\n  {{#if on}}\n  b\n  {{/if}}\nc\n"), "a\n  b\nc\n");
    assert_non_null(strstr(render(*state, "{{> *file}}"), "int random_int("));
}

static void remarks_vanish_and_includes_are_indented(void **state)
{
    assert_string_equal(render(*state, "{{! two\n lines }}\na{{! b }}c\n"), "ac\n");
    const char *text = render(*state, "{\n    {{> runtime/random_int.inc}}\n}\n");
    assert_true(text_starts_with(text, "{\n    int random_int("));
    assert_true(text_ends_with(text, ";\n    }\n}\n"));
}

static void macros_take_arguments_with_their_tags_filled_in(void **state)
{
    assert_string_equal(render(*state, "{{list}}(f(a, b), {{list}}({{size}}))."),
                        "<f(a, b)><<7>>.");
    assert_string_equal(render(*state, "{{list}}({{#each words}}{{.}},\n{{/each}})"), "<c><d>");
    assert_string_equal(render(*state, "{{size}}(a){{list}}"), "7(a)");
    assert_string_equal(render(*state, "{{list}}(a"), "a macro lacks its “)”");
}

static void faulty_templates_are_errors(void **state)
{
    assert_string_equal(render(*state, "{{nmae}}"), "unknown key “nmae”");
    assert_string_equal(render(*state, "{{#if of}}{{/if}}"), "unknown key “of”");
    assert_string_equal(render(*state, "{{#if on}}"), "a section lacks its “/if”");
    assert_string_equal(render(*state, "{{/each}}"), "nothing opened this “/each”");
    assert_string_equal(render(*state, "{{> absent}}"), "cannot include “absent”");
}

static void the_smallest_span_wins_after_templating(void **state)
{
    const struct origin outer = {.id = "outer"};
    const struct origin inner = {.id = "inner"};
    struct writer body = {.arena = *state, .indent = 1};
    struct span *statement = span_open(&body, &outer);
    write_text(&body, "x = ");
    struct span *value = span_open(&body, &inner);
    write_text(&body, "42");
    span_close(&body, value);
    write_text(&body, ";\n");
    span_close(&body, statement);

    struct writer out = {.arena = *state};
    struct template_data data = {0};
    map_set(*state, &data.fragments, "body", &body);
    assert_null(template_render(&out, "{\n{{body}}\n}\n", &data));
    assert_string_equal(out.text.bytes, "{\n    x = 42;\n}\n");
    assert_ptr_equal(writer_origin_at(&out, 2, 0), &outer);
    assert_ptr_equal(writer_origin_at(&out, 2, 10), &inner);
    assert_ptr_equal(writer_origin_at(&out, 2, 11), &outer);
    assert_null(writer_origin_at(&out, 3, 1));
    assert_null(writer_origin_at(&out, 99, 1));

    assert_ptr_equal(
        build_log_blame("<kernel>:2:5: warning: w\n<kernel>:2:9: error: e\n", NULL, &out), &inner);
    assert_ptr_equal(build_log_blame("error: /tmp/a.cl:2:5: e", NULL, &out), &outer);
    assert_null(build_log_blame("other.hpp:2:9: error: e", "host.cpp", &out));
    writer_finish(&body);
    writer_finish(&out);
}

static void strings_are_escaped(void **state)
{
    assert_string_equal(escape_string(*state, "\"\\\n\0011é?\?/"), "\"\\\"\\\\\\n\\0011é?\\?/\"");
}

int test_emit(void)
{
    const struct CMUnitTest tests[] = {
        TEST(templates_substitute_branch_and_repeat),
        TEST(remarks_vanish_and_includes_are_indented),
        TEST(macros_take_arguments_with_their_tags_filled_in),
        TEST(faulty_templates_are_errors),
        TEST(the_smallest_span_wins_after_templating),
        TEST(strings_are_escaped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
