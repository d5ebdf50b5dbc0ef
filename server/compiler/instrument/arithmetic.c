// Tests for overflow, for division by zero, and for reals that a whole type cannot hold.
#include "compiler/instrument/rewriter.h"

#include "base/buffer.h"
#include "compiler/instrument/risks.h"

static bool is_unproven(const struct rewriter *rewriter, const struct node *node)
{
    return must_test(rewriter, proof_of_operation(rewriter->survey->proofs, node));
}

static struct node *add_test(struct rewriter *rewriter, enum probe_kind kind,
                             const struct node *node, const struct type *type)
{
    struct site *site = add_check_site(rewriter, kind, node);
    site->op = node->op;
    site->type = type;
    return site_of(rewriter, site);
}

static const char *helper_for(struct rewriter *rewriter, const char *family,
                              const struct type *type)
{
    // This tests an int twice as fast as mul_hi does.
    family = type == &type_int && text_equal(family, "multiply") ? "widen_product" : family;
    return add_probe_helper(&rewriter->all->prober, family, type);
}

struct node *rewrite_operation(struct rewriter *rewriter, const struct node *operation)
{
    const struct type *type = working_type(operation);
    const char *family = probe_for_operator(operation->op, type);
    struct node *copy = rewrite_operands(rewriter, operation);
    if (!family || !is_unproven(rewriter, operation))
        return copy;
    struct node *site = add_test(rewriter, PROBE_ARITHMETIC, operation, type);
    return PROBE(rewriter, helper_for(rewriter, family, type), type, site, operation_left(copy),
                 node_count(copy) > 1 ? operation_right(copy) : NULL);
}

// A probe that gives the real, or 0 if it does not fit; with `only_asks`, whether it fits.
static struct node *test_fit(struct rewriter *rewriter, const struct node *node, struct node *real,
                             bool only_asks)
{
    const struct type *whole = type_lane(node->type);
    const char *helper = helper_for(rewriter, "fit", real->type);
    return PROBE(
        rewriter, only_asks ? arena_printf(rewriter->lowering->arena, "%s_can", helper) : helper,
        only_asks ? &type_bool : real->type, add_test(rewriter, PROBE_CONVERSION, node, real->type),
        real, make_int(rewriter, whole->bits), make_int(rewriter, whole->is_signed),
        make_int(rewriter, node->cast.rounding));
}

struct node *rewrite_conversion(struct rewriter *rewriter, const struct node *conversion)
{
    struct node *copy = rewrite_operands(rewriter, conversion);
    if (may_not_fit(conversion) && is_unproven(rewriter, conversion))
        node_set(copy, CAST_VALUE, test_fit(rewriter, conversion, cast_value(copy), false));
    return copy;
}

void test_arguments(struct rewriter *rewriter, const struct node *call, struct node *copy)
{
    bool is_abs = is_signed_abs(call);
    size_t count = is_abs ? 1 : has_narrow_factors(call) ? 2 : 0;
    for (size_t i = 0; i < count && is_unproven(rewriter, call); i++) {
        const char *helper = helper_for(rewriter, is_abs ? "negatable" : "factor", call->type);
        struct node *site =
            add_test(rewriter, is_abs ? PROBE_ARITHMETIC : PROBE_FACTOR, call, call->type);
        node_set(copy, i, PROBE(rewriter, helper, call->type, site, call_argument(copy, i)));
    }
}

bool update_needs_test(const struct rewriter *rewriter, const struct node *update)
{
    return may_not_fit(update) ||
           (probe_for_operator(update->op, working_type(update)) && is_unproven(rewriter, update));
}

struct node *test_update(struct rewriter *rewriter, const struct node *update,
                         enum operator_kind op, struct node *old, struct node *value)
{
    if (may_not_fit(update)) {
        struct node *result = make_operation(rewriter->lowering, op, old, value);
        result->type = value->type;
        return test_fit(rewriter, update, result, true);
    }
    const struct type *type = update->kind == NODE_ASSIGN ? working_type(update) : old->type;
    const char *family = probe_for_operator(op, type);
    if (!family)
        return NULL;
    struct site *site = add_check_site(rewriter, PROBE_ARITHMETIC, update);
    site->op = op;
    site->type = type;
    const char *helper = helper_for(rewriter, family, type);
    return PROBE(rewriter, arena_printf(rewriter->lowering->arena, "%s_can", helper), &type_bool,
                 site_of(rewriter, site), old, value);
}
