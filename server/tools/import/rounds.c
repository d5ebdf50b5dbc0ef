// Translates and checks again and again, until a round has nothing new to make raw.
#include "tools/import/rounds.h"

// Each round mends every fault that it finds, so few sources take more than three.
enum { MAX_ROUNDS = 40 };

// False if nothing more can be tried.
static bool give_up_block(struct arena *arena, const struct draft *draft,
                          const struct diagnostic *error, struct map *refused)
{
    struct syntax *node = draft->from;
    if (node && text_equal(error->code, "missing-return") && !node->lacks_return) {
        node->lacks_return = true;
        return true;
    }
    while (node && !map_get_at(refused, node) && (node->refusal || !node->was_attempted))
        node = node->parent;
    if (node) {
        // Its first sentence is the cause. The rest is advice for those who build with blocks.
        const char *end = strstr(error->message, ". ");
        node->refusal =
            arena_copy(arena, error->message,
                       end ? (size_t)(end + 1 - error->message) : strlen(error->message));
        map_set_at(arena, refused, node, node);
    }
    return node != NULL;
}

static void report_at(struct translator *t, const struct draft *draft, struct diagnostic diagnostic)
{
    struct origin *origin = &diagnostic.origin;
    const struct syntax *from = draft ? draft->from : NULL;
    size_t token = draft && draft->raw_reason ? draft->first_token
                   : from && from->has_range  ? from->first
                                              : SIZE_MAX;
    *origin = origin_copy(t->arena, origin);
    origin->line = 0;
    report_in_source(t->diagnostics, diagnostic.severity, origin, diagnostic.code,
                     token < t->tree->unit->own_count ? token_at(t, token) : &(struct token){0}, 0,
                     diagnostic.message);
}

static void report_findings(struct translator *t, const struct diagnostics *found, bool keeps_host)
{
    for (size_t i = 0; i < t->writer.written.count; i++) {
        const struct draft *draft = t->writer.written.items[i];
        if (!draft->raw_reason)
            continue;
        const char *id =
            draft->id ? draft->id : arena_printf(t->arena, "%s%zu", t->writer.id_prefix, i + 1);
        struct origin origin = {.id = id, .type = draft->type};
        report_at(t, draft,
                  (struct diagnostic){SEVERITY_WARNING, "kept-raw", raw_note(t, draft),
                                      .origin = origin});
    }
    for (size_t i = 0; i < found->items.count; i++) {
        struct diagnostic diagnostic = *(const struct diagnostic *)found->items.items[i];
        const struct draft *draft = draft_with_id(&t->writer, diagnostic.origin.id);
        if (keeps_host && !(draft && draft->from))
            diagnostic.severity = SEVERITY_WARNING;
        // The starter host launches one kernel, however many there are.
        if (!text_starts_with(diagnostic.code, "unused-"))
            report_at(t, draft, diagnostic);
    }
}

// Returns whether another round may do better. If not, it reports what it has found.
static bool check_round(struct translator *t, const struct rounds *rounds, bool is_last)
{
    bool keeps_host = rounds->keeps_host;
    struct compilation checked;
    compilation_init(&checked, t->catalogue);
    checked.diagnostics.language = t->diagnostics->language;
    compilation_check(&checked, buffer_text(&t->writer.xml), t->writer.xml.length);
    struct map refused = {0};
    bool is_redone = !is_last && rounds->review && rounds->review(&checked, rounds->context);
    bool goes_on = is_redone;
    for (size_t i = 0; !is_last && !is_redone && i < checked.diagnostics.items.count; i++) {
        const struct diagnostic *diagnostic = checked.diagnostics.items.items[i];
        const struct draft *draft = draft_with_id(&t->writer, diagnostic->origin.id);
        if (draft && !draft->from && !keeps_host && !t->tree->needs_group &&
            text_equal(diagnostic->code, "launch-size")) {
            struct diagnostic warning = *diagnostic;
            warning.severity = SEVERITY_WARNING;
            goes_on = t->tree->needs_group = true;
            report_at(t, draft, warning);
        }
        // Raw text would not find a name that the project lacks either.
        if (draft && diagnostic->severity == SEVERITY_ERROR &&
            !(keeps_host && text_equal(diagnostic->code, "unknown-name")))
            goes_on |= give_up_block(t->arena, draft, diagnostic, &refused);
    }
    if (!goes_on)
        report_findings(t, &checked.diagnostics, keeps_host);
    compilation_finish(&checked);
    return goes_on;
}

struct translator translator_for(struct compilation *compilation, struct syntax_tree *tree,
                                 const char *id_prefix)
{
    syntax_resolve_types(tree);
    return (struct translator){.arena = &compilation->arena,
                               .tree = tree,
                               .tokens = &tree->unit->tokens,
                               .catalogue = compilation->catalogue,
                               .diagnostics = &compilation->diagnostics,
                               .writer = {.arena = &compilation->arena, .id_prefix = id_prefix}};
}

const char *rounds_run(const struct rounds *rounds)
{
    struct compilation *compilation = rounds->compilation;
    struct arena *arena = &compilation->arena;
    for (int round = 1;; round++) {
        struct translator t = translator_for(compilation, rounds->tree, rounds->id_prefix);
        rounds->write(&t, rounds->context);
        list_foreach (const struct draft *draft, &t.writer.written)
            t.must_repeat |= draft->raw_reason && raw_claim_names(&t, draft);
        bool goes_on =
            t.diagnostics->error_count == 0 &&
            ((t.must_repeat && round < MAX_ROUNDS) || check_round(&t, rounds, round >= MAX_ROUNDS));
        if (!goes_on && compilation->diagnostics.error_count == 0)
            return buffer_move(&t.writer.xml, arena);
        buffer_finish(&t.writer.xml);
        if (!goes_on)
            return NULL;
    }
}
