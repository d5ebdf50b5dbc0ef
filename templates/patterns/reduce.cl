// On a GPU: each group takes a stretch, and its work-items read neighbouring elements.
{{kernel on_gpu}}(__global {{Total}} *totals, int count, int stretch)
{
    enum { GROUP = {{group_size}}, EACH = {{reduce_each}} };
    __local {{Total}} sums[GROUP];
    int me = get_local_id(0);
    int i = get_group_id(0) * stretch + me;
    int end = min((int)(get_group_id(0) + 1) * stretch, count);
    {{Total}} total = {{start}};
    for (; i + (EACH - 1) * GROUP < end; i += EACH * GROUP) {
        #pragma unroll
        for (int k = 0; k < EACH; k++)
            total = {{combine}}(total, {{element}}(i + k * GROUP));
    }
    for (; i < end; i += GROUP)
        total = {{combine}}(total, {{element}}(i));
    {{> patterns/halving.cl}}
    if (me == 0)
        totals[get_group_id(0)] = total;
}

// On a CPU: each work-item takes a stretch, and keeps a total for each lane of its vectors.
{{kernel on_cpu}}(__global {{Total}} *totals, int count, int stretch)
{
    enum { LANES = 16 };
    int i = get_global_id(0) * stretch;
    int end = min(i + stretch, count);
    {{Total}} total = {{start}};
    {{Total}} lanes[LANES];
    for (int k = 0; k < LANES; k++)
        lanes[k] = total;
    for (; i + LANES <= end; i += LANES) {
        #pragma unroll
        for (int k = 0; k < LANES; k++)
            lanes[k] = {{combine}}(lanes[k], {{element}}(i + k));
    }
    for (; i < end; i++)
        total = {{combine}}(total, {{element}}(i));
    for (int k = 0; k < LANES; k++)
        total = {{combine}}(total, lanes[k]);
    totals[get_global_id(0)] = total;
}

// Groups cannot wait for each other, so a second launch of one group joins their totals.
{{kernel finish}}(__global const {{Total}} *totals, int count)
{
    const int GROUP = get_local_size(0); // a CPU may allow fewer
    __local {{Total}} sums[{{group_size}}];
    int me = get_local_id(0);
    {{Total}} total = {{start}};
    for (int i = me; i < count; i += GROUP)
        total = {{combine}}(total, totals[i]);
    {{> patterns/halving.cl}}
    if (me == 0)
        {{target}}[0] = total;
}
