// One compile of one project, from XML to source text. This is the compiler's only entrance: every
// tool starts a compilation, checks it, and then usually emits it.
//
// Checking reads the XML into blocks (project/), builds a syntax tree from them (front/), gives
// Blockly's untyped blocks types (standard/), and binds names and checks the rules (check/).
// Emitting rewrites the tree into what C can say (lower/), notes what the program requires
// (analysis/), adds the probes of a check or a trace (instrument/), and prints it (emit/) in the
// words of a target (targets/). A tool may change the tree between the two, as a layout from --set
// does. Faults collect in `diagnostics`, and the stages go on past them, so that a half-built
// project still has a preview.
#pragma once

#include "base/status.h"
#include "compiler/analysis/requirements.h"
#include "compiler/emit/target.h"
#include "compiler/emit/writer.h"
#include "compiler/lang/probe.h"
#include "compiler/project/catalogue.h"

// Holds pointers to itself, so it must not be copied.
struct compilation {
    struct arena arena;
    struct diagnostics diagnostics;
    const struct target *target;
    const struct catalogue *catalogue;
    struct catalogue overlay;    // holds the project's packs; then `catalogue` points to it
    struct list uncarried_packs; // from --blocks, which the project uses but does not hold
    struct program program;      // null members until a project has been read
    bool is_plain;               // the host is to call OpenCL itself, without the runtime
    const char *library;         // its name, if the host is to be one; or null
    struct requirements requirements;
    struct writer host;
    struct writer kernel;
    struct map extensions; // that the kernels' file enables, by name
    struct probes probes;  // a tool asks for them before emitting
    struct writer checked; // the kernels and their checked forms; empty if none needs any
    const char *check_plan;
    struct writer masked; // the kernels that PoCL needs in another form; empty if there are none
    struct list unmasked; // the symbols of those that need that form and cannot have it
    struct writer traced;
    struct list stacks; // the top-level blocks
    // If set, it may change the program before that is checked.
    void (*adjust)(struct compilation *compilation, void *context);
    // The same, after a check without errors.
    void (*adjust_checked)(struct compilation *compilation, void *context);
    void *adjust_context;
};

void compilation_init(struct compilation *compilation, const struct catalogue *catalogue);
void compilation_finish(struct compilation *compilation);

// Reads and checks the project.
enum status compilation_check(struct compilation *compilation, const char *xml, size_t length);

// Fills `host`, `kernel` and `requirements`. After errors the code is a preview with gaps; if the
// XML could not be read it stays empty.
enum status compilation_emit(struct compilation *compilation);

// {"ok", "diagnostics", "host", "kernel", "map", "packs", "uncarried_packs"}
json_t *compilation_code_reply(const struct compilation *compilation);
