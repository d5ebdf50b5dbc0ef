#include "tools/run/device_use.h"

struct device_use device_use_of(const struct compilation *compilation, const char *flag)
{
    const struct requirements *required = &compilation->requirements;
    struct device_use use = {
        .choice = flag ? flag : required->chosen_device,
        .has_kernels = required->has_kernels,
        .has_build_options = required->has_build_options,
    };
    if (compilation->probes.purpose == PROBES_CHECK) {
        use.choice = "0";
        use.is_simulated = true;
        return use;
    }
    use.choice = use.choice ? use.choice : "any";
    use.may_use_others =
        required->reaches_any_device || (!flag && required->chooses_device_as_it_runs);
    return use;
}
