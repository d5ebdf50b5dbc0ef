// A translation never reaches printf. The English format prints each argument, and the translation
// only places the results, as {1} to {9}.
#include "base/translation.h"

#include "base/buffer.h"
#include "base/diagnostics.h"
#include "base/embedded.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char file_prefix[] = "locales/diagnostics.";

const struct embedded_file *translation_find(const char *accept_language)
{
    if (!accept_language)
        return NULL;
    size_t length = strcspn(accept_language, ",; ");
    size_t without_region = strcspn(accept_language, ",; -");
    const struct embedded_file *nearest = NULL;
    for (const struct embedded_file *file = NULL; (file = embedded_next(file_prefix, file));) {
        const char *tag = file->path + strlen(file_prefix);
        if (strcspn(tag, ".") == length && strncasecmp(tag, accept_language, length) == 0)
            return file;
        if (strcspn(tag, ".-") == without_region &&
            strncasecmp(tag, accept_language, without_region) == 0)
            nearest = file;
    }
    return nearest;
}

const struct embedded_file *translation_next(const struct embedded_file *language)
{
    return embedded_next(file_prefix, language);
}

const char *translation_tag(struct arena *arena, const struct embedded_file *language)
{
    const char *tag = language ? language->path + strlen(file_prefix) : "en";
    return arena_copy(arena, tag, strcspn(tag, "."));
}

// Read on first use, since most compiles have nothing to say.
static void load(struct diagnostics *diagnostics)
{
    struct arena *arena = diagnostics->arena;
    const struct embedded_file *file = diagnostics->language;
    json_t *json = json_loadb(file->start, embedded_size(file), 0, NULL);
    const char *english = NULL;
    json_t *text = NULL;
    json_object_foreach (json, english, text) {
        if (json_is_string(text))
            map_set(arena, &diagnostics->translations, arena_text(arena, english),
                    arena_text(arena, json_string_value(text)));
    }
    json_decref(json);
}

const char *translate(struct diagnostics *diagnostics, const char *english)
{
    if (diagnostics->language && diagnostics->translations.count == 0)
        load(diagnostics);
    const char *text = map_get(&diagnostics->translations, english);
    return text ? text : english;
}

struct conversion {
    const char *start; // null if there is none
    const char *end;
};

static struct conversion next_conversion(const char *at)
{
    while ((at = strchr(at, '%')) && at[1] == '%')
        at += 2;
    if (!at)
        return (struct conversion){0};
    const char *letter = at + 1 + strspn(at + 1, "-+#0123456789.*hlLjzt");
    return (struct conversion){at, letter + (*letter != '\0')};
}

// The index of the argument that is placed here, or -1.
static int placeholder_at(const char *at)
{
    return at[0] == '{' && at[1] >= '1' && at[1] <= '9' && at[2] == '}' ? at[1] - '1' : -1;
}

// A translation places every argument and no other. It may leave out an English ending, which is
// a %s straight after a letter.
static bool places_its_arguments(const char *translation, const char *format)
{
    unsigned placed = 0;
    for (const char *at = translation; *at; at++) {
        if (placeholder_at(at) >= 0)
            placed |= 1U << placeholder_at(at);
    }
    for (struct conversion each = next_conversion(format); each.start;
         each = next_conversion(each.end), placed >>= 1) {
        bool is_ending =
            each.start > format && isalpha((unsigned char)each.start[-1]) && each.start[1] == 's';
        if (!(placed & 1) && !is_ending)
            return false;
    }
    return placed == 0;
}

static void fill_translation(struct buffer *out, const char *translation, const struct list *texts)
{
    for (const char *at = translation; *at; at++) {
        int index = placeholder_at(at);
        if (index >= 0 && (size_t)index < texts->count) {
            buffer_add_text(out, texts->items[index]);
            at += 2;
        } else {
            buffer_add_char(out, *at);
        }
    }
}

static void fill_english(struct buffer *out, const char *format, const struct list *texts)
{
    size_t used = 0;
    for (const char *at = format; *at;) {
        if (at[0] == '%' && at[1] != '%' && used < texts->count) {
            buffer_add_text(out, texts->items[used++]);
            at = next_conversion(at).end;
        } else {
            buffer_add_char(out, *at);
            at += *at == '%' ? 2 : 1;
        }
    }
}

const char *translate_filled(struct diagnostics *diagnostics, const char *format,
                             const struct list *texts)
{
    size_t count = 0;
    for (const char *at = format; (at = next_conversion(at).end);)
        count++;
    if (count != texts->count)
        return NULL;
    const char *translation = translate(diagnostics, format);
    struct buffer out = {0};
    if (translation != format && places_its_arguments(translation, format))
        fill_translation(&out, translation, texts);
    else
        fill_english(&out, format, texts);
    return buffer_move(&out, diagnostics->arena);
}

static const char *print(struct diagnostics *diagnostics, const char *format, va_list arguments,
                         bool translates_phrases)
{
    if (!diagnostics->language)
        return arena_vprintf(diagnostics->arena, format, arguments);
    // Each round prints one conversion more, which leaves the arguments' types to printf.
    struct list texts = {0};
    struct buffer conversions = {0};
    size_t printed_before = 0;
    for (struct conversion each = next_conversion(format); each.start;
         each = next_conversion(each.end)) {
        buffer_add(&conversions, each.start, (size_t)(each.end - each.start));
        va_list copy;
        va_copy(copy, arguments);
        const char *text =
            arena_vprintf(diagnostics->arena, conversions.bytes, copy) + printed_before;
        va_end(copy);
        printed_before += strlen(text);
        bool is_phrase = translates_phrases && each.start[1] == 's' && strchr(text, ' ') &&
                         !text_starts_with(each.end, "”");
        list_add(diagnostics->arena, &texts, is_phrase ? translate(diagnostics, text) : text);
    }
    buffer_finish(&conversions);
    return translate_filled(diagnostics, format, &texts);
}

const char *translate_printf(struct diagnostics *diagnostics, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = print(diagnostics, format, arguments, false);
    va_end(arguments);
    return text;
}

const char *translate_message(struct diagnostics *diagnostics, const char *format,
                              va_list arguments)
{
    return print(diagnostics, format, arguments, true);
}
