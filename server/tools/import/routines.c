// Kernels and functions: their parameters, attributes and bodies.
#include "tools/import/translator.h"

bool is_kernel(const struct syntax *node)
{
    // Clang 21 renamed the attribute.
    return node->definition == node && (syntax_attribute(node, "OpenCLKernelAttr") ||
                                        syntax_attribute(node, "DeviceKernelAttr"));
}

struct list kernel_names(const struct syntax_tree *tree)
{
    struct list names = {0};
    list_foreach (const struct syntax *node, &tree->own) {
        if (is_kernel(node))
            list_add(tree->arena, &names, arena_text(tree->arena, node->name));
    }
    return names;
}

static struct c_type result_type(const struct translator *t, const struct syntax *routine)
{
    const char *type = syntax_type_text(routine);
    return c_type_parse(t->tree, arena_copy(t->arena, type, strcspn(type, "(")));
}

void name_routine(struct translator *t, struct syntax *routine)
{
    const struct list *namesakes = map_get(&t->tree->declarations, routine->name);
    bool is_overload = false;
    for (size_t i = 0; i < namesakes->count && namesakes->items[i] != routine; i++) {
        const struct syntax *other = namesakes->items[i];
        is_overload |= other->definition == other;
    }
    if (routine->refusal)
        return;
    // The blocks cannot call a kernel, so its callers get a function with the same body.
    if (is_kernel(routine) && routine->uses.count > 0)
        routine->block_name = fresh_name(t, arena_printf(t->arena, "%s_body", routine->name));
    else
        routine->block_name = is_overload ? fresh_name(t, routine->name) : routine->name;
}

// A buffer of a type that has no block is taken as bytes, and raw text casts it back.
static void make_opaque(struct translator *t, struct syntax *parameter)
{
    const char *type = syntax_type_text(parameter);
    if (syntax_is_written(parameter) || strchr(type, '(') || !strchr(type, '*'))
        lacks_type(t, parameter);
    parameter->opaque_type =
        t->failure ? NULL : arena_copy(t->arena, type, (size_t)(strrchr(type, '*') + 1 - type));
}

static struct draft *buffer_parameter(struct translator *t, struct syntax *parameter)
{
    const struct type *type = parameter->c.type;
    if (type == &type_error)
        make_opaque(t, parameter);
    enum space space = t->is_kernel ? parameter->c.space : SPACE_GLOBAL;
    parameter->array_rank = parameter->project_rank > 0 ? parameter->project_rank : 1;
    return block_of(t,
                    space == SPACE_LOCAL      ? "kernel_local_parameter NAME= TYPE="
                    : space == SPACE_CONSTANT ? "kernel_constant_parameter NAME= TYPE= RANK="
                                              : "kernel_array_parameter NAME= TYPE= RANK=",
                    parameter->block_name,
                    type == &type_error ? "uchar" : type_field(t, type->element),
                    spell_number(t, parameter->array_rank, &type_int));
}

static struct draft *parameter_block(struct translator *t, struct syntax *parameter)
{
    const struct type *type = parameter->c.type;
    const char *name = parameter->block_name;
    parameter->array_rank = 0;
    if (type == &type_error && !(parameter->c.is_pointer && t->is_kernel))
        lacks_type(t, parameter);
    if (parameter->c.is_pointer && (t->is_kernel || parameter->project_rank > 0))
        return buffer_parameter(t, parameter);
    if (type->kind == TYPE_POINTER)
        return block_of(t, "pointer_parameter NAME= TYPE=", name, type_field(t, type->element));
    if (type->kind == TYPE_IMAGE)
        return block_of(t, "image_parameter RANK= NAME= TYPE= ACCESS=", type->rank == 2 ? "2" : "3",
                        name, pixel_type(parameter)->name, type->is_writable ? "WRITE" : "READ");
    if (type == &type_sampler)
        return block_of(t, "sampler_parameter NAME=", name);
    return block_of(t, "kernel_value_parameter NAME= TYPE=", name, type_field(t, type));
}

// The text of one argument of an attribute.
static const char *argument_text(const struct syntax_tree *tree, const struct syntax *attribute,
                                 int index)
{
    const struct tokens *tokens = &tree->unit->tokens;
    size_t close = tokens_closing(tokens, attribute->first + 1);
    for (size_t first = attribute->first + 2, end = first;; first = ++end) {
        while (end < close && !token_is(&tokens->items[end], ","))
            end++;
        if (index-- == 0 || end >= close)
            return tokens_join(tree->arena, tokens, first, end);
    }
}

static long double hinted_size(const struct syntax_tree *tree, const struct syntax *attribute,
                               int dimension)
{
    struct syntax *sample = map_get(&tree->samples, argument_text(tree, attribute, dimension));
    return sample ? syntax_value(tree, sample, 0) : 0;
}

long double required_group_size(const struct syntax_tree *tree, const struct syntax *kernel,
                                int dimension)
{
    const struct syntax *attribute = syntax_attribute(kernel, "ReqdWorkGroupSizeAttr");
    return attribute ? hinted_size(tree, attribute, dimension) : 0;
}

static struct draft *group_hint(struct translator *t, const struct syntax *attribute)
{
    int rank = t->routine->launch_rank > 0 ? t->routine->launch_rank : 1;
    for (int dimension = 0; dimension < MAX_RANK; dimension++) {
        long double size = hinted_size(t->tree, attribute, dimension);
        if (size == 0)
            return give_up(t, "No block stands for this attribute.").block;
        rank = size > 1 && dimension >= rank ? dimension + 1 : rank;
    }
    struct draft *sizes[MAX_RANK] = {0};
    for (int dimension = 0; dimension < rank; dimension++)
        sizes[rank - 1 - dimension] = size_block(t, argument_text(t->tree, attribute, dimension),
                                                 hinted_size(t->tree, attribute, dimension));
    return block_of(t, "kernel_group_hint HINT= SHAPE",
                    syntax_is(attribute, "ReqdWorkGroupSizeAttr") ? "reqd_work_group_size"
                                                                  : "work_group_size_hint",
                    shape_from(t, sizes, rank));
}

static void add_attributes(struct translator *t, struct stack *body)
{
    for (size_t i = 0; t->is_kernel && i < t->routine->attributes.count; i++) {
        const struct syntax *attribute = t->routine->attributes.items[i];
        if (strstr(attribute->kind, "WorkGroupSize"))
            stack_push(body, group_hint(t, attribute));
        if (!syntax_is(attribute, "VecTypeHintAttr"))
            continue;
        struct c_type hint = c_type_parse(t->tree, argument_text(t->tree, attribute, 0));
        stack_push(body, block_of(t, "kernel_type_hint TYPE=", type_field(t, hint.type)));
    }
}

// An array knows its size, so that needs a variable only for raw text, or to be changed.
static void add_size(struct translator *t, struct stack *body, struct syntax *size)
{
    size->block_name = size->stays_in_place || syntax_is_written(size) ? size->name : NULL;
    if (size->block_name)
        stack_push(body, block_of(t, "var_declare TYPE=int NAME= VALUE", size->name,
                                  block_of(t, "array_size QUERY= ARRAY=", size->size_query,
                                           size->size_of)));
}

static struct stack read_parameters(struct translator *t, struct stack *body)
{
    struct stack parameters = {0};
    for (size_t i = 0; i < t->routine->children.count; i++) {
        struct syntax *parameter = syntax_at(t->routine, i);
        if (parameter->size_of)
            add_size(t, body, parameter);
        if (!syntax_is(parameter, "ParmVarDecl") || parameter->size_of)
            continue;
        parameter->block_name = *parameter->name ? parameter->name : fresh_name(t, "ignored");
        take_own_comments(t, parameter->last);
        add_block(t, &parameters, parameter_block(t, parameter));
        if (!parameter->opaque_type)
            add_hints(t, body, parameter);
        if (parameter->array_rank == 0 || parameter->opaque_type || !syntax_is_written(parameter))
            continue;
        // An array stays where it is, so a pointer takes over its name.
        stack_push(body, block_of(t, "pointer_declare NAME= VALUE", parameter->name,
                                  block_of(t, "array_whole ARRAY=", parameter->name)));
        parameter->array_rank = 0;
    }
    return parameters;
}

static void add_routine(struct translator *t, struct syntax *routine, bool as_kernel)
{
    const struct type *result = result_type(t, routine).type;
    if (result->kind == TYPE_POINTER)
        give_up(t, "A function made of blocks cannot return a pointer.");
    t->routine = routine;
    t->is_kernel = as_kernel;
    struct draft *block = as_kernel
                              ? block_of(t, "kernel_define NAME=", routine->name)
                              : block_of(t, "function_define NAME= TYPE=", routine->block_name,
                                         type_field(t, result));
    attach_comments(t, block);
    struct stack body = {0};
    add_attributes(t, &body);
    draft_plug_stack(block, "PARAMETERS", read_parameters(t, &body).first);
    if (t->failure)
        return;
    take_own_comments(t, syntax_last(routine)->first);
    attach_comments(t, block);
    add_body(t, &body, syntax_last(routine));
    // In C, a function may end without a value as long as nothing uses that.
    if (routine->lacks_return) {
        const char *name = fresh_name(t, "no_result");
        stack_push(&body, block_of(t, "var_unset NAME= TYPE=", name, result->name));
        stack_push(&body, block_of(t, "function_return VALUE", block_of(t, "var_get VAR=", name)));
    }
    draft_plug_stack(block, "BODY", body.first);
    take_own_comments(t, routine->last);
    attach_comments(t, block);
    block->defines = routine;
    if (!t->failure)
        list_add(t->arena, &t->definitions, block);
}

void define_routine(struct translator *t, struct syntax *routine)
{
    size_t cursor = t->cursor;
    add_routine(t, routine, is_kernel(routine));
    if (is_kernel(routine) && routine->uses.count > 0 && !t->failure) {
        t->cursor = cursor;
        add_routine(t, routine, false);
    }
}
