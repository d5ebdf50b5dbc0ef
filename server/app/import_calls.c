// When an edit changes a routine's parameters, each argument of its launches and calls follows
// the parameter of its name.
#include "app/import_edit.h"

struct matching {
    struct list before; // the names of the parameters
    struct list after;  // their drafts
};

static size_t position_before(const struct matching *matching, const char *name)
{
    size_t at = 0;
    while (at < matching->before.count && !text_equal(matching->before.items[at], name))
        at++;
    return at;
}

// The position that the parameter had; their number if it is new.
static size_t source_of(const struct matching *matching, size_t position)
{
    size_t count = matching->before.count;
    size_t named = position_before(matching, draft_field(matching->after.items[position], "NAME"));
    if (named < count || position >= count)
        return named;
    // One whose predecessor in this place is gone has only been renamed.
    for (size_t i = 0; i < matching->after.count; i++) {
        if (position_before(matching, draft_field(matching->after.items[i], "NAME")) == position)
            return count;
    }
    return position;
}

static void match_call(struct translator *t, struct draft_writer *writer, struct document *document,
                       const struct matching *matching, xmlNode *call)
{
    struct list sockets = {0};
    for (size_t i = 0; i < matching->before.count; i++)
        list_add(t->arena, &sockets, document_part(call, arena_printf(t->arena, "ARG%zu", i)));
    for (size_t i = 0; i < matching->after.count; i++) {
        size_t source = source_of(matching, i);
        xmlNode *socket = source < sockets.count ? sockets.items[source] : NULL;
        if (socket) {
            sockets.items[source] = NULL;
        } else {
            const char *name = draft_field(matching->after.items[i], "NAME");
            socket = document_add(document, call, "<value/>");
            document_add(document, socket,
                         edit_fragment(writer, block_of(t, "var_get VAR=", name), ""));
        }
        xmlSetProp(socket, BAD_CAST "name", BAD_CAST arena_printf(t->arena, "ARG%zu", i));
    }
    for (size_t i = 0; i < sockets.count; i++)
        document_remove(document, sockets.items[i]);
    xmlNode *mutation = document_part(call, "mutation");
    xmlSetProp(mutation ? mutation : document_add(document, call, "<mutation/>"), BAD_CAST "items",
               BAD_CAST arena_printf(t->arena, "%zu", matching->after.count));
}

// A new number that the host does not have becomes a parameter of the program.
static void add_parameters(const struct edit *edit, struct translator *t,
                           struct draft_writer *writer, struct document *document,
                           const struct matching *matching)
{
    struct stack added = {0};
    for (size_t i = 0; i < matching->after.count; i++) {
        const struct draft *parameter = matching->after.items[i];
        const char *name = draft_field(parameter, "NAME");
        const struct type *type = draft_is(parameter, "kernel_value_parameter")
                                      ? type_named(draft_field(parameter, "TYPE"))
                                      : NULL;
        if (source_of(matching, i) < matching->before.count || !type || !type_is_number(type) ||
            host_variable(edit, name) || map_get(&t->names, name))
            continue;
        map_set(t->arena, &t->names, name, name);
        stack_push(&added, block_of(t, "parameter_declare NAME= TYPE= VALUE", name, type->name,
                                    number_block(t, 1)));
    }
    int top = 0;
    int right = 0;
    document_corner(document, &top, &right);
    if (added.first)
        document_add(document, NULL,
                     edit_fragment(writer, added.first,
                                   arena_printf(t->arena, " x=\"0\" y=\"%d\"",
                                                top - draft_height(added.first) - STACK_GAP)));
}

void edit_match_calls(const struct edit *edit, struct translator *t, struct draft_writer *writer,
                      struct document *document, const struct edit_item *item,
                      const struct draft *routine)
{
    struct matching matching = {0};
    const struct node *parameters = node_at(item->symbol->definition, KERNEL_PARAMETERS);
    for (size_t i = 0; i < node_count(parameters); i++) {
        const struct symbol *parameter = node_at(parameters, i)->symbol;
        if (parameter && !is_size_parameter(parameter))
            list_add(t->arena, &matching.before, parameter->name);
    }
    for (const struct draft *each = draft_socket(routine, "PARAMETERS"); each; each = each->next)
        list_add(t->arena, &matching.after, each);
    const char *field = item->symbol->role == ROLE_KERNEL ? "KERNEL" : "FUNCTION";
    const char *name = draft_field(routine, "NAME");
    t->current = NULL;
    for (size_t i = 0; i < document->blocks.count; i++) {
        xmlNode *block = document->blocks.items[i];
        if (!text_equal(document_field(document, block, field), item->symbol->name))
            continue;
        const struct block_type *type =
            catalogue_block_type(t->catalogue, document_attribute(document, block, "type"));
        if (!text_equal(name, item->symbol->name))
            xmlNodeSetContent(document_part(block, field), BAD_CAST name);
        if (type && type->repeat)
            match_call(t, writer, document, &matching, block);
    }
    if (item->symbol->launches.count > 0)
        add_parameters(edit, t, writer, document, &matching);
}
