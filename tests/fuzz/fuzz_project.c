// A project's XML, through every stage to the editor's reply.
#include "preview.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    preview(built_in_catalogue(), arena_copy(&arena, (const char *)data, size), size);
    arena_finish(&arena);
    return 0;
}
