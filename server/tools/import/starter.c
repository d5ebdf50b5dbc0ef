// Makes the blocks of the starter host from its plan: the sizes, the other parameters, the arrays,
// the tests of the sizes, the launches, and a print of the results.
#include "tools/import/starter.h"

#include "tools/import/formulas.h"

#include <math.h>

struct builder {
    struct translator *t;
    struct starter *starter;
    struct sizing *sizing;
    struct stack parameters, inputs, outputs, launches;
    struct map declared, parts, printed; // by name
    struct list results;                 // the arrays that a kernel may write
};

static bool is_new(struct builder *builder, const char *name)
{
    bool is_known = map_get(&builder->declared, name);
    map_set(builder->t->arena, &builder->declared, name, name);
    return !is_known;
}

// Of a lane or a field. Kernels that have the same parameter share it.
static const char *part_name(struct builder *builder, const char *wanted)
{
    const struct size_name *known = map_get(&builder->sizing->made_up, wanted);
    if (!map_get(&builder->parts, wanted))
        map_set(builder->t->arena, &builder->parts, wanted,
                known ? known->name : fresh_name(builder->t, wanted));
    return map_get(&builder->parts, wanted);
}

// The blocks give the slowest dimension first, as a buffer's shape does, and a launch gives it
// last.
static struct draft *shape_block(struct builder *builder, const struct size_shape *shape,
                                 bool is_of_launch)
{
    struct draft *sizes[MAX_RANK] = {0};
    for (int i = 0; i < shape->rank; i++)
        sizes[is_of_launch ? shape->rank - 1 - i : i] =
            formula_block(builder->t, builder->sizing, shape->sizes[i]);
    return shape_from(builder->t, sizes, shape->rank);
}

static void declare_sizes(struct builder *builder)
{
    struct translator *t = builder->t;
    list_foreach (const struct size_name *size, &builder->sizing->names) {
        const char *name = arena_text(t->arena, size->name);
        is_new(builder, name);
        stack_push(&builder->parameters,
                   block_of(t,
                            size->follows_inputs ? "size_declare NAME= TYPE= VALUE"
                                                 : "parameter_declare NAME= TYPE= VALUE",
                            name, size->type->name,
                            formula_block(t, builder->sizing, size->value)));
        starter_note(t, builder->starter, builder->parameters.last, size->doubt,
                     scalar_doubt(t, builder->sizing, size));
    }
}

static bool only_guards(const struct syntax *parameter)
{
    bool guards = parameter->uses.count > 0;
    for (size_t i = 0; guards && i < parameter->uses.count; i++) {
        const struct syntax *user = syntax_user(parameter->uses.items[i]);
        while (syntax_is(user, "CStyleCastExpr"))
            user = syntax_user(user);
        guards = operator_info(user->op)->precedence == PRECEDENCE_ORDER &&
                 !syntax_is_loop(syntax_user(user));
    }
    return guards;
}

// In a launch of a fixed size, a scalar that bounds the work-items lets all of them through.
static long double default_value(const struct builder *builder, const struct sized_launch *launch,
                                 const struct syntax *parameter)
{
    if (parameter->c.type->kind != TYPE_INTEGER)
        return 1;
    long double size = only_guards(parameter) ? poly_value(launch->items.sizes[0]) : 1;
    for (int d = launch->items.rank; d-- > 0;) {
        const struct size_name *bound = size_lone_name(builder->sizing, launch->bounds[d]);
        if (bound && text_equal(bound->name, parameter->block_name))
            size = poly_value(launch->items.sizes[d]);
    }
    return !isnan(size) && type_holds(parameter->c.type, size) ? size : 1;
}

// A parameter is one number, so a vector or a record is made of several.
static struct draft *settable(struct builder *builder, const char *name, const struct c_type *type,
                              long double value)
{
    struct translator *t = builder->t;
    struct list parts = {0};
    if (type_is_number(type->type)) {
        if (is_new(builder, name))
            stack_push(&builder->parameters,
                       block_of(t, "parameter_declare NAME= TYPE= VALUE", name, type->type->name,
                                number_block(t, value)));
        return block_of(t, "var_get VAR=", name);
    }
    bool is_vector = type->type->kind == TYPE_VECTOR;
    size_t count = type->record ? type->record->children.count : (size_t)type->type->lanes;
    for (size_t i = 0; i < count; i++) {
        const struct syntax *field = type->record ? syntax_at(type->record, i) : NULL;
        if (field && (!syntax_is(field, "FieldDecl") || field->c.type->kind == TYPE_ARRAY))
            continue;
        const char *part = field        ? arena_printf(t->arena, "%s_%s", name, field->name)
                           : count <= 4 ? arena_printf(t->arena, "%s_%c", name, "xyzw"[i])
                                        : arena_printf(t->arena, "%s_s%zx", name, i);
        list_add(t->arena, &parts,
                 settable(builder, part_name(builder, part),
                          field ? &field->c : &(struct c_type){.type = type->type->element}, 1));
    }
    struct draft *whole =
        block_of(t, is_vector ? "vector_make TYPE=" : "record_new RECORD=", type->type->name);
    draft_plug_all(whole, is_vector ? "PART" : "ARG", &parts);
    return whole;
}

static bool may_be_written(const struct syntax *parameter)
{
    const char *type = syntax_type_text(parameter);
    bool is_written = parameter->c.type->is_writable;
    for (size_t i = 0; parameter->c.is_pointer && i < parameter->uses.count; i++) {
        const struct syntax *user = syntax_user(parameter->uses.items[i]);
        while (syntax_is(user->parent, "MemberExpr") ||
               syntax_is(user->parent, "ExtVectorElementExpr"))
            user = user->parent;
        is_written |= syntax_may_write(user);
    }
    return is_written && !text_starts_with(type, "const ") && parameter->c.space != SPACE_CONSTANT;
}

// Bytes or numbers stand for what a pointer leads to, if the blocks have no such type.
static size_t elements_per_item(const struct syntax *parameter)
{
    size_t count = parameter->opaque_type ? parameter->c.target_size : parameter->c.row_length;
    return count > 0 ? count : 1;
}

static const struct poly *in_elements(const struct builder *builder, const struct poly *items,
                                      const struct syntax *parameter)
{
    return poly_scale(builder->sizing->arena, items, elements_per_item(parameter), 0);
}

static void declare_array(struct builder *builder, const struct syntax *parameter,
                          struct sized_buffer *buffer)
{
    struct translator *t = builder->t;
    const struct type *type = parameter->c.type;
    bool is_image = type->kind == TYPE_IMAGE;
    if (buffer->is_open && !is_image)
        buffer->shape.sizes[0] = in_elements(builder, buffer->shape.sizes[0], parameter);
    // A file that is dropped on the editor goes to the first array that has none.
    struct stack *arrays = buffer->is_input ? &builder->inputs : &builder->outputs;
    stack_push(arrays,
               block_of(t, "array_declare ROLE= NAME= TYPE= SHAPE FILL",
                        !buffer->is_open ? "sized_input"
                        : is_image       ? "input"
                                         : "flat_input",
                        parameter->block_name,
                        is_image                 ? pixel_type(parameter)->name
                        : parameter->opaque_type ? "uchar"
                                                 : type->element->name,
                        shape_block(builder, &buffer->shape, false), block_of(t, "fill_zeros")));
    const char *doubt = buffer_doubt(t, buffer);
    starter_note(t, builder->starter, arrays->last, buffer->doubt,
                 doubt || !buffer->is_input ? doubt
                                            : parameter_doubt(t, builder->sizing, parameter));
}

static struct draft *array_for(struct builder *builder, const struct syntax *parameter)
{
    struct translator *t = builder->t;
    const char *name = parameter->block_name;
    struct sized_buffer *buffer = sizing_buffer(builder->sizing, name);
    if (is_new(builder, name))
        declare_array(builder, parameter, buffer);
    if (may_be_written(parameter) && !map_get(&builder->printed, name)) {
        map_set(t->arena, &builder->printed, name, name);
        list_add(t->arena, &builder->results, block_of(t, "array_whole ARRAY=", name));
    }
    bool is_flattened = buffer->shape.rank > 1 && parameter->c.is_pointer;
    return block_of(t, is_flattened ? "array_row_by_row ARRAY=" : "array_whole ARRAY=", name);
}

// `size` is the length of a local list, or what a scalar is in this launch; or null.
static struct draft *argument_for(struct builder *builder, const struct sized_launch *launch,
                                  const struct syntax *parameter, const struct poly *size)
{
    struct translator *t = builder->t;
    const struct c_type *type = &parameter->c;
    const struct poly *group = size_volume(builder->sizing, &launch->group);
    if (type->is_pointer && type->space == SPACE_LOCAL && (!size || poly_equal(size, group)))
        size = in_elements(builder, group, parameter);
    if (size)
        return formula_block(t, builder->sizing, size);
    if (type->is_pointer || type->type->kind == TYPE_IMAGE)
        return array_for(builder, parameter);
    if (type->type == &type_sampler)
        return block_of(t, "sampler EDGE=sampler_pixels_edge FILTER=sampler_nearest");
    const struct draft *last = builder->parameters.last;
    long double value = default_value(builder, launch, parameter);
    struct draft *argument = settable(builder, parameter->block_name, type, value);
    if (builder->parameters.last != last && value == 1 && type_is_number(type->type))
        starter_note(t, builder->starter, builder->parameters.last, DOUBT_UNTOLD,
                     parameter_doubt(t, builder->sizing, parameter));
    return argument;
}

static void add_launch(struct builder *builder, const struct syntax *kernel,
                       const struct sized_launch *launch)
{
    struct translator *t = builder->t;
    struct list arguments = {0};
    list_foreach (const struct syntax *child, &kernel->children) {
        if (syntax_is(child, "ParmVarDecl"))
            list_add(t->arena, &arguments,
                     argument_for(builder, launch, child, launch->arguments[arguments.count]));
    }
    struct draft *block = block_of(
        t, "kernel_launch FIT= KERNEL= ITEMS GROUP", launch->rounds_up ? "AT_LEAST" : "EXACTLY",
        kernel->name, shape_block(builder, &launch->items, true),
        launch->group.rank > 0 ? shape_block(builder, &launch->group, true)
                               : block_of(t, "group_automatic"));
    draft_plug_all(block, "ARG", &arguments);
    starter_note(t, builder->starter, block, launch->doubt, launch_doubt(t, launch));
    stack_push(&builder->launches, block);
}

static struct draft *requirement(struct builder *builder, const struct size_condition *condition)
{
    struct translator *t = builder->t;
    struct draft *value = formula_block(t, builder->sizing, condition->value);
    struct draft *limit = formula_block(t, builder->sizing, condition->limit);
    struct draft *test =
        condition->divides
            ? operator_block(t, OP_EQUAL, operator_block(t, OP_REMAINDER, value, limit),
                             number_block(t, condition->remainder))
            : operator_block(t, OP_LESS_EQUAL, value, limit);
    return block_of(t, "require CONDITION MESSAGE", test,
                    block_of(t, "text TEXT=", condition_message(t, builder->sizing, condition)));
}

struct stack starter_host(struct translator *t, struct starter *starter, struct sizing *sizing)
{
    struct builder builder = {.t = t, .starter = starter, .sizing = sizing};
    t->current = NULL;
    declare_sizes(&builder);
    for (size_t i = 0; i < starter->kernels.count; i++)
        add_launch(&builder, starter->kernels.items[i], sizing->launches.items[i]);
    struct stack host = builder.parameters;
    list_foreach (const struct size_condition *condition, &sizing->conditions)
        stack_push(&host, requirement(&builder, condition));
    stack_append(&host, builder.inputs);
    stack_append(&host, builder.outputs);
    stack_append(&host, builder.launches);
    if (builder.results.count > 0) {
        stack_push(&host, block_of(t, "array_print_short"));
        draft_plug_all(host.last, "ARRAY", &builder.results);
    }
    return host;
}
