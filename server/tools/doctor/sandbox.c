// The doctor's look at the sandbox, which the runner has already tried.
#include "tools/doctor/parts.h"

#include "base/files.h"
#include "jobs/process.h"

// The kernel's settings that deny bubblewrap a user namespace.
static const struct {
    const char *path;
    const char *denying;
    const char *allowing;
} settings[] = {
    {"/proc/sys/user/max_user_namespaces", "0", "user.max_user_namespaces=15000"},
    {"/proc/sys/kernel/unprivileged_userns_clone", "0", "kernel.unprivileged_userns_clone=1"},
};

// Ubuntu's restriction stays in force for every other program.
static const char *allow_by_apparmor(struct doctor *doctor, const char *bubblewrap)
{
    struct arena *arena = doctor->arena;
    const char *profile = arena_printf(
        arena, "abi <abi/4.0>, profile blockcl-bwrap \"%s\" flags=(unconfined) { userns, }",
        bubblewrap);
    return arena_printf(arena,
                        "echo %s | %stee /etc/apparmor.d/blockcl-bwrap && "
                        "%sapparmor_parser -r /etc/apparmor.d/blockcl-bwrap",
                        shell_quoted(arena, profile), as_root(), as_root());
}

static const char *allow_namespaces(struct doctor *doctor, const char *bubblewrap)
{
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (text_equal(file_first_line(doctor->arena, settings[i].path), settings[i].denying))
            return arena_printf(
                doctor->arena, "echo %s | %stee /etc/sysctl.d/60-blockcl.conf && %ssysctl --system",
                settings[i].allowing, as_root(), as_root());
    }
    const char *restricted =
        file_first_line(doctor->arena, "/proc/sys/kernel/apparmor_restrict_unprivileged_userns");
    return text_equal(restricted, "1") ? allow_by_apparmor(doctor, bubblewrap) : NULL;
}

void examine_sandbox(struct doctor *doctor)
{
    const char *problem = doctor->runner->sandbox_problem;
    const char *bubblewrap = process_find_program(doctor->arena, "bwrap");
    struct check fault = {"sandbox", VERDICT_ERROR, .code = "no-sandbox", .detail = problem};
    if (doctor->runner->options.skips_sandbox) {
        doctor_report(doctor, (struct check){"sandbox", .verdict = VERDICT_NOTE},
                      "The sandbox is turned off by --no-sandbox.");
    } else if (!problem) {
        doctor_report(doctor, (struct check){.name = "sandbox"},
                      "Programs run in a bubblewrap sandbox.");
    } else if (!bubblewrap) {
        fault.detail = NULL;
        fault.command = remedy_install(doctor, PACKAGE_BUBBLEWRAP);
        doctor_report(doctor, fault,
                      "There is no bubblewrap, so programs run with all your rights.");
    } else if (strstr(problem, "Unknown option")) {
        fault.command = remedy_install(doctor, PACKAGE_BUBBLEWRAP);
        doctor_report(doctor, fault,
                      "This bubblewrap is older than 0.7, so programs run with all your rights. An "
                      "old system may have no newer one.");
    } else if ((fault.command = allow_namespaces(doctor, bubblewrap))) {
        doctor_report(
            doctor, fault,
            "The system denies bubblewrap a user namespace, so programs run with all your "
            "rights.");
    } else {
        doctor_report(
            doctor, fault,
            "The sandbox does not start, so programs run with all your rights. A container "
            "must be started with leave to make user namespaces and to mount /proc.");
    }
}
