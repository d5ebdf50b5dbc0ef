// Each group turns a row of totals into the totals before each. One more entry gets that of all.
{{kernel offsets}}(__global {{Total}} *totals, int count)
{
    enum { GROUP = {{group_size}}, EACH = {{each}}, INCLUSIVE = 0 };
    __local {{Total}} tile[GROUP][EACH + 1], sums[GROUP], runs[GROUP / 16];
    __global {{Total}} *row = totals + get_group_id(0) * (count + 1);
    int me = get_local_id(0);
    const {{Total}} start = {{start}};
    {{Total}} earlier = start;
    for (int first = 0; first <= count; first += GROUP * EACH) {
        #pragma unroll
        for (int k = 0; k < EACH; k++) {
            int j = k * GROUP + me;
            tile[j / EACH][j % EACH] = first + j < count ? row[first + j] : start;
        }
        {{Total}} before = earlier;
        {{> patterns/scan_tile.cl}}
        for (int r = 0; r < GROUP / 16; r++)
            earlier = {{combine}}(earlier, runs[r]);
        for (int j = me; j < GROUP * EACH && first + j <= count; j += GROUP)
            row[first + j] = tile[j / EACH][j % EACH];
    }
}

// The same by one work-item, for a short row.
{{kernel short_offsets}}(__global {{Total}} *totals, int count)
{
    __global {{Total}} *row = totals + get_global_id(0) * (count + 1);
    {{Total}} before = {{start}};
    for (int i = 0; i < count; i++) {
        {{Total}} next = {{combine}}(before, row[i]);
        row[i] = before;
        before = next;
    }
    row[count] = before;
}
