// Describes a library's parameters and top-level arrays, its ports, in C and in NumPy. Both get
// each element as the runtime lays it out, so that nothing need be rearranged on the way.
#include "tools/export/parts.h"

#include "base/unicode.h"
#include "compiler/emit/emit.h"
#include "compiler/emit/escape.h"

#include <stdlib.h>
#include <string.h>

struct describer {
    struct arena *arena;
    const char *library;
    json_t *records; // each after those that it holds
    struct map described;
};

// Three lanes take the room of four.
static size_t stored_lanes(const struct type *type)
{
    return type_size(type) / type_size(type_lane(type));
}

static const struct type *element_of(const struct symbol *symbol)
{
    return symbol->type->kind == TYPE_ARRAY ? symbol->type->element : symbol->type;
}

static const char *c_type(struct describer *describer, const struct type *type);

// "float at[4]"
static const char *c_field(struct describer *describer, const struct symbol *field, size_t *bytes)
{
    const struct type *element = element_of(field);
    struct buffer text = {0};
    buffer_printf(&text, "%s %s", c_type(describer, element), field->code_name);
    *bytes = type_size(element);
    for (size_t i = 0; field->fixed_shape && i < node_count(field->fixed_shape); i++) {
        buffer_printf(&text, "[%.0Lf]", node_at(field->fixed_shape, i)->value);
        *bytes *= (size_t)node_at(field->fixed_shape, i)->value;
    }
    if (element->kind == TYPE_VECTOR)
        buffer_printf(&text, "[%zu]", stored_lanes(element));
    return buffer_move(&text, describer->arena);
}

// C would not align a vector's lanes as OpenCL does.
static void add_gap(json_t *fields, size_t start, size_t end)
{
    if (start < end)
        json_array_append_new(fields, json_sprintf("char bcl_gap_%zu[%zu]", start, end - start));
}

static const char *c_record(struct describer *describer, const struct symbol *record)
{
    const char *name = map_get_at(&describer->described, record);
    if (name)
        return name;
    name = arena_printf(describer->arena, "%s_record_%s", describer->library, record->code_name);
    map_set_at(describer->arena, &describer->described, record, name);
    json_t *fields = json_array();
    size_t end = 0;
    node_foreach (const struct node *declaration, record_fields(record->definition)) {
        const struct symbol *field = declaration->symbol;
        size_t bytes = 0;
        add_gap(fields, end, field->offset);
        json_array_append_new(fields, json_string(c_field(describer, field, &bytes)));
        end = field->offset + bytes;
    }
    add_gap(fields, end, record->size);
    json_array_append_new(describer->records, json_pack("{ss so}", "type", name, "fields", fields));
    return name;
}

// Of a vector, that of its lanes.
static const char *c_type(struct describer *describer, const struct type *type)
{
    const struct type *lane = type_lane(type);
    if (type->kind == TYPE_RECORD)
        return c_record(describer, type->record);
    if (lane->kind != TYPE_INTEGER)
        return lane->name;
    return arena_printf(describer->arena, "%sint%d_t", lane->is_signed ? "" : "u", lane->bits);
}

// JSON's strings are Python's too.
static const char *python_string(struct arena *arena, const char *text)
{
    json_t *string = json_from_text(text);
    char *dumped = require_memory(json_dumps(string, JSON_ENCODE_ANY));
    const char *literal = arena_text(arena, dumped);
    free(dumped);
    json_decref(string);
    return literal;
}

static const char *numpy_type(struct arena *arena, const struct type *type);

static void add_numpy_field(struct arena *arena, struct buffer *formats, const struct symbol *field)
{
    const struct type *element = element_of(field);
    buffer_printf(formats, "(%s, (", numpy_type(arena, element));
    for (size_t i = 0; field->fixed_shape && i < node_count(field->fixed_shape); i++)
        buffer_printf(formats, "%.0Lf, ", node_at(field->fixed_shape, i)->value);
    // NumPy has no gaps within a field, so an array of three lanes shows its fourth.
    if (element->kind == TYPE_VECTOR)
        buffer_printf(formats, "%zu, ",
                      field->fixed_shape ? stored_lanes(element) : (size_t)element->lanes);
    buffer_add_text(formats, ")), ");
}

// What numpy.dtype takes. Of a vector, that of its lanes.
static const char *numpy_type(struct arena *arena, const struct type *type)
{
    const struct type *lane = type_lane(type);
    if (lane->kind == TYPE_BOOL)
        return "\"bool\"";
    if (type->kind != TYPE_RECORD)
        return arena_printf(arena, "\"%s%d\"",
                            lane->kind == TYPE_REAL ? "float"
                            : lane->is_signed       ? "int"
                                                    : "uint",
                            lane->bits);
    struct buffer names = {0};
    struct buffer formats = {0};
    struct buffer offsets = {0};
    node_foreach (const struct node *declaration, record_fields(type->record->definition)) {
        buffer_printf(&names, "%s, ", python_string(arena, declaration->symbol->name));
        add_numpy_field(arena, &formats, declaration->symbol);
        buffer_printf(&offsets, "%zu, ", declaration->symbol->offset);
    }
    return arena_printf(
        arena, "{\"names\": [%s], \"formats\": [%s], \"offsets\": [%s], \"itemsize\": %zu}",
        buffer_move(&names, arena), buffer_move(&formats, arena), buffer_move(&offsets, arena),
        type->record->size);
}

// It stands in a comment and in Markdown, so it has the name from the code.
static const char *remark_on(struct arena *arena, const struct symbol *symbol)
{
    static const char *const kinds[] = {"parameter", "list", "matrix", "3D array"};
    const struct type *element = element_of(symbol);
    int rank = symbol->type->kind == TYPE_ARRAY ? symbol->type->rank : 0;
    const char *lanes = element->kind == TYPE_VECTOR
                            ? arena_printf(arena, " (%zu numbers each)", stored_lanes(element))
                            : "";
    return arena_printf(
        arena, "%s%s of %s%s", symbol->role == ROLE_INPUT ? "input " : "", kinds[rank],
        element->kind == TYPE_RECORD ? element->record->code_name : element->name, lanes);
}

static void add_sizes(json_t *port, const struct symbol *array)
{
    static const char *const names[] = {"length", "rows, columns", "layers, rows, columns"};
    static const char *const parameters[] = {"size_t length", "size_t rows, size_t columns",
                                             "size_t layers, size_t rows, size_t columns"};
    int rank = array->type->rank;
    json_object_update_new(
        port, json_pack("{si si ss ss}", "rank", rank, "lanes", type_lanes(array->type->element),
                        "size_names", names[rank - 1], "size_parameters", parameters[rank - 1]));
}

static json_t *describe_port(struct describer *describer, const struct symbol *symbol,
                             size_t number)
{
    struct arena *arena = describer->arena;
    bool is_array = symbol->type->kind == TYPE_ARRAY;
    const struct type *element = element_of(symbol);
    json_t *port =
        json_pack("{sI ss ss ss ss ss ss sI sb sb sb}", "port", (json_int_t)number, "key",
                  symbol->code_name, "quoted_name", escape_string(arena, symbol->name),
                  "python_name", python_string(arena, symbol->name), "type",
                  c_type(describer, element), "dtype", numpy_type(arena, element), "remark",
                  remark_on(arena, symbol), "bytes", (json_int_t)type_size(element), "is_parameter",
                  !is_array, "is_array", is_array, "is_input", symbol->role == ROLE_INPUT);
    if (is_array)
        add_sizes(port, symbol);
    return port;
}

void library_describe_ports(struct compilation *compilation, json_t *values)
{
    struct describer describer = {&compilation->arena, compilation->library, json_array(), {0}};
    struct list symbols = host_interface(&compilation->arena, &compilation->program);
    json_t *ports = json_array();
    for (size_t i = 0; i < symbols.count; i++)
        json_array_append_new(ports, describe_port(&describer, symbols.items[i], i));
    json_object_set_new(values, "ports", ports);
    json_object_set_new(values, "records", describer.records);
}
