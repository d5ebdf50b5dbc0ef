#include "http/request.h"

#include "tools/import/worker.h"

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
    json_t *body = json_loadb(buffer_text(&request->body), request->body.length, 0, NULL);
    struct refusal refusal = {0};
    struct ticket ticket = {0};
    json_t *reply = NULL;
    if (!import_request_is_sound(body)) {
        refusal = (struct refusal){MHD_HTTP_BAD_REQUEST, "bad-request",
                                   "An import takes a JSON object with the text in “source”."};
    } else if (!await_turn(request, &compilation->arena, &ticket)) {
        refusal = queue_is_full;
    } else {
        reply = import_in_worker(compilation, body, &server->runner->sandbox,
                                 server->runner->options.limits);
        queue_leave(&server->scheduler->queue, &ticket);
    }
    json_decref(body);
    return reply ? reply_json(request, MHD_HTTP_OK, reply) : reply_refusal(request, refusal);
}
