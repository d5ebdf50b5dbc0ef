#include "compiler/lang/format.h"

#include <string.h>

// Keeps one conversion's output small.
enum { MAX_WIDTH_DIGITS = 3 };

// C leaves other pairs undefined, or ignores them with a warning.
static bool flags_suit(const char *flags, size_t count, char letter, bool has_precision)
{
    bool is_real = strchr("feEgG", letter);
    const char *allowed = is_real                 ? "-+ #0"
                          : strchr("di", letter)  ? "-+ 0"
                          : strchr("xXo", letter) ? "-#0"
                          : letter == 'u'         ? "-0"
                                                  : "-";
    for (size_t i = 0; i < count; i++) {
        if (!strchr(allowed, flags[i]) || memchr(flags, flags[i], i))
            return false;
    }
    if (memchr(flags, '+', count) && memchr(flags, ' ', count))
        return false;
    if (memchr(flags, '0', count) && (memchr(flags, '-', count) || (has_precision && !is_real)))
        return false;
    return letter != 'c' || !has_precision;
}

bool format_next(const char *format, struct conversion *conversion)
{
    static const char digits[] = "0123456789";
    const char *start = strchr(format, '%');
    while (start && start[1] == '%')
        start = strchr(start + 2, '%');
    if (!start)
        return false;

    size_t flag_count = strspn(start + 1, "-+ #0");
    const char *at = start + 1 + flag_count;
    size_t width_digits = strspn(at, digits);
    at += width_digits;
    bool has_precision = *at == '.';
    size_t precision_digits = has_precision ? strspn(at + 1, digits) : 0;
    at += has_precision + precision_digits;

    const char *length = *at == 'v' ? at + 1 + strspn(at + 1, digits) : at;
    const char *letter = length + strspn(length, "hlzL");
    *conversion = (struct conversion){start, at, letter, false};
    conversion->is_valid = *letter && strchr("diuxXocfeEgGs", *letter) &&
                           width_digits <= MAX_WIDTH_DIGITS &&
                           precision_digits <= MAX_WIDTH_DIGITS &&
                           flags_suit(start + 1, flag_count, *letter, has_precision);
    return true;
}
