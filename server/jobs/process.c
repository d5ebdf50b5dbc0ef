#include "jobs/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_COLLECTED_BYTES = 1024 * 1024,
    MAX_OPEN_FILES = 1024,
    MAX_EXEC_TRIES = 2000,         // a millisecond apart
    START_FAILURE = CHANNEL_COUNT, // a pipe that carries errno if exec fails
    PIPE_COUNT,
};

struct pipes {
    int ends[PIPE_COUNT][2];
};

static char **terminated_copy(struct arena *arena, const struct list *list)
{
    char **copy = arena_alloc(arena, (list->count + 1) * sizeof *copy);
    for (size_t i = 0; i < list->count; i++)
        copy[i] = list->items[i];
    return copy;
}

// All are first moved out of the way, since one may have the number that another is to get.
static bool place_descriptors(const struct process *process, const struct pipes *pipes,
                              int *failure)
{
    int count = FIRST_PASSED_DESCRIPTOR + process->passed_count;
    int moved[FIRST_PASSED_DESCRIPTOR + MAX_PASSED_DESCRIPTORS];
    for (int i = 0; i < count; i++)
        moved[i] =
            fcntl(i == STDIN_FILENO             ? open("/dev/null", O_RDONLY | O_CLOEXEC)
                  : i < FIRST_PASSED_DESCRIPTOR ? pipes->ends[i - STDOUT_FILENO][1]
                                                : process->passed[i - FIRST_PASSED_DESCRIPTOR],
                  F_DUPFD_CLOEXEC, count);
    int moved_failure = fcntl(*failure, F_DUPFD_CLOEXEC, count);
    if (moved_failure < 0)
        return false;
    *failure = moved_failure;
    for (int i = 0; i < count; i++) {
        if (dup2(moved[i], i) < 0)
            return false;
    }
    // What our own parent left open is not the child's.
    close_range((unsigned)count, ~0U, CLOSE_RANGE_CLOEXEC);
    return true;
}

// A kernel may lack the setting, and the child does without it.
static void try_setting(const char *path, const char *value)
{
    int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file >= 0 && write(file, value, strlen(value)) > 0)
        close(file);
}

// Other threads may hold locks, so only async-signal-safe calls are allowed here.
static _Noreturn void become_child(const struct process *process, const struct pipes *pipes,
                                   pid_t parent, char **arguments, char **environment)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    setsid();
    // When memory runs out, the kernel kills a job and not the server.
    try_setting("/proc/self/oom_score_adj", "1000");
    if (process->yields) {
        setpriority(PRIO_PROCESS, 0, 5);
        try_setting("/proc/self/autogroup", "5");
    }

    int failure = pipes->ends[START_FAILURE][1];
    bool ok = prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
              place_descriptors(process, pipes, &failure);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){MAX_OPEN_FILES, MAX_OPEN_FILES});
    ok = ok && (!process->folder || chdir(process->folder) == 0);
    // Another thread's child holds a program that we have just written open, until its own exec.
    for (int tries = 0; ok && tries < MAX_EXEC_TRIES; tries++) {
        execve(arguments[0], arguments, environment);
        ok = errno == ETXTBSY && poll(NULL, 0, 1) == 0;
    }
    int reason = errno;
    _exit(write(failure, &reason, sizeof reason) < 0 ? 126 : 127);
}

// Passes on what is ready. Returns how many pipes had something.
static int pump(const struct process *process, struct pollfd *watched, int milliseconds)
{
    if (poll(watched, CHANNEL_COUNT + 1, milliseconds) <= 0)
        return 0;
    int active = 0;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (!watched[channel].revents)
            continue;
        char chunk[64 * 1024];
        ssize_t length = read(watched[channel].fd, chunk, sizeof chunk);
        if (length <= 0)
            watched[channel].fd = -1;
        else
            process->on_output(process->context, channel, chunk, (size_t)length);
        active++;
    }
    return active;
}

static struct outcome supervise(const struct process *process, const struct pipes *pipes)
{
    struct pollfd watched[CHANNEL_COUNT + 1];
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        watched[channel] = (struct pollfd){pipes->ends[channel][0], POLLIN, 0};
    watched[CHANNEL_COUNT] = (struct pollfd){process->watch->done_descriptor, POLLIN, 0};
    while (!watched[CHANNEL_COUNT].revents)
        pump(process, watched, -1);
    // A pipe holds little, so a few rounds empty it even if a stray process keeps writing.
    for (int round = 0; round < 32 && pump(process, watched, 0) > 0; round++)
        continue;
    return watch_join(process->watch);
}

struct outcome process_run(const struct process *process)
{
    struct arena arena = {0};
    char **arguments = terminated_copy(&arena, process->arguments);
    char **environment =
        process->environment ? terminated_copy(&arena, process->environment) : environ;
    struct pipes pipes;
    int opened = 0;
    while (opened < PIPE_COUNT && pipe2(pipes.ends[opened], O_CLOEXEC) == 0)
        opened++;

    pid_t parent = getpid();
    pid_t child = opened == PIPE_COUNT ? fork() : -1;
    if (child == 0)
        become_child(process, &pipes, parent, arguments, environment);
    struct outcome outcome = {ENDING_NOT_STARTED, errno};
    for (int i = 0; i < opened; i++)
        close(pipes.ends[i][1]);
    for (int i = 0; i < process->passed_count; i++)
        close(process->passed[i]);

    if (child > 0) {
        outcome.code = EAGAIN;
        if (read(pipes.ends[START_FAILURE][0], &outcome.code, sizeof outcome.code) == 0 &&
            watch_start(process->watch, child,
                        process->sandbox_report ? *process->sandbox_report : -1)) {
            outcome = supervise(process, &pipes);
        } else {
            kill(-child, SIGKILL);
            waitpid(child, NULL, 0);
        }
    }
    for (int i = 0; i < opened; i++)
        close(pipes.ends[i][0]);
    arena_finish(&arena);
    return outcome;
}

void process_collect(void *buffer, enum channel channel, const char *bytes, size_t length)
{
    if (channel != CHANNEL_REPORT && ((struct buffer *)buffer)->length < MAX_COLLECTED_BYTES)
        buffer_add(buffer, bytes, length);
}

// Children run in other folders. Links are kept: compiler wrappers go by the name they are called.
static const char *if_executable(struct arena *arena, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || access(path, X_OK) != 0)
        return NULL;
    if (*path == '/')
        return path;
    char here[PATH_MAX];
    return getcwd(here, sizeof here) ? arena_printf(arena, "%s/%s", here, path) : NULL;
}

const char *process_find_program(struct arena *arena, const char *name)
{
    if (strchr(name, '/'))
        return if_executable(arena, name);
    const char *search_path = getenv("PATH");
    struct list folders = words_split(arena, search_path ? search_path : "/usr/bin:/bin", ":");
    const char *path = NULL;
    for (size_t i = 0; !path && i < folders.count; i++)
        path = if_executable(arena, arena_printf(arena, "%s/%s", (char *)folders.items[i], name));
    return path;
}

void words_add(struct arena *arena, struct list *list, const char *const *words)
{
    for (; *words; words++)
        list_add(arena, list, *words);
}

const char *environment_get(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

void environment_put(struct arena *arena, struct list *environment, const char *variable)
{
    size_t length = strcspn(variable, "=");
    size_t kept = 0;
    for (size_t i = 0; i < environment->count; i++) {
        const char *other = environment->items[i];
        if (strncmp(other, variable, length) != 0 || other[length] != '=')
            environment->items[kept++] = environment->items[i];
    }
    environment->count = kept;
    if (variable[length])
        list_add(arena, environment, variable);
}
