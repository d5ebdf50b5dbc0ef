// One printer for both sides. A dialect holds what differs between them.
#pragma once

#include "compiler/emit/writer.h"
#include "compiler/lang/probe.h"

enum { LINE_WIDTH = 100 };

struct printer;

struct dialect {
    enum side side;
    const char *long_suffix;   // of a 64-bit literal
    const char *long_modifier; // of a 64-bit value in a printf format
    const char *printf_name;
    const char *unused_attribute;
    const char *function_prefix; // before the name of the user's function, record or global
    const char *fall_through;    // ends a case that goes on
    const char *no_parameters;
    void (*print_parameter)(struct printer *printer, const struct symbol *parameter);

    // Prints a statement that only this side has, without its semicolon. False if it is not one.
    bool (*print_own_statement)(struct printer *printer, const struct node *statement);
    // The same for a call. It may be null.
    bool (*print_own_call)(struct printer *printer, const struct node *call);
};

struct printer {
    struct writer *out;
    const struct dialect *dialect;
    bool is_in_namespace;        // of the host's functions and globals
    bool has_patterns;           // one has been printed
    const struct list *aliased;  // the types that the device's pointers are cast to, or null
    const struct probes *probes; // if the device's routines take the probes' memory; or null
    struct accessors *accessors; // of the device's arrays in planes
};

// The arguments of a call, broken into lines where they grow too long.
struct wrapped_list {
    struct printer *printer;
    struct writer *out;
    struct writer item;
    size_t column; // where continuation lines start
    size_t count;
};

// expression.c
const char *type_spelling(const struct printer *printer, const struct type *type);
// Of an element or a field.
const char *stored_spelling(const struct printer *printer, const struct type *type);
// Of what a pointer variable or a cast leads to.
const char *pointee_spelling(const struct printer *printer, const struct type *type);
// Adds brackets if the expression binds more loosely than `needed`.
void print_expression(struct printer *printer, const struct node *node, enum precedence needed);
// For a place that does not convert, so a narrow literal needs a cast.
void print_exact_value(struct printer *printer, const struct node *node, enum precedence needed);
// For a place where C converts to the expression's type anyway.
void print_stored_value(struct printer *printer, const struct node *node);
// For what follows a cast.
void print_cast_value(struct printer *printer, const struct node *node);
// For an index or an offset, which on the device may have any whole-number type.
const struct node *bare_index(const struct printer *printer, const struct node *index);
// The operands from `first` on, with commas.
void print_operands(struct printer *printer, const struct node *node, size_t first);

static inline bool is_host(const struct printer *printer)
{
    return printer->dialect->side == SIDE_HOST;
}

// access.c: elements, fields, lanes and addresses. The host spells a target differently.
void print_access(struct printer *printer, const struct node *node, bool is_target);
void print_target(struct printer *printer, const struct node *node);
// Of a place, or of an array's first element.
void print_address(struct printer *printer, const struct node *place);
// "__global const float *"
const char *pointer_spelling(const struct printer *printer, const char *element, enum space space,
                             bool is_written);
// "volatile float", or just the type.
const char *qualified_spelling(const struct printer *printer, const char *type, bool is_volatile);
// A pointer or an array parameter: "__global volatile float *restrict p"
void print_pointer_declarator(struct printer *printer, const struct symbol *symbol,
                              const char *element, enum space space);
const char *space_qualifier(enum space space);

// assignment.c
void print_assignment(struct printer *printer, const struct node *node);
// Whether it is written with ++ or --.
bool is_step(const struct node *assignment);

// call.c: built-in functions, the user's own, and OpenCL's conversions.
void print_call(struct printer *printer, const struct node *node);
void print_invocation(struct printer *printer, const struct node *node);
void print_conversion(struct printer *printer, const struct node *node);

// record.c
void print_records(struct printer *printer, const struct node *records);
void print_new_record(struct printer *printer, const struct node *node);
// What OpenCL C takes as an initialiser of zeros.
void print_zeros(struct printer *printer, const struct type *type);

// probe.c
#define PROBE_NAME "bcl_probe"
void print_probe(struct printer *printer, const struct node *node);
// For the device. Returns null, or what is wrong with a template.
const char *print_probe_definitions(struct printer *printer);

// pattern.c. Returns null, or what is wrong with its template.
const char *print_pattern(struct printer *printer, const struct program *program,
                          const struct node *kernel);

// raw.c
void print_raw(struct printer *printer, const struct node *node);
// Those of the preamble that are for this side.
void print_raw_definitions(struct printer *printer, const struct node *preamble);

// host.c
extern const struct dialect host_dialect;
// What main and the functions share: records, and the constants and globals of the functions.
void print_namespace(struct writer *out, const struct dialect *dialect,
                     const struct program *program, const struct node *records);

// host_statement.c
bool print_host_statement(struct printer *printer, const struct node *node);
// The lines before a loop on all cores.
void print_sharing(struct printer *printer, const struct node *threads);

// statement.c
void print_statements(struct printer *printer, const struct node *sequence);
// The type and name of a variable.
void print_declarator(struct printer *printer, const struct symbol *symbol);

// routine.c: a kernel or a function, and the first line of one.
void print_routine(struct printer *printer, const struct node *routine);
void print_signature(struct printer *printer, const struct node *routine);

// wrapped_list.c. What is printed after wrapped_next is one item.
void wrapped_begin(struct wrapped_list *list, struct printer *printer);
void wrapped_next(struct wrapped_list *list);
void wrapped_add_operands(struct wrapped_list *list, const struct node *node);
void wrapped_end(struct wrapped_list *list);
