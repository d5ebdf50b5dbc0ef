// Variables and arrays inside a function, and their first values.
#include "tools/import/translator.h"

// A longer list of zeros says less than "zeros" and a few settings.
enum { MOST_PADDING = 64 };

struct draft *shape_from(struct translator *t, struct draft *const *sizes, int rank)
{
    if (rank == 1)
        return sizes[0];
    return rank == 2 ? block_of(t, "shape_2d ROWS COLUMNS", sizes[0], sizes[1])
                     : block_of(t, "shape_3d LAYERS ROWS COLUMNS", sizes[0], sizes[1], sizes[2]);
}

struct draft *shape_of(struct translator *t, const struct syntax *array)
{
    struct draft *sizes[MAX_RANK] = {0};
    size_t at = array->first;
    while (at < array->last &&
           !(token_is(token_at(t, at), array->name) && token_is(token_at(t, at + 1), "[")))
        at++;
    at++;
    for (int axis = 0; axis < array->c.type->rank; axis++) {
        bool is_written = at <= array->last && token_is(token_at(t, at), "[");
        size_t end = is_written ? tokens_closing(t->tokens, at) : at;
        sizes[axis] =
            size_block(t, tokens_join(t->arena, t->tokens, at + 1, end), array->c.sizes[axis]);
        at = end + is_written;
    }
    return shape_from(t, sizes, array->c.type->rank);
}

struct listing {
    struct translator *t;
    const struct type *lane;
    struct buffer text;
    size_t count, padding;
    bool is_known;
};

static void list_number(struct listing *listing, long double number, const char *digits)
{
    buffer_printf(&listing->text, "%s%s", listing->count++ > 0 ? ", " : "",
                  digits ? digits : spell_number(listing->t, number, listing->lane));
}

static size_t lanes_in(const struct c_type *type)
{
    const struct type *element = type->type->kind == TYPE_ARRAY ? type->type->element : type->type;
    return (size_t)type_lanes(element) * c_type_elements(type);
}

static void list_part(struct listing *listing, struct syntax *node)
{
    struct translator *t = listing->t;
    size_t end = listing->count + lanes_in(&node->c);
    const char *string = string_of(t, node);
    if (syntax_evaluate(t->tree, node)) {
        const struct syntax *bare = syntax_bare(node);
        const char *digits = token_at(t, bare->first)->text;
        bool is_hexadecimal = syntax_is(bare, "IntegerLiteral") && bare->value == node->value &&
                              text_starts_with(digits, "0x");
        list_number(listing, node->value,
                    is_hexadecimal ? arena_copy(t->arena, digits, strcspn(digits, "uUlL")) : NULL);
    } else if (text_equal(syntax_text(node, "castKind"), "VectorSplat")) {
        while (listing->is_known && listing->count < end)
            list_part(listing, syntax_at(node, 0));
    } else if (syntax_is(node, "InitListExpr") || syntax_is(node, "CompoundLiteralExpr") ||
               syntax_is(node, "ParenExpr") || syntax_is(node, "ConstantExpr") ||
               (text_ends_with(node->kind, "CastExpr") &&
                syntax_at(node, 0)->c.type == node->c.type)) {
        for (size_t i = 0; i < node->children.count; i++)
            list_part(listing, syntax_at(node, i));
    } else {
        listing->is_known &= string || syntax_is(node, "ImplicitValueInitExpr");
    }
    for (; string && *string && listing->count < end; string++)
        list_number(listing,
                    listing->lane->is_signed ? (signed char)*string : (unsigned char)*string, NULL);
    for (; listing->is_known && listing->count < end; listing->padding++)
        list_number(listing, 0, "0");
}

const char *listed_numbers(struct translator *t, const struct syntax *array)
{
    struct listing listing = {t, type_lane(array->c.type->element), .is_known = true};
    if (!type_is_number(listing.lane) || lanes_in(&array->c) > MAX_SOURCE_BYTES)
        return NULL;
    list_part(&listing, syntax_at(array, 0));
    const char *text = buffer_move(&listing.text, t->arena);
    bool is_short = listing.padding <= MOST_PADDING || array->c.space == SPACE_CONSTANT;
    return listing.is_known && is_short ? text : NULL;
}

static bool holds_array_values(struct translator *t, struct syntax *list)
{
    bool found = list->c.type->kind == TYPE_ARRAY && !syntax_is_zero(t->tree, list);
    for (size_t i = 0; !found && syntax_is(list, "InitListExpr") && i < list->children.count; i++)
        found = holds_array_values(t, syntax_at(list, i));
    return found && (syntax_is(list, "InitListExpr") || syntax_is(list, "StringLiteral"));
}

// Sets the parts of something that is all zeros. `indices` lead to a row of `place`.
static void set_parts(struct translator *t, struct stack *stack, struct draft *place,
                      struct list indices, struct syntax *value)
{
    const struct type *type = value->c.type;
    if (syntax_is_zero(t->tree, value))
        return;
    if (type->kind != TYPE_ARRAY && indices.count > 0) {
        set_parts(t, stack, element_at(t, place, &indices), (struct list){0}, value);
        return;
    }
    if (!holds_array_values(t, value) || !syntax_is(value, "InitListExpr")) {
        add_block(t, stack, set_place(t, place, as_stored(t, value_of(t, value))));
        return;
    }
    size_t field = 0;
    for (size_t i = 0; i < value->children.count; i++) {
        struct list longer = {0};
        struct draft *part = place;
        if (type->kind == TYPE_ARRAY) {
            for (size_t j = 0; j <= indices.count; j++)
                list_add(t->arena, &longer,
                         j < indices.count ? indices.items[j] : number_block(t, i));
        } else {
            while (field < value->c.record->children.count &&
                   !syntax_is(syntax_at(value->c.record, field), "FieldDecl"))
                field++;
            part = block_of(t, "record_get FIELD= RECORD",
                            syntax_at(value->c.record, field++)->name, place);
        }
        set_parts(t, stack, part, longer, syntax_at(value, i));
    }
}

static void add_array(struct translator *t, struct stack *stack, struct syntax *array)
{
    const char *type = type_field(t, array->c.type->element);
    struct syntax *value = syntax_at(array, 0);
    if (array->c.space == SPACE_LOCAL) {
        add_block(
            t, stack,
            block_of(t, "local_array NAME= TYPE= SHAPE", array->name, type, shape_of(t, array)));
        return;
    }
    const char *numbers =
        value->json && !syntax_is_zero(t->tree, value) ? listed_numbers(t, array) : NULL;
    struct draft *fill = numbers ? block_of(t, "fill_list NUMBERS=", numbers)
                                 : block_of(t, value->json ? "fill_zeros" : "fill_unset");
    add_block(t, stack,
              block_of(t, "array_declare ROLE=array NAME= TYPE= SHAPE FILL", array->name, type,
                       shape_of(t, array), fill));
    array->block_name = array->name;
    if (value->json && !numbers)
        set_parts(t, stack, block_of(t, "array_whole ARRAY=", array->name), (struct list){0},
                  value);
}

static bool is_declared_later(const struct translator *t, struct syntax *variable)
{
    if (variable->children.count > 0 || variable->stays_in_place || variable->c.is_volatile ||
        variable->c.space != SPACE_PRIVATE || syntax_find(t->routine, "LabelStmt"))
        return false;
    return type_is_number(variable->c.type) && belongs_to_loops(variable);
}

static struct draft *declaration_block(struct translator *t, struct syntax *variable)
{
    const struct type *type = variable->c.type;
    struct syntax *value = syntax_at(variable, 0);
    const char *name = variable->name;
    const char *field = type == &type_sampler ? "auto" : type_field(t, type);
    if (!value->json)
        return block_of(t,
                        variable->c.space == SPACE_LOCAL ? "local_variable NAME= TYPE="
                                                         : "var_unset NAME= TYPE=",
                        name, field);
    return block_of(t, "var_declare NAME= TYPE= VALUE", name, field,
                    holds_array_values(t, value) ? zero_of(t, &variable->c)
                                                 : as_stored(t, value_of(t, value)));
}

// No raw value is a pointer, so one without a block is set by a raw statement.
static void add_pointer(struct translator *t, struct stack *stack, struct syntax *variable)
{
    struct syntax *value = syntax_at(variable, 0);
    struct draft *null = null_pointer(t, variable->c.type).block;
    struct attempt attempt = attempt_begin(t, variable);
    struct draft *first = value->json ? value_of(t, value).block : null;
    const char *reason = attempt_end(t, attempt);
    add_block(t, stack,
              block_of(t, "pointer_declare NAME= VALUE", variable->name, reason ? null : first));
    if (reason && (variable->refusal || variable->c.row_length > 0 || !value->has_range)) {
        give_up(t, reason);
    } else if (reason) {
        struct draft *raw = raw_block(t, "raw_statement", value, value->first, value->last, reason);
        draft_set_field(
            raw, "TEXT",
            arena_printf(t->arena, "%s = %s;", variable->name, draft_field(raw, "TEXT")));
        add_block(t, stack, raw);
    }
}

void add_hints(struct translator *t, struct stack *stack, const struct syntax *variable)
{
    if (variable->c.is_volatile)
        add_block(t, stack, block_of(t, "memory_hint HINT=VOLATILE VAR=", variable->block_name));
    if (variable->c.is_restrict)
        add_block(t, stack, block_of(t, "memory_hint HINT=RESTRICT VAR=", variable->block_name));
}

static void add_variable(struct translator *t, struct stack *stack, struct syntax *variable)
{
    const struct syntax *aligned = syntax_attribute(variable, "AlignedAttr");
    if (add_event(t, stack, variable))
        return;
    if (variable->c.type == &type_error)
        lacks_type(t, variable);
    if (aligned && !(syntax_evaluate(t->tree, syntax_at(aligned, 0)) &&
                     syntax_at(aligned, 0)->value <= variable->c.alignment))
        give_up(t, "No block sets an alignment.");
    else if (is_declared_later(t, variable))
        variable->is_declared_later = true;
    else if (variable->c.type->kind == TYPE_ARRAY)
        add_array(t, stack, variable);
    else if (variable->c.type->kind == TYPE_POINTER)
        add_pointer(t, stack, variable);
    else
        add_block(t, stack, declaration_block(t, variable));
    variable->block_name = variable->name;
    if (variable->c.type->kind == TYPE_RECORD && holds_array_values(t, syntax_at(variable, 0)))
        set_parts(t, stack, block_of(t, "var_get VAR=", variable->name), (struct list){0},
                  syntax_at(variable, 0));
    add_hints(t, stack, variable);
}

void add_declaration(struct translator *t, struct stack *stack, struct syntax *node)
{
    for (size_t i = 0; !t->failure && i < node->children.count; i++) {
        struct syntax *part = syntax_at(node, i);
        take_own_comments(t, part->last);
        if (syntax_is(part, "VarDecl") && (part->c.space != SPACE_CONSTANT || part->c.is_pointer))
            add_variable(t, stack, part);
        else
            define_item(t, part);
    }
}
