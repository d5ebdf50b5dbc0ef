// The functions that kernels have and C++ lacks.
#include "blockcl.hpp"

#include <cmath>

namespace bcl
{

float rsqrt(float value)
{
    return 1 / std::sqrt(value);
}

double rsqrt(double value)
{
    return 1 / std::sqrt(value);
}

// SplitMix64.
static unsigned long long random_bits(int seed, long long draw)
{
    unsigned long long z = static_cast<unsigned>(seed);
    z = ((z << 32) + draw + 1) * 0x9E3779B97F4A7C15ULL;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL;
    return z ^ (z >> 31);
}

int random_int(int seed, long long draw, int low, int high)
{
    unsigned long long choices = abs(static_cast<long long>(high) - low) + 1;
    return int(min(low, high) + static_cast<long long>(random_bits(seed, draw) % choices));
}

float random_float(int seed, long long draw, float low, float high)
{
    float fraction = float(random_bits(seed, draw) >> 40) * 0x1p-24F;
    return std::fma(fraction, high - low, low);
}

} // namespace bcl
