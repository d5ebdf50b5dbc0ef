// Prepares a project's bytes for libxml2, which rejects several forms that people really save.
#pragma once

#include "base/buffer.h"
#include "base/diagnostics.h"

// Hands out a document in pieces: as UTF-8 with no declaration, on the same lines. Control
// characters, which Blockly saves and XML forbids, are disguised.
struct xml_text {
    struct diagnostics *diagnostics;
    struct buffer decoded; // empty if the bytes are UTF-8 already
    const char *start;
    const char *at;
    const char *literal_end; // of the latest CDATA section, comment or instruction
    size_t length;           // of the pieces so far
    int skipped_lines;       // before the root, and still to be handed out
    bool failed;
};

// A NUL must follow the bytes. Finish `text` even if it has failed.
void xml_text_init(struct xml_text *text, const char *bytes, size_t length,
                   struct diagnostics *diagnostics);
// Replaces `piece` with the next one. False at the end, or after an error.
bool xml_text_next(struct xml_text *text, struct buffer *piece);
void xml_text_finish(struct xml_text *text);

// Copies text that the parser delivered, with the disguise removed.
char *xml_text_restore(struct arena *arena, const char *text, size_t length);
