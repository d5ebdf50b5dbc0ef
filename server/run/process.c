#include "run/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_COLLECTED_BYTES = 1024 * 1024,
    // How soon a child's exit is noticed if something that it started keeps the pipes open.
    POLL_MILLISECONDS = 50,
    START_FAILURE = CHANNEL_COUNT, // a pipe that carries errno if exec fails
    PIPE_COUNT,
};

struct pipes {
    int ends[PIPE_COUNT][2];
};

static double now_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static char **terminated_copy(struct arena *arena, const struct list *list)
{
    char **copy = arena_alloc(arena, (list->count + 1) * sizeof *copy);
    for (size_t i = 0; i < list->count; i++)
        copy[i] = list->items[i];
    return copy;
}

static bool sets_same_name(const char *variable, const char *other)
{
    return variable && strncmp(other, variable, strcspn(variable, "=") + 1) == 0;
}

static char **child_environment(struct arena *arena, const struct process *process)
{
    struct list variables = {0};
    for (char **entry = environ; *entry; entry++) {
        bool is_replaced = false;
        for (size_t i = 0; i < COUNT_OF(process->variables); i++)
            is_replaced |= sets_same_name(process->variables[i], *entry);
        if (!is_replaced)
            list_add(arena, &variables, *entry);
    }
    for (size_t i = 0; i < COUNT_OF(process->variables); i++) {
        if (process->variables[i])
            list_add(arena, &variables, process->variables[i]);
    }
    return terminated_copy(arena, &variables);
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
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

    bool ok = prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
              dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0;
    for (int channel = process->shares_output ? CHANNEL_REPORT : 0; ok && channel < CHANNEL_COUNT;
         channel++)
        ok = dup2(pipes->ends[channel][1], STDOUT_FILENO + channel) >= 0;
    if (ok && (!process->folder || chdir(process->folder) == 0))
        execve(arguments[0], arguments, environment);
    int reason = errno;
    _exit(write(pipes->ends[START_FAILURE][1], &reason, sizeof reason) < 0 ? 126 : 127);
}

static bool has_exited(pid_t child)
{
    // Left unreaped, so that its id still names its group for the kill.
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// Passes on what is ready. Returns how many pipes had something, or -1 if the output was refused.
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
        else if (!process->on_output(process->context, channel, chunk, (size_t)length))
            return -1;
        active++;
    }
    return active;
}

static struct outcome supervise(const struct process *process, const struct pipes *pipes,
                                pid_t child)
{
    struct pollfd watched[CHANNEL_COUNT + 1];
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        watched[channel] = (struct pollfd){pipes->ends[channel][0], POLLIN, 0};
    watched[CHANNEL_COUNT] = (struct pollfd){process->cancel_descriptor, POLLIN, 0};

    double deadline = now_seconds() + process->timeout_seconds;
    enum ending ending = ENDING_EXITED;
    while (ending == ENDING_EXITED && !has_exited(child)) {
        bool is_exiting = watched[CHANNEL_REPORT].fd < 0;
        if (pump(process, watched, is_exiting ? 1 : POLL_MILLISECONDS) < 0)
            ending = ENDING_OUTPUT_REFUSED;
        else if (watched[CHANNEL_COUNT].revents)
            ending = ENDING_CANCELLED;
        else if (now_seconds() > deadline)
            ending = ENDING_TIMED_OUT;
    }
    kill(-child, SIGKILL);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;

    // A pipe holds one chunk, so a few rounds empty it even if a stray process keeps writing.
    for (int round = 0, active = 1; ending != ENDING_OUTPUT_REFUSED && active > 0 && round < 32;
         round++) {
        active = pump(process, watched, 0);
        if (active < 0 && ending == ENDING_EXITED)
            ending = ENDING_OUTPUT_REFUSED;
    }
    if (ending != ENDING_EXITED)
        return (struct outcome){ending, 0};
    return WIFSIGNALED(status) ? (struct outcome){ENDING_SIGNALLED, WTERMSIG(status)}
                               : (struct outcome){ENDING_EXITED, WEXITSTATUS(status)};
}

struct outcome process_run(const struct process *process)
{
    struct arena arena = {0};
    char **arguments = terminated_copy(&arena, process->arguments);
    char **environment = child_environment(&arena, process);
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

    if (child > 0 && read(pipes.ends[START_FAILURE][0], &outcome.code, sizeof outcome.code) > 0)
        waitpid(child, NULL, 0);
    else if (child > 0)
        outcome = supervise(process, &pipes, child);
    for (int i = 0; i < opened; i++)
        close(pipes.ends[i][0]);
    arena_finish(&arena);
    return outcome;
}

bool outcome_is_success(struct outcome outcome)
{
    return outcome.ending == ENDING_EXITED && outcome.code == 0;
}

bool process_collect(void *buffer, enum channel channel, const char *bytes, size_t length)
{
    if (channel != CHANNEL_REPORT && ((struct buffer *)buffer)->length < MAX_COLLECTED_BYTES)
        buffer_add(buffer, bytes, length);
    return true;
}

// Children run in other folders. Links are kept: compiler wrappers go by the name they are called.
static const char *if_executable(struct arena *arena, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || access(path, X_OK) != 0)
        return NULL;
    if (*path == '/')
        return path;
    char *here = getcwd(NULL, 0);
    path = here ? arena_printf(arena, "%s/%s", here, path) : NULL;
    free(here);
    return path;
}

const char *process_find_program(struct arena *arena, const char *name)
{
    if (strchr(name, '/'))
        return if_executable(arena, name);
    const char *folders = getenv("PATH");
    for (const char *at = folders ? folders : "/usr/bin:/bin"; *at;) {
        int length = (int)strcspn(at, ":");
        const char *path = if_executable(arena, arena_printf(arena, "%.*s/%s", length, at, name));
        if (length > 0 && path)
            return path;
        at += length + (at[length] == ':');
    }
    return NULL;
}
