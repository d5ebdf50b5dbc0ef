// A project's XML, through every stage to the editor's reply.
#include "preview.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    preview(built_in_catalogue(), (const char *)data, size);
    return 0;
}
