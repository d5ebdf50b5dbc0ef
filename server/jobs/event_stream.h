// Cuts a job's report channel into events.
#pragma once

#include "jobs/events.h"

typedef void event_handler(void *context, const struct event *event);

// `pending` keeps the start of an event until the rest comes. False if the bytes cannot be events.
bool event_stream_add(struct buffer *pending, const char *bytes, size_t length,
                      event_handler *on_event, void *context);
