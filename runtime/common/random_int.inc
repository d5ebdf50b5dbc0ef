int random_int(int seed, long long draw, int low, int high)
{
    long long first = std::min(low, high), last = std::max(low, high);
    return int(first + (long long)(random_bits(seed, draw) % (last - first + 1)));
}
