#include "http/request.h"

#include "tools/import/import.h"

static bool read_request(const json_t *body, struct arena *arena, struct import_options *options,
                         const char **project)
{
    struct source *source = &options->source;
    json_t *files = NULL;
    json_t *defines = NULL;
    source->main.name = "kernel.cl";
    if (!body || json_unpack((json_t *)body, "{ss s?s s?o s?o s?s s?s s?s s?s}", "source",
                             &source->main.text, "name", &source->main.name, "files", &files,
                             "defines", &defines, "kernel", &options->kernel, "global",
                             &options->global, "local", &options->local, "project", project) != 0)
        return false;
    bool ok = (!files || json_is_object(files)) && (!defines || json_is_array(defines));
    const char *name = NULL;
    json_t *item = NULL;
    json_object_foreach (files, name, item) {
        struct source_file *header = arena_alloc(arena, sizeof *header);
        *header = (struct source_file){name, json_string_value(item)};
        list_add(arena, &source->headers, header);
        ok &= json_is_string(item);
    }
    size_t index = 0;
    json_array_foreach (defines, index, item) {
        list_add(arena, &source->defines, json_string_value(item));
        ok &= json_string_length(item) > 0;
    }
    return ok;
}

// Clang takes its turn with the runs. False if there is no room, or the client has gone.
static bool await_turn(const struct request *request, struct arena *arena, struct ticket *ticket)
{
    struct scheduler *scheduler = request->server->scheduler;
    struct run_client client = {.cancel_descriptor = request_socket(request)};
    request_sign_ticket(request, arena, ticket);
    if (queue_join(&scheduler->queue, ticket) != ADMITTED)
        return false;
    bool has_turn = scheduler_await_turn(scheduler, &client, ticket);
    if (!has_turn)
        queue_leave(&scheduler->queue, ticket);
    return has_turn;
}

enum MHD_Result serve_import(struct request *request)
{
    struct server *server = request->server;
    struct compilation *compilation = request->compilation;
    struct import_options options = {
        .source = {.sandbox = &server->runner->sandbox, .limits = server->runner->options.limits}};
    const char *project = NULL;
    json_t *body = json_loadb(buffer_text(&request->body), request->body.length, 0, NULL);
    struct refusal refusal = {0};
    struct ticket ticket = {0};
    json_t *reply = NULL;
    if (!read_request(body, &compilation->arena, &options, &project)) {
        refusal = (struct refusal){MHD_HTTP_BAD_REQUEST, "bad-request",
                                   "An import takes a JSON object with the text in “source”."};
    } else if (!await_turn(request, &compilation->arena, &ticket)) {
        refusal = queue_is_full;
    } else {
        struct import_result result = {0};
        if (project)
            import_into_project(compilation, &options.source, project, &result);
        else
            import_source(compilation, &options, &result);
        queue_leave(&server->scheduler->queue, &ticket);
        reply = import_reply(compilation, &result);
    }
    json_decref(body);
    return reply ? reply_json(request, MHD_HTTP_OK, reply) : reply_refusal(request, refusal);
}
