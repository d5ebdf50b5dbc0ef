// What a compiler or a running program sends back. The program is its author's, and may send
// anything.
#include "jobs/events.h"
#include "target.h"
#include "tools/run/build_log.h"

#include <math.h>
#include <string.h>

static const struct origin statement = {.id = "statement"};

static void write_code(struct writer *code)
{
    write_text(code, "int main()\n{\n");
    struct span *span = span_open(code, &statement);
    write_text(code, "    return 0;\n");
    span_close(code, span);
    write_text(code, "}");
}

static void check_event(struct diagnostics *diagnostics, const char *bytes, size_t length,
                        const struct event *event)
{
    REQUIRE(event->text > bytes && event->text + event->text_length == bytes + length);
    // JSON has no other numbers.
    REQUIRE(isfinite(event->number));
    // A pipe delivers it in pieces, and what comes after it has no bearing on it.
    struct event again;
    REQUIRE(event_parse(arena_copy(diagnostics->arena, bytes, length - 1), length - 1, &again) ==
            0);
    REQUIRE(event_parse(arena_copy(diagnostics->arena, bytes, length), length, &again) == length);
    REQUIRE(again.line == event->line && again.number == event->number);
    if (text_equal(event->name, "error")) {
        event_report_error(diagnostics, &statement, event);
        REQUIRE(diagnostics->error_count > 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    // The NUL is the last byte, so that the sanitizer sees any read past it.
    char *text = require_memory(calloc(size + 1, 1));
    memcpy(text, data, size);
    struct arena arena = {0};
    struct writer code = {.arena = &arena};
    write_code(&code);
    const struct origin *origin = build_log_blame(text, size % 2 ? "host.cpp" : NULL, &code);
    REQUIRE(!origin || origin == &statement);

    struct diagnostics diagnostics = {.arena = &arena};
    if (size % 31 == 0)
        diagnostics.language = translation_find("pt");
    struct event event;
    for (size_t used = 0, length = 0; (length = event_parse(text + used, size - used, &event));
         used += length) {
        REQUIRE(length <= size - used);
        check_event(&diagnostics, text + used, length, &event);
        writer_origin_at(&code, event.line, 0);
    }
    json_t *reply = diagnostics_reply(&diagnostics);
    REQUIRE(json_array_size(json_object_get(reply, "diagnostics")) == diagnostics.items.count);

    json_decref(reply);
    writer_finish(&code);
    arena_finish(&arena);
    free(text);
    return 0;
}
