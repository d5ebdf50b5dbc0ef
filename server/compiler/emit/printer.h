// The printer, which walks a lowered tree and writes it as code of the C family. Its functions are
// shared by both sides and all languages; each comment below names the file that defines them.
#pragma once

#include "compiler/emit/target.h"
#include "compiler/emit/writer.h"
#include "compiler/lang/probe.h"

enum { LINE_WIDTH = 100 };

// A language as one kind of file uses it: the kernels, the host, or the plain host.
struct dialect {
    enum side side;
    const struct language *language;
    const struct target *target;
    const char *user_namespace; // before the name of the user's function, record or global
    bool is_library;            // then that namespace is a class, and each call has its own object
    void (*print_parameter)(struct printer *printer, const struct symbol *parameter);

    // These print a statement (without its semicolon) or a call that only this dialect has, and
    // return false for any other. Either may be null.
    bool (*print_own_statement)(struct printer *printer, const struct node *statement);
    bool (*print_own_call)(struct printer *printer, const struct node *call);
};

struct printer {
    struct writer *out;
    const struct dialect *dialect;
    bool is_in_namespace;         // of the host's functions and globals
    bool declares_members;        // of that class
    const struct node *team_loop; // the last loop on all cores in a library, or null
    bool is_heard;                // the code runs only if a library is to print
    bool has_patterns;            // one has been printed
    const struct list *aliased;   // the types that the device's pointers are cast to, or null
    bool is_traced;               // the device's routines take the memory of a trace
    struct accessors *accessors;  // of the device's arrays in planes
};

static inline const struct language *language_of(const struct printer *printer)
{
    return printer->dialect->language;
}

static inline const struct target *target_of(const struct printer *printer)
{
    return printer->dialect->target;
}

static inline bool is_on_host(const struct printer *printer)
{
    return printer->dialect->side == SIDE_HOST;
}

// The arguments of a call, broken into lines where they grow too long.
struct wrapped_list {
    struct printer *printer;
    struct writer *out;
    struct writer item;
    size_t column; // where continuation lines start
    size_t count;
};

// type.c: types, and the declarations of names.
const char *type_spelling(const struct printer *printer, const struct type *type);
// The type's name between the affixes, as a literal or a conversion starts.
const char *affixed_spelling(const struct printer *printer, struct affixes affixes,
                             const struct type *type);
// Of an element or a field.
const char *stored_spelling(const struct printer *printer, const struct type *type);
// Of what a pointer variable or a cast leads to.
const char *pointee_spelling(const struct printer *printer, const struct type *type);
// "const float *", with the qualifier of its memory.
const char *pointer_spelling(const struct printer *printer, const char *element, enum space space,
                             bool is_written);
// "volatile float", or just the type.
const char *qualified_spelling(const struct printer *printer, const char *type, bool is_volatile);
// What keeps compilers from warning of a name that is never read, or else nothing.
const char *unused_attribute(const struct printer *printer, const struct symbol *symbol);
// The type and name of a variable.
void print_declarator(struct printer *printer, const struct symbol *symbol);
// The same for a pointer or an array parameter, with its qualifiers.
void print_pointer_declarator(struct printer *printer, const struct symbol *symbol,
                              const char *element, enum space space);

// expression.c
// Adds brackets if the expression binds more loosely than `needed`.
void print_expression(struct printer *printer, const struct node *node, enum precedence needed);
// For a place that does not convert, so a narrow literal needs a cast.
void print_exact_value(struct printer *printer, const struct node *node, enum precedence needed);
// For a place where C converts to the expression's type anyway.
void print_stored_value(struct printer *printer, const struct node *node);
// For what follows a cast.
void print_cast_value(struct printer *printer, const struct node *node);
// For an index or an offset, which on the device may have any whole-number type.
const struct node *unwidened_index(const struct printer *printer, const struct node *index);
// The operands from `first` on, with commas.
void print_operands(struct printer *printer, const struct node *node, size_t first);

// access.c: elements, fields, lanes and addresses. An lvalue is one that is assigned to, which the
// host spells differently.
void print_access(struct printer *printer, const struct node *node, bool is_lvalue);
void print_lvalue(struct printer *printer, const struct node *node);
// Of a place, or of an array's first element.
void print_address(struct printer *printer, const struct node *place);
// The same, for a pointer that may go on to other elements.
void print_pointer_to(struct printer *printer, const struct node *place);

// assignment.c
void print_assignment(struct printer *printer, const struct node *node);
// Whether it is written with ++ or --.
bool is_increment(const struct node *assignment);

// call.c: built-in functions, the user's own, and conversions.
void print_call(struct printer *printer, const struct node *node);
void print_invocation(struct printer *printer, const struct node *node);
void print_conversion(struct printer *printer, const struct node *node);
// The type that a conversion's block names.
const struct type *cast_type(const struct node *conversion);

// record.c
void print_records(struct printer *printer, const struct node *records);
void print_new_record(struct printer *printer, const struct node *node);
// An initialiser of zeros.
void print_zeros(struct printer *printer, const struct type *type);

// probe.c
#define PROBE_NAME "bcl_probe"
// Declares it, as a parameter.
const char *probe_parameter(const struct printer *printer);
void print_probe(struct printer *printer, const struct node *node);
// For the device. Returns null, or what is wrong with a template.
const char *print_probe_definitions(struct printer *printer, const struct probes *probes);

// pattern.c. Returns null, or what is wrong with its template.
const char *print_pattern(struct printer *printer, const struct program *program,
                          const struct node *kernel);

// raw.c
void print_raw(struct printer *printer, const struct node *node);
// Those of the preamble that are for this side.
void print_raw_definitions(struct printer *printer, const struct node *preamble);

// host_language.c
extern const struct language host_language;

// host.c
struct dialect host_dialect(const struct target *target);
// What main and the functions share: records, and the constants and globals of the functions.
void print_namespace(struct writer *out, const struct dialect *dialect,
                     const struct program *program, const struct node *records);

// host_declaration.c
void print_program_parameter(struct printer *printer, const struct node *node);
void print_host_array(struct printer *printer, const struct node *node);

// host_expression.c: the values that the host leaves to the runtime.
void print_host_element(struct printer *printer, const struct node *element, bool is_lvalue);
// An index into a record's array, which must be below `size`.
void print_host_index(struct printer *printer, const struct node *index, const struct node *size);
// The function that a probe calls, or the one that builds a joined text or a list.
void print_host_callee(struct printer *printer, const struct node *node);
// The line of a record's definition that lets the runtime print it.
void print_field_list(struct writer *out, const struct node *fields);

// host_statement.c
void print_wrapped(struct printer *printer, const char *opening, const struct node *node,
                   const char *closing);
bool print_host_statement(struct printer *printer, const struct node *node);
// What goes before a print, on its line, so that the lines stay those of the code that people see.
void print_fault_wait(struct printer *printer);
// The lines before a loop on all cores.
void print_thread_pragma(struct printer *printer, const struct node *threads);

// host_library.c
// False, with nothing printed, unless all that the statement does is to print.
bool print_only_if_heard(struct printer *printer, const struct node *statement);
// What goes before a loop on all cores, the loop's body, and what goes after it.
void print_team_start(struct printer *printer, const struct node *loop);
void print_team_round(struct printer *printer, const struct node *body);
void print_team_end(struct printer *printer);

// statement.c
void print_statement(struct printer *printer, const struct node *node);
void print_statements(struct printer *printer, const struct node *sequence);

// routine.c: a kernel or a function, and the first line of one.
void print_routine(struct printer *printer, const struct node *routine);
void print_signature(struct printer *printer, const struct node *routine);

// wrapped_list.c. What is printed after wrapped_next is one item.
struct wrapped_list wrapped_begin(struct printer *printer);
void wrapped_next(struct wrapped_list *list);
void wrapped_add_operands(struct wrapped_list *list, const struct node *node);
void wrapped_end(struct wrapped_list *list);
