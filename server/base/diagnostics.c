#include "base/diagnostics.h"

#include "base/buffer.h"
#include "base/unicode.h"

#include <stdlib.h>

// Nobody reads more, and a damaged project could give one for every block.
enum { MAX_PER_SEVERITY = 200 };

// One fault can be met twice: by two empty sockets of a block, or in a function that both sides
// use.
static bool is_repeat(const struct diagnostics *diagnostics, const struct diagnostic *next)
{
    list_foreach (const struct diagnostic *old, &diagnostics->items) {
        if (old->origin.type == next->origin.type && old->origin.line == next->origin.line &&
            (old->origin.id == next->origin.id || text_equal(old->origin.id, next->origin.id)) &&
            text_equal(old->message, next->message))
            return true;
    }
    return false;
}

void report_va(struct diagnostics *diagnostics, enum severity severity, const struct origin *origin,
               const char *code, const char *format, va_list arguments)
{
    size_t *count =
        severity == SEVERITY_ERROR ? &diagnostics->error_count : &diagnostics->warning_count;
    if (*count > MAX_PER_SEVERITY)
        return;
    struct diagnostic *diagnostic = arena_alloc(diagnostics->arena, sizeof *diagnostic);
    diagnostic->severity = severity;
    if (*count == MAX_PER_SEVERITY) {
        diagnostic->code = "too-many-problems";
        diagnostic->message =
            translate(diagnostics, "There are more problems than these. Mend these first.");
    } else {
        diagnostic->code = code;
        diagnostic->message = translate_message(diagnostics, format, arguments);
        diagnostic->origin = origin ? *origin : (struct origin){0};
    }
    if (is_repeat(diagnostics, diagnostic))
        return;
    list_add(diagnostics->arena, &diagnostics->items, diagnostic);
    ++*count;
}

void report_error(struct diagnostics *diagnostics, const struct origin *origin, const char *code,
                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_va(diagnostics, SEVERITY_ERROR, origin, code, format, arguments);
    va_end(arguments);
}

void report_warning(struct diagnostics *diagnostics, const struct origin *origin, const char *code,
                    const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_va(diagnostics, SEVERITY_WARNING, origin, code, format, arguments);
    va_end(arguments);
}

void diagnostic_set_details(struct diagnostic *diagnostic, struct arena *arena, json_t *details)
{
    char *text = require_memory(json_dumps(details, JSON_COMPACT));
    diagnostic->details = arena_text(arena, text);
    free(text);
    json_decref(details);
}

void diagnostics_add_details(struct diagnostics *diagnostics, json_t *details)
{
    diagnostic_set_details(diagnostics->items.items[diagnostics->items.count - 1],
                           diagnostics->arena, details);
}

struct origin origin_copy(struct arena *arena, const struct origin *origin)
{
    return (struct origin){arena_text(arena, origin->id), arena_text(arena, origin->type),
                           origin->line};
}

json_t *origin_to_json(const struct origin *origin)
{
    return json_from_text(origin ? origin->id : NULL);
}

const struct diagnostic *diagnostics_first_error(const struct diagnostics *diagnostics)
{
    list_foreach (const struct diagnostic *item, &diagnostics->items) {
        if (item->severity == SEVERITY_ERROR)
            return item;
    }
    return NULL;
}

static void adopt(struct diagnostics *diagnostics, const struct diagnostics *other,
                  bool with_details)
{
    struct arena *arena = diagnostics->arena;
    list_foreach (const struct diagnostic *item, &other->items) {
        if (item->severity != SEVERITY_ERROR)
            continue;
        struct origin origin = origin_copy(arena, &item->origin);
        report_error(diagnostics, &origin, arena_text(arena, item->code), "%.*s",
                     (int)strlen(item->message), item->message);
        if (with_details && item->details)
            diagnostics_add_details(diagnostics, json_loads(item->details, 0, NULL));
    }
}

void diagnostics_adopt_errors(struct diagnostics *diagnostics, const struct diagnostics *other)
{
    adopt(diagnostics, other, false);
}

void diagnostics_adopt_findings(struct diagnostics *diagnostics, const struct diagnostics *other)
{
    adopt(diagnostics, other, true);
}

const char *severity_name(enum severity severity)
{
    return severity == SEVERITY_ERROR ? "error" : "warning";
}

json_t *diagnostics_reply(const struct diagnostics *diagnostics)
{
    json_t *array = json_array();
    list_foreach (const struct diagnostic *item, &diagnostics->items) {
        json_t *json =
            json_pack("{ss so so so}", "severity", severity_name(item->severity), "code",
                      json_from_text(item->code), "message", json_from_text(item->message), "block",
                      json_from_text(item->origin.id));
        // Without an id, only the line tells the place.
        if (!item->origin.id && item->origin.line > 0)
            json_object_set_new(json, "line", json_integer(item->origin.line));
        if (item->details)
            json_object_update_new(json, json_loads(item->details, 0, NULL));
        json_array_append_new(array, json);
    }
    return json_pack("{sb so}", "ok", diagnostics->error_count == 0, "diagnostics", array);
}
