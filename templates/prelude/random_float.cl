// A fraction from low to high. fma rounds once, so every device gives the same value.
float random_float(int seed, long draw, float low, float high)
{
    float fraction = (float)(random_bits(seed, draw) >> 40) * 0x1p-24f;
    return fma(fraction, high - low, low);
}
