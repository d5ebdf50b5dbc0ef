// OpenCL C wants a sampler to have a name. NVIDIA's compiler takes bare flags as an argument, but
// then reads the wrong pixels.
#include "compiler/lower/lowering.h"

#include <ctype.h>
#include <string.h>

// PIXELS_EDGE_NEAREST for sampler_pixels_edge and sampler_nearest.
static const char *name_of(struct arena *arena, const struct node *sampler)
{
    size_t prefix = strlen("sampler_");
    char *name = arena_printf(arena, "%s_%s", call_argument(sampler, 0)->builtin->name + prefix,
                              call_argument(sampler, 1)->builtin->name + prefix);
    for (char *letter = name; *letter; letter++)
        *letter = (char)toupper(*letter);
    return name;
}

static struct symbol *constant_for(struct lowering *lowering, struct node *sampler)
{
    const char *name = name_of(lowering->arena, sampler);
    struct symbol *constant = map_get(&lowering->samplers, name);
    if (!constant) {
        constant = make_symbol(lowering, ROLE_CONSTANT, name, &type_sampler);
        constant->definition = make_declaration(lowering, constant, sampler);
        node_add(lowering->arena, lowering->program->constants, constant->definition);
        map_set(lowering->arena, &lowering->samplers, name, constant);
    }
    return constant;
}

void lower_sampler(struct node *node, void *context)
{
    struct lowering *lowering = context;
    for (size_t i = 0; node->kind != NODE_DECLARE && i < node_count(node); i++) {
        struct node *operand = node_at(node, i);
        if (operand->kind != NODE_CALL || operand->type != &type_sampler)
            continue;
        lowering->origin = operand->origin;
        node_set(node, i, make_name(lowering, constant_for(lowering, operand)));
    }
}
