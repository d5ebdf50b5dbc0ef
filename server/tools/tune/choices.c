// What a project leaves open.
#include "tools/tune/parts.h"

#include "compiler/lang/literal.h"
#include "compiler/project/block.h"
#include "compiler/settings.h"

// Slowest axis first. The long rows suit a CPU's vectors, and the squares a GPU's caches.
static const int group_sizes[MAX_RANK][8][MAX_RANK] = {
    {{16}, {32}, {64}, {128}, {256}, {512}, {1024}},
    {{8, 8}, {16, 16}, {32, 32}, {32, 8}, {8, 32}, {4, 64}, {1, 64}, {1, 256}},
    {{4, 4, 4}, {8, 8, 8}, {4, 8, 8}, {1, 8, 8}, {1, 16, 16}, {2, 4, 32}, {1, 4, 64}, {1, 1, 256}},
};

bool tuning_is_set(const struct tuning *tuning, const char *name)
{
    const struct list *settings = &tuning->series.model->settings;
    for (size_t i = 0; i < settings->count; i++) {
        if (setting_value(settings->items[i], name))
            return true;
    }
    return false;
}

static const char *keep(struct tuning *tuning, const char *text)
{
    return arena_text(&tuning->project->arena, text);
}

struct choice *new_choice(struct tuning *tuning, enum choice_kind kind, const char *name,
                          const struct origin *origin, size_t site)
{
    struct choice *choice = arena_alloc(&tuning->project->arena, sizeof *choice);
    *choice = (struct choice){.kind = kind,
                              .way = kind == CHOICE_LAYOUT ? SET_BY_FLAG : SET_AT_SITE,
                              .name = keep(tuning, name),
                              .origin = origin_copy(&tuning->project->arena, origin),
                              .field = "VALUE",
                              .site = site};
    return choice;
}

static bool is_same_text_or_number(const char *left, const char *right)
{
    long double a = 0;
    long double b = 0;
    return text_equal(left, right) ||
           (literal_parse(left, &a) && literal_parse(right, &b) && a == b);
}

void add_value(struct tuning *tuning, struct choice *choice, struct choice_value value)
{
    list_foreach (const struct choice_value *known, &choice->values) {
        if (is_same_text_or_number(known->text, value.text))
            return;
    }
    struct choice_value *copy = arena_alloc(&tuning->project->arena, sizeof *copy);
    *copy = value;
    copy->text = keep(tuning, value.text);
    list_add(&tuning->project->arena, &choice->values, copy);
}

// Each choice needs a candidate, so more than that many could never be tried.
void add_choice(struct tuning *tuning, const struct choice *choice)
{
    if (choice->values.count > 1 && tuning->choices.count < MAX_CANDIDATES)
        list_add(&tuning->project->arena, &tuning->choices, choice);
}

// The block that holds a layout parameter's value in a field. Without one, an origin with no id.
static struct origin find_layout_block(const struct list *stacks, const char *name)
{
    for (size_t i = 0; i < stacks->count; i++) {
        for (const struct block *block = stacks->items[i]; block;
             block = socket_content(&block->next)) {
            if (!block->is_disabled && text_equal(block_field(block, "NAME", NULL), name) &&
                field_find(&block->fields, "VALUE"))
                return block->origin;
        }
    }
    return (struct origin){0};
}

struct choice *new_layout_choice(struct tuning *tuning, const struct compilation *compilation,
                                 const struct symbol *parameter)
{
    struct origin origin = find_layout_block(&compilation->stacks, parameter->name);
    struct choice *choice = new_choice(tuning, CHOICE_LAYOUT, parameter->name, &origin, 0);
    add_value(tuning, choice, (struct choice_value){.text = layout_name(parameter->layout)});
    return choice;
}

static void find_layouts(struct tuning *tuning, const struct compilation *compilation)
{
    const struct node *layouts = compilation->program.layouts;
    for (size_t i = 0; i < node_count(layouts) && tuning->choices.count < MAX_CANDIDATES; i++) {
        const struct symbol *parameter = node_at(layouts, i)->symbol;
        if (tuning_is_set(tuning, parameter->name))
            continue;
        struct choice *choice = new_layout_choice(tuning, compilation, parameter);
        for (enum layout layout = 0; layout < LAYOUT_COUNT; layout++)
            add_value(tuning, choice, (struct choice_value){.text = layout_name(layout)});
        add_choice(tuning, choice);
    }
}

static void find_number(struct tuning *tuning, const struct open_site *site, size_t index)
{
    const struct symbol *owner = site->owner;
    if (owner && owner->role == ROLE_PARAMETER && tuning_is_set(tuning, owner->name))
        return;
    struct choice *choice =
        new_choice(tuning, CHOICE_NUMBER, owner ? owner->name : NULL, site->origin, index);
    add_value(tuning, choice, (struct choice_value){.text = site->text});
    for (size_t i = 0; i < site->numbers->count; i++)
        add_value(tuning, choice, (struct choice_value){.text = site->numbers->items[i]});
    add_choice(tuning, choice);
}

const char *group_text(struct arena *arena, const struct choice_value *group)
{
    const char *text = group->rank == 0 ? "any" : "";
    for (int axis = 0; axis < group->rank; axis++)
        text = arena_printf(arena, "%s%s%d", text, axis > 0 ? "x" : "", group->sizes[axis]);
    return text;
}

static void add_group_size(struct tuning *tuning, struct choice *choice, int rank, const int *sizes)
{
    struct choice_value value = {.rank = rank};
    memcpy(value.sizes, sizes, sizeof value.sizes);
    value.text = group_text(&tuning->project->arena, &value);
    add_value(tuning, choice, value);
}

bool is_plain_size(const struct node *size)
{
    return size->kind == NODE_NUMBER && !size->choices && type_holds(&type_int, size->value);
}

// A kernel may count on the size that its launch gives. A parallel loop cannot, so a size that
// an earlier tuning gave it is open still.
static void find_group(struct tuning *tuning, const struct open_site *site, size_t index,
                       const struct node *launch, bool is_only_launch)
{
    const struct node *group = launch_group(launch);
    const struct node *items = launch_items(launch);
    if (group->kind != NODE_SHAPE || (node_count(group) > 0 && !site->is_loop))
        return;
    int sizes[MAX_RANK] = {0};
    for (size_t axis = 0; axis < node_count(group); axis++) {
        if (!is_plain_size(node_at(group, axis)))
            return;
        sizes[axis] = (int)node_at(group, axis)->value;
    }
    bool is_one_task = items->kind == NODE_SHAPE && node_count(items) == 1 &&
                       node_first(items)->is_constant && node_first(items)->value == 1;
    if (is_one_task)
        return;
    const struct symbol *kernel = node_callee(launch);
    struct choice *choice =
        new_choice(tuning, CHOICE_GROUP, kernel->code_name, site->origin, index);
    choice->is_only_launch = is_only_launch;
    choice->is_of_kernel = !site->is_loop;
    add_group_size(tuning, choice, (int)node_count(group), sizes);
    int rank = items->type->rank;
    for (size_t i = 0; i < COUNT_OF(group_sizes[0]) && group_sizes[rank - 1][i][0] > 0; i++)
        add_group_size(tuning, choice, rank, group_sizes[rank - 1][i]);
    add_choice(tuning, choice);
}

struct launches {
    struct arena *arena;
    struct map by_origin;
    struct map counts; // by origin, and by kernel
};

static void note_launch(struct node *node, void *context)
{
    struct launches *launches = context;
    if (node->kind != NODE_LAUNCH || !node->origin)
        return;
    map_set_at(launches->arena, &launches->by_origin, node->origin, node);
    const void *keys[] = {node->origin, node_callee(node)};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        map_set_count_at(launches->arena, &launches->counts, keys[i],
                         map_count_at(&launches->counts, keys[i]) + 1);
}

enum status tuning_find_choices(struct tuning *tuning, struct compilation *compilation,
                                const struct list *lists)
{
    struct list sites = {0};
    enum status status = tuning_check(tuning, compilation, collect_sites, &sites);
    const struct list *settings = &tuning->series.model->settings;
    for (size_t i = 0; status == STATUS_OK && i < settings->count; i++)
        status = settings_apply(compilation, settings->items[i]);
    for (size_t i = 0; status == STATUS_OK && i < lists->count; i++)
        status = tuning_add_list(tuning, compilation, &sites, lists->items[i]);
    if (status != STATUS_OK || lists->count > 0)
        return status;
    find_layouts(tuning, compilation);
    // After lowering, each loop is a launch with a kernel's name, and unused functions are gone.
    status = compilation_emit(compilation);
    if (status != STATUS_OK)
        return status;
    struct launches launches = {.arena = &compilation->arena};
    node_walk(compilation->program.host, note_launch, &launches);
    node_walk(compilation->program.instances[SIDE_HOST], note_launch, &launches);
    for (size_t i = 0; i < sites.count; i++) {
        const struct open_site *site = sites.items[i];
        if (site->numbers)
            find_number(tuning, site, i);
    }
    for (size_t i = 0; i < sites.count; i++) {
        const struct open_site *site = sites.items[i];
        const struct node *launch = map_get_at(&launches.by_origin, site->origin);
        if (launch)
            find_group(tuning, site, i, launch,
                       map_count_at(&launches.counts, site->origin) == 1 &&
                           map_count_at(&launches.counts, node_callee(launch)) == 1);
    }
    return STATUS_OK;
}
