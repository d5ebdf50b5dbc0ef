// Shared by the files that make the checked forms of a routine. They leave its tree as it is, and
// build a new one. templates/probes/ defines the probes that they call.
#pragma once

#include "compiler/analysis/proofs.h"
#include "compiler/instrument/probing.h"
#include "compiler/instrument/survey.h"

enum form { FORM_ASSUMING, FORM_TESTED, FORM_SHADOWED, FORM_TO_TRACE, FORM_MASKED, FORM_COUNT };

// One form of one routine.
struct rewritten {
    struct node *routine; // null if the bare one will do
    bool takes_votes;
    bool only_clears;     // it has no tests, and differs from the bare one in what starts unset
    size_t local_shadows; // for the local memory that a kernel declares
};

struct instrumenter {
    struct lowering lowering;
    struct prober prober;
    struct survey survey;
    // By the bare function, and by whether sleeping work-items call it too.
    struct map rewritten[FORM_COUNT][2];
    struct node *functions, *kernels; // where new ones go
};

// Where the news goes that a value being worked out rests on one that was never set. The origin of
// such news is the site of the variable or array that lacked a value, plus 1. parts.h has the rest.
struct sink {
    const struct node *user;    // the block that is at fault if it uses the value, or null
    struct symbol *accumulator; // or else a temporary that takes the news, or null
    // For each part of the value, the bits of the accumulator that it sets, or whether the user
    // needs it. Null if the user needs all.
    uint64_t *targets;
    size_t count;
    bool takes_every_byte; // of a number, so that one unset byte is enough
    bool takes_one_lump;   // it minds only a value that has no part set
};

// The lockstep of masks.c. A work-item sleeps until the point that its number stands for.
struct masks {
    struct symbol *asleep; // 0 while it is awake
    struct symbol *result;
    bool votes;               // or else the group is known to stay together
    struct node *before_leaf; // takes what the whole group must do before the current statement
    // Whether it is awake for that statement's calls with barriers, if the whole group makes them
    // there. Otherwise null.
    struct symbol *arrived;
    int last_number;
    int break_to, continue_to; // 0 inside a loop or a switch that has no barrier
    int landing;               // the label after the current statement, or 0 until it needs one
};

struct rewriter {
    struct instrumenter *all;
    struct lowering *lowering;
    struct survey *survey;
    enum form form;
    const struct node *routine;
    struct rewritten result;
    size_t test_count;
    size_t group_test_count; // of those that a whole group fails together
    bool clears;             // something that starts unset

    struct symbol *item; // the work-item's state
    struct node *temporaries;
    struct node *prologue;
    struct list locals; // the symbols of local memory that a tested form declares at its top
    struct list events; // the symbols of the copies whose waits are tested
    size_t own_symbol_count;
    // These are by symbol, unless they say otherwise.
    struct map regions;      // the variable that holds it
    struct map region_hooks; // the sequence after the declaration
    struct map news;         // the temporary that has a private number's or vector's
    struct map bases;        // the site that names it
    struct map open_copies;  // the temporary that has an event's
    struct map outcomes;     // by choice
    struct sink sink;
    struct masks *masks; // or null
};

// A place whose parts have been worked out, so that it may be written several times.
struct place_access {
    const struct node *original;
    struct node *place;
    struct node *setup;  // comes first; or null
    struct node *guard;  // whether the place exists; or null
    struct node *region; // that it lies in; null unless it has shadows
    struct node *offset; // in bytes; a lane has that of its vector
    size_t bytes;
    const struct type *type; // of those bytes; null for a pixel or a group's copy
};

// routines.c
struct rewritten rewrite_kernel(struct instrumenter *all, const struct node *kernel,
                                enum form form);
struct node *rewrite_invocation(struct rewriter *rewriter, const struct node *invocation);

// statements.c
struct node *instrument_statement(struct rewriter *rewriter, const struct node *statement);
// A kernel may work on unset memory and drop the result. Its tests would then judge whatever an
// earlier kernel left there, so these forms start such memory as zeros.
bool clears_unset_memory(const struct rewriter *rewriter);
// With `later`, any value is left out, and that gets a statement that sets it.
struct node *rewrite_declaration(struct rewriter *rewriter, const struct node *declaration,
                                 struct node **later);

// masks.c
// `starts_awake` is a function's parameter, or null.
struct node *mask_body(struct rewriter *rewriter, const struct node *body,
                       const struct symbol *starts_awake);
// Null unless the break, continue or return must put its work-item to sleep.
struct node *mask_jump(struct rewriter *rewriter, const struct node *jump, struct node *value);
// Whether the whole group makes the calls with barriers ahead of the current statement.
bool shares_calls(const struct rewriter *rewriter);
// These are then for a choice, an "and" or an "or" that has such a call. The first works out the
// condition ahead too. The second rewrites an operand, for whose calls the others sleep.
struct node *mask_condition(struct rewriter *rewriter, struct node *condition);
struct node *mask_operand(struct rewriter *rewriter, const struct node *node, size_t index,
                          const struct node *outcome, struct sink sink);
// Whether the whole group has the same `digest`. It may move `setup` to an earlier statement.
struct node *make_agreement(struct rewriter *rewriter, const struct node *copy, struct node **setup,
                            struct node *digest);
// True for all if the whole group `arrives`, and a fault if only some of it does.
struct node *make_arrival(struct rewriter *rewriter, const struct node *barrier,
                          struct node *arrives);

// values.c
struct node *rewrite_value(struct rewriter *rewriter, const struct node *value);
struct node *rewrite_into(struct rewriter *rewriter, const struct node *value, struct sink sink);
// For a value that `user` may not be given unset.
struct node *rewrite_used(struct rewriter *rewriter, const struct node *value,
                          const struct node *user);
// The same node with each operand rewritten.
struct node *rewrite_operands(struct rewriter *rewriter, const struct node *node);

// arithmetic.c
struct node *rewrite_operation(struct rewriter *rewriter, const struct node *operation);
struct node *rewrite_conversion(struct rewriter *rewriter, const struct node *conversion);
// Passes those of the rewritten call through the tests that its function needs.
void test_arguments(struct rewriter *rewriter, const struct node *call, struct node *copy);
// Whether `old` and `value` can be joined as the update says. Null if it cannot fail.
struct node *test_update(struct rewriter *rewriter, const struct node *update,
                         enum operator_kind op, struct node *old, struct node *value);
bool update_needs_test(const struct rewriter *rewriter, const struct node *update);

// places.c
bool is_loadable(const struct node *node);
// With `is_tested` false it only rewrites the parts, as an address needs.
struct place_access resolve_place(struct rewriter *rewriter, const struct node *place,
                                  bool is_tested);
// For `bytes` at `distance` bytes past the pointer.
struct place_access resolve_pointer(struct rewriter *rewriter, const struct node *owner,
                                    const struct node *pointer, struct node *distance,
                                    struct node *bytes, size_t alignment);
// The whole access: `action` if the place exists, and else a zero.
struct node *finish_access(struct rewriter *rewriter, const struct place_access *access,
                           struct node *action);
struct node *rewrite_load(struct rewriter *rewriter, const struct node *place);
struct node *rewrite_assignment(struct rewriter *rewriter, const struct node *assignment);
struct node *rewrite_raw(struct rewriter *rewriter, const struct node *raw);

// calls.c
struct node *rewrite_call(struct rewriter *rewriter, const struct node *call);
// What a barrier or the wait for a copy does to the shadows, once the whole group has come.
struct node *note_barrier(struct rewriter *rewriter, const struct node *barrier);

// waits.c. Those that give an expression give null where there is nothing to do.
void find_copies(struct rewriter *rewriter);
struct node *open_copy(struct rewriter *rewriter, const struct symbol *event,
                       const struct node *call);
struct node *close_copy(struct rewriter *rewriter, const struct node *barrier);
// For each way out of the routine.
struct node *test_waits(struct rewriter *rewriter);
struct node *end_with_wait_tests(struct rewriter *rewriter, struct node *body);

// regions.c. A region says where an array or a variable lies, and where its shadows are.
bool has_region(const struct type *type);
struct node *region_of_symbol(struct rewriter *rewriter, const struct symbol *symbol);
// Of a pointer, an array, an image or a sampler. Work the value itself out first.
struct node *region_of(struct rewriter *rewriter, const struct node *value);
// The temporary that keeps which way a choice between two pointers went.
const struct symbol *outcome_of(struct rewriter *rewriter, const struct node *choice);
// Of a pointer variable that has just been given the value.
struct node *move_region(struct rewriter *rewriter, const struct symbol *pointer,
                         const struct node *value);
// The variable that has the local memory which the event's copy is using.
struct symbol *pending_copy_of(struct rewriter *rewriter, const struct symbol *event);
// The statements that follow a declaration, which are filled in if its region is ever asked for.
struct node *make_region_hook(struct rewriter *rewriter, const struct symbol *symbol);
// Makes a function's further parameter that passes the region.
struct symbol *add_region_parameter(struct rewriter *rewriter, const struct symbol *parameter);
int base_number(struct rewriter *rewriter, const struct symbol *symbol);

// sinks.c
// For a value of this type that is stored in that space. It adds what it needs to `setup`.
struct sink sink_for_store(struct rewriter *rewriter, const struct node *owner, enum space space,
                           const struct type *type, struct node **setup);
// If lanes are assigned, the accumulator has the news of their whole vector.
struct sink sink_for_assignment(struct rewriter *rewriter, const struct node *assignment,
                                struct node **setup);
struct sink sink_for_first_lanes(struct rewriter *rewriter, const struct node *user,
                                 const struct type *type, int count);
// From the current sink, which is the node's.
struct sink sink_for_operand(struct rewriter *rewriter, const struct node *node, size_t index);
// From that of a place, for the whole vector if the place is some of its lanes.
struct sink sink_behind_lanes(struct rewriter *rewriter, struct sink sink,
                              const struct node *place);
// An operand has a part for each of the result's, or else each of its parts spoils them all.
struct sink fit_sink(struct rewriter *rewriter, struct sink sink, const struct type *type);
bool takes_parts(struct sink sink, size_t first, size_t count);
// Sends the news of these parts of the value to the current sink.
struct node *pass_news(struct rewriter *rewriter, struct node *news, size_t first, size_t count);
struct node *pass_news_to(struct rewriter *rewriter, struct sink sink, struct node *news,
                          const struct type *type);
// Each `size` parts of the value are one to the current sink, which is unset only if they all are.
struct node *rewrite_in_lumps(struct rewriter *rewriter, const struct node *value, size_t size);
struct node *news_in(struct rewriter *rewriter, struct sink sink);

// unset.c and shadows.c. Those that give a node give null where there is nothing to note.
bool tracks_unset(struct rewriter *rewriter, const struct symbol *symbol);
bool carries_unset(struct rewriter *rewriter, const struct node *value);
// Whether a temporary does for it, so that it needs no marks.
bool keeps_own_news(struct rewriter *rewriter, const struct symbol *symbol);
// For a variable, an array or a parameter that has just come into being. Without `news` it is
// unset.
struct node *note_birth(struct rewriter *rewriter, const struct symbol *symbol, struct node *news);
struct node *follow_read(struct rewriter *rewriter, const struct place_access *access);
struct node *follow_write(struct rewriter *rewriter, const struct place_access *access,
                          struct node *news);
bool has_shadows(struct rewriter *rewriter, const struct node *place);
struct node *note_read(struct rewriter *rewriter, const struct node *owner,
                       const struct place_access *access);
// `value` can be worked out again. It is null where it is not known, as for an update.
struct node *note_write(struct rewriter *rewriter, const struct node *owner,
                        const struct place_access *access, struct node *news, struct node *value);
struct node *note_atomic(struct rewriter *rewriter, const struct node *call,
                         const struct place_access *access, bool stores);
struct node *note_copy(struct rewriter *rewriter, const struct node *call,
                       const struct place_access *access, enum touch touch, struct node *count,
                       struct node *stride);

// build.c: new nodes. Null operands are left out.
bool must_test(const struct rewriter *rewriter, enum proof proof);
struct site *add_check_site(struct rewriter *rewriter, enum probe_kind kind,
                            const struct node *node);
// A copy without operands.
struct node *shell_of(struct rewriter *rewriter, const struct node *node);
struct node *copy_of(struct rewriter *rewriter, const struct node *node);
// A copy that a trace does not show.
struct node *hidden_copy(struct rewriter *rewriter, const struct node *node);
struct symbol *make_own_symbol(struct rewriter *rewriter, const struct type *type);
struct symbol *make_temporary(struct rewriter *rewriter, const struct type *type);
struct node *mention(struct rewriter *rewriter, const struct symbol *symbol);
struct node *make_store(struct rewriter *rewriter, const struct symbol *variable,
                        struct node *value);
// Gives what may stand for the value several times, after adding to `setup` if it must.
struct node *stash(struct rewriter *rewriter, struct node **setup, struct node *value);
struct node *make_int(struct rewriter *rewriter, long long value);
struct node *make_zero(struct rewriter *rewriter, const struct type *type);
// (first, second)
struct node *then(struct rewriter *rewriter, struct node *first, struct node *second);
// first && second
struct node *both(struct rewriter *rewriter, struct node *first, struct node *second);
struct node *make_choice(struct rewriter *rewriter, struct node *condition, struct node *if_true,
                         struct node *if_false);
// bcl_NAME(item, operands...). A site among them is given as its number, by `site_of`.
#define PROBE(rewriter, name, type, ...)                                                           \
    make_check_probe(rewriter, name, type, (struct node *[]){__VA_ARGS__},                         \
                     COUNT_OF(((struct node *[]){__VA_ARGS__})))
struct node *make_check_probe(struct rewriter *rewriter, const char *name, const struct type *type,
                              struct node **operands, size_t count);
struct node *site_of(struct rewriter *rewriter, const struct site *site);
