#include "compiler/project/catalogue.h"

#include "base/buffer.h"
#include "base/embedded.h"

#include <fnmatch.h>
#include <math.h>
#include <pthread.h>
#include <string.h>

// Makes an entry's value from its JSON, which lives as long as the catalogue. Null if it is faulty.
typedef const void *entry_reader(struct arena *arena, const json_t *json);

// A line of the linked catalogue, or a block of a pack.
struct catalogue_entry {
    const char *json;
    const void *_Atomic value; // null until it is first asked for
};

const char *json_text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void add_limits(struct arena *arena, struct overload *overload, const json_t *entry)
{
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(entry, "types"), index, item)
        list_add(arena, &overload->lane_types, type_named(json_string_value(item)));
    json_array_foreach (json_object_get(entry, "lanes"), index, item)
        overload->lane_counts |= 1U << json_integer_value(item);
}

static bool add_overload(struct arena *arena, struct builtin *builtin, const json_t *entry)
{
    struct overload *overload = arena_alloc(arena, sizeof *overload);
    const char *signature = json_text_at(entry, "signature");
    if (!signature || !overload_parse(overload, signature))
        return false;
    overload->spelling[SIDE_HOST] = json_text_at(entry, "host");
    overload->spelling[SIDE_DEVICE] = json_text_at(entry, "device");
    overload->header = json_text_at(entry, "header");
    overload->extension = json_text_at(entry, "extension");
    overload->device_result_differs = json_is_true(json_object_get(entry, "castOnDevice"));
    add_limits(arena, overload, entry);
    list_add(arena, &builtin->overloads, overload);
    return true;
}

static const void *read_builtin(struct arena *arena, const json_t *entry)
{
    struct builtin *builtin = arena_alloc(arena, sizeof *builtin);
    builtin->name = json_text_at(entry, "name");
    builtin->rule = builtin_rule_named(json_text_at(entry, "rule"));
    builtin->queue_use = queue_use_named(json_text_at(entry, "queue"));

    builtin->is_exact = json_is_true(json_object_get(entry, "exact"));
    builtin->takes_whole_vectors = json_is_true(json_object_get(entry, "whole"));
    builtin->is_constant = json_is_true(json_object_get(entry, "constant"));
    const char *varies = json_text_at(entry, "varies");
    if (varies)
        builtin->variance = text_equal(varies, "group") ? SAME_IN_GROUP : DIFFERS_PER_ITEM;
    builtin->keeps_whole_numbers = json_is_true(json_object_get(entry, "rounds"));
    builtin->changes_list = json_is_true(json_object_get(entry, "changesList"));
    builtin->reaches_any_device = json_is_true(json_object_get(entry, "anyDevice"));
    builtin->is_random = json_is_true(json_object_get(entry, "random"));
    builtin->is_barrier = json_is_true(json_object_get(entry, "barrier"));
    builtin->version = (int)lround(100 * json_number_value(json_object_get(entry, "version")));

    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(entry, "helpers"), index, item)
        list_add(arena, &builtin->helpers, json_string_value(item));
    bool ok = builtin->rule != RULE_COUNT && builtin->queue_use != QUEUE_USE_COUNT;
    const json_t *overloads = json_object_get(entry, "overloads");
    json_array_foreach (overloads, index, item)
        ok &= add_overload(arena, builtin, item);
    return ok && (overloads || add_overload(arena, builtin, entry)) ? builtin : NULL;
}

// Blockly's connection checks name the forms.
static enum block_form form_named(const char *check)
{
    static const char *const checks[FORM_DEFINITION] = {
        [FORM_VALUE] = "Value",         [FORM_FILL] = "Fill", [FORM_STATEMENT] = "Statement",
        [FORM_PARAMETER] = "Parameter", [FORM_CASE] = "Case", [FORM_FIELD] = "Field",
    };
    return text_position(checks, FORM_DEFINITION, check);
}

enum block_form socket_form(const json_t *part)
{
    const char *check = json_text_at(part, "check");
    return check ? form_named(check) : FORM_VALUE;
}

static struct block_type *new_block_type(struct arena *arena, const json_t *entry)
{
    struct block_type *type = arena_alloc(arena, sizeof *type);
    type->entry = entry;
    const char *output = json_text_at(entry, "output");
    type->form = form_named(output ? output : json_text_at(entry, "previousStatement"));
    type->meaning = json_object_get(entry, "meaning");
    type->repeat = json_object_get(entry, "repeat");
    type->has_branches = json_object_get(entry, "branches") != NULL;
    const char *key = NULL;
    const json_t *row = NULL;
    json_object_foreach ((json_t *)entry, key, row) {
        for (size_t i = 0; text_starts_with(key, "args") && i < json_array_size(row); i++) {
            const json_t *part = json_array_get(row, i);
            if (json_text_at(part, "name"))
                map_set(arena, &type->parts, json_text_at(part, "name"), part);
        }
    }
    return type;
}

static const void *read_block_type(struct arena *arena, const json_t *entry)
{
    return new_block_type(arena, entry);
}

static const void *read_whole(struct arena *arena, const json_t *json)
{
    (void)arena;
    return json;
}

// Parsing changes nothing that a caller can see, so it takes the catalogue as const.
static const void *value_of(const struct catalogue *shared, struct catalogue_entry *entry,
                            entry_reader *read)
{
    static pthread_mutex_t parsing = PTHREAD_MUTEX_INITIALIZER;
    if (!entry || entry->value)
        return entry ? entry->value : NULL;
    struct catalogue *catalogue = (struct catalogue *)shared;
    pthread_mutex_lock(&parsing);
    if (!entry->value) {
        json_t *json = require_memory(json_loads(entry->json, JSON_DISABLE_EOF_CHECK, NULL));
        json_array_append_new(catalogue->owned_json, json);
        entry->value = read(&catalogue->arena, json);
    }
    pthread_mutex_unlock(&parsing);
    return entry->value;
}

static struct catalogue_entry *new_entry(struct catalogue *catalogue, const char *json)
{
    struct catalogue_entry *entry = arena_alloc(&catalogue->arena, sizeof *entry);
    entry->json = json;
    return entry;
}

void catalogue_add_block(struct catalogue *catalogue, const json_t *json,
                         const struct pack_block *from_pack)
{
    struct block_type *type = new_block_type(&catalogue->arena, json);
    type->from_pack = from_pack;
    struct catalogue_entry *entry = new_entry(catalogue, NULL);
    entry->value = type;
    map_set(&catalogue->arena, &catalogue->block_types, json_text_at(json, "type"), entry);
}

// scripts/link-catalogue.py writes these lines, and describes them.
static void index_entries(struct catalogue *catalogue)
{
    const char *line = embedded_find("catalogue")->start;
    for (; !text_starts_with(line, "whole"); line = strchr(line, '\n') + 1) {
        struct map *map = text_starts_with(line, "block")      ? &catalogue->block_types
                          : text_starts_with(line, "function") ? &catalogue->builtins
                                                               : &catalogue->reserved_names;
        const char *name = strchr(line, '\t') + 1;
        const char *json = strchr(name, '\t');
        map_set(&catalogue->arena, map, arena_copy(&catalogue->arena, name, (size_t)(json - name)),
                new_entry(catalogue, json));
    }
    catalogue->whole = new_entry(catalogue, strchr(line, '\t'));
}

static void load_reserved_names(struct catalogue *catalogue)
{
    const char *at = embedded_find("templates/reserved_names.txt")->start;
    while (*at) {
        size_t length = strcspn(at, *at == '#' ? "\n" : " \n");
        if (*at != '#' && length > 0) {
            const char *word = arena_copy(&catalogue->arena, at, length);
            if (strpbrk(word, "*["))
                list_add(&catalogue->arena, &catalogue->reserved_patterns, word);
            else
                map_set(&catalogue->arena, &catalogue->reserved_names, word, word);
        }
        at += length + (at[length] != '\0');
    }
}

void catalogue_init(struct catalogue *catalogue)
{
    *catalogue = (struct catalogue){.owned_json = json_array()};
    index_entries(catalogue);
    load_reserved_names(catalogue);
}

void catalogue_init_overlay(struct catalogue *overlay, const struct catalogue *base)
{
    *overlay = (struct catalogue){.base = base, .owned_json = json_array()};
    overlay->whole = new_entry(overlay, "{\"categories\": []}");
}

void catalogue_finish(struct catalogue *catalogue)
{
    json_decref(catalogue->owned_json);
    arena_finish(&catalogue->arena);
}

json_t *catalogue_json(const struct catalogue *catalogue)
{
    return (json_t *)value_of(catalogue, catalogue->whole, read_whole);
}

const struct block_type *catalogue_block_type(const struct catalogue *catalogue, const char *type)
{
    struct catalogue_entry *entry = map_get(&catalogue->block_types, type);
    return entry || !catalogue->base ? value_of(catalogue, entry, read_block_type)
                                     : catalogue_block_type(catalogue->base, type);
}

const struct builtin *catalogue_builtin(const struct catalogue *catalogue, const char *name)
{
    catalogue = catalogue->base ? catalogue->base : catalogue;
    return value_of(catalogue, map_get(&catalogue->builtins, name), read_builtin);
}

bool catalogue_reserves(const struct catalogue *catalogue, const char *name)
{
    if (catalogue->base && map_get(&catalogue->reserved_names, name))
        return true;
    if (catalogue->base)
        catalogue = catalogue->base;
    list_foreach (const char *pattern, &catalogue->reserved_patterns) {
        if ((*pattern == *name || *pattern == '*') && fnmatch(pattern, name, 0) == 0)
            return true;
    }
    return map_get(&catalogue->reserved_names, name) != NULL;
}

const char *field_default(const struct block_type *type, const char *name)
{
    const json_t *part = map_get(&type->parts, name);
    const json_t *first_option = json_array_get(json_object_get(part, "options"), 0);
    const char *text = json_text_at(part, "text")
                           ? json_text_at(part, "text")
                           : json_string_value(json_array_get(first_option, 1));
    return text ? text : "";
}
