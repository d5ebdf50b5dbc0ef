{{! runtime/common/random_bits.inc is the host's. OpenCL C has no long long, and C++'s long may have
    32 bits, so the two cannot be one text. tests/run/test_common_rules.py holds them together. }}
// SplitMix64. Each seed and draw gives its own bits, so work-items share no state.
ulong random_bits(int seed, long draw)
{
    ulong z = (((ulong)(uint)seed << 32) + (ulong)draw + 1) * 0x9E3779B97F4A7C15UL;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9UL;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBUL;
    return z ^ (z >> 31);
}
