#include "tools/doctor/parts.h"

#include "base/unicode.h"
#include "jobs/devices.h"

enum { MAX_DETAIL_BYTES = 1000 };

static json_t *detail_of(struct arena *arena, const char *text)
{
    size_t length = text ? strnlen(text, MAX_DETAIL_BYTES) : 0;
    while (length > 0 && text[length - 1] == '\n')
        length--;
    return length > 0 ? json_from_text(arena_copy(arena, text, length)) : json_null();
}

void doctor_report(struct doctor *doctor, struct check check, const char *format, ...)
{
    static const char *const verdicts[] = {"ok", "note", "warning", "error"};
    struct diagnostics *diagnostics = &doctor->compilation->diagnostics;
    if (doctor->options.depth == DOCTOR_FOR_STUDENTS) {
        if (check.verdict != VERDICT_ERROR)
            return;
        check.detail = check.command = NULL;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *message = translate_message(diagnostics, format, arguments);
    va_end(arguments);
    if (check.verdict == VERDICT_ERROR)
        report_error(diagnostics, NULL, check.code, "%s", message);
    else if (check.verdict == VERDICT_WARNING)
        report_warning(diagnostics, NULL, check.code, "%s", message);
    json_array_append_new(doctor->checks,
                          json_pack("{ss ss so so so}", "name", check.name, "status",
                                    verdicts[check.verdict], "message", json_from_text(message),
                                    "detail", detail_of(doctor->arena, check.detail), "command",
                                    json_from_text(check.command)));
}

json_t *doctor_examine(struct runner *runner, struct compilation *compilation,
                       struct doctor_options options)
{
    struct doctor doctor = {
        .options = options,
        .runner = runner,
        .compilation = compilation,
        .arena = &compilation->arena,
        .distro = distro_of_system(&compilation->arena),
        .checks = json_array(),
        .has_loader = true,
    };
    bool is_thorough = options.depth == DOCTOR_THOROUGH;
    bool is_for_owner = options.depth != DOCTOR_FOR_STUDENTS;
    examine_compiler(&doctor);
    if (is_for_owner)
        examine_headers(&doctor);
    if (is_for_owner && json_array_size(options.devices) == 0) {
        examine_loader(&doctor);
        examine_drivers(&doctor);
    }
    json_t *devices = is_thorough ? devices_list() : json_incref(options.devices);
    examine_devices(&doctor, devices);
    examine_gpus(&doctor, devices);
    json_decref(devices);
    examine_sandbox(&doctor);
    examine_clang(&doctor);

    json_t *reply = diagnostics_reply(&compilation->diagnostics);
    json_object_set_new(reply, "checks", doctor.checks);
    return reply;
}
