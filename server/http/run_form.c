#include "http/request.h"

#include <string.h>

enum { FORM_BUFFER_BYTES = 64 * 1024 };

struct form {
    struct arena *arena;
    struct list parts;   // of struct upload
    struct buffer bytes; // of the last one
};

static void end_part(struct form *form)
{
    if (form->parts.count == 0)
        return;
    struct upload *part = form->parts.items[form->parts.count - 1];
    part->length = form->bytes.length;
    part->bytes = buffer_move(&form->bytes, form->arena);
}

static enum MHD_Result on_data(void *context, enum MHD_ValueKind kind, const char *key,
                               const char *file_name, const char *content_type,
                               const char *encoding, const char *bytes, uint64_t offset,
                               size_t length)
{
    (void)kind;
    (void)content_type;
    (void)encoding;
    struct form *form = context;
    const struct upload *last =
        form->parts.count > 0 ? form->parts.items[form->parts.count - 1] : NULL;
    key = key ? key : "";
    if (!last || (offset == 0 && (form->bytes.length > 0 || !text_equal(last->name, key)))) {
        end_part(form);
        struct upload *part = arena_alloc(form->arena, sizeof *part);
        part->name = arena_text(form->arena, key);
        part->file_name = arena_text(form->arena, file_name ? file_name : "");
        list_add(form->arena, &form->parts, part);
    }
    buffer_add(&form->bytes, bytes, length);
    return MHD_YES;
}

struct upload *run_form_read(const struct request *request, struct arena *arena, struct list *files,
                             struct list *others)
{
    struct upload *project = arena_alloc(arena, sizeof *project);
    *project =
        (struct upload){.bytes = buffer_text(&request->body), .length = request->body.length};
    const char *type = request_header(request, MHD_HTTP_HEADER_CONTENT_TYPE);
    if (!type || !text_starts_with(type, MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA))
        return project;

    struct form form = {.arena = arena};
    struct MHD_PostProcessor *reader =
        MHD_create_post_processor(request->connection, FORM_BUFFER_BYTES, on_data, &form);
    bool is_whole = reader && MHD_post_process(reader, project->bytes, project->length) == MHD_YES;
    is_whole &= MHD_destroy_post_processor(reader) == MHD_YES;
    end_part(&form);
    project->length = 0;
    for (size_t i = 0; is_whole && i < form.parts.count; i++) {
        struct upload *part = form.parts.items[i];
        if (text_equal(part->name, "project")) {
            project = part;
        } else if (text_starts_with(part->name, "in:")) {
            part->name += strlen("in:");
            MHD_http_unescape((char *)part->name);
            list_add(arena, files, part);
        } else {
            list_add(arena, others, part);
        }
    }
    return project;
}
