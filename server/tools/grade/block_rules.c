#include "tools/grade/block_rules.h"

#include "base/buffer.h"
#include "compiler/project/block.h"

// They do the work for the student, or hide it from the counts. So may any block of a pack.
static const char *const shortcuts[] = {
    "raw_statement",
    "raw_value",
    "raw_definition",
    "pattern_*",
    "image_*",
    "group_copy*",
    "vector_load",
    "vector_store",
    "build_options",
    "buffer_copy_region",
    "kernel_constant_parameter",
};

struct reach {
    struct arena *arena;
    struct list routines;
    struct map symbols, origins; // of those
};

static void note_routine(struct node *node, void *context)
{
    struct reach *reach = context;
    const struct symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
    if (!symbol || (symbol->role != ROLE_KERNEL && symbol->role != ROLE_FUNCTION) ||
        map_get_at(&reach->symbols, symbol))
        return;
    map_set_at(reach->arena, &reach->symbols, symbol, symbol);
    map_set_at(reach->arena, &reach->origins, symbol->definition->origin, symbol);
    list_add(reach->arena, &reach->routines, symbol->definition);
}

static void add_block(struct arena *arena, struct list *blocks, const struct block *first)
{
    for (const struct block *block = first; block; block = socket_content(&block->next)) {
        if (block->is_disabled)
            continue;
        list_add(arena, blocks, block);
        for (size_t i = 0; i < block->sockets.count; i++)
            add_block(arena, blocks, socket_content(block->sockets.items[i]));
    }
}

struct list blocks_in_use(struct arena *arena, const struct catalogue *catalogue,
                          const struct list *stacks, const struct program *program)
{
    struct reach reach = {.arena = arena};
    node_walk(program->host, note_routine, &reach);
    for (size_t i = 0; i < reach.routines.count; i++)
        node_walk(reach.routines.items[i], note_routine, &reach);
    struct map unused = {0};
    const struct node *routines[] = {program->kernels, program->functions};
    for (size_t i = 0; i < COUNT_OF(routines); i++) {
        for (size_t j = 0; j < node_count(routines[i]); j++) {
            const struct origin *origin = node_at(routines[i], j)->origin;
            if (!map_get_at(&reach.origins, origin))
                map_set_at(arena, &unused, origin, origin);
        }
    }
    struct list blocks = {0};
    for (size_t i = 0; i < stacks->count; i++) {
        const struct block *top = stacks->items[i];
        const struct block_type *type = catalogue_block_type(catalogue, top->origin.type);
        if (type && (type->form == FORM_STATEMENT || type->form == FORM_DEFINITION) &&
            !map_get_at(&unused, &top->origin))
            add_block(arena, &blocks, top);
    }
    return blocks;
}

static bool type_matches(const char *pattern, const char *type)
{
    return text_ends_with(pattern, "*") ? strncmp(pattern, type, strlen(pattern) - 1) == 0
                                        : text_equal(pattern, type);
}

static bool is_known(const char *pattern, const struct catalogue *catalogue)
{
    const json_t *categories =
        catalogue ? json_object_get(catalogue_json(catalogue), "categories") : NULL;
    for (size_t i = 0; i < json_array_size(categories); i++) {
        const json_t *blocks = json_object_get(json_array_get(categories, i), "blocks");
        for (size_t j = 0; j < json_array_size(blocks); j++) {
            if (type_matches(pattern, json_text_at(json_array_get(blocks, j), "type")))
                return true;
        }
    }
    return catalogue && is_known(pattern, catalogue->base);
}

static bool has_field(const struct block_rule *rule, const struct catalogue *catalogue,
                      const char *name)
{
    for (size_t i = 0; i < rule->types.count; i++) {
        const struct block_type *type = catalogue_block_type(catalogue, rule->types.items[i]);
        if (!type || map_get(&type->parts, name))
            return true;
    }
    return false;
}

bool block_rules_are_known(const struct rubric *rubric, const struct catalogue *catalogue,
                           const char *path, struct diagnostics *diagnostics)
{
    const char *unknown = NULL;
    for (size_t i = 0; !unknown && i < rubric->toolbox.count; i++) {
        if (!catalogue_block_type(catalogue, rubric->toolbox.items[i]))
            unknown = rubric->toolbox.items[i];
    }
    for (size_t i = 0; i < rubric->rules.count; i++) {
        const struct block_rule *rule = rubric->rules.items[i];
        for (size_t j = 0; !unknown && j < rule->types.count; j++)
            unknown = is_known(rule->types.items[j], catalogue) ? NULL : rule->types.items[j];
        for (size_t j = 0; j < rule->fields.count; j++) {
            const struct field *field = rule->fields.items[j];
            if (!has_field(rule, catalogue, field->name))
                return refuse_lesson(diagnostics, path, "A %s block has no field “%s”.",
                                     (const char *)rule->types.items[0], field->name);
        }
    }
    return !unknown ||
           refuse_lesson(diagnostics, path,
                         "There is no type of block “%s”. `blockcl blocks` lists them.", unknown);
}

static bool rule_counts(const struct block_rule *rule, const struct catalogue *catalogue,
                        const struct block *block)
{
    bool matches = false;
    for (size_t i = 0; !matches && i < rule->types.count; i++)
        matches = type_matches(rule->types.items[i], block->origin.type);
    const struct block_type *type = catalogue_block_type(catalogue, block->origin.type);
    for (size_t i = 0; matches && i < rule->fields.count; i++) {
        const struct field *wanted = rule->fields.items[i];
        const struct field *field = field_find(&block->fields, wanted->name);
        matches = text_equal(wanted->text, field ? field->text : field_default(type, wanted->name));
    }
    return matches;
}

static const char *describe_rule(struct arena *arena, const struct block_rule *rule)
{
    struct buffer text = {0};
    for (size_t i = 0; i < rule->types.count; i++)
        buffer_printf(&text, "%s%s", i > 0 ? ", " : "", (const char *)rule->types.items[i]);
    for (size_t i = 0; i < rule->fields.count; i++) {
        const struct field *field = rule->fields.items[i];
        buffer_printf(&text, " (%s = %s)", field->name, field->text);
    }
    return buffer_move(&text, arena);
}

static void apply_rule(const struct block_rule *rule, const struct catalogue *catalogue,
                       const struct list *blocks, struct diagnostics *diagnostics)
{
    size_t count = 0;
    const struct origin *excess = NULL;
    for (size_t i = 0; !excess && i < blocks->count; i++) {
        const struct block *block = blocks->items[i];
        if (rule_counts(rule, catalogue, block) && ++count > rule->most)
            excess = &block->origin;
    }
    if (!excess && count >= rule->least)
        return;
    const char *types = describe_rule(diagnostics->arena, rule);
    if (rule->message)
        report_error(diagnostics, excess, "lesson-rule", "%.*s", (int)strlen(rule->message),
                     rule->message);
    else if (!excess)
        report_error(diagnostics, NULL, "lesson-rule",
                     "The lesson needs at least %zu of these blocks: %s.", rule->least, types);
    else if (rule->most > 0)
        report_error(diagnostics, excess, "lesson-rule",
                     "The lesson allows at most %zu of these blocks: %s.", rule->most, types);
    else
        report_error(diagnostics, excess, "lesson-rule",
                     "The lesson is to be solved without this block.");
}

static bool is_shortcut(const struct catalogue *catalogue, const char *name)
{
    const struct block_type *type = catalogue_block_type(catalogue, name);
    bool found = type && type->from_pack;
    for (size_t i = 0; !found && i < COUNT_OF(shortcuts); i++)
        found = type_matches(shortcuts[i], name);
    return found;
}

static void refuse_shortcut(const struct map *offered, const struct catalogue *catalogue,
                            const struct origin *origin, struct diagnostics *diagnostics)
{
    if (is_shortcut(catalogue, origin->type) && !map_get(offered, origin->type))
        report_error(diagnostics, origin, "lesson-rule",
                     "The lesson is to be solved without this block.");
}

void block_rules_apply(const struct rubric *rubric, const struct map *offered,
                       const struct catalogue *catalogue, const struct list *blocks,
                       struct diagnostics *diagnostics)
{
    for (size_t i = 0; i < rubric->rules.count; i++)
        apply_rule(rubric->rules.items[i], catalogue, blocks, diagnostics);
    for (size_t i = 0; i < blocks->count; i++)
        refuse_shortcut(offered, catalogue, &((const struct block *)blocks->items[i])->origin,
                        diagnostics);
}

void block_rules_refuse_raw(const struct map *offered, const struct catalogue *catalogue,
                            const struct node *code, struct diagnostics *diagnostics)
{
    if (code->kind == NODE_RAW && code->origin && code->origin->type)
        refuse_shortcut(offered, catalogue, code->origin, diagnostics);
    for (size_t i = 0; diagnostics->error_count == 0 && i < node_count(code); i++)
        block_rules_refuse_raw(offered, catalogue, node_at(code, i), diagnostics);
}
