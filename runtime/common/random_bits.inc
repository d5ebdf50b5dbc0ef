// SplitMix64, as in the kernels.
unsigned long long random_bits(int seed, long long draw)
{
    unsigned long long z = (unsigned)seed;
    z = ((z << 32) + draw + 1) * 0x9E3779B97F4A7C15ULL;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL;
    return z ^ (z >> 31);
}
