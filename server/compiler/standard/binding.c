// In Blockly every variable is global, except that a procedure's parameter hides one, and names
// ignore case. A variable that only counts loops becomes each loop's own, so that the loops may
// differ in type.
#include "compiler/standard/translator.h"

#include "base/unicode.h"

#include <ctype.h>
#include <unicase.h>

struct binder {
    struct translator *translator;
    struct map shared;  // every name that is not a parameter, to its struct variable
    struct map visible; // parameters, and the variables of the enclosing loops
    struct list loops;  // the shared variables of the enclosing loops
    bool is_surveying;  // the first of two walks only finds what must be shared
};

static const char *fold_case(const struct translator *translator, const char *name)
{
    const char *rest = name;
    while (*rest && (unsigned char)*rest < 0x80 && !isupper((unsigned char)*rest))
        rest++;
    if (!*rest)
        return name;
    struct buffer folded = {0};
    while (*name) {
        uint32_t letter = '?';
        name += utf8_decode(name, &letter);
        utf8_encode(&folded, uc_tolower(letter));
    }
    return buffer_move(&folded, translator->arena);
}

struct variable *add_variable(struct translator *translator, struct symbol *symbol)
{
    struct variable *variable = arena_alloc(translator->arena, sizeof *variable);
    variable->symbol = symbol;
    // XML cannot hold this byte, so no block has such an id.
    symbol->id = arena_printf(translator->arena, "\xFF%zu", translator->next_id++);
    map_set(translator->arena, &translator->variables, symbol->id, variable);
    return variable;
}

static struct variable *variable_for(struct translator *translator, const struct node *name)
{
    struct symbol symbol = {.name = name->text, .origin = name->origin, .is_standard = true};
    return add_variable(translator, symbol_create(translator->arena, symbol));
}

struct node *find_procedure(const struct translator *translator, const struct node *invocation)
{
    return map_get(&translator->procedures, fold_case(translator, callee_name(invocation)->text));
}

static struct variable *shared_variable(struct binder *binder, const char *key,
                                        const struct node *name)
{
    struct variable *variable = map_get(&binder->shared, key);
    if (!variable) {
        variable = variable_for(binder->translator, name);
        map_set(binder->translator->arena, &binder->shared, key, variable);
    }
    return variable;
}

static void bind_name(struct binder *binder, struct node *name)
{
    struct translator *translator = binder->translator;
    const char *key = fold_case(translator, name->text);
    struct variable *variable = map_get(&binder->visible, key);
    if (!variable) {
        variable = shared_variable(binder, key, name);
        variable->must_be_shared = true;
        if (!binder->is_surveying && !variable->is_global) {
            variable->is_global = true;
            variable->number = translator->globals.count;
            list_add(translator->arena, &translator->globals, variable);
        }
    }
    name->reference = variable->symbol->id;
    name->text = variable->symbol->name;
}

static void bind(struct binder *binder, struct node *node);

static void bind_loop(struct binder *binder, struct node *loop)
{
    struct arena *arena = binder->translator->arena;
    struct node *name = loop_variable(loop);
    struct node *body = loop_body(loop);
    for (size_t i = LOOP_VARIABLE + 1; i + 1 < node_count(loop); i++)
        bind(binder, node_at(loop, i));

    const char *key = fold_case(binder->translator, name->text);
    struct variable *outer = map_get(&binder->visible, key);
    struct variable *shared = shared_variable(binder, key, name);
    // An outer loop with the same variable sees what this one does to it.
    shared->must_be_shared |= outer == shared;
    if (outer || shared->must_be_shared) {
        bind_name(binder, name);
        bind(binder, body);
        return;
    }
    struct variable *own = binder->is_surveying ? shared : variable_for(binder->translator, name);
    loop->symbol = own->symbol;
    name->reference = own->symbol->id;
    map_set(arena, &binder->visible, key, own);
    list_add(arena, &binder->loops, shared);
    bind(binder, body);
    binder->loops.count--;
    map_set(arena, &binder->visible, key, NULL);
}

static void bind(struct binder *binder, struct node *node)
{
    if (node->kind == NODE_RANGE || node->kind == NODE_EACH) {
        node->symbol = NULL;
        bind_loop(binder, node);
        return;
    }
    if (node->kind == NODE_NAME && node->is_standard)
        bind_name(binder, node);
    if (node->kind == NODE_INVOKE) {
        // The procedure may run a loop of its own with the same variable.
        list_foreach (struct variable *variable, &binder->loops)
            variable->must_be_shared = true;
        const struct node *procedure = find_procedure(binder->translator, node);
        if (procedure && procedure->is_standard)
            callee_name(node)->text = procedure->symbol->name;
    }
    node_foreach (struct node *operand, node)
        bind(binder, operand);
}

static void bind_function(struct binder *binder, struct node *function)
{
    struct translator *translator = binder->translator;
    const struct node *parameters = routine_parameters(function);
    for (size_t i = 0; function->is_standard && i < node_count(parameters); i++) {
        struct symbol *parameter = node_at(parameters, i)->symbol;
        map_set(translator->arena, &binder->visible, fold_case(translator, parameter->name),
                add_variable(translator, parameter));
    }
    bind(binder, routine_body(function));
    binder->visible = (struct map){0};
}

void bind_standard_names(struct translator *translator)
{
    const struct program *program = translator->program;
    node_foreach (struct node *function, program->functions) {
        const char *key = fold_case(translator, function->symbol->name);
        const struct node *rival = map_get(&translator->procedures, key);
        // The checker reports names that are exactly equal.
        if (rival && (rival->is_standard || function->is_standard) &&
            !text_equal(rival->symbol->name, function->symbol->name))
            report_error(translator->diagnostics, function->origin, "duplicate-name",
                         "Procedures ignore case, so “%s” and “%s” are one name. Choose another.",
                         rival->symbol->name, function->symbol->name);
        map_set(translator->arena, &translator->procedures, key, function);
    }
    struct binder binder = {.translator = translator};
    for (int walk = 0; walk < 2; walk++) {
        binder.is_surveying = walk == 0;
        bind(&binder, program->constants);
        bind(&binder, program->host);
        bind(&binder, program->kernels);
        node_foreach (struct node *function, program->functions)
            bind_function(&binder, function);
    }
}
