// A project's XML as a tree that can be changed. All that is not changed stays as it was.
#pragma once

#include "base/diagnostics.h"

#include <libxml/tree.h>

struct document {
    struct arena *arena;
    xmlDoc *xml;
    struct list blocks; // of xmlNode: every block and shadow that it had at first
    struct map by_id;
    struct list removed; // freed at the end, since `blocks` points into them
};

// Takes only what xml_read_project has accepted. Finish it either way.
bool document_read(struct document *document, const char *text, struct diagnostics *diagnostics);
const char *document_text(const struct document *document);
void document_finish(struct document *document);

// Null if absent.
const char *document_attribute(const struct document *document, const xmlNode *node,
                               const char *name);
// The field or socket of this name, or null.
xmlNode *document_part(const xmlNode *block, const char *name);
const char *document_field(const struct document *document, const xmlNode *block, const char *name);

// `xml` holds one element, which becomes the last child of `parent`, or of the root if that is
// null.
xmlNode *document_add(struct document *document, xmlNode *parent, const char *xml);
void document_remove(struct document *document, xmlNode *node);
void document_insert_above(struct document *document, xmlNode *block, const char *xml);
// The block of a top-level stack that this one is, or is inside. A definition does not count.
xmlNode *document_outermost(xmlNode *block);
// The highest and the rightmost position of a top-level block.
void document_corner(const struct document *document, int *top, int *right);
