#include "jobs/watch.h"

#include "base/arena.h"

#include <errno.h>
#include <jansson.h>
#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    // A core fills about 50 MB of new memory in this time.
    TICK_MILLISECONDS = 10,
    PAUSED_TICK_MILLISECONDS = 1000,
};

double now_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

bool outcome_is_success(struct outcome outcome)
{
    return outcome.ending == ENDING_EXITED && outcome.code == 0;
}

bool descriptor_wait(int descriptor, short events, int other)
{
    struct pollfd watched[] = {{descriptor, events, 0}, {other, POLLIN, 0}};
    while (poll(watched, COUNT_OF(watched), -1) < 0 && errno == EINTR)
        continue;
    return watched[0].revents != 0;
}

void watch_init(struct watch *watch, struct limits limits, int cancel_descriptor)
{
    *watch = (struct watch){
        .cancel_descriptor = cancel_descriptor,
        .done_descriptor = eventfd(0, EFD_CLOEXEC),
        .wake_descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .limits = limits,
        .deadline = now_seconds() + limits.seconds,
        .view = {-1, -1},
    };
}

void watch_finish(struct watch *watch)
{
    close(watch->done_descriptor);
    close(watch->wake_descriptor);
    sandbox_view_close(&watch->view);
}

// With the lock held.
static struct usage measure(struct watch *watch)
{
    if (!watch->first_process)
        return usage_of_process(watch->child);
    sandbox_view_open(&watch->view, watch->first_process);
    return usage_of_sandbox(&watch->view, (size_t)watch->limits.processes);
}

void watch_pause(struct watch *watch)
{
    pthread_mutex_lock(&watch->lock);
    watch->deadline = 0;
    pthread_mutex_unlock(&watch->lock);
}

void watch_resume(struct watch *watch, struct limits limits)
{
    pthread_mutex_lock(&watch->lock);
    watch->limits = limits;
    watch->deadline = now_seconds() + limits.seconds;
    watch->memory_at_resume = measure(watch).memory_bytes;
    pthread_mutex_unlock(&watch->lock);
    eventfd_write(watch->wake_descriptor, 1);
}

void watch_allow_time(struct watch *watch, double seconds)
{
    pthread_mutex_lock(&watch->lock);
    watch->deadline = now_seconds() + seconds;
    pthread_mutex_unlock(&watch->lock);
}

void watch_end(struct watch *watch, struct outcome reason)
{
    pthread_mutex_lock(&watch->lock);
    if (outcome_is_success(watch->outcome))
        watch->outcome = reason;
    pthread_mutex_unlock(&watch->lock);
    eventfd_write(watch->wake_descriptor, 1);
}

// -1 on a kernel without process descriptors. The ticks then notice the exit.
static int open_process(pid_t process)
{
    return process > 0 ? (int)syscall(SYS_pidfd_open, process, 0) : -1;
}

static pid_t read_first_process(int report)
{
    // bubblewrap writes one object as soon as it has made the process.
    json_t *info =
        report < 0 ? NULL : json_loadfd(report, JSON_DISABLE_EOF_CHECK, &(json_error_t){0});
    pid_t process = (pid_t)json_integer_value(json_object_get(info, "child-pid"));
    json_decref(info);
    return process;
}

static bool has_exited(pid_t child)
{
    // Left unreaped, so that its id still names its group for the kill.
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// With the lock held.
static enum ending limit_passed(struct watch *watch, bool *was_over_memory)
{
    const struct limits *limits = &watch->limits;
    struct usage usage = measure(watch);
    // For the moment that a process takes to start another, its memory counts twice.
    bool is_over_memory =
        usage.memory_bytes > watch->memory_at_resume + megabytes_to_bytes(limits->memory_mb);
    bool stays_over_memory = is_over_memory && *was_over_memory;
    *was_over_memory = is_over_memory;
    return (double)usage.threads > limits->processes                ? ENDING_PROCESS_LIMIT
           : usage.disk_bytes > megabytes_to_bytes(limits->disk_mb) ? ENDING_DISK_LIMIT
           : stays_over_memory                                      ? ENDING_MEMORY_LIMIT
                                                                    : ENDING_EXITED;
}

static void wait_for_reason(struct watch *watch)
{
    struct pollfd watched[] = {{watch->cancel_descriptor, POLLIN, 0},
                               {watch->wake_descriptor, POLLIN, 0},
                               {open_process(watch->child), POLLIN, 0}};
    bool was_over_memory = false;
    for (bool is_over = false, is_paused = false; !is_over;) {
        poll(watched, COUNT_OF(watched), is_paused ? PAUSED_TICK_MILLISECONDS : TICK_MILLISECONDS);
        eventfd_read(watch->wake_descriptor, &(eventfd_t){0});
        is_over = has_exited(watch->child);
        pthread_mutex_lock(&watch->lock);
        is_paused = watch->deadline == 0;
        if (outcome_is_success(watch->outcome))
            watch->outcome.ending = watched[0].revents ? ENDING_CANCELLED
                                    : is_paused        ? ENDING_EXITED
                                    : !is_over && now_seconds() > watch->deadline
                                        ? ENDING_TIME_LIMIT
                                        : limit_passed(watch, &was_over_memory);
        is_over |= !outcome_is_success(watch->outcome);
        pthread_mutex_unlock(&watch->lock);
    }
    if (watched[2].fd >= 0)
        close(watched[2].fd);
}

static void *keep_watch(void *context)
{
    struct watch *watch = context;
    pid_t first_process = read_first_process(watch->sandbox_report);
    int sandbox = open_process(first_process);
    pthread_mutex_lock(&watch->lock);
    watch->first_process = first_process;
    pthread_mutex_unlock(&watch->lock);

    wait_for_reason(watch);
    kill(-watch->child, SIGKILL);
    // A sandbox's first process takes all the others with it, and is the last to go.
    if (sandbox >= 0) {
        syscall(SYS_pidfd_send_signal, sandbox, SIGKILL, NULL, 0);
        descriptor_wait(sandbox, POLLIN, -1);
        close(sandbox);
    }
    eventfd_write(watch->done_descriptor, 1);
    return NULL;
}

bool watch_start(struct watch *watch, pid_t child, int sandbox_report)
{
    watch->child = child;
    watch->sandbox_report = sandbox_report;
    return watch->done_descriptor >= 0 && watch->wake_descriptor >= 0 &&
           pthread_create(&watch->thread, NULL, keep_watch, watch) == 0;
}

struct outcome watch_join(struct watch *watch)
{
    enum { SIGNAL_STATUS = 128 };
    pthread_join(watch->thread, NULL);
    int status = 0;
    while (waitpid(watch->child, &status, 0) < 0 && errno == EINTR)
        continue;
    struct outcome outcome = {ENDING_EXITED, WEXITSTATUS(status)};
    if (WIFSIGNALED(status))
        outcome = (struct outcome){ENDING_SIGNALLED, WTERMSIG(status)};
    // bubblewrap passes a signal on as a shell does.
    else if (watch->first_process && outcome.code > SIGNAL_STATUS &&
             outcome.code < SIGNAL_STATUS + SIGRTMIN)
        outcome = (struct outcome){ENDING_SIGNALLED, outcome.code - SIGNAL_STATUS};
    watch_end(watch, outcome);
    return watch->outcome;
}

bool descriptor_is_readable(int descriptor)
{
    return poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, 0) > 0;
}
