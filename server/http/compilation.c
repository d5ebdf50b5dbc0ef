#include "http/request.h"

void request_begin_compilation(const struct request *request, struct compilation *compilation)
{
    compilation_init(compilation, request->server->catalogue);
    compilation->diagnostics.language = translation_find(MHD_lookup_connection_value(
        request->connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_ACCEPT_LANGUAGE));
}
