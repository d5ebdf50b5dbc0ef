// The reads of images that OpenCL leaves undefined for some samplers. A sampler never changes, so
// following declarations and arguments finds every one that can reach a read.
#include "compiler/check/checker.h"

#include "compiler/analysis/flow.h"

// The samplers that have one kind of flag.
struct sampler_set {
    bool (*is_flag)(const struct node *node);
    struct flow flow;
};

struct samplers {
    struct checker *checker;
    struct sampler_set blending, normalised;
};

static bool is_blending(const struct node *node)
{
    return node->kind == NODE_CALL && text_equal(node->builtin->name, "sampler_linear");
}

static bool is_normalised(const struct node *node)
{
    return node->kind == NODE_CALL && text_starts_with(node->builtin->name, "sampler_unit_");
}

static void note_samplers(struct node *node, void *context)
{
    struct sampler_set *set = context;
    bool has_arguments = node->kind == NODE_INVOKE || node->kind == NODE_LAUNCH;
    if (!has_arguments && node->kind != NODE_DECLARE)
        return;
    for (size_t i = has_arguments ? first_argument(node) : 0; i < node_count(node); i++) {
        const struct node *value = node_at(node, i);
        if (value->type != &type_sampler)
            continue;
        const struct symbol *heir = has_arguments ? node_parameter(node, i) : node->symbol;
        if (value->kind == NODE_NAME)
            flow_connect(&set->flow, value->symbol, heir);
        else if (node_contains(value, set->is_flag))
            flow_start(&set->flow, heir);
    }
}

static void find_samplers(struct sampler_set *set, const struct program *program)
{
    node_walk(program->constants, note_samplers, set);
    program_walk(program, note_samplers, set);
    flow_spread(&set->flow);
}

static bool may_be_in(const struct sampler_set *set, const struct node *sampler)
{
    return sampler->kind == NODE_NAME ? map_get_at(&set->flow.sources, sampler->symbol) != NULL
                                      : node_contains(sampler, set->is_flag);
}

static void check_read(struct node *node, void *context)
{
    struct samplers *samplers = context;
    if (node->kind != NODE_CALL || node->builtin->rule != RULE_READS_IMAGE ||
        node->type->kind != TYPE_VECTOR)
        return;
    const struct node *sampler = call_argument(node, 1);
    bool blends = may_be_in(&samplers->blending, sampler);
    bool has_whole_position = type_lane(call_argument(node, 2)->type)->kind == TYPE_INTEGER;
    if (blends && type_lane(node->type)->kind == TYPE_INTEGER)
        report_error(samplers->checker->diagnostics, node->origin, "type-mismatch",
                     "Pixels of whole numbers cannot be blended, so devices differ on what this "
                     "reads. Choose “nearest” in the sampler, or read the image as float4.");
    else if (has_whole_position && (blends || may_be_in(&samplers->normalised, sampler)))
        report_error(
            samplers->checker->diagnostics, node->origin, "type-mismatch",
            "A position of whole numbers needs a sampler that is “in pixels” and “nearest”, "
            "or devices differ on what this reads. Choose those, or give a position of "
            "floats.");
}

void check_samplers(struct checker *checker, const struct program *program)
{
    struct samplers samplers = {
        .checker = checker,
        .blending = {is_blending, {.arena = checker->arena}},
        .normalised = {is_normalised, {.arena = checker->arena}},
    };
    if (!checker->reads_images)
        return;
    find_samplers(&samplers.blending, program);
    find_samplers(&samplers.normalised, program);
    program_walk(program, check_read, &samplers);
}
