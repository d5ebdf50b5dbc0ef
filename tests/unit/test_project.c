#include "unit.h"

#include "compiler/project/catalogue.h"
#include "compiler/project/xml_reader.h"

#include <string.h>

static const struct block *read_first(struct arena *arena, const char *xml)
{
    struct list stacks = {0};
    assert_true(
        xml_read_project(arena, xml, strlen(xml), &stacks, &(struct diagnostics){.arena = arena}));
    return stacks.items[0];
}

static void text_arrives_unchanged(void **state)
{
    const struct block *block = read_first(
        *state, "<xml><block type='t' id='a&amp;/*%#'><field name='F'> &#1;&#x1F;&nbsp;&lt;"
                "\uFDD0A<![CDATA[&#1;]]> </field></block></xml>");
    assert_string_equal(block->origin.id, "a&/*%#");
    assert_string_equal(field_find(&block->fields, "F")->text, " \x01\x1F\u00A0<\uFDD0A&#1; ");
}

static void a_block_hides_the_shadow_in_its_socket(void **state)
{
    const struct block *block = read_first(
        *state,
        "<xml><block type='t'><value name='A'><block type='real'/><shadow type='s'/></value>"
        "<value name='B'><shadow type='s'/></value></block></xml>");
    assert_string_equal(socket_content(block->sockets.items[0])->origin.type, "real");
    assert_string_equal(socket_content(block->sockets.items[1])->origin.type, "s");
}

static void a_stack_of_100000_blocks_is_read_whole(void **state)
{
    enum { LENGTH = 100000 };
    struct buffer xml = {0};
    buffer_add_text(&xml, "<xml>");
    for (int i = 0; i < 2 * LENGTH; i++)
        buffer_add_text(&xml, i < LENGTH ? "<block type='t'><next>" : "</next></block>");
    buffer_add_text(&xml, "</xml>");
    int length = 0;
    for (const struct block *block = read_first(*state, xml.bytes); block;
         block = socket_content(&block->next))
        length++;
    buffer_finish(&xml);
    assert_int_equal(length, LENGTH);
}

static void the_catalogue_loads_and_reserves_names(void **state)
{
    (void)state;
    struct catalogue catalogue;
    catalogue_init(&catalogue);
    assert_int_equal(catalogue_block_type(&catalogue, "fill_random")->form, FORM_FILL);
    const char *reserved[] = {"new", "float4", "M_PI", "get_global_id", "sqrt", "size_t"};
    const char *allowed[] = {"N", "TILE", "index", "result", "integer", "M"};
    for (size_t i = 0; i < COUNT_OF(reserved); i++) {
        assert_true(catalogue_reserves(&catalogue, reserved[i]));
        assert_false(catalogue_reserves(&catalogue, allowed[i]));
    }
    catalogue_finish(&catalogue);
}

static void every_entry_of_the_catalogue_can_be_read(void **state)
{
    (void)state;
    struct catalogue catalogue;
    catalogue_init(&catalogue);
    size_t i = 0;
    size_t j = 0;
    json_t *category = NULL;
    json_t *entry = NULL;
    json_array_foreach (json_object_get(catalogue_json(&catalogue), "categories"), i, category) {
        json_array_foreach (json_object_get(category, "functions"), j, entry) {
            if (!catalogue_builtin(&catalogue, json_text_at(entry, "name")))
                fail_msg("%s has a faulty signature or rule", json_text_at(entry, "name"));
        }
        json_array_foreach (json_object_get(category, "blocks"), j, entry) {
            const char *name = json_text_at(entry, "type");
            assert_true(json_equal(catalogue_block_type(&catalogue, name)->entry, entry));
            if (!catalogue_block_type(&catalogue, name)->meaning)
                fail_msg("%s has no meaning", name);
        }
    }
    assert_true(i > 0);
    catalogue_finish(&catalogue);
}

int test_project(void)
{
    const struct CMUnitTest tests[] = {
        TEST(text_arrives_unchanged),
        TEST(a_block_hides_the_shadow_in_its_socket),
        TEST(a_stack_of_100000_blocks_is_read_whole),
        TEST(the_catalogue_loads_and_reserves_names),
        TEST(every_entry_of_the_catalogue_can_be_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
