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

static enum status choose_form(const struct request *request)
{
    const char *library = request_argument(request, "library");
    request->compilation->is_plain = !library && request_argument(request, "plain") != NULL;
    return library ? export_as_library(request->compilation, library,
                                       request_argument(request, "unchecked") != NULL)
                   : STATUS_OK;
}

enum MHD_Result serve_export(struct request *request)
{
    struct compilation *compilation = request->compilation;
    struct buffer zip = {0};
    enum status status = choose_form(request);
    if (status == STATUS_OK)
        status = compilation_check(compilation, buffer_text(&request->body), request->body.length);
    if (status == STATUS_OK)
        status = compilation_emit(compilation);
    if (status == STATUS_OK)
        status = export_zip(compilation, &request->body, &zip);
    if (status == STATUS_OK)
        return reply_zip(request, zip);
    buffer_finish(&zip);
    return reply_json(request, HTTP_UNPROCESSABLE, diagnostics_reply(&compilation->diagnostics));
}
