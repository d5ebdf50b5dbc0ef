#include "http/request.h"

enum MHD_Result serve_export(struct request *request, const char *name)
{
    (void)name;
    return reply_not_found(request);
}
