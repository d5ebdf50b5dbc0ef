#include "tools/compare/options.h"

#include "compiler/lang/literal.h"

#include <math.h>
#include <string.h>

static bool parse_number(const char *text, double least, double most, double *number)
{
    long double value = 0;
    if (!text)
        return true;
    bool is_number = literal_parse(text, &value);
    *number = (double)value;
    return is_number && value >= least && value <= most;
}

enum status benchmark_options_parse(struct benchmark_options *options, const char *tolerance,
                                    const char *repeats, struct diagnostics *diagnostics)
{
    enum { LEAST_REPEATS = 3 };
    size_t errors_before = diagnostics->error_count;
    // Another order of a float's sums stays well within this, and a lost term does not.
    options->tolerance = 1e-4;
    if (!parse_number(tolerance, 0, 1, &options->tolerance))
        report_error(diagnostics, NULL, "usage",
                     "A tolerance is a number from 0 to 1, such as 1e-3, and “%s” is not.",
                     tolerance);
    double count = 0;
    if (!parse_number(repeats, LEAST_REPEATS, MAX_REPEATS, &count) || count != floor(count))
        report_error(diagnostics, NULL, "usage",
                     "The number of repeats is a whole number from %d to %d, and “%s” is not.",
                     LEAST_REPEATS, MAX_REPEATS, repeats);
    else
        options->repeats = (size_t)count;
    list_foreach (const char *reference, &options->references) {
        if (!strchr(reference, '='))
            report_error(diagnostics, NULL, "usage",
                         "A reference needs an array’s name, “=” and a file, and “%s” has no “=”.",
                         reference);
    }
    return diagnostics->error_count == errors_before ? STATUS_OK : STATUS_USAGE;
}
