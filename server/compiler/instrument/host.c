// Tests the host's arithmetic, and keeps it from printing after a faulty launch. The runtime tests
// its indices in every run.
#include "compiler/instrument/instrument.h"

#include "compiler/instrument/probing.h"
#include "compiler/instrument/risks.h"

static void check_node(struct prober *prober, struct node *node);

// Passes an operand through a probe. That of a conversion learns which type must hold the result.
static void filter(struct prober *prober, struct node *node, size_t operand, enum probe_kind kind,
                   const char *name)
{
    struct node *value = node_at(node, operand);
    struct site *site = add_site(prober, kind, node);
    site->node = node;
    site->op = node->op;
    site->type = node->kind == NODE_CALL    ? node->type
                 : kind == PROBE_CONVERSION ? node_last(node)->type
                                            : working_type(node);
    bool is_target = node->kind == NODE_ASSIGN && operand == ASSIGN_TARGET;
    struct node *probe =
        make_probe(prober, site, name, is_target ? value->type : site->type, value, NULL);
    value->is_changed = is_target;
    const struct type *whole = type_lane(node->type);
    const int target[] = {whole->bits, whole->is_signed, (int)node->cast.rounding};
    for (size_t i = 0; node->kind == NODE_CONVERT && i < COUNT_OF(target); i++)
        node_add(prober->lowering->arena, probe,
                 make_number(prober->lowering, target[i], &type_int));
    node_set(node, operand, probe);
}

static void check_operator(struct prober *prober, struct node *node)
{
    const struct type *type = working_type(node);
    const char *family = probe_for_operator(node->op, type);
    if (!family)
        return;
    if (node->kind == NODE_ASSIGN) {
        filter(prober, node, ASSIGN_TARGET, PROBE_ARITHMETIC,
               type->kind == TYPE_VECTOR ? "tested_lanes" : "Tested");
    } else {
        struct site *site = add_site(prober, PROBE_ARITHMETIC, node);
        site->op = node->op;
        site->type = type;
        node_replace(node, make_probe(prober, site, family, type, operation_left(node),
                                      node_count(node) > 1 ? operation_right(node) : NULL));
    }
}

// Below a limit of its own type, a counter has room for one more.
static bool counts_up_by_one(const struct node *loop)
{
    const struct node *test = loop_condition(loop);
    const struct node *step = for_step(loop);
    return test->kind == NODE_OPERATION && test->op == OP_LESS && step->kind == NODE_ASSIGN &&
           step->op == OP_ADD && assign_value(step)->is_constant &&
           assign_value(step)->value == 1 && operation_left(test)->kind == NODE_NAME &&
           operation_left(test)->symbol->role == ROLE_INDEX &&
           operation_left(test)->symbol == assign_target(step)->symbol;
}

// Each core's part of a sum may fit where the whole does not. The printer tests the joining.
static void check_sums_of_cores(struct prober *prober, const struct node *threads)
{
    for (size_t i = THREADS_SHARED; i < node_count(threads); i++) {
        struct node *sum = node_at(threads, i);
        if (!type_is_number(sum->type) || !probe_for_operator(OP_ADD, sum->type) ||
            type_promoted(sum->type) != sum->type)
            continue;
        struct site *site = add_site(prober, PROBE_ARITHMETIC, sum);
        site->op = OP_ADD;
        sum->site = site;
    }
}

static void check_node(struct prober *prober, struct node *node)
{
    // The checker has tested these, and some must stay constant.
    if (node->is_constant || node->kind == NODE_LIST ||
        (node->kind == NODE_DECLARE && node->symbol->role == ROLE_PARAMETER))
        return;
    // OpenMP knows only plain steps.
    bool keeps_step =
        node->kind == NODE_THREADS || (node->kind == NODE_FOR && counts_up_by_one(node));
    if (node->kind == NODE_THREADS) {
        check_sums_of_cores(prober, node);
        node = threads_loop(node);
    }
    for (size_t i = 0; i < node_count(node); i++) {
        struct node *operand = node_at(node, i);
        if (i != FOR_STEP || !keeps_step)
            check_node(prober,
                       takes_bits_of_abs(node, operand) ? call_argument(operand, 0) : operand);
    }
    node->awaits_faults = node->kind == NODE_PRINT || node->kind == NODE_PRINT_ARRAYS ||
                          node->kind == NODE_PRINT_FORMAT;
    if (may_not_fit(node))
        filter(prober, node, 0, PROBE_CONVERSION, node->kind == NODE_ASSIGN ? "Tested" : "fit");
    else if (node->kind == NODE_OPERATION || node->kind == NODE_ASSIGN)
        check_operator(prober, node);
    else if (is_signed_abs(node))
        filter(prober, node, 0, PROBE_ARITHMETIC, "negatable");
    for (size_t i = 0; has_narrow_factors(node) && i < 2; i++)
        filter(prober, node, i, PROBE_FACTOR, "factor");
}

void instrument_host(struct arena *arena, const struct catalogue *catalogue,
                     struct program *program, struct probes *probes)
{
    struct lowering lowering = {.arena = arena, .catalogue = catalogue, .program = program};
    struct prober prober = {.lowering = &lowering, .probes = probes, .side = SIDE_HOST};
    check_node(&prober, program->instances[SIDE_HOST]);
    check_node(&prober, program->host);
}
