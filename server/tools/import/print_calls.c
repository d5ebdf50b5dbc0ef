// printf. Its block takes the width and sign of each number from the value, and C from the format.
#include "tools/import/translator.h"

#include "compiler/lang/format.h"

static const struct type *printed_type(const struct conversion *conversion)
{
    size_t length = (size_t)(conversion->letter - conversion->modifier);
    int bits = length == 0 ? 32 : *conversion->modifier != 'h' ? 64 : length == 1 ? 16 : 8;
    return type_number(TYPE_INTEGER, bits, strchr("dic", *conversion->letter));
}

static struct draft *printed_value(struct translator *t, struct syntax *node,
                                   const struct conversion *conversion)
{
    if (*conversion->letter == 's') {
        const char *text = string_of(t, syntax_bare(node));
        return text ? block_of(t, "text TEXT=", text)
                    : give_up(t, "No block prints this format.").block;
    }
    bool is_real = strchr("feEgG", *conversion->letter);
    if (*conversion->modifier == 'v' && node->c.type->kind == TYPE_VECTOR &&
        type_lane(node->c.type)->is_signed == (is_real || strchr("di", *conversion->letter)))
        return materialize(t, value_of(t, node)).block;
    if (!type_is_number(node->c.type) || is_real != (node->c.type->kind == TYPE_REAL))
        return give_up(t, "No block prints this format.").block;
    struct value value = value_of(t, node);
    if (!is_real)
        value = implicit_cast(t, value, printed_type(conversion));
    return is_exact(value) ? value.block : materialize(t, value).block;
}

struct draft *printf_block(struct translator *t, struct syntax *call)
{
    const char *format = string_of(t, syntax_bare(syntax_at(call, 1)));
    if (!format)
        return give_up(t, "No block prints this format.").block;
    struct list values = {0};
    struct conversion conversion;
    for (const char *at = format; format_next(at, &conversion); at = conversion.letter + 1) {
        if (!conversion.is_valid || values.count + 2 >= call->children.count)
            return give_up(t, "No block prints this format.").block;
        list_add(t->arena, &values,
                 printed_value(t, syntax_at(call, values.count + 2), &conversion));
    }
    if (values.count + 2 != call->children.count)
        return give_up(t, "No block prints this format.").block;
    bool ends_line = text_ends_with(format, "\n");
    struct draft *block =
        block_of(t, ends_line ? "print_format FORMAT=" : "print_format_part FORMAT=",
                 arena_copy(t->arena, format, strlen(format) - ends_line));
    draft_plug_all(block, "VALUE", &values);
    return block;
}
