// What the work-items of one launch recorded.
#pragma once

#include "runtime/common/checks.h"
#include "tools/inspect/places.h"

struct step {
    const struct site *site;
    uint64_t address;
    const struct base *base; // that holds the address, or null
    const char *value;       // or null; of a failed test, its facts
};

// To and from global memory.
struct item_traffic {
    uint32_t reads, read_bytes, writes, written_bytes;
};

struct traced_item {
    int64_t id[MAX_RANK];
    uint32_t slot; // its position in the window, where each group's work-items are together
    bool is_cut;
    struct item_traffic traffic; // even after a cut
    struct step *steps;
    size_t step_count;
};

struct trace {
    struct launch launch;
    struct list items; // the one that was picked is first
    struct list bases; // the picked one's
};

// `trace->launch` must be set. False if the event is damaged, or the picked work-item left none.
bool trace_parse(struct trace *trace, struct arena *arena, const struct probes *probes,
                 const struct event *event);

size_t step_value_length(const struct step *step);
// Of a step whose site is a test.
struct fault_record step_fault(const struct step *step, const struct traced_item *item);
// The variable or element that it reads or writes; nothing for other steps.
void step_describe_place(struct buffer *out, const struct step *step);
void step_describe_value(struct buffer *out, const struct step *step);
