// Walks the stacks and sockets of a project.
#include "compiler/front/builder.h"

static const char *const form_nouns[] = {
    [FORM_VALUE] = "a value",
    [FORM_FILL] = "a filling for an array",
    [FORM_STATEMENT] = "a statement",
    [FORM_PARAMETER] = "a parameter of a kernel or function",
    [FORM_CASE] = "a case of a switch",
    [FORM_FIELD] = "a field of a record",
    [FORM_DEFINITION] = "a definition that stands alone",
};

static struct node *build_block(struct builder *builder, const struct block *block,
                                enum block_form form)
{
    if (block->comment && *block->comment)
        buffer_printf(builder->comments, "%s%s", builder->comments->length ? "\n" : "",
                      block->comment);
    struct instance instance;
    if (!instance_init(builder, block, &instance))
        return node_create(builder->arena, NODE_ERROR, &block->origin);

    bool can_be_followed = form != FORM_VALUE && form != FORM_FILL && form != FORM_DEFINITION;
    if (instance.type->form != form) {
        report_error(builder->diagnostics, &block->origin, "bad-block",
                     "A %s block is %s, but this place takes %s.", block->origin.type,
                     form_nouns[instance.type->form], form_nouns[form]);
    } else if (!can_be_followed && socket_content(&block->next)) {
        report_error(builder->diagnostics, &block->origin, "bad-block",
                     "A %s block is %s, so no block can come next.", block->origin.type,
                     form_nouns[form]);
    } else {
        return build_meaning(builder, &instance, instance.type->meaning);
    }
    return node_create(builder->arena, NODE_ERROR, &block->origin);
}

// Builds a block that has lines of its own in the code, with the comments that go above them.
static struct node *build_commented(struct builder *builder, const struct block *block,
                                    enum block_form form)
{
    struct buffer *outer = builder->comments;
    struct buffer comments = {0};
    builder->comments = &comments;
    struct node *node = build_block(builder, block, form);
    if (comments.length > 0)
        node->comment = buffer_move(&comments, builder->arena);
    builder->comments = outer;
    return node;
}

struct node *build_value(struct builder *builder, const struct block *owner,
                         const struct socket *socket, const json_t *part)
{
    const struct block *block = socket_content(socket);
    if (block && !block->is_disabled)
        return build_block(builder, block, socket_form(part));

    if (json_text_at(part, "otherwise")) {
        struct node *number = node_create(builder->arena, NODE_NUMBER, &owner->origin);
        number->text = json_text_at(part, "otherwise");
        return number;
    }
    const char *needs = json_text_at(part, "needs");
    report_error(builder->diagnostics, &owner->origin, "empty-socket", "This block needs %s. %s",
                 needs ? needs : "a value",
                 block ? "Enable the block in its socket, or put in another."
                       : "Drag a block into its empty socket.");
    return node_create(builder->arena, NODE_ERROR, &owner->origin);
}

static void add_stack(struct builder *builder, struct node *sequence, const struct block *first,
                      enum block_form form)
{
    for (const struct block *block = first; block; block = socket_content(&block->next)) {
        if (!block->is_disabled)
            node_add(builder->arena, sequence, build_commented(builder, block, form));
    }
}

struct node *build_stack(struct builder *builder, const struct block *first, enum block_form form)
{
    struct node *sequence = node_create(builder->arena, NODE_SEQUENCE, NULL);
    add_stack(builder, sequence, first, form);
    return sequence;
}

static void report_loose(struct builder *builder, const struct block *block, enum block_form form)
{
    static const char *const homes[] = {
        [FORM_VALUE] = "a socket",
        [FORM_FILL] = "the “filled with” socket of an array",
        [FORM_PARAMETER] = "a kernel or function, under “takes”",
        [FORM_CASE] = "a switch",
        [FORM_FIELD] = "a record",
    };
    report_warning(builder->diagnostics, &block->origin, "loose-block",
                   "This block is loose, so it does nothing. Put it in %s, or delete it.",
                   homes[form]);
}

static void hoist_constants(struct arena *arena, struct program *program)
{
    struct list statements = program->host->operands;
    program->host->operands = (struct list){0};
    list_foreach (struct node *node, &statements) {
        bool is_constant = node->symbol && node->symbol->role == ROLE_CONSTANT;
        bool is_layout = node->symbol && node->symbol->role == ROLE_LAYOUT;
        node_add(arena,
                 is_constant ? program->constants
                 : is_layout ? program->layouts
                             : program->host,
                 node);
    }
}

static struct node *home_of(const struct program *program, const struct node *definition)
{
    switch (definition->kind) {
    case NODE_KERNEL:
        return program->kernels;
    case NODE_FUNCTION:
        return program->functions;
    case NODE_RECORD:
        return program->records;
    default:
        return program->preamble;
    }
}

struct program front_build(struct arena *arena, const struct catalogue *catalogue,
                           const struct list *stacks, struct diagnostics *diagnostics)
{
    struct builder builder = {.arena = arena, .catalogue = catalogue, .diagnostics = diagnostics};
    struct program program = {0};
    struct node **sequences[] = {&program.preamble,
                                 &program.records,
                                 &program.constants,
                                 &program.layouts,
                                 &program.globals,
                                 &program.host,
                                 &program.kernels,
                                 &program.functions,
                                 &program.instances[SIDE_HOST],
                                 &program.instances[SIDE_DEVICE]};
    for (size_t i = 0; i < COUNT_OF(sequences); i++)
        *sequences[i] = node_create(arena, NODE_SEQUENCE, NULL);
    declare_records(&builder, stacks);
    list_foreach (const struct block *block, stacks) {
        const struct block_type *type = catalogue_block_type(catalogue, block->origin.type);
        if (!type || type->form == FORM_STATEMENT) {
            add_stack(&builder, program.host, block, FORM_STATEMENT);
        } else if (block->is_disabled) {
            continue;
        } else if (type->form != FORM_DEFINITION) {
            report_loose(&builder, block, type->form);
        } else {
            struct node *definition = build_commented(&builder, block, FORM_DEFINITION);
            if (definition->kind != NODE_ERROR)
                node_add(arena, home_of(&program, definition), definition);
        }
    }
    hoist_constants(arena, &program);
    return program;
}
