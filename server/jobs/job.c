#include "jobs/job.h"

#include "base/embedded.h"
#include "base/files.h"
#include "jobs/drivers.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

// A job can pass its disk limit by this much, so that the watch sees it and can name the limit.
enum { DISK_MARGIN_BYTES = 1024 * 1024, START_TEST_SECONDS = 20 };

// With more room, a large file takes fewer task switches.
enum { ANSWER_BUFFER_BYTES = 1024 * 1024 };

struct job_file {
    const char *name;
    const char *bytes;
    size_t length;
};

void job_add_file(struct job *job, const char *name, const char *bytes, size_t length)
{
    struct job_file *file = arena_alloc(job->arena, sizeof *file);
    *file = (struct job_file){name, bytes, length};
    list_add(job->arena, &job->files, file);
}

void job_add_launcher(struct job *job)
{
    const struct embedded_file *launcher = embedded_find("launcher");
    job_add_file(job, "program", launcher->start, embedded_size(launcher));
    list_add(job->arena, &job->arguments, "program");
    job->vendors = drivers_folder(job->arena);
}

void job_set_variable(struct job *job, const char *name, const char *value)
{
    if (value)
        list_add(job->arena, &job->variables, arena_printf(job->arena, "%s=%s", name, value));
}

// Returns its number in the child. One that could not be opened makes the start fail.
static const char *pass(const struct job *job, struct process *process, int descriptor)
{
    if (process->passed_count == MAX_PASSED_DESCRIPTORS)
        abort();
    process->passed[process->passed_count] = descriptor;
    return arena_printf(job->arena, "%d", FIRST_PASSED_DESCRIPTOR + process->passed_count++);
}

static int descriptor_of(const char *bytes, size_t length)
{
    int file = memfd_create("job", MFD_CLOEXEC);
    if (file < 0 || pwrite(file, bytes, length, 0) == (ssize_t)length)
        return file;
    close(file);
    return -1;
}

static struct list environment_of(const struct job *job, const char *scratch, const char *vendors,
                                  const struct list *inherited)
{
    struct list all = {0};
    list_add_all(job->arena, &all, inherited);
    for (size_t i = 0; i < job->variables.count; i++)
        environment_put(job->arena, &all, job->variables.items[i]);
    environment_put(job->arena, &all, arena_printf(job->arena, "TMPDIR=%s", scratch));
    if (job->vendors)
        environment_put(job->arena, &all, arena_printf(job->arena, "OCL_ICD_VENDORS=%s", vendors));
    return all;
}

static void add_command(const struct job *job, struct list *arguments, const char *folder)
{
    const char *program = job->arguments.items[0];
    list_add(job->arena, arguments,
             *program == '/' ? program : arena_printf(job->arena, "%s/%s", folder, program));
    for (size_t i = 1; i < job->arguments.count; i++)
        list_add(job->arena, arguments, job->arguments.items[i]);
}

static struct outcome run_in_sandbox(const struct job *job, struct process process)
{
    static const char folder[] = "/" SANDBOX_JOB_FOLDER;
    static const char scratch[] = "/" SANDBOX_SCRATCH_FOLDER;
    static const char vendors[] = "/blockcl-vendors/";
    struct arena *arena = job->arena;
    const struct sandbox *sandbox = job->sandbox;
    int report[2] = {-1, -1};
    if (pipe2(report, O_CLOEXEC) != 0)
        report[0] = report[1] = -1;
    size_t disk = megabytes_to_bytes(job->watch->limits.disk_mb) + DISK_MARGIN_BYTES;

    // The job has no terminal to misuse: process_run gives it a session, and only pipes.
    struct list arguments = {0};
    ADD_WORDS(arena, &arguments, sandbox->program, "--unshare-all", "--unshare-user",
              "--die-with-parent", "--cap-drop", "ALL", "--hostname", "blockcl", "--proc", "/proc",
              "--dev", "/dev", "--size", arena_printf(arena, "%zu", disk), "--tmpfs", scratch,
              "--dir", folder, "--chdir", folder);
    ADD_WORDS(arena, &arguments, "--info-fd", pass(job, &process, report[1]));
    ADD_WORDS(arena, &arguments, "--seccomp",
              pass(job, &process, descriptor_of(sandbox->filter.bytes, sandbox->filter.length)));
    list_add_all(arena, &arguments, &sandbox->system);
    if (job->sees_gpus)
        sandbox_lend_gpus(arena, &arguments);
    if (job->vendors)
        ADD_WORDS(arena, &arguments, "--ro-bind", job->vendors, vendors);
    list_foreach (const struct job_file *file, &job->files)
        ADD_WORDS(arena, &arguments, "--perms", "0755", "--file",
                  pass(job, &process, descriptor_of(file->bytes, file->length)),
                  arena_printf(arena, "%s/%s", folder, file->name));
    if (job->is_first_process)
        list_add(arena, &arguments, "--as-pid-1");
    // Both are in memory, and have no limit.
    ADD_WORDS(arena, &arguments, "--remount-ro", "/dev", "--remount-ro", "/", "--");
    add_command(job, &arguments, folder);

    struct list environment = environment_of(job, scratch, vendors, &sandbox->environment);
    list_add(arena, &environment, arena_printf(arena, "HOME=%s", scratch));
    process.arguments = &arguments;
    process.environment = &environment;
    process.sandbox_report = &report[0];
    struct outcome outcome = process_run(&process);
    close(report[0]);
    return outcome;
}

static bool write_files(const struct job *job, const char *folder)
{
    list_foreach (const struct job_file *file, &job->files) {
        const char *path = arena_printf(job->arena, "%s/%s", folder, file->name);
        if (!file_write(path, file->bytes, file->length) || chmod(path, 0700) != 0)
            return false;
    }
    return true;
}

static struct outcome run_in_folder(const struct job *job, struct process process)
{
    const char *parent = getenv("TMPDIR");
    const char *folder = folder_make_unique(job->arena, parent && *parent == '/' ? parent : "/tmp");
    struct outcome outcome = {ENDING_NOT_STARTED, 0};
    if (folder && write_files(job, folder)) {
        struct list arguments = {0};
        struct list inherited = {0};
        add_command(job, &arguments, folder);
        words_add(job->arena, &inherited, (const char *const *)environ);
        struct list environment = environment_of(job, folder, job->vendors, &inherited);
        process.arguments = &arguments;
        process.environment = &environment;
        process.folder = folder;
        outcome = process_run(&process);
    } else {
        outcome.code = errno;
        close(process.passed[0]);
    }
    folder_remove(folder);
    return outcome;
}

struct outcome job_run(struct job *job)
{
    int answers[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, answers) != 0)
        return (struct outcome){ENDING_NOT_STARTED, errno};
    job->answer_descriptor = answers[0];
    shutdown(answers[0], SHUT_RD);
    fcntl(answers[0], F_SETFL, O_NONBLOCK);
    setsockopt(answers[0], SOL_SOCKET, SO_SNDBUF, &(int){ANSWER_BUFFER_BYTES}, sizeof(int));
    struct process process = {
        .yields = job->yields,
        .watch = job->watch,
        .on_output = job->on_output,
        .context = job->context,
    };
    pass(job, &process, answers[1]);
    struct outcome outcome =
        job->sandbox->program ? run_in_sandbox(job, process) : run_in_folder(job, process);
    close(answers[0]);
    return outcome;
}

static bool send_all(const struct job *job, const void *bytes, size_t length)
{
    for (size_t sent = 0; sent < length;) {
        ssize_t count = send(job->answer_descriptor, (const char *)bytes + sent, length - sent,
                             MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count >= 0)
            sent += (size_t)count;
        else if (errno != EAGAIN ||
                 !descriptor_wait(job->answer_descriptor, POLLOUT, job->watch->done_descriptor))
            return false;
    }
    return true;
}

// runtime/launcher/ask.cpp reads the other end: a length, or minus errno at the end.
bool job_answer_part(const struct job *job, const char *bytes, size_t length)
{
    int64_t header = (int64_t)length;
    return length == 0 || (send_all(job, &header, sizeof header) && send_all(job, bytes, length));
}

bool job_answer_from_file(const struct job *job, int file, off_t offset, size_t length)
{
    int64_t header = (int64_t)length;
    bool is_whole = true;
    bool is_heard = length == 0 || send_all(job, &header, sizeof header);
    for (const off_t end = offset + header; is_heard && offset < end;) {
        ssize_t count = sendfile(job->answer_descriptor, file, &offset, (size_t)(end - offset));
        if (count < 0 && errno == EAGAIN) {
            is_heard =
                descriptor_wait(job->answer_descriptor, POLLOUT, job->watch->done_descriptor);
        } else if (count <= 0) {
            // The job waits for as many bytes as it was promised, even from a file that has shrunk.
            char part[16 * 1024] = {0};
            size_t wanted =
                end - offset < (off_t)sizeof part ? (size_t)(end - offset) : sizeof part;
            is_whole &= pread(file, part, wanted, offset) == (ssize_t)wanted;
            is_heard = send_all(job, part, wanted);
            offset += (off_t)wanted;
        }
    }
    return is_heard && is_whole;
}

bool job_answer_end(const struct job *job, int error)
{
    int64_t header = -error;
    return send_all(job, &header, sizeof header);
}

bool job_answer(const struct job *job, const struct buffer *answer)
{
    return job_answer_part(job, answer->bytes, answer->length) && job_answer_end(job, 0);
}

bool job_can_start_in(const struct sandbox *sandbox, struct buffer *reason)
{
    struct arena arena = {0};
    struct watch watch;
    struct limits limits = limits_for_one_user();
    limits.seconds = START_TEST_SECONDS;
    watch_init(&watch, limits, -1);
    struct job job = {.arena = &arena,
                      .sandbox = sandbox,
                      .watch = &watch,
                      .on_output = process_collect,
                      .context = reason};
    ADD_WORDS(&arena, &job.arguments, "/bin/sh", "-c", ":");
    bool ok = outcome_is_success(job_run(&job));
    watch_finish(&watch);
    arena_finish(&arena);
    return ok;
}
