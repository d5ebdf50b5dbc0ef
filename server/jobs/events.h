// What a running program tells blockcl. runtime/launcher/report.cpp writes the other end.
#pragma once

#include "base/buffer.h"
#include "base/diagnostics.h"

struct event {
    char name[16]; // such as device, log, launch, picture or error
    char code[32]; // of an error
    long line;     // in host.cpp, or 0
    double number; // a launch's milliseconds
    const char *text;
    size_t text_length;
};

// Reads the event at the start of `bytes`, which a NUL follows. Returns its length, or 0 if it
// is not all there. A damaged header is an event without a name.
size_t event_parse(const char *bytes, size_t length, struct event *event);

typedef void event_handler(void *context, const struct event *event);

// Cuts a job's report channel into events. `pending` keeps the start of one until the rest comes.
// False if that grows too long.
bool event_stream_add(struct buffer *pending, const char *bytes, size_t length,
                      event_handler *on_event, void *context);

// Reports an error event, in the diagnostics' language.
void event_report_error(struct diagnostics *diagnostics, const struct origin *origin,
                        const struct event *event);
