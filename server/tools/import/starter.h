// The host that an import adds, so that its kernels run at once on the user's files. Size inference
// (compiler/analysis/sizes.h) plans it, within the user's choices.
#pragma once

#include "compiler/analysis/sizes.h"
#include "tools/import/import.h"
#include "tools/import/translator.h"

struct starter {
    const struct host_choices *choices;
    struct list kernels; // of struct syntax, in the order of launching
    bool is_refused;     // the choices do not suit the kernels
    // Of the last round.
    struct list notes;
    const char *guesses;
};

// starter_plan.c. `program` holds the checked kernels. False after a report.
bool starter_plan(struct translator *t, struct starter *starter, const struct program *program,
                  struct sizing *sizing);

// starter.c. The blocks outlast the plan.
struct stack starter_host(struct translator *t, struct starter *starter, struct sizing *sizing);

// starter_guards.c
bool picks_work_items(const struct syntax *parameter);
bool is_in_divisor(const struct syntax *parameter);

// starter_notes.c. Each says what is unsure, and gives null if nothing is.
const char *launch_doubt(struct translator *t, const struct sized_launch *launch);
const char *buffer_doubt(struct translator *t, const struct sized_buffer *buffer);
const char *scalar_doubt(struct translator *t, struct sizing *sizing,
                         const struct size_name *scalar);
// For a parameter that is no size.
const char *parameter_doubt(struct translator *t, const struct sizing *sizing,
                            const struct syntax *parameter);
const char *condition_message(struct translator *t, struct sizing *sizing,
                              const struct size_condition *condition);
// Makes the message, if there is one, the block's comment and a warning to come.
void starter_note(struct translator *t, struct starter *starter, struct draft *block,
                  enum doubt doubt, const char *message);
void starter_report_notes(struct diagnostics *diagnostics, const struct starter *starter);
// As in struct import_result.
const char *starter_guesses(struct translator *t, struct sizing *sizing);
