// Keeps simple macros out of the preprocessor's way, so that their names reach the blocks.
#pragma once

#include "tools/import/clang_job.h"

// `directives` is the source with only its conditions and includes resolved.
void macros_collect(struct unit *unit, const struct clang *clang, const struct tokens *directives);
// That source for Clang to expand, with the simple macros hidden.
const char *macros_hide(const struct unit *unit, const struct clang *clang,
                        const struct tokens *directives);
// Gives up each macro whose name was pasted or quoted in the expansion. True if there was one.
bool macros_give_up_pasted(struct unit *unit, struct arena *arena, const struct tokens *directives,
                           const char *expanded);
// Sets the unit's text: the expansion, with the macros defined again, and the samples.
void macros_restore(struct unit *unit, struct arena *arena, const char *expanded);
// Null unless the word is a macro that was kept.
const struct macro *macro_named(const struct unit *unit, const char *word);
// Null unless the token is the #define of such a macro.
const struct macro *macro_defined_by(const struct unit *unit, struct arena *arena,
                                     const struct token *token);
