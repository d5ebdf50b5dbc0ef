#include "compiler/emit/template.h"

#include "base/embedded.h"

#include <string.h>

enum { MAX_INCLUDE_DEPTH = 16 };

struct context {
    const json_t *value;
    const struct context *outer;
};

struct renderer {
    struct writer *out;
    const struct template_data *data;
    const char *source;
    const char *at;
    const char *error;
    int include_depth;
    int tag_indent; // in levels, if the last tag took its line with it
};

static const char *render_until(struct renderer *renderer, const struct context *context,
                                bool is_active);

static void fail(struct renderer *renderer, const char *problem, const char *subject)
{
    if (!renderer->error)
        renderer->error = arena_printf(renderer->out->arena, "%s “%s”", problem, subject);
}

static const json_t *find_value(const struct context *context, const char *key)
{
    if (text_equal(key, "."))
        return context->value;
    for (; context; context = context->outer) {
        if (json_object_get(context->value, key))
            return json_object_get(context->value, key);
    }
    return NULL;
}

static const json_t *look_up(struct renderer *renderer, const struct context *context,
                             const char *key)
{
    const json_t *value = find_value(context, key);
    if (!value)
        fail(renderer, "unknown key", key);
    return value;
}

static const char *look_up_text(struct renderer *renderer, const struct context *context,
                                const char *key)
{
    const json_t *value = look_up(renderer, context, key);
    if (json_is_integer(value))
        return arena_printf(renderer->out->arena, "%lld", json_integer_value(value));
    if (!json_is_string(value))
        fail(renderer, "there is no text in", key);
    return json_is_string(value) ? json_string_value(value) : "";
}

static bool is_true(const json_t *value)
{
    if (json_is_string(value))
        return json_string_length(value) > 0;
    if (json_is_array(value))
        return json_array_size(value) > 0;
    return value && !json_is_false(value) && !json_is_null(value);
}

static void expect(struct renderer *renderer, const char *found, const char *closing)
{
    if (!text_equal(found, closing))
        fail(renderer, "a section lacks its", closing);
}

static void render_if(struct renderer *renderer, const struct context *context, const char *key,
                      bool is_active)
{
    const struct writer *fragment = map_get(&renderer->data->fragments, key);
    bool holds = is_active &&
                 (fragment ? fragment->text.length > 0 : is_true(look_up(renderer, context, key)));
    const char *end = render_until(renderer, context, holds);
    if (text_equal(end, "else"))
        end = render_until(renderer, context, is_active && !holds);
    expect(renderer, end, "/if");
}

static void render_each(struct renderer *renderer, const struct context *context, const char *key,
                        bool is_active)
{
    const json_t *items = is_active ? look_up(renderer, context, key) : NULL;
    if (items && !json_is_array(items))
        fail(renderer, "there is no list in", key);
    const char *body = renderer->at;
    for (size_t i = 0; i < json_array_size(items); i++) {
        render_until(renderer, &(struct context){json_array_get(items, i), context}, true);
        renderer->at = body;
    }
    expect(renderer, render_until(renderer, context, false), "/each");
}

static void render_source(struct renderer *renderer, struct writer *out,
                          const struct context *context, const char *source)
{
    struct renderer inner = *renderer;
    inner.out = out;
    inner.source = inner.at = source;
    inner.include_depth++;
    const char *stray = render_until(&inner, context, true);
    if (stray)
        fail(&inner, "nothing opened this", stray);
    renderer->error = inner.error;
}

static void render_include(struct renderer *renderer, const struct context *context,
                           const char *name)
{
    const char *path = *name == '*' ? look_up_text(renderer, context, name + 1) : name;
    const char *folder = text_starts_with(path, "runtime/") ? "" : "templates/";
    const struct embedded_file *file =
        embedded_find(arena_printf(renderer->out->arena, "%s%s", folder, path));
    if (!file || renderer->include_depth > MAX_INCLUDE_DEPTH) {
        fail(renderer, "cannot include", path);
        return;
    }
    renderer->out->indent += renderer->tag_indent;
    render_source(renderer, renderer->out, context, file->start);
    renderer->out->indent -= renderer->tag_indent;
}

// The length of the text before the first of `stops` that is not within brackets.
static size_t length_before(const char *text, const char *stops)
{
    size_t length = 0;
    for (int depth = 0; text[length] && (depth > 0 || !strchr(stops, text[length])); length++)
        depth += (text[length] == '(') - (text[length] == ')');
    return length;
}

// Fills in the brackets that follow a macro, and splits what results at its commas.
static struct list read_arguments(struct renderer *renderer, const struct context *context)
{
    struct arena *arena = renderer->out->arena;
    const char *source = arena_copy(arena, renderer->at + 1, length_before(renderer->at + 1, ")"));
    renderer->at += 1 + strlen(source);
    if (*renderer->at == ')')
        renderer->at++;
    else
        fail(renderer, "a macro lacks its", ")");
    struct writer filled = {.arena = arena};
    render_source(renderer, &filled, context, source);

    struct list arguments = {0};
    for (const char *at = buffer_text(&filled.text); *at; at += strspn(at, ", \n")) {
        size_t length = length_before(at, ",");
        list_add(arena, &arguments, arena_copy(arena, at, length));
        at += length;
    }
    writer_finish(&filled);
    return arguments;
}

static void render_key(struct renderer *renderer, const struct context *context, const char *key)
{
    const struct template_data *data = renderer->data;
    if (map_get(&data->fragments, key)) {
        write_fragment(renderer->out, map_get(&data->fragments, key));
    } else if (find_value(context, key) || !data->write_macro) {
        write_text(renderer->out, look_up_text(renderer, context, key));
    } else {
        struct list arguments =
            *renderer->at == '(' ? read_arguments(renderer, context) : (struct list){0};
        if (!data->write_macro(data->context, renderer->out, key, &arguments))
            fail(renderer, "unknown key", key);
    }
}

// Copies the text before the next tag, and returns the tag; null at the end.
static const char *next_tag(struct renderer *renderer, bool is_active)
{
    const char *open = strstr(renderer->at, "{{");
    while (open && open[2] == '{')
        open++;
    const char *close = open ? strstr(open, "}}") : NULL;
    if (open && !close)
        fail(renderer, "a tag lacks its", "}}");
    const char *text_end = close ? open : renderer->at + strlen(renderer->at);
    const char *resume = close ? close + 2 : text_end;
    const char *tag =
        close ? arena_copy(renderer->out->arena, open + 2, (size_t)(close - open - 2)) : NULL;

    renderer->tag_indent = 0;
    if (tag && *resume == '\n' &&
        ((*tag && strchr("#/>!", *tag)) || text_equal(tag, "else") ||
         map_get(&renderer->data->fragments, tag))) {
        const char *line = open;
        while (line > renderer->at && line[-1] == ' ')
            line--;
        if (line == renderer->source || line[-1] == '\n') {
            renderer->tag_indent = (int)(open - line) / INDENT_WIDTH;
            text_end = line;
            resume++;
        }
    }
    if (is_active && renderer->data->write_literal)
        renderer->data->write_literal(renderer->data->context, renderer->out, renderer->at,
                                      (size_t)(text_end - renderer->at));
    else if (is_active)
        write_lines(renderer->out, renderer->at, text_end);
    renderer->at = resume;
    return tag;
}

// Returns the tag that ends the section, or null at the end of the source.
static const char *render_until(struct renderer *renderer, const struct context *context,
                                bool is_active)
{
    while (!renderer->error) {
        const char *tag = next_tag(renderer, is_active);
        if (!tag || *tag == '/' || text_equal(tag, "else"))
            return tag;
        if (text_starts_with(tag, "#if "))
            render_if(renderer, context, tag + strlen("#if "), is_active);
        else if (text_starts_with(tag, "#each "))
            render_each(renderer, context, tag + strlen("#each "), is_active);
        else if (!is_active || *tag == '!')
            continue;
        else if (text_starts_with(tag, "> "))
            render_include(renderer, context, tag + strlen("> "));
        else
            render_key(renderer, context, tag);
    }
    return NULL;
}

const char *template_render(struct writer *out, const char *source,
                            const struct template_data *data)
{
    struct renderer renderer = {.out = out, .data = data};
    render_source(&renderer, out, &(struct context){data->values, NULL}, source);
    return renderer.error;
}

const char *template_render_file(struct writer *out, const char *path,
                                 const struct template_data *data)
{
    return template_render(out, arena_printf(out->arena, "{{> %s}}", path), data);
}
