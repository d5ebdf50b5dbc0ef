// The functions that kernels have and C++ lacks.
#include "blockcl.hpp"

#include <algorithm>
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

#include "random_bits.inc"
#include "random_float.inc"
#include "random_int.inc"

} // namespace bcl
