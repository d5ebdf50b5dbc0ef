// Errors and warnings. A pass that finds a fault reports it here and goes on, so one compile tells
// of everything it can. Each diagnostic has a stable code for scripts, a message in the reader's
// language, and the block that it is about, which the editor marks.
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "base/translation.h"

#include <jansson.h>
#include <stdbool.h>

// Where in the project something came from.
struct origin {
    const char *id;   // null if the XML gives the block none
    const char *type; // null if the place is not a block
    int line;
};

// A copy that outlasts the arena of the original.
struct origin origin_copy(struct arena *arena, const struct origin *origin);
// The block's id, or JSON's null if there is no origin or no id.
json_t *origin_to_json(const struct origin *origin);

enum severity { SEVERITY_WARNING, SEVERITY_ERROR };

struct diagnostic {
    enum severity severity;
    const char *code; // stable: scripts match on it
    const char *message;
    struct origin origin;
    const char *details; // a JSON object with further members, or null
};

struct diagnostics {
    struct arena *arena;
    struct list items; // of struct diagnostic
    size_t error_count;
    size_t warning_count;
    const struct embedded_file *language; // from translation_find; null for English
    struct map translations;              // by English text, once one was needed
};

// `origin` may be null. A message names the cause and says what to do. Users' text goes in
// “%s”, where it is never translated.
void report_error(struct diagnostics *diagnostics, const struct origin *origin, const char *code,
                  const char *format, ...) PRINTF_LIKE(4);
void report_warning(struct diagnostics *diagnostics, const struct origin *origin, const char *code,
                    const char *format, ...) PRINTF_LIKE(4);
void report_va(struct diagnostics *diagnostics, enum severity severity, const struct origin *origin,
               const char *code, const char *format, va_list arguments);

// Adds the object's members to the last diagnostic, and releases the object.
void diagnostics_add_details(struct diagnostics *diagnostics, json_t *details);
// The same for any diagnostic, in place of the members that it had.
void diagnostic_set_details(struct diagnostic *diagnostic, struct arena *arena, json_t *details);

// Null if there is none.
const struct diagnostic *diagnostics_first_error(const struct diagnostics *diagnostics);
// Copies the errors of another compile, which may then end.
void diagnostics_adopt_errors(struct diagnostics *diagnostics, const struct diagnostics *other);
// The same with their details, which hold only if that ran the same blocks on the same inputs.
void diagnostics_adopt_findings(struct diagnostics *diagnostics, const struct diagnostics *other);

const char *severity_name(enum severity severity);
// {"ok", "diagnostics"}, to which each operation adds its own members.
json_t *diagnostics_reply(const struct diagnostics *diagnostics);
