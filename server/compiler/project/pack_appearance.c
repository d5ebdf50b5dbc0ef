// A pack block's appearance, from the form that Blockly's Block Factory writes. Only known members
// are copied, so nothing in a pack can make the page fetch or run anything.
#include "compiler/project/pack_reader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PARTS_IN_ROW = 100, MAX_NAMED_PARTS = 100 };

struct pack_part *pack_part_named(const struct pack_reader *reader, const char *name)
{
    list_foreach (struct pack_part *part, &reader->parts) {
        if (text_equal(part->name, name))
            return part;
    }
    return NULL;
}

bool pack_part_is(const struct pack_part *part, const char *type)
{
    return text_starts_with(json_text_at(part->json, "type"), type);
}

static bool copy_text(struct pack_reader *reader, const char *path, const json_t *from, json_t *to,
                      const char *key)
{
    const json_t *value = json_object_get(from, key);
    if (value && !json_is_string(value))
        return pack_fault(reader, path, key, "Give text, in double quotes.");
    json_object_set_new(to, key, json_string(value ? json_string_value(value) : ""));
    return true;
}

static bool read_number(struct pack_reader *reader, const char *path, const json_t *from,
                        json_t *to)
{
    static const char *const keys[] = {"value", "min", "max", "precision"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        json_t *value = json_object_get(from, keys[i]);
        if (value && !json_is_null(value) && !json_is_number(value))
            return pack_fault(reader, path, keys[i], "Give a number, without quotes.");
        if (json_is_number(value))
            json_object_set(to, keys[i], value);
    }
    // What the field holds when the XML leaves it out.
    json_object_set_new(to, "text",
                        json_sprintf("%.15g", json_number_value(json_object_get(to, "value"))));
    return true;
}

static bool read_options(struct pack_reader *reader, const char *path, const json_t *from,
                         json_t *to)
{
    json_t *options = json_object_get(from, "options");
    if (json_array_size(options) == 0)
        return pack_fault(reader, path, "options",
                          "Give a list of choices, such as [[\"up\", \"UP\"]].");
    for (size_t i = 0; i < json_array_size(options); i++) {
        const json_t *option = json_array_get(options, i);
        if (json_array_size(option) != 2 || !json_is_string(json_array_get(option, 0)) ||
            !json_is_string(json_array_get(option, 1)))
            return pack_fault(reader, path, arena_printf(reader->arena, "options[%zu]", i),
                              "Give a label and a value, both as text. A pack cannot show "
                              "pictures.");
    }
    json_object_set(to, "options", options);
    return true;
}

static bool read_checkbox(struct pack_reader *reader, const char *path, const json_t *from,
                          json_t *to)
{
    const json_t *checked = json_object_get(from, "checked");
    bool is_checked = json_is_true(checked) || text_equal(json_string_value(checked), "TRUE");
    if (checked && !is_checked && !json_is_false(checked) &&
        !text_equal(json_string_value(checked), "FALSE"))
        return pack_fault(reader, path, "checked", "Give true or false.");
    json_object_set_new(to, "checked", json_boolean(is_checked));
    json_object_set_new(to, "text", json_string(is_checked ? "TRUE" : "FALSE"));
    return true;
}

static bool read_text(struct pack_reader *reader, const char *path, const json_t *from, json_t *to)
{
    return copy_text(reader, path, from, to, "text");
}

// Types are the checker's job, so the pack's own checks give way to the editor's forms.
static bool read_input(struct pack_reader *reader, const char *path, const json_t *from, json_t *to)
{
    const char *align = json_text_at(from, "align");
    if (text_equal(align, "RIGHT") || text_equal(align, "CENTRE"))
        json_object_set_new(to, "align", json_string(align));
    if (text_equal(json_text_at(to, "type"), "input_statement"))
        json_object_set_new(to, "check", json_string("Statement"));
    if (!text_equal(json_text_at(to, "type"), "input_value"))
        return true;
    json_object_set_new(to, "check", json_string("Value"));
    json_t *start = json_object_get(from, "default");
    if (start && !json_is_number(start) && !json_is_string(start))
        return pack_fault(reader, path, "default", "Give a number or text.");
    if (start)
        json_object_set(to, "default", start);
    return true;
}

static const struct part_kind {
    const char *type;
    const char *shown_as;
    bool has_name;
    bool (*read)(struct pack_reader *reader, const char *path, const json_t *from, json_t *to);
} part_kinds[] = {
    {"input_value", NULL, true, read_input},
    {"input_statement", NULL, true, read_input},
    {"input_dummy", NULL, false, read_input},
    {"input_end_row", NULL, false, read_input},
    {"field_input", NULL, true, read_text},
    {"field_number", NULL, true, read_number},
    {"field_dropdown", NULL, true, read_options},
    {"field_checkbox", NULL, true, read_checkbox},
    {"field_label", NULL, false, read_text},
    {"field_label_serializable", "field_label", false, read_text},
};

static bool name_part(struct pack_reader *reader, const char *path, const char *name, json_t *json)
{
    if (!name || !raw_is_name(name))
        return pack_fault(reader, path, "name",
                          "Give it a name of letters, digits and _, such as VALUE.");
    if (pack_part_named(reader, name))
        return pack_fault(reader, path, "name",
                          "The block already has a field or input called “%s”. Choose another "
                          "name.",
                          name);
    if (reader->parts.count == MAX_NAMED_PARTS)
        return pack_fault(reader, path, NULL, "A block has at most %d fields and inputs. Split it.",
                          MAX_NAMED_PARTS);
    struct pack_part *part = arena_alloc(reader->arena, sizeof *part);
    *part = (struct pack_part){name, path, json};
    list_add(reader->arena, &reader->parts, part);
    json_object_set_new(json, "name", json_string(name));
    return true;
}

static bool read_part(struct pack_reader *reader, const char *path, const json_t *given,
                      json_t *row)
{
    const struct part_kind *kind = part_kinds;
    while (kind < part_kinds + COUNT_OF(part_kinds) &&
           !text_equal(kind->type, json_text_at(given, "type")))
        kind++;
    if (kind == part_kinds + COUNT_OF(part_kinds))
        return pack_fault(reader, path, "type",
                          "A pack cannot have this. Use input_value, input_statement, input_dummy, "
                          "input_end_row, field_input, field_number, field_dropdown, "
                          "field_checkbox or field_label.");
    json_t *json = json_pack("{ss}", "type", kind->shown_as ? kind->shown_as : kind->type);
    json_array_append_new(row, json);
    return (!kind->has_name || name_part(reader, path, json_text_at(given, "name"), json)) &&
           kind->read(reader, path, given, json);
}

// Blockly throws unless each of %1 to %count stands once.
static bool check_message(struct pack_reader *reader, const char *key, size_t count)
{
    bool is_used[MAX_PARTS_IN_ROW + 1] = {false};
    if (strstr(json_text_at(reader->entry, key), "%{"))
        return pack_fault(reader, reader->path, key,
                          "A pack has no table of messages. Write the words themselves.");
    for (const char *at = json_text_at(reader->entry, key); (at = strchr(at, '%')); at++) {
        if (!isdigit((unsigned char)at[1])) {
            at += at[1] == '%';
            continue;
        }
        unsigned long number = strtoul(at + 1, NULL, 10);
        if (number < 1 || number > count || is_used[number])
            return pack_fault(reader, reader->path, key,
                              "%%%lu stands twice, or for no field or input. Remove it, or write "
                              "%%%% for a percent sign.",
                              number);
        is_used[number] = true;
    }
    for (size_t number = 1; number <= count; number++) {
        if (!is_used[number])
            return pack_fault(reader, reader->path, key,
                              "Every field and input needs a place. Add %%%zu.", number);
    }
    return true;
}

static bool read_row(struct pack_reader *reader, const char *message, const char *arguments)
{
    const json_t *given = json_object_get(reader->given, arguments);
    if ((given && !json_is_array(given)) || json_array_size(given) > MAX_PARTS_IN_ROW)
        return pack_fault(reader, reader->path, arguments,
                          "Give a list of at most %d fields and inputs.", MAX_PARTS_IN_ROW);
    json_t *row = json_array();
    json_object_set_new(reader->entry, arguments, row);
    for (size_t i = 0; i < json_array_size(given); i++) {
        const char *path = arena_printf(reader->arena, "%s.%s[%zu]", reader->path, arguments, i);
        if (!read_part(reader, path, json_array_get(given, i), row))
            return false;
    }
    return copy_text(reader, reader->path, reader->given, reader->entry, message) &&
           check_message(reader, message, json_array_size(row));
}

static bool read_connections(struct pack_reader *reader)
{
    bool is_value = json_object_get(reader->given, "output") != NULL;
    bool is_statement = json_object_get(reader->given, "previousStatement") ||
                        json_object_get(reader->given, "nextStatement");
    if (is_value == is_statement)
        return pack_fault(reader, reader->path, "output",
                          "A block is either a value or a statement. Give it \"output\": null, or "
                          "else \"previousStatement\": null and \"nextStatement\": null.");
    if (is_value) {
        json_object_set_new(reader->entry, "output", json_string("Value"));
        return true;
    }
    json_object_set_new(reader->entry, "previousStatement", json_string("Statement"));
    if (json_object_get(reader->given, "nextStatement"))
        json_object_set_new(reader->entry, "nextStatement", json_string("Statement"));
    return true;
}

bool pack_read_appearance(struct pack_reader *reader)
{
    static const char *const scripts[] = {"extensions", "mutator"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        if (json_object_get(reader->given, scripts[i]))
            return pack_fault(reader, reader->path, scripts[i],
                              "A pack cannot run code in the page. Remove this.");
    }
    if (!json_object_get(reader->given, "message0"))
        return pack_fault(reader, reader->path, "message0",
                          "Give the block’s words, such as \"twice %%1\".");
    for (int row = 0;; row++) {
        const char *message = arena_printf(reader->arena, "message%d", row);
        if (!json_object_get(reader->given, message))
            break;
        if (!read_row(reader, message, arena_printf(reader->arena, "args%d", row)))
            return false;
    }
    json_t *is_inline = json_object_get(reader->given, "inputsInline");
    if (json_is_boolean(is_inline))
        json_object_set(reader->entry, "inputsInline", is_inline);
    return read_connections(reader) &&
           copy_text(reader, reader->path, reader->given, reader->entry, "tooltip") &&
           pack_read_colour(reader, reader->path, reader->given, reader->entry);
}
