// A formula has whole numbers, names, + - * / and brackets. It is read straight into a polynomial.
#include "tools/import/formulas.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum { MAX_NESTING = 32, MAX_LENGTH = 1000, MAX_SIZE = 2000000000 };

struct parser {
    struct sizing *sizing;
    const char *at;
    int depth;
    const char *unknown_name;
};

static bool take(struct parser *parser, const char *symbol)
{
    parser->at += strspn(parser->at, " \t");
    bool is_next = text_starts_with(parser->at, symbol);
    parser->at += is_next ? strlen(symbol) : 0;
    return is_next;
}

static bool is_in_name(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || (unsigned char)letter >= 0x80;
}

static const struct poly *parse_sum(struct parser *parser);

static const struct poly *parse_name(struct parser *parser)
{
    const char *start = parser->at;
    while (is_in_name(*parser->at) && !text_starts_with(parser->at, "×"))
        parser->at++;
    const char *text = arena_copy(parser->sizing->arena, start, (size_t)(parser->at - start));
    const struct size_name *name = sizing_name(parser->sizing, text);
    if (!name && *text && !parser->unknown_name)
        parser->unknown_name = text;
    return name ? name->poly : NULL;
}

static const struct poly *parse_factor(struct parser *parser)
{
    if (take(parser, "(")) {
        const struct poly *inner = ++parser->depth < MAX_NESTING ? parse_sum(parser) : NULL;
        parser->depth--;
        return take(parser, ")") ? inner : NULL;
    }
    if (!isdigit((unsigned char)*parser->at))
        return parse_name(parser);
    char *end = NULL;
    long number = strtol(parser->at, &end, 10);
    parser->at = end;
    return number <= MAX_SIZE ? poly_constant(parser->sizing->arena, number) : NULL;
}

static const struct poly *parse_product(struct parser *parser)
{
    const struct poly *product = parse_factor(parser);
    while (product) {
        if (take(parser, "*") || take(parser, "×"))
            product = poly_multiply(parser->sizing->arena, product, parse_factor(parser));
        else if (take(parser, "/"))
            product = size_quotient(parser->sizing, product, parse_factor(parser));
        else
            break;
    }
    return product;
}

static const struct poly *parse_sum(struct parser *parser)
{
    const struct poly *sum = parse_product(parser);
    for (int sign = 0; sum && (sign = take(parser, "+") ? 1 : -take(parser, "-"));)
        sum = poly_add(parser->sizing->arena, sum, sign, parse_product(parser));
    return sum;
}

bool formulas_are_plain(const char *text)
{
    text += strspn(text, " ");
    return isdigit((unsigned char)*text) && !text[strspn(text, "0123456789 ,x")] &&
           !text_ends_with(text, "x");
}

bool formulas_parse(struct diagnostics *diagnostics, struct sizing *sizing, const char *text,
                    struct size_shape *shape)
{
    struct parser parser = {.sizing = sizing, .at = text};
    bool is_plain = formulas_are_plain(text);
    bool ok = strlen(text) <= MAX_LENGTH;
    *shape = (struct size_shape){0};
    while (ok && (shape->rank == 0 || take(&parser, ",") || (is_plain && take(&parser, "x")))) {
        const struct poly *size = parse_sum(&parser);
        long double value = size_value(sizing, size);
        ok = size && shape->rank < MAX_RANK && !(value < 1 || value > MAX_SIZE);
        if (ok)
            shape->sizes[shape->rank++] = size;
    }
    if (ok && !*parser.at)
        return true;
    if (parser.unknown_name)
        report_error(diagnostics, NULL, "launch-size",
                     "The size “%s” has the name “%s”, which is no whole-number parameter of the "
                     "kernel, and no constant. For a size that the kernel lacks, use items, "
                     "columns, rows or layers.",
                     text, parser.unknown_name);
    else
        report_error(diagnostics, NULL, "launch-size",
                     "“%s” is not a size. Give one to three whole numbers above 0 or formulas, "
                     "such as 64,32 or w,h/2.",
                     text);
    return false;
}

static struct draft *term_block(struct translator *t, struct sizing *sizing,
                                const struct term *term)
{
    const struct size_name *name = sizing_name_of(sizing, term);
    if (name)
        return block_of(t, "var_get VAR=", arena_text(t->arena, name->name));
    return operator_block(t, OP_QUOTIENT, formula_block(t, sizing, term->dividend),
                          formula_block(t, sizing, term->divisor));
}

// Without its sign.
static struct draft *product_block(struct translator *t, struct sizing *sizing,
                                   const struct monomial *monomial)
{
    long double factor = fabsl(monomial->factor);
    struct draft *product = factor != 1 || !monomial->terms[0] ? number_block(t, factor) : NULL;
    for (int i = MAX_DEGREE; i-- > 0;) {
        if (!monomial->terms[i])
            continue;
        struct draft *term = term_block(t, sizing, monomial->terms[i]);
        product = product ? operator_block(t, OP_MULTIPLY, product, term) : term;
    }
    return product;
}

// Scalars come before constants and numbers, and what is added before what is taken away.
static int place_in_sum(struct sizing *sizing, const struct monomial *monomial)
{
    bool is_constant = !monomial->terms[0] || !isnan(size_value(sizing, monomial->terms[0]->poly));
    return 2 * (monomial->factor < 0) + is_constant;
}

struct draft *formula_block(struct translator *t, struct sizing *sizing, const struct poly *size)
{
    struct draft *sum = NULL;
    for (int place = 0; place < 4; place++) {
        for (size_t i = 0; size && i < size->count; i++) {
            const struct monomial *monomial = &size->monomials[i];
            if (place_in_sum(sizing, monomial) != place)
                continue;
            struct draft *part = product_block(t, sizing, monomial);
            bool is_added = monomial->factor > 0;
            sum = !sum && is_added ? part
                                   : operator_block(t, is_added ? OP_ADD : OP_SUBTRACT,
                                                    sum ? sum : number_block(t, 0), part);
        }
    }
    return sum ? sum : number_block(t, 0);
}

static void spell(struct buffer *text, const struct draft *block, enum precedence around)
{
    bool divides = draft_is(block, "math_quotient");
    if (!divides && !draft_is(block, "math_arithmetic")) {
        buffer_add_text(text, draft_field(block, draft_is(block, "var_get") ? "VAR" : "NUM"));
        return;
    }
    const struct operator_info *op =
        operator_info(divides ? OP_QUOTIENT : operator_named(draft_field(block, "OP")));
    buffer_add_text(text, op->precedence < around ? "(" : "");
    spell(text, draft_socket(block, divides ? "DIVIDEND" : "A"), op->precedence);
    buffer_add_text(text, op->spelling);
    spell(text, draft_socket(block, divides ? "DIVISOR" : "B"), op->precedence + 1);
    buffer_add_text(text, op->precedence < around ? ")" : "");
}

const char *formula_text(struct translator *t, struct sizing *sizing, const struct poly *size)
{
    return formulas_text(t, sizing, &(struct size_shape){1, {size}});
}

const char *formulas_text(struct translator *t, struct sizing *sizing,
                          const struct size_shape *shape)
{
    struct buffer text = {0};
    for (int i = 0; i < shape->rank; i++) {
        buffer_add_text(&text, i > 0 ? "," : "");
        spell(&text, formula_block(t, sizing, shape->sizes[i]), PRECEDENCE_ANY);
    }
    return buffer_move(&text, t->arena);
}
