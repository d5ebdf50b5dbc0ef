// The doctor's look at the devices and at checks on them, and at GPUs that are not among the
// devices.
#include "tools/doctor/parts.h"

#include "base/embedded.h"
#include "base/files.h"
#include "jobs/devices.h"
#include "jobs/drivers.h"
#include "tools/inspect/inspect.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

// Of templates/doctor.xml, whose kernel gives i * i + seed for each i. Then as many work-items
// as its parameter `racers` says store in pairs to one element.
enum { TEST_ITEMS = 67, MAX_SEED = 1000000 };

static const struct vendor {
    const char *pci_id;
    const char *name;
    const char *long_name; // which some drivers give in its place
    enum package package;
    const char *in_rusticl; // the name of its driver there, or null
} vendors[] = {
    {"0x10de", "NVIDIA", "NVIDIA", PACKAGE_NVIDIA, NULL},
    {"0x1002", "AMD", "Advanced Micro", PACKAGE_AMD, "radeonsi"},
    {"0x8086", "Intel", "Intel", PACKAGE_INTEL, "iris"},
};

// Null if the numbers are right.
static const char *find_mismatch(struct doctor *doctor, const char *output, long seed)
{
    for (long i = 0; i < TEST_ITEMS; i++) {
        char *end = NULL;
        long found = strtol(output, &end, 10);
        if (found != i * i + seed)
            return translate_printf(&doctor->compilation->diagnostics,
                                    "Element %ld is %ld, and should be %ld.", i, found,
                                    i * i + seed);
        output = end;
    }
    return NULL;
}

static const char *describe_failure(struct doctor *doctor, const struct diagnostics *diagnostics,
                                    const struct run_result *result)
{
    struct buffer text = {0};
    list_foreach (struct diagnostic *diagnostic, &diagnostics->items)
        buffer_printf(&text, "%s\n", diagnostic->message);
    buffer_add_text(&text, buffer_text(&result->kernel_log));
    buffer_add_text(&text, buffer_text(&result->output[CHANNEL_STDERR]));
    return buffer_move(&text, doctor->arena);
}

static const char *judge_check(struct doctor *doctor, const struct diagnostics *diagnostics,
                               const struct run_result *result)
{
    const struct diagnostic *error = diagnostics_first_error(diagnostics);
    if (!error)
        return translate(&doctor->compilation->diagnostics, "It missed a race.");
    return diagnostics->error_count == 1 && text_equal(error->code, "race")
               ? NULL
               : describe_failure(doctor, diagnostics, result);
}

// What went wrong, or null.
static const char *try_kernel(struct doctor *doctor, size_t device, bool is_checked)
{
    const struct embedded_file *project = embedded_find("templates/doctor.xml");
    // What an earlier run left in the device's memory must not pass.
    long seed = 1 + (time(NULL) + getpid()) % MAX_SEED;
    struct compilation compilation;
    compilation_init(&compilation, doctor->compilation->catalogue);
    compilation.diagnostics.language = doctor->compilation->diagnostics.language;
    struct run run = {
        .request.device = arena_printf(doctor->arena, "%zu", device),
        .compilation = &compilation,
        .runner = doctor->runner,
        .client.cancel_descriptor = doctor->options.cancel_descriptor,
    };
    list_add(doctor->arena, &run.settings, arena_printf(doctor->arena, "seed=%ld", seed));
    if (is_checked) {
        list_add(doctor->arena, &run.settings, "racers=4");
        check_attach(&run, CHECK_COMPLETE);
    }
    bool ok =
        compilation_check(&compilation, project->start, embedded_size(project)) == STATUS_OK &&
        run_prepare(&run) == STATUS_OK && run_program(&run) == STATUS_OK;
    const char *failure = is_checked ? judge_check(doctor, &compilation.diagnostics, &run.result)
                          : ok       ? NULL
                               : describe_failure(doctor, &compilation.diagnostics, &run.result);
    if (!failure)
        failure = find_mismatch(doctor, buffer_text(&run.result.output[CHANNEL_STDOUT]), seed);
    run_result_finish(&run.result);
    compilation_finish(&compilation);
    return failure;
}

static bool can_try(const struct doctor *doctor)
{
    return doctor->options.depth == DOCTOR_THOROUGH && doctor->has_compiler && doctor->has_loader;
}

static const struct vendor *vendor_of(const json_t *device)
{
    const char *given = json_text_at(json_object_get(device, "properties"), "CL_DEVICE_VENDOR");
    for (size_t i = 0; given && !device_is_cpu(device) && i < COUNT_OF(vendors); i++) {
        if (strcasestr(given, vendors[i].name) || strcasestr(given, vendors[i].long_name))
            return &vendors[i];
    }
    return NULL;
}

static const char *remedy_device(struct doctor *doctor, const json_t *device)
{
    if (text_starts_with(json_text_at(device, "platform"), "Portable"))
        return remedy_reinstall(doctor, PACKAGE_POCL);
    const struct vendor *vendor = vendor_of(device);
    return vendor ? remedy_reinstall(doctor, vendor->package) : NULL;
}

static void examine_checker(struct doctor *doctor, const json_t *device, size_t index)
{
    const char *name = json_text_at(device, "name");
    struct check fault = {"checker", VERDICT_ERROR, .code = "no-checker",
                          .detail = try_kernel(doctor, index, true)};
    fault.command = fault.detail ? remedy_device(doctor, device) : NULL;
    if (fault.detail)
        doctor_report(doctor, fault, "Programs and lessons cannot be checked on device %zu, “%s”.",
                      index, name);
    else
        doctor_report(doctor, (struct check){.name = "checker"},
                      "A check on device %zu, “%s”, found a planted race.", index, name);
}

static void examine_device(struct doctor *doctor, const json_t *device, size_t index)
{
    const char *name = json_text_at(device, "name");
    struct check fault = {"device", VERDICT_ERROR, .code = "bad-device",
                          .detail = can_try(doctor) ? try_kernel(doctor, index, false) : NULL};
    fault.command = fault.detail ? remedy_device(doctor, device) : NULL;
    if (!can_try(doctor))
        doctor_report(doctor, (struct check){"device", .verdict = VERDICT_NOTE},
                      "Device %zu, “%s”, was not tried.", index, name);
    else if (fault.detail)
        doctor_report(doctor, fault, "Device %zu, “%s”, fails at a small kernel.", index, name);
    else
        doctor_report(doctor, (struct check){.name = "device"},
                      "Device %zu, “%s”, ran a small kernel correctly.", index, name);
    if (can_try(doctor) && !fault.detail)
        examine_checker(doctor, device, index);
}

void examine_devices(struct doctor *doctor, const json_t *devices)
{
    struct check fault = {"device", VERDICT_ERROR, .code = "no-device",
                          .command = remedy_unset(doctor, drivers_chosen_by())};
    for (size_t i = 0; i < json_array_size(devices); i++)
        examine_device(doctor, json_array_get(devices, i), i);
    if (!doctor->has_loader || json_array_size(devices) > 0)
        return;
    if (!devices) {
        doctor_report(doctor, fault, "A driver crashed or hung, so there is no OpenCL device.");
    } else if (fault.command) {
        doctor_report(doctor, fault, "There is no OpenCL device among the drivers that %s chooses.",
                      drivers_chosen_by());
    } else {
        fault.command = remedy_install(doctor, PACKAGE_POCL);
        doctor_report(doctor, fault, "There is no OpenCL device. PoCL runs kernels on any CPU.");
    }
}

static bool is_plugged_in(struct arena *arena, const struct vendor *vendor)
{
    static const char display_class[] = "0x03";
    const char *pattern = "/sys/bus/pci/devices/*";
    struct list cards = paths_matching(arena, &pattern, 1);
    list_foreach (const char *card, &cards) {
        const char *id = file_first_line(arena, arena_printf(arena, "%s/vendor", card));
        const char *kind = file_first_line(arena, arena_printf(arena, "%s/class", card));
        if (text_equal(id, vendor->pci_id) && text_starts_with(kind, display_class))
            return true;
    }
    return false;
}

const char *remedy_rusticl(struct doctor *doctor)
{
    const char *names = NULL;
    for (const struct vendor *vendor = vendors; vendor < vendors + COUNT_OF(vendors); vendor++) {
        if (vendor->in_rusticl && is_plugged_in(doctor->arena, vendor))
            names = names ? arena_printf(doctor->arena, "%s,%s", names, vendor->in_rusticl)
                          : vendor->in_rusticl;
    }
    return arena_printf(doctor->arena, "export RUSTICL_ENABLE=%s", names ? names : "llvmpipe");
}

// Mesa's package holds Rusticl, which stays off until it is asked for.
static const char *remedy_gpu(struct doctor *doctor, const struct vendor *vendor)
{
    const char *enabled = getenv("RUSTICL_ENABLE");
    bool is_off = vendor->in_rusticl && !(enabled && strstr(enabled, vendor->in_rusticl));
    if (is_off && has_rusticl(doctor))
        return remedy_rusticl(doctor);
    const char *install = remedy_install(doctor, vendor->package);
    return is_off && install && strstr(install, "mesa")
               ? arena_printf(doctor->arena, "%s && %s", install, remedy_rusticl(doctor))
               : install;
}

// Intel's and AMD's nodes belong to a group. Null if all can be opened.
static const char *find_closed_node(struct arena *arena)
{
    static const char *const patterns[] = {"/dev/dri/renderD*", "/dev/kfd"};
    struct list nodes = paths_matching(arena, patterns, COUNT_OF(patterns));
    for (size_t i = 0; i < nodes.count; i++) {
        if (access(nodes.items[i], R_OK | W_OK) != 0)
            return nodes.items[i];
    }
    return NULL;
}

static void report_unused_gpu(struct doctor *doctor, const struct vendor *vendor)
{
    struct check fault = {"gpu", VERDICT_WARNING, .code = "unused-gpu",
                          .command = remedy_gpu(doctor, vendor)};
    const char *node = vendor->package == PACKAGE_NVIDIA ? NULL : find_closed_node(doctor->arena);
    if (node) {
        fault.command = arena_printf(doctor->arena, "%susermod -aG \"$(stat -c %%G %s)\" \"$USER\"",
                                     as_root(), shell_quoted(doctor->arena, node));
        doctor_report(
            doctor, fault,
            "The %s GPU is not used, since you may not open “%s”. Join its group, and log "
            "in again.",
            vendor->name, node);
    } else if (vendor->package == PACKAGE_NVIDIA && doctor->distro == DISTRO_DEBIAN) {
        doctor_report(doctor, fault,
                      "The NVIDIA GPU has no working OpenCL driver. Debian keeps that in its "
                      "components contrib, non-free and non-free-firmware.");
    } else {
        doctor_report(doctor, fault, "The %s GPU has no working OpenCL driver.", vendor->name);
    }
}

void examine_gpus(struct doctor *doctor, const json_t *devices)
{
    if (!devices || !doctor->has_loader || drivers_chosen_by())
        return;
    for (const struct vendor *vendor = vendors; vendor < vendors + COUNT_OF(vendors); vendor++) {
        bool is_used = false;
        for (size_t i = 0; i < json_array_size(devices); i++)
            is_used |= vendor_of(json_array_get(devices, i)) == vendor;
        if (!is_used && is_plugged_in(doctor->arena, vendor))
            report_unused_gpu(doctor, vendor);
    }
}
