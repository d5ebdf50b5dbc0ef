// When an edit changes a routine's parameters, each argument of its launches and calls follows
// the parameter of its name.
#include "tools/import/edit.h"

struct matching {
    struct list before; // the parameters' symbols
    struct list after;  // their drafts
    bool may_rename;
};

static size_t position_before(const struct matching *matching, const char *name)
{
    size_t at = 0;
    while (at < matching->before.count &&
           !text_equal(((const struct symbol *)matching->before.items[at])->name, name))
        at++;
    return at;
}

// The position that the parameter had; their number if it is new.
static size_t source_of(const struct matching *matching, size_t position)
{
    size_t count = matching->before.count;
    size_t named = position_before(matching, draft_field(matching->after.items[position], "NAME"));
    if (named < count || position >= count || !matching->may_rename)
        return named;
    const struct symbol *before = matching->before.items[position];
    if (type_is_storable(before->type) !=
        draft_is(matching->after.items[position], "kernel_value_parameter"))
        return count;
    // One whose predecessor in this place is gone has only been renamed.
    for (size_t i = 0; i < matching->after.count; i++) {
        if (position_before(matching, draft_field(matching->after.items[i], "NAME")) == position)
            return count;
    }
    return position;
}

static void match_call(struct translator *t, struct document *document,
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
            document_add(document, socket, edit_fragment(t, block_of(t, "var_get VAR=", name), ""));
        }
        xmlSetProp(socket, BAD_CAST "name", BAD_CAST arena_printf(t->arena, "ARG%zu", i));
    }
    for (size_t i = 0; i < sockets.count; i++)
        document_remove(document, sockets.items[i]);
    xmlNode *mutation = document_part(call, "mutation");
    xmlSetProp(mutation ? mutation : document_add(document, call, "<mutation/>"), BAD_CAST "items",
               BAD_CAST arena_printf(t->arena, "%zu", matching->after.count));
}

static struct matching match_parameters(struct arena *arena, const struct edit_item *item,
                                        const struct draft *routine)
{
    struct matching matching = {.may_rename = has_own_block(item)};
    const struct node *parameters = routine_parameters(item->symbol->definition);
    for (size_t i = 0; i < node_count(parameters); i++) {
        const struct symbol *parameter = node_at(parameters, i)->symbol;
        if (parameter && !parameter->size_of)
            list_add(arena, &matching.before, parameter);
    }
    for (const struct draft *each = draft_socket(routine, "PARAMETERS"); each; each = each->next)
        list_add(arena, &matching.after, each);
    return matching;
}

// The product of a launch's sizes, as far as they are numbers, names and arrays' sizes.
static struct draft *volume_block(struct translator *t, const struct node *size)
{
    if (size->is_constant)
        return number_block(t, size->value);
    if (size->kind == NODE_NAME && size->symbol)
        return block_of(t, "var_get VAR=", size->symbol->name);
    if (size->kind == NODE_QUERY && query_array(size)->symbol)
        return block_of(t, "array_size QUERY= ARRAY=",
                        query_name(size->query == QUERY_SHAPE ? QUERY_LENGTH : size->query),
                        query_array(size)->symbol->name);
    bool multiplies =
        size->kind == NODE_SHAPE || size->kind == NODE_CONVERT || size->op == OP_MULTIPLY;
    struct draft *product = NULL;
    for (size_t i = 0; multiplies && i < node_count(size); i++) {
        struct draft *factor = volume_block(t, node_at(size, i));
        multiplies = factor != NULL;
        product = product ? operator_block(t, OP_MULTIPLY, product, factor) : factor;
    }
    return multiplies ? product : NULL;
}

// As in a starter host. Null if only the user can say what it should be.
static struct draft *declaration_for(struct translator *t, const struct draft *parameter,
                                     const struct node *launch, bool is_at_top)
{
    const char *name = draft_field(parameter, "NAME");
    const char *type = draft_field(parameter, "TYPE");
    bool is_local = draft_is(parameter, "kernel_local_parameter");
    struct draft *size = volume_block(t, node_at(launch, is_local ? LAUNCH_GROUP : LAUNCH_ITEMS));
    if (draft_is(parameter, "kernel_value_parameter") && type_named(type))
        return block_of(t,
                        is_at_top && type_is_number(type_named(type))
                            ? "parameter_declare NAME= TYPE= VALUE"
                            : "var_declare NAME= TYPE= VALUE",
                        name, type, number_block(t, 1));
    if (size && is_local)
        return block_of(t, "var_declare TYPE=int NAME= VALUE", name, size);
    if (!size || !text_equal(draft_field(parameter, "RANK"), "1"))
        return NULL;
    return block_of(t, "array_declare ROLE= NAME= TYPE= SHAPE FILL",
                    is_at_top ? "flat_input" : "array", name, type, size,
                    block_of(t, "fill_zeros"));
}

void edit_declare_new(struct patch *patch, const struct edit_item *item, const struct draft *kernel)
{
    struct translator *t = patch->t;
    struct document *document = &patch->document;
    const struct node *launch =
        item->symbol->launches.count > 0 ? item->symbol->launches.items[0] : NULL;
    xmlNode *block =
        launch && launch->origin ? map_get(&document->by_id, launch->origin->id) : NULL;
    struct matching matching = match_parameters(t->arena, item, kernel);
    t->current = NULL;
    for (size_t i = 0; launch && block && i < matching.after.count; i++) {
        const char *name = draft_field(matching.after.items[i], "NAME");
        if (source_of(&matching, i) < matching.before.count || host_variable(patch->edit, name) ||
            map_get(&t->names, name))
            continue;
        // A number goes above the loops around the launch, so that --set reaches it.
        bool is_number = draft_is(matching.after.items[i], "kernel_value_parameter");
        xmlNode *below = is_number ? document_outermost(block) : block;
        struct draft *declaration =
            declaration_for(t, matching.after.items[i], launch, document_outermost(below) == below);
        map_set(t->arena, &t->names, name, name);
        if (declaration)
            document_insert_above(document, below, edit_fragment(t, declaration, ""));
    }
}

void edit_rename_record(struct document *document, const char *before, const char *after)
{
    static const char *const fields[] = {"TYPE", "RECORD"};
    for (size_t i = 0; !text_equal(before, after) && i < document->blocks.count; i++) {
        for (size_t j = 0; j < COUNT_OF(fields); j++) {
            if (text_equal(document_field(document, document->blocks.items[i], fields[j]), before))
                xmlNodeSetContent(document_part(document->blocks.items[i], fields[j]),
                                  BAD_CAST after);
        }
    }
}

void edit_match_calls(struct patch *patch, const struct edit_item *item,
                      const struct draft *routine)
{
    struct translator *t = patch->t;
    struct document *document = &patch->document;
    struct matching matching = match_parameters(t->arena, item, routine);
    const char *field = item->symbol->role == ROLE_KERNEL ? "KERNEL" : "FUNCTION";
    const char *name = draft_field(routine, "NAME");
    bool is_reordered = matching.before.count != matching.after.count;
    for (size_t i = 0; i < matching.after.count; i++)
        is_reordered |= source_of(&matching, i) != i;
    t->current = NULL;
    list_foreach (xmlNode *block, &document->blocks) {
        if (map_get_at(&patch->merged, block) ||
            !text_equal(document_field(document, block, field), item->symbol->name))
            continue;
        const struct block_type *type =
            catalogue_block_type(t->catalogue, document_attribute(document, block, "type"));
        if (!text_equal(name, item->symbol->name))
            xmlNodeSetContent(document_part(block, field), BAD_CAST name);
        if (is_reordered && type && type->repeat)
            match_call(t, document, &matching, block);
    }
    edit_declare_new(patch, item, routine);
}
