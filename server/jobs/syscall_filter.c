#include "jobs/syscall_filter.h"

#include "base/files.h"

#include <errno.h>
#include <sched.h>
#include <seccomp.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

// These answer as if the kernel lacked them, which libraries cope with.
static const char *const absent[] = {
    // Its flags cannot be inspected, so the C library must fall back on clone.
    "clone3",
    // Every job has the same user, and so could share these.
    "add_key",
    "keyctl",
    "request_key",
    // Memory that no process is seen to hold.
    "memfd_create",
    "memfd_secret",
    "mq_open",
    "msgget",
    "semget",
    "shmget",
    // Large parts of the kernel that no program here needs.
    "bpf",
    "io_uring_setup",
    "perf_event_open",
    "syslog",
    "userfaultfd",
};

static const char *const forbidden[] = {
    // Under a server that is root, a job owns the real device nodes that it is lent.
    "chmod",
    "fchmod",
    "fchmodat",
    "fchmodat2",
    "chown",
    "fchown",
    "fchownat",
    "lchown",
    "setxattr",
    "fsetxattr",
    "lsetxattr",
    "setxattrat",
    // Where the scheduler shares time between sessions, each new one would get a share.
    "setsid",
};

static bool refuse_all(scmp_filter_ctx filter, const char *const *names, size_t count, int reason)
{
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        int number = seccomp_syscall_resolve_name(names[i]);
        ok &= number < 0 || seccomp_rule_add(filter, SCMP_ACT_ERRNO(reason), number, 0) == 0;
    }
    return ok;
}

static bool refuse_with(scmp_filter_ctx filter, int number, uint64_t mask, uint64_t first_argument)
{
    return seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), number, 1,
                            SCMP_A0(SCMP_CMP_MASKED_EQ, mask, first_argument)) == 0;
}

bool syscall_filter_export(struct buffer *program)
{
    scmp_filter_ctx filter = require_memory(seccomp_init(SCMP_ACT_ALLOW));
    int file = memfd_create("filter", MFD_CLOEXEC);
    bool ok = file >= 0 && refuse_all(filter, absent, COUNT_OF(absent), ENOSYS) &&
              refuse_all(filter, forbidden, COUNT_OF(forbidden), EPERM) &&
              // In a user namespace of its own, a job could mount a disk without a limit.
              refuse_with(filter, SCMP_SYS(clone), CLONE_NEWUSER, CLONE_NEWUSER) &&
              refuse_with(filter, SCMP_SYS(unshare), CLONE_NEWUSER, CLONE_NEWUSER) &&
              // This signal is what ends the sandbox if the server is killed.
              refuse_with(filter, SCMP_SYS(prctl), UINT32_MAX, PR_SET_PDEATHSIG) &&
              seccomp_export_bpf(filter, file) == 0 && lseek(file, 0, SEEK_SET) == 0 &&
              file_read_descriptor(file, SIZE_MAX, program);
    if (file >= 0)
        close(file);
    seccomp_release(filter);
    return ok;
}
