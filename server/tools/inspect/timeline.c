#include "tools/inspect/timeline.h"

#include "base/unicode.h"

#include <stdlib.h>

enum { MAX_ENTRIES = 2000, MAX_ENTRY_BYTES = 4096, MAX_FIELDS = 40 };

json_t *timeline_create(void)
{
    return json_pack("{s[] s[] sb}", "calls", "spans", "cut", false);
}

// runtime/launcher/timeline.cpp puts NULs between them.
static json_t *fields_of(const struct event *event)
{
    json_t *fields = json_array();
    size_t length = event->text_length < MAX_ENTRY_BYTES ? event->text_length : MAX_ENTRY_BYTES;
    for (size_t at = 0; at <= length && json_array_size(fields) < MAX_FIELDS;) {
        size_t size = strnlen(event->text + at, length - at);
        json_array_append_new(fields, json_from_bytes(event->text + at, size));
        at += size + 1;
    }
    return fields;
}

static json_t *call_of(const json_t *fields)
{
    json_t *arguments = json_array();
    for (size_t i = 1; i + 1 < json_array_size(fields); i += 2)
        json_array_append_new(arguments, json_pack("{sO sO}", "name", json_array_get(fields, i),
                                                   "value", json_array_get(fields, i + 1)));
    return json_pack("{sO so}", "function", json_array_get(fields, 0), "arguments", arguments);
}

// Null if a field is missing.
static json_t *span_of(const json_t *fields, double ms)
{
    const char *start = json_string_value(json_array_get(fields, 3));
    return start ? json_pack("{sO sO sO sf sf}", "function", json_array_get(fields, 0), "queue",
                             json_array_get(fields, 1), "subject", json_array_get(fields, 2),
                             "start", strtod(start, NULL), "ms", ms)
                 : NULL;
}

void timeline_add(json_t *timeline, const struct writer *host, const struct event *event)
{
    bool is_call = text_equal(event->name, "call");
    json_t *list = json_object_get(timeline, is_call ? "calls" : "spans");
    if (text_equal(event->name, "timeline-cut"))
        json_object_set_new(timeline, "cut", json_true());
    if ((!is_call && !text_equal(event->name, "span")) || json_array_size(list) >= MAX_ENTRIES)
        return;
    json_t *fields = fields_of(event);
    json_t *entry = is_call ? call_of(fields) : span_of(fields, event->number);
    if (entry) {
        json_object_set_new(entry, "block", origin_to_json(writer_origin_at(host, event->line, 0)));
        json_array_append_new(list, entry);
    }
    json_decref(fields);
}
