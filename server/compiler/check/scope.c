// Lexical scopes. A reference binds to the declaration with its id if that is visible, and
// otherwise to the innermost one with its name, so copied blocks and XML without ids both work.
#include "compiler/check/checker.h"

struct binding {
    struct symbol *symbol;
    struct symbol *shadowed; // what its name meant before
    bool is_visible;
};

struct scope scope_open(struct checker *checker)
{
    struct scope scope = {checker->visible.count, checker->innermost_scope};
    checker->innermost_scope = (struct map){0};
    return scope;
}

void scope_close(struct checker *checker, const struct scope *scope)
{
    while (checker->visible.count > scope->visible_count) {
        struct binding *binding = checker->visible.items[--checker->visible.count];
        binding->is_visible = false;
        map_set(checker->arena, &checker->values.by_name, binding->symbol->name, binding->shadowed);
    }
    checker->innermost_scope = scope->outer_scope;
}

struct binding *scope_enter(struct checker *checker, struct name_table *names,
                            struct symbol *symbol, bool is_taken)
{
    if (!*symbol->name)
        report_error(checker->diagnostics, symbol->origin, "missing-name",
                     "This block needs a name. Type one into it.");
    else if (is_taken)
        report_error(checker->diagnostics, symbol->origin, "duplicate-name",
                     "There already is something called “%s” here. Choose another name.",
                     symbol->name);
    struct binding *binding = arena_alloc(checker->arena, sizeof *binding);
    *binding = (struct binding){symbol, map_get(&names->by_name, symbol->name), true};
    map_set(checker->arena, &names->by_name, symbol->name, symbol);
    if (!symbol->id)
        return binding;
    // An id that two blocks share identifies neither. The copies of a function share their blocks.
    const struct binding *earlier = map_get(&names->by_id, symbol->id);
    static const struct binding ambiguous = {0};
    bool is_shared =
        earlier && (earlier == &ambiguous || earlier->symbol->origin != symbol->origin);
    map_set(checker->arena, &names->by_id, symbol->id, is_shared ? &ambiguous : binding);
    return binding;
}

void scope_declare(struct checker *checker, struct symbol *symbol)
{
    // Constants exist on the device too, so a parallel loop need not capture them.
    symbol->side = symbol->role == ROLE_CONSTANT ? SIDE_DEVICE : checker->here.side;
    // The program's outermost names share a scope with the constants.
    const struct symbol *namesake = map_get(&checker->values.by_name, symbol->name);
    bool clashes_with_constant = namesake && namesake->role == ROLE_CONSTANT &&
                                 !checker->here.is_nested && symbol->role != ROLE_INDEX;
    struct binding *binding =
        scope_enter(checker, &checker->values, symbol,
                    clashes_with_constant || map_get(&checker->innermost_scope, symbol->name));
    map_set(checker->arena, &checker->innermost_scope, symbol->name, symbol);
    list_add(checker->arena, &checker->visible, binding);
}

void scope_declare_routine(struct checker *checker, struct symbol *symbol)
{
    scope_enter(checker, &checker->routines, symbol,
                map_get(&checker->routines.by_name, symbol->name));
}

struct symbol *scope_find(const struct name_table *names, const struct node *name)
{
    const struct binding *binding = map_get(&names->by_id, name->reference);
    return binding && binding->is_visible ? binding->symbol : map_get(&names->by_name, name->text);
}

static bool is_bound_to_host(const struct checker *checker, const struct symbol *symbol)
{
    return symbol->type->kind == TYPE_STRING || symbol->type->kind == TYPE_LIST ||
           symbol->type == &type_event || symbol->type == &type_queue ||
           (symbol->is_global && !checker->here.in_parallel);
}

void scope_bind(struct checker *checker, struct node *name)
{
    name->symbol = scope_find(&checker->values, name);
    if (name->symbol && name->symbol != map_get(&checker->values.by_name, name->symbol->name))
        warn_about(checker, name, "hidden-name",
                   "Two things here are called “%s”, and this block means the outer one. "
                   "Rename one of them.",
                   name->symbol->name);
    if (name->symbol && name->symbol->role == ROLE_CONSTANT && type_is_number(name->symbol->type)) {
        name->is_constant = declared_value(name->symbol->definition)->is_constant;
        name->value = declared_value(name->symbol->definition)->value;
    }
    if (name->symbol && checker->here.side == SIDE_DEVICE &&
        is_bound_to_host(checker, name->symbol)) {
        refuse(checker, name, "wrong-place",
               "“%s” exists only on the host. Pass its value in as a number.", name->text);
        name->symbol = NULL;
    } else if (name->symbol)
        name->type = name->symbol->type;
    else if (!*name->text)
        refuse(checker, name, "unknown-name",
               "No name is chosen. Declare a variable or an array above this block, and pick it "
               "from the menu.");
    else if (checker->here.function ||
             (checker->here.side == SIDE_DEVICE && !checker->here.in_parallel))
        refuse(checker, name, "unknown-name",
               checker->here.function
                   ? "“%s” is not known in this function, which sees only constants, its own "
                     "variables and what it takes. Add it under “takes”, or make it a constant."
                   : "“%s” is not known in this kernel, which sees only constants, its own "
                     "variables and what it takes. Add it under “takes”, or make it a constant.",
               name->text);
    else
        refuse(checker, name, "unknown-name",
               "“%s” is not known here. Declare it above this block, and not inside another "
               "loop or branch.",
               name->text);
}

static bool is_mapped(const struct checker *checker, const struct symbol *buffer)
{
    const struct mapping *mapping = checker->mapped;
    while (mapping && mapping->buffer != buffer)
        mapping = mapping->outer;
    return mapping != NULL;
}

bool require_visible(struct checker *checker, struct node *name)
{
    const struct symbol *symbol = name->kind == NODE_NAME ? name->symbol : NULL;
    if (!symbol || symbol->role != ROLE_BUFFER || is_mapped(checker, symbol) ||
        checker->here.side == SIDE_DEVICE || name->type == &type_error)
        return true;
    refuse(checker, name, "wrong-place",
           "“%s” is a buffer, which stays on the device. Read it into an array first, or put this "
           "block inside a “map” block.",
           symbol->name);
    return false;
}

void scope_bind_routine(struct checker *checker, struct node *name, enum symbol_role role)
{
    bool is_kernel = role == ROLE_KERNEL;
    struct symbol *symbol = scope_find(&checker->routines, name);
    if (symbol && symbol->role == role) {
        name->symbol = symbol;
        symbol->is_read = true;
    } else if (!*name->text) {
        refuse(checker, name, "unknown-name",
               is_kernel
                   ? "No kernel is chosen. Make a kernel block, and pick it from the menu."
                   : "No function is chosen. Make a function block, and pick it from the menu.");
    } else {
        refuse(checker, name, "unknown-name",
               is_kernel
                   ? "There is no kernel called “%s”. Make one, or pick another from the menu."
                   : "There is no function called “%s”. Make one, or pick another from the menu.",
               name->text);
    }
}
