#include "jobs/sandbox.h"

#include "base/files.h"
#include "jobs/cache.h"
#include "jobs/drivers.h"
#include "jobs/gpu_nodes.h"
#include "jobs/process.h"
#include "jobs/syscall_filter.h"

#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

// Programs, libraries, and what the loaders and drivers read. Patterns that match nothing are fine.
static const char *const system_paths[] = {
    "/usr",
    "/bin",
    "/sbin",
    "/lib*",
    "/nix/store",
    "/gnu/store",
    "/run/opengl-driver",
    "/opt/rocm*",
    "/opt/amdgpu*",
    "/opt/intel",
    "/opt/cuda",
    "/etc/OpenCL",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/ld.so.conf*",
    "/sys/devices/system/cpu",
    "/sys/devices/system/node",
};

// Where drivers look for the cards that belong to the device nodes.
static const char *const gpu_paths[] = {"/sys/bus", "/sys/class", "/sys/dev", "/sys/devices",
                                        "/sys/module"};

// Root can write to these by ownership alone, and a job of root's is root to the kernel.
static const char *const kernel_settings[] = {"/proc/sys",  "/proc/driver", "/proc/fs",
                                              "/proc/acpi", "/proc/scsi",   "/proc/asound"};

// The starts of the variables that steer compilers and drivers. Any other may hold a secret.
static const char *const passed_variables[] = {
    "PATH=",
    "LD_LIBRARY_PATH=",
    "LIBRARY_PATH=",
    "CPATH=",
    "CPLUS_INCLUDE_PATH=",
    "BLOCKCL_SHAPE=",
    "OCL_ICD_",
    "OPENCL_",
    "POCL_",
    "RUSTICL_",
    "CL_CONFIG_",
    "CUDA_VISIBLE_DEVICES=",
    "CUDA_DEVICE_ORDER=",
    "ROCR_VISIBLE_DEVICES=",
    "HSA_",
    "GPU_DEVICE_ORDINAL=",
    "OMP_",
    "ASAN_OPTIONS=",
    "UBSAN_OPTIONS=",
};

// Variables whose folders a job needs.
static const char *const folder_variables[] = {"LD_LIBRARY_PATH", "LIBRARY_PATH",
                                               "CPATH",           "CPLUS_INCLUDE_PATH",
                                               "OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH"};

struct plan {
    struct arena *arena;
    struct list *arguments;
    struct list shown; // the paths so far
    const char *home;  // null if there is none
};

static bool is_shown(const struct plan *plan, const char *path)
{
    for (size_t i = 0; i < plan->shown.count; i++) {
        if (path_is_within(path, plan->shown.items[i]))
            return true;
    }
    return false;
}

// A link stays a link: PoCL finds its headers by going up from /lib.
static void show(struct plan *plan, const char *path)
{
    const char *real = path_resolve(plan->arena, path);
    if (!real || is_shown(plan, path))
        return;
    if (!is_shown(plan, real))
        ADD_WORDS(plan->arena, plan->arguments, "--ro-bind", real, real);
    list_add(plan->arena, &plan->shown, real);
    if (!is_shown(plan, path))
        ADD_WORDS(plan->arena, plan->arguments, "--symlink", real, path);
    list_add(plan->arena, &plan->shown, path);
}

// For a path that the user did not ask to show, and that must not bring the home folder along.
static void show_if_safe(struct plan *plan, const char *path)
{
    const char *real = *path == '/' ? path_resolve(plan->arena, path) : NULL;
    if (real && !path_is_within("/tmp", real) && !(plan->home && path_is_within(plan->home, real)))
        show(plan, path);
}

static char *folder_of(struct arena *arena, const char *path)
{
    return dirname(arena_text(arena, path));
}

// Shows the parts of an installation, by patterns that are relative to its prefix.
static void show_installed(struct plan *plan, const char *prefix, const char *const *parts)
{
    for (; *parts; parts++) {
        const char *pattern = arena_printf(plan->arena, "%s/%s", prefix, *parts);
        struct list paths = paths_matching(plan->arena, &pattern, 1);
        for (size_t i = 0; i < paths.count; i++)
            show_if_safe(plan, paths.items[i]);
    }
}

// A vendor file may name a library anywhere. PoCL in PREFIX/lib reads PREFIX/share/pocl.
static void show_drivers(struct plan *plan)
{
    static const char *const parts[] = {"share/pocl", "../share/pocl", NULL};
    struct list drivers = drivers_registered(plan->arena);
    list_foreach (struct driver *driver, &drivers) {
        const char *folder = folder_of(plan->arena, driver->library);
        show_if_safe(plan, folder);
        show_if_safe(plan, driver->library);
        show_installed(plan, folder_of(plan->arena, folder), parts);
    }
}

// A compiler in PREFIX/bin needs the rest of its installation.
static void show_compiler(struct plan *plan, const char *compiler)
{
    static const char *const parts[] = {"bin",     "include",     "lib", "lib64",
                                        "libexec", "*-linux-gnu", NULL};
    const char *real = path_resolve(plan->arena, compiler);
    const char *folder = folder_of(plan->arena, real ? real : compiler);
    if (text_ends_with(folder, "/bin"))
        show_installed(plan, folder_of(plan->arena, folder), parts);
    show(plan, compiler);
}

// For a folder that lies inside one that is shown, as a service's home under /usr may.
static void hide(struct plan *plan, const char *folder)
{
    if (folder && is_shown(plan, folder))
        ADD_WORDS(plan->arena, plan->arguments, "--tmpfs", folder, "--remount-ro", folder);
}

static void plan_system(struct plan *plan, const struct list *allowed, const struct list *compilers)
{
    struct arena *arena = plan->arena;
    struct list paths = paths_matching(arena, system_paths, COUNT_OF(system_paths));
    for (size_t i = 0; i < paths.count; i++)
        show(plan, paths.items[i]);
    for (size_t i = 0; geteuid() == 0 && i < COUNT_OF(kernel_settings); i++)
        ADD_WORDS(plan->arena, plan->arguments, "--ro-bind-try", kernel_settings[i],
                  kernel_settings[i]);
    // Some services have /usr/sbin or /bin for a home, which holds nothing of theirs.
    bool hides_home =
        plan->home && is_shown(plan, plan->home) && !text_ends_with(plan->home, "bin");
    hide(plan, hides_home ? plan->home : NULL);
    for (size_t i = 0; i < COUNT_OF(folder_variables); i++) {
        struct list folders = words_split(arena, getenv(folder_variables[i]), ":");
        for (size_t j = 0; j < folders.count; j++)
            show_if_safe(plan, folders.items[j]);
    }
    show_drivers(plan);
    list_foreach (const char *compiler, compilers)
        show_compiler(plan, compiler);
    for (size_t i = 0; i < allowed->count; i++)
        show(plan, allowed->items[i]);
    const char *cache = path_resolve(arena, cache_folder(arena));
    hide(plan, cache && !(hides_home && path_is_within(cache, plan->home)) ? cache : NULL);
}

void sandbox_lend_gpus(struct arena *arena, struct list *arguments)
{
    struct list nodes = gpu_nodes(arena);
    list_foreach (const char *node, &nodes)
        ADD_WORDS(arena, arguments, "--dev-bind-try", node, node);
    for (size_t i = 0; nodes.count > 0 && i < COUNT_OF(gpu_paths); i++)
        ADD_WORDS(arena, arguments, "--ro-bind-try", gpu_paths[i], gpu_paths[i]);
}

bool sandbox_init(struct sandbox *sandbox, struct arena *arena, const struct list *allowed,
                  const struct list *compilers)
{
    *sandbox = (struct sandbox){.program = process_find_program(arena, "bwrap")};
    if (!sandbox->program)
        return false;
    struct plan plan = {arena, &sandbox->system, .home = path_resolve(arena, getenv("HOME"))};
    if (text_equal(plan.home, "/"))
        plan.home = NULL;
    plan_system(&plan, allowed, compilers);
    for (char **variable = environ; *variable; variable++) {
        for (size_t i = 0; i < COUNT_OF(passed_variables); i++) {
            if (text_starts_with(*variable, passed_variables[i]))
                list_add(arena, &sandbox->environment, *variable);
        }
    }
    return syscall_filter_export(&sandbox->filter);
}

void sandbox_finish(struct sandbox *sandbox)
{
    buffer_finish(&sandbox->filter);
    *sandbox = (struct sandbox){0};
}
