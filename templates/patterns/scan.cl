// Three launches, so that no group waits for another: the total of each tile, the total before
// each tile, and then the running totals within it.
{{kernel totals_on_gpu}}(__global {{Total}} *totals, int count)
{
    enum { GROUP = {{group_size}}, EACH = {{each}} };
    __local {{Total}} tile[GROUP][EACH + 1], sums[GROUP], runs[GROUP / 16];
    {{> patterns/load_tile.cl}}
    barrier(CLK_LOCAL_MEM_FENCE);
    {{Total}} own = tile[me][0];
    #pragma unroll
    for (int k = 1; k < EACH; k++)
        own = {{combine}}(own, tile[me][k]);
    {{Total}} before = start;
    {{> patterns/before.cl}}
    if (me == GROUP - 1)
        totals[get_group_id(0)] = {{combine}}(before, own);
}

{{> patterns/offsets.cl}}

{{kernel on_gpu}}(__global const {{Total}} *totals, int count)
{
    enum { GROUP = {{group_size}}, EACH = {{each}}, INCLUSIVE = {{#if is_exclusive}}0{{else}}1{{/if}} };
    __local {{Total}} tile[GROUP][EACH + 1], sums[GROUP], runs[GROUP / 16];
    {{> patterns/load_tile.cl}}
    {{Total}} before = totals[get_group_id(0)];
    {{> patterns/scan_tile.cl}}
    #pragma unroll
    for (int k = 0; k < EACH; k++) {
        int j = k * GROUP + me;
        if (first + j < count)
            {{target}}[first + j] = tile[j / EACH][j % EACH];
    }
}

// On a CPU each step waits for the last, so a work-item runs through four stretches at once.
{{kernel totals_on_cpu}}(__global {{Total}} *totals, int count, int stretch)
{
    enum { WAYS = {{scan_ways}} };
    int first = get_global_id(0) * WAYS * stretch;
    {{Total}} running[WAYS];
    for (int way = 0; way < WAYS; way++)
        running[way] = {{start}};
    for (int k = 0; k < min(stretch, count - first); k++) {
        #pragma unroll
        for (int way = 0; way < WAYS; way++) {
            int i = first + way * stretch + k;
            if (i < count)
                running[way] = {{combine}}(running[way], {{element}}(i));
        }
    }
    for (int way = 0; way < WAYS; way++)
        totals[get_global_id(0) * WAYS + way] = running[way];
}

{{kernel on_cpu}}(__global const {{Total}} *totals, int count, int stretch)
{
    enum { WAYS = {{scan_ways}} };
    int first = get_global_id(0) * WAYS * stretch;
    {{Total}} running[WAYS];
    for (int way = 0; way < WAYS; way++)
        running[way] = totals[get_global_id(0) * WAYS + way];
    for (int k = 0; k < min(stretch, count - first); k++) {
        #pragma unroll
        for (int way = 0; way < WAYS; way++) {
            int i = first + way * stretch + k;
            if (i < count) {
                {{Total}} next = {{combine}}(running[way], {{element}}(i));
                {{target}}[i] = {{#if is_exclusive}}running[way]{{else}}next{{/if}};
                running[way] = next;
            }
        }
    }
}
