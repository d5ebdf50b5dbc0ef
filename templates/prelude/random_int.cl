// A whole number from low to high, both included.
int random_int(int seed, long draw, int low, int high)
{
    ulong choices = abs((long)high - low) + 1;
    return (int)(min(low, high) + (long)(random_bits(seed, draw) % choices));
}
