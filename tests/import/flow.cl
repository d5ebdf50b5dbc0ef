// Control flow, and side effects inside expressions.
#define SWAP(a, b) do { int kept = a; a = b; b = kept; } while (0)
#define STEPS 5

int classify(int value);
int bump(int *counter) { return ++*counter; }
void note(global int *slot, int value)
{
    if (value < 0)
        return;
    *slot += value;
}

int first_square(int least)
{
    for (int root = 0;; root++)
        if (root * root >= least)
            return root;
}

kernel void flow(global const int *in, global int *out, int n)
{
    size_t id = get_global_id(0);
    int i, j, k = 0, x = in[id], y = in[id + 1];
    out += id * 64;

    *out++ = classify(x % 7);
    *out++ = x > 0 && bump(&k) > 0;
    *out++ = y > 0 || bump(&k) > 1;
    x < y && bump(&k);
    x & 1 ? k++ : (k -= 2);
    *out++ = k;
    *out++ = (k = x / 3, k % 5);
    *out++ = j = y / -7;
    out[0] = j--;
    out[1] = --j;
    out += 2;
    SWAP(x, y);

    for (i = 0; i < STEPS; i++)
        for (j = i; j >= 0; j -= 2)
            k += i * j;
    *out++ = j;
    for (i = 10; i > 0; i >>= 1)
        k ^= i;
    for (int a = 0, b = 9; a < b; a++, b--) {
        if ((a + x) % 2)
            continue;
        k += a * b;
    }
    int limit = 6;
    for (int a = 0; a < limit; a++)
        limit -= a & 1;
    for (uint a = 3; a < 100; a--)
        k += a;
    for (float t = 0; t < 1; t += 0.3)
        k++;
    for (char c = 0; c < 5; ++c) {
        if (c == 1)
            c++;
        k += c;
    }
#pragma unroll 2
    for (int a = 0; a < 4; ++a)
        k += a << a;
    *out++ = k + limit;

    while (x-- > 90)
        k++;
    do {
        if (y % 3 == 0)
            continue;
        if (y % 11 == 0)
            break;
        k += y;
    } while (++y % 5);
    {
        int k = 3;
        *out++ = k;
    }
    for (int a = 0; a < 6; a++) {
        switch ((a + x) & 7) {
        case 0:
            continue;
        case 1: {
            int twice = 2 * a;
            if (twice > 4)
                break;
            k += twice;
        }
        case STEPS:
            k *= 2;
            break;
        }
        k++;
    }
    if (!x)
        k = 1;
    else if (!(x & 2))
        k += n;
    else {
        bool odd = x & 1;
        k += odd + (x > y) * 3;
    }
    note(out++, k);
    *out = first_square(y);
}

int classify(int value)
{
    int score = 0;
    switch (value) {
    case -1:
    case 1:
        score += 1;
    default:
        score += 10;
    case 2:
        score += 100;
        break;
    case 3:
        return -3;
    }
    return score;
}

kernel void twice(global const int *in, global int *out)
{
    flow(in, out, 2);
}
