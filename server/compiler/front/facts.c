// Turns the words of a meaning, and the values of a block's menus, into the typed fields of its
// node. Each list of names here is in the order of its enum.
#include "compiler/front/builder.h"

#include "compiler/lang/pattern.h"

// The position of a property's text among its names. A meaning without it gets the first.
#define CHOICE_OF(names, key)                                                                      \
    choice_of(names, COUNT_OF(names), meaning_property(instance, meaning, key))

static int choice_of(const char *const *names, size_t count, const char *text)
{
    return text ? index_of(names, count, text) : 0;
}

static struct cast build_cast(const struct instance *instance, const json_t *meaning)
{
    static const char *const roundings[] = {"DEFAULT", "RTE", "RTZ", "RTP", "RTN"};
    return (struct cast){
        .is_lanewise = json_object_get(meaning, "rounding") != NULL,
        .saturates = text_equal(meaning_property(instance, meaning, "saturation"), "SAT"),
        .rounding = CHOICE_OF(roundings, "rounding"),
    };
}

static const struct pattern_mode *
build_pattern_mode(struct arena *arena, const struct instance *instance, const json_t *meaning)
{
    static const char *const algorithms[] = {"map",  "reduce",    "scan",    "filter", "histogram",
                                             "sort", "transpose", "stencil", "product"};
    static const char *const reductions[] = {"ADD", "MULTIPLY", "MIN", "MAX"};
    static const char *const variants[] = {"INCLUSIVE", "EXCLUSIVE", "ASCENDING", "DESCENDING",
                                           "NEAREST",   "WRAP",      "ZERO"};
    struct pattern_mode *mode = arena_alloc(arena, sizeof *mode);
    mode->algorithm = CHOICE_OF(algorithms, "algorithm");
    mode->name = algorithms[mode->algorithm];
    mode->reduction = CHOICE_OF(reductions, "reduction");
    mode->variant = CHOICE_OF(variants, "variant");
    return mode;
}

void set_facts(struct arena *arena, const struct instance *instance, const json_t *meaning,
               struct node *node)
{
    static const char *const hints[] = {"reqd_work_group_size", "work_group_size_hint",
                                        "vec_type_hint"};
    switch (node->kind) {
    case NODE_CONVERT:
        node->cast = build_cast(instance, meaning);
        break;
    case NODE_PATTERN:
        node->mode = build_pattern_mode(arena, instance, meaning);
        break;
    case NODE_ASSIGN: {
        const char *result = meaning_property(instance, meaning, "result");
        if (result)
            node->increment = text_equal(result, "OLD") ? INCREMENT_POSTFIX : INCREMENT_PREFIX;
        break;
    }
    case NODE_QUERY:
        while (node->query + 1 < QUERY_COUNT &&
               !text_equal(query_name(node->query), meaning_property(instance, meaning, "query")))
            node->query++;
        break;
    case NODE_NULL:
        node->space = space_named(meaning_property(instance, meaning, "space"));
        break;
    case NODE_HINT:
        node->hint = CHOICE_OF(hints, "hint");
        break;
    case NODE_QUALIFY:
        node->is_restrict =
            text_equal(meaning_property(instance, meaning, "qualifier"), "RESTRICT");
        break;
    case NODE_CASE:
        node->falls_through =
            text_equal(meaning_property(instance, meaning, "end"), "FALL_THROUGH");
        break;
    case NODE_LAUNCH:
        node->rounds_up = text_equal(meaning_property(instance, meaning, "fit"), "AT_LEAST");
        break;
    case NODE_BREAK:
        node->leaves_switch = json_is_true(json_object_get(meaning, "leavesSwitch"));
        break;
    case NODE_RETURN:
        node->leaves_function = json_is_true(json_object_get(meaning, "leavesFunction"));
        break;
    case NODE_NEW_RECORD:
        node->is_zeroed = json_is_true(json_object_get(meaning, "zeroed"));
        break;
    case NODE_PRINT_ARRAYS:
        node->is_short = json_is_true(json_object_get(meaning, "short"));
        break;
    case NODE_PRINT_FORMAT:
        node->keeps_line = json_is_true(json_object_get(meaning, "keepsLine"));
        break;
    default:
        break;
    }
}
