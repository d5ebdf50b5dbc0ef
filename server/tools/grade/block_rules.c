// Which blocks a lesson asks for, and which it rules out.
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

struct list blocks_in_use(struct compilation *compilation)
{
    struct arena *arena = &compilation->arena;
    const struct program *program = &compilation->program;
    struct reach reach = {.arena = arena};
    node_walk(program->host, note_routine, &reach);
    for (size_t i = 0; i < reach.routines.count; i++)
        node_walk(reach.routines.items[i], note_routine, &reach);
    struct map unused = {0};
    const struct node *routines[] = {program->kernels, program->functions};
    for (size_t i = 0; i < COUNT_OF(routines); i++) {
        node_foreach (struct node *routine, routines[i]) {
            const struct origin *origin = routine->origin;
            if (!map_get_at(&reach.origins, origin))
                map_set_at(arena, &unused, origin, origin);
        }
    }
    struct list blocks = {0};
    list_foreach (const struct block *top, &compilation->stacks) {
        const struct block_type *type =
            catalogue_block_type(compilation->catalogue, top->origin.type);
        if (type && (type->form == FORM_STATEMENT || type->form == FORM_DEFINITION) &&
            !map_get_at(&unused, &top->origin))
            blocks_flatten(arena, &blocks, top);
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
    list_foreach (const struct block_rule *rule, &rubric->rules) {
        for (size_t j = 0; !unknown && j < rule->types.count; j++)
            unknown = is_known(rule->types.items[j], catalogue) ? NULL : rule->types.items[j];
        list_foreach (const struct field *field, &rule->fields) {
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
    list_foreach (const struct field *field, &rule->fields)
        buffer_printf(&text, " (%s = %s)", field->name, field->text);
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

static void refuse_shortcut(const struct map *offered, const struct origin *origin,
                            struct compilation *compilation)
{
    const struct block_type *type = catalogue_block_type(compilation->catalogue, origin->type);
    bool is_shortcut = type && type->from_pack;
    for (size_t i = 0; !is_shortcut && i < COUNT_OF(shortcuts); i++)
        is_shortcut = type_matches(shortcuts[i], origin->type);
    if (is_shortcut && !map_get(offered, origin->type))
        report_error(&compilation->diagnostics, origin, "lesson-rule",
                     "The lesson is to be solved without this block.");
}

// Even in a kernel that never runs, raw text is compiled, so its macros could rewrite the others.
// It reports nothing after an error.
static void refuse_raw(const struct map *offered, const struct node *code,
                       struct compilation *compilation)
{
    if (compilation->diagnostics.error_count > 0)
        return;
    if (code->kind == NODE_RAW && code->origin && code->origin->type)
        refuse_shortcut(offered, code->origin, compilation);
    for (size_t i = 0; i < node_count(code); i++)
        refuse_raw(offered, node_at(code, i), compilation);
}

void block_rules_apply(const struct rubric *rubric, const struct map *offered,
                       const struct list *blocks, struct compilation *compilation)
{
    for (size_t i = 0; i < rubric->rules.count; i++)
        apply_rule(rubric->rules.items[i], compilation->catalogue, blocks,
                   &compilation->diagnostics);
    list_foreach (const struct block *block, blocks)
        refuse_shortcut(offered, &block->origin, compilation);
    refuse_raw(offered, compilation->program.kernels, compilation);
    refuse_raw(offered, compilation->program.instances[SIDE_DEVICE], compilation);
}
