// A block that stays must mean what it meant. If the checker gives it another type or finds a new
// fault in it, the next round writes it anew from the edited code.
#include "tools/import/edit.h"

// After this many rounds no block is trusted, so that the rounds end.
enum { MAX_REVIEWS = 20 };

struct survey {
    struct arena *arena;
    struct map *facts;
};

struct block_facts *facts_of(struct arena *arena, struct map *all, const char *id)
{
    struct block_facts *facts = map_get(all, id);
    if (!facts) {
        facts = arena_alloc(arena, sizeof *facts);
        map_set(arena, all, id, facts);
    }
    return facts;
}

const char *type_outline(const struct type *type)
{
    while (type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER)
        type = type->element;
    // A record may have been renamed.
    return type->kind == TYPE_RECORD || !type->name ? "" : type->name;
}

static bool has_text(const struct list *texts, const char *wanted)
{
    bool found = false;
    list_foreach (const char *text, texts)
        found |= text_equal(text, wanted);
    return found;
}

static void survey_node(struct node *node, void *context)
{
    struct survey *survey = context;
    if (!node->origin || !node->origin->id || node->is_implied)
        return;
    struct block_facts *facts = facts_of(survey->arena, survey->facts, node->origin->id);
    const struct symbol *symbol = node->symbol;
    bool declares = symbol && (node->kind == NODE_DECLARE || node->kind == NODE_ARRAY);
    const struct type *type = declares ? symbol->type : node->type;
    if (type && !has_text(&facts->types, type_outline(type)))
        list_add(survey->arena, &facts->types, type_outline(type));
    if (declares && symbol->side == SIDE_DEVICE && !symbol->is_generated)
        list_add(survey->arena, &facts->symbols, symbol);
}

void survey_blocks(struct arena *arena, const struct program *program, struct map *facts)
{
    struct survey survey = {arena, facts};
    if (!program->host)
        return;
    node_walk(program->constants, survey_node, &survey);
    program_walk(program, survey_node, &survey);
}

void note_kept(struct edit *edit, const char *id)
{
    if (id)
        list_add(edit->arena, &edit->kept, id);
}

bool is_distrusted(const struct edit *edit, const char *id)
{
    return edit->reviews >= MAX_REVIEWS || map_get(&edit->distrusted, id);
}

bool distrust(struct edit *edit, const char *id)
{
    bool is_new = !is_distrusted(edit, id);
    map_set(edit->arena, &edit->distrusted, id, id);
    return is_new;
}

static struct map faulty_blocks(struct arena *arena, const struct diagnostics *diagnostics)
{
    struct map ids = {0};
    list_foreach (const struct diagnostic *diagnostic, &diagnostics->items) {
        if (diagnostic->origin.id &&
            (diagnostic->severity == SEVERITY_ERROR || text_equal(diagnostic->code, "hidden-name")))
            map_set(arena, &ids, diagnostic->origin.id, diagnostic);
    }
    return ids;
}

static bool keeps_types(const struct block_facts *before, const struct block_facts *now)
{
    // A fault further in has its own block.
    if (!before || !now || has_text(&now->types, type_error.name))
        return true;
    bool keeps = true;
    list_foreach (const char *type, &before->types)
        keeps &= has_text(&now->types, type) || text_equal(type, type_error.name);
    return keeps;
}

bool edit_review(struct compilation *checked, void *context)
{
    struct edit *edit = context;
    struct map facts = {0};
    survey_blocks(&checked->arena, &checked->program, &facts);
    struct map was_faulty = faulty_blocks(&checked->arena, &edit->before->diagnostics);
    struct map is_faulty = faulty_blocks(&checked->arena, &checked->diagnostics);
    bool has_doubts = false;
    list_foreach (const char *id, &edit->kept) {
        if ((map_get(&is_faulty, id) && !map_get(&was_faulty, id)) ||
            !keeps_types(map_get(&edit->facts, id), map_get(&facts, id)))
            has_doubts |= distrust(edit, id);
    }
    edit->reviews += has_doubts;
    return has_doubts;
}
