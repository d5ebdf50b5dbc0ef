// What the tags of each pattern's template stand for.
#include "compiler/lower/pattern_lowering.h"

#include "runtime/common/pattern_sizes.h"

#include <ctype.h>

static void add_part(struct pattern_lowering *state, struct pattern_part part)
{
    struct pattern_part *copy = arena_alloc(state->lowering->arena, sizeof *copy);
    *copy = part;
    list_add(state->lowering->arena, &state->pattern->parts, copy);
}

static void add_formula(struct pattern_lowering *state, const char *name, struct node *formula)
{
    node_add(state->lowering->arena, routine_body(state->kernel->definition), formula);
    add_part(state, (struct pattern_part){name, .formula = formula});
}

static void add_type(struct pattern_lowering *state, const char *name, const struct type *type)
{
    add_part(state, (struct pattern_part){name, .type = type});
}

static void add_number(struct pattern_lowering *state, const char *name, int number)
{
    add_part(state, (struct pattern_part){
                        name, .word = arena_printf(state->lowering->arena, "%d", number)});
}

static void add_array(struct pattern_lowering *state, const char *name, size_t operand,
                      size_t *count)
{
    if (!pattern_has(state->node, operand))
        return;
    add_part(state, (struct pattern_part){name, .symbol = pass_to_pattern(
                                                    state, node_at(state->node, operand), NULL)});
    ++*count;
}

// The index arithmetic of these kernels has the sizes built in.
_Static_assert(SORT_GPU_DIGIT_BITS == 4, "rewrite sort.cl to match");
_Static_assert(PATTERN_LARGEST_GROUP == 256 && PATTERN_SMALLEST_GROUP == 64 &&
                   PRODUCT_GPU_EACH == 64 && PRODUCT_CPU_WIDTH == 64 && PRODUCT_DEPTH_STEP == 16,
               "rewrite product.cl to match");

static void add_sizes(struct pattern_lowering *state, const struct type *element)
{
    add_part(state, (struct pattern_part){"group_size", .word = PATTERN_GROUP_MACRO});
    add_number(state, "map_each", MAP_EACH);
    add_number(state, "reduce_each", REDUCE_EACH);
    add_number(state, "scan_ways", SCAN_WAYS);
    add_number(state, "each_key", tile_elements_each(type_size(element)));
    add_number(state, "gpu_digits", 1 << SORT_GPU_DIGIT_BITS);
    add_number(state, "cpu_digits", 1 << SORT_CPU_DIGIT_BITS);
    add_number(state, "side", transpose_tile_side(type_size(element)));
    add_number(state, "smallest_side", TRANSPOSE_SMALLEST_SIDE);
    add_number(state, "sector", TRANSPOSE_SECTOR);
    add_number(state, "cpu_height", PRODUCT_CPU_HEIGHT);
}

static struct node *call_with_arguments(struct pattern_lowering *state, const struct node *rule,
                                        const char *role)
{
    struct list arguments = {0};
    for (size_t i = RULE_NAMES; i < node_count(rule); i++)
        list_add(state->lowering->arena, &arguments,
                 make_argument(state, arguments.count + 1, node_at(rule, i)->symbol->type));
    return call_rule(state, rule, role, &arguments);
}

static struct node *apply_operator(struct pattern_lowering *state, enum reduction reduction,
                                   const struct type *type)
{
    struct lowering *lowering = state->lowering;
    struct node *a = make_argument(state, 1, type);
    struct node *b = make_argument(state, 2, type);
    if (reduction == REDUCTION_ADD || reduction == REDUCTION_MULTIPLY)
        return make_operation(lowering, reduction == REDUCTION_ADD ? OP_ADD : OP_MULTIPLY, a, b);
    struct node *call = make_call(lowering, reduction == REDUCTION_MIN ? "min" : "max", a);
    call->overload = builtin_overload(call->builtin, type_lane(type)->kind);
    call->type = type;
    return node_add(lowering->arena, call, b);
}

// The value that the operator leaves any other as it is with.
static const char *identity_of(struct arena *arena, enum reduction reduction,
                               const struct type *lane)
{
    bool is_min = reduction == REDUCTION_MIN;
    if (!is_min && reduction != REDUCTION_MAX)
        return reduction == REDUCTION_ADD ? "0" : "1";
    if (lane->kind == TYPE_REAL)
        return is_min ? "INFINITY" : "-INFINITY";
    if (!is_min && !lane->is_signed)
        return "0";
    char *limit = arena_printf(arena, "%s_%s", lane->name, is_min ? "max" : "min");
    for (char *at = limit; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    return limit;
}

// A pattern with a formula for joining has a start of the user's too.
static void add_start(struct pattern_lowering *state, const struct type *type)
{
    struct pattern_part start = {.name = "start"};
    if (pattern_has(state->node, PATTERN_START))
        start.symbol = pass_to_pattern(state, pattern_start(state->node), "identity");
    else
        start.word =
            identity_of(state->lowering->arena, state->node->mode->reduction, type_lane(type));
    add_part(state, start);
}

static void add_totals(struct pattern_lowering *state, const struct type *type)
{
    add_type(state, "Total", type);
    add_number(state, "each", tile_elements_each(type_size(type)));
    add_start(state, type);
    add_formula(state, "combine",
                pattern_has(state->node, PATTERN_START)
                    ? call_with_arguments(state, pattern_formula(state->node), "combine")
                    : apply_operator(state, state->node->mode->reduction, type));
}

static void add_product(struct pattern_lowering *state, const struct type *type)
{
    struct lowering *lowering = state->lowering;
    add_type(state, "Total", type);
    add_type(state, "Four", type_vector(type, 4));
    add_type(state, "Sixteen", type_vector(type, 16));
    add_start(state, type);
    if (state->pattern->is_custom)
        return;
    struct node *product = make_operation(lowering, OP_MULTIPLY, make_argument(state, 2, type),
                                          make_argument(state, 3, type));
    add_formula(state, "formula",
                make_operation(lowering, OP_ADD, make_argument(state, 1, type), product));
}

void add_pattern_parts(struct pattern_lowering *state)
{
    struct pattern *pattern = state->pattern;
    enum algorithm algorithm = pattern->mode->algorithm;
    bool totals = algorithm == ALGORITHM_REDUCE || algorithm == ALGORITHM_SCAN;
    bool tests = algorithm == ALGORITHM_FILTER || algorithm == ALGORITHM_HISTOGRAM;
    struct node *source = pattern_source(state->node);
    const struct node *formula = pattern_formula(state->node);
    const struct type *type = element_type(pattern_target(state->node));
    add_sizes(state, type);
    add_array(state, "target", PATTERN_TARGET, &pattern->target_count);
    add_array(state, "second_target", PATTERN_SECOND_TARGET, &pattern->target_count);
    if (algorithm == ALGORITHM_MAP || totals || tests) {
        struct node *element = element_of_source(state, source);
        add_formula(state, "element",
                    tests ? element : make_conversion(state->lowering, element, type));
    } else {
        add_array(state, "source", PATTERN_SOURCE, &pattern->source_count);
        add_array(state, "second_source", PATTERN_SECOND_SOURCE, &pattern->source_count);
        add_type(state, "Element", element_type(source));
    }

    if (totals)
        add_totals(state, type);
    else if (algorithm == ALGORITHM_FILTER || algorithm == ALGORITHM_SORT)
        add_totals(state, &type_int);
    else if (algorithm == ALGORITHM_PRODUCT)
        add_product(state, type);
    else
        add_type(state, "Total", type);
    if (pattern->is_custom && !totals)
        add_formula(state, "formula", call_with_arguments(state, formula, formula->text));

    if (algorithm == ALGORITHM_SORT) {
        pattern->key = formula->type;
        add_type(state, "Key", pattern->key);
        add_type(state, "Bits", pattern->key->bits > type_uint.bits ? &type_ulong : &type_uint);
    } else if (algorithm == ALGORITHM_STENCIL) {
        pattern->stencil = formula;
    }
}
