// Finds the store that wrote a wrong element, as a mode of a run that repeats the element's round.
// runtime/launcher/writers.cpp is the other end. It learns where the element is, but not what it
// should have been.
#pragma once

#include "tools/grade/elements.h"
#include "tools/run/run.h"

struct wrong_number {
    const char *array;
    size_t position; // of its element, counted row by row
    size_t element_size;
    const struct element_number *number;
};

// Set the first member, and zero the rest, whose texts end up in the run's compile.
struct last_writer {
    struct wrong_number wrong;

    struct list launches;        // of struct launch
    const char *sentence;        // that says what wrote it; null if the run did not tell
    const struct origin *origin; // null if nothing wrote it
    json_t
        *trace; // the work-item's "launch", "item" and "place", or null; the caller takes it over
};

// The project must have been checked.
void last_writer_attach(struct run *run, struct last_writer *writer);
