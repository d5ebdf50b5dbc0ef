// Chooses the sizes of the launch, and declares an array or a parameter for each argument.
#include "tools/import/starter.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum { USUAL_SIZE = 64 };

struct starter {
    struct translator *t;
    const struct launch_plan *plan;
    struct stack host;
    struct list results; // the arrays that the kernel may write
};

bool extent_parse(const char *text, struct extent *extent)
{
    *extent = (struct extent){0};
    for (char *end = NULL; extent->rank < MAX_RANK; text = end + 1) {
        text += strspn(text, " ");
        long size = strtol(text, &end, 10);
        if (!isdigit((unsigned char)*text) || size < 1 || size > 2000000000)
            return false;
        extent->sizes[extent->rank++] = size;
        end += strspn(end, " ");
        if (*end != ',' && *end != 'x')
            return *end == '\0';
    }
    return false;
}

static long double volume_of(const struct extent *extent)
{
    long double volume = 1;
    for (int dimension = 0; dimension < extent->rank; dimension++)
        volume *= extent->sizes[dimension];
    return volume;
}

static bool takes_local_memory(const struct syntax *kernel)
{
    bool found = false;
    for (size_t i = 0; i < kernel->children.count; i++)
        found |= syntax_at(kernel, i)->c.is_pointer && syntax_at(kernel, i)->c.space == SPACE_LOCAL;
    return found;
}

void starter_plan(const struct syntax_tree *tree, struct launch_plan *plan)
{
    static const int usual_groups[MAX_RANK] = {64, 8, 4};
    struct syntax *kernel = plan->kernel;
    struct extent *global = &plan->global;
    struct extent *local = &plan->local;
    bool is_required = required_group_size(tree, kernel, 0) > 0;
    int rank = global->rank > 0 ? global->rank : local->rank > 0 ? local->rank : 1;
    for (int dimension = rank; global->rank == 0 && dimension < MAX_RANK; dimension++)
        rank = required_group_size(tree, kernel, dimension) > 1 ? dimension + 1 : rank;
    // A local list is as long as a group, so that size cannot be left to the driver.
    bool picks_group =
        local->rank == 0 && (is_required || takes_local_memory(kernel) || tree->needs_group);
    for (int dimension = 0; dimension < rank; dimension++) {
        long double usual = dimension == 0 ? USUAL_SIZE : 1;
        long double *group = &local->sizes[dimension];
        if (picks_group)
            *group =
                is_required ? required_group_size(tree, kernel, dimension) : usual_groups[rank - 1];
        while (picks_group && !is_required && global->rank > 0 &&
               fmodl(global->sizes[dimension], *group) != 0)
            --*group;
        if (global->rank == 0)
            global->sizes[dimension] = *group > 0 ? ceill(usual / *group) * *group : usual;
    }
    global->rank = kernel->launch_rank = rank;
    local->rank = picks_group ? rank : local->rank;
}

// The blocks give the slowest dimension first.
static struct draft *shape_block(struct translator *t, const struct extent *extent, int rank)
{
    struct draft *sizes[MAX_RANK] = {0};
    for (int dimension = 0; dimension < rank; dimension++)
        sizes[rank - 1 - dimension] =
            number_block(t, dimension < extent->rank ? extent->sizes[dimension] : 1);
    return shape_from(t, sizes, rank);
}

// A size that only guards the work-items lets all of them through.
static long double default_value(const struct starter *starter, const struct syntax *parameter)
{
    bool only_guards = parameter->uses.count > 0 && parameter->c.type->kind == TYPE_INTEGER;
    for (size_t i = 0; only_guards && i < parameter->uses.count; i++) {
        const struct syntax *user = syntax_user(parameter->uses.items[i]);
        while (syntax_is(user, "CStyleCastExpr"))
            user = syntax_user(user);
        only_guards = operator_info(user->op)->precedence == PRECEDENCE_ORDER &&
                      !syntax_is_loop(syntax_user(user));
    }
    long double size = starter->plan->global.sizes[0];
    return only_guards && type_holds(parameter->c.type, size) ? size : 1;
}

// A parameter is one number, so a vector or a record is made of several.
static struct draft *settable(struct starter *starter, const char *name, const struct c_type *type,
                              long double value)
{
    struct translator *t = starter->t;
    struct list parts = {0};
    if (type_is_number(type->type)) {
        stack_push(&starter->host, block_of(t, "parameter_declare NAME= TYPE= VALUE", name,
                                            type->type->name, number_block(t, value)));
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
                 settable(starter, fresh_name(t, part),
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

static struct draft *array_for(struct starter *starter, const struct syntax *parameter)
{
    struct translator *t = starter->t;
    const struct extent *global = &starter->plan->global;
    const struct type *type = parameter->c.type;
    bool is_image = type->kind == TYPE_IMAGE;
    stack_push(&starter->host,
               block_of(t, "array_declare ROLE= NAME= TYPE= SHAPE FILL",
                        is_image ? "input" : "flat_input", parameter->block_name,
                        is_image                 ? pixel_type(parameter)->name
                        : parameter->opaque_type ? "uchar"
                                                 : type->element->name,
                        is_image
                            ? shape_block(t, global, type->rank)
                            : number_block(t, volume_of(global) * elements_per_item(parameter)),
                        block_of(t, "fill_zeros")));
    if (may_be_written(parameter))
        list_add(t->arena, &starter->results,
                 block_of(t, "array_whole ARRAY=", parameter->block_name));
    return block_of(t, "array_whole ARRAY=", parameter->block_name);
}

static struct draft *argument_for(struct starter *starter, const struct syntax *parameter)
{
    struct translator *t = starter->t;
    const struct c_type *type = &parameter->c;
    if (type->is_pointer && type->space == SPACE_LOCAL)
        return number_block(t, volume_of(&starter->plan->local) * elements_per_item(parameter));
    if (type->is_pointer || type->type->kind == TYPE_IMAGE)
        return array_for(starter, parameter);
    if (type->type == &type_sampler)
        return block_of(t, "sampler EDGE=sampler_pixels_edge FILTER=sampler_nearest");
    return settable(starter, parameter->block_name, type, default_value(starter, parameter));
}

struct stack starter_host(struct translator *t, const struct launch_plan *first_plan)
{
    struct launch_plan *plan = &(struct launch_plan){0};
    *plan = *first_plan;
    if (t->tree->needs_group)
        starter_plan(t->tree, plan);
    struct starter starter = {.t = t, .plan = plan};
    const struct syntax *kernel = plan->kernel;
    struct list arguments = {0};
    t->current = NULL;
    for (size_t i = 0; i < kernel->children.count; i++) {
        if (syntax_is(syntax_at(kernel, i), "ParmVarDecl"))
            list_add(t->arena, &arguments, argument_for(&starter, syntax_at(kernel, i)));
    }
    struct draft *launch =
        block_of(t, "kernel_launch FIT=EXACTLY KERNEL= ITEMS GROUP", kernel->name,
                 shape_block(t, &plan->global, plan->global.rank),
                 plan->local.rank > 0 ? shape_block(t, &plan->local, plan->local.rank)
                                      : block_of(t, "group_automatic"));
    draft_plug_all(launch, "ARG", &arguments);
    stack_push(&starter.host, launch);
    if (starter.results.count > 0) {
        stack_push(&starter.host, block_of(t, "array_print"));
        draft_plug_all(starter.host.last, "ARRAY", &starter.results);
    }
    return starter.host;
}
