// Kernels as people write them. test_sizes.py has the sizes that each is for, and its result.
#define TILE 8
#define RADIUS 1

kernel void twice(global float *y, int n)
{
    int i = get_global_id(0);
    if (i < n) y[i] *= 2;
}

kernel void saxpy(const uint n, float a, global const float *x, global float *y)
{
    const size_t i = get_global_id(0);
    if (i >= n) return;
    y[i] += a * x[i];
}

kernel void add(global const float *a, global const float *b, global float *c)
{
    c[get_global_id(0)] = a[get_global_id(0)] + b[get_global_id(0)];
}

kernel void reverse(global const float *a, global float *c, ulong n)
{
    c[n - 1 - get_global_id(0)] = a[get_global_id(0)];
}

kernel void steps(global const float *a, global float *c, int n)
{
    int i = get_group_id(0) * get_local_size(0) + get_local_id(0);
    if (i + 1 < n) c[i] = a[i + 1] - a[i];
}

kernel void strided(global const float *a, global float *c, int n)
{
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0)) c[i] = a[i] + 1;
}

kernel void middles(global const float *a, global float *c, int n)
{
    int i = (int)get_global_id(0);
    if (i < n) c[i] = a[3 * i + 1];
}

kernel void lanes(global const float4 *a, global float *c, int n)
{
    int i = get_global_id(0);
    if (i < n) c[i] = a[i].x + a[i].w;
}

kernel void fours(global const float *a, global float *c, int n)
{
    int i = get_global_id(0);
    if (4 * i < n) ((global float4 *)c)[i] = vload4(i, a) * 3;
}

kernel void bytes(global const uint *a, global int *c, int n)
{
    int i = get_global_id(0);
    if (i < n) c[i] = ((global const uchar *)a)[4 * i + 1];
}

kernel void chunks(global const float *a, global float *c, int n)
{
    int first = get_global_id(0) * TILE, end = min(first + TILE, n);
    for (int i = first; i < end; i++) c[i] = -a[i];
}

kernel void sums(global const float *a, global float *c, int n)
{
    local float s[256];
    int l = get_local_id(0), i = get_global_id(0);
    s[l] = i < n ? a[i] : 0;
    for (int step = 128; step > 0; step >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < step) s[l] += s[l + step];
    }
    if (l == 0) c[get_group_id(0)] = s[0];
}

kernel void pair_sums(global const float *a, global float *c, local float *s, uint n)
{
    uint l = get_local_id(0), size = get_local_size(0), i = get_group_id(0) * size * 2 + l;
    s[l] = (i < n ? a[i] : 0) + (i + size < n ? a[i + size] : 0);
    for (uint step = size / 2; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < step) s[l] += s[l + step];
    }
    if (l == 0) c[get_group_id(0)] = s[0];
}

kernel void total(global const float *c, global float *sum, int n)
{
    float all = 0;
    for (int i = 0; i < n; i++) all += c[i];
    *sum = all;
}

kernel void histogram(global const uchar *a, global int *c, int n)
{
    if (get_global_id(0) < n) atomic_inc(&c[a[get_global_id(0)]]);
}

kernel void pairs(global const float *a, global float *c, int n)
{
    int i = get_global_id(0);
    float all = 0;
    for (int j = 0; j < n; j++) all += fabs(a[j] - a[i]);
    c[i] = all;
}

kernel void gather(global const int *a, global const float *b, global float *c, int n)
{
    int i = get_global_id(0);
    if (i < n) c[i] = b[a[i]];
}

kernel void row_sums(global const float *a, global float *c, int rows, int columns)
{
    int row = get_global_id(0);
    if (row >= rows) return;
    global const float *p = a + row * columns;
    c[row] = 0;
    for (int k = 0; k < columns; k++) c[row] += *p++;
}

kernel void column_sums(global const float *a, global float *c, int w, int h)
{
    c[get_global_id(0)] = 0;
    for (int i = get_global_id(0); i < w * h; i += w) c[get_global_id(0)] += a[i];
}

kernel void unfolded(global const float *a, global float *c, int w, int h)
{
    int i = get_global_id(0), x = i % w, y = i / w;
    if (i < w * h) c[i] = a[y * w + (w - 1 - x)];
}

typedef struct { int n; float gain; } Options;

kernel void split(global const float *a, global float *c, Options options, int middle)
{
    int i = get_global_id(0);
    if (i >= options.n) return;
    if (i < middle) c[i] = -a[i];
    else c[i] = options.gain * a[i];
}

kernel void tested_whole(global const float *a, global float *c, int w, int h)
{
    int i = get_global_id(1) * w + get_global_id(0);
    if (i < w * h) c[i] = a[i] + get_global_id(1);
}

kernel void brighten(global float *m, int w, int h)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x < w && y < h) m[y * w + x] += y;
}

kernel void bare(global const float *a, global float *c)
{
    size_t at = get_global_id(1) * get_global_size(0) + get_global_id(0);
    c[at] = a[at] + get_global_id(1);
}

kernel void product(global const float *a, global const float *b, global float *c, int M, int N, int K)
{
    int row = get_global_id(1), column = get_global_id(0);
    if (row >= M || column >= N) return;
    float sum = 0;
    for (int k = 0; k < K; k++) sum += a[row * K + k] * b[k * N + column];
    c[row * N + column] = sum;
}

kernel void by_columns(int M, int N, int K, global const float *a, global const float *b, global float *c)
{
    const int row = get_global_id(0), column = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < K; k++) sum += a[k * M + row] * b[column * K + k];
    c[column * M + row] = sum;
}

kernel void tiled(global const float *a, global const float *b, global float *c, int M, int N, int K)
{
    local float left[TILE][TILE], right[TILE][TILE];
    int x = get_local_id(0), y = get_local_id(1);
    int row = get_group_id(1) * TILE + y, column = get_group_id(0) * TILE + x;
    float sum = 0;
    for (int t = 0; t < (K + TILE - 1) / TILE; t++) {
        left[y][x] = row < M && t * TILE + x < K ? a[row * K + t * TILE + x] : 0;
        right[y][x] = column < N && t * TILE + y < K ? b[(t * TILE + y) * N + column] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++) sum += left[y][k] * right[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < M && column < N) c[row * N + column] = sum;
}

kernel void whole_tiles(global const float *a, global const float *b, global float *c, int K, int N)
{
    local float left[TILE][TILE], right[TILE][TILE];
    int x = get_local_id(0), y = get_local_id(1), first = K * TILE * get_group_id(1);
    float sum = 0;
    for (int p = first, q = TILE * get_group_id(0); p <= first + K - 1; p += TILE, q += TILE * N) {
        left[y][x] = a[p + K * y + x];
        right[y][x] = b[q + N * y + x];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++) sum += left[y][k] * right[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[get_global_id(1) * get_global_size(0) + get_global_id(0)] = sum;
}

kernel void transpose(global const float *a, global float *c, int w, int h)
{
    local float tile[TILE][TILE + 1];
    int x = get_global_id(0), y = get_global_id(1);
    if (x < w && y < h) tile[get_local_id(1)][get_local_id(0)] = a[y * w + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    x = get_group_id(1) * TILE + get_local_id(0);
    y = get_group_id(0) * TILE + get_local_id(1);
    if (x < h && y < w) c[y * h + x] = tile[get_local_id(0)][get_local_id(1)];
}

float pixel(global const float *picture, int x, int y, int w, int h)
{
    return picture[clamp(y, 0, h - 1) * w + min(max(x, 0), w - 1)];
}

kernel void blur(global const float *a, global float *c, int2 size)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= size.x || at.y >= size.y) return;
    float sum = 0;
    for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++)
            sum += pixel(a, at.x + dx, at.y + dy, size.x, size.y);
    c[at.y * size.x + at.x] = sum;
}

kernel void convolve(global const float *a, constant float *b, global float *c, int w, int h, int k)
{
    int x = get_global_id(0), y = get_global_id(1), r = k / 2;
    if (x >= w || y >= h) return;
    float sum = 0;
    for (int i = -r; i <= r; i++) {
        for (int j = -r; j <= r; j++) {
            int row = y + i, column = x + j < 0 ? 0 : x + j >= w ? w - 1 : x + j;
            if (row < 0) row = 0;
            if (row > h - 1) row = h - 1;
            sum += a[row * w + column] * b[(i + r) * k + j + r];
        }
    }
    c[y * w + x] = sum;
}

kernel void inner(global const float *a, global float *c, int w, int h)
{
    int x = get_global_id(0), y = get_global_id(1), i = y * w + x;
    if (x > 0 && x < w - 1 && y > 0 && y < h - 1) c[i] = a[i - 1] + a[i + 1] + a[i - w] + a[i + w];
}

kernel void bordered(global const float *a, global float *c, int w, int h)
{
    int x = get_global_id(0), y = get_global_id(1), i = y * w + x;
    if (x == 0 || y == 0 || x == w - 1 || y == h - 1) c[i] = a[i];
    else c[i] = a[i - 1] + a[i + 1] + a[i - w] + a[i + w];
}

kernel void halve(global const float *a, global float *c, int w, int h)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x < w / 2 && y < h / 2) c[y * (w / 2) + x] = a[2 * y * w + 2 * x] + a[(2 * y + 1) * w + 2 * x + 1];
}

kernel void grey(global const uchar *a, global int *c, int w, int h)
{
    int x = get_global_id(0), y = get_global_id(1), i = mad24(y, w, x);
    if (x < w && y < h) c[i] = a[3 * i] + a[3 * i + 1] + a[3 * i + 2];
}

kernel void volume(global const float *a, global float *c, int nx, int ny, int nz)
{
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    if (x < nx && y < ny && z < nz) c[x + nx * (y + ny * z)] = a[((z + 1) % nz * ny + y) * nx + x];
}

kernel void shifted(read_only image2d_t a, write_only image2d_t c)
{
    const sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x < get_image_width(c) && at.y < get_image_height(c))
        write_imagef(c, at, read_imagef(a, edge, at + (int2)(1, 0)));
}

kernel void last_sum(global const float *c, global float *sum, int partials)
{
    local float s[256];
    int l = get_local_id(0);
    s[l] = l < partials ? c[l] : 0;
    for (int step = 128; step > 0; step >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < step) s[l] += s[l + step];
    }
    if (l == 0) *sum = s[0];
}

kernel void two_each(global const float *a, global float *c, int n)
{
    local float s[TILE];
    int l = get_local_id(0);
    s[l] = (l < n ? a[l] : 0) + (l + TILE < n ? a[l + TILE] : 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l == 0) for (int k = 0; k < TILE; k++) *c += s[k];
}

kernel void short_rows(global const float *a, global float *c, int w)
{
    local float s[32];
    int l = get_local_id(0), row = get_group_id(0);
    s[l] = l < w ? a[row * w + l] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l == 0) for (int k = 0; k < 32; k++) c[row] += s[k];
}

kernel void parts(global const float *a, global float *c, int n, int each)
{
    int first = get_global_id(0) * each, end = min(first + each, n);
    for (int i = first; i < end; i++) c[i] = -a[i];
}

kernel void counted_parts(global const float *a, global float *c, int n, int each)
{
    int first = get_global_id(0) * each, count = min(each, n - first);
    for (int k = 0; k < count; k++) c[first + k] = -a[first + k];
}

kernel void windows(global const float *a, global float *c, int n, int hop, int width)
{
    int i = get_global_id(0);
    for (int k = 0; i < n && k < width; k++) c[i] += a[i * hop + k];
}

kernel void upside_down(global const float *a, global float *c, int w, int h)
{
    int x = get_global_id(0), y = get_global_id(1);
    c[(h - 1 - y) * w + x] = a[y * w + x];
}

kernel void half_turn(global const float *a, global float *c, int w, int h)
{
    int x = get_global_id(0), y = get_global_id(1);
    c[y * w + x] = a[(h - 1 - y) * w + (w - 1 - x)];
}

kernel void planes(global const float *a, global float *c, int w, int h)
{
    int x = get_global_id(0), y = get_global_id(1), i = y * w + x;
    if (x < w && y < h) c[i] = a[y * w + min(x + 1, w - 1)] + a[w * h + i] + a[2 * w * h + i];
}
