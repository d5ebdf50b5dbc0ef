// The commands that the doctor prescribes.
#include "tools/doctor/parts.h"

#include "base/files.h"

#include <unistd.h>

// By enum distro. Null where the system has no such package of its own. Of "a|b", the second is
// for the releases that do not offer the first.
static const char *const package_names[][DISTRO_OTHER + 1] = {
    [PACKAGE_COMPILER] = {"g++", "g++", "gcc-c++", "gcc"},
    [PACKAGE_HEADERS] = {"opencl-c-headers ocl-icd-opencl-dev",
                         "opencl-c-headers ocl-icd-opencl-dev", "opencl-headers ocl-icd-devel",
                         "opencl-headers ocl-icd"},
    [PACKAGE_LOADER] = {"ocl-icd-libopencl1", "ocl-icd-libopencl1", "ocl-icd", "ocl-icd"},
    [PACKAGE_POCL] = {"pocl-opencl-icd", "pocl-opencl-icd", "pocl", "pocl"},
    [PACKAGE_BUBBLEWRAP] = {"bubblewrap", "bubblewrap", "bubblewrap", "bubblewrap"},
    [PACKAGE_CLANG] = {"clang-15|clang", "clang-15|clang", "clang", "clang"},
    [PACKAGE_INTEL] = {"intel-opencl-icd|mesa-opencl-icd", "intel-opencl-icd",
                       "intel-compute-runtime", "intel-compute-runtime"},
    [PACKAGE_AMD] = {"mesa-opencl-icd", "mesa-opencl-icd", "rocm-opencl", "rocm-opencl-runtime"},
    [PACKAGE_NVIDIA] = {"nvidia-driver nvidia-opencl-icd", NULL, NULL, "opencl-nvidia"},
};

static const struct {
    const char *id;
    const char *install;
    const char *reinstall;
} distros[] = {
    [DISTRO_DEBIAN] = {"debian", "apt-get install", "apt-get install --reinstall"},
    [DISTRO_UBUNTU] = {"ubuntu", "apt-get install", "apt-get install --reinstall"},
    [DISTRO_FEDORA] = {"fedora", "dnf install", "dnf reinstall"},
    [DISTRO_ARCH] = {"arch", "pacman -S", "pacman -S"},
};

// The first that a line of os-release names. They come nearest first.
static enum distro distro_at(const char *release, const char *key)
{
    const char *line = strstr(release, key);
    for (const char *at = line ? line + strlen(key) : ""; *(at += strspn(at, "\"' ")) > '\n';) {
        size_t length = strcspn(at, "\"' \n");
        for (enum distro distro = 0; distro < DISTRO_OTHER; distro++) {
            if (length == strlen(distros[distro].id) && text_starts_with(at, distros[distro].id))
                return distro;
        }
        at += length;
    }
    return DISTRO_OTHER;
}

enum distro distro_of_system(struct arena *arena)
{
    enum { MAX_BYTES = 16 * 1024 };
    struct buffer text = {0};
    buffer_add_char(&text, '\n');
    if (!file_read("/etc/os-release", MAX_BYTES, &text))
        file_read("/usr/lib/os-release", MAX_BYTES, &text);
    const char *release = buffer_move(&text, arena);
    enum distro distro = distro_at(release, "\nID=");
    return distro != DISTRO_OTHER ? distro : distro_at(release, "\nID_LIKE=");
}

const char *as_root(void)
{
    return geteuid() == 0 ? "" : "sudo ";
}

static bool apt_offers(struct doctor *doctor, const char *package)
{
    struct list command = {0};
    ADD_WORDS(doctor->arena, &command, "/usr/bin/env", "LC_ALL=C", "apt-cache", "policy", package);
    const char *output = NULL;
    return doctor_run_tool(doctor, &command, &output) && strstr(output, "Candidate: ") &&
           !strstr(output, "Candidate: (none)");
}

static const char *package_name(struct doctor *doctor, enum package package)
{
    const char *names = package_names[package][doctor->distro];
    const char *bar = names ? strchr(names, '|') : NULL;
    if (!bar)
        return names;
    const char *first = arena_copy(doctor->arena, names, (size_t)(bar - names));
    return apt_offers(doctor, first) ? first : bar + 1;
}

static const char *package_command(struct doctor *doctor, enum package package, bool is_there)
{
    enum distro distro = doctor->distro;
    const char *name = package_name(doctor, package);
    // Its packages have the driver's version in their names.
    if (distro == DISTRO_UBUNTU && package == PACKAGE_NVIDIA)
        return arena_printf(doctor->arena, "%subuntu-drivers install", as_root());
    if (!name)
        return NULL;
    return arena_printf(doctor->arena, "%s%s %s", as_root(),
                        is_there ? distros[distro].reinstall : distros[distro].install, name);
}

const char *remedy_install(struct doctor *doctor, enum package package)
{
    return package_command(doctor, package, false);
}

const char *remedy_reinstall(struct doctor *doctor, enum package package)
{
    return package_command(doctor, package, true);
}

const char *remedy_unset(struct doctor *doctor, const char *variable)
{
    return variable && environment_get(variable) ? arena_printf(doctor->arena, "unset %s", variable)
                                                 : NULL;
}
