#include "compiler/lang/ast.h"

struct node *node_create(struct arena *arena, enum node_kind kind, const struct origin *origin)
{
    struct node *node = arena_alloc(arena, sizeof *node);
    node->kind = kind;
    node->origin = origin;
    node->type = &type_error;
    return node;
}

struct node *node_add(struct arena *arena, struct node *node, struct node *operand)
{
    list_add(arena, &node->operands, operand);
    return node;
}

struct symbol *symbol_create(struct arena *arena, struct symbol symbol)
{
    struct symbol *copy = arena_alloc(arena, sizeof *copy);
    *copy = symbol;
    return copy;
}

struct node *node_detach(struct arena *arena, const struct node *node)
{
    struct node *copy = arena_alloc(arena, sizeof *copy);
    *copy = *node;
    copy->comment = NULL;
    return copy;
}

void node_wrap(struct arena *arena, struct node *node, enum node_kind kind, const struct type *type)
{
    struct node *inner = node_detach(arena, node);
    *node =
        (struct node){.kind = kind, .origin = node->origin, .type = type, .comment = node->comment};
    node_add(arena, node, inner);
}

void node_replace(struct node *node, const struct node *replacement)
{
    const char *comment = node->comment;
    *node = *replacement;
    node->comment = comment;
}

struct node *node_clone(struct arena *arena, const struct node *node)
{
    struct node *clone = arena_alloc(arena, sizeof *clone);
    *clone = *node;
    clone->operands = (struct list){0};
    node_foreach (struct node *operand, node)
        node_add(arena, clone, node_clone(arena, operand));
    return clone;
}

void node_walk(struct node *node, void (*visit)(struct node *node, void *context), void *context)
{
    node_foreach (struct node *operand, node)
        node_walk(operand, visit, context);
    visit(node, context);
}

void program_walk(const struct program *program, void (*visit)(struct node *node, void *context),
                  void *context)
{
    node_walk(program->host, visit, context);
    node_walk(program->instances[SIDE_HOST], visit, context);
    node_walk(program->kernels, visit, context);
    node_walk(program->instances[SIDE_DEVICE], visit, context);
}

static void drop_stand_in(struct node *node, void *context)
{
    (void)context;
    if (node->stands_for_text)
        node_replace(node, node_last(node));
}

void program_drop_stand_ins(struct program *program)
{
    program_walk(program, drop_stand_in, NULL);
}

bool node_contains(const struct node *node, bool (*test)(const struct node *node))
{
    bool found = test(node);
    for (size_t i = 0; !found && i < node_count(node); i++)
        found = node_contains(node_at(node, i), test);
    return found;
}

bool node_contains_kind(const struct node *node, enum node_kind kind)
{
    bool found = node->kind == kind;
    for (size_t i = 0; !found && i < node_count(node); i++)
        found = node_contains_kind(node_at(node, i), kind);
    return found;
}

struct symbol *node_parameter(const struct node *invocation, size_t operand)
{
    const struct node *function = node_callee(invocation)->definition;
    return node_at(routine_parameters(function), operand - first_argument(invocation))->symbol;
}

bool node_is_jump(const struct node *node)
{
    return node->kind == NODE_BREAK || node->kind == NODE_CONTINUE || node->kind == NODE_RETURN;
}

bool node_is_loop(const struct node *node)
{
    return node->kind == NODE_WHILE || node->kind == NODE_DO || node->kind == NODE_FOR ||
           node->kind == NODE_COUNT || node->kind == NODE_REPEAT;
}

const struct node *node_hint(const struct node *kernel, enum hint hint)
{
    const struct node *body = routine_body(kernel);
    node_foreach (struct node *statement, body) {
        if (statement->kind == NODE_HINT && statement->hint == hint)
            return statement;
    }
    return NULL;
}

size_t type_size(const struct type *type)
{
    if (type->kind == TYPE_RECORD)
        return type->record->size;
    if (type == &type_bool)
        return 1;
    // Three lanes take the room of four.
    int lanes = type_lanes(type) == 3 ? 4 : type_lanes(type);
    return (size_t)type_lane(type)->bits / 8 * (size_t)lanes;
}

size_t type_alignment(const struct type *type)
{
    return type->kind == TYPE_RECORD ? type->record->alignment : type_size(type);
}

const struct symbol *record_field_at(const struct type *record, size_t offset)
{
    const struct node *fields = record_fields(record->record->definition);
    size_t position = node_count(fields) - 1;
    while (position > 0 && node_at(fields, position)->symbol->offset > offset)
        position--;
    return node_at(fields, position)->symbol;
}

struct items field_items(const struct symbol *field)
{
    const struct node *shape = field->fixed_shape;
    struct items items = {shape ? field->type->element : field->type, .count = 1};
    for (; shape && items.rank < (int)node_count(shape); items.rank++) {
        items.sizes[items.rank] = (int64_t)node_at(shape, (size_t)items.rank)->value;
        items.count *= (size_t)items.sizes[items.rank];
    }
    return items;
}

const char *query_name(enum query query)
{
    static const char *const names[QUERY_COUNT] = {
        [QUERY_LENGTH] = "length",   [QUERY_LAYERS] = "layers", [QUERY_ROWS] = "rows",
        [QUERY_COLUMNS] = "columns", [QUERY_SHAPE] = "shape",   [QUERY_FROM_FILE] = "from_file",
        [QUERY_PITCH] = "pitch",
    };
    return names[query];
}

enum query query_for_axis(int rank, int axis)
{
    return rank == 1 ? QUERY_LENGTH : (enum query)(QUERY_COLUMNS - (rank - 1 - axis));
}
