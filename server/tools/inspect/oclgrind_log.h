// The messages that Oclgrind 21.10 logs.
#pragma once

#include "compiler/lang/type.h"

#include <stdint.h>

enum logged_kind {
    LOGGED_READ_WRITE_RACE,
    LOGGED_WRITE_WRITE_RACE,
    LOGGED_BAD_ADDRESS,
    LOGGED_BAD_INDEX,
    LOGGED_UNSET,
    LOGGED_DIVERGENCE,
    LOGGED_TOO_MANY, // no more will follow
    LOGGED_OTHER,    // such as that it gave up
};

// A work-item, or a whole group that copies, at a place in the code.
struct logged_entity {
    bool has_id;
    int64_t id[MAX_RANK];
    long line, column;  // 0 if they are unknown
    bool loads, stores; // neither, if its instruction does not show which
    bool copies;        // a whole record
};

struct logged {
    enum logged_kind kind;
    const char *title; // its first line
    size_t title_length;
    enum space space;
    uint64_t address;
    long arrived, group_size; // 0 unless it says how many reached a barrier
    struct logged_entity entities[2];
};

// Reads the message at `*at`, and moves past it. False at the end of the text.
bool oclgrind_log_next(const char **at, struct logged *message);
