// A target is one way of programming devices, such as OpenCL. Each has a folder in targets/, which
// holds the words that are its own and fills in this table. All other stages are shared.
#pragma once

#include "compiler/emit/language.h"

// What stands before the type, to name a kind of memory. Each is empty or ends with a space.
struct space_qualifiers {
    const char *variable, *pointer, *pointer_to_const;
};

struct target {
    const struct language *kernel_language;
    const char *kernel_template;           // the file around the kernels
    const struct plain_target *plain_host; // its own API, as plain/target.h lays out

    // The spellings of what only a device has.
    struct space_qualifiers spaces[SPACE_CONSTANT + 1];
    const char *kernel_qualifier;
    const char *restrict_qualifier;
    const char *half_name;           // of a 16-bit real in memory
    const char *may_alias_attribute; // of a type whose pointers may lead to any other type
    const char *unused_parameters_pragma, *no_warnings_pragma;
    void (*print_hint)(struct printer *printer, const struct node *hint);
};
