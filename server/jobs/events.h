// What a running program tells blockcl. runtime/core/report.cpp writes the other end.
#pragma once

#include "base/buffer.h"
#include "base/diagnostics.h"

struct event {
    char name[16]; // device, log, launch, picture or error
    char code[32]; // of an error
    long line;     // in host.cpp, or 0
    double number; // a launch's milliseconds
    const char *text;
    size_t text_length;
};

// Reads the event at the start of `bytes`, which a NUL follows. Returns its length, or 0 if it
// is not all there. A damaged header is an event without a name.
size_t event_parse(const char *bytes, size_t length, struct event *event);

// Reports an error event, in the diagnostics' language.
void event_report_error(struct diagnostics *diagnostics, const struct origin *origin,
                        const struct event *event);
