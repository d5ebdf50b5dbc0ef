#include "tools/inspect/launch.h"

enum { MAX_SIZE = INT32_MAX, MAX_ARGUMENTS = 4096 };

// runtime/launcher/launches.cpp writes it. The shapes and the kernel's name follow.
struct header {
    int64_t number, rank;
    int64_t items[MAX_RANK], first[MAX_RANK], group[MAX_RANK];
    int64_t argument_count;
};

static bool are_within(const int64_t *numbers, size_t count, int64_t least)
{
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] < least || numbers[i] > MAX_SIZE)
            return false;
    }
    return true;
}

// The names of a pattern's kernels only start with its own.
const struct node *kernel_named(const struct program *program, const char *name, size_t length)
{
    const struct node *found = NULL;
    size_t longest = 0;
    for (size_t i = 0; i < node_count(program->kernels); i++) {
        const struct symbol *kernel = node_at(program->kernels, i)->symbol;
        size_t own = strlen(kernel->code_name);
        if (own > longest && (kernel->pattern ? own < length : own == length) &&
            memcmp(kernel->code_name, name, own) == 0) {
            found = node_at(program->kernels, i);
            longest = own;
        }
    }
    return found;
}

bool launch_parse(struct launch *launch, struct arena *arena, struct compilation *compilation,
                  const struct event *event)
{
    struct header header;
    *launch = (struct launch){0};
    if (event->text_length < sizeof header)
        return false;
    memcpy(&header, event->text, sizeof header);
    size_t shape_bytes = (size_t)header.argument_count * sizeof *launch->shapes;
    if (header.rank < 1 || header.rank > MAX_RANK || !are_within(header.items, MAX_RANK, 1) ||
        !are_within(header.first, MAX_RANK, 0) || !are_within(header.group, MAX_RANK, 1) ||
        (uint64_t)header.argument_count > MAX_ARGUMENTS ||
        shape_bytes > event->text_length - sizeof header)
        return false;
    launch->number = header.number;
    launch->rank = (int)header.rank;
    memcpy(launch->items, header.items, sizeof header.items);
    memcpy(launch->first, header.first, sizeof header.first);
    memcpy(launch->group, header.group, sizeof header.group);
    launch->origin = writer_origin_at(&compilation->host, event->line, 0);
    launch->argument_count = (size_t)header.argument_count;
    launch->shapes =
        memcpy(arena_alloc(arena, shape_bytes + 1), event->text + sizeof header, shape_bytes);
    for (size_t i = 0; i < launch->argument_count; i++) {
        if (!are_within(launch->shapes[i], MAX_RANK, 0))
            return false;
    }
    size_t used = sizeof header + shape_bytes;
    launch->kernel =
        kernel_named(&compilation->program, event->text + used, event->text_length - used);
    return launch->kernel != NULL;
}

double launch_item_count(const struct launch *launch)
{
    return (double)launch->items[0] * (double)launch->items[1] * (double)launch->items[2];
}

const char *launch_item_name(const struct launch *launch, struct arena *arena, const int64_t *id)
{
    struct buffer name = {0};
    for (int d = 0; d < launch->rank; d++)
        buffer_printf(&name, "%s%lld",
                      d > 0              ? ", "
                      : launch->rank > 1 ? "("
                                         : "",
                      (long long)id[d]);
    buffer_add_text(&name, launch->rank > 1 ? ")" : "");
    return buffer_move(&name, arena);
}

json_t *launch_sizes_to_json(const struct launch *launch, const int64_t *sizes)
{
    json_t *array = json_array();
    for (int d = 0; d < launch->rank; d++)
        json_array_append_new(array, json_integer(sizes[d]));
    return array;
}
