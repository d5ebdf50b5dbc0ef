#include "compiler/standard/translator.h"

static bool is_standard(const struct node *node)
{
    return node->is_standard;
}

// A procedure's result stands after its body in the block; in the function it is the last
// statement.
static void fold_result_into_body(struct arena *arena, struct node *procedure)
{
    if (node_count(procedure) > ROUTINE_BODY + 1)
        node_add(arena, routine_body(procedure), node_at(procedure, --procedure->operands.count));
}

// Without functions to share them with, they are plain variables at the top of main.
static void declare_globals(struct translator *translator)
{
    struct program *program = translator->program;
    bool are_shared = node_count(program->functions) > 0;
    struct node *declarations =
        are_shared ? program->globals : node_create(translator->arena, NODE_SEQUENCE, NULL);
    list_foreach (struct variable *variable, &translator->globals) {
        struct symbol *symbol = variable->symbol;
        struct node *declaration = node_create(translator->arena, NODE_DECLARE, symbol->origin);
        declaration->symbol = symbol;
        symbol->is_global = are_shared;
        node_add(translator->arena, declarations, declaration);
    }
    for (size_t i = 0; !are_shared && i < node_count(program->host); i++)
        node_add(translator->arena, declarations, node_at(program->host, i));
    if (!are_shared)
        program->host = declarations;
}

void standard_translate(struct arena *arena, const struct catalogue *catalogue,
                        struct program *program, struct diagnostics *diagnostics)
{
    struct node *code[] = {program->constants, program->host, program->kernels, program->functions};
    bool has_standard = false;
    for (size_t i = 0; i < COUNT_OF(code); i++)
        has_standard |= node_contains(code[i], is_standard);
    if (!has_standard)
        return;

    struct translator translator = {
        .arena = arena, .catalogue = catalogue, .diagnostics = diagnostics, .program = program};
    node_foreach (struct node *function, program->functions)
        fold_result_into_body(arena, function);
    bind_standard_names(&translator);
    for (size_t i = 0; i < COUNT_OF(code); i++)
        node_walk(code[i], rewrite_standard_loop, &translator);
    infer_standard_types(&translator);
    check_standard_reads(&translator);
    declare_globals(&translator);
}
