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
};

static const char *render_until(struct renderer *renderer, const struct context *context,
                                bool is_active);

static void fail(struct renderer *renderer, const char *problem, const char *subject)
{
    if (!renderer->error)
        renderer->error = arena_printf(renderer->out->arena, "%s “%s”", problem, subject);
}

static const json_t *look_up(struct renderer *renderer, const struct context *context,
                             const char *key)
{
    if (text_equal(key, "."))
        return context->value;
    for (; context; context = context->outer) {
        if (json_object_get(context->value, key))
            return json_object_get(context->value, key);
    }
    fail(renderer, "unknown key", key);
    return NULL;
}

static const char *look_up_text(struct renderer *renderer, const struct context *context,
                                const char *key)
{
    const char *text = json_string_value(look_up(renderer, context, key));
    if (!text)
        fail(renderer, "there is no text in", key);
    return text ? text : "";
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

static void render_source(struct renderer *renderer, const struct context *context,
                          const char *source)
{
    struct renderer inner = *renderer;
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
    const struct embedded_file *file =
        embedded_find(arena_printf(renderer->out->arena, "templates/%s", path));
    if (!file || renderer->include_depth > MAX_INCLUDE_DEPTH)
        fail(renderer, "cannot include", path);
    else
        render_source(renderer, context, file->start);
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

    if (tag && *resume == '\n' &&
        ((*tag && strchr("#/>", *tag)) || text_equal(tag, "else") ||
         map_get(&renderer->data->fragments, tag))) {
        const char *line = open;
        while (line > renderer->at && line[-1] == ' ')
            line--;
        if (line == renderer->source || line[-1] == '\n') {
            text_end = line;
            resume++;
        }
    }
    if (is_active)
        buffer_add(&renderer->out->text, renderer->at, (size_t)(text_end - renderer->at));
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
        else if (!is_active)
            continue;
        else if (text_starts_with(tag, "> "))
            render_include(renderer, context, tag + strlen("> "));
        else if (map_get(&renderer->data->fragments, tag))
            write_fragment(renderer->out, map_get(&renderer->data->fragments, tag));
        else
            write_text(renderer->out, look_up_text(renderer, context, tag));
    }
    return NULL;
}

const char *template_render(struct writer *out, const char *source,
                            const struct template_data *data)
{
    struct renderer renderer = {.out = out, .data = data};
    render_source(&renderer, &(struct context){data->values, NULL}, source);
    return renderer.error;
}

const char *template_render_file(struct writer *out, const char *path,
                                 const struct template_data *data)
{
    return template_render(out, arena_printf(out->arena, "{{> %s}}", path), data);
}
