// The spellings of OpenCL C. The blocks' types and lanes are named as they are there, so most of
// them are written as they stand.
#include "compiler/targets/opencl/opencl.h"

#include "compiler/emit/printer.h"
#include "compiler/targets/opencl/plain.h"

static const char *type_name(struct arena *arena, const struct type *type)
{
    if (type->kind != TYPE_IMAGE)
        return type->name;
    return arena_printf(arena, "%s %s", type->is_writable ? "__write_only" : "__read_only",
                        type->name);
}

// convert_int_sat_rte(x)
static void print_lanewise_conversion(struct printer *printer, const struct node *node)
{
    static const char *const roundings[] = {[ROUND_DEFAULT] = "",
                                            [ROUND_TO_EVEN] = "_rte",
                                            [ROUND_TO_ZERO] = "_rtz",
                                            [ROUND_UP] = "_rtp",
                                            [ROUND_DOWN] = "_rtn"};
    write_format(printer->out, "convert_%s%s%s(", type_spelling(printer, cast_type(node)),
                 node->cast.saturates ? "_sat" : "", roundings[node->cast.rounding]);
    print_exact_value(printer, cast_value(node), PRECEDENCE_ANY);
    write_text(printer->out, ")");
}

static const char *spell_lanes(struct arena *arena, const char *names, int lane_count,
                               bool is_lvalue)
{
    (void)lane_count;
    (void)is_lvalue;
    return arena_printf(arena, ".%s", names);
}

// A group's size always has three dimensions here, and the fastest comes first.
static void print_hint(struct printer *printer, const struct node *hint)
{
    static const char *const attributes[] = {[HINT_REQUIRED_GROUP] = "reqd_work_group_size",
                                             [HINT_PREFERRED_GROUP] = "work_group_size_hint",
                                             [HINT_VECTOR_TYPE] = "vec_type_hint"};
    write_format(printer->out, "__attribute__((%s(%s", attributes[hint->hint],
                 node_count(hint) == 0 ? hint->named_type->name : "");
    for (size_t dimension = 0; node_count(hint) > 0 && dimension < MAX_RANK; dimension++) {
        const struct node *group = hint_group(hint);
        write_text(printer->out, dimension > 0 ? ", " : "");
        if (dimension < node_count(group))
            print_expression(printer, node_at(group, node_count(group) - 1 - dimension),
                             PRECEDENCE_ANY);
        else
            write_text(printer->out, "1");
    }
    write_text(printer->out, ")))");
}

static const struct language opencl_c = {
    .type_name = type_name,
    // OpenCL leaves the size of a bool open, so one cannot be shared with the host.
    .stored_bool = &type_uchar,
    .unused_attribute = "__attribute__((unused)) ",
    .no_parameters = "void",
    .records_need_typedef = true,

    .long_suffix = "L",
    .vector_literal = {"(", ")"},
    .record_literal = {"(", ")"},
    .literal_precedence = PRECEDENCE_UNARY,
    .reinterpretation = {"as_", ""},
    .print_lanewise_conversion = print_lanewise_conversion,
    .spell_lanes = spell_lanes,

    .printf_name = "printf",
    .long_modifier = "l",
    .double_modifier = "l",
    .double_printf_helper = "prelude/print_double.cl",
    .fall_through = "// falls through",
    .unroll_pragma = "#pragma unroll",

    .prerequisites =
        {[FEATURE_DOUBLE] = "cl_khr_fp64", [FEATURE_3D_IMAGE_WRITES] = "cl_khr_3d_image_writes"},
    .base_version = 110,
    .printf_version = 120,
};

const struct target opencl_target = {
    .kernel_language = &opencl_c,
    .kernel_template = "kernel.cl.in",
    .plain_host = &opencl_plain_target,

    .spaces = {[SPACE_GLOBAL] = {"__global ", "__global ", "__global const "},
               [SPACE_LOCAL] = {"__local ", "__local ", "__local const "},
               [SPACE_PRIVATE] = {"", "", "const "},
               [SPACE_CONSTANT] = {"__constant ", "__constant ", "__constant "}},
    .kernel_qualifier = "__kernel ",
    .restrict_qualifier = "restrict ",
    .half_name = "half",
    .may_alias_attribute = "__attribute__((may_alias))",
    .unused_parameters_pragma = "#pragma clang diagnostic ignored \"-Wunused-parameter\"",
    .no_warnings_pragma = "#pragma clang diagnostic ignored \"-Weverything\"",
    .print_hint = print_hint,
};
