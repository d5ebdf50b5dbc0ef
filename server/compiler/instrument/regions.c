// A pointer is only an address, and so is an array parameter. So each has a companion, its region,
// which says which array or variable it came from. It follows them through assignments and calls.
#include "compiler/instrument/rewriter.h"

#include "compiler/lang/place.h"

#include <string.h>

static const struct type type_region = {.name = "bcl_region", .kind = TYPE_HANDLE};

// A sampler's region holds its flags, as runtime/core/kernels.hpp has them.
enum { SAMPLER_NORMALISED = 1, SAMPLER_CLAMPS = 2 };

bool has_region(const struct type *type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER || type->kind == TYPE_IMAGE ||
           type == &type_sampler;
}

int base_number(struct rewriter *rewriter, const struct symbol *symbol)
{
    struct site *site = map_get_at(&rewriter->bases, symbol);
    if (!site) {
        const struct origin *origin = rewriter->lowering->origin;
        site = add_check_site(rewriter, PROBE_BASE, mention(rewriter, symbol));
        site->origin = symbol->origin;
        site->symbol = symbol;
        site->name = symbol->name;
        map_set_at(rewriter->lowering->arena, &rewriter->bases, symbol, site);
        rewriter->lowering->origin = origin;
    }
    return (int)site->number + 1;
}

static struct node *make_anywhere(struct rewriter *rewriter)
{
    return PROBE(rewriter, "anywhere", &type_region, NULL);
}

static struct node *address_of(struct rewriter *rewriter, const struct symbol *symbol)
{
    return hidden_copy(rewriter, make_address(&rewriter->all->prober, mention(rewriter, symbol)));
}

static struct node *describe_argument(struct rewriter *rewriter, const struct symbol *parameter,
                                      size_t position)
{
    bool is_array = parameter->type->kind == TYPE_ARRAY;
    return PROBE(rewriter, parameter->space == SPACE_LOCAL ? "local_argument" : "argument",
                 &type_region, make_int(rewriter, base_number(rewriter, parameter)),
                 is_array ? address_of(rewriter, parameter) : make_int(rewriter, 0),
                 make_int(rewriter, (long long)element_bytes(parameter)),
                 make_int(rewriter, (long long)memory_of(rewriter->survey, parameter)->granule),
                 make_int(rewriter, (long long)position));
}

static struct node *add_marks(struct rewriter *rewriter, struct node *region, long long count)
{
    struct lowering *lowering = rewriter->lowering;
    struct node *array =
        make(lowering, NODE_ARRAY, NULL,
             make(lowering, NODE_SHAPE, type_shape(1), make_int(rewriter, count), NULL), NULL);
    array->symbol = make_own_symbol(rewriter, type_array(lowering->arena, &type_uchar, 1));
    node_add(lowering->arena, rewriter->temporaries, array);
    struct node *origin = mention(rewriter, make_temporary(rewriter, &type_int));
    return PROBE(rewriter, "with_marks", &type_region, region, mention(rewriter, array->symbol),
                 PROBE(rewriter, "place_of", &type_long, origin));
}

// A variable, or an array whose sizes are fixed.
static struct node *describe_own(struct rewriter *rewriter, const struct symbol *symbol)
{
    long long sizes[MAX_RANK] = {1, 1, 1};
    size_t rank = symbol->fixed_shape ? node_count(symbol->fixed_shape) : 0;
    for (size_t axis = 0; axis < rank; axis++)
        sizes[MAX_RANK - rank + axis] = (long long)node_at(symbol->fixed_shape, axis)->value;
    const struct memory *memory = memory_of(rewriter->survey, symbol);
    long long bytes = (long long)element_bytes(symbol);
    struct node *region = PROBE(
        rewriter, "variable", &type_region, make_int(rewriter, base_number(rewriter, symbol)),
        memory->is_addressed ? address_of(rewriter, symbol) : make_int(rewriter, 0),
        make_int(rewriter, bytes), make_int(rewriter, (long long)memory->granule),
        make_int(rewriter, sizes[0]), make_int(rewriter, sizes[1]), make_int(rewriter, sizes[2]));
    long long granules = sizes[0] * sizes[1] * sizes[2] * (bytes / (long long)memory->granule);
    if (rewriter->form != FORM_SHADOWED || symbol->space != SPACE_LOCAL)
        return tracks_unset(rewriter, symbol) ? add_marks(rewriter, region, granules) : region;
    struct node *first = make_int(rewriter, (long long)rewriter->result.local_shadows);
    rewriter->result.local_shadows += (size_t)granules;
    return PROBE(rewriter, "with_shadows", &type_region, region, first);
}

static struct node *describe_sampler(struct rewriter *rewriter, const struct node *call)
{
    const char *mode = call_argument(call, 0)->builtin->name;
    return PROBE(rewriter, "sampler", &type_region,
                 make_int(rewriter, (strstr(mode, "unit") ? SAMPLER_NORMALISED : 0) |
                                        (strstr(mode, "inside") ? 0 : SAMPLER_CLAMPS)));
}

static struct node *describe(struct rewriter *rewriter, const struct symbol *symbol)
{
    const struct node *parameters = routine_parameters(rewriter->routine);
    for (size_t i = 0; has_region(symbol->type) && i < node_count(parameters); i++) {
        if (node_at(parameters, i)->symbol == symbol)
            return describe_argument(rewriter, symbol, i);
    }
    if (symbol->type == &type_sampler && symbol->definition)
        return region_of(rewriter, declared_value(symbol->definition));
    // What a pack's text declares has no declaration here, and is not in scope at the top.
    bool is_in_scope = symbol->role == ROLE_CONSTANT || symbol->role == ROLE_ARGUMENT ||
                       map_get_at(&rewriter->region_hooks, symbol);
    bool has_bounds = symbol->type->kind != TYPE_POINTER && symbol->type != &type_sampler;
    return is_in_scope && has_bounds ? describe_own(rewriter, symbol) : make_anywhere(rewriter);
}

static void keep_region(struct rewriter *rewriter, const struct symbol *symbol,
                        const struct symbol *companion)
{
    map_set_at(rewriter->lowering->arena, &rewriter->regions, symbol, companion);
}

// Raw text may set a pointer to anything.
static bool is_lost(struct rewriter *rewriter, const struct symbol *symbol)
{
    return symbol->type->kind == TYPE_POINTER && map_get_at(&rewriter->survey->set_by_raw, symbol);
}

struct node *region_of_symbol(struct rewriter *rewriter, const struct symbol *symbol)
{
    if (is_lost(rewriter, symbol))
        return make_anywhere(rewriter);
    struct symbol *companion = map_get_at(&rewriter->regions, symbol);
    if (!companion) {
        struct node *hook = map_get_at(&rewriter->region_hooks, symbol);
        companion = make_temporary(rewriter, &type_region);
        keep_region(rewriter, symbol, companion);
        struct node *region = describe(rewriter, symbol);
        node_add(rewriter->lowering->arena, hook ? hook : rewriter->prologue,
                 make_store(rewriter, companion, region));
    }
    return mention(rewriter, companion);
}

const struct symbol *outcome_of(struct rewriter *rewriter, const struct node *choice)
{
    struct symbol *outcome = map_get_at(&rewriter->outcomes, choice);
    if (!outcome) {
        outcome = make_temporary(rewriter, &type_bool);
        map_set_at(rewriter->lowering->arena, &rewriter->outcomes, choice, outcome);
    }
    return outcome;
}

static struct node *region_of_choice(struct rewriter *rewriter, const struct node *choice)
{
    struct node *condition = mention(rewriter, outcome_of(rewriter, choice));
    condition->is_untraced = true;
    return make_choice(rewriter, condition, region_of(rewriter, choice_then(choice)),
                       region_of(rewriter, choice_else(choice)));
}

struct node *region_of(struct rewriter *rewriter, const struct node *value)
{
    if (rewriter->form == FORM_MASKED)
        return make_anywhere(rewriter); // it tests nothing
    switch (value->kind) {
    case NODE_NAME:
        return region_of_symbol(rewriter, value->symbol);
    case NODE_NULL:
        return PROBE(rewriter, "nowhere", &type_region, NULL);
    case NODE_CALL:
        return describe_sampler(rewriter, value);
    case NODE_CHOICE:
        return region_of_choice(rewriter, value);
    case NODE_OPERATION: {
        bool is_right = value->op == OP_COMMA || operation_left(value)->type->kind != TYPE_POINTER;
        return region_of(rewriter, is_right ? operation_right(value) : operation_left(value));
    }
    case NODE_ADDRESS:
    case NODE_REPOINT:
    case NODE_ASSIGN:
    case NODE_ELEMENT:
    case NODE_MEMBER:
    case NODE_POINTEE:
        return region_of(rewriter, node_first(value));
    default:
        return make_anywhere(rewriter);
    }
}

struct node *move_region(struct rewriter *rewriter, const struct symbol *pointer,
                         const struct node *value)
{
    struct symbol *companion = map_get_at(&rewriter->regions, pointer);
    if (!companion) {
        companion = make_temporary(rewriter, &type_region);
        keep_region(rewriter, pointer, companion);
    }
    return make_store(rewriter, companion, region_of(rewriter, value));
}

struct symbol *pending_copy_of(struct rewriter *rewriter, const struct symbol *event)
{
    struct symbol *companion = map_get_at(&rewriter->regions, event);
    if (!companion) {
        companion = make_temporary(rewriter, &type_region);
        keep_region(rewriter, event, companion);
        node_add(rewriter->lowering->arena, rewriter->prologue,
                 make_store(rewriter, companion, PROBE(rewriter, "nowhere", &type_region, NULL)));
    }
    return companion;
}

struct node *make_region_hook(struct rewriter *rewriter, const struct symbol *symbol)
{
    struct node *hook = make_sequence(rewriter->lowering, NULL, NULL);
    map_set_at(rewriter->lowering->arena, &rewriter->region_hooks, symbol, hook);
    return hook;
}

struct symbol *add_region_parameter(struct rewriter *rewriter, const struct symbol *parameter)
{
    struct symbol *companion = make_own_symbol(rewriter, &type_region);
    keep_region(rewriter, parameter, companion);
    return companion;
}
