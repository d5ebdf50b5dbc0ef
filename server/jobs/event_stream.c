#include "jobs/event_stream.h"

#include <string.h>

enum { MAX_HEADER_BYTES = 512, MAX_EVENT_BYTES = 64 * 1024 * 1024 };

bool event_stream_add(struct buffer *pending, const char *bytes, size_t length,
                      event_handler *on_event, void *context)
{
    buffer_add(pending, bytes, length);
    struct event event;
    size_t used = 0;
    for (size_t taken = 0;
         (taken = event_parse(pending->bytes + used, pending->length - used, &event));
         used += taken)
        on_event(context, &event);
    if (used > 0)
        buffer_drop_front(pending, used);
    return pending->length <= MAX_HEADER_BYTES ||
           (pending->length <= MAX_EVENT_BYTES && memchr(pending->bytes, '\n', MAX_HEADER_BYTES));
}
