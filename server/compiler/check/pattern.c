// What each pattern asks of its arrays and its formula. The runtime tests their sizes.
#include "compiler/check/checker.h"

#include "compiler/lang/pattern.h"

// A group holds a tile of them in local memory.
enum { MAX_TOTAL_BYTES = 32, MAX_ELEMENT_BYTES = 64 };

static const struct type *check_target(struct checker *checker, struct node *target,
                                       bool may_be_variable)
{
    check_expression(checker, target);
    target->is_changed = true;
    if (target->type->kind == TYPE_ARRAY && place_space(target) == SPACE_CONSTANT)
        refuse_constant_memory(checker, target);
    else if (target->type->kind != TYPE_ARRAY &&
             !(may_be_variable && type_is_storable(target->type)))
        refuse_type(checker, target, "an array");
    else if (target->type->kind != TYPE_ARRAY)
        require_changeable(checker, target);
    return element_type(target);
}

// Numbers convert as in an assignment, and a test counts as 0 or 1.
static void require_fit(struct checker *checker, struct node *source, const struct type *wanted,
                        bool converts)
{
    const struct type *type = element_type(source);
    bool is_number = type_is_number(type) || type == &type_bool;
    if (type == &type_error || wanted == &type_error || type == wanted)
        return;
    if (!converts || !is_number || !type_is_number(wanted))
        refuse(checker, source, "type-mismatch",
               "These are values of %s, but the pattern needs values of %s.", type->name,
               wanted->name);
    else if (type->kind == TYPE_REAL && wanted->kind == TYPE_INTEGER)
        warn_about(checker, source, "lossy-conversion",
                   "These values of %s lose their fractions in %s. Use a target of %s.", type->name,
                   wanted->name, type->name);
}

static void require_small(struct checker *checker, struct node *node, size_t most)
{
    if (node->type != &type_error && type_size(element_type(node)) > most)
        refuse(checker, node, "bad-size", "This pattern takes elements of up to %zu bytes.", most);
}

static void require_rank(struct checker *checker, struct node *array, int least, int most)
{
    if (array->type != &type_error && (array->type->rank < least || array->type->rank > most))
        refuse_type(checker, array, least == most ? "a matrix" : "a list or a matrix");
}

static void check_map(struct checker *checker, struct node *node)
{
    const struct type *type = check_target(checker, pattern_target(node), false);
    check_source(checker, pattern_source(node), type);
    require_fit(checker, pattern_source(node), type, true);
}

static void check_start(struct checker *checker, struct node *node, const struct type *type)
{
    // It is the host's to work out, once.
    if (pattern_has(node, PATTERN_START))
        check_value(checker, pattern_start(node), type);
}

static void check_total(struct checker *checker, struct node *node)
{
    struct node *formula = pattern_formula(node);
    const struct type *type =
        check_target(checker, pattern_target(node), node->mode->algorithm == ALGORITHM_REDUCE);
    check_source(checker, pattern_source(node), type);
    require_fit(checker, pattern_source(node), type, true);
    require_small(checker, pattern_target(node), MAX_TOTAL_BYTES);
    check_start(checker, node, type);
    if (formula->kind == NODE_RULE)
        check_formula_rule(checker, formula, (const struct type *[]){type, type}, type);
    else if (type->kind == TYPE_RECORD)
        refuse(checker, pattern_target(node), "type-mismatch",
               "Records have no sum, product or order. Use the block that takes a formula.");
}

static void require_counts(struct checker *checker, struct node *target)
{
    const struct type *type = element_type(target);
    if (type != &type_error && type != &type_int && type != &type_uint)
        refuse(checker, target, "type-mismatch", "Counts go into int or uint, but this holds %s.",
               type->name);
}

static void check_filter(struct checker *checker, struct node *node)
{
    const struct type *type = check_source(checker, pattern_source(node), NULL);
    require_fit(checker, pattern_source(node), check_target(checker, pattern_target(node), false),
                true);
    check_formula_rule(checker, pattern_formula(node), &type, &type_bool);
    check_target(checker, pattern_second_target(node), true);
    require_counts(checker, pattern_second_target(node));
}

static void check_histogram(struct checker *checker, struct node *node)
{
    struct node *rule = pattern_formula(node);
    const struct type *type = check_source(checker, pattern_source(node), NULL);
    check_target(checker, pattern_target(node), false);
    require_counts(checker, pattern_target(node));
    if (check_formula_rule(checker, rule, &type, NULL) != &type_bool) {
        require_whole_number(checker, rule_value(rule));
        rule->type = rule_value(rule)->type;
    }
}

// The target gets the source's own elements.
static const struct type *check_copy(struct checker *checker, struct node *target,
                                     struct node *source)
{
    check_pattern_array(checker, source);
    require_fit(checker, source, check_target(checker, target, false), false);
    return element_type(source);
}

static void check_sort(struct checker *checker, struct node *node)
{
    struct node *rule = pattern_formula(node);
    const struct type *type = check_copy(checker, pattern_target(node), pattern_source(node));
    require_small(checker, pattern_target(node), MAX_ELEMENT_BYTES);
    if (!type_is_number(check_formula_rule(checker, rule, &type, NULL))) {
        refuse_type(checker, rule_value(rule), "a number");
        rule->type = &type_error;
    }
    if (pattern_has(node, PATTERN_SECOND_TARGET))
        check_copy(checker, pattern_second_target(node), pattern_second_source(node));
}

static void check_transpose(struct checker *checker, struct node *node)
{
    check_copy(checker, pattern_target(node), pattern_source(node));
    require_small(checker, pattern_target(node), MAX_ELEMENT_BYTES);
    require_rank(checker, pattern_target(node), 2, 2);
    require_rank(checker, pattern_source(node), 2, 2);
}

static void check_stencil(struct checker *checker, struct node *node)
{
    struct node *source = pattern_source(node);
    const struct type *type = check_pattern_array(checker, source);
    check_formula_rule(checker, pattern_formula(node), &type,
                       check_target(checker, pattern_target(node), false));
    require_rank(checker, source, 1, 2);
    if (type->kind == TYPE_RECORD && node->mode->variant == VARIANT_ZERO)
        refuse_type(checker, source, "an array of numbers or vectors");
}

static void check_product(struct checker *checker, struct node *node)
{
    const struct type *type = check_target(checker, pattern_target(node), false);
    struct node *sources[] = {pattern_source(node), pattern_second_source(node)};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        check_pattern_array(checker, sources[i]);
        require_fit(checker, sources[i], type, true);
        require_rank(checker, sources[i], 2, 2);
    }
    require_rank(checker, pattern_target(node), 2, 2);
    if (!type_is_number(type))
        refuse_type(checker, pattern_target(node), "a matrix of numbers");
    check_start(checker, node, type);
    if (pattern_formula(node)->kind == NODE_RULE)
        check_formula_rule(checker, pattern_formula(node),
                           (const struct type *[]){type, type, type}, type);
}

void check_pattern(struct checker *checker, struct node *node)
{
    static void (*const checks[])(struct checker *, struct node *) = {
        [ALGORITHM_MAP] = check_map,
        [ALGORITHM_REDUCE] = check_total,
        [ALGORITHM_SCAN] = check_total,
        [ALGORITHM_FILTER] = check_filter,
        [ALGORITHM_HISTOGRAM] = check_histogram,
        [ALGORITHM_SORT] = check_sort,
        [ALGORITHM_TRANSPOSE] = check_transpose,
        [ALGORITHM_STENCIL] = check_stencil,
        [ALGORITHM_PRODUCT] = check_product,
    };
    if (!require_host(checker, node, "Work-items cannot start other work-items."))
        return;
    checker->device_is_used = true;
    checks[node->mode->algorithm](checker, node);
    bool is_sound = true;
    for (size_t i = 0; i < node_count(node); i++)
        is_sound &= !pattern_has(node, i) || node_at(node, i)->type != &type_error;
    if (!is_sound)
        discard(checker, node);
}
