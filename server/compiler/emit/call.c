// Calls, and the conversions that are written as calls or casts.
#include "compiler/emit/printer.h"

#include "compiler/emit/template.h"
#include "compiler/lang/place.h"

#include <string.h>

// Only the atomic functions take volatile memory.
static void cast_volatile_away(struct printer *printer, const struct node *argument,
                               const struct slot *slot)
{
    const struct type *type = slot->is_pointer ? argument->type->element : argument->type;
    write_format(printer->out, "(%s)",
                 pointer_spelling(printer, stored_spelling(printer, type), place_space(argument),
                                  slot->is_written));
}

static void print_argument(struct printer *printer, const struct node *call, size_t index)
{
    const struct node *argument = node_at(call, index);
    const struct slot *slot = &call->overload->parameters[index];
    bool is_recast = (slot_is_place(slot) || slot->is_pointer) && slot->kind != SLOT_HALF &&
                     call->builtin->rule != RULE_ATOMIC && argument->type != &type_error &&
                     place_is_volatile(argument);
    if (is_recast)
        cast_volatile_away(printer, argument, slot);
    if (slot_is_place(slot)) {
        print_address(printer, argument);
    } else if (slot->kind == SLOT_HALF) {
        write_format(printer->out, "(%s)",
                     pointer_spelling(printer, target_of(printer)->half_name, place_space(argument),
                                      slot->is_written));
        print_expression(printer, argument, PRECEDENCE_UNARY);
    } else {
        print_exact_value(printer,
                          slot->kind == SLOT_INDEX ? unwidened_index(printer, argument) : argument,
                          is_recast ? PRECEDENCE_UNARY : PRECEDENCE_ANY);
    }
}

static void print_arguments(struct printer *printer, const struct node *call)
{
    for (size_t i = 0; i < node_count(call); i++) {
        write_text(printer->out, i > 0 ? ", " : "");
        print_argument(printer, call, i);
    }
}

struct spelt_call {
    struct printer *printer;
    const struct node *call;
};

// In a spelling, {{1}} is the first argument, {{lanes}} its number of lanes if it is a vector, and
// {{pixel_suffix}} the letters of its pixels if it is an image.
static bool write_spelling_macro(void *context, struct writer *out, const char *key,
                                 const struct list *unused)
{
    (void)unused;
    const struct spelt_call *spelt = context;
    const struct type *first = call_argument(spelt->call, 0)->type;
    if (text_equal(key, "lanes")) {
        if (first->lanes > 1)
            write_format(out, "%d", first->lanes);
    } else if (text_equal(key, "pixel_suffix")) {
        const struct type *lane = first->kind == TYPE_IMAGE ? first->element->element : NULL;
        write_text(out, !lane ? "" : lane == &type_float ? "f" : lane->is_signed ? "i" : "ui");
    } else {
        print_argument(spelt->printer, spelt->call, (size_t)(*key - '1'));
    }
    return true;
}

static void print_spelling(struct printer *printer, const struct node *call, const char *spelling)
{
    template_render(printer->out, spelling,
                    &(struct template_data){.write_macro = write_spelling_macro,
                                            .context = &(struct spelt_call){printer, call}});
}

void print_call(struct printer *printer, const struct node *node)
{
    if (printer->dialect->print_own_call && printer->dialect->print_own_call(printer, node))
        return;
    const char *spelling = node->overload->spelling[printer->dialect->side];
    spelling = spelling ? spelling : node->builtin->name;
    const struct language *language = language_of(printer);
    bool on_vectors = node->type->kind == TYPE_VECTOR;
    bool is_recast = on_vectors && !is_on_host(printer) && node->overload->device_result_differs &&
                     node->type->element->is_signed;
    if (is_recast)
        write_format(printer->out, "%s(",
                     affixed_spelling(printer, language->reinterpretation, node->type));

    if (strchr(spelling, '(') || node->builtin->is_constant) {
        print_spelling(printer, node, spelling);
    } else {
        bool is_per_lane =
            on_vectors && language->each_lane_macro && !node->builtin->takes_whole_vectors;
        if (is_per_lane)
            write_format(printer->out, "%s(", language->each_lane_macro);
        print_spelling(printer, node, spelling);
        write_text(printer->out, is_per_lane ? ", " : "(");
        print_arguments(printer, node);
        write_text(printer->out, ")");
    }
    write_text(printer->out, is_recast ? ")" : "");
}

void print_invocation(struct printer *printer, const struct node *node)
{
    const char *name = node_callee(node)->code_name;
    write_format(printer->out, "%s%s(", printer->dialect->user_namespace, name ? name : "/* ? */");
    for (size_t i = INVOKE_ARGUMENTS; i < node_count(node); i++) {
        const struct node *argument = node_at(node, i);
        write_text(printer->out, i > INVOKE_ARGUMENTS ? ", " : "");
        if (argument->type->kind == TYPE_ARRAY && !is_on_host(printer))
            print_pointer_to(printer, argument);
        else
            print_expression(printer, argument, PRECEDENCE_ANY);
    }
    if (printer->is_traced)
        write_text(printer->out,
                   node_count(node) > INVOKE_ARGUMENTS ? ", " PROBE_NAME : PROBE_NAME);
    write_text(printer->out, ")");
}

const struct type *cast_type(const struct node *conversion)
{
    return conversion->named_type ? conversion->named_type : conversion->type;
}

static void print_cast(struct printer *printer, const struct node *node)
{
    const char *type = type_spelling(printer, cast_type(node));
    if (node->kind == NODE_REPOINT) {
        type = qualified_spelling(printer, pointee_spelling(printer, node->named_type),
                                  place_is_volatile(node));
        type = pointer_spelling(printer, type, node->type->space, true);
    }
    write_format(printer->out, "(%s)", type);
    print_cast_value(printer, cast_value(node));
}

void print_conversion(struct printer *printer, const struct node *node)
{
    const struct language *language = language_of(printer);
    if (node->kind == NODE_REINTERPRET) {
        write_format(printer->out, "%s(",
                     affixed_spelling(printer, language->reinterpretation, cast_type(node)));
        print_exact_value(printer, cast_value(node), PRECEDENCE_ANY);
        write_text(printer->out, ")");
    } else if (node->cast.is_lanewise) {
        language->print_lanewise_conversion(printer, node);
    } else {
        print_cast(printer, node);
    }
}
