#include "tools/run/request.h"

#include "base/unicode.h"

#include <nettle/base64.h>
#include <stdlib.h>

enum member_type { FLAG, TEXT, TEXTS, FILES };

#define MEMBER(type, name) type, #name, offsetof(struct run_request, name)

static const struct member {
    enum member_type type;
    const char *name;
    size_t offset;
} members[] = {
    {MEMBER(TEXT, host_source)},
    {MEMBER(TEXT, kernel_source)},
    {MEMBER(TEXT, checked_source)},
    {MEMBER(FLAG, uses_threads)},
    {MEMBER(FLAG, includes_own_header)},
    {MEMBER(FILES, files)},
    {MEMBER(TEXTS, arguments)},
    {MEMBER(TEXTS, variables)},
    {MEMBER(TEXT, device)},
    {MEMBER(TEXT, device_use.choice)},
    {MEMBER(FLAG, device_use.may_use_others)},
    {MEMBER(FLAG, device_use.has_kernels)},
    {MEMBER(FLAG, device_use.has_build_options)},
    {MEMBER(FLAG, hides_gpus)},
    {MEMBER(FLAG, is_on_cpu)},
    {MEMBER(TEXTS, inputs)},
    {MEMBER(TEXTS, outputs)},
    {MEMBER(TEXTS, columns)},
    {MEMBER(FILES, uploads)},
    {MEMBER(TEXT, folder)},
    {MEMBER(TEXT, shown_folder)},
    {MEMBER(TEXTS, replaceable)},
    {MEMBER(FLAG, replaces_any)},
    {MEMBER(FLAG, sends_arrays)},
    {MEMBER(TEXT, owner)},
};

json_t *json_from_binary(const char *bytes, size_t length)
{
    size_t text_length = BASE64_ENCODE_RAW_LENGTH(length);
    char *text = require_memory(malloc(text_length + 1));
    base64_encode_raw(text, length, (const uint8_t *)bytes);
    json_t *json = json_stringn_nocheck(text, text_length);
    free(text);
    return json;
}

static json_t *file_to_json(const struct upload *file)
{
    return json_pack("{so so so so}", "name", json_from_text(file->name), "file_name",
                     json_from_text(file->file_name), "data",
                     json_from_binary(file->bytes, file->length), "path",
                     json_from_text(file->path));
}

static json_t *member_to_json(enum member_type type, const void *value)
{
    if (type == FLAG)
        return json_boolean(*(const bool *)value);
    if (type == TEXT)
        return json_from_text(*(const char *const *)value);
    const struct list *list = value;
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, type == FILES ? file_to_json(list->items[i])
                                                   : json_from_text(list->items[i]));
    return array;
}

json_t *run_request_to_json(const struct run_request *request)
{
    json_t *json = json_object();
    for (const struct member *member = members; member < members + COUNT_OF(members); member++)
        json_object_set_new(json, member->name,
                            member_to_json(member->type, (const char *)request + member->offset));
    return json;
}

// Both return null for JSON of another shape.
static void *text_from_json(struct arena *arena, const json_t *json)
{
    return arena_text(arena, json_string_value(json));
}

static void *file_from_json(struct arena *arena, const json_t *json)
{
    const json_t *data = json_object_get(json, "data");
    size_t length = json_string_length(data);
    char *bytes = arena_alloc(arena, BASE64_DECODE_LENGTH(length) + 1);
    struct upload *file = arena_alloc(arena, sizeof *file);
    file->name = text_from_json(arena, json_object_get(json, "name"));
    file->file_name = text_from_json(arena, json_object_get(json, "file_name"));
    file->path = text_from_json(arena, json_object_get(json, "path"));
    file->bytes = bytes;
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    bool ok = file->file_name && json_is_string(data) &&
              base64_decode_update(&decoder, &file->length, (uint8_t *)bytes, length,
                                   json_string_value(data)) &&
              base64_decode_final(&decoder);
    return ok ? file : NULL;
}

static bool member_from_json(enum member_type type, void *value, struct arena *arena,
                             const json_t *json)
{
    if (type == FLAG) {
        *(bool *)value = json_is_true(json);
        return json_is_boolean(json);
    }
    if (type == TEXT) {
        *(const char **)value = text_from_json(arena, json);
        return json_is_string(json) || json_is_null(json);
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        void *item =
            (type == FILES ? file_from_json : text_from_json)(arena, json_array_get(json, i));
        if (!item)
            return false;
        list_add(arena, value, item);
    }
    return json_is_array(json);
}

bool run_request_from_json(struct run_request *request, struct arena *arena, const json_t *json)
{
    *request = (struct run_request){0};
    for (const struct member *member = members; member < members + COUNT_OF(members); member++) {
        if (!member_from_json(member->type, (char *)request + member->offset, arena,
                              json_object_get(json, member->name)))
            return false;
    }
    return request->host_source && request->kernel_source && request->device_use.choice;
}
