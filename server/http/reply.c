#include "http/request.h"

#include "base/embedded.h"

const struct refusal queue_is_full = {MHD_HTTP_TOO_MANY_REQUESTS, "queue-full",
                                      "The queue of runs is full. Try again in a moment."};

// Blockly styles its blocks inline, and draws its dropdown arrows from data: URLs.
static const char content_security_policy[] =
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

enum MHD_Result reply_with(const struct request *request, unsigned status, const char *content_type,
                           struct MHD_Response *response)
{
    require_memory(response);
    MHD_add_response_header(response, "Content-Type", content_type);
    MHD_add_response_header(response, "Content-Security-Policy", content_security_policy);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Referrer-Policy", "no-referrer");
    MHD_add_response_header(response, "Cache-Control", "no-cache");
    if (status == MHD_HTTP_UNAUTHORIZED)
        MHD_add_response_header(response, "WWW-Authenticate", "Bearer");
    if (status == MHD_HTTP_TOO_MANY_REQUESTS)
        MHD_add_response_header(response, "Retry-After", "2");
    enum MHD_Result result = MHD_queue_response(request->connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static int append_to_buffer(const char *bytes, size_t length, void *buffer)
{
    buffer_add(buffer, bytes, length);
    return 0;
}

struct buffer json_to_line(json_t *json)
{
    struct buffer line = {0};
    json_dump_callback(json, append_to_buffer, &line, JSON_COMPACT | JSON_REAL_PRECISION(9));
    buffer_add_char(&line, '\n');
    json_decref(json);
    return line;
}

struct MHD_Response *response_of(struct buffer body)
{
    return require_memory(
        MHD_create_response_from_buffer(body.length, body.bytes, MHD_RESPMEM_MUST_FREE));
}

enum MHD_Result reply_json(const struct request *request, unsigned status, json_t *json)
{
    return reply_with(request, status, "application/json", response_of(json_to_line(json)));
}

enum MHD_Result reply_embedded(const struct request *request, const char *content_type,
                               const char *path)
{
    const struct embedded_file *file = embedded_find(path);
    if (!file)
        return reply_not_found(request);
    return reply_with(request, MHD_HTTP_OK, content_type,
                      MHD_create_response_from_buffer(embedded_size(file), (void *)file->start,
                                                      MHD_RESPMEM_PERSISTENT));
}

enum MHD_Result reply_refusal(const struct request *request, struct refusal refusal)
{
    struct compilation compilation;
    request_begin_compilation(request, &compilation);
    report_error(&compilation.diagnostics, NULL, refusal.code, "%s", refusal.message);
    json_t *json = diagnostics_reply(&compilation.diagnostics);
    compilation_finish(&compilation);
    return reply_json(request, refusal.status, json);
}

enum MHD_Result reply_not_found(const struct request *request)
{
    return reply_refusal(request, (struct refusal){MHD_HTTP_NOT_FOUND, "not-found",
                                                   "There is nothing at this address."});
}
