// Apply leaves the host alone, so it warns where an edit changes the launch or the shapes that a
// kernel is written for. It asks the starter host's inference about both versions.
#include "tools/import/edit.h"

#include "base/text_file.h"
#include "tools/import/formulas.h"

#include <math.h>
#include <string.h>

struct needs {
    struct sizing sizing;
    const struct sized_launch *launch;
    bool lacks_scalars; // so its formulas have names that mean nothing to the host
};

static const char *make_up(void *context, const char *wanted)
{
    struct needs *needs = context;
    needs->lacks_scalars |= !text_starts_with(wanted, "group");
    return arena_text(needs->sizing.arena, wanted);
}

static void infer(struct needs *needs, struct compilation *project, const struct node *kernel)
{
    needs->sizing =
        (struct sizing){.arena = &project->arena, .fresh_name = make_up, .context = needs};
    sizing_start(&needs->sizing, &project->program);
    needs->launch = sizing_add_launch(&needs->sizing, kernel);
    sizing_infer(&needs->sizing);
}

static bool has_parameter(const struct node *kernel, const char *name)
{
    node_foreach (const struct node *parameter, routine_parameters(kernel)) {
        if (text_equal(parameter->symbol->name, name))
            return true;
    }
    return false;
}

// A new name is no new size.
static void follow_renames(const struct node *before, const struct node *after)
{
    const struct node *old = routine_parameters(before);
    const struct node *new = routine_parameters(after);
    for (size_t i = 0; i < node_count(old) && i < node_count(new); i++) {
        struct symbol *parameter = node_at(old, i)->symbol;
        const char *name = node_at(new, i)->symbol->name;
        if (!has_parameter(after, parameter->name) && !has_parameter(before, name))
            parameter->name = name;
    }
}

static void warn(struct translator *t, const struct node *launch, const char *message)
{
    struct origin origin = origin_copy(t->arena, launch->origin);
    origin.line = 0;
    report_warning(t->diagnostics, &origin, "guessed-size", "%s", message);
}

static void compare_launches(struct translator *t, struct needs *before, struct needs *after,
                             const struct node *launch)
{
    const char *old = formulas_text(t, &before->sizing, &before->launch->items);
    const char *new = formulas_text(t, &after->sizing, &after->launch->items);
    int rank = launch_items(launch)->type->rank;
    bool lacks_dimension = after->launch->rank > rank && before->launch->rank <= rank;
    if (lacks_dimension ||
        (!before->lacks_scalars && !after->lacks_scalars && !text_equal(old, new)))
        warn(t, launch,
             translate_printf(t->diagnostics,
                              "The kernel now seems to need the global size “%s”, and no longer "
                              "“%s”, but this launch is as it was. Change it, or import the kernel "
                              "again.",
                              new, old));
}

static void compare_buffers(struct translator *t, struct needs *before, struct needs *after,
                            const struct node *launch)
{
    list_foreach (const struct sized_buffer *buffer, &after->sizing.buffers) {
        const struct sized_buffer *known = sizing_buffer(&before->sizing, buffer->name);
        if (buffer->is_open || after->lacks_scalars ||
            (known && (known->is_open || before->lacks_scalars)))
            continue;
        // An index past a fixed size is an error of the run.
        if (!isnan(size_value(&after->sizing, size_volume(&after->sizing, &buffer->shape))))
            continue;
        const char *shape = formulas_text(t, &after->sizing, &buffer->shape);
        if (known ? !text_equal(shape, formulas_text(t, &before->sizing, &known->shape))
                  : buffer->shape.rank > 1)
            warn(t, launch,
                 translate_printf(t->diagnostics,
                                  "The kernel now uses “%s” with the size “%s”, which the host's "
                                  "array may not have. Change that array, or import the kernel "
                                  "again.",
                                  buffer->name, shape));
    }
}

// One that takes matrices, or asks an array for its size, follows the host by itself.
static bool is_plain_c(const struct node *kernel)
{
    node_foreach (const struct node *parameter, routine_parameters(kernel)) {
        const struct type *type = parameter->symbol->type;
        if (type->kind == TYPE_ARRAY && type->rank > 1)
            return false;
    }
    return !node_contains_kind(kernel, NODE_QUERY);
}

static const struct node *kernel_of_block(const struct program *program, const struct node *other)
{
    node_foreach (const struct node *kernel, program->kernels) {
        if (kernel->origin && text_equal(kernel->origin->id, other->origin->id))
            return kernel;
    }
    return NULL;
}

static bool is_changed(const struct edit *edit, const struct node *kernel)
{
    list_foreach (const struct edit_item *item, &edit->items) {
        if (item->is_changed && item->origin && text_equal(item->origin->id, kernel->origin->id))
            return true;
    }
    return false;
}

static bool check(struct compilation *project, const struct edit *edit, const char *xml)
{
    compilation_init(project, edit->compilation->catalogue);
    const char *bytes = text_file_encode(&project->arena, xml);
    return compilation_check(project, bytes, strlen(bytes)) == STATUS_OK;
}

void edit_warn_of_sizes(const struct edit *edit, struct translator *t, const char *edited)
{
    struct compilation old;
    struct compilation new;
    bool are_sound = check(&old, edit, edit->project);
    are_sound &= check(&new, edit, edited);
    for (size_t i = 0; are_sound && i < node_count(new.program.kernels); i++) {
        const struct node *kernel = node_at(new.program.kernels, i);
        const struct list *launches = &kernel->symbol->launches;
        const struct node *earlier =
            kernel->origin && kernel->origin->id && launches->count > 0 && is_changed(edit, kernel)
                ? kernel_of_block(&old.program, kernel)
                : NULL;
        if (!earlier || !is_plain_c(earlier) || !is_plain_c(kernel))
            continue;
        struct needs before = {0};
        struct needs after = {0};
        follow_renames(earlier, kernel);
        infer(&before, &old, earlier);
        infer(&after, &new, kernel);
        compare_launches(t, &before, &after, launches->items[0]);
        compare_buffers(t, &before, &after, launches->items[0]);
    }
    compilation_finish(&old);
    compilation_finish(&new);
}
