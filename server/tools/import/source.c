// Clang reads a source in three passes: for its directives, for its macros, and for its
// tree. The tree is then that of a text in which every token has a place of its own.
#include "tools/import/source.h"

#include "base/unicode.h"
#include "tools/import/macros.h"

void report_in_source(struct diagnostics *diagnostics, enum severity severity,
                      const struct origin *origin, const char *code, const struct token *place,
                      int column, const char *message)
{
    size_t count = diagnostics->items.count;
    const char *text = place->line == 0 ? message
                       : column == 0    ? arena_printf(diagnostics->arena, "%s:%d: %s", place->file,
                                                       place->line, message)
                                     : arena_printf(diagnostics->arena, "%s:%d:%d: %s", place->file,
                                                    place->line, column, message);
    (severity == SEVERITY_ERROR ? report_error : report_warning)(diagnostics, origin, code, "%s",
                                                                 text);
    if (diagnostics->items.count == count || place->line == 0)
        return;
    json_t *details = json_pack("{so si si}", "file", json_from_text(place->file), "line",
                                place->line, "column", column > 0 ? column : 1);
    diagnostics_add_details(diagnostics, details);
}

void report_too_large(struct diagnostics *diagnostics)
{
    report_error(diagnostics, NULL, "too-large",
                 "This source has too much code to import, in all or in one function, with any "
                 "macros expanded. Import a part of it, or split its longest function.");
}

static enum status run_pass(const struct clang *clang, const char *text, const char *const *flags,
                            const char **result)
{
    struct buffer output = {0};
    enum status status = clang_run(clang, text, flags, &output);
    *result = buffer_move(&output, clang->diagnostics->arena);
    return status;
}

// The flags up to a null, and then the user's definitions.
static const char *const *with_defines(const struct clang *clang, const char *const *flags)
{
    // Clang's target claims these, so #ifdef would choose code that few devices take.
    static const char *const uncommon[] = {"__SPIR__",
                                           "__SPIR64__",
                                           "cl_khr_fp16",
                                           "cl_khr_depth_images",
                                           "cl_khr_gl_msaa_sharing",
                                           "__SPIR",
                                           "__SPIR64",
                                           "cl_arm_integer_dot_product_int8",
                                           "cl_arm_integer_dot_product_accumulate_int8",
                                           "cl_arm_integer_dot_product_accumulate_int16",
                                           "cl_arm_integer_dot_product_accumulate_saturate_int8",
                                           "cl_amd_media_ops",
                                           "cl_amd_media_ops2",
                                           "cl_intel_subgroups",
                                           "cl_intel_subgroups_short",
                                           "cl_intel_device_side_avc_motion_estimation"};
    struct arena *arena = clang->diagnostics->arena;
    const struct list *defines = &clang->source->defines;
    struct list all = {0};
    for (; *flags; flags++)
        list_add(arena, &all, *flags);
    for (size_t i = 0; i < COUNT_OF(uncommon); i++)
        list_add(arena, &all, arena_printf(arena, "-U%s", uncommon[i]));
    for (size_t i = 0; i < defines->count; i++)
        list_add(arena, &all, arena_printf(arena, "-D%s", (const char *)defines->items[i]));
    list_add(arena, &all, NULL);
    return (const char *const *)all.items;
}

// Puts the user's definitions in the place of all that Clang writes before the main file.
static struct tokens own_directives(const struct clang *clang, const char *output)
{
    static const char end_of_prelude[] = "\"<built-in>\" 2\n# 1 \"";
    struct arena *arena = clang->diagnostics->arena;
    const char *start = output;
    for (const char *at = output; (at = strstr(at, end_of_prelude)); at++) {
        const char *line = strchr(at, '\n') + 1;
        if (start == output && text_starts_with(strchr(line, '\n') - 2, " 2"))
            start = line;
    }
    struct buffer text = {0};
    list_foreach (const char *define, &clang->source->defines) {
        const char *value = strchr(define, '=') ? strchr(define, '=') + 1 : "1";
        buffer_printf(&text, "# 1 \"-D\"\n#define %.*s %.*s\n", (int)strcspn(define, "=\r\n"),
                      define, (int)strcspn(value, "\r\n"), value);
    }
    buffer_add_text(&text, start);
    return tokens_scan(arena, buffer_move(&text, arena));
}

// On the command line Clang reads the headers itself, and takes any bytes in comments and strings.
static bool is_all_utf8(const struct clang *clang, const struct tokens *tokens)
{
    for (const struct token *token = tokens->items; token->kind != TOKEN_END; token++) {
        if (utf8_is_valid(token->text, strlen(token->text)))
            continue;
        report_in_source(clang->diagnostics, SEVERITY_ERROR, NULL, "bad-text", token, 0,
                         translate(clang->diagnostics, "This is not text in UTF-8. Save the file "
                                                       "as UTF-8."));
        return false;
    }
    return true;
}

static enum status expand(struct unit *unit, const struct clang *clang)
{
    struct arena *arena = clang->diagnostics->arena;
    const char *output = NULL;
    enum status status = run_pass(
        clang, clang->source->main.text,
        with_defines(clang, (const char *[]){"-E", "-fdirectives-only", "-C", NULL}), &output);
    if (status != STATUS_OK)
        return status;
    struct tokens directives = own_directives(clang, output);
    macros_collect(unit, clang, &directives);
    do {
        status = run_pass(clang, macros_hide(unit, clang, &directives),
                          (const char *[]){"-E", "-C", "-cl-no-stdinc", NULL}, &output);
    } while (status == STATUS_OK && macros_give_up_pasted(unit, arena, &directives, output));
    if (status != STATUS_OK)
        return status;
    macros_restore(unit, arena, output);
    for (struct token *token = unit->tokens.items; token->kind != TOKEN_END; token++)
        token->file = clang_file_name(clang, token->file);
    return is_all_utf8(clang, &unit->tokens) ? STATUS_OK : STATUS_PROJECT_FAULT;
}

// Only the source as it was written has the right columns.
static void explain_failure(const struct clang *clang, const struct diagnostics *found)
{
    const char *ignored = NULL;
    const struct diagnostic *first = found->items.items[0];
    if (!text_equal(first->code, "too-large") &&
        run_pass(clang, clang->source->main.text,
                 with_defines(clang, (const char *[]){"-fsyntax-only", NULL}),
                 &ignored) != STATUS_OK)
        return;
    list_add_all(found->arena, &clang->diagnostics->items, &found->items);
    clang->diagnostics->error_count += found->error_count;
}

enum status unit_read(struct unit *unit, const struct source *source,
                      struct diagnostics *diagnostics)
{
    *unit = (struct unit){0};
    size_t bytes = strlen(source->main.text);
    list_foreach (const struct source_file *file, &source->headers)
        bytes += strlen(file->text);
    if (bytes > MAX_SOURCE_BYTES || source->headers.count > MAX_HEADERS) {
        report_error(diagnostics, NULL, "too-large",
                     "An import takes at most %d bytes of source, and %d headers.",
                     MAX_SOURCE_BYTES, MAX_HEADERS);
        return STATUS_PROJECT_FAULT;
    }
    struct clang clang;
    enum status status = clang_init(&clang, source, diagnostics);
    if (status != STATUS_OK)
        return status;
    struct diagnostics first_try = {.arena = diagnostics->arena, .language = diagnostics->language};
    clang.diagnostics = &first_try;
    status = expand(unit, &clang);
    status = status == STATUS_OK ? clang_parse(&clang, unit->text, &unit->tree) : status;
    clang.diagnostics = diagnostics;
    if (status != STATUS_OK)
        explain_failure(&clang, &first_try);
    return status;
}

void unit_finish(struct unit *unit)
{
    json_decref(unit->tree);
    unit->tree = NULL;
}
