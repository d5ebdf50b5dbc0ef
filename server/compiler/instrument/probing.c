#include "compiler/instrument/probing.h"

#include "compiler/lang/swizzle.h"

struct site *add_site(struct prober *prober, enum probe_kind kind, const struct node *node)
{
    struct site *site = arena_alloc(prober->lowering->arena, sizeof *site);
    *site = (struct site){
        .kind = kind,
        .number = prober->probes->sites.count,
        .origin = node->origin,
        .type = node->type,
        .space = SPACE_PRIVATE,
        .is_host = prober->side == SIDE_HOST,
        .loop = prober->loop,
    };
    list_add(prober->lowering->arena, &prober->probes->sites, site);
    prober->lowering->origin = node->origin;
    return site;
}

static struct node *make_named_probe(struct prober *prober, const struct site *site,
                                     const char *name, const struct type *type, struct node *first,
                                     struct node *second)
{
    prober->lowering->origin = site->origin;
    struct node *probe = make(prober->lowering, NODE_PROBE, type, first, second);
    probe->text = name;
    probe->site = site;
    return probe;
}

const char *add_probe_helper(struct prober *prober, const char *family, const struct type *type)
{
    struct arena *arena = prober->lowering->arena;
    const char *name =
        arena_printf(arena, "%s_%s", family, type->record ? type->record->code_name : type->name);
    if (!map_get(&prober->probes->helpers_by_name, name)) {
        struct probe_helper *helper = arena_alloc(arena, sizeof *helper);
        *helper = (struct probe_helper){family, type};
        map_set(arena, &prober->probes->helpers_by_name, name, helper);
        list_add(arena, &prober->probes->helpers, helper);
    }
    return name;
}

struct node *make_probe(struct prober *prober, const struct site *site, const char *family,
                        const struct type *type, struct node *first, struct node *second)
{
    bool is_generic = prober->side == SIDE_HOST || type == &type_void;
    return make_named_probe(prober, site,
                            is_generic ? family : add_probe_helper(prober, family, type), type,
                            first, second);
}

struct node *make_address_probe(struct prober *prober, const struct site *site,
                                struct node *pointer)
{
    struct lowering *lowering = prober->lowering;
    bool is_counted = site->space != SPACE_PRIVATE && site->kind > PROBE_SET;
    int bytes = is_counted ? (int)type_size(site->type) : 0;
    struct node *probe = make_named_probe(
        prober, site, arena_printf(lowering->arena, "at_%s", space_name(site->space)),
        type_pointer(lowering->arena, &type_char, site->space), pointer, NULL);
    node_add(lowering->arena, probe,
             make_number(lowering, site->kind == PROBE_WRITE ? 0 : bytes, &type_int));
    return node_add(lowering->arena, probe,
                    make_number(lowering, site->kind == PROBE_READ ? 0 : bytes, &type_int));
}

struct node *make_address(struct prober *prober, struct node *place)
{
    return make(prober->lowering, NODE_ADDRESS, NULL, place, NULL);
}

struct node *make_base_probe(struct prober *prober, struct symbol *symbol)
{
    prober->lowering->origin = symbol->origin;
    struct node *name = make_name(prober->lowering, symbol);
    struct site *site = add_site(prober, PROBE_BASE, name);
    bool has_space = symbol->type->kind == TYPE_ARRAY || symbol->space == SPACE_LOCAL;
    site->symbol = symbol;
    site->name = symbol->name;
    site->space = has_space ? symbol->space : SPACE_PRIVATE;
    site->has_address = true;
    return make_address_probe(prober, site, make_address(prober, name));
}

void append_statement(struct prober *prober, struct node *node, struct node *statement)
{
    node_wrap(prober->lowering->arena, node, NODE_SEQUENCE, &type_error);
    node_add(prober->lowering->arena, node, statement);
}

void prepend_statements(struct prober *prober, struct node *routine, struct node *sequence)
{
    struct node *body = routine_body(routine);
    list_add_all(prober->lowering->arena, &sequence->operands, &body->operands);
    body->operands = sequence->operands;
}

struct bases {
    struct prober *prober;
    struct node *sequence;
    struct map seen;
};

static void add_constant_base(struct node *node, void *context)
{
    struct bases *bases = context;
    struct arena *arena = bases->prober->lowering->arena;
    struct symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
    if (!symbol || symbol->role != ROLE_CONSTANT || symbol->type->kind != TYPE_ARRAY ||
        map_get_at(&bases->seen, symbol))
        return;
    map_set_at(arena, &bases->seen, symbol, symbol);
    node_add(arena, bases->sequence, make_base_probe(bases->prober, symbol));
}

struct node *make_kernel_bases(struct prober *prober, struct node *kernel)
{
    struct bases bases = {.prober = prober,
                          .sequence = make_sequence(prober->lowering, NULL, NULL)};
    node_walk(kernel, add_constant_base, &bases);
    node_walk(prober->lowering->program->instances[SIDE_DEVICE], add_constant_base, &bases);
    const struct node *parameters = routine_parameters(kernel);
    node_foreach (struct node *parameter, parameters) {
        struct symbol *symbol = parameter->symbol;
        if (symbol && symbol->type->kind == TYPE_ARRAY)
            node_add(prober->lowering->arena, bases.sequence, make_base_probe(prober, symbol));
    }
    return bases.sequence;
}

const char *place_name(struct arena *arena, const struct node *place)
{
    if (place->kind == NODE_NAME)
        return place->symbol->name;
    if (node_count(place) == 0)
        return "…";
    const char *owner = place_name(arena, node_first(place));
    switch (place->kind) {
    case NODE_ELEMENT:
        return arena_printf(arena, "%s[…]", owner);
    case NODE_MEMBER:
        return arena_printf(arena, "%s.%s%s", owner, place->member->name,
                            node_count(place) > 1 ? "[…]" : "");
    case NODE_SWIZZLE:
        return arena_printf(arena, "%s.%s", owner, place->text);
    case NODE_POINTEE:
        return arena_printf(arena, "*%s", owner);
    default:
        return owner;
    }
}

const struct node *vector_of_lanes(const struct node *place)
{
    return place->kind == NODE_SWIZZLE ? vector_of_lanes(access_base(place)) : place;
}

unsigned picked_lanes(const struct node *place, unsigned mask)
{
    struct swizzle swizzle;
    if (place->kind != NODE_SWIZZLE ||
        !swizzle_parse(place->text, type_lanes(access_base(place)->type), &swizzle))
        return mask;
    unsigned inner = 0;
    for (int i = 0; i < swizzle.count; i++)
        inner |= (mask >> i & 1) << swizzle.lanes[i];
    return picked_lanes(access_base(place), inner);
}
