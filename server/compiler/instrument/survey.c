// Which symbols may lead to the same memory, how finely that is used, and where unset values go.
#include "compiler/instrument/survey.h"

#include "compiler/analysis/accesses.h"
#include "compiler/analysis/effects.h"
#include "compiler/analysis/proofs.h"
#include "compiler/instrument/moves.h"
#include "compiler/instrument/parts.h"
#include "compiler/lang/place.h"
#include "runtime/common/checks.h"

static const struct type *element_type(const struct symbol *symbol)
{
    const struct type *type = symbol->type;
    bool has_elements = type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER;
    type = has_elements ? type->element : type;
    return type_is_storable(type) ? type : &type_uchar;
}

size_t element_bytes(const struct symbol *symbol)
{
    return type_size(element_type(symbol));
}

static bool is_private(const struct symbol *symbol)
{
    return symbol->type->kind == TYPE_ARRAY
               ? symbol->space == SPACE_PRIVATE
               : type_is_storable(symbol->type) && symbol->space != SPACE_LOCAL;
}

struct memory *memory_of(struct survey *survey, const struct symbol *symbol)
{
    struct memory *memory = map_get_at(&survey->memories, symbol);
    if (!memory) {
        memory = arena_alloc(survey->arena, sizeof *memory);
        // Each private number gets a mark of its own.
        memory->granule =
            is_private(symbol) ? part_bytes(element_type(symbol)) : element_bytes(symbol);
        map_set_at(survey->arena, &survey->memories, symbol, memory);
    }
    for (; memory->merged_into; memory = memory->merged_into) {
        if (memory->merged_into->merged_into)
            memory->merged_into = memory->merged_into->merged_into;
    }
    return memory;
}

struct memory *memory_at(struct survey *survey, const struct node *place)
{
    const struct symbol *root = place_root(place);
    return root ? memory_of(survey, root) : NULL;
}

struct visit {
    struct survey *survey;
    const struct symbol *routine;
    const struct symbol *symbol; // that the roots or names being visited go to
};

static void merge(struct symbol *root, void *context)
{
    const struct visit *visit = context;
    struct memory *kept = memory_of(visit->survey, visit->symbol);
    struct memory *other = memory_of(visit->survey, root);
    flow_connect(&visit->survey->unset, root, visit->symbol);
    flow_connect(&visit->survey->unset, visit->symbol, root);
    if (kept != other)
        other->merged_into = kept;
    kept->granule = common_divisor(kept->granule, other->granule);
}

static bool is_reference(const struct type *type)
{
    return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY || type->kind == TYPE_IMAGE;
}

static void connect_name(struct node *node, void *context)
{
    const struct visit *visit = context;
    if (node->kind == NODE_NAME)
        flow_connect(&visit->survey->unset, node->symbol, visit->symbol);
}

static void give(const struct visit *visit, const struct symbol *receiver, struct node *value)
{
    struct visit giving = {visit->survey, visit->routine, receiver};
    if (receiver && is_reference(value->type))
        place_visit_roots(value, merge, &giving);
    else if (receiver)
        node_walk(value, connect_name, &giving);
}

bool starts_unset(const struct survey *survey, const struct node *declaration)
{
    const struct symbol *symbol = declaration->symbol;
    if (declaration->kind == NODE_ARRAY)
        return node_count(declaration) == ARRAY_FILL;
    return symbol->space == SPACE_LOCAL ||
           (node_count(declaration) == 0 && symbol->role == ROLE_VARIABLE &&
            (type_is_storable(symbol->type) || symbol->type == &type_bool) &&
            may_be_read_unset(survey->proofs, symbol));
}

static void note_flows(struct node *node, void *context)
{
    const struct visit *visit = context;
    if ((node->kind == NODE_DECLARE || node->kind == NODE_ARRAY) &&
        starts_unset(visit->survey, node))
        flow_start(&visit->survey->unset, node->symbol);
    else if (node->kind == NODE_DECLARE && node_count(node) > 0)
        give(visit, node->symbol, declared_value(node));
    else if (node->kind == NODE_RETURN && node_count(node) > 0)
        give(visit, visit->routine, return_value(node));
    else if (node->kind == NODE_CHOICE && node->type->kind == TYPE_POINTER)
        give(visit, place_root(node), node);
    for (size_t i = INVOKE_ARGUMENTS; node->kind == NODE_INVOKE && i < node_count(node); i++)
        give(visit, node_parameter(node, i), node_at(node, i));
    if (node->kind == NODE_ASSIGN &&
        (node_moves_pointer(node) ? node->op == OP_NONE
                                  : place_space(assign_target(node)) == SPACE_PRIVATE))
        give(visit, place_root(assign_target(node)), assign_value(node));
}

static void refine(struct memory *memory, size_t bytes)
{
    if (memory)
        memory->granule = common_divisor(memory->granule, bytes);
}

static void note_granules(struct survey *survey, const struct node *node)
{
    struct memory *memory = memory_at(survey, node);
    if (node->kind == NODE_MEMBER)
        refine(memory, common_divisor(node->member->offset, type_size(node->type)));
    else if (place_space(node) == SPACE_PRIVATE)
        refine(memory, part_bytes(node->named_type));
    else
        refine(memory, type_alignment(node->named_type));
}

static void note_operand(struct survey *survey, const struct node *node, size_t index)
{
    const struct node *operand = node_at(node, index);
    struct memory *memory = memory_at(survey, operand);
    if (!memory)
        return;
    bool leads_on =
        index == ACCESS_BASE && (node->kind == NODE_ELEMENT || node->kind == NODE_MEMBER);
    bool is_stored = node->kind == NODE_ASSIGN && node->op == OP_NONE && index == ASSIGN_TARGET;
    memory->is_loaded |= !leads_on && !is_stored;
    memory->is_addressed |= node->kind == NODE_ADDRESS;
    memory->is_in_raw |= node->kind == NODE_RAW;
    if (node->kind == NODE_RAW && operand->kind == NODE_NAME && operand->is_changed)
        map_set_at(survey->arena, &survey->set_by_raw, operand->symbol, node);
    memory->has_atomics |= node->kind == NODE_CALL && node->builtin->rule == RULE_ATOMIC && !index;
}

static void note_store(struct survey *survey, const struct node *target)
{
    enum { MOST_STORES = 16 };
    struct list *stores = map_get_at(&survey->stores, place_root(target));
    if (!stores) {
        stores = arena_alloc(survey->arena, sizeof *stores);
        map_set_at(survey->arena, &survey->stores, place_root(target), stores);
    }
    if (stores->count < MOST_STORES)
        list_add(survey->arena, stores, target);
}

bool is_also_stored(const struct survey *survey, const struct node *place)
{
    const struct list *stores = map_get_at(&survey->stores, place_root(place));
    bool found = false;
    for (size_t i = 0; stores && !found && i < stores->count; i++)
        found = is_same_value(place, stores->items[i]);
    return found;
}

static void note_uses(struct node *node, void *context)
{
    struct survey *survey = context;
    struct vector_move move;
    if (node->kind == NODE_MEMBER || node->kind == NODE_REPOINT)
        note_granules(survey, node);
    else if (node->kind == NODE_ASSIGN && place_root(assign_target(node)))
        note_store(survey, assign_target(node));
    else if (as_vector_move(node, &move))
        refine(memory_at(survey, move.pointer), move.lane_bytes);
    for (size_t i = 0; node->kind != NODE_SEQUENCE && i < node_count(node); i++)
        note_operand(survey, node, i);
}

static bool is_global_array(const struct symbol *parameter)
{
    return parameter->type->kind == TYPE_ARRAY && parameter->space == SPACE_GLOBAL;
}

// A function's parameter may be any array, and a buffer may be part of another.
static bool may_overlap(const struct symbol *a, const struct symbol *b)
{
    return !a || !b || a == b || a->role == ROLE_ARGUMENT || b->role == ROLE_ARGUMENT ||
           (a->role == ROLE_BUFFER && b->role == ROLE_BUFFER);
}

// Gives the same shadows to the parameters that some launch may give overlapping arrays.
static void merge_aliases(struct survey *survey, const struct node *launch)
{
    for (size_t i = LAUNCH_ARGUMENTS; i < node_count(launch); i++) {
        const struct symbol *written = node_parameter(launch, i);
        if (!is_global_array(written) || !written->is_written)
            continue;
        for (size_t j = LAUNCH_ARGUMENTS; j < node_count(launch); j++) {
            struct symbol *other = node_parameter(launch, j);
            if (i == j || !is_global_array(other) ||
                !may_overlap(node_at(launch, i)->symbol, node_at(launch, j)->symbol))
                continue;
            merge(other, &(struct visit){survey, .symbol = written});
            map_set_count_at(survey->arena, &survey->shadow_needs, written, SHADOW_IF_UNSURE);
            map_set_count_at(survey->arena, &survey->shadow_needs, other, SHADOW_IF_UNSURE);
        }
    }
}

static void find_shadow_needs(struct survey *survey, const struct node *kernel)
{
    node_foreach (const struct node *declaration, routine_parameters(kernel)) {
        const struct symbol *parameter = declaration->symbol;
        bool is_image = parameter->type->kind == TYPE_IMAGE;
        enum proof proof = is_image ? (parameter->type->is_writable ? PROOF_NONE : PROOF_CERTAIN)
                           : is_global_array(parameter) && parameter->is_written
                               ? proof_of_own_places(survey->proofs, parameter)
                               : PROOF_CERTAIN;
        if (proof != PROOF_CERTAIN)
            map_set_count_at(survey->arena, &survey->shadow_needs, parameter,
                             proof == PROOF_NONE ? SHADOW_ALWAYS : SHADOW_IF_UNSURE);
        memory_of(survey, parameter)->may_be_shadowed |=
            shadow_need(survey, parameter) != SHADOW_NEVER;
    }
}

int shadow_need(const struct survey *survey, const struct symbol *parameter)
{
    return (int)map_count_at(&survey->shadow_needs, parameter);
}

bool may_hold_unset(struct survey *survey, const struct symbol *symbol)
{
    return symbol->type->kind != TYPE_HANDLE && map_get_at(&survey->unset.sources, symbol) &&
           !memory_of(survey, symbol)->is_in_raw;
}

struct survey survey_kernels(struct arena *arena, const struct program *program)
{
    struct survey survey = {
        .arena = arena, .proofs = prove_kernels(arena, program), .unset.arena = arena};
    struct node *code[] = {program->instances[SIDE_DEVICE], program->kernels};
    for (size_t i = 0; i < COUNT_OF(code); i++) {
        node_foreach (struct node *routine, code[i]) {
            node_walk(routine, note_flows, &(struct visit){&survey, routine->symbol, NULL});
            list_foreach (const struct node *launch, &routine->symbol->launches) {
                if (!routine->symbol->pattern)
                    merge_aliases(&survey, launch);
            }
        }
    }
    flow_spread(&survey.unset);
    for (size_t i = 0; i < COUNT_OF(code); i++)
        node_walk(code[i], note_uses, &survey);
    node_foreach (const struct node *kernel, program->kernels) {
        if (!kernel->symbol->pattern)
            find_shadow_needs(&survey, kernel);
    }
    find_traits(&survey, program);
    find_diverging(&survey, program);
    node_foreach (const struct node *kernel, program->kernels)
        find_safe_reads(&survey, kernel);
    return survey;
}
