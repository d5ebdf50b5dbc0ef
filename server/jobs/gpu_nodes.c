#include "jobs/gpu_nodes.h"

#include "base/buffer.h"
#include "base/files.h"

#include <pthread.h>

struct list gpu_nodes(struct arena *arena)
{
    // NVIDIA's, Intel's and AMD's, and that of WSL 2.
    static const char *const patterns[] = {"/dev/nvidia*", "/dev/dri/renderD*", "/dev/kfd",
                                           "/dev/dxg"};
    return paths_matching(arena, patterns, COUNT_OF(patterns));
}

unsigned gpu_nodes_version(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct buffer last_seen;
    static unsigned version;

    pthread_mutex_lock(&lock);
    struct arena arena = {0};
    struct list nodes = gpu_nodes(&arena);
    struct buffer seen = {0};
    list_foreach (const char *node, &nodes)
        buffer_printf(&seen, "%s\n", node);
    version += !text_equal(buffer_text(&seen), buffer_text(&last_seen));
    buffer_finish(&last_seen);
    last_seen = seen;
    unsigned current = version;
    arena_finish(&arena);
    pthread_mutex_unlock(&lock);
    return current;
}
