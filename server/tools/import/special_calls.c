// Built-in functions whose blocks differ in form from their calls.
#include "tools/import/translator.h"

// No launch has more work-items along a dimension, and no device has larger groups.
enum { MOST_ITEMS = 2000000000, MOST_IN_GROUP = 65536 };

static struct syntax *argument(const struct syntax *call, size_t index)
{
    return syntax_at(call, index + 1);
}

static struct value work_item(struct translator *t, struct syntax *call, const char *name)
{
    struct syntax *dimension = argument(call, 0);
    if (!syntax_evaluate(t->tree, dimension) || dimension->value >= MAX_RANK)
        return give_up(t, "The block for this needs a fixed dimension, from 0 to 2.");
    struct value value = typed(block_of(t, "work_item FUNCTION= DIMENSION=", name,
                                        spell_number(t, dimension->value, &type_int)),
                               &type_int);
    value.meant = call->c.type;
    value.low = strstr(name, "size") || strstr(name, "num") ? 1 : 0;
    value.high = strstr(name, "local") ? MOST_IN_GROUP : MOST_ITEMS;
    return value;
}

static struct value fence(struct translator *t, struct syntax *call, const char *name)
{
    struct syntax *flags = argument(call, 0);
    int bits = (int)syntax_value(t->tree, flags, 0) & 3;
    // A stronger one would hide a race from the check.
    if (bits == 0)
        return give_up(t, "A barrier or a fence block is for local memory, global memory or both.");
    const char *memory = bits == 2 ? "global" : bits == 3 ? "both" : "local";
    const char *function = arena_printf(t->arena, "%s_%s", name, memory);
    if (!catalogue_builtin(t->catalogue, function) || syntax_has_effect(flags))
        return lacks_function(t, name);
    return typed(
        block_of(t, *name == 'b' ? "barrier FUNCTION=" : "memory_fence FUNCTION=", function),
        &type_void);
}

static struct value conversion(struct translator *t, struct syntax *call, const char *name)
{
    static const char *const roundings[][2] = {
        {"_rte", "RTE"}, {"_rtz", "RTZ"}, {"_rtp", "RTP"}, {"_rtn", "RTN"}};
    const struct type *type = call->c.type;
    const char *rounding = "DEFAULT";
    for (size_t i = 0; i < COUNT_OF(roundings); i++)
        rounding = strstr(name, roundings[i][0]) ? roundings[i][1] : rounding;
    bool saturates = strstr(name, "_sat");
    struct value value = materialize(t, value_of(t, argument(call, 0)));
    if (saturates || !text_equal(rounding, "DEFAULT"))
        return typed(block_of(t, "math_convert_mode TYPE= ROUNDING= SATURATION= VALUE",
                              type_field(t, type), rounding, saturates ? "SAT" : "WRAP",
                              value.block),
                     type);
    if (value.type->kind == TYPE_VECTOR && type_lane(value.type)->kind == TYPE_INTEGER &&
        type_lane(type)->kind == TYPE_INTEGER &&
        type_lane(value.type)->bits == type_lane(type)->bits &&
        draft_is(value.block, "math_reinterpret"))
        return reinterpreted(t, value, type);
    if (value.type == type)
        return value;
    return typed(block_of(t, "math_convert TYPE= VALUE", type_field(t, type), value.block), type);
}

// The bits are those of OpenCL's header.
static struct draft *sampler_block(struct translator *t, unsigned bits)
{
    static const char *const edges[] = {"inside", "edge", "border", "repeat", "mirror"};
    unsigned edge = (bits & 0xE) / 2;
    const char *name = arena_printf(t->arena, "sampler_%s_%s", bits & 1 ? "unit" : "pixels",
                                    edge < COUNT_OF(edges) ? edges[edge] : "");
    if (!catalogue_builtin(t->catalogue, name))
        return give_up(t, "No block makes this sampler.").block;
    return block_of(t, "sampler EDGE= FILTER=", name,
                    bits & 0x20 ? "sampler_linear" : "sampler_nearest");
}

struct value sampler_of(struct translator *t, struct syntax *node)
{
    if (syntax_at(node, 0)->c.type == &type_sampler)
        return value_of(t, syntax_at(node, 0));
    // Clang puts a constant sampler's value in the place of its name.
    list_foreach (const struct syntax *constant, &t->tree->own) {
        if (constant->is_block_constant && constant->c.type == &type_sampler &&
            constant->first <= node->first && node->first <= constant->last)
            return typed(block_of(t, "var_get VAR=", constant->block_name), &type_sampler);
    }
    if (!syntax_evaluate(t->tree, syntax_at(node, 0)))
        return give_up(t, "No block makes this sampler.");
    return typed(sampler_block(t, (unsigned)syntax_at(node, 0)->value), &type_sampler);
}

static const struct type *pixel_named(const char *function)
{
    if (!text_starts_with(function, "read_image") && !text_starts_with(function, "write_image"))
        return NULL;
    const char *suffix = strstr(function, "image") + strlen("image");
    return *suffix == 'h' ? &type_error
                          : type_vector(*suffix == 'f'   ? &type_float
                                        : *suffix == 'i' ? &type_int
                                                         : &type_uint,
                                        4);
}

static const struct type *pixel_by_use(const struct syntax *image, int depth)
{
    const struct type *pixel = NULL;
    for (size_t i = 0; !pixel && depth < 8 && i < image->uses.count; i++) {
        const struct syntax *call = syntax_user(image->uses.items[i]);
        const struct syntax *callee = syntax_bare(syntax_at(call, 0))->target;
        pixel = syntax_is(call, "CallExpr") ? pixel_named(called_function(call)) : NULL;
        for (size_t j = 1; callee && callee->definition && !pixel && j < call->children.count;
             j++) {
            if (syntax_bare(syntax_at(call, j)) == image->uses.items[i])
                pixel = pixel_by_use(syntax_at(callee->definition, j - 1), depth + 1);
        }
    }
    return pixel;
}

const struct type *pixel_type(const struct syntax *image)
{
    const struct type *pixel = pixel_by_use(image, 0);
    return pixel && pixel != &type_error ? pixel : type_vector(&type_float, 4);
}

static struct value image_call(struct translator *t, struct syntax *call, const char *name)
{
    const struct syntax *image = syntax_bare(argument(call, 0))->target;
    if (!image || !image->block_name)
        return lacks_name(t, image ? image->name : name);
    if (pixel_named(name) && pixel_named(name) != pixel_type(image))
        return give_up(t, "The blocks give an image one type of pixel.");
    if (*name == 'g')
        return catalogue_builtin(t->catalogue, name)
                   ? typed(block_of(t, "image_property FUNCTION= IMAGE=", name, image->block_name),
                           call->c.type)
                   : lacks_function(t, name);
    bool has_sampler = *name == 'r' && call->children.count == 4;
    struct draft *sampler =
        has_sampler ? value_of(t, argument(call, 1)).block : sampler_block(t, 0);
    struct draft *position = materialize(t, value_of(t, argument(call, 1 + has_sampler))).block;
    if (*name == 'r')
        return typed(
            block_of(t, "image_read IMAGE= POSITION SAMPLER", image->block_name, position, sampler),
            call->c.type);
    return typed(block_of(t, "image_write IMAGE= POSITION VALUE", image->block_name, position,
                          as_stored(t, value_of(t, argument(call, 2)))),
                 &type_void);
}

bool special_call(struct translator *t, struct syntax *call, bool is_statement, struct value *value)
{
    const char *name = called_function(call);
    if (strstr(name, "_image")) {
        *value = image_call(t, call, name);
    } else if (text_equal(name, "get_work_dim")) {
        *value = typed(block_of(t, "work_dimensions"), &type_int);
        value->meant = call->c.type;
        value->low = 1;
        value->high = MAX_RANK;
    } else if (text_starts_with(name, "get_") && catalogue_builtin(t->catalogue, name)) {
        *value = work_item(t, call, name);
    } else if (text_equal(name, "barrier") || text_ends_with(name, "mem_fence")) {
        *value = fence(t, call, name);
    } else if (text_starts_with(name, "convert_")) {
        *value = conversion(t, call, name);
    } else if (text_equal(name, "printf") && is_statement) {
        *value = typed(printf_block(t, call), &type_void);
    } else if (text_starts_with(name, "async_") || text_equal(name, "printf")) {
        *value = give_up(t, "No block gives the value of this function.");
    } else {
        return false;
    }
    return true;
}
