// Matches a block against its type in the catalogue.
#include "compiler/front/builder.h"

#include "base/unicode.h"
#include "compiler/project/xml_reader.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SOCKETS_IN_ROW = 1000 };

const struct socket *instance_socket(const struct instance *instance, const char *name)
{
    const struct list *sockets = &instance->block->sockets;
    list_foreach (const struct socket *socket, sockets) {
        if (text_equal(socket->name, name))
            return socket;
    }
    return NULL;
}

static const char *option_value(const json_t *options, size_t index)
{
    return json_string_value(json_array_get(json_array_get(options, index), 1));
}

const char *instance_field(const struct instance *instance, const char *name)
{
    const struct field *field = field_find(&instance->block->fields, name);
    return field ? field->text : field_default(instance->type, name);
}

// The length of the white space at `text`: one character, or 0.
static size_t space_at(const char *text)
{
    static const char no_break_space[] = "\xC2\xA0";
    if (*text == ' ' || *text == '\t' || *text == '\r' || *text == '\n')
        return 1;
    return text_starts_with(text, no_break_space) ? strlen(no_break_space) : 0;
}

const char *trimmed_text(struct builder *builder, const char *text)
{
    while (space_at(text))
        text += space_at(text);
    size_t length = 0;
    for (size_t at = 0; text[at];) {
        if (space_at(text + at))
            at += space_at(text + at);
        else
            length = ++at;
    }
    return text[length] ? arena_copy(builder->arena, text, length) : text;
}

const char *declared_name(struct builder *builder, const struct origin *origin, const char *text)
{
    const char *name = trimmed_text(builder, text);
    if (strlen(name) <= MAX_NAME_BYTES)
        return name;
    report_error(builder->diagnostics, origin, "too-large",
                 "This name has more than %d bytes. Choose a shorter one.", MAX_NAME_BYTES);
    return arena_copy(builder->arena, name, utf8_whole_length(name, MAX_NAME_BYTES));
}

static bool part_is(const json_t *part, const char *kind)
{
    return part && text_starts_with(json_text_at(part, "type"), kind);
}

static void check_range(struct builder *builder, const struct origin *origin, const json_t *part,
                        const char *text)
{
    const json_t *least = json_object_get(part, "min");
    const json_t *most = json_object_get(part, "max");
    double value = strtod(text, NULL);
    if (least && value < json_number_value(least))
        report_error(builder->diagnostics, origin, "out-of-range",
                     "“%s” is too small for this block. Give at least %g.", text,
                     json_number_value(least));
    else if (most && value > json_number_value(most))
        report_error(builder->diagnostics, origin, "out-of-range",
                     "“%s” is too large for this block. Give at most %g.", text,
                     json_number_value(most));
}

static bool check_field(struct builder *builder, const struct instance *instance,
                        const struct field *field)
{
    const struct origin *origin = &instance->block->origin;
    const json_t *part = map_get(&instance->type->parts, field->name);
    if (!part_is(part, "field_") || field_find(&instance->block->fields, field->name) != field) {
        report_error(builder->diagnostics, origin, "bad-block",
                     "A %s block has no room for this field “%s”.", origin->type, field->name);
        return false;
    }
    if (instance->type->from_pack)
        check_range(builder, origin, part, field->text);
    const json_t *options = json_object_get(part, "options");
    // A layout may be a parameter's name.
    if (!option_value(options, 0) || part_is(part, "field_layout"))
        return true;
    for (size_t i = 0; option_value(options, i); i++) {
        if (text_equal(option_value(options, i), field->text))
            return true;
    }
    // A type field takes vectors and records too. The type of anything else must be listed.
    const struct type *type = type_named(field->text);
    if (part_is(part, "field_type") && (!type || type->kind == TYPE_VECTOR))
        return true;
    struct buffer choices = {0};
    for (size_t i = 0; option_value(options, i); i++)
        buffer_printf(&choices, "%s%s", i ? ", " : "", option_value(options, i));
    report_error(builder->diagnostics, origin, "bad-block",
                 "The field %s of a %s block cannot be “%s”. Its choices are %s.", field->name,
                 origin->type, field->text, buffer_text(&choices));
    buffer_finish(&choices);
    return false;
}

// The value of plain digits, or SIZE_MAX.
static size_t parse_count(const char *text)
{
    size_t length = strspn(text, "0123456789");
    bool is_plain = length > 0 && !text[length] && (length == 1 || *text != '0');
    return is_plain ? strtoul(text, NULL, 10) : SIZE_MAX;
}

static size_t mutation_count(const struct block *block, const char *attribute, size_t otherwise)
{
    const struct field *field = field_find(&block->mutation, attribute);
    return field ? parse_count(field->text) : otherwise;
}

static bool init_rows(struct builder *builder, struct instance *instance)
{
    const struct block *block = instance->block;
    const json_t *repeat = instance->type->repeat;
    bool has_branches = instance->type->has_branches;
    if (!repeat && !has_branches)
        return true;

    size_t count =
        has_branches ? mutation_count(block, "elseif", 0)
                     : mutation_count(block, json_text_at(repeat, "attribute"),
                                      (size_t)json_integer_value(json_object_get(repeat, "count")));
    if (json_object_get(repeat, "fromArguments"))
        count = block->arguments.count;
    // A few bytes of mutation can ask for many sockets, so they count toward the project's size.
    if (count > MAX_SOCKETS_IN_ROW || (builder->numbered_sockets += count) > MAX_BLOCKS) {
        report_error(builder->diagnostics, &block->origin, "bad-block",
                     "The mutation of this %s block must give a number of sockets from 0 to %d, "
                     "and at most %d in the whole project.",
                     block->origin.type, MAX_SOCKETS_IN_ROW, MAX_BLOCKS);
        return false;
    }
    count += has_branches;
    instance->values =
        (struct socket_row){has_branches ? "IF" : json_text_at(repeat, "socket"), count,
                            arena_alloc(builder->arena, count * sizeof(void *))};
    if (has_branches) {
        instance->bodies =
            (struct socket_row){"DO", count, arena_alloc(builder->arena, count * sizeof(void *))};
        instance->has_else = mutation_count(block, "else", 0) == 1;
    }
    return true;
}

static bool place_in_row(struct socket_row *row, const struct socket *socket)
{
    if (!row->prefix || !text_starts_with(socket->name, row->prefix))
        return false;
    size_t index = parse_count(socket->name + strlen(row->prefix));
    if (index >= row->count || row->sockets[index])
        return false;
    row->sockets[index] = socket;
    return true;
}

static bool check_socket(struct builder *builder, struct instance *instance,
                         const struct socket *socket)
{
    if (place_in_row(&instance->values, socket) || place_in_row(&instance->bodies, socket))
        return true;
    bool exists = part_is(map_get(&instance->type->parts, socket->name), "input_") ||
                  (instance->has_else && text_equal(socket->name, "ELSE"));
    if (exists && instance_socket(instance, socket->name) == socket)
        return true;
    report_error(builder->diagnostics, &instance->block->origin, "bad-block",
                 "A %s block has no room for this socket “%s”.%s", instance->block->origin.type,
                 socket->name, instance->values.prefix ? " Check its <mutation>." : "");
    return false;
}

bool instance_init(struct builder *builder, const struct block *block, struct instance *instance)
{
    *instance = (struct instance){
        .block = block,
        .type = catalogue_block_type(builder->catalogue, block->origin.type),
    };
    if (!instance->type) {
        report_error(builder->diagnostics, &block->origin, "unknown-block",
                     "There is no block of type “%s”. Remove it, or check its spelling against "
                     "`blockcl blocks`.",
                     block->origin.type);
        return false;
    }
    bool ok = init_rows(builder, instance);
    for (size_t i = 0; ok && i < block->fields.count; i++)
        ok = check_field(builder, instance, block->fields.items[i]);
    for (size_t i = 0; ok && i < block->sockets.count; i++)
        ok = check_socket(builder, instance, block->sockets.items[i]);
    return ok;
}
