// Lessons that have been checked against their solutions, as far as that needs no run.
#pragma once

#include "compiler/compile.h"
#include "tools/grade/contract.h"
#include "tools/grade/lesson.h"

// What a lesson asks of a project's blocks.
struct assignment {
    struct lesson *lesson;
    const struct catalogue *catalogue;
    const struct embedded_file *language;
    struct contract contract;
    struct map offered; // the types of the toolbox and of the solution's blocks
};

// Reads the lesson, into the arena of `owner`, which gets its faults. False after one.
bool assignment_open(struct assignment *assignment, struct lesson *lesson,
                     struct compilation *owner);
// Has a compile that is yet to be checked take the lesson's constants, and ask for its arrays.
void assignment_adjust(const struct assignment *assignment, struct compilation *compilation);
// Initialises `compilation`, checks the project and holds it to the lesson's rules.
enum status assignment_check(const struct assignment *assignment, const char *xml, size_t length,
                             struct compilation *compilation);
// Reports the first of the errors as a fault of the lesson's solution. Returns false.
bool refuse_solution(const struct lesson *lesson, const struct diagnostics *errors,
                     struct diagnostics *diagnostics);

// {"ok", "diagnostics", "lessons", "reading"}. `folder` may be null.
json_t *lessons_reply(const char *folder, struct compilation *owner);
