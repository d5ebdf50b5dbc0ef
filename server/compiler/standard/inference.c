// Each variable, parameter and result takes the type of the first value that is seen to reach it.
// The checker then reports every other value that does not fit, on its own block.
#include "compiler/standard/translator.h"

// Each round carries a type at least one step further.
enum { MAX_ROUNDS = 64 };

struct inference {
    struct translator *translator;
    struct symbol *function; // being walked, or null
    bool has_changed;
    bool is_settling; // nothing more can be learnt, so empty lists hold numbers
};

// Null for the user's typed names.
static struct symbol *symbol_of(const struct inference *inference, const struct node *name)
{
    const struct variable *variable =
        name->kind == NODE_NAME ? map_get(&inference->translator->variables, name->reference)
                                : NULL;
    return variable ? variable->symbol : NULL;
}

static const struct type *guess(const struct inference *inference, const struct node *node);

static const struct type *guess_call(const struct inference *inference, const struct node *call)
{
    const struct slot *result =
        &((const struct overload *)call->builtin->overloads.items[0])->result;
    if (result->kind == SLOT_TEST)
        return &type_bool;
    if (result->kind != SLOT_LIST && result->kind != SLOT_ITEM) {
        const struct type *type = result->type == &type_text ? &type_string : result->type;
        return !type || type_is_number(type) ? &type_double : type;
    }
    const struct type *first = guess(inference, call_argument(call, 0));
    return !first ? NULL : result->kind == SLOT_ITEM ? first->element : type_list(first);
}

static const struct type *guess_any(const struct inference *inference, const struct node *node,
                                    size_t first)
{
    const struct type *type = NULL;
    for (size_t i = first; !type && i < node_count(node); i++)
        type = guess(inference, node_at(node, i));
    return type;
}

// Null while it is unknown.
static const struct type *guess(const struct inference *inference, const struct node *node)
{
    switch (node->kind) {
    case NODE_ERROR:
        return NULL;
    case NODE_BOOLEAN:
        return &type_bool;
    case NODE_TEXT:
    case NODE_JOIN:
        return &type_string;
    case NODE_NAME:
        return symbol_of(inference, node) ? symbol_of(inference, node)->type : &type_double;
    case NODE_OPERATION: {
        enum operator_family family = operator_info(node->op)->family;
        return family == FAMILY_COMPARISON || family == FAMILY_LOGIC ? &type_bool : &type_double;
    }
    case NODE_CHOICE:
        return guess_any(inference, node, CHOICE_THEN);
    case NODE_ITEMS: {
        const struct type *item = guess_any(inference, node, 0);
        return type_list(item || !inference->is_settling ? item : &type_double);
    }
    case NODE_CALL:
        return guess_call(inference, node);
    case NODE_INVOKE: {
        const struct node *procedure = find_procedure(inference->translator, node);
        const struct type *type = procedure ? procedure->symbol->type : NULL;
        return type == &type_void ? NULL : type && type_is_number(type) ? &type_double : type;
    }
    default:
        return &type_double;
    }
}

static void learn(struct inference *inference, struct symbol *symbol, const struct type *type)
{
    if (symbol && !symbol->type && type) {
        symbol->type = type;
        inference->has_changed = true;
    }
}

// Both ways: a list that starts empty gets its type from what a procedure adds to it.
static void relate(struct inference *inference, struct symbol *symbol, const struct node *value)
{
    if (!symbol)
        return;
    learn(inference, symbol, guess(inference, value));
    if (symbol->type && symbol->type->kind == TYPE_LIST)
        learn(inference, symbol_of(inference, value), symbol->type);
}

static void learn_from(struct node *node, void *context)
{
    struct inference *inference = context;
    if (node->kind == NODE_ASSIGN && node->op != OP_NONE) {
        learn(inference, symbol_of(inference, assign_target(node)), &type_double);
    } else if (node->kind == NODE_ASSIGN) {
        relate(inference, symbol_of(inference, assign_target(node)), assign_value(node));
    } else if (node->kind == NODE_DECLARE && node_count(node) > 0 &&
               map_get(&inference->translator->variables, node->symbol->id)) {
        relate(inference, node->symbol, declared_value(node));
    } else if (node->kind == NODE_RETURN && node_count(node) > 0) {
        relate(inference, inference->function, return_value(node));
    } else if (node->kind == NODE_CALL && node->builtin->changes_list) {
        learn(inference, symbol_of(inference, call_argument(node, 0)),
              type_list(guess(inference, node_last(node))));
    } else if (node->kind == NODE_INVOKE && find_procedure(inference->translator, node)) {
        const struct node *parameters =
            routine_parameters(find_procedure(inference->translator, node));
        for (size_t i = 0; i < node_count(parameters) && INVOKE_ARGUMENTS + i < node_count(node);
             i++)
            relate(inference, node_at(parameters, i)->symbol, node_at(node, INVOKE_ARGUMENTS + i));
    }
}

static void default_to_number(struct node *node, void *context)
{
    struct inference *inference = context;
    bool is_ours = node->symbol && (node->symbol->is_standard || node->symbol->is_generated);
    learn(inference, is_ours ? node->symbol : symbol_of(inference, node), &type_double);
}

static void walk_program(struct inference *inference, void (*visit)(struct node *, void *))
{
    const struct program *program = inference->translator->program;
    inference->function = NULL;
    node_walk(program->constants, visit, inference);
    node_walk(program->host, visit, inference);
    node_walk(program->kernels, visit, inference);
    node_foreach (struct node *function, program->functions) {
        inference->function = function->symbol;
        node_walk(function, visit, inference);
    }
}

void infer_standard_types(struct translator *translator)
{
    struct inference inference = {.translator = translator};
    for (int phase = 0; phase < 2; phase++) {
        inference.is_settling = phase == 1;
        inference.has_changed = true;
        for (int round = 0; inference.has_changed && round < MAX_ROUNDS; round++) {
            inference.has_changed = false;
            walk_program(&inference, learn_from);
        }
    }
    walk_program(&inference, default_to_number);
}
