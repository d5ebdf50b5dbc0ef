// The host's language: C++17, with the runtime's classes for vectors.
#include "compiler/emit/printer.h"

#include "compiler/lang/swizzle.h"

static const char *type_name(struct arena *arena, const struct type *type)
{
    (void)arena;
    return type->host_name ? type->host_name : type->name;
}

// bcl::convert<int>(x, bcl::sat | bcl::rte)
static void print_lanewise_conversion(struct printer *printer, const struct node *node)
{
    static const char *const roundings[] = {[ROUND_TO_EVEN] = "bcl::rte",
                                            [ROUND_TO_ZERO] = "bcl::rtz",
                                            [ROUND_UP] = "bcl::rtp",
                                            [ROUND_DOWN] = "bcl::rtn"};
    write_format(printer->out, "bcl::convert<%s>(", type_spelling(printer, cast_type(node)));
    print_exact_value(printer, cast_value(node), PRECEDENCE_ANY);
    write_text(printer->out, node->cast.saturates ? ", bcl::sat" : "");
    if (node->cast.rounding != ROUND_DEFAULT)
        write_format(printer->out, "%s%s", node->cast.saturates ? " | " : ", ",
                     roundings[node->cast.rounding]);
    write_text(printer->out, ")");
}

static const char *spell_lanes(struct arena *arena, const char *names, int lane_count,
                               bool is_lvalue)
{
    struct swizzle swizzle;
    swizzle_parse(names, lane_count, &swizzle);
    if (swizzle.count == 1)
        return arena_printf(arena, "[%d]", swizzle.lanes[0]);
    struct buffer text = {0};
    buffer_add_text(&text, is_lvalue ? ".at<" : ".lanes<");
    for (int i = 0; i < swizzle.count; i++)
        buffer_printf(&text, "%s%d", i > 0 ? ", " : "", swizzle.lanes[i]);
    buffer_add_text(&text, ">()");
    return buffer_move(&text, arena);
}

const struct language host_language = {
    .type_name = type_name,
    .stored_bool = &type_bool,
    .unused_attribute = "[[maybe_unused]] ",
    .no_parameters = "",

    .long_suffix = "LL",
    .vector_literal = {"", ""},
    .record_literal = {"", ""},
    .literal_precedence = PRECEDENCE_PRIMARY,
    .zero_initialiser = "{}",
    .reinterpretation = {"bcl::as<", ">"},
    .print_lanewise_conversion = print_lanewise_conversion,
    .spell_lanes = spell_lanes,
    .each_lane_macro = "BCL_EACH",

    .printf_name = "std::printf",
    .long_modifier = "ll",
    .double_modifier = "",
    .fall_through = "[[fallthrough]];",

    .prerequisites = {[FEATURE_VECTORS] = "\"runtime/vectors.hpp\"",
                      [FEATURE_TEXTS_AND_LISTS] = "\"runtime/standard.hpp\"",
                      [FEATURE_PRINTF] = "<cstdio>",
                      [FEATURE_RAW_TEXT] = "<cmath>"},
};
