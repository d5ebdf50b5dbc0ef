// Both matrices are first copied into panels: `width` rows of the left one, or columns of the right
// one, step by step along their shared side. Zeros fill them up, so any size runs at full speed.
{{#if is_custom}}
// The formula may not work on zeros, so the last row and column stand in for those past the edge.
{{/if}}
{{kernel pack_left}}(__global {{Total}} *panels, int rows, int depth)
{
    enum { EACH = 16 };
    int width = get_global_size(0);
    int row = get_global_id(2) * width + get_global_id(0);
{{#if is_custom}}
    row = min(row, rows - 1);
{{/if}}
    size_t first = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * EACH;
    {{Total}} values[EACH];
    #pragma unroll
    for (int k = 0; k < EACH; k++) {
        int step = get_global_id(1) * EACH + k;
        values[k] = row < rows && step < depth ? {{source}}[row * depth + step] : 0;
    }
    #pragma unroll
    for (int k = 0; k < EACH; k++)
        panels[(first + k) * width + get_global_id(0)] = values[k];
}

{{kernel pack_right}}(__global {{Total}} *panels, int columns, int depth)
{
    int width = get_global_size(0);
    int column = get_global_id(2) * width + get_global_id(0);
{{#if is_custom}}
    column = min(column, columns - 1);
{{/if}}
    int step = get_global_id(1);
    panels[(get_global_id(2) * get_global_size(1) + step) * width + get_global_id(0)] =
        column < columns && step < depth ? {{second_source}}[step * columns + column] : 0;
}

// On a GPU: a group makes SIDE × SIDE results, and each work-item keeps 8 × 8 of them in registers.
// While it works on one slice of the panels in local memory, the next is on its way.
{{kernel on_gpu}}(__global const {{Four}} *left, __global const {{Four}} *right, int rows, int columns, int depth)
{
    enum { SIDE = {{group_size}} == 256 ? 128 : 64, GROUP = SIDE * SIDE / 64, FOURS = SIDE / 4 };
    enum { STEPS = sizeof({{Total}}) > 4 ? 8 : 16, LOADS = STEPS * FOURS / GROUP, RUNS = SIDE / 64 };
    __local {{Four}} left_slice[2][STEPS * FOURS], right_slice[2][STEPS * FOURS];
    int me = get_local_id(0);
    // Each run of 32 work-items is 4 high and 8 wide, which needs the fewest loads.
    int x = me % 8 + me / 32 % RUNS * 8, y = me / 8 % 4 + me / (32 * RUNS) * 4;
    int across = (columns + (SIDE - 1)) / SIDE;
    int top = get_group_id(0) / across, side = get_group_id(0) % across;
    int padded = (depth + 15) / 16 * 16;
    left += (size_t)top * padded * FOURS + me;
    right += (size_t)side * padded * FOURS + me;

    {{Total}} totals[8][8];
    #pragma unroll
    for (int i = 0; i < 64; i++)
        totals[i / 8][i % 8] = {{start}};
    #pragma unroll
    for (int k = 0; k < LOADS; k++) {
        left_slice[0][k * GROUP + me] = left[k * GROUP];
        right_slice[0][k * GROUP + me] = right[k * GROUP];
    }
    for (int first = 0, now = 0; first < depth; first += STEPS, now = 1 - now) {
        barrier(CLK_LOCAL_MEM_FENCE);
        left += STEPS * FOURS;
        right += STEPS * FOURS;
        {{Four}} next_left[LOADS], next_right[LOADS];
        #pragma unroll
        for (int k = 0; k < LOADS; k++) {
            next_left[k] = left[k * GROUP];
            next_right[k] = right[k * GROUP];
        }
{{#if is_custom}}
        for (int step = 0; step < min(depth - first, (int)STEPS); step++) {
{{else}}
        #pragma unroll
        for (int step = 0; step < STEPS; step++) {
{{/if}}
            int at = step * FOURS;
            {{Four}} p = left_slice[now][at + y], q = left_slice[now][at + y + FOURS / 2];
            {{Four}} r = right_slice[now][at + x], s = right_slice[now][at + x + FOURS / 2];
            {{Total}} a[8] = {p.x, p.y, p.z, p.w, q.x, q.y, q.z, q.w};
            {{Total}} b[8] = {r.x, r.y, r.z, r.w, s.x, s.y, s.z, s.w};
            #pragma unroll
            for (int i = 0; i < 64; i++)
                totals[i / 8][i % 8] = {{formula}}(totals[i / 8][i % 8], a[i / 8], b[i % 8]);
        }
        #pragma unroll
        for (int k = 0; k < LOADS; k++) {
            left_slice[1 - now][k * GROUP + me] = next_left[k];
            right_slice[1 - now][k * GROUP + me] = next_right[k];
        }
    }
    #pragma unroll
    for (int i = 0; i < 64; i++) {
        int row = top * SIDE + i / 32 * (SIDE / 2) + y * 4 + i / 8 % 4;
        int column = side * SIDE + i % 8 / 4 * (SIDE / 2) + x * 4 + i % 4;
        if (row < rows && column < columns)
            {{target}}[row * columns + column] = totals[i / 8][i % 8];
    }
}

// On a CPU: a work-item makes 6 × 64 results, as many at a time as its registers hold.
{{kernel on_cpu}}(__global const {{Total}} *left, __global const {{Sixteen}} *right, int rows, int columns, int depth)
{
#ifdef __AVX512F__
    enum { HEIGHT = {{cpu_height}}, VECTORS = sizeof({{Total}}) > 4 ? 2 : 4 };
#else
    enum { HEIGHT = {{cpu_height}}, VECTORS = 1 };
#endif
    int top = get_global_id(0) * HEIGHT;
    int padded = (depth + 15) / 16 * 16;
    left += get_global_id(0) * padded * HEIGHT;
    right += get_global_id(1) * padded * 4;
    for (int part = 0; part < 4; part += VECTORS) {
        union {
            {{Sixteen}} vectors[VECTORS];
            {{Total}} lanes[VECTORS * 16];
        } totals[HEIGHT];
        #pragma unroll
        for (int i = 0; i < HEIGHT * VECTORS; i++)
            totals[i / VECTORS].vectors[i % VECTORS] = {{start}};
{{#if is_custom}}
        for (int step = 0; step < depth; step++) {
            __global const {{Total}} *b = (__global const {{Total}} *)&right[step * 4 + part];
            for (int y = 0; y < HEIGHT; y++) {
                {{Total}} a = left[step * HEIGHT + y];
                for (int x = 0; x < VECTORS * 16; x++)
                    totals[y].lanes[x] = {{formula}}(totals[y].lanes[x], a, b[x]);
            }
        }
{{else}}
        {{Sixteen}} sums[HEIGHT][VECTORS] = {0};
        for (int step = 0; step < depth; step++) {
            #pragma unroll
            for (int i = 0; i < HEIGHT * VECTORS; i++) {
                int y = i / VECTORS, v = i % VECTORS;
                sums[y][v] += left[step * HEIGHT + y] * right[step * 4 + part + v];
            }
        }
        #pragma unroll
        for (int i = 0; i < HEIGHT * VECTORS; i++)
            totals[i / VECTORS].vectors[i % VECTORS] = sums[i / VECTORS][i % VECTORS];
{{/if}}
        int first = get_global_id(1) * 64 + part * 16;
        for (int y = 0; y < min(rows - top, (int)HEIGHT); y++) {
            for (int x = 0; x < min(columns - first, VECTORS * 16); x++)
                {{target}}[(top + y) * columns + first + x] = totals[y].lanes[x];
        }
    }
}
