// The one way in which blockcl writes a file. The bytes go to a draft beside it, which takes the
// file's name once it is whole, so that a full disk or a kill leaves the old file as it was. A
// function that returns false leaves the reason in errno.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#define DRAFT_PREFIX ".blockcl-draft-"

enum replacement_flag {
    REPLACE_MAKES_FOLDERS = 1,
    REPLACE_REFUSES_LINKS = 2, // with ELOOP; otherwise the file that a link leads to is replaced
    REPLACE_ALWAYS_SYNCS = 4,  // otherwise only when there is an old file to lose
    REPLACE_NEVER_WAITS = 8,   // for a pipe; `descriptor` is then the caller's to poll and write
};

struct replacement {
    int descriptor;
    bool syncs;
    char path[PATH_MAX];
    char draft[PATH_MAX]; // empty for a pipe or a device, which is written in place
};

// After it succeeds, call replacement_commit or replacement_cancel.
bool replacement_begin(struct replacement *replacement, const char *path, unsigned flags);
bool replacement_add(struct replacement *replacement, const char *bytes, size_t length);
// All that a full disk can fail. Several files that belong together are closed, then committed.
bool replacement_close(struct replacement *replacement);
bool replacement_commit(struct replacement *replacement);
// Keeps errno. It does nothing after a commit.
void replacement_cancel(struct replacement *replacement);

// All the steps at once.
bool file_replace(const char *path, unsigned flags, const char *bytes, size_t length);
