#include "unit.h"

#include "compiler/compile.h"
#include "compiler/project/xml_reader.h"

#define BLOCK(type, parts) "<block type='" type "'>" parts "</block>"
#define FIELD(name, text) "<field name='" name "'><![CDATA[" text "]]></field>"
#define VALUE(name, block) "<value name='" name "'>" block "</value>"
#define NUMBER(text) BLOCK("math_number", FIELD("NUM", text))
#define TEXT(text) BLOCK("text", FIELD("TEXT", text))
#define PRINT(value) BLOCK("text_print", VALUE("TEXT", value))
#define RAW(text) BLOCK("raw_statement", FIELD("TEXT", text))
#define RAW_TOP(side, text) BLOCK("raw_definition", FIELD("SIDE", side) FIELD("TEXT", text))

#define EVERY_SIGN                                                                                 \
    "#pragma omp bcl::Queue bcl::launch( bcl::add_build_options( bcl::use_device( #include own.h"

static const char pack_with_menu[] = BLOCK(
    "raw_pack",
    FIELD("PACK", "{\"format\": 1, \"name\": \"Counting\", \"blocks\": [{\"type\": \"count_all\", "
                  "\"message0\": \"count %1\", \"previousStatement\": null, "
                  "\"nextStatement\": null, \"args0\": [{\"type\": \"field_dropdown\", "
                  "\"name\": \"THINGS\", \"options\": [[\"devices\", \"device\"]]}], "
                  "\"signature\": {\"fields\": {\"THINGS\": \"code\"}}, "
                  "\"body\": {\"host\": \"bcl::${THINGS}_count();\"}}]}"))
    BLOCK("count_all", FIELD("THINGS", "device"));

static const char *describe(struct arena *arena, const struct requirements *required)
{
    return arena_printf(arena, "%s%s%s%s%s%s%s", required->uses_threads ? "threads;" : "",
                        required->has_kernels ? "kernels;" : "",
                        required->has_build_options ? "options;" : "",
                        required->includes_own_header ? "header;" : "",
                        required->reaches_any_device ? "any device;" : "",
                        required->chooses_device_as_it_runs ? "late choice;" : "",
                        required->chosen_device ? required->chosen_device : "");
}

// Each case is some blocks, and the description of what they require.
static void check_cases(struct arena *arena, const char *const cases[][2], size_t count)
{
    struct catalogue catalogue;
    xml_reader_init();
    catalogue_init(&catalogue);
    for (size_t i = 0; i < count; i++) {
        struct buffer xml = {0};
        buffer_printf(&xml, "<xml>%s</xml>", cases[i][0]);
        struct compilation compilation;
        compilation_init(&compilation, &catalogue);
        assert_int_equal(compilation_check(&compilation, xml.bytes, xml.length), STATUS_OK);
        assert_int_equal(compilation_emit(&compilation), STATUS_OK);
        assert_string_equal(describe(arena, &compilation.requirements), cases[i][1]);
        compilation_finish(&compilation);
        buffer_finish(&xml);
    }
    catalogue_finish(&catalogue);
}

static void blocks_say_what_they_require(void **state)
{
    static const char *const cases[][2] = {
        {BLOCK("host_parallel",
               FIELD("NAME", "i") VALUE("FROM", NUMBER("0")) VALUE("TO", NUMBER("4"))),
         "threads;"},
        {BLOCK("parallel_for", FIELD("I", "i") VALUE("SHAPE", NUMBER("4"))), "kernels;"},
        {BLOCK("build_options", VALUE("OPTIONS", TEXT("-w"))), "options;"},
        {PRINT(BLOCK("device_count", FIELD("FUNCTION", "platform_count"))), "any device;"},
        {PRINT(BLOCK("device_current", "")), ""},
        {BLOCK("device_use", FIELD("DEVICE", "gpu")), "gpu"},
        {BLOCK("device_choose", VALUE("DEVICE", TEXT("Iris"))), "Iris"},
        {BLOCK("device_choose", VALUE("DEVICE", NUMBER("1"))), "late choice;"},
    };
    check_cases(*state, cases, COUNT_OF(cases));
}

static void raw_text_of_the_host_counts(void **state)
{
    static const char *const cases[][2] = {
        {RAW("#pragma omp parallel\n{}"), "threads;"},
        {RAW("::bcl::Queue queue(0, bcl::Order::Any);"), "any device;"},
        {RAW("clGetDeviceIDs(0, 0, 0, 0, 0);"), "any device;"},
        {RAW("bcl::use_device(\"cpu\");"), "cpu"},
        {RAW("bcl::use_device(\"cpu\"); bcl::use_device(\"gpu\");"), "late choice;"},
        {RAW("bcl::use_device_number(1);"), "late choice;"},
        {RAW_TOP("HOST", "#include \"own.h\""), "header;"},
        {RAW_TOP("HOST", "#include <vector>\n#include \"runtime/vectors.hpp\""), ""},
        {RAW_TOP("DEVICE", "#include \"own.h\""), ""},
        {pack_with_menu, "any device;"},
    };
    check_cases(*state, cases, COUNT_OF(cases));
}

static void strings_and_comments_do_not_count(void **state)
{
    static const char *const cases[][2] = {
        {PRINT(TEXT(EVERY_SIGN)), ""},
        {BLOCK("text_print", "<comment>" EVERY_SIGN "</comment>" VALUE("TEXT", TEXT(""))), ""},
        {RAW("std::puts(\"" EVERY_SIGN "\");"), ""},
        {RAW("// " EVERY_SIGN "\n/* " EVERY_SIGN " */"), ""},
    };
    check_cases(*state, cases, COUNT_OF(cases));
}

int test_requirements(void)
{
    const struct CMUnitTest tests[] = {
        TEST(blocks_say_what_they_require),
        TEST(raw_text_of_the_host_counts),
        TEST(strings_and_comments_do_not_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
