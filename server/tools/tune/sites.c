// The places that tuning can change, and the program that a project becomes with other values
// there.
#include "tools/tune/parts.h"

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
            .node = node,
            .origin = node->origin,
            .is_loop = is_loop,
            .gives_group = is_launch && (launch_group(node)->kind != NODE_SHAPE ||
                                         node_count(launch_group(node)) > 0),
            .numbers = node->choices,
            .text = node->text,
            .owner = parent && parent->kind == NODE_DECLARE ? parent->symbol : NULL,
        };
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
void collect_sites(struct compilation *compilation, void *sites)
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

bool is_tunable_declaration(const struct node *node)
{
    return node->kind == NODE_DECLARE &&
           (node->symbol->role == ROLE_CONSTANT || node->symbol->role == ROLE_PARAMETER ||
            node->symbol->role == ROLE_LAYOUT);
}

struct node *find_declaration(const struct program *program, const char *name)
{
    const struct node *homes[] = {program->constants, program->host, program->layouts};
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        node_foreach (struct node *node, homes[i]) {
            if (is_tunable_declaration(node) && text_equal(node->symbol->name, name))
                return node;
        }
    }
    return NULL;
}

static void set_constant(struct compilation *compilation, const char *name, const char *text)
{
    struct node *declaration = find_declaration(&compilation->program, name);
    bool is_truth = text_equal(text, "true") || text_equal(text, "false");
    struct node *value = node_create(&compilation->arena, is_truth ? NODE_BOOLEAN : NODE_NUMBER,
                                     declaration->origin);
    value->text = text;
    value->value = text_equal(text, "true");
    node_set(declaration, DECLARED_VALUE, value);
}

struct choice_value follower_group(const struct follower *follower,
                                   const struct choice_value *value)
{
    struct choice_value group = follower->group;
    for (int axis = 0; axis < group.rank; axis++) {
        if (follower->axis_follows[axis])
            group.sizes[axis] = value->sizes[0];
    }
    return group;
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
        if (picking->picks[i] == 0)
            continue;
        if (choice->way == SET_IN_CONSTANT)
            set_constant(compilation, choice->name, value->text);
        else if (choice->way == SET_AT_SITE && choice->kind == CHOICE_NUMBER)
            ((struct open_site *)sites.items[choice->site])->node->text = value->text;
        else if (choice->way == SET_AT_SITE)
            set_group(&compilation->arena, sites.items[choice->site], value);
        list_foreach (const struct follower *follower, &choice->followers) {
            struct choice_value group = follower_group(follower, value);
            set_group(&compilation->arena, sites.items[follower->site], &group);
        }
    }
}

enum status tuning_check(const struct tuning *tuning, struct compilation *compilation,
                         void (*adjust)(struct compilation *, void *), void *context)
{
    compilation->adjust = adjust;
    compilation->adjust_context = context;
    enum status status =
        compilation_check(compilation, buffer_text(tuning->xml), tuning->xml->length);
    compilation->adjust = NULL;
    compilation->adjust_context = NULL;
    return status;
}

struct benchmark *tuning_create_benchmark(struct tuning *tuning, const struct candidate *candidate)
{
    struct benchmark *benchmark = benchmark_create(&tuning->series);
    struct arena *arena = &benchmark->compilation.arena;
    struct picking picking = {&tuning->choices, candidate->picks};
    benchmark->status = tuning_check(tuning, &benchmark->compilation, apply_picks, &picking);
    for (size_t i = 0; i < tuning->choices.count; i++) {
        const struct choice *choice = tuning->choices.items[i];
        const struct choice_value *value = choice->values.items[candidate->picks[i]];
        if (choice->way == SET_BY_FLAG && candidate->picks[i] != 0)
            list_add(arena, &benchmark->run.settings,
                     arena_printf(arena, "%s=%s", choice->name, value->text));
    }
    return benchmark;
}
