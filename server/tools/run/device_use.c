// It reads the host's text, so that raw text counts too. A wrong guess costs time, or on a class
// server a GPU that is not lent.
#include "tools/run/device_use.h"

#include <string.h>

struct device_use device_use_of(struct compilation *compilation, const char *flag)
{
    static const char choosing[] = "bcl::use_device";
    static const char *const roaming[] = {
        "bcl::device_count", "bcl::device_text", "bcl::device_number", "bcl::device_has_extension",
        "bcl::platform_",    "bcl::Queue",       "clGetDeviceIDs"};
    const char *host = buffer_text(&compilation->host.text);
    struct device_use use = {
        .choice = flag ? flag : "any",
        .has_kernels = strstr(host, "bcl::launch(") || strstr(host, "bcl::pattern::") ||
                       strstr(host, "bcl::kernel_limit("),
        .has_build_options = strstr(host, "bcl::add_build_options(") != NULL,
    };
    if (compilation->probes.purpose == PROBES_CHECK) {
        use.choice = "0";
        use.is_simulated = true;
        return use;
    }
    for (size_t i = 0; i < COUNT_OF(roaming); i++)
        use.may_use_others |= strstr(host, roaming[i]) != NULL;

    const char *call = flag ? NULL : strstr(host, choosing);
    if (!call)
        return use;
    call += strlen(choosing);
    bool is_plain = text_starts_with(call, "(\"") && !strstr(call, choosing);
    use.may_use_others |= !is_plain;
    if (is_plain)
        use.choice = arena_copy(&compilation->arena, call + 2, strcspn(call + 2, "\""));
    return use;
}
