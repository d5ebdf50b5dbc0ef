// A macro of plain arithmetic passes through the preprocessor disguised as a pragma, and is defined
// again afterwards. Every other macro is expanded.
#include "tools/import/macros.h"

#include "compiler/lang/type.h"

#define HIDDEN_DEFINE "#pragma bcl_define"
// Clang expands no macros in a pragma that it only passes on.
#define OPEN_PRAGMA "bcl_pragma"

const struct macro *macro_named(const struct unit *unit, const char *word)
{
    const struct macro *macro = map_get(&unit->macros, word);
    return macro && !macro->is_expanded ? macro : NULL;
}

const struct macro *macro_defined_by(const struct unit *unit, struct arena *arena,
                                     const struct token *token)
{
    struct tokens parts = tokens_of_directive(arena, token);
    return token_is(parts.items, "define") ? macro_named(unit, parts.items[1].text) : NULL;
}

static bool is_limit(const char *word)
{
    static const char *const beginnings[] = {"M_",    "FLT_",   "DBL_",     "INT_",     "UINT_",
                                             "LONG_", "ULONG_", "HUGE_VAL", "MAXFLOAT", "INFINITY",
                                             "NAN",   "SHRT_",  "USHRT_",   "CHAR_",    "UCHAR_"};
    for (size_t i = 0; i < COUNT_OF(beginnings); i++) {
        if (text_starts_with(word, beginnings[i]))
            return true;
    }
    return false;
}

// Whether the tokens hold only numbers, operators, casts and simple macros.
static bool is_arithmetic(const struct unit *unit, const struct tokens *tokens, size_t first,
                          size_t end)
{
    bool has_value = false;
    int depth = 0;
    for (const struct token *token = tokens->items + first; token < tokens->items + end; token++) {
        bool is_word = token->kind == TOKEN_IDENTIFIER;
        depth += token_is(token, "(") - token_is(token, ")");
        if (is_word && map_get(&unit->macros, token->text) && !macro_named(unit, token->text))
            return false;
        if (token->kind == TOKEN_NUMBER || *token->text == '\'' ||
            (is_word && (macro_named(unit, token->text) || is_limit(token->text))))
            has_value = true;
        else if (is_word ? depth == 0 || !(type_named(token->text) || token_is(token, "unsigned"))
                         : depth < 0 || !strchr("+-*/%&|^~!<>=?:(),", *token->text) ||
                               (depth == 0 && token_is(token, ",")))
            return false;
    }
    return has_value && depth == 0;
}

// Clang drops the comments on a directive's line, so they come from the file.
static void recover_comment(struct macro *macro, const struct clang *clang, struct map *files,
                            const struct token *directive)
{
    struct arena *arena = clang->diagnostics->arena;
    struct map *by_line = map_get(files, directive->file);
    if (!by_line) {
        by_line = arena_alloc(arena, sizeof *by_line);
        map_set(arena, files, directive->file, by_line);
        const char *text = clang_file_text(clang, directive->file);
        struct tokens tokens = tokens_scan(arena, text ? text : "");
        for (const struct token *token = tokens.items; token->kind != TOKEN_END; token++) {
            if (token->kind == TOKEN_DIRECTIVE)
                map_set(arena, by_line, arena_printf(arena, "%d", token->line), token);
        }
    }
    const struct token *original = map_get(by_line, arena_printf(arena, "%d", directive->line));
    struct tokens parts = original ? tokens_of_directive(arena, original) : (struct tokens){0};
    for (size_t i = 2; i < parts.count && token_is(&parts.items[1], macro->name); i++) {
        if (parts.items[i].kind == TOKEN_COMMENT)
            macro->comment = arena_printf(arena, "%s%s\n", macro->comment, parts.items[i].text);
    }
}

// A macro is expanded if it is no plain arithmetic, or uses one that is not, or uses itself.
static void classify_macros(struct unit *unit, struct arena *arena)
{
    struct list open = {0};
    list_foreach (struct macro *macro, &unit->macro_list) {
        if (!macro->is_expanded)
            list_add(arena, &open, macro);
        macro->is_expanded = true;
    }
    // Each round admits those that stand on the ones before. Few are defined out of order.
    for (int round = 0; round < 8; round++) {
        list_foreach (struct macro *macro, &open) {
            struct tokens body = tokens_scan(arena, macro->is_expanded ? macro->body : "");
            if (is_arithmetic(unit, &body, 0, body.count))
                macro->is_expanded = false;
        }
    }
}

static bool names_macro(const struct tokens *parts)
{
    return parts->count > 1 &&
           (token_is(parts->items, "define") || token_is(parts->items, "undef"));
}

void macros_collect(struct unit *unit, const struct clang *clang, const struct tokens *directives)
{
    struct arena *arena = clang->diagnostics->arena;
    struct map files = {0};
    for (const struct token *token = directives->items; token->kind != TOKEN_END; token++) {
        struct tokens parts = tokens_of_directive(arena, token);
        if (!names_macro(&parts))
            continue;
        const struct token *name = &parts.items[1];
        const char *body = tokens_join(arena, &parts, 2, parts.count);
        struct macro *macro = map_get(&unit->macros, name->text);
        if (macro) {
            macro->is_expanded = true;
            continue;
        }
        macro = arena_alloc(arena, sizeof *macro);
        *macro = (struct macro){
            .name = name->text,
            .body = body,
            .comment = "",
            .is_primary = parts.count == 3 ||
                          (token_is(name + 1, "(") && tokens_closing(&parts, 2) + 1 == parts.count),
            .is_expanded = *token_end(name) == '(' || text_starts_with(name->text, "__"),
        };
        map_set(arena, &unit->macros, name->text, macro);
        list_add(arena, &unit->macro_list, macro);
        recover_comment(macro, clang, &files, token);
    }
    classify_macros(unit, arena);
}

// Clang's header is left out, so that its macros keep their names. These alone take arguments.
static void define_reinterpretations(struct buffer *text)
{
    static const char *const lanes[] = {"char", "uchar", "short", "ushort", "int", "uint",
                                        "long", "ulong", "float", "double", "half"};
    static const char *const widths[] = {"", "2", "3", "4", "8", "16"};
    for (size_t i = 0; i < COUNT_OF(lanes); i++) {
        for (size_t j = 0; j < COUNT_OF(widths); j++)
            buffer_printf(text, "#define as_%s%s(x) __builtin_astype(x, %s%s)\n", lanes[i],
                          widths[j], lanes[i], widths[j]);
    }
}

const char *macros_hide(const struct unit *unit, const struct clang *clang,
                        const struct tokens *directives)
{
    struct arena *arena = clang->diagnostics->arena;
    struct buffer text = {0};
    define_reinterpretations(&text);
    const struct token *last = NULL;
    for (const struct token *token = directives->items; token->kind != TOKEN_END; last = token++) {
        // A marker is written anew, without the flags that tell of the cut-off includes.
        const char *gap = last ? token_end(last) : token->start;
        size_t gap_length = (size_t)(token->start - gap);
        if (!last || memchr(gap, '#', gap_length))
            buffer_printf(&text, "\n# %d \"%s\"\n", token->line, token->file);
        else
            buffer_add(&text, gap, gap_length);
        struct tokens parts = tokens_of_directive(arena, token);
        const struct macro *macro =
            names_macro(&parts) ? macro_named(unit, parts.items[1].text) : NULL;
        if (macro)
            buffer_printf(&text, HIDDEN_DEFINE " %s %s", macro->name, macro->body);
        else if (parts.count > 2 && token_is(&parts.items[1], "unroll"))
            buffer_printf(&text, OPEN_PRAGMA " %s", tokens_join(arena, &parts, 1, parts.count));
        else
            buffer_add_text(&text, token->text);
    }
    buffer_add_char(&text, '\n');
    return buffer_move(&text, arena);
}

bool macros_give_up_pasted(struct unit *unit, struct arena *arena, const struct tokens *directives,
                           const char *expanded)
{
    struct map written = {0};
    for (const struct token *token = directives->items; token->kind != TOKEN_END; token++) {
        struct tokens parts = tokens_of_directive(arena, token);
        for (size_t i = 0; i < parts.count; i++)
            map_set(arena, &written, parts.items[i].text, token);
        map_set(arena, &written, token->text, token);
    }
    struct tokens tokens = tokens_scan(arena, expanded);
    bool gave_up = false;
    for (const struct token *token = tokens.items; token->kind != TOKEN_END; token++) {
        if (!token_is_code(token) || token_is(token, "__builtin_astype") ||
            token_is(token, OPEN_PRAGMA) || map_get(&written, token->text))
            continue;
        map_set(arena, &written, token->text, token);
        list_foreach (struct macro *macro, &unit->macro_list) {
            if (!macro->is_expanded && strstr(token->text, macro->name))
                gave_up = macro->is_expanded = true;
        }
    }
    if (gave_up)
        classify_macros(unit, arena);
    return gave_up;
}

static void add_sample(struct unit *unit, struct arena *arena, struct map *seen, const char *text)
{
    if (!map_get(seen, text))
        list_add(arena, &unit->samples, text);
    map_set(arena, seen, text, text);
}

static void collect_samples(struct unit *unit, struct arena *arena, const struct tokens *tokens)
{
    struct map seen = {0};
    for (size_t i = 0; i < tokens->count; i++) {
        const struct token *token = &tokens->items[i];
        if (text_starts_with(token->text, HIDDEN_DEFINE)) {
            const char *name = tokens_of_directive(arena, token).items[2].text;
            if (macro_named(unit, name))
                add_sample(unit, arena, &seen, macro_named(unit, name)->body);
        }
        bool is_hint = i > 0 && token_is(token, "(") && strstr(token[-1].text, "work_group_size");
        size_t end = is_hint || token_is(token, "[") ? tokens_closing(tokens, i) : i;
        for (size_t first = i + 1, last = first; first < end; first = ++last) {
            while (last < end && !(is_hint && token_is(&tokens->items[last], ",")))
                last++;
            if (is_arithmetic(unit, tokens, first, last))
                add_sample(unit, arena, &seen, tokens_join(arena, tokens, first, last));
        }
    }
}

void macros_restore(struct unit *unit, struct arena *arena, const char *expanded)
{
    struct tokens tokens = tokens_scan(arena, expanded);
    collect_samples(unit, arena, &tokens);
    struct buffer text = {0};
    const char *written = expanded;
    for (const struct token *token = tokens.items; token->kind != TOKEN_END; token++) {
        bool is_define = text_starts_with(token->text, HIDDEN_DEFINE);
        if (!is_define && !token_is(token, OPEN_PRAGMA))
            continue;
        buffer_add(&text, written, (size_t)(token->start - written));
        buffer_add_text(&text, is_define ? "#define" : "#pragma");
        written = token->start + strlen(is_define ? HIDDEN_DEFINE : OPEN_PRAGMA);
    }
    buffer_printf(&text, "%s\n# 1 \"" SAMPLE_FILE "\"\n", written);
    size_t own_length = text.length;
    for (size_t i = 0; i < unit->samples.count; i++)
        buffer_printf(&text, "void " SAMPLE_PREFIX "%zu(void) { (void)(%s); }\n", i,
                      (const char *)unit->samples.items[i]);
    unit->text = buffer_move(&text, arena);
    unit->tokens = tokens_scan(arena, unit->text);
    unit->own_count = tokens_find(&unit->tokens, unit->text + own_length);
}
