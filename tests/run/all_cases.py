"""The programs of the feature tests, by name. As a script, it prints them for the browser tests."""

import json

from run import test_c_forms, test_host_features, test_kernel_features, test_values

FEATURE_CASES = {
    name: entry
    for module in (test_c_forms, test_values, test_kernel_features, test_host_features)
    for name, entry in module.CASES.items()
}
FEATURE_PROGRAMS = {name: entry["xml"] for name, entry in FEATURE_CASES.items()}

if __name__ == "__main__":
    print(json.dumps(FEATURE_PROGRAMS))
