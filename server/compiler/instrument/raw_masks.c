// Finds the routines that masks.c cannot rewrite, because of a statement of raw text. A masked
// statement goes under a test, so it must be whole, declare nothing, and neither jump nor wait.
#include "compiler/instrument/survey.h"

#include "base/buffer.h"
#include "compiler/analysis/effects.h"
#include "compiler/lang/raw_text.h"

#include <string.h>

static const char spaces[] = " \t\r\n";

struct search {
    struct survey *survey;
    const struct node *routine;
    struct map macros;
    bool is_all_unsafe; // a definition hides a jump or a barrier, which any raw text may use
};

static bool is_among(const char *word, size_t length, const char *const *words)
{
    for (; *words; words++) {
        if (strlen(*words) == length && text_starts_with(word, *words))
            return true;
    }
    return false;
}

static bool jumps_before(const char *text, const char *end)
{
    static const char *const jumps[] = {"return", "break", "continue", "goto", "case", NULL};
    for (size_t length = 0; (text = raw_next_word(text, &length)) && text < end; text += length) {
        if (is_among(text, length, jumps))
            return true;
    }
    return false;
}

static void note_definition(struct search *search, const char *text)
{
    struct arena *arena = search->survey->arena;
    search->is_all_unsafe |= raw_may_wait_for_group(text);
    for (size_t length = 0; (text = raw_after(text, "#define"));) {
        const char *end = text;
        while (*end && (*end != '\n' || end[-1] == '\\'))
            end++;
        const char *name = raw_next_word(text, &length);
        if (name)
            map_set(arena, &search->macros, arena_copy(arena, name, length), search);
        search->is_all_unsafe |= jumps_before(text, end);
    }
}

// Whether the statement that starts here is surely no declaration, label or directive.
static bool only_acts(const struct search *search, const char *at)
{
    static const char *const keywords[] = {"if", "else", "for", "while", "do", NULL};
    if (strchr("{(*+-;", *at))
        return true;
    size_t length = 0;
    if (text_starts_with(at, "${"))
        length = strcspn(at, "}") + 1;
    else if (raw_next_word(at, &length) != at)
        return false;
    if (is_among(at, length, keywords))
        return true;
    const char *next = at + length + strspn(at + length, spaces);
    bool may_declare_pointer = *next == '*' ? next[1] != '=' : text_starts_with(next, "(*");
    return *next && strchr("([.=+-*/%&|^<>", *next) && !may_declare_pointer &&
           !map_get(&search->macros, arena_copy(search->survey->arena, at, length));
}

static bool is_body(const struct node *raw, const char *at)
{
    if (!raw->source || !text_starts_with(at, "${"))
        return false;
    const struct raw_hole *hole = raw->source->holes.items[raw_hole_index(raw->source, at)];
    return hole->kind == HOLE_STATEMENTS;
}

static bool is_whole_actions(const struct search *search, const struct node *raw)
{
    const char *text = raw->text;
    int depth = 0;
    bool is_between = true; // statements
    for (const char *at = raw_skip_blanks(text); *at; at = raw_skip_blanks(at)) {
        if (*at == '#' || (is_between && !is_body(raw, at) && !only_acts(search, at)))
            return false;
        depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
        if (depth < 0)
            return false;
        is_between = depth == 0 && (*at == ';' || *at == '}' || is_body(raw, at));
        at = text_starts_with(at, "${")  ? at + strcspn(at, "}") + 1
             : *at == '"' || *at == '\'' ? raw_skip_quoted(at)
                                         : at + 1;
    }
    return is_between && !text_starts_with(raw_skip_blanks(text), "else");
}

static bool jumps_or_waits(const struct node *node)
{
    if (node->kind != NODE_RAW)
        return node_is_jump(node) || node_has_barrier(node);
    return jumps_before(node->text, node->text + strlen(node->text)) ||
           raw_may_wait_for_group(node->text);
}

static void visit(struct node *node, void *context)
{
    struct search *search = context;
    if (node->stands_for_text || (node->kind == NODE_RAW && !node->is_value &&
                                  (search->is_all_unsafe || node_contains(node, jumps_or_waits) ||
                                   !is_whole_actions(search, node))))
        map_set_at(search->survey->arena, &search->survey->unmaskable, search->routine, node);
}

void find_unmaskable(struct survey *survey, const struct program *program)
{
    struct search search = {.survey = survey};
    node_foreach (const struct node *node, program->preamble) {
        if (node->kind == NODE_RAW && node->is_for_device)
            note_definition(&search, node->text);
    }
    const struct node *code[] = {program->instances[SIDE_DEVICE], program->kernels};
    for (size_t i = 0; i < COUNT_OF(code); i++) {
        node_foreach (struct node *routine, code[i]) {
            search.routine = routine;
            node_walk(routine, visit, &search);
        }
    }
}

bool can_be_masked(const struct survey *survey, const struct node *routine)
{
    return !map_get_at(&survey->unmaskable, routine);
}
