#include "jobs/builder.h"

#include "jobs/events.h"

#include <stdlib.h>
#include <sys/eventfd.h>
#include <time.h>
#include <unistd.h>

enum {
    // About what a job would take to build by itself.
    PATIENCE_SECONDS = 1,
    // The builder gives up sooner by itself.
    MOST_SECONDS = 20,
    MAX_RESULT_BYTES = 32 * 1024 * 1024,
    NAP_NANOSECONDS = 50 * 1000 * 1000,
};

enum state { STATE_STARTING, STATE_IDLE, STATE_BUILDING, STATE_GONE };

struct builder {
    const struct sandbox *sandbox;
    struct limits limits;
    bool yields;
    int stop_descriptor;
    pthread_t thread;

    // Only the thread uses these.
    struct job *job;
    struct buffer events;
    struct buffer output;

    pthread_mutex_t lock; // guards the rest
    pthread_cond_t changed;
    enum state state;
    bool has_client;
    struct buffer source;
    struct buffer result;
};

static struct buffer take(struct buffer *buffer)
{
    struct buffer taken = *buffer;
    *buffer = (struct buffer){0};
    return taken;
}

// The builder says "ready" when all of its last result has been read.
static void on_ready(void *context, const struct event *event)
{
    struct builder *builder = context;
    watch_pause(builder->job->watch);
    pthread_mutex_lock(&builder->lock);
    if (event->number > 0 && builder->has_client)
        builder->result = take(&builder->output);
    buffer_finish(&builder->output);
    builder->state = STATE_IDLE;
    pthread_cond_broadcast(&builder->changed);
    while (builder->state == STATE_IDLE && !descriptor_is_readable(builder->stop_descriptor))
        pthread_cond_wait(&builder->changed, &builder->lock);
    struct buffer source = take(&builder->source);
    pthread_mutex_unlock(&builder->lock);
    watch_resume(builder->job->watch, builder->limits);
    if (source.length > 0)
        job_answer(builder->job, &source);
    buffer_finish(&source);
}

static void on_output(void *context, enum channel channel, const char *bytes, size_t length)
{
    struct builder *builder = context;
    if (channel == CHANNEL_REPORT)
        event_stream_add(&builder->events, bytes, length, on_ready, builder);
    else if (channel == CHANNEL_STDOUT && builder->output.length < MAX_RESULT_BYTES)
        buffer_add(&builder->output, bytes, length);
    else if (channel == CHANNEL_STDOUT)
        watch_end(builder->job->watch, (struct outcome){ENDING_OUTPUT_LIMIT, 0});
}

static void run_until_it_ends(struct builder *builder)
{
    struct arena arena = {0};
    struct watch watch;
    watch_init(&watch, builder->limits, builder->stop_descriptor);
    struct job job = {
        .arena = &arena,
        .sandbox = builder->sandbox,
        .is_first_process = true,
        .yields = builder->yields,
        .watch = &watch,
        .on_output = on_output,
        .context = builder,
    };
    job_add_launcher(&job);
    list_add(&arena, &job.variables, "BLOCKCL_BUILDER=1");
    builder->job = &job;
    job_run(&job);
    builder->job = NULL;
    buffer_finish(&builder->events);
    buffer_finish(&builder->output);
    watch_finish(&watch);
    arena_finish(&arena);
}

// One that a source brings down is started again. One that never got ready has no PoCL.
static void *keep_running(void *context)
{
    struct builder *builder = context;
    for (bool goes_on = true; goes_on;) {
        run_until_it_ends(builder);
        pthread_mutex_lock(&builder->lock);
        goes_on =
            builder->state != STATE_STARTING && !descriptor_is_readable(builder->stop_descriptor);
        builder->state = goes_on ? STATE_STARTING : STATE_GONE;
        pthread_cond_broadcast(&builder->changed);
        pthread_mutex_unlock(&builder->lock);
    }
    return NULL;
}

struct builder *builder_create(const struct sandbox *sandbox, struct limits limits, bool yields)
{
    struct builder *builder = require_memory(malloc(sizeof *builder));
    *builder = (struct builder){
        .sandbox = sandbox,
        .limits = limits_for_building(limits),
        .yields = yields,
        .stop_descriptor = eventfd(0, EFD_CLOEXEC),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
    };
    builder->limits.seconds = MOST_SECONDS;
    if (builder->stop_descriptor >= 0 &&
        pthread_create(&builder->thread, NULL, keep_running, builder) == 0)
        return builder;
    close(builder->stop_descriptor);
    free(builder);
    return NULL;
}

void builder_destroy(struct builder *builder)
{
    if (!builder)
        return;
    pthread_mutex_lock(&builder->lock);
    eventfd_write(builder->stop_descriptor, 1);
    pthread_cond_broadcast(&builder->changed);
    pthread_mutex_unlock(&builder->lock);
    pthread_join(builder->thread, NULL);
    close(builder->stop_descriptor);
    free(builder);
}

// Waits a little for a change. False if the caller has lost interest.
static bool nap(struct builder *builder, int cancel_descriptor)
{
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_nsec += NAP_NANOSECONDS;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_cond_clockwait(&builder->changed, &builder->lock, CLOCK_MONOTONIC, &until);
    return !descriptor_is_readable(cancel_descriptor);
}

static bool is_free(const struct builder *builder)
{
    return builder->state == STATE_IDLE && !builder->has_client;
}

void builder_build(struct builder *builder, const char *source, int cancel_descriptor,
                   struct buffer *packed)
{
    if (!builder)
        return;
    double deadline = now_seconds() + PATIENCE_SECONDS;
    pthread_mutex_lock(&builder->lock);
    while (!is_free(builder) && builder->state != STATE_GONE && now_seconds() < deadline &&
           nap(builder, cancel_descriptor))
        continue;
    if (is_free(builder)) {
        builder->has_client = true;
        builder->state = STATE_BUILDING;
        buffer_add_text(&builder->source, source);
        pthread_cond_broadcast(&builder->changed);
        while (builder->state == STATE_BUILDING && nap(builder, cancel_descriptor))
            continue;
        *packed = take(&builder->result);
        builder->has_client = false;
        pthread_cond_broadcast(&builder->changed);
    }
    pthread_mutex_unlock(&builder->lock);
}
