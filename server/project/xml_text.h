// Prepares a project's bytes for libxml2, which rejects several forms that people really save.
#pragma once

#include "base/buffer.h"
#include "base/diagnostics.h"

// Writes the document to `out` as UTF-8 with no declaration, on the same lines. Control
// characters, which Blockly saves and XML forbids, are disguised. False after an error.
bool xml_text_prepare(const char *bytes, size_t length, struct buffer *out,
                      struct diagnostics *diagnostics);

// Copies text that the parser delivered, with the disguise removed.
char *xml_text_restore(struct arena *arena, const char *text, size_t length);
