// A driver's cache holds native code, so who may load an entry depends on who could write it.
// What was packed before any program ran depends on the kernel's source alone, and all may share
// it. What a program left is its owner's.
#include "tools/run/execution.h"

enum { MAX_ENTRY_BYTES = 32 * 1024 * 1024, MAX_ENTRIES_OF_A_RUN = 2 };

static const char *source_to_build(const struct run_request *request)
{
    return request->checked_source ? request->checked_source : request->kernel_source;
}

// A null `owner` is everyone.
static struct cache_key key_for(const struct execution *execution, const char *owner)
{
    struct cache_key key = {0};
    cache_key_add_text(&key, owner ? "kernel after a run" : "kernel");
    cache_key_add_text(&key, owner ? owner : "");
    cache_key_add_text(&key, execution->request->device_use.choice);
    cache_key_add_text(&key, source_to_build(execution->request));
    return key;
}

void driver_cache_send(struct execution *execution)
{
    const struct run_request *request = execution->request;
    struct cache *cache = &execution->runner->cache;
    struct cache_key own = key_for(execution, request->owner);
    struct cache_key shared = key_for(execution, NULL);
    struct buffer packed = {0};
    execution->has_own_cache = request->owner && cache_get(cache, &own, &packed);
    if (!execution->has_own_cache && !cache_get(cache, &shared, &packed) && request->is_on_cpu &&
        !request->device_use.has_build_options) {
        builder_build(execution->runner->builder, source_to_build(request),
                      execution->watch.done_descriptor, &packed);
        if (packed.length > 0)
            cache_put(cache, &shared, packed.bytes, packed.length);
    }
    job_answer(&execution->job, &packed);
    buffer_finish(&packed);
}

void driver_cache_keep(struct execution *execution, const struct event *event)
{
    bool is_clean = !execution->result->has_started && !execution->has_own_cache;
    if (event->text_length > MAX_ENTRY_BYTES || execution->caches_kept == MAX_ENTRIES_OF_A_RUN ||
        (!is_clean && !execution->request->owner))
        return;
    execution->caches_kept++;
    struct cache_key key = key_for(execution, is_clean ? NULL : execution->request->owner);
    cache_put(&execution->runner->cache, &key, event->text, event->text_length);
}
