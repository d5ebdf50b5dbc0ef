// The doctor's look at the OpenCL loader, and at each driver by itself.
#include "tools/doctor/parts.h"

#include "jobs/device_query.h"
#include "jobs/drivers.h"

#include <stdlib.h>

void examine_loader(struct doctor *doctor)
{
    // With itself for a driver, since a real one could crash it.
    json_t *answer = device_query("/dev/null", LOADER_LIBRARY);
    const char *path = json_text_at(answer, "loader");
    doctor->has_loader = path != NULL;
    if (path)
        doctor_report(doctor, (struct check){.name = "loader"}, "The OpenCL loader is “%s”.", path);
    else
        doctor_report(doctor,
                      (struct check){"loader", VERDICT_ERROR, "no-loader",
                                     json_text_at(answer, "error"),
                                     remedy_install(doctor, PACKAGE_LOADER)},
                      "There is no OpenCL loader, so nothing can run.");
    json_decref(answer);
}

static const char *remedy_registered(struct doctor *doctor, const struct driver *driver)
{
    if (drivers_chosen_by())
        return remedy_unset(doctor, drivers_chosen_by());
    const char *file = shell_quoted(doctor->arena, driver->file);
    return arena_printf(doctor->arena, "%smv %s %s.off", as_root(), file, file);
}

static bool is_rusticl(const struct driver *driver)
{
    return strcasestr(basename(driver->library), "rusticl") != NULL;
}

bool has_rusticl(struct doctor *doctor)
{
    struct list registered = drivers_registered(doctor->arena);
    bool found = false;
    list_foreach (const struct driver *driver, &registered)
        found |= is_rusticl(driver);
    return found;
}

static void examine_registered(struct doctor *doctor, const struct driver *driver)
{
    const char *name = driver->file ? driver->file : driver->library;
    json_t *answer = *driver->library ? driver_query(doctor->arena, driver) : json_object();
    size_t count = json_array_size(json_object_get(answer, "devices"));
    struct check fault = {"driver", VERDICT_WARNING, "bad-driver", json_text_at(answer, "error"),
                          remedy_registered(doctor, driver)};
    if (!answer) {
        fault.verdict = VERDICT_ERROR;
        doctor_report(
            doctor, fault,
            "The driver of “%s” crashes or hangs, and takes the others with it. Reinstall "
            "it, or set it aside.",
            name);
    } else if (fault.detail || !*driver->library) {
        doctor_report(doctor, fault,
                      "The driver of “%s” does not load. Reinstall it, or set it aside.", name);
    } else if (count == 0 && is_rusticl(driver)) {
        doctor_report(doctor,
                      (struct check){"driver", VERDICT_NOTE, .command = remedy_rusticl(doctor)},
                      "The driver of “%s” is Rusticl, which offers only the devices that the "
                      "variable RUSTICL_ENABLE names.",
                      name);
    } else {
        doctor_report(doctor,
                      (struct check){"driver", .verdict = count ? VERDICT_OK : VERDICT_NOTE},
                      "The driver of “%s” loads. Its devices: %zu.", name, count);
    }
    json_decref(answer);
}

// For one shell, and beside the drivers that it has now.
static const char *register_for_shell(struct doctor *doctor, const struct list *registered,
                                      const struct driver *driver)
{
    static const char folder[] = "~/.config/opencl-vendors";
    struct arena *arena = doctor->arena;
    struct buffer command = {0};
    buffer_printf(&command, "mkdir -p %s", folder);
    for (size_t i = 0; i <= registered->count; i++) {
        const struct driver *each = i < registered->count ? registered->items[i] : driver;
        const char *name = each->file ? basename(each->file)
                                      : arena_printf(arena, "%s.icd", basename(each->library));
        buffer_printf(&command, " && echo %s > %s/%s", shell_quoted(arena, each->library), folder,
                      shell_quoted(arena, name));
    }
    buffer_printf(&command, " && export OCL_ICD_VENDORS=%s/", folder);
    return buffer_move(&command, arena);
}

// Only some loaders read this variable.
static bool is_named_by_variable(const json_t *device)
{
    json_t *answer = getenv("OCL_ICD_FILENAMES") ? device_query(NULL, NULL) : NULL;
    const json_t *devices = json_object_get(answer, "devices");
    bool is_there = false;
    for (size_t i = 0; i < json_array_size(devices); i++)
        is_there |= text_equal(json_text_at(json_array_get(devices, i), "platform"),
                               json_text_at(device, "platform"));
    json_decref(answer);
    return is_there;
}

static void examine_unregistered(struct doctor *doctor, const struct list *registered,
                                 const struct driver *driver)
{
    json_t *answer = driver_query(doctor->arena, driver);
    struct check note = {"driver", VERDICT_NOTE, .detail = json_text_at(answer, "error")};
    const json_t *devices = json_object_get(answer, "devices");
    if (json_array_size(devices) == 0) {
        doctor_report(doctor, note,
                      "The driver “%s” is not registered, and has no working device, so it is left "
                      "out.",
                      driver->library);
    } else if (is_named_by_variable(json_array_get(devices, 0))) {
        doctor_report(doctor, (struct check){.name = "driver"},
                      "The driver of “%s” loads. Its devices: %zu.", driver->library,
                      json_array_size(devices));
    } else if (drivers_chosen_by()) {
        note.command = remedy_unset(doctor, drivers_chosen_by());
        doctor_report(doctor, note, "The driver “%s” works, but the variable %s leaves it out.",
                      driver->library, drivers_chosen_by());
    } else {
        note.command = register_for_shell(doctor, registered, driver);
        doctor_report(
            doctor, note,
            "The driver “%s” is installed but not registered. blockcl uses it all the same. "
            "This command lets exported programs use it too, in one shell.",
            driver->library);
    }
    json_decref(answer);
}

void examine_drivers(struct doctor *doctor)
{
    if (!doctor->has_loader)
        return;
    struct list registered = drivers_registered(doctor->arena);
    for (size_t i = 0; i < registered.count; i++)
        examine_registered(doctor, registered.items[i]);
    struct list unregistered = drivers_unregistered(doctor->arena);
    for (size_t i = 0; i < unregistered.count; i++)
        examine_unregistered(doctor, &registered, unregistered.items[i]);
}
