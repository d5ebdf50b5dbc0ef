#include "jobs/drivers.h"

#include "base/files.h"
#include "jobs/cache.h"
#include "jobs/device_query.h"
#include "jobs/gpu_nodes.h"
#include "jobs/process.h"

#include <elf.h>
#include <nettle/base16.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// NVIDIA's, AMD's, and Intel's for its GPUs and for CPUs. An .icd file may name another version.
static const char *const known_libraries[] = {"libnvidia-opencl.so.1", "libamdocl64.so",
                                              "libigdrcl.so", "libintelocl.so"};

// After LD_LIBRARY_PATH. The sandbox shows all of them.
static const char *const library_folders[] = {
    "/usr/lib/*-linux-gnu",
    "/usr/lib64",
    "/usr/lib",
    "/usr/local/lib",
    "/usr/local/nvidia/lib64",
    "/usr/lib/*-linux-gnu/nvidia/current",
    "/usr/lib/*-linux-gnu/intel-opencl",
    "/usr/lib*/intel-opencl",
    "/usr/local/lib/intel-opencl",
    "/usr/lib/wsl/lib",
    "/run/opengl-driver/lib",
    "/opt/rocm*/lib",
    "/opt/rocm*/opencl/lib",
    "/opt/amdgpu*/lib/*-linux-gnu",
    "/opt/intel/oneapi/compiler/latest/lib",
};

const char *drivers_chosen_by(void)
{
    return environment_get("OCL_ICD_VENDORS")      ? "OCL_ICD_VENDORS"
           : environment_get("OPENCL_VENDOR_PATH") ? "OPENCL_VENDOR_PATH"
                                                   : NULL;
}

static void add_driver(struct arena *arena, struct list *drivers, const char *library,
                       const char *file)
{
    struct driver *driver = arena_alloc(arena, sizeof *driver);
    *driver = (struct driver){library, file};
    list_add(arena, drivers, driver);
}

// By the rules of ocl-icd, whose variable may name a folder, an .icd file or a library.
struct list drivers_registered(struct arena *arena)
{
    struct list drivers = {0};
    const char *chosen = environment_get("OCL_ICD_VENDORS");
    const char *folder = environment_get("OPENCL_VENDOR_PATH");
    folder = folder ? folder : "/etc/OpenCL/vendors";
    struct stat status;
    if (!chosen || (stat(chosen, &status) == 0 && S_ISDIR(status.st_mode))) {
        const char *pattern = arena_printf(arena, "%s/*.icd", chosen ? chosen : folder);
        struct list files = paths_matching(arena, &pattern, 1);
        for (size_t i = 0; i < files.count; i++)
            add_driver(arena, &drivers, file_first_line(arena, files.items[i]), files.items[i]);
    } else if (text_ends_with(chosen, ".icd")) {
        const char *within = arena_printf(arena, "%s/%s", folder, chosen);
        const char *file = access(within, F_OK) == 0 ? within : chosen;
        add_driver(arena, &drivers, file_first_line(arena, file), file);
    } else {
        add_driver(arena, &drivers, chosen, NULL);
    }
    return drivers;
}

// A file that names a path where the library no longer is registers nothing.
static bool is_registered(const struct list *registered, const char *known)
{
    list_foreach (struct driver *driver, registered) {
        const char *library = driver->library;
        if (strncmp(basename(library), known, strcspn(known, ".")) == 0 &&
            (*library != '/' || access(library, F_OK) == 0))
            return true;
    }
    return false;
}

// Drivers often come with a 32-bit twin.
static bool has_our_width(const char *library)
{
    struct buffer start = {0};
    bool fits = file_read(library, EI_NIDENT, &start) && start.length > EI_CLASS &&
                start.bytes[EI_CLASS] == (sizeof(void *) == 8 ? ELFCLASS64 : ELFCLASS32);
    buffer_finish(&start);
    return fits;
}

struct list drivers_unregistered(struct arena *arena)
{
    struct list drivers = {0};
    struct list registered = drivers_registered(arena);
    struct list folders = words_split(arena, getenv("LD_LIBRARY_PATH"), ":");
    struct list usual = paths_matching(arena, library_folders, COUNT_OF(library_folders));
    list_add_all(arena, &folders, &usual);
    for (size_t i = 0; i < COUNT_OF(known_libraries); i++) {
        bool is_settled = is_registered(&registered, known_libraries[i]);
        for (size_t j = 0; !is_settled && j < folders.count; j++) {
            const char *path =
                arena_printf(arena, "%s/%s", (char *)folders.items[j], known_libraries[i]);
            is_settled = *path == '/' && has_our_width(path);
            if (is_settled)
                add_driver(arena, &drivers, path, NULL);
        }
    }
    return drivers;
}

// A container's user often has no home. What is in here gets loaded, so it must be the user's own.
static const char *own_folder(struct arena *arena)
{
    const char *cache = cache_folder(arena);
    // The cache leaves names with a dot alone.
    const char *folder = cache ? arena_printf(arena, "%s/.drivers", cache)
                               : arena_printf(arena, "/tmp/blockcl-drivers-%u", geteuid());
    struct stat status;
    return folder_make(folder, 0700) && lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) &&
                   status.st_uid == geteuid() && !(status.st_mode & (S_IWGRP | S_IWOTH))
               ? folder
               : NULL;
}

static const char *path_for(struct arena *arena, const char *own, const struct cache_key *key)
{
    enum { NAME_BYTES = 8 };
    char name[BASE16_ENCODE_LENGTH(NAME_BYTES) + 1] = "";
    base16_encode_update(name, NAME_BYTES, key->bytes);
    return arena_printf(arena, "%s/%s", own, name);
}

// Loaders number the devices by the order in which they read a folder. So every process gets the
// same folder, and it never changes.
static const char *folder_with(struct arena *arena, const struct list *drivers)
{
    const char *own = own_folder(arena);
    if (!own)
        return NULL;
    struct cache_key key = {0};
    list_foreach (struct driver *driver, drivers)
        cache_key_add_text(&key, driver->library);
    // CUDA's loader adds a file's name to this as it is.
    const char *folder = arena_printf(arena, "%s/", path_for(arena, own, &key));
    if (access(arena_printf(arena, "%s/0.icd", folder), R_OK) == 0)
        return folder;
    const char *draft = folder_make_unique(arena, own);
    bool ok = draft != NULL;
    for (size_t i = 0; ok && i < drivers->count; i++) {
        const char *line =
            arena_printf(arena, "%s\n", ((struct driver *)drivers->items[i])->library);
        ok = file_write(arena_printf(arena, "%s/%zu.icd", draft, i), line, strlen(line));
    }
    // Another process may have come first.
    if (!ok || rename(draft, folder) != 0)
        folder_remove(draft);
    return access(folder, R_OK) == 0 ? folder : NULL;
}

// A file whose presence remembers a verdict until the library changes. Null if none can be kept.
static const char *note_of(struct arena *arena, const struct driver *driver, const char *verdict)
{
    const char *own = own_folder(arena);
    struct stat status = {0};
    if (!own || stat(driver->library, &status) != 0)
        return NULL;
    struct cache_key key = {0};
    cache_key_add_text(&key, driver->library);
    cache_key_add(&key, &status.st_mtim, sizeof status.st_mtim);
    return arena_printf(arena, "%s.%s", path_for(arena, own, &key), verdict);
}

static void set_note(const char *note, bool holds)
{
    if (note && holds)
        file_write(note, "", 0);
    else if (note)
        unlink(note);
}

static bool has_note(const char *note)
{
    return note && access(note, F_OK) == 0;
}

static bool has_devices(const json_t *answer)
{
    return json_array_size(json_object_get(answer, "devices")) > 0;
}

json_t *driver_query(struct arena *arena, const struct driver *driver)
{
    void *items[] = {(void *)driver};
    const char *folder = folder_with(arena, &(struct list){items, 1, 1});
    json_t *answer = device_query(folder ? folder : driver->library, driver->library);
    if (!driver->file) {
        set_note(note_of(arena, driver, "works"), has_devices(answer));
        set_note(note_of(arena, driver, "crashes"), !answer);
    }
    return answer;
}

// A driver may be unregistered because it is broken, and must not spoil the others. Opening a GPU
// is slow, and so is waiting for a driver that hangs; finding no device is quick.
static bool is_worth_offering(struct arena *arena, const struct driver *driver)
{
    if (has_note(note_of(arena, driver, "works")))
        return true;
    if (has_note(note_of(arena, driver, "crashes")))
        return false;
    json_t *answer = driver_query(arena, driver);
    bool works = has_devices(answer);
    json_decref(answer);
    return works;
}

// Empty if the registered ones are all.
static struct list find_offer(struct arena *arena)
{
    struct list drivers = {0};
    struct list found = drivers_chosen_by() ? (struct list){0} : drivers_unregistered(arena);
    list_foreach (struct driver *driver, &found) {
        if (is_worth_offering(arena, driver))
            list_add(arena, &drivers, driver);
    }
    struct list registered = drivers_registered(arena);
    if (drivers.count > 0)
        list_add_all(arena, &drivers, &registered);
    return drivers;
}

// After a boot, NVIDIA's driver makes its missing nodes when a program first asks it for devices.
// It needs a setuid helper for that, and so cannot do it in a sandbox.
static void let_nvidia_make_nodes(struct arena *arena, const struct list *offer)
{
    bool is_loaded =
        access("/dev/nvidiactl", F_OK) == 0 || access("/proc/driver/nvidia", F_OK) == 0;
    if (is_loaded && access("/dev/nvidia-uvm", F_OK) != 0)
        json_decref(device_query(offer->count > 0 ? folder_with(arena, offer) : NULL, NULL));
}

const char *drivers_folder(struct arena *arena)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct {
        struct arena arena;
        struct list drivers;
        bool is_decided;
        unsigned nodes_version;
    } offer;

    pthread_mutex_lock(&lock);
    if (!offer.is_decided || offer.nodes_version != gpu_nodes_version()) {
        offer.nodes_version = gpu_nodes_version();
        offer.is_decided = true;
        arena_finish(&offer.arena);
        offer.arena = (struct arena){0};
        offer.drivers = find_offer(&offer.arena);
        let_nvidia_make_nodes(arena, &offer.drivers);
    }
    // Made again if need be, since the cache may be deleted at any time.
    const char *folder = offer.drivers.count > 0 ? folder_with(arena, &offer.drivers) : NULL;
    pthread_mutex_unlock(&lock);
    return folder;
}
