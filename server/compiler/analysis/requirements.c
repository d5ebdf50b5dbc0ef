#include "compiler/analysis/requirements.h"

#include "base/buffer.h"
#include "compiler/lang/raw_text.h"

#include <string.h>

struct finder {
    struct arena *arena;
    struct requirements found;
};

// `name` is null if only the running program knows it.
static void note_device_choice(struct requirements *found, const char *name)
{
    bool is_second = found->chosen_device && !text_equal(found->chosen_device, name);
    found->chooses_device_as_it_runs |= !name || is_second;
    found->chosen_device = found->chooses_device_as_it_runs ? NULL : name;
}

static const char *device_name(const struct node *choice)
{
    if (node_count(choice) == 0)
        return choice->text;
    return chosen_device(choice)->kind == NODE_TEXT ? chosen_device(choice)->text : NULL;
}

// A pack's menu may complete a word of its text, as in bcl::${THINGS}_count.
static const char *with_menu_choices(struct arena *arena, const struct node *raw)
{
    struct buffer text = {0};
    const char *rest = raw->text;
    for (const char *at = NULL; raw->source && (at = raw_next_hole(rest));) {
        size_t index = raw_hole_index(raw->source, at);
        const struct raw_hole *hole = raw->source->holes.items[index];
        const struct node *filling = node_at(raw, index);
        bool is_menu = hole->kind == HOLE_CODE && filling->kind == NODE_RAW;
        buffer_add(&text, rest, (size_t)(at - rest));
        buffer_add_text(&text, is_menu ? filling->text : "_");
        rest = strchr(at, '}') + 1;
    }
    buffer_add_text(&text, rest);
    return buffer_move(&text, arena);
}

static void read_raw_text(struct finder *finder, const char *text)
{
    struct requirements *found = &finder->found;
    const struct {
        const char *mention;
        bool *fact;
    } signs[] = {
        {"#pragma omp", &found->uses_threads},
        {"bcl::launch", &found->has_kernels},
        {"bcl::pattern::", &found->has_kernels},
        {"bcl::kernel_limit", &found->has_kernels},
        {"bcl::add_build_options", &found->has_build_options},
        {"bcl::device_count", &found->reaches_any_device},
        {"bcl::device_text", &found->reaches_any_device},
        {"bcl::device_number", &found->reaches_any_device},
        {"bcl::device_has_extension", &found->reaches_any_device},
        {"bcl::platform_", &found->reaches_any_device},
        {"bcl::Queue", &found->reaches_any_device},
        {"clGetDeviceIDs", &found->reaches_any_device},
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        *signs[i].fact |= raw_after(text, signs[i].mention) != NULL;

    for (const char *at = text; (at = raw_after(at, "#include"));) {
        at += strspn(at, " \t");
        found->includes_own_header |= *at != '<' && !text_starts_with(at, "\"runtime/");
    }
    for (const char *at = text; (at = raw_after(at, "bcl::use_device"));) {
        bool is_literal = text_starts_with(at, "(\"");
        note_device_choice(
            found, is_literal ? arena_copy(finder->arena, at + 2, strcspn(at + 2, "\"")) : NULL);
    }
}

static void visit(struct node *node, void *context)
{
    struct finder *finder = context;
    struct requirements *found = &finder->found;
    found->uses_threads |= node->kind == NODE_THREADS;
    found->has_kernels |= node->symbol && node->symbol->role == ROLE_KERNEL;
    if (node->kind == NODE_CALL) {
        found->has_build_options |= node->builtin->rule == RULE_SET_UP;
        found->reaches_any_device |= node->builtin->reaches_any_device;
    } else if (node->kind == NODE_USE_DEVICE) {
        note_device_choice(found, device_name(node));
    } else if (node->kind == NODE_RAW && !node->is_for_device) {
        read_raw_text(finder, with_menu_choices(finder->arena, node));
    }
}

static void add_local_bytes(struct node *node, void *total)
{
    if ((node->kind != NODE_ARRAY && node->kind != NODE_DECLARE) ||
        node->symbol->space != SPACE_LOCAL || node->symbol->type->kind == TYPE_POINTER)
        return;
    struct items items = field_items(node->symbol);
    if (items.type && type_is_storable(items.type))
        *(size_t *)total += items.count * type_size(items.type);
}

static const char *list_local_bytes(struct arena *arena, const struct program *program)
{
    struct buffer list = {0};
    node_foreach (const struct node *kernel, program->kernels) {
        size_t bytes = 0;
        node_walk(routine_body(kernel), add_local_bytes, &bytes);
        if (bytes > 0)
            buffer_printf(&list, " %s=%zu", kernel->symbol->code_name, bytes);
    }
    return list.length > 0 ? buffer_move(&list, arena) : NULL;
}

struct requirements requirements_find(struct arena *arena, const struct program *program)
{
    struct finder finder = {.arena = arena};
    struct node *host_code[] = {program->preamble, program->globals, program->instances[SIDE_HOST],
                                program->host};
    for (size_t i = 0; i < COUNT_OF(host_code); i++)
        node_walk(host_code[i], visit, &finder);
    finder.found.local_bytes = list_local_bytes(arena, program);
    return finder.found;
}
