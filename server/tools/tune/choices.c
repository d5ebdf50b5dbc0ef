// What a project leaves open, and the program that it becomes with other values.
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

// A node that tuning can change, as it is before checking.
struct open_site {
    struct node *node;
    const struct origin *origin;
    bool is_loop;
    const struct list *numbers; // null unless it is a number
    const char *text;
    const struct symbol *owner; // the name that a number is the value of, or null
};

static bool is_from_block(const struct node *node, const char *type_prefix)
{
    return node->origin && node->origin->type && text_starts_with(node->origin->type, type_prefix);
}

static void add_sites(struct arena *arena, struct list *sites, struct node *node,
                      const struct node *parent)
{
    bool is_loop = node->kind == NODE_PARALLEL && is_from_block(node, "parallel_for");
    bool is_launch = node->kind == NODE_LAUNCH && is_from_block(node, "kernel_launch");
    if (is_loop || is_launch || node->choices) {
        struct open_site *site = arena_alloc(arena, sizeof *site);
        *site = (struct open_site){
            node,       node->origin,
            is_loop,    node->choices,
            node->text, parent && parent->kind == NODE_DECLARE ? parent->symbol : NULL};
        list_add(arena, sites, site);
    }
    node_foreach (struct node *operand, node)
        add_sites(arena, sites, operand, node);
}

// The blocks of a pack's function all take the id of its use, and no edit can reach them.
static bool is_from_pack(const struct node *function)
{
    const struct node *body = routine_body(function);
    const struct origin *inner = node_count(body) > 0 ? node_first(body)->origin : NULL;
    return inner && text_equal(inner->id, function->origin->id);
}

// The same project gives the same order, so a place in this list stands in for an id, which a
// block may lack.
static void collect_sites(struct compilation *compilation, void *sites)
{
    const struct program *program = &compilation->program;
    struct node *code[] = {program->constants, program->records, program->host, program->kernels};
    for (size_t i = 0; i < COUNT_OF(code); i++)
        add_sites(&compilation->arena, sites, code[i], NULL);
    for (size_t i = 0; i < node_count(program->functions); i++) {
        if (!is_from_pack(node_at(program->functions, i)))
            add_sites(&compilation->arena, sites, node_at(program->functions, i), NULL);
    }
}

static enum status check_afresh(const struct tuning *tuning, struct compilation *compilation,
                                void (*adjust)(struct compilation *, void *), void *context)
{
    const struct compilation *project = tuning->project;
    compilation_init(compilation,
                     project->overlay.base ? project->overlay.base : project->catalogue);
    compilation->diagnostics.language = project->diagnostics.language;
    compilation->adjust = adjust;
    compilation->adjust_context = context;
    enum status status =
        compilation_check(compilation, buffer_text(tuning->xml), tuning->xml->length);
    compilation->adjust = NULL;
    compilation->adjust_context = NULL;
    const struct list *settings = &tuning->run->settings;
    for (size_t i = 0; status == STATUS_OK && i < settings->count; i++)
        status = settings_apply(compilation, settings->items[i]);
    return status;
}

// ---- Finding them

static bool is_set(const struct tuning *tuning, const char *name)
{
    const struct list *settings = &tuning->run->settings;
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

static struct choice *new_choice(struct tuning *tuning, enum choice_kind kind, const char *name,
                                 const struct origin *origin, size_t site)
{
    struct choice *choice = arena_alloc(&tuning->project->arena, sizeof *choice);
    *choice = (struct choice){kind, keep(tuning, name), keep(tuning, origin->id), site, {0}};
    return choice;
}

static bool is_same_text_or_number(const char *left, const char *right)
{
    long double a = 0;
    long double b = 0;
    return text_equal(left, right) ||
           (literal_parse(left, &a) && literal_parse(right, &b) && a == b);
}

static void add_value(struct tuning *tuning, struct choice *choice, struct choice_value value)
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
static void add_choice(struct tuning *tuning, const struct choice *choice)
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

static void find_layouts(struct tuning *tuning, const struct compilation *compilation)
{
    const struct node *layouts = compilation->program.layouts;
    for (size_t i = 0; i < node_count(layouts) && tuning->choices.count < MAX_CANDIDATES; i++) {
        const struct symbol *parameter = node_at(layouts, i)->symbol;
        if (is_set(tuning, parameter->name))
            continue;
        struct origin origin = find_layout_block(&compilation->stacks, parameter->name);
        struct choice *choice = new_choice(tuning, CHOICE_LAYOUT, parameter->name, &origin, 0);
        add_value(tuning, choice, (struct choice_value){.text = layout_name(parameter->layout)});
        for (enum layout layout = 0; layout < LAYOUT_COUNT; layout++)
            add_value(tuning, choice, (struct choice_value){.text = layout_name(layout)});
        add_choice(tuning, choice);
    }
}

static void find_number(struct tuning *tuning, const struct open_site *site, size_t index)
{
    const struct symbol *owner = site->owner;
    if (owner && owner->role == ROLE_PARAMETER && is_set(tuning, owner->name))
        return;
    struct choice *choice =
        new_choice(tuning, CHOICE_NUMBER, owner ? owner->name : NULL, site->origin, index);
    add_value(tuning, choice, (struct choice_value){.text = site->text});
    for (size_t i = 0; i < site->numbers->count; i++)
        add_value(tuning, choice, (struct choice_value){.text = site->numbers->items[i]});
    add_choice(tuning, choice);
}

static void add_group_size(struct tuning *tuning, struct choice *choice, int rank, const int *sizes)
{
    struct choice_value value = {.text = rank == 0 ? "any" : "", .rank = rank};
    for (int axis = 0; axis < rank; axis++) {
        value.sizes[axis] = sizes[axis];
        value.text = arena_printf(&tuning->project->arena, "%s%s%d", value.text,
                                  axis > 0 ? "x" : "", sizes[axis]);
    }
    add_value(tuning, choice, value);
}

static bool is_plain_size(const struct node *size)
{
    return size->kind == NODE_NUMBER && !size->choices && type_holds(&type_int, size->value);
}

// A kernel may count on the size that its launch gives. A parallel loop cannot, so a size that
// an earlier tuning gave it is open still.
static void find_group(struct tuning *tuning, const struct open_site *site, size_t index,
                       const struct node *launch)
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
    add_group_size(tuning, choice, (int)node_count(group), sizes);
    int rank = items->type->rank;
    for (size_t i = 0; i < COUNT_OF(group_sizes[0]) && group_sizes[rank - 1][i][0] > 0; i++)
        add_group_size(tuning, choice, rank, group_sizes[rank - 1][i]);
    add_choice(tuning, choice);
}

struct launches {
    struct arena *arena;
    struct map by_origin;
};

static void note_launch(struct node *node, void *context)
{
    struct launches *launches = context;
    if (node->kind == NODE_LAUNCH && node->origin)
        map_set_at(launches->arena, &launches->by_origin, node->origin, node);
}

enum status tuning_find_choices(struct tuning *tuning, struct compilation *compilation)
{
    struct list sites = {0};
    enum status status = check_afresh(tuning, compilation, collect_sites, &sites);
    if (status != STATUS_OK)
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
            find_group(tuning, site, i, launch);
    }
    return STATUS_OK;
}

// ---- Applying them

static void set_group(struct arena *arena, const struct open_site *site,
                      const struct choice_value *value)
{
    struct node *group = node_create(arena, NODE_SHAPE, site->origin);
    for (int axis = 0; axis < value->rank; axis++) {
        struct node *size = node_create(arena, NODE_NUMBER, site->origin);
        size->text = arena_printf(arena, "%d", value->sizes[axis]);
        node_add(arena, group, size);
    }
    if (!site->is_loop) {
        node_set(site->node, LAUNCH_GROUP, group);
        return;
    }
    struct node *shape = parallel_shape(site->node);
    struct node *grouped = node_create(arena, NODE_GROUPED, site->origin);
    node_add(arena, grouped, shape->kind == NODE_GROUPED ? grouped_shape(shape) : shape);
    node_set(site->node, PARALLEL_SHAPE, node_add(arena, grouped, group));
}

struct picking {
    const struct list *choices;
    const size_t *picks;
};

// It makes the program that the same edits in the blocks would.
static void apply_picks(struct compilation *compilation, void *context)
{
    const struct picking *picking = context;
    struct list sites = {0};
    collect_sites(compilation, &sites);
    for (size_t i = 0; i < picking->choices->count; i++) {
        const struct choice *choice = picking->choices->items[i];
        const struct choice_value *value = choice->values.items[picking->picks[i]];
        if (picking->picks[i] == 0 || choice->kind == CHOICE_LAYOUT || choice->site >= sites.count)
            continue;
        const struct open_site *site = sites.items[choice->site];
        if (choice->kind == CHOICE_NUMBER)
            site->node->text = value->text;
        else
            set_group(&compilation->arena, site, value);
    }
}

enum status tuning_check(const struct tuning *tuning, const struct candidate *candidate,
                         struct compilation *compilation)
{
    struct picking picking = {&tuning->choices, candidate->picks};
    enum status status = check_afresh(tuning, compilation, apply_picks, &picking);
    for (size_t i = 0; status == STATUS_OK && i < tuning->choices.count; i++) {
        const struct choice *choice = tuning->choices.items[i];
        const struct choice_value *value = choice->values.items[candidate->picks[i]];
        if (choice->kind == CHOICE_LAYOUT)
            status = settings_apply(
                compilation, arena_printf(&compilation->arena, "%s=%s", choice->name, value->text));
    }
    return status;
}
