// The small functions of the plain form. A program gets only those that it mentions. Most are in
// templates/plain/, and those that the runtime compiles too are in runtime/common/.
#include "compiler/plain/plan.h"

#include "base/embedded.h"
#include "compiler/emit/template.h"
#include "compiler/lang/raw_text.h"

#include <ctype.h>

// Each is in the file of its name, and uses only those before it.
static const char *const helpers[] = {
    "require",
    "require_region",
    "check",
    "zero_byte",
    "all_platforms",
    "platform_at",
    "platform_text",
    "all_devices",
    "device_at",
    "device_info",
    "device_text",
    "device_kind",
    "first_device",
    "device_named",
    "number_of_device",
    "number_of_platform",
    "group_limit",
    "has_extension",
    "kernel_info",
    "round_up",
    "fit_groups",
    "any_order",
    "finish_queues",
    "release_queue",
    "release_events",
    "wait_for_events",
    "hold_until",
    "has_ended",
    "event_time",
    "busy_ms",
    "elapsed_ms",
    "clock_seconds",
    "seconds_when_idle",
    "absolute",
    "clamped",
    "step_towards",
    "round_half_up",
    "enlarge_stacks",
    "random_bits",
    "random_int",
    "random_float",
    "real_text",
    "element_text",
    "print_elements",
    "print_array",
    "compare_arrays",
};

// The other names that the generated code declares.
static const char *const variables[] = {
    "CHECK",       "all_queues",    "build_options", "context",       "device",     "fill_value",
    "from_origin", "global_offset", "global_size",   "kernel_source", "local_size", "program",
    "queue",       "region_size",   "status",        "to_origin",     "my",
};

static const struct {
    const char *header;
    const char *words[8];
} headers[] = {
    {"<algorithm>", {"min", "max", "find"}},
    {"<cctype>", {"tolower"}},
    {"<charconv>", {"to_chars"}},
    {"<chrono>", {"chrono"}},
    {"<cmath>", {"sqrt", "fma", "fabs", "isnan", "floor"}},
    {"<cstdio>", {"printf", "fprintf", "fflush"}},
    {"<cstdlib>", {"exit"}},
    {"<string>", {"string"}},
    {"<type_traits>", {"is_same_v", "is_floating_point_v"}},
    {"<utility>", {"swap"}},
    {"<vector>", {"vector"}},
};

bool is_plain_word(const char *name)
{
    bool found = text_starts_with(name, "cl") && isupper((unsigned char)name[2]);
    for (size_t i = 0; i < COUNT_OF(helpers); i++)
        found |= text_equal(name, helpers[i]);
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        found |= text_equal(name, variables[i]);
    return found;
}

static void note_words(struct arena *arena, struct map *words, const char *text)
{
    // A word after "std::" counts too, so names in text and comments merely cost a line.
    while (*text) {
        size_t length = 0;
        while (isalnum((unsigned char)text[length]) || text[length] == '_')
            length++;
        if (length > 0)
            map_set(arena, words, arena_copy(arena, text, length), text);
        text += length > 0 ? length : 1;
    }
}

// Leaves out text and comments.
static void note_names(struct arena *arena, struct map *names, const char *text)
{
    for (size_t length = 0; (text = raw_next_word(text, &length)); text += length)
        map_set(arena, names, arena_copy(arena, text, length), text);
}

static bool has_item(const json_t *list, const char *text)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (text_equal(json_string_value(json_array_get(list, i)), text))
            return true;
    }
    return false;
}

static void choose_headers(json_t *values, const struct map *words)
{
    json_t *included = json_array();
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        bool is_needed = has_item(json_object_get(values, "headers"), headers[i].header);
        for (const char *const *word = headers[i].words; *word; word++)
            is_needed |= map_get(words, *word) != NULL;
        if (is_needed)
            json_array_append_new(included, json_string(headers[i].header));
    }
    json_object_set_new(values, "headers", included);
}

static const char *helper_path(struct arena *arena, const char *name)
{
    const char *shared = arena_printf(arena, "runtime/%s.inc", name);
    return embedded_find(shared) ? shared : arena_printf(arena, "plain/%s.cpp.in", name);
}

void add_helpers(struct arena *arena, json_t *values, const char *code)
{
    struct map names = {0};
    struct map words = {0};
    note_names(arena, &names, code);
    note_words(arena, &words, code);
    json_t *chosen = json_array();
    for (size_t i = COUNT_OF(helpers); i-- > 0;) {
        bool is_check = text_equal(helpers[i], "check");
        if (!map_get(&names, helpers[i]) && !(is_check && map_get(&names, "CHECK")))
            continue;
        const char *path = helper_path(arena, helpers[i]);
        struct writer source = {.arena = arena};
        template_render_file(&source, path, &(struct template_data){.values = values});
        note_names(arena, &names, buffer_text(&source.text));
        note_words(arena, &words, buffer_text(&source.text));
        writer_finish(&source);
        json_array_insert_new(chosen, 0, json_string(path));
    }
    json_object_set_new(values, "helpers", chosen);
    json_object_set_new(values, "calls_opencl",
                        json_boolean(has_item(chosen, "plain/check.cpp.in")));
    choose_headers(values, &words);
}
