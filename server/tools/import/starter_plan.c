// Gives size inference the kernels and the user's choices. A global size of plain numbers asks for
// a host that does not follow its files, and that is planned here.
#include "tools/import/starter.h"

#include "tools/import/formulas.h"

#include <math.h>

static const char *choice_for(const struct list *choices, size_t launch, size_t launch_count)
{
    const char *text = choices->count == 0              ? ""
                       : choices->count == launch_count ? choices->items[launch]
                                                        : choices->items[choices->count - 1];
    return text + strspn(text, " ");
}

// The host cannot see a routine's variables, so it may have their names.
static const char *make_fresh(void *context, const char *wanted)
{
    struct translator *t = context;
    const char *name = arena_text(t->arena, wanted);
    const struct list *namesakes = map_get(&t->tree->declarations, name);
    bool is_free = !map_get(&t->names, name) && !map_get(&t->tree->unit->macros, name);
    for (size_t i = 0; namesakes && i < namesakes->count; i++) {
        const struct syntax *other = namesakes->items[i];
        is_free &= syntax_enclosing(other, "FunctionDecl") && !other->is_block_constant &&
                   other->parent->launch_rank == 0;
    }
    if (!is_free)
        return fresh_name(t, name);
    map_set(t->arena, &t->names, name, name);
    return name;
}

static bool can_share(const struct symbol *a, const struct symbol *b)
{
    if (a->type->kind == TYPE_IMAGE && b->type->kind == TYPE_IMAGE)
        return a->type->rank == b->type->rank && a->type->element == b->type->element;
    return type_equal(a->type, b->type) || a->space == SPACE_LOCAL || b->space == SPACE_LOCAL ||
           (type_is_number(a->type) && a->type->kind == b->type->kind);
}

// False after a report.
static bool add_launch(struct translator *t, struct sizing *sizing, const struct node *kernel,
                       struct map *parameters)
{
    node_foreach (const struct node *declaration, routine_parameters(kernel)) {
        const struct symbol *parameter = declaration->symbol;
        const struct symbol *namesake = map_get(parameters, parameter->name);
        if (namesake && !can_share(namesake, parameter)) {
            report_error(
                t->diagnostics, NULL, "type-mismatch",
                "The kernels share what has the same name, but “%s” is %s in one and %s in "
                "“%s”. Rename one of the two.",
                parameter->name, type_phrase(t->diagnostics, namesake->type),
                type_phrase(t->diagnostics, parameter->type), kernel->symbol->name);
            return false;
        }
        if (parameter->space != SPACE_LOCAL)
            map_set(sizing->arena, parameters, parameter->name, parameter);
    }
    sizing_add_launch(sizing, kernel);
    return true;
}

static bool read_size(struct translator *t, struct sizing *sizing, const char *text,
                      const struct map *parameters)
{
    const char *name = arena_copy(t->arena, text, strcspn(text, "= "));
    struct sized_buffer *buffer = sizing_buffer(sizing, name);
    if (!buffer || !strchr(text, '=')) {
        report_error(t->diagnostics, NULL, "unknown-name",
                     "“%s” does not give the size of a buffer that is launched. Write a buffer's "
                     "name, “=” and its size, such as m=h,w.",
                     text);
        return false;
    }
    if (!formulas_parse(t->diagnostics, sizing, strchr(text, '=') + 1, &buffer->shape))
        return false;
    buffer->is_given = true;
    for (int axis = 0; axis < buffer->shape.rank; axis++) {
        if (size_lone_name(sizing, buffer->shape.sizes[axis]))
            size_lone_name(sizing, buffer->shape.sizes[axis])->is_taken = true;
    }
    const struct type *type = ((const struct symbol *)map_get(parameters, name))->type;
    if (type->kind != TYPE_IMAGE || type->rank == buffer->shape.rank)
        return true;
    report_error(t->diagnostics, NULL, "launch-size", "The image “%s” needs %d sizes.", name,
                 type->rank);
    return false;
}

static bool read_launch(struct translator *t, struct sizing *sizing, struct sized_launch *launch,
                        const char *global, const char *local)
{
    if ((*global && !formulas_parse(t->diagnostics, sizing, global, &launch->items)) ||
        (*local && !formulas_parse(t->diagnostics, sizing, local, &launch->group)))
        return false;
    bool is_even = launch->items.rank == launch->group.rank;
    for (int d = 0; is_even && formulas_are_plain(global) && d < launch->group.rank; d++)
        is_even = !(fmodl(poly_value(launch->items.sizes[d]),
                          size_value(sizing, launch->group.sizes[d])) > 0);
    if (is_even || !*global || !*local)
        return true;
    report_error(t->diagnostics, NULL, "launch-size",
                 "The local size must have as many dimensions as the global size, and divide it "
                 "in each.");
    return false;
}

static bool read_choices(struct translator *t, const struct starter *starter,
                         const struct program *program, struct sizing *sizing)
{
    const struct host_choices *choices = starter->choices;
    size_t count = starter->kernels.count;
    struct map parameters = {0};
    bool ok = true;
    list_foreach (const struct syntax *wanted, &starter->kernels) {
        node_foreach (const struct node *kernel, program->kernels)
            ok = ok && (!text_equal(kernel->symbol->name, wanted->name) ||
                        add_launch(t, sizing, kernel, &parameters));
    }
    if (ok && count > 1 &&
        ((choices->globals.count > 1 && choices->globals.count != count) ||
         (choices->locals.count > 1 && choices->locals.count != count))) {
        report_error(t->diagnostics, NULL, "launch-size",
                     "Give one global or local size for all the kernels, or one for each.");
        return false;
    }
    for (size_t i = 0; ok && i < count; i++)
        ok = read_launch(t, sizing, sizing->launches.items[i],
                         choice_for(&choices->globals, i, count),
                         choice_for(&choices->locals, i, count));
    list_foreach (const char *size, &choices->sizes)
        ok = ok && read_size(t, sizing, size, &parameters);
    return ok;
}

static bool takes_local_memory(const struct node *kernel)
{
    bool found = false;
    node_foreach (const struct node *parameter, routine_parameters(kernel))
        found |= parameter->symbol->space == SPACE_LOCAL;
    return found;
}

// The checker finds the groups of a launch of plain numbers, unless the host needs their size.
static void fix_group(struct translator *t, struct sizing *sizing, struct sized_launch *launch)
{
    static const int usual_groups[MAX_RANK] = {64, 8, 4};
    if (node_hint(launch->kernel, HINT_REQUIRED_GROUP))
        return;
    bool needs_size = takes_local_memory(launch->kernel) || t->tree->needs_group;
    if (launch->doubt == DOUBT_GROUP && !needs_size)
        launch->doubt = DOUBT_NONE;
    launch->group.rank = needs_size ? launch->items.rank : 0;
    for (int d = 0; d < launch->group.rank; d++) {
        int size = usual_groups[launch->items.rank - 1];
        while (fmodl(poly_value(launch->items.sizes[d]), size) != 0)
            size--;
        launch->group.sizes[d] = poly_constant(sizing->arena, size);
    }
}

// Each buffer has an element for each work-item. The exception is one that a kernel loops over,
// since its size has nothing to do with the launch.
static void fix_buffers(struct sizing *sizing, const struct sized_launch *launch)
{
    const struct node *parameters = routine_parameters(launch->kernel);
    for (size_t i = 0; i < node_count(parameters); i++) {
        const struct symbol *parameter = node_at(parameters, i)->symbol;
        struct sized_buffer *buffer = sizing_buffer(sizing, parameter->name);
        struct size_name *scalar = map_get(&sizing->by_name, parameter->name);
        launch->arguments[i] = NULL;
        if (scalar && scalar->doubt)
            *scalar =
                (struct size_name){scalar->name, scalar->kind, scalar->type, .poly = scalar->poly};
        if (!buffer || buffer->is_given || (launch->is_strided && !buffer->follows_launch))
            continue;
        struct size_shape shape = size_per_work_item(sizing, launch, parameter);
        if (buffer->is_open && poly_value(size_volume(sizing, &buffer->shape)) >
                                   poly_value(size_volume(sizing, &shape)))
            shape = buffer->shape;
        *buffer = (struct sized_buffer){buffer->name, shape, .is_open = true,
                                        .is_input = buffer->is_input, .follows_launch = true};
    }
}

static void fix_launches(struct translator *t, const struct starter *starter, struct sizing *sizing)
{
    size_t count = sizing->launches.count;
    bool all_are_plain = true;
    for (size_t i = 0; i < count; i++)
        all_are_plain &= formulas_are_plain(choice_for(&starter->choices->globals, i, count));
    for (size_t i = 0; i < count; i++) {
        struct sized_launch *launch = sizing->launches.items[i];
        launch->rounds_up &= !formulas_are_plain(choice_for(&starter->choices->globals, i, count));
        if (!all_are_plain)
            continue;
        if (!*choice_for(&starter->choices->locals, i, count))
            fix_group(t, sizing, launch);
        if (t->tree->needs_group || launch->doubt == DOUBT_REBOUND)
            launch->doubt = DOUBT_NONE;
        fix_buffers(sizing, launch);
        sizing->conditions.count = 0;
    }
}

bool starter_plan(struct translator *t, struct starter *starter, const struct program *program,
                  struct sizing *sizing)
{
    sizing->fresh_name = make_fresh;
    sizing->context = t;
    sizing_start(sizing, program);
    starter->is_refused = !read_choices(t, starter, program, sizing);
    if (starter->is_refused)
        return false;
    sizing_infer(sizing);
    fix_launches(t, starter, sizing);
    sizing_order_names(sizing);
    // A kernel's hint of its groups has as many sizes as its launch.
    for (size_t i = 0; i < starter->kernels.count; i++) {
        struct syntax *kernel = starter->kernels.items[i];
        const struct sized_launch *launch = sizing->launches.items[i];
        int rank = launch->items.rank;
        t->must_repeat |=
            rank > kernel->launch_rank && node_contains_kind(launch->kernel, NODE_HINT);
        kernel->launch_rank = rank > kernel->launch_rank ? rank : kernel->launch_rank;
    }
    return true;
}
