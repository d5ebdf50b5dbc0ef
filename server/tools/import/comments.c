// Comments and directives, which lie between the nodes of Clang's tree.
#include "tools/import/macros.h"
#include "tools/import/translator.h"

#include "runtime/common/masked_kernels.h"

#include <ctype.h>
#include <fnmatch.h>

// What blockcl writes into kernel.cl by itself would come back twice.
static bool is_generated(struct translator *t, const char *line)
{
    static const char *const patterns[] = {"OpenCL C 1.[12]",
                                           "OpenCL C 1.[12], because it *",
                                           "This project has no kernel and no parallel loop*",
                                           "falls through",
                                           "fall through",
                                           "fallthrough",
                                           "Tells the compiler that such a pointer *",
                                           NEEDS_MASKS_COMMENT,
                                           "Kept as text: *"};
    bool found = text_starts_with(line, translate(t->diagnostics, PHRASE("Kept as text:")));
    for (size_t i = 0; !found && i < COUNT_OF(patterns); i++)
        found = fnmatch(patterns[i], line, FNM_CASEFOLD) == 0;
    return found;
}

// Without the marks, but with the indent that the author gave it.
static const char *bare_line(char *line, bool is_block)
{
    char *end = line + strlen(line);
    while (end > line && isspace((unsigned char)end[-1]))
        *--end = '\0';
    if (is_block) {
        line += strspn(line, " \t");
        line += strspn(line, "*");
    }
    return line + (*line == ' ');
}

const char *comment_text(struct translator *t, const char *comments)
{
    struct buffer text = {0};
    struct tokens tokens = tokens_scan(t->arena, comments);
    for (const struct token *token = tokens.items; token->kind != TOKEN_END; token++) {
        bool is_block = token->text[1] == '*';
        size_t length = strlen(token->text + 2);
        char *rest =
            arena_copy(t->arena, token->text + 2, is_block && length >= 2 ? length - 2 : length);
        rest += is_block ? 0 : strspn(rest, "/");
        for (char *line = NULL; (line = strsep(&rest, "\n"));) {
            const char *bare = bare_line(line, is_block);
            if (!is_generated(t, bare) && *bare)
                buffer_printf(&text, "%s%s", text.length > 0 ? "\n" : "", bare);
        }
    }
    return text.length > 0 ? buffer_move(&text, t->arena) : NULL;
}

static const char *join_lines(struct translator *t, const char *first, const char *second)
{
    return first && second ? arena_printf(t->arena, "%s\n%s", first, second)
           : first         ? first
                           : second;
}

void attach_comments(struct translator *t, struct draft *draft)
{
    draft->comment = draft->raw_reason ? join_lines(t, t->pending, draft->comment)
                                       : join_lines(t, draft->comment, t->pending);
    t->pending = NULL;
}

void add_block(struct translator *t, struct stack *stack, struct draft *draft)
{
    draft->comment = join_lines(t, t->pending, draft->comment);
    t->pending = NULL;
    stack_push(stack, draft);
}

// The blocks switch these on wherever they are needed.
static bool is_automatic_extension(const char *name)
{
    return text_equal(name, "cl_khr_fp64") || text_ends_with(name, "_atomics") ||
           text_equal(name, "cl_khr_3d_image_writes") ||
           text_equal(name, "cl_khr_byte_addressable_store");
}

static void take_pragma(struct translator *t, struct stack *stack, const struct tokens *parts)
{
    const struct token *word = parts->items;
    bool is_extension =
        parts->count >= 6 && token_is(word + 2, "EXTENSION") && token_is(word + 5, "enable");
    struct draft *draft = NULL;
    // The block that prints a double writes this one itself.
    bool allows_formats = parts->count >= 5 && token_is(word + 4, "\"-Wformat\"");
    if (token_is(word + 1, "once") || allows_formats ||
        (is_extension && is_automatic_extension(word[3].text) && !t->tree->has_raw_text))
        return;
    if (is_extension) {
        draft = block_of(t, "extension_enable NAME=", word[3].text);
        draft->last_token = t->cursor - 1;
        stack = NULL;
    } else {
        draft = raw_block(t, stack ? "raw_statement" : "raw_definition SIDE=DEVICE", NULL,
                          t->cursor - 1, t->cursor - 1,
                          translate(t->diagnostics, "No block stands for this pragma."));
    }
    attach_comments(t, draft);
    if (stack)
        stack_push(stack, draft);
    else
        list_add(t->arena, &t->definitions, draft);
}

void take_trivia(struct translator *t, struct stack *stack, size_t token)
{
    while (t->cursor < token) {
        const struct token *next = token_at(t, t->cursor++);
        const struct macro *macro = macro_defined_by(t->tree->unit, t->arena, next);
        struct tokens parts = tokens_of_directive(t->arena, next);
        if (next->kind == TOKEN_COMMENT)
            t->pending = join_lines(t, t->pending, comment_text(t, next->text));
        else if (macro)
            define_macro(t, macro);
        else if (parts.count > 1 && token_is(parts.items, "pragma"))
            take_pragma(t, stack, &parts);
    }
}

void take_own_comments(struct translator *t, size_t last)
{
    size_t end = last + 1;
    end += token_is(token_at(t, end), ";") || token_is(token_at(t, end), ",");
    const struct token *before = token_at(t, end - 1);
    while (token_at(t, end)->kind == TOKEN_COMMENT && token_at(t, end)->line == before->line &&
           text_equal(token_at(t, end)->file, before->file))
        end++;
    take_trivia(t, NULL, end);
}
