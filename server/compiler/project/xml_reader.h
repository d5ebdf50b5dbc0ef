// The compiler's first stage reads a project, which is Blockly's XML, into a tree of blocks
// (block.h). The tree says only what the file says: each block's type, fields and sockets. What a
// type means is in the catalogue (catalogue.h), which the user's packs may add to (pack.h). The
// next stage, front/, puts the two together into an AST.
//
// The bytes are decoded (base/text_file.h), mended where real files break XML's rules (xml_text.h),
// and pushed through libxml2's SAX parser, whose events build the tree. Each reference then takes
// the name that its id stands for (ids.h). Anyone may send a file, so this stage also enforces the
// limits that let every later one recurse and allocate without checks.
#pragma once

#include "base/text_file.h"
#include "compiler/project/block.h"

// These bound the memory of a compile and the depth of every recursive pass.
enum {
    MAX_PROJECT_BYTES = MAX_TEXT_BYTES,
    MAX_BLOCKS = 500000,
    MAX_NESTING = 1000,
    MAX_VARIABLES = 500000, // of Blockly's own, with its procedures' arguments
    MAX_PARTS = 2000000,    // fields, sockets, attributes of mutations, and unknown markup
    MAX_NAME_BYTES = 256,   // of a name or an id, which every use of it repeats
};

// libxml2 takes quadratic time in each of these.
enum {
    MAX_ATTRIBUTES = 100,  // of one element, and as many namespaces around it
    MAX_XML_NAMES = 10000, // different names of elements, attributes and namespaces
};

// Adds the top-level blocks to `stacks` in running order. A NUL must follow the bytes. False after
// an error.
bool xml_read_project(struct arena *arena, const char *bytes, size_t length, struct list *stacks,
                      struct diagnostics *diagnostics);
// The same for text that is decoded already, whatever encoding it declares.
bool xml_read_text(struct arena *arena, const char *xml, struct list *stacks,
                   struct diagnostics *diagnostics);

// Reports a project that is past MAX_PROJECT_BYTES.
void xml_refuse_size(struct diagnostics *diagnostics);

// Call once, before threads read projects.
void xml_reader_init(void);
