// What a library's host does otherwise than a program's. It skips what only prints, unless its
// caller listens. And its failures are thrown, while OpenMP lets no exception out of a round.
#include "compiler/emit/printer.h"

#include "compiler/analysis/effects.h"

static bool is_pure(const struct node *value)
{
    return !node_contains(value, node_has_effect);
}

static bool only_counts(const struct node *loop)
{
    const struct node *step = for_step(loop);
    return for_declaration(loop)->kind == NODE_DECLARE && is_pure(for_declaration(loop)) &&
           is_pure(loop_condition(loop)) && step->kind == NODE_ASSIGN &&
           assign_target(step)->symbol == for_declaration(loop)->symbol &&
           is_pure(assign_value(step));
}

static bool only_prints(const struct node *node)
{
    if (node->kind == NODE_FOR)
        return only_prints(loop_body(node)) && only_counts(node);
    bool does =
        node->kind == NODE_SEQUENCE || node->kind == NODE_IF || node_effects(node) == EFFECT_PRINTS;
    node_foreach (const struct node *operand, node) {
        bool is_statement = node->kind == NODE_SEQUENCE || operand->kind == NODE_SEQUENCE;
        does = does && (is_statement ? only_prints(operand) : is_pure(operand));
    }
    return does && node->kind != NODE_INVOKE && node_count(node) > 0;
}

bool print_only_if_heard(struct printer *printer, const struct node *statement)
{
    if (printer->is_heard || statement->kind == NODE_SEQUENCE || !only_prints(statement))
        return false;
    printer->is_heard = true;
    write_text(printer->out, "if (bcl::is_printing()) {\n");
    printer->out->indent++;
    print_statement(printer, statement);
    printer->out->indent--;
    write_text(printer->out, "}\n");
    printer->is_heard = false;
    return true;
}

void print_team_start(struct printer *printer, const struct node *loop)
{
    struct writer *out = printer->out;
    write_text(out, "// If the loop's ends fail, they do so here.\n(void)(");
    print_expression(printer, declared_value(for_declaration(loop)), PRECEDENCE_ANY);
    write_text(out, "), (void)(");
    print_expression(printer, operation_right(loop_condition(loop)), PRECEDENCE_ANY);
    write_text(out, ");\n{\n");
    out->indent++;
    write_text(out, "bcl::Team bcl_team;\n#pragma omp parallel\n{\n");
    out->indent++;
    write_text(out, "const bcl::Team::Member bcl_member(bcl_team);\n");
    printer->team_loop = loop;
}

void print_team_round(struct printer *printer, const struct node *body)
{
    struct writer *out = printer->out;
    write_text(out, " {\n");
    out->indent++;
    write_text(out, "if (!bcl_team.goes_on())\n    continue;\ntry {\n");
    print_statements(printer, body);
    write_text(out, "} catch (...) {\n    bcl_team.keep_failure();\n}\n");
    out->indent--;
    write_text(out, "}");
}

void print_team_end(struct printer *printer)
{
    printer->out->indent--;
    write_text(printer->out, "}\nbcl_team.finish();\n");
    printer->out->indent--;
    write_text(printer->out, "}\n");
}
