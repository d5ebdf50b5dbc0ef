// A trace, for a terminal.
#include "cli/cli.h"

#include <stdio.h>

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_text_at(object, key);
    return text ? text : "";
}

static void add_sizes(struct buffer *line, const json_t *sizes, const char *between)
{
    for (size_t d = 0; d < json_array_size(sizes); d++)
        buffer_printf(line, "%s%lld", d > 0 ? between : "",
                      json_integer_value(json_array_get(sizes, d)));
}

static void print_steps(const json_t *trace)
{
    static const char *const forms[][3] = {
        {"read", "read ", " -> "},   {"atomic", "atomic on ", ", which was "},
        {"branch", "if", " "},       {"loop", "loop again?", " "},
        {"range", "in range?", " "}, {"barrier", "barrier", ""},
        {"value", "value", " "},     {"fault", "FAULT", ": "},
    };
    struct buffer line = {0};
    buffer_printf(&line, "Launch %.0f, %s: work-item ", json_number_at(trace, "launch"),
                  text_at(trace, "kernel"));
    add_sizes(&line, json_object_get(trace, "item"), ",");
    buffer_add_text(&line, " of ");
    add_sizes(&line, json_object_get(trace, "size"), " x ");
    buffer_add_text(&line, ", in groups of ");
    add_sizes(&line, json_object_get(trace, "group"), " x ");
    print_line(stdout, "%s", line.bytes);
    buffer_finish(&line);
    const json_t *events = json_object_get(trace, "events");
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        const char *const *form = (const char *[]){NULL, "", " = "};
        for (size_t j = 0; j < COUNT_OF(forms); j++)
            form = text_equal(forms[j][0], text_at(event, "kind")) ? forms[j] : form;
        print_line(stdout, "%5zu  %s%s%s%s", i + 1, form[1], text_at(event, "name"), form[2],
                   text_at(event, "text"));
    }
}

static void print_speed(const json_t *kernel)
{
    struct buffer line = {0};
    buffer_printf(&line,
                  "%s: %.3f ms; %.3g reads and %.3g writes of arrays for each of %.0f work-items "
                  "from the middle",
                  text_at(kernel, "kernel"), json_number_at(kernel, "ms"),
                  json_number_at(kernel, "reads"), json_number_at(kernel, "writes"),
                  json_number_at(kernel, "traced_items"));
    if (json_number_at(kernel, "gbps") > 0)
        buffer_printf(&line, "; %.3g GB/s, where a copy has %.4g", json_number_at(kernel, "gbps"),
                      json_number_at(kernel, "copy_gbps"));
    print_line(stdout, "%s", line.bytes);
    buffer_finish(&line);
    const json_t *marks = json_object_get(kernel, "marks");
    for (size_t i = 0; i < json_array_size(marks); i++) {
        const json_t *mark = json_array_get(marks, i);
        print_line(stdout, "  %s [%s, block “%s”]", text_at(mark, "message"), text_at(mark, "code"),
                   text_at(mark, "block"));
    }
}

void print_trace(const json_t *reply)
{
    const json_t *kernels = json_object_get(reply, "kernels");
    if (json_is_object(json_object_get(reply, "trace")))
        print_steps(json_object_get(reply, "trace"));
    for (size_t i = 0; i < json_array_size(kernels); i++)
        print_speed(json_array_get(kernels, i));
    const json_t *spans = json_object_get(json_object_get(reply, "timeline"), "spans");
    for (size_t i = 0; i < json_array_size(spans); i++) {
        const json_t *span = json_array_get(spans, i);
        print_line(stdout, "at %9.3f ms %9.3f ms  %-8s %s %s", json_number_at(span, "start"),
                   json_number_at(span, "ms"), text_at(span, "queue"), text_at(span, "function"),
                   text_at(span, "subject"));
    }
}
