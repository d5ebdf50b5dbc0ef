// Random numbers that a seed repeats on every machine.
#pragma once

#include "tools/grade/rubric.h"

#include <stdint.h>

struct generator {
    uint64_t position; // in SplitMix64's sequence
};

// Each name and round has its own, so the order of the draws does not matter.
struct generator generator_for(uint32_t seed, int round, const char *name);
double generator_whole(struct generator *generator, double low, double high);
// On a coarse binary grid, so that it prints in a few digits and small sums of such are exact.
double generator_real(struct generator *generator, double low, double high);

// Sets a value for each of the rubric's parameters.
void draw_parameters(const struct rubric *rubric, uint32_t seed, int round, double *values);
