#include "compiler/instrument/raw_habits.h"

#include "base/buffer.h"
#include "compiler/analysis/effects.h"
#include "compiler/lang/raw_text.h"

#include <ctype.h>
#include <string.h>

enum { NONE = -1, MOST_PASSES = 16, OF_FUNCTIONS = HABIT_WAITS | HABIT_SKIPS_BARRIER };

struct names {
    struct arena *arena;
    struct map habits; // of macros and functions, each in an unsigned
    unsigned of_all;   // from macros that nest too deeply to follow
    unsigned of_calls; // from functions whose names cannot be told
    bool has_include, has_grown;
};

struct reading {
    struct names *names;
    const struct raw_template *source;
    unsigned habits;
    int depth;
    // The depth at which the outermost began, or NONE. A condition starts at ?, && or ||.
    int loop, choice, branch, condition;
    int open_dos;
};

static size_t word_length(const char *at)
{
    size_t length = 0;
    if (isalpha((unsigned char)*at) || *at == '_' || (unsigned char)*at >= 0x80)
        raw_next_word(at, &length);
    return length;
}

static bool is_word(const char *at, const char *word)
{
    return word_length(at) == strlen(word) && text_starts_with(at, word);
}

static bool is_directive(const char *at, const char *name)
{
    return *at == '#' && is_word(raw_skip_blanks(at + 1), name);
}

static const char *end_of_line(const char *at)
{
    while (*at && (*at != '\n' || at[-1] == '\\'))
        at = raw_next_character(at);
    return at;
}

// Only a pack's text has holes, and they are known to be closed.
static const char *next_token(const struct raw_template *source, const char *at)
{
    size_t length = word_length(at);
    return raw_skip_blanks(length > 0                             ? at + length
                           : source && text_starts_with(at, "${") ? strchr(at, '}') + 1
                           : *at == '"' || *at == '\''            ? raw_skip_quoted(at)
                                                                  : at + (*at != '\0'));
}

static bool is_called(const char *at)
{
    return word_length(at) > 0 && *next_token(NULL, at) == '(' && !is_word(at, "if") &&
           !is_word(at, "for") && !is_word(at, "while") && !is_word(at, "switch") &&
           !is_word(at, "__attribute__");
}

static int depth_change(char token)
{
    return (token == '(' || token == '{') - (token == ')' || token == '}');
}

static unsigned habits_of_name(struct names *names, const char *at)
{
    size_t length = word_length(at);
    const unsigned *habits =
        length > 0 ? map_get(&names->habits, arena_copy(names->arena, at, length)) : NULL;
    return habits ? *habits : 0;
}

static void add_to_name(struct names *names, const char *at, unsigned habits)
{
    habits |= habits_of_name(names, at);
    if (word_length(at) == 0 || habits == habits_of_name(names, at))
        return;
    unsigned *kept = arena_alloc(names->arena, sizeof *kept);
    *kept = habits;
    map_set(names->arena, &names->habits, arena_copy(names->arena, at, word_length(at)), kept);
    names->has_grown = true;
}

static void add_to_calls(struct names *names, unsigned habits)
{
    names->has_grown |= (habits & ~names->of_calls) != 0;
    names->of_calls |= habits;
}

static bool is_body(const struct raw_template *source, const char *at)
{
    if (!source || !text_starts_with(at, "${"))
        return false;
    const struct raw_hole *hole = source->holes.items[raw_hole_index(source, at)];
    return hole->kind == HOLE_STATEMENTS;
}

// Whether the statement that starts here is surely no declaration, label or directive.
static bool only_acts(const struct reading *reading, const char *at)
{
    const struct raw_template *source = reading->source;
    if (strchr("{(*+-;", *at) || is_body(source, at) || is_word(at, "if") || is_word(at, "else") ||
        is_word(at, "for") || is_word(at, "while") || is_word(at, "do") || is_word(at, "switch"))
        return true;
    if ((word_length(at) == 0 && *at != '$') || habits_of_name(reading->names, at) & HABIT_IS_OPEN)
        return false;
    at = next_token(source, at);
    if (*at != '(')
        return *at && (strchr("[.=+-/%&|^<>", *at) || text_starts_with(at, "*="));
    int depth = 0;
    do {
        depth += depth_change(*at);
        at = next_token(source, at);
    } while (*at && depth > 0);
    return *at == ';';
}

static void begin(int *construct, const struct reading *reading)
{
    *construct = *construct == NONE ? reading->depth : *construct;
}

static void end_statement(struct reading *reading)
{
    int *constructs[] = {&reading->loop, &reading->choice, &reading->branch, &reading->condition};
    for (size_t i = 0; i < COUNT_OF(constructs); i++)
        *constructs[i] = *constructs[i] >= reading->depth ? NONE : *constructs[i];
}

static void read_word(struct reading *reading, const char *at)
{
    unsigned habits = habits_of_name(reading->names, at) & ~(unsigned)HABIT_IS_OPEN;
    bool is_of_group = text_starts_with(at, "work_group_") && is_called(at);
    if (is_called(at) && !text_starts_with(at, "get_"))
        habits |= reading->names->of_calls;
    if (is_word(at, "for") || is_word(at, "while") || is_word(at, "do"))
        begin(&reading->loop, reading);
    if (is_word(at, "switch"))
        begin(&reading->choice, reading);
    if (is_word(at, "if") || is_word(at, "else") || is_word(at, "switch") ||
        habits & HABIT_STARTS_BRANCH)
        begin(&reading->branch, reading);
    habits &= ~(unsigned)HABIT_STARTS_BRANCH;
    if (*at == '?' || text_starts_with(at, "&&") || text_starts_with(at, "||"))
        begin(&reading->condition, reading);
    if (reading->depth < reading->condition)
        reading->condition = NONE;
    if (is_word(at, "return") || is_word(at, "goto"))
        habits |= HABIT_RETURNS;
    if (is_word(at, "continue") || (is_word(at, "break") && reading->choice == NONE))
        habits |= HABIT_BREAKS;
    if (is_word(at, "barrier") || is_word(at, "wait_group_events") || is_of_group)
        habits |= HABIT_WAITS;
    if (habits & HABIT_WAITS && (reading->branch != NONE || reading->condition != NONE ||
                                 reading->habits & (HABIT_RETURNS | HABIT_BREAKS)))
        habits |= HABIT_SKIPS_BARRIER;
    reading->habits |= reading->loop == NONE ? habits : habits & ~(unsigned)HABIT_BREAKS;
}

static unsigned read_text(struct names *names, const struct raw_template *source, const char *at,
                          const char *end)
{
    struct reading reading = {names,          source,         .loop = NONE,
                              .choice = NONE, .branch = NONE, .condition = NONE};
    at = raw_skip_blanks(at);
    bool is_open = is_word(at, "else");
    bool is_between = true; // statements
    bool ends_in_pragma = false;
    while (at < end) {
        if ((ends_in_pragma = is_directive(at, "pragma"))) {
            at = raw_skip_blanks(end_of_line(at));
            continue;
        }
        is_open |= *at == '#' || (is_between && !only_acts(&reading, at));
        if (is_between)
            reading.open_dos += is_word(at, "do") - (reading.open_dos > 0 && is_word(at, "while"));
        read_word(&reading, at);
        reading.depth += depth_change(*at);
        is_open |= reading.depth < 0;
        bool ends = *at == ';' || *at == '}' || is_body(source, at);
        if (ends)
            end_statement(&reading);
        is_between = ends && reading.depth == 0;
        at = next_token(source, at);
    }
    is_open |= !is_between || ends_in_pragma || reading.open_dos > 0;
    bool opens_branch = reading.branch != NONE || (reading.depth > 0 && reading.loop == NONE);
    return reading.habits | (is_open ? HABIT_IS_OPEN : 0) | (opens_branch ? HABIT_OPENS_BRANCH : 0);
}

// A macro is taken to declare nothing if its text starts with a bracket or a `do`.
static void note_macro(struct names *names, const char *directive, const char *end)
{
    const char *name = next_token(NULL, raw_skip_blanks(directive + 1));
    const char *text = name + word_length(name);
    bool has_parameters = *text == '(';
    while (has_parameters && text < end && *text++ != ')')
        continue;
    text = raw_skip_blanks(text);
    text = *text == '\\' ? next_token(NULL, text) : text;
    bool is_closed = *text == '(' || *text == '{' || is_word(text, "do");
    unsigned habits = read_text(names, NULL, text, end) & ~(unsigned)HABIT_IS_OPEN;
    if (habits & HABIT_OPENS_BRANCH && !memchr(text, '{', (size_t)(end - text)))
        habits ^= HABIT_OPENS_BRANCH | HABIT_STARTS_BRANCH;
    add_to_name(names, name, habits | (is_closed ? 0 : HABIT_IS_OPEN));
}

// Gives the habits of a function to each name that its head may give it.
static void note_function(struct names *names, const char *head, const char *end)
{
    unsigned habits = read_text(names, NULL, head, end) & OF_FUNCTIONS;
    int depth = 0;
    for (const char *at = head; at < end && *at != '{'; at = next_token(NULL, at)) {
        if (depth == 0 && is_called(at))
            add_to_name(names, at, habits);
        depth += depth_change(*at);
    }
}

static void note_definition(struct names *names, const char *text)
{
    const char *function = NULL;
    int depth = 0;
    bool hides_names = false;
    for (const char *at = raw_skip_blanks(text); *at;) {
        const char *next = *at == '#' ? raw_skip_blanks(end_of_line(at)) : next_token(NULL, at);
        if (is_directive(at, "define"))
            note_macro(names, at, end_of_line(at));
        names->has_include |= is_directive(at, "include");
        unsigned habits = depth == 0 ? habits_of_name(names, at) : 0;
        hides_names |= habits & HABIT_IS_OPEN && (is_called(at) || habits & HABIT_WAITS);
        function = !function && depth == 0 && is_called(at) ? at : function;
        depth += depth_change(*at);
        if (function && depth == 0 && *at == '}')
            note_function(names, function, next);
        function = depth == 0 && (*at == '}' || *at == ';') ? NULL : function;
        at = next;
    }
    // A macro makes a function here, or an #if gives one two heads.
    if (hides_names || depth != 0)
        add_to_calls(names, read_text(names, NULL, text, text + strlen(text)) & OF_FUNCTIONS);
}

// Any text of the host's may become a build option.
static void note_option(struct node *node, void *context)
{
    struct names *names = context;
    const char *text = node->kind == NODE_TEXT ? node->text : "";
    for (const char *at = text; (at = strstr(at, "-D"));) {
        const char *name = at + 2 + strspn(at + 2, " ");
        at = name + strcspn(name, " ");
        const char *option = arena_copy(names->arena, name, (size_t)(at - name));
        unsigned habits = read_text(names, NULL, option, option + strlen(option));
        add_to_name(names, option, habits | HABIT_IS_OPEN);
    }
}

bool waits(const struct node *node)
{
    return node_has_barrier(node) || node->habits & HABIT_WAITS;
}

static bool may_skip_rest(const struct node *node)
{
    return node_is_jump(node) || node->habits & (HABIT_RETURNS | HABIT_BREAKS | HABIT_OPENS_BRANCH);
}

bool may_skip_barrier(const struct node *node)
{
    if (node->habits & HABIT_SKIPS_BARRIER)
        return true;
    bool has_jumped = false;
    for (size_t i = 0; node->kind == NODE_SEQUENCE && i < node_count(node); i++) {
        if (has_jumped && node_contains(node_at(node, i), waits))
            return true;
        has_jumped |= node_contains(node_at(node, i), may_skip_rest);
    }
    // The first operand of these is always worked out.
    bool is_choice = node->kind == NODE_CHOICE ||
                     (node->kind == NODE_OPERATION && (node->op == OP_AND || node->op == OP_OR));
    for (size_t i = 1; is_choice && i < node_count(node); i++) {
        if (node_contains(node_at(node, i), waits))
            return true;
    }
    return (node->kind == NODE_IF || node->kind == NODE_SWITCH) && node_contains(node, waits);
}

// As a pointer, and so perhaps to a function that waits.
static bool lends_local_array(const struct node *raw)
{
    bool lends = false;
    node_foreach (const struct node *operand, raw) {
        const struct symbol *array = operand->symbol;
        if (!array || array->space != SPACE_LOCAL)
            continue;
        for (const char *at = raw->text, *before = ""; *at; before = at, at = next_token(NULL, at))
            lends |=
                is_word(at, array->code_name) && (*before == '&' || *next_token(NULL, at) != '[');
    }
    return lends;
}

static void note_node(struct node *node, void *context)
{
    struct names *names = context;
    if (node->kind == NODE_INVOKE)
        node->habits = habits_of_name(names, node_callee(node)->code_name) & HABIT_WAITS;
    if (node->kind != NODE_RAW)
        return;
    node->habits =
        names->of_all | read_text(names, node->source, node->text, node->text + strlen(node->text));
    if (names->has_include)
        node->habits |= HABIT_IS_OPEN | (lends_local_array(node) ? OF_FUNCTIONS : 0);
}

// Raw text may call a function of blocks, and a kernel too.
static void note_routines(struct names *names, const struct program *program)
{
    const struct node *code[] = {program->instances[SIDE_DEVICE], program->kernels};
    for (size_t i = 0; i < COUNT_OF(code); i++) {
        node_foreach (struct node *routine, code[i]) {
            node_walk(routine, note_node, names);
            add_to_name(names, routine->symbol->code_name,
                        (node_contains(routine, waits) ? HABIT_WAITS : 0) |
                            (node_contains(routine, may_skip_barrier) ? HABIT_SKIPS_BARRIER : 0));
        }
    }
}

void note_raw_habits(struct arena *arena, const struct program *program)
{
    if (!node_contains_kind(program->instances[SIDE_DEVICE], NODE_RAW) &&
        !node_contains_kind(program->kernels, NODE_RAW))
        return;
    struct names names = {.arena = arena};
    node_walk(program->host, note_option, &names);
    node_walk(program->instances[SIDE_HOST], note_option, &names);
    // A macro may use one that is defined after it. The last pass takes any text to jump.
    names.has_grown = true;
    for (int pass = 1; names.has_grown && pass <= MOST_PASSES; pass++) {
        names.has_grown = false;
        names.of_all = pass == MOST_PASSES ? HABIT_RETURNS : 0;
        node_foreach (const struct node *node, program->preamble) {
            if (node->kind == NODE_RAW && node->is_for_device)
                note_definition(&names, node->text);
        }
        note_routines(&names, program);
    }
}
