// Which blocks a lesson asks for, and which it rules out.
#pragma once

#include "compiler/lang/ast.h"
#include "compiler/project/catalogue.h"
#include "tools/grade/rubric.h"

// The blocks of a checked project that do something, in running order.
struct list blocks_in_use(struct arena *arena, const struct catalogue *catalogue,
                          const struct list *stacks, const struct program *program);

// Whether every type that the rubric names exists. If not, the error names `path`.
bool block_rules_are_known(const struct rubric *rubric, const struct catalogue *catalogue,
                           const char *path, struct diagnostics *diagnostics);

// `offered` has the types of the toolbox and the solution for keys.
void block_rules_apply(const struct rubric *rubric, const struct map *offered,
                       const struct catalogue *catalogue, const struct list *blocks,
                       struct diagnostics *diagnostics);

// Reports raw text that the lesson does not offer. Even in a kernel that never runs it is compiled,
// so its macros could rewrite the others.
void block_rules_refuse_raw(const struct map *offered, const struct catalogue *catalogue,
                            const struct node *code, struct diagnostics *diagnostics);
