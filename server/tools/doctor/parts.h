// Shared by the files of the doctor.
#pragma once

#include "tools/doctor/doctor.h"

enum verdict { VERDICT_OK, VERDICT_NOTE, VERDICT_WARNING, VERDICT_ERROR };

enum distro { DISTRO_DEBIAN, DISTRO_UBUNTU, DISTRO_FEDORA, DISTRO_ARCH, DISTRO_OTHER };

enum package {
    PACKAGE_COMPILER,
    PACKAGE_HEADERS,
    PACKAGE_LOADER,
    PACKAGE_POCL,
    PACKAGE_BUBBLEWRAP,
    PACKAGE_CLANG,
    PACKAGE_INTEL,
    PACKAGE_AMD,
    PACKAGE_NVIDIA,
};

struct doctor {
    struct doctor_options options;
    struct runner *runner;
    struct compilation *compilation;
    struct arena *arena;
    enum distro distro;
    json_t *checks;
    bool has_compiler, has_loader; // that work
};

struct check {
    const char *name;
    enum verdict verdict;
    const char *code;    // of the diagnostic, for a warning or an error
    const char *detail;  // a tool's own words, or null
    const char *command; // that mends it, or null
};

// doctor.c
void doctor_report(struct doctor *doctor, struct check check, const char *format, ...)
    PRINTF_LIKE(3);

// remedies.c: commands for a shell. They are null where the system's packages are not known.
enum distro distro_of_system(struct arena *arena);
const char *remedy_install(struct doctor *doctor, enum package package);
const char *remedy_reinstall(struct doctor *doctor, enum package package);
// For a variable that leads astray. Null if it is not set.
const char *remedy_unset(struct doctor *doctor, const char *variable);
// "sudo ", or nothing for root.
const char *as_root(void);

// tools.c
// Whether it succeeded. `log` gets all that it printed.
bool doctor_run_tool(struct doctor *doctor, const struct list *command, const char **log);
void examine_compiler(struct doctor *doctor);
void examine_headers(struct doctor *doctor);
void examine_clang(struct doctor *doctor);

// sandbox.c
void examine_sandbox(struct doctor *doctor);

// drivers.c
void examine_loader(struct doctor *doctor);
void examine_drivers(struct doctor *doctor);
bool has_rusticl(struct doctor *doctor);

// devices.c
void examine_devices(struct doctor *doctor, const json_t *devices);
void examine_gpus(struct doctor *doctor, const json_t *devices);
// The command that turns Rusticl on for this machine's cards, or for its CPU if it has none.
const char *remedy_rusticl(struct doctor *doctor);
