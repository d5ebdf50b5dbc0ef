// A driver's cache holds native code, so who may load an entry depends on who could write it.
// What was packed before any program ran depends on the kernel's source alone, and all may share
// it. What a program left is its owner's.
#include "tools/run/parts.h"

enum { MAX_ENTRY_BYTES = 32 * 1024 * 1024, MAX_ENTRIES_OF_A_RUN = 2 };

// A null `owner` is everyone.
static struct cache_key key_for(const struct run *run, const char *owner)
{
    const struct buffer *source = &run->compilation->kernel.text;
    struct cache_key key = {0};
    cache_key_add_text(&key, owner ? "kernel after a run" : "kernel");
    cache_key_add_text(&key, owner ? owner : "");
    cache_key_add_text(&key, run->options->device_use.choice);
    cache_key_add(&key, source->bytes, source->length);
    return key;
}

void run_send_driver_cache(struct run *run)
{
    const struct run_options *options = run->options;
    struct cache *cache = &run->runner->cache;
    struct cache_key own = key_for(run, options->owner);
    struct cache_key shared = key_for(run, NULL);
    struct buffer packed = {0};
    run->has_own_cache = options->owner && cache_get(cache, &own, &packed);
    if (!run->has_own_cache && !cache_get(cache, &shared, &packed) && options->is_on_cpu &&
        !options->device_use.has_build_options) {
        builder_build(run->runner->builder, &run->compilation->kernel.text,
                      run->watch.done_descriptor, &packed);
        if (packed.length > 0)
            cache_put(cache, &shared, packed.bytes, packed.length);
    }
    job_answer(&run->job, &packed);
    buffer_finish(&packed);
}

void run_keep_driver_cache(struct run *run, const struct event *event)
{
    bool is_clean = !run->has_host && !run->has_own_cache;
    if (event->text_length > MAX_ENTRY_BYTES || run->caches_kept == MAX_ENTRIES_OF_A_RUN ||
        (!is_clean && !run->options->owner))
        return;
    run->caches_kept++;
    struct cache_key key = key_for(run, is_clean ? NULL : run->options->owner);
    cache_put(&run->runner->cache, &key, event->text, event->text_length);
}
