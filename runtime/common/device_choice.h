// Which device a text such as --device's stands for. A program chooses its device by this, and the
// server foresees that choice to queue the program for a GPU, so this file is both C and C++.
#pragma once

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

struct device_summary {
    const char *name;
    bool is_gpu, is_cpu; // a simulator may be both
};

static inline bool starts_in_any_case(const char *text, const char *start)
{
    for (; *start; text++, start++) {
        if (tolower((unsigned char)*text) != tolower((unsigned char)*start))
            return false;
    }
    return true;
}

static inline bool choice_is(const char *choice, const char *word)
{
    return strlen(choice) == strlen(word) && starts_in_any_case(choice, word);
}

static inline bool choice_matches(const char *choice, const struct device_summary *device,
                                  int index)
{
    if (choice_is(choice, "gpu") || choice_is(choice, "any"))
        return device->is_gpu;
    if (choice_is(choice, "cpu"))
        return device->is_cpu;
    // A longer number is part of a name, as in "4090".
    if (strlen(choice) <= 2 && !choice[strspn(choice, "0123456789")])
        return strlen(choice) == (index < 10 ? 1U : 2U) && strtol(choice, NULL, 10) == index;
    const char *rest = device->name;
    while (*rest && !starts_in_any_case(rest, choice))
        rest++;
    return *rest != '\0';
}

// The choice is "gpu", "cpu", an index, or part of a name, in capitals or not; "any" prefers a GPU.
// Returns the index of the first device that matches, or -1.
static inline int device_for_choice(const char *choice, const struct device_summary *devices,
                                    int count)
{
    for (int i = 0; i < count; i++) {
        if (choice_matches(choice, &devices[i], i))
            return i;
    }
    return choice_is(choice, "any") && count > 0 ? 0 : -1;
}
