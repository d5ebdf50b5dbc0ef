// The nodes that checked forms are made of.
#include "compiler/instrument/rewriter.h"

#include "compiler/lang/place.h"
#include "runtime/common/checks.h"

bool must_test(const struct rewriter *rewriter, enum proof proof)
{
    return proof == PROOF_NONE || (proof == PROOF_ASSUMED && rewriter->form != FORM_ASSUMING);
}

static bool can_fail(const struct site *site)
{
    return site_is_test(site) || site->kind == PROBE_USE;
}

struct site *add_check_site(struct rewriter *rewriter, enum probe_kind kind,
                            const struct node *node)
{
    struct site *site = add_site(&rewriter->all->prober, kind, node);
    site->node = node;
    site->routine = rewriter->routine;
    rewriter->test_count += can_fail(site);
    return site;
}

static enum proof proof_of_test(const struct rewriter *rewriter, const struct site *site)
{
    const struct proofs *proofs = rewriter->survey->proofs;
    if (site->kind == PROBE_INDEX)
        return proof_of_index(proofs, site->node, site->axis);
    return site->kind == PROBE_ARITHMETIC ? proof_of_operation(proofs, site->node) : PROOF_NONE;
}

struct node *site_of(struct rewriter *rewriter, const struct site *site)
{
    bool is_for_group = can_fail(site) && is_alike_in_group(rewriter->survey, site->node);
    rewriter->group_test_count += is_for_group;
    bool is_assumed =
        rewriter->form == FORM_SHADOWED && proof_of_test(rewriter, site) == PROOF_ASSUMED;
    return make_int(rewriter, (long long)site->number + (is_for_group ? GROUP_SITE : 0) +
                                  (is_assumed ? ASSUMED_SITE : 0));
}

struct node *shell_of(struct rewriter *rewriter, const struct node *node)
{
    struct node *shell = node_detach(rewriter->lowering->arena, node);
    shell->operands = (struct list){0};
    return shell;
}

struct node *copy_of(struct rewriter *rewriter, const struct node *node)
{
    return node ? node_clone(rewriter->lowering->arena, node) : NULL;
}

struct node *hidden_copy(struct rewriter *rewriter, const struct node *node)
{
    struct node *copy = copy_of(rewriter, node);
    copy->is_untraced = true;
    return copy;
}

struct symbol *make_own_symbol(struct rewriter *rewriter, const struct type *type)
{
    struct symbol *symbol = make_symbol(rewriter->lowering, ROLE_VARIABLE, "", type);
    symbol->code_name =
        arena_printf(rewriter->lowering->arena, "bcl_%zu", rewriter->own_symbol_count++);
    symbol->is_temporary = symbol->is_read = symbol->is_written = true;
    symbol->space = SPACE_PRIVATE;
    return symbol;
}

struct symbol *make_temporary(struct rewriter *rewriter, const struct type *type)
{
    struct symbol *symbol = make_own_symbol(rewriter, type);
    node_add(rewriter->lowering->arena, rewriter->temporaries,
             make_declaration(rewriter->lowering, symbol, NULL));
    return symbol;
}

struct node *mention(struct rewriter *rewriter, const struct symbol *symbol)
{
    return make_name(rewriter->lowering, (struct symbol *)symbol);
}

struct node *make_store(struct rewriter *rewriter, const struct symbol *variable,
                        struct node *value)
{
    struct node *store =
        make(rewriter->lowering, NODE_ASSIGN, variable->type, mention(rewriter, variable), value);
    store->is_value = true;
    return store;
}

static bool is_repeatable(const struct node *value)
{
    if (value->kind == NODE_NAME)
        return !value->symbol->is_volatile && value->symbol->space != SPACE_LOCAL;
    return value->is_constant;
}

struct node *stash(struct rewriter *rewriter, struct node **setup, struct node *value)
{
    if (is_repeatable(value))
        return value;
    struct symbol *temporary = make_temporary(rewriter, value->type);
    if (value->type->kind == TYPE_POINTER) {
        temporary->name = place_name(rewriter->lowering->arena, value);
        temporary->is_volatile = place_is_volatile(value);
    }
    *setup = then(rewriter, *setup, make_store(rewriter, temporary, value));
    return mention(rewriter, temporary);
}

struct node *make_int(struct rewriter *rewriter, long long value)
{
    struct node *number = make_number(rewriter->lowering, 0, &type_int);
    number->type = type_holds(&type_int, value) ? &type_int : &type_long;
    number->text = arena_printf(rewriter->lowering->arena, "%lld", value);
    number->value = value;
    return number;
}

struct node *make_zero(struct rewriter *rewriter, const struct type *type)
{
    struct lowering *lowering = rewriter->lowering;
    if (type_is_number(type))
        return make_number(lowering, 0, type);
    if (type->kind == TYPE_VECTOR)
        return make(lowering, NODE_VECTOR, type, make_zero(rewriter, type->element), NULL);
    if (type != &type_bool && type->kind != TYPE_RECORD && type->kind != TYPE_POINTER)
        return PROBE(rewriter, "nothing", &type_void, NULL);
    struct node *zero = make(lowering,
                             type == &type_bool          ? NODE_BOOLEAN
                             : type->kind == TYPE_RECORD ? NODE_NEW_RECORD
                                                         : NODE_NULL,
                             type, NULL, NULL);
    zero->is_zeroed = true;
    zero->named_type = type->kind == TYPE_POINTER ? type->element : type;
    return zero;
}

static struct node *join(struct rewriter *rewriter, enum operator_kind op, struct node *first,
                         struct node *second)
{
    if (!first || !second)
        return first ? first : second;
    first->is_value = second->is_value = true;
    struct node *joined = make_operation(rewriter->lowering, op, first, second);
    joined->type = second->type;
    return joined;
}

struct node *then(struct rewriter *rewriter, struct node *first, struct node *second)
{
    return join(rewriter, OP_COMMA, first, second);
}

struct node *both(struct rewriter *rewriter, struct node *first, struct node *second)
{
    return join(rewriter, OP_AND, first, second);
}

struct node *make_choice(struct rewriter *rewriter, struct node *condition, struct node *if_true,
                         struct node *if_false)
{
    struct lowering *lowering = rewriter->lowering;
    const struct type *type = if_true->type;
    if_true->is_value = true;
    struct node *choice =
        node_add(lowering->arena, make(lowering, NODE_CHOICE, type, condition, if_true), if_false);
    // C would widen a narrow number, and so pick another of a function's overloads.
    bool is_narrow = type_is_number(type) && type_promoted(type) != type;
    return is_narrow ? make(lowering, NODE_CONVERT, type, choice, NULL) : choice;
}

struct node *make_check_probe(struct rewriter *rewriter, const char *name, const struct type *type,
                              struct node **operands, size_t count)
{
    struct node *probe =
        make(rewriter->lowering, NODE_PROBE, type, mention(rewriter, rewriter->item), NULL);
    probe->text = name;
    for (size_t i = 0; i < count; i++) {
        if (operands[i])
            node_add(rewriter->lowering->arena, probe, operands[i]);
    }
    return probe;
}
