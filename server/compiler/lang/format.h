// The printf formats that the "print formatted" block takes.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// One conversion, such as %5.2f. All pointers point into the format.
struct conversion {
    const char *start; // the percent sign
    const char
        *modifier; // a length such as "ll" or "v4hl", which the printer replaces to fit the value
    const char *letter; // the last character; the format's NUL if it stops short
    bool is_valid;
};

// Finds the next conversion at or after `format`, passing over "%%". False if there is none.
bool format_next(const char *format, struct conversion *conversion);
