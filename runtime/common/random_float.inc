float random_float(int seed, long long draw, float low, float high)
{
    return std::fma(float(random_bits(seed, draw) >> 40) * 0x1p-24F, high - low, low);
}
