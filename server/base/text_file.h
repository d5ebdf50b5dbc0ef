// Turns a file's bytes into text. Every project, lesson, pack and imported kernel comes in this
// way, whether from the command line or from the editor, so the two agree on every file.
//
// Nothing is guessed. The encoding is the one that a byte-order mark names, or else the one that an
// XML declaration names, or else UTF-8. libxml2 reads the mark and the declaration, and converts.
// A file that could be read in two ways is refused.
#pragma once

#include "base/diagnostics.h"

enum { MAX_TEXT_BYTES = 64 * 1024 * 1024 };

struct text_file {
    const char *text;  // UTF-8, without the mark; null if there is a fault
    const char *fault; // its cause and remedy, in the diagnostics' language
    int line;          // of the fault
    bool is_too_large;
};

// A NUL must follow the bytes. The text is a part of them, or else in the diagnostics' arena.
// Nothing is reported, since each kind of file has its own code.
struct text_file text_file_decode(const char *bytes, size_t length,
                                  struct diagnostics *diagnostics);

// Bytes that decode to this text, even if it still declares the encoding that its file had.
const char *text_file_encode(struct arena *arena, const char *text);

// The line of `text` that `place` is on, counted from 1.
int text_line_at(const char *text, const char *place);
