#include "tools/grade/draw.h"

#include <math.h>
#include <string.h>

static unsigned long long random_bits(int seed, long long draw);
#include "runtime/common/hash.h"
#include "runtime/common/random_bits.inc"

static uint64_t next_bits(struct generator *generator)
{
    return random_bits(0, (long long)generator->position++);
}

// SplitMix64's state is its position times an odd constant, and this is that constant's inverse.
static struct generator generator_with_state(uint64_t state)
{
    return (struct generator){state * UINT64_C(0xf1de83e19937733d)};
}

struct generator generator_for(uint32_t seed, int round, const char *name)
{
    struct generator mixer = generator_with_state((uint64_t)round << 32 | seed);
    return generator_with_state(hash_bytes(next_bits(&mixer), name, strlen(name)));
}

double generator_whole(struct generator *generator, double low, double high)
{
    return low + (double)(next_bits(generator) % (uint64_t)(high - low + 1));
}

double generator_real(struct generator *generator, double low, double high)
{
    enum { GRID_BITS = 10 };
    double step = high > low ? ldexp(1, ilogb(high - low) - GRID_BITS) : 0;
    double first = step > 0 ? ceil(low / step) : 0;
    return step > 0 ? (first + generator_whole(generator, 0, floor(high / step) - first)) * step
                    : low;
}

// A size that groups or vectors divide hides a missing guard, and equal sizes hide swapped axes.
static int score_of(double size, bool is_last, const double *others, size_t other_count)
{
    bool is_new = true;
    for (size_t i = 0; i < other_count; i++)
        is_new &= others[i] != size;
    bool is_odd_one = fmod(size, 2) != 0 && fmod(size, 3) != 0 && fmod(size, 5) != 0;
    return 4 * is_new + 2 * (fmod(size, 4) != 0) + (is_last && is_odd_one);
}

static double draw_whole(const struct drawn_parameter *parameter, struct generator *generator,
                         int round, int rounds, const double *others, size_t other_count)
{
    enum { MOST_TRIES = 64 };
    double step = fmax(parameter->multiple_of, 1);
    double first = ceil(parameter->low / step);
    double count = floor(parameter->high / step) - first + 1;
    // Each round has its own band of the range.
    double low = floor(count * round / rounds);
    double width = fmax(floor(count * (round + 1) / rounds) - low, 1);
    double start = generator_whole(generator, 0, width - 1);
    double best = 0;
    int best_score = -1;
    for (int i = 0; i < MOST_TRIES && i < width; i++) {
        double size = (first + low + fmod(start + i, width)) * step;
        int score = score_of(size, round == rounds - 1, others, other_count);
        if (score > best_score) {
            best = size;
            best_score = score;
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
            struct generator generator = generator_for(seed, 0, parameter->name);
            values[i] =
                parameter
                    ->among[(next_bits(&generator) / 2 + (uint64_t)round) % parameter->among_count];
            continue;
        }
        struct generator generator = generator_for(seed, round, parameter->name);
        values[i] = parameter->is_real
                        ? generator_real(&generator, parameter->low, parameter->high)
                        : draw_whole(parameter, &generator, round, rubric->rounds, values, i);
    }
}
