#include "preview.h"

#include "compiler/outline.h"
#include "compiler/project/xml_reader.h"
#include "target.h"

const struct catalogue *built_in_catalogue(void)
{
    static struct catalogue catalogue;
    if (!catalogue.whole) {
        xml_reader_init();
        catalogue_init(&catalogue);
    }
    return &catalogue;
}

static void check_spans(const struct writer *code)
{
    size_t start = 0;
    for (size_t i = 0; i < code->spans.count; i++) {
        const struct span *span = code->spans.items[i];
        REQUIRE(start <= span->start && span->start <= span->end && span->end <= code->text.length);
        start = span->start;
    }
}

void preview(const struct catalogue *catalogue, const char *xml, size_t length)
{
    struct compilation compilation;
    compilation_init(&compilation, catalogue);
    compilation.is_plain = length % 2 == 1;
    if (length % 3 == 0 && !compilation.is_plain) {
        compilation.probes.checks = true;
        compilation.probes.traces = length % 4 == 0;
    }
    // Reading a language takes longer than most compiles.
    if (length % 31 == 0)
        compilation.diagnostics.language = translation_find("ja");
    compilation_check(&compilation, xml, length);
    json_t *outline = outline_of(&compilation);
    compilation_emit(&compilation);
    json_t *reply = compilation_code_reply(&compilation);

    // Jansson drops a member whose text is not UTF-8, or whose value is missing.
    REQUIRE(json_object_size(outline) == 3 && json_is_object(json_object_get(reply, "map")));
    const struct list *diagnostics = &compilation.diagnostics.items;
    REQUIRE(json_array_size(json_object_get(reply, "diagnostics")) == diagnostics->count);
    for (size_t i = 0; i < diagnostics->count; i++) {
        const struct diagnostic *diagnostic = diagnostics->items[i];
        REQUIRE(*diagnostic->message && !text_equal(diagnostic->code, "internal"));
    }
    REQUIRE(compilation.host.text.length > 0 || compilation.diagnostics.error_count > 0);
    check_spans(&compilation.host);
    check_spans(&compilation.kernel);

    json_decref(outline);
    json_decref(reply);
    compilation_finish(&compilation);
}
