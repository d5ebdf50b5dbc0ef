// Random numbers that a seed repeats on every machine.
#pragma once

#include "tools/grade/rubric.h"

#include <stdint.h>

struct dice {
    uint64_t position; // in SplitMix64's sequence
};

// Each name and round has its own, so the order of the draws does not matter.
struct dice dice_for(uint32_t seed, int round, const char *name);
double dice_whole(struct dice *dice, double low, double high);
// On a coarse binary grid, so that it prints in a few digits and small sums of such are exact.
double dice_real(struct dice *dice, double low, double high);

// Sets a value for each of the rubric's parameters.
void draw_parameters(const struct rubric *rubric, uint32_t seed, int round, double *values);
