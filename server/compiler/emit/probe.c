// The calls of probes, and their definitions.
#include "compiler/emit/printer.h"

#include "compiler/emit/template.h"

const char *probe_parameter(const struct printer *printer)
{
    const char *word = type_spelling(printer, &type_uint);
    return arena_printf(printer->out->arena, "%s" PROBE_NAME,
                        pointer_spelling(printer, word, SPACE_GLOBAL, true));
}

void print_probe(struct printer *printer, const struct node *node)
{
    if (is_on_host(printer))
        print_host_callee(printer, node);
    else
        write_format(printer->out, "bcl_%s", node->text);
    write_format(printer->out, "(%s%zu", is_on_host(printer) ? "" : PROBE_NAME ", ",
                 node->site->number);
    write_text(printer->out, node_count(node) > 0 ? ", " : "");
    print_operands(printer, node, 0);
    write_text(printer->out, ")");
}

const char *print_probe_definitions(struct printer *printer)
{
    const struct probes *probes = printer->probes;
    json_t *values = json_pack("{si sb}", "most_words", MAX_PROBED_WORDS, "needs_second_results",
                               probes->may_read_unset && probes->has_second_results);
    const char *error = template_render_file(printer->out,
                                             probes->purpose == PROBES_CHECK ? "probes/check.cl"
                                             : probes->finds_writers         ? "probes/writers.cl"
                                                                             : "probes/trace.cl",
                                             &(struct template_data){.values = values});
    json_decref(values);
    list_foreach (const struct probe_helper *helper, &probes->helpers) {
        const char *type = type_spelling(printer, helper->type);
        write_format(printer->out, "BCL_%s(%s, bcl_%s_%s)\n", helper->family, type, helper->family,
                     type);
    }
    return error;
}
