#include "compiler/project/catalogue.h"

#include "base/buffer.h"
#include "base/embedded.h"
#include "compiler/project/own_json.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

const char *json_text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static PRINTF_LIKE(2) void fail(struct catalogue *catalogue, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!catalogue->error)
        catalogue->error = arena_vprintf(&catalogue->arena, format, arguments);
    va_end(arguments);
}

static json_t *load_file(struct catalogue *catalogue, const char *name)
{
    const char *path = arena_printf(&catalogue->arena, "blocks/%s.json", name);
    const struct embedded_file *file = embedded_find(path);
    if (!file)
        fail(catalogue, "%s: there is no such file", path);
    return file ? own_json_parse(file->start) : NULL;
}

static void add_limits(struct catalogue *catalogue, struct overload *overload, const json_t *entry)
{
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(entry, "types"), index, item)
        list_add(&catalogue->arena, &overload->lane_types, type_named(json_string_value(item)));
    json_array_foreach (json_object_get(entry, "lanes"), index, item)
        overload->lane_counts |= 1U << json_integer_value(item);
}

static void add_overload(struct catalogue *catalogue, struct builtin *builtin, const json_t *entry)
{
    struct overload *overload = arena_alloc(&catalogue->arena, sizeof *overload);
    const char *signature = json_text_at(entry, "signature");
    if (!signature || !overload_parse(overload, signature))
        fail(catalogue, "function %s has a faulty signature", builtin->name);
    overload->spelling[SIDE_HOST] = json_text_at(entry, "host");
    overload->spelling[SIDE_DEVICE] = json_text_at(entry, "device");
    overload->header = json_text_at(entry, "header");
    overload->extension = json_text_at(entry, "extension");
    overload->device_result_differs = json_is_true(json_object_get(entry, "castOnDevice"));
    add_limits(catalogue, overload, entry);
    list_add(&catalogue->arena, &builtin->overloads, overload);
    // A variable with the function's name would hide it.
    const char *spelling = overload->spelling[SIDE_DEVICE];
    if (spelling)
        map_set(&catalogue->arena, &catalogue->reserved_names,
                arena_copy(&catalogue->arena, spelling, strcspn(spelling, "({")), builtin);
}

static void add_builtin(struct catalogue *catalogue, const json_t *entry)
{
    struct builtin *builtin = arena_alloc(&catalogue->arena, sizeof *builtin);
    builtin->name = json_text_at(entry, "name");
    if (!builtin->name || catalogue_builtin(catalogue, builtin->name)) {
        fail(catalogue, "a function has no name, or the name of another");
        return;
    }
    builtin->rule = builtin_rule_named(json_text_at(entry, "rule"));
    if (builtin->rule == RULE_COUNT)
        fail(catalogue, "function %s has an unknown rule", builtin->name);

    builtin->is_exact = json_is_true(json_object_get(entry, "exact"));
    builtin->takes_whole_vectors = json_is_true(json_object_get(entry, "whole"));
    builtin->is_constant = json_is_true(json_object_get(entry, "constant"));
    const char *varies = json_text_at(entry, "varies");
    if (varies)
        builtin->variance = text_equal(varies, "group") ? SAME_IN_GROUP : DIFFERS_PER_ITEM;
    builtin->keeps_whole_numbers = json_is_true(json_object_get(entry, "rounds"));
    builtin->changes_list = json_is_true(json_object_get(entry, "changesList"));
    builtin->reaches_any_device = json_is_true(json_object_get(entry, "anyDevice"));
    builtin->is_barrier = json_is_true(json_object_get(entry, "barrier"));
    builtin->version = (int)lround(100 * json_number_value(json_object_get(entry, "version")));

    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(entry, "helpers"), index, item)
        list_add(&catalogue->arena, &builtin->helpers, json_string_value(item));
    json_array_foreach (json_object_get(entry, "overloads"), index, item)
        add_overload(catalogue, builtin, item);
    if (builtin->overloads.count == 0)
        add_overload(catalogue, builtin, entry);
    map_set(&catalogue->arena, &catalogue->builtins, builtin->name, builtin);
}

// A dropdown may name a shared list of options, or a group of the category's functions.
static void expand_options(struct catalogue *catalogue, json_t *part, const json_t *category,
                           const json_t *shared_options)
{
    const char *name = json_text_at(part, "options");
    if (!name)
        return;
    json_t *options = json_copy(json_object_get(shared_options, name));
    if (!options)
        options = json_array();
    size_t index = 0;
    const json_t *function = NULL;
    json_array_foreach (json_object_get(category, "functions"), index, function) {
        if (!text_equal(json_text_at(function, "group"), name))
            continue;
        const char *value = json_text_at(function, "name");
        const char *label = json_text_at(function, "label");
        json_array_append_new(options, json_pack("[ss]", label ? label : value, value));
    }
    if (json_array_size(options) == 0)
        fail(catalogue, "there are no options named %s", name);
    json_object_set_new(part, "options", options);
}

// Blockly's connection checks name the forms.
static enum block_form form_named(const char *check)
{
    static const char *const checks[FORM_DEFINITION] = {
        [FORM_VALUE] = "Value",         [FORM_FILL] = "Fill", [FORM_STATEMENT] = "Statement",
        [FORM_PARAMETER] = "Parameter", [FORM_CASE] = "Case", [FORM_FIELD] = "Field",
    };
    enum block_form form = FORM_VALUE;
    while (form < FORM_DEFINITION && !text_equal(checks[form], check))
        form++;
    return form;
}

static enum block_form entry_form(const json_t *entry)
{
    const char *output = json_text_at(entry, "output");
    return form_named(output ? output : json_text_at(entry, "previousStatement"));
}

enum block_form socket_form(const json_t *part)
{
    const char *check = json_text_at(part, "check");
    return check ? form_named(check) : FORM_VALUE;
}

void catalogue_add_block(struct catalogue *catalogue, const json_t *entry,
                         const struct pack_block *from_pack)
{
    struct block_type *type = arena_alloc(&catalogue->arena, sizeof *type);
    type->entry = entry;
    type->form = entry_form(entry);
    type->meaning = json_object_get(entry, "meaning");
    type->repeat = json_object_get(entry, "repeat");
    type->has_branches = json_object_get(entry, "branches") != NULL;
    type->from_pack = from_pack;
    const char *key = NULL;
    const json_t *row = NULL;
    json_object_foreach ((json_t *)entry, key, row) {
        for (size_t i = 0; text_starts_with(key, "args") && i < json_array_size(row); i++) {
            const json_t *part = json_array_get(row, i);
            if (json_text_at(part, "name"))
                map_set(&catalogue->arena, &type->parts, json_text_at(part, "name"), part);
        }
    }
    map_set(&catalogue->arena, &catalogue->block_types, json_text_at(entry, "type"), type);
}

static void add_block_type(struct catalogue *catalogue, json_t *entry, const json_t *category,
                           const json_t *shared_options)
{
    const char *name = json_text_at(entry, "type");
    if (!name || !json_object_get(entry, "meaning") || catalogue_block_type(catalogue, name)) {
        fail(catalogue, "block %s has no type, no meaning, or the type of another",
             name ? name : "");
        return;
    }
    const char *key = NULL;
    json_t *row = NULL;
    json_object_foreach (entry, key, row) {
        for (size_t i = 0; text_starts_with(key, "args") && i < json_array_size(row); i++)
            expand_options(catalogue, json_array_get(row, i), category, shared_options);
    }
    catalogue_add_block(catalogue, entry, NULL);
}

static void load_categories(struct catalogue *catalogue, const json_t *index_file)
{
    json_t *categories = json_array();
    catalogue->json = json_pack("{so sO}", "categories", categories, "words",
                                json_object_get(index_file, "words"));
    size_t index = 0;
    const json_t *name = NULL;
    json_array_foreach (json_object_get(index_file, "categories"), index, name) {
        json_t *category = load_file(catalogue, json_string_value(name));
        json_array_append_new(categories, category);
        size_t position = 0;
        json_t *entry = NULL;
        json_array_foreach (json_object_get(category, "functions"), position, entry)
            add_builtin(catalogue, entry);
        json_array_foreach (json_object_get(category, "blocks"), position, entry)
            add_block_type(catalogue, entry, category, json_object_get(index_file, "options"));
    }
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

bool catalogue_init(struct catalogue *catalogue)
{
    *catalogue = (struct catalogue){.pack_json = json_array()};
    json_t *index_file = load_file(catalogue, "index");
    load_categories(catalogue, index_file);
    json_decref(index_file);
    load_reserved_names(catalogue);
    return !catalogue->error;
}

void catalogue_init_overlay(struct catalogue *overlay, const struct catalogue *base)
{
    *overlay = (struct catalogue){
        .base = base, .json = json_pack("{s[]}", "categories"), .pack_json = json_array()};
}

void catalogue_finish(struct catalogue *catalogue)
{
    json_decref(catalogue->pack_json);
    json_decref(catalogue->json);
    arena_finish(&catalogue->arena);
}

const struct block_type *catalogue_block_type(const struct catalogue *catalogue, const char *type)
{
    const struct block_type *own = map_get(&catalogue->block_types, type);
    return own || !catalogue->base ? own : map_get(&catalogue->base->block_types, type);
}

const struct builtin *catalogue_builtin(const struct catalogue *catalogue, const char *name)
{
    return map_get(catalogue->base ? &catalogue->base->builtins : &catalogue->builtins, name);
}

bool catalogue_reserves(const struct catalogue *catalogue, const char *name)
{
    if (catalogue->base && map_get(&catalogue->reserved_names, name))
        return true;
    if (catalogue->base)
        catalogue = catalogue->base;
    for (size_t i = 0; i < catalogue->reserved_patterns.count; i++) {
        const char *pattern = catalogue->reserved_patterns.items[i];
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
