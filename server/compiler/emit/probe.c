// The calls of probes, and their definitions.
#include "compiler/emit/printer.h"

#include "compiler/emit/template.h"

const char *probe_parameter(const struct printer *printer)
{
    const char *word = type_spelling(printer, &type_uint);
    return arena_printf(printer->out->arena, "%s" PROBE_NAME,
                        pointer_spelling(printer, word, SPACE_GLOBAL, true));
}

// Those of a check on the device have no site, since all that they take is among their operands.
void print_probe(struct printer *printer, const struct node *node)
{
    if (is_on_host(printer))
        print_host_callee(printer, node);
    else
        write_format(printer->out, "bcl_%s", node->text);
    write_text(printer->out, "(");
    if (node->site)
        write_format(printer->out, "%s%zu", is_on_host(printer) ? "" : PROBE_NAME ", ",
                     node->site->number);
    for (size_t i = 0; i < node_count(node); i++) {
        write_text(printer->out, i > 0 || node->site ? ", " : "");
        if (is_on_host(printer) && node_at(node, i)->is_changed)
            print_lvalue(printer, node_at(node, i));
        else
            print_expression(printer, node_at(node, i), PRECEDENCE_ANY);
    }
    write_text(printer->out, ")");
}

const char *print_probe_definitions(struct printer *printer, const struct probes *probes)
{
    json_t *values = json_pack("{si sb sb sb sb}", "most_words", MAX_PROBED_WORDS, "traces",
                               printer->is_traced, "checks", probes->checks, "has_shadows",
                               probes->has_shadows, "finds_writers", probes->finds_writers);
    const char *error = template_render_file(printer->out, "probes/all.cl",
                                             &(struct template_data){.values = values});
    json_decref(values);
    list_foreach (const struct probe_helper *helper, &probes->helpers) {
        const char *type = type_spelling(printer, helper->type);
        write_format(printer->out, "BCL_%s(%s, bcl_%s_%s, %s, %d)\n", helper->family, type,
                     helper->family, type, type_spelling(printer, type_lane(helper->type)),
                     type_lanes(helper->type));
    }
    return error;
}
