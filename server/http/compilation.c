#include "http/request.h"

void request_begin_compilation(const struct request *request, struct compilation *compilation)
{
    compilation_init(compilation, request->server->catalogue);
}
