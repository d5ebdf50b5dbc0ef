#include "http/request.h"

#include "tools/export/export.h"

enum { HTTP_UNPROCESSABLE = 422 }; // libmicrohttpd has renamed its constant

static enum MHD_Result reply_zip(const struct request *request, struct buffer zip)
{
    struct MHD_Response *response = response_of(zip);
    MHD_add_response_header(response, "Content-Disposition",
                            "attachment; filename=\"program.zip\"");
    return reply_with(request, MHD_HTTP_OK, "application/zip", response);
}

enum MHD_Result serve_export(struct request *request)
{
    struct compilation *compilation = request->compilation;
    compilation->is_plain = request_argument(request, "plain") != NULL;
    struct buffer zip = {0};
    enum status status =
        compilation_check(compilation, buffer_text(&request->body), request->body.length);
    if (status == STATUS_OK)
        status = compilation_emit(compilation);
    if (status == STATUS_OK)
        status = export_zip(compilation, &request->body, &zip);
    if (status == STATUS_OK)
        return reply_zip(request, zip);
    buffer_finish(&zip);
    return reply_json(request, HTTP_UNPROCESSABLE, diagnostics_reply(&compilation->diagnostics));
}
