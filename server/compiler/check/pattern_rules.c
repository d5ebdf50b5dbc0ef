// The formulas of patterns, and the maps that feed them.
#include "compiler/check/checker.h"

#include "compiler/lang/pattern.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_REACH = 16, MAX_NEIGHBOURS = 128 };

const struct type *check_formula_rule(struct checker *checker, struct node *rule,
                                      const struct type *const *names, const struct type *result)
{
    struct surroundings outer = checker->here;
    struct scope scope = scope_open(checker);
    checker->here =
        (struct surroundings){.side = SIDE_DEVICE, .in_parallel = true, .is_nested = true};
    if (node_count(rule) == RULE_NAMES) {
        checker->here.stencil = rule;
        rule->named_type = names[0];
    }
    for (size_t i = RULE_NAMES; i < node_count(rule); i++) {
        struct symbol *symbol = node_at(rule, i)->symbol;
        symbol->type = names[i - RULE_NAMES];
        mark_as_index(symbol, 0);
        scope_declare(checker, symbol);
    }
    struct node *value = rule_value(rule);
    if (result == &type_bool) {
        check_condition(checker, value);
    } else if (result) {
        check_value(checker, value, result);
    } else {
        check_expression(checker, value);
        fit_value(checker, value, value->type == &type_bool ? &type_bool : variable_type(value));
        if (value->type != &type_bool && !type_is_storable(value->type))
            refuse_type(checker, value, "a number, a vector or a record");
    }
    scope_close(checker, &scope);
    checker->here = outer;
    list_add(checker->arena, &checker->formulas, value);
    struct node *body = node_create(checker->arena, NODE_SEQUENCE, NULL);
    note_device_body(checker, (struct device_body){.body = node_add(checker->arena, body, value),
                                                   .is_parallel_loop = true,
                                                   .axes = 1});
    return rule->type = value->type == &type_error ? &type_error : result ? result : value->type;
}

// `answers` has the functions that have been searched, with the block that was found or themselves.
static const struct node *find_id(struct checker *checker, const struct node *node,
                                  struct map *answers)
{
    if (node->kind == NODE_CALL && text_starts_with(node->builtin->name, "get_"))
        return node;
    const struct node *callee = node->kind == NODE_INVOKE ? node_callee(node)->definition : NULL;
    if (callee && !map_get_at(answers, callee)) {
        map_set_at(checker->arena, answers, callee, callee);
        const struct node *inside = find_id(checker, callee, answers);
        map_set_at(checker->arena, answers, callee, inside ? inside : callee);
    }
    const struct node *found = callee && map_get_at(answers, callee) != callee ? node : NULL;
    for (size_t i = 0; !found && i < node_count(node); i++)
        found = find_id(checker, node_at(node, i), answers);
    return found;
}

void check_formulas_are_alike(struct checker *checker)
{
    struct map answers = {0};
    list_foreach (const struct node *formula, &checker->formulas) {
        const struct node *found = find_id(checker, formula, &answers);
        if (found)
            report_error(checker->diagnostics, found->origin, "wrong-place",
                         "A pattern shares out its work as suits the device, so its formula cannot "
                         "ask about work-items. For an element’s place, use “the positions of”.");
    }
}

const struct type *check_pattern_array(struct checker *checker, struct node *node)
{
    check_expression(checker, node);
    if (node->type->kind != TYPE_ARRAY)
        refuse_type(checker, node, "an array");
    return element_type(node);
}

const struct type *check_source(struct checker *checker, struct node *node,
                                const struct type *wanted)
{
    if (node->kind != NODE_MAP)
        return check_pattern_array(checker, node);
    if (map_rule(node)->kind != NODE_RULE) {
        bool ok = check_pattern_array(checker, node_at(node, MAP_SOURCES)) != &type_error;
        return node->type = ok ? &type_int : &type_error;
    }
    const struct type *names[2] = {&type_error, &type_error};
    bool ok = true;
    for (size_t i = 0; i + MAP_SOURCES < node_count(node); i++) {
        names[i] = check_source(checker, node_at(node, MAP_SOURCES + i), NULL);
        ok &= names[i] != &type_error;
    }
    // A number takes the type in which it is wanted.
    const struct type *type = check_formula_rule(checker, map_rule(node), names, NULL);
    struct node *value = rule_value(map_rule(node));
    if (wanted && type_is_number(wanted) && type_is_number(type) && value->is_constant) {
        convert_for_storing(checker, value, wanted);
        type = map_rule(node)->type = value->type;
    }
    return node->type = ok ? type : &type_error;
}

// "up1_left2"
static const char *neighbour_name(struct arena *arena, int row, int column)
{
    const char *rows = row ? arena_printf(arena, "%s%d", row < 0 ? "up" : "down", abs(row)) : "";
    const char *columns =
        column ? arena_printf(arena, "%s%d", column < 0 ? "left" : "right", abs(column)) : "";
    return row || column ? arena_printf(arena, "%s%s%s", rows, row && column ? "_" : "", columns)
                         : "centre";
}

// Each neighbour that a stencil uses becomes one of its rule's names.
void check_neighbour(struct checker *checker, struct node *node)
{
    struct node *rule = checker->here.stencil;
    bool is_near = true;
    node_foreach (struct node *operand, node) {
        check_whole_number(checker, operand);
        is_near &= operand->is_constant && fabsl(operand->value) <= MAX_REACH;
    }
    if (!rule) {
        reject(checker, node, "wrong-place", "This block belongs in the formula of a stencil.");
        return;
    }
    if (!is_near || node_count(rule) > MAX_NEIGHBOURS) {
        reject(checker, node, "not-constant",
               "A stencil takes up to %d neighbours, at fixed distances of up to %d. For others, "
               "use a parallel loop.",
               MAX_NEIGHBOURS, MAX_REACH);
        return;
    }
    const char *name = neighbour_name(checker->arena, (int)neighbour_rows(node)->value,
                                      (int)neighbour_columns(node)->value);
    size_t index = RULE_NAMES;
    while (index < node_count(rule) && !text_equal(node_at(rule, index)->symbol->name, name))
        index++;
    if (index == node_count(rule)) {
        struct node *declaration = node_create(checker->arena, NODE_DECLARE, node->origin);
        declaration->symbol =
            symbol_create(checker->arena, (struct symbol){.role = ROLE_INDEX,
                                                          .name = name,
                                                          .origin = node->origin,
                                                          .type = rule->named_type,
                                                          .side = SIDE_DEVICE,
                                                          .is_generated = true});
        mark_as_index(declaration->symbol, 0);
        declaration->operands = node->operands;
        node_add(checker->arena, rule, declaration);
    }
    *node = (struct node){.kind = NODE_NAME,
                          .origin = node->origin,
                          .type = rule->named_type,
                          .text = name,
                          .symbol = node_at(rule, index)->symbol,
                          .is_value = true};
}
