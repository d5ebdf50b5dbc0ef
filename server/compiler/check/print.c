#include "compiler/check/checker.h"

#include "compiler/lang/format.h"

#include <string.h>

// Adds what `part` prints to `parts`, with joins flattened.
static void add_parts(struct checker *checker, struct list *parts, struct node *part,
                      bool is_joined)
{
    // A print works out its parts in any order, and a join from left to right.
    if (part->kind == NODE_JOIN && (is_joined || !node_contains_kind(part, NODE_INVOKE))) {
        node_foreach (struct node *operand, part)
            add_parts(checker, parts, operand, true);
        return;
    }
    check_expression(checker, part);
    if (type_is_number(part->type))
        convert(checker, part, default_type(part));
    else if (part->type->kind == TYPE_SHAPE || part->type->kind == TYPE_HANDLE ||
             (part->type->kind == TYPE_ARRAY && is_joined))
        refuse_type(checker, part, "a number, text, true or false");
    require_visible(checker, part);
    list_add(checker->arena, parts, part);
}

void check_join(struct checker *checker, struct node *node)
{
    if (!require_host(checker, node, "Use “print formatted” here."))
        return;
    struct list parts = {0};
    node_foreach (struct node *operand, node)
        add_parts(checker, &parts, operand, true);
    node->operands = parts;
    node->type = &type_string;
}

void check_print(struct checker *checker, struct node *node)
{
    if (!require_host(checker, node,
                      "Use “print formatted” here, or print the results afterwards."))
        return;
    struct list parts = {0};
    add_parts(checker, &parts, node_first(node), false);
    node->operands = parts;
}

void check_print_arrays(struct checker *checker, struct node *node)
{
    if (!require_host(checker, node, "Print the arrays afterwards."))
        return;
    node_foreach (struct node *operand, node) {
        check_expression(checker, operand);
        if (operand->type->kind != TYPE_ARRAY)
            refuse_type(checker, operand, "an array");
        require_visible(checker, operand);
    }
}

static void fit_conversion(struct checker *checker, struct node *value,
                           const struct conversion *conversion)
{
    char letter = *conversion->letter;
    const char *needed = NULL;
    if (letter == 's') {
        // OpenCL's printf takes text only as a literal.
        if (value->type != &type_text)
            needed = value->type == &type_string ? "a plain text block"
                                                 : translate(checker->diagnostics, "text");
        else if (checker->here.side == SIDE_DEVICE && value->kind != NODE_TEXT)
            needed = "a plain text block on the device";
    } else if (strchr("feEgG", letter)) {
        bool is_real = value->type->kind == TYPE_REAL && !value->type->is_open;

        if (type_is_number(value->type))
            convert(checker, value, is_real ? value->type : &type_double);
        else
            needed = "a number";
    } else if (value->type == &type_bool) {
        convert(checker, value, &type_int);
    } else if (type_is_number(value->type) && default_type(value)->kind == TYPE_INTEGER) {
        convert(checker, value, letter == 'c' ? &type_int : type_promoted(default_type(value)));
    } else {
        needed = translate_printf(checker->diagnostics, "a whole number (%%f prints fractions)");
    }
    if (needed && value->type != &type_error)
        refuse(checker, value, "type-mismatch", "%.*s needs %s, but this is %s.",
               (int)(conversion->letter + 1 - conversion->start), conversion->start, needed,
               value->type == &type_open_real ? "a fraction"
                                              : type_phrase(checker->diagnostics, value->type));
}

// False if the format and the values do not pair up.
static bool check_format(struct checker *checker, struct node *node)
{
    size_t count = 0;
    struct conversion conversion;
    for (const char *at = node->text; format_next(at, &conversion); at = conversion.letter + 1) {
        if (!conversion.is_valid) {
            refuse(checker, node, "bad-format",
                   "“%.*s” is not a format that can be printed. Use %%d for a whole number, %%f or "
                   "%%5.2f for a fraction, %%s for text, and %%%% for a percent sign.",
                   (int)(conversion.letter + ((unsigned char)*conversion.letter < 0x80) -
                         conversion.start),
                   conversion.start);
            return false;
        }
        if (count < node_count(node))
            fit_conversion(checker, node_at(node, count), &conversion);
        count++;
    }
    if (count != node_count(node))
        refuse(checker, node, "bad-format",
               "The format has room for %zu value%s, but the block has %zu. Press + or − to match.",
               count, count == 1 ? "" : "s", node_count(node));
    return count == node_count(node);
}

static void add_lanes(struct checker *checker, struct list *values, struct buffer *format,
                      struct node *vector, const struct conversion *conversion)
{
    if (node_contains(vector, node_has_effect))
        refuse(checker, vector, "wrong-place",
               "A vector is printed lane by lane, so it cannot come straight from a call. Store it "
               "in a variable first.");
    for (int i = 0; i < type_lanes(vector->type); i++) {
        struct node *lane = node_create(checker->arena, NODE_SWIZZLE, vector->origin);
        lane->text = arena_printf(checker->arena, "s%x", (unsigned)i);
        lane->type = type_lane(vector->type);
        list_add(checker->arena, values,
                 node_add(checker->arena, lane, node_clone(checker->arena, vector)));
        if (i > 0)
            buffer_printf(format, ",%.*s", (int)(conversion->letter + 1 - conversion->start),
                          conversion->start);
    }
}

// Gives each lane a conversion of its own, with commas between, as OpenCL's %v4f prints them.
static void spread_vectors(struct checker *checker, struct node *node)
{
    struct buffer format = {0};
    struct list values = {0};
    const char *at = node->text;
    struct conversion conversion;
    node_foreach (struct node *operand, node) {
        bool is_paired = format_next(at, &conversion) && conversion.is_valid;
        if (is_paired) {
            buffer_add(&format, at, (size_t)(conversion.letter + 1 - at));
            at = conversion.letter + 1;
        }
        if (is_paired && operand->type->kind == TYPE_VECTOR)
            add_lanes(checker, &values, &format, operand, &conversion);
        else
            list_add(checker->arena, &values, operand);
    }
    buffer_add_text(&format, at);
    node->text = buffer_move(&format, checker->arena);
    node->operands = values;
}

void check_print_format(struct checker *checker, struct node *node)
{
    node_foreach (struct node *operand, node)
        check_expression(checker, operand);
    spread_vectors(checker, node);
    if (!check_format(checker, node))
        discard(checker, node);
    else if (node->keeps_line && !*node->text) // compilers warn of an empty format
        node_replace(node, node_create(checker->arena, NODE_SEQUENCE, node->origin));
    else if (text_ends_with(node->text, "\\n"))
        warn_about(
            checker, node, "bad-format",
            node->keeps_line
                ? "The \\n is printed as typed. To end the line, use “print formatted”."
                : "The \\n is printed as typed. Remove it: this block ends the line by itself.");
}
