// Tells a file that blockcl wrote, and that nobody has changed since, from the user's own. What
// counts is the contents, so the answer holds when a folder is moved or copied.
#pragma once

#include "base/buffer.h"

// SHA-256, in hexadecimal.
struct fingerprint {
    char text[65];
};

struct fingerprint fingerprint_of(const char *bytes, size_t length);
// False if there is no plain file to read, with the reason in errno.
bool fingerprint_of_file(const char *path, struct fingerprint *fingerprint);

// For single files, the fingerprints are remembered in the user's state folder. An export carries
// its own list instead.
void written_remember(const struct fingerprint *fingerprint);
// For contents that have been replaced, so that what is remembered does not grow without end.
void written_forget(const struct fingerprint *fingerprint);
bool written_by_blockcl(const struct fingerprint *fingerprint);
