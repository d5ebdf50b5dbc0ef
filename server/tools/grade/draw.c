#include "tools/grade/draw.h"

#include <math.h>
#include <string.h>

static unsigned long long random_bits(int seed, long long draw);
#include "runtime/common/random_bits.inc"

static uint64_t next_bits(struct dice *dice)
{
    return random_bits(0, (long long)dice->position++);
}

// SplitMix64's state is its position times an odd constant, and this is that constant's inverse.
static struct dice dice_with_state(uint64_t state)
{
    return (struct dice){state * UINT64_C(0xf1de83e19937733d)};
}

struct dice dice_for(uint32_t seed, int round, const char *name)
{
    struct dice mixer = dice_with_state((uint64_t)round << 32 | seed);
    return dice_with_state(hash_bytes(next_bits(&mixer), name, strlen(name)));
}

double dice_whole(struct dice *dice, double low, double high)
{
    return low + (double)(next_bits(dice) % (uint64_t)(high - low + 1));
}

double dice_real(struct dice *dice, double low, double high)
{
    enum { GRID_BITS = 10 };
    double step = high > low ? ldexp(1, ilogb(high - low) - GRID_BITS) : 0;
    double first = step > 0 ? ceil(low / step) : 0;
    return step > 0 ? (first + dice_whole(dice, 0, floor(high / step) - first)) * step : low;
}

// A size that groups or vectors divide hides a missing guard, and equal sizes hide swapped axes.
static int merit_of(double size, bool is_last, const double *others, size_t other_count)
{
    bool is_new = true;
    for (size_t i = 0; i < other_count; i++)
        is_new &= others[i] != size;
    bool is_odd_one = fmod(size, 2) != 0 && fmod(size, 3) != 0 && fmod(size, 5) != 0;
    return 4 * is_new + 2 * (fmod(size, 4) != 0) + (is_last && is_odd_one);
}

static double draw_whole(const struct drawn_parameter *parameter, struct dice *dice, int round,
                         int rounds, const double *others, size_t other_count)
{
    enum { MOST_TRIES = 64 };
    double step = fmax(parameter->multiple_of, 1);
    double first = ceil(parameter->low / step);
    double count = floor(parameter->high / step) - first + 1;
    // Each round has its own band of the range.
    double low = floor(count * round / rounds);
    double width = fmax(floor(count * (round + 1) / rounds) - low, 1);
    double start = dice_whole(dice, 0, width - 1);
    double best = 0;
    int best_merit = -1;
    for (int i = 0; i < MOST_TRIES && i < width; i++) {
        double size = (first + low + fmod(start + i, width)) * step;
        int merit = merit_of(size, round == rounds - 1, others, other_count);
        if (merit > best_merit) {
            best = size;
            best_merit = merit;
        }
    }
    return best;
}

void draw_parameters(const struct rubric *rubric, uint32_t seed, int round, double *values)
{
    for (size_t i = 0; i < rubric->parameters.count; i++) {
        const struct drawn_parameter *parameter = rubric->parameters.items[i];
        if (parameter->among_count > 0) {
            // The rounds take turns, so that no one number can stand for all.
            struct dice dice = dice_for(seed, 0, parameter->name);
            values[i] =
                parameter->among[(next_bits(&dice) / 2 + (uint64_t)round) % parameter->among_count];
            continue;
        }
        struct dice dice = dice_for(seed, round, parameter->name);
        values[i] = parameter->is_real
                        ? dice_real(&dice, parameter->low, parameter->high)
                        : draw_whole(parameter, &dice, round, rubric->rounds, values, i);
    }
}
