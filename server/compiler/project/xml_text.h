// Prepares a project's text for libxml2, which rejects several forms that people and Blockly really
// save: space before the declaration, &nbsp;, and control characters.
#pragma once

#include "base/buffer.h"
#include "base/diagnostics.h"

// Hands out a document in pieces, without its declaration but on the same lines. Each control
// character is escaped as a pair of characters that XML allows.
struct xml_text {
    struct diagnostics *diagnostics;
    const char *start;
    const char *at;
    const char *literal_end; // of the latest CDATA section, comment or instruction
    size_t length;           // of the pieces so far
    int skipped_lines;       // before the root, and still to be handed out
    bool failed;
};

void xml_text_init(struct xml_text *text, const char *xml, struct diagnostics *diagnostics);
// Replaces `piece` with the next one. False at the end, or after an error.
bool xml_text_next(struct xml_text *text, struct buffer *piece);

// Copies text that the parser delivered, with its control characters back in place.
char *xml_text_restore(struct arena *arena, const char *text, size_t length);
