// Records: their layout, their values and their fields.
#include "compiler/check/checker.h"

// A record is copied whole, on a work-item's small stack too.
enum { MAX_RECORD_BYTES = 65536, MAX_RECORD_DEPTH = 32 };

struct field_table {
    struct map by_id, by_name;
};

static const struct node *fields_of(const struct type *record)
{
    return record_fields(record->record->definition);
}

// False, after a report, if the field cannot hold this type.
static bool check_held_type(struct checker *checker, struct node *field, const struct type *type)
{
    if (type->kind != TYPE_RECORD)
        return type != &type_error;
    if (list_contains(&checker->open_records, type->record))
        refuse(
            checker, field, "recursion",
            "This makes “%s” hold itself, so it would have no end. Keep the records in an array, "
            "and store an index here.",
            type->name);
    else if (checker->open_records.count == MAX_RECORD_DEPTH)
        refuse(checker, field, "too-large", "Records hold each other more than %d deep.",
               MAX_RECORD_DEPTH);
    else
        check_record(checker, type);
    return type->record->size > 0;
}

// Returns how many values the field holds, or 0 after an error.
static long double check_field(struct checker *checker, struct node *field)
{
    struct symbol *symbol = field->symbol;
    if (!check_held_type(checker, field, symbol->type))
        return 0;
    if (field->kind != NODE_ARRAY)
        return 1;
    size_t errors_before = checker->diagnostics->error_count;
    struct node *shape = array_shape(field);
    int rank = check_shape(checker, shape);
    if (rank == 0 || checker->diagnostics->error_count > errors_before)
        return 0;
    if (!fix_shape(checker, shape)) {
        refuse(checker, field, "not-constant",
               "An array in a record needs a fixed size above 0, from numbers and constants.");
        return 0;
    }
    symbol->fixed_shape = shape;
    symbol->type = type_array(checker->arena, symbol->type, rank);
    return constant_volume(shape);
}

static size_t round_up(size_t size, size_t multiple)
{
    return (size + multiple - 1) / multiple * multiple;
}

static void check_field_name(struct checker *checker, struct node *field, struct field_table *names)
{
    const char *name = field->symbol->name;
    if (!*name)
        refuse(checker, field, "missing-name", "This block needs a name. Type one into it.");
    else if (map_get(&names->by_name, name))
        refuse(checker, field, "duplicate-name",
               "This record already has a field called “%s”. Choose another name.", name);
    map_set(checker->arena, &names->by_name, name, field->symbol);
    if (field->symbol->id && !map_get(&names->by_id, field->symbol->id))
        map_set(checker->arena, &names->by_id, field->symbol->id, field->symbol);
}

void check_record(struct checker *checker, const struct type *type)
{
    struct symbol *record = type->record;
    if (!record || !record->definition || record->size > 0)
        return;
    record->side = SIDE_DEVICE; // as for a constant, so that no parallel loop captures it
    map_set(checker->arena, &checker->records_by_name, record->name, record);
    list_add(checker->arena, &checker->open_records, record);
    size_t size = 0;
    size_t alignment = 1;
    struct field_table *names = arena_alloc(checker->arena, sizeof *names);
    map_set(checker->arena, &checker->fields, type->name, names);
    node_foreach (struct node *field, fields_of(type)) {
        if (!field->symbol)
            continue;
        check_field_name(checker, field, names);
        const struct type *held = field->symbol->type;
        long double count = check_field(checker, field);
        if (count > 0 && size + count * type_size(held) > MAX_RECORD_BYTES) {
            refuse(checker, field, "too-large",
                   "A record can take at most %d bytes. Keep this in an array of its own.",
                   MAX_RECORD_BYTES);
        } else if (count > 0) {
            field->symbol->offset = round_up(size, type_alignment(held));
            size = field->symbol->offset + (size_t)count * type_size(held);
            alignment = type_alignment(held) > alignment ? type_alignment(held) : alignment;
            continue;
        }
        field->symbol->type = &type_error;
        field->symbol->fixed_shape = NULL;
        field->operands.count = 0;
    }
    if (node_count(fields_of(type)) == 0)
        refuse(checker, record->definition, "empty-socket",
               "This record needs a field. Drag a field block into it.");
    checker->open_records.count--;
    record->alignment = alignment;
    record->size = size > 0 ? round_up(size, alignment) : 1;
    node_add(checker->arena, checker->records, record->definition);
}

void check_size_of(struct checker *checker, struct node *node)
{
    const struct type *type = node->named_type;
    if (!check_held_type(checker, node, type))
        return;
    node->type = &type_int;
    node->value = type_size(type);
    node->is_constant = true;
}

// False, after a report, if the record cannot be used yet: it is being laid out.
static bool require_record(struct checker *checker, struct node *node, const struct type *type)
{
    return type->kind == TYPE_RECORD && type->record->definition &&
           check_held_type(checker, node, type);
}

void check_new_record(struct checker *checker, struct node *node)
{
    const struct type *type = node->named_type;
    if (!require_record(checker, node, type)) {
        discard(checker, node);
        return;
    }
    size_t count = 0;
    for (size_t i = 0; !node->is_zeroed && i < node_count(fields_of(type)); i++) {
        const struct node *field = node_at(fields_of(type), i);
        if (field->kind == NODE_DECLARE && count++ < node_count(node))
            check_value(checker, node_at(node, count - 1), field->symbol->type);
    }
    node->type = type;
    if (count != node_count(node))
        reject(checker, node, "argument-count",
               "“%s” takes %zu value%s, one for each field that is not an array, but this block "
               "gives it %zu.",
               type->name, count, count == 1 ? "" : "s", node_count(node));
}

static struct symbol *find_field(const struct checker *checker, const struct type *record,
                                 const struct node *member)
{
    const struct field_table *names = map_get(&checker->fields, record->name);
    struct symbol *named = map_get(&names->by_name, member->text);
    return named ? named : map_get(&names->by_id, member->reference);
}

void check_member(struct checker *checker, struct node *node)
{
    struct node *record = access_base(node);
    check_expression(checker, record);
    if (record->type->kind == TYPE_POINTER)
        node_wrap(checker->arena, record, NODE_POINTEE, record->type->element);
    if (record->type->kind != TYPE_RECORD)
        refuse_type(checker, record, "a record");
    else if (require_record(checker, record, record->type))
        node->member = find_field(checker, record->type, node);

    const struct symbol *field = node->member;
    bool is_array = field && field->type->kind == TYPE_ARRAY;
    check_indices(checker, node, is_array && node_count(node) > 1 ? field : NULL);
    if (!field && record->type != &type_error)
        refuse(checker, node, "unknown-name", "“%s” has no field called “%s”. Pick one of its own.",
               record->type->name, node->text);
    else if (is_array && node_count(node) == 1)
        refuse(checker, node, "type-mismatch",
               "The field “%s” is an array. Use the field block with [ ] for one element.",
               field->name);
    else if (field && !is_array && node_count(node) > 1 && field->type != &type_error)
        refuse(checker, node, "type-mismatch",
               "The field “%s” is not an array. Use the field block without [ ].", field->name);
    else if (field && !is_array)
        node->type = field->type;
}
