// What raw text does to the flow of control, as far as its words and brackets tell.
#pragma once

#include "compiler/lang/ast.h"

enum habit {
    HABIT_RETURNS = 1 << 0, // or has a goto
    HABIT_BREAKS = 1 << 1,  // or continues, in a loop or a switch that is not its own
    HABIT_WAITS = 1 << 2,   // at a barrier
    HABIT_SKIPS_BARRIER = 1 << 3,
    HABIT_IS_OPEN = 1 << 4,       // it may declare something, or be only a part of a statement
    HABIT_OPENS_BRANCH = 1 << 5,  // which the blocks after it are in
    HABIT_STARTS_BRANCH = 1 << 6, // of a macro: the rest of its statement is in one
};

// Sets `habits` in each raw node of the device's routines, and in each call of one that waits.
void note_raw_habits(struct arena *arena, const struct program *program);

// Whether this very node does so, as a block or in its text.
bool waits(const struct node *node);
// Whether this very node has a barrier under a test, or after a jump.
bool may_skip_barrier(const struct node *node);
