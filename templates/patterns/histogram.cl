{{kernel clear}}(int bins)
{
    if ((int)get_global_id(0) < bins)
        {{target}}[get_global_id(0)] = 0;
}

// On a GPU: each group counts its stretch in local memory, if the bins fit there.
{{kernel on_gpu}}(int bins, int count, int stretch)
{
    enum { GROUP = {{group_size}}, ROOM = 4096 };
    __local int counts[ROOM];
    int me = get_local_id(0);
    int near = min(bins, (int)ROOM);
    for (int bin = me; bin < near; bin += GROUP)
        counts[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int end = min((int)(get_group_id(0) + 1) * stretch, count);
    for (int i = get_group_id(0) * stretch + me; i < end; i += GROUP) {
        ulong bin = {{formula}}({{element}}(i)); // so a negative one is past the end
        if (bin < (ulong)near)
            atomic_inc(&counts[bin]);
        else if (bin < (ulong)bins)
            atomic_inc(&{{target}}[bin]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int bin = me; bin < near; bin += GROUP) {
        if (counts[bin] > 0)
            atomic_add(&{{target}}[bin], counts[bin]);
    }
}

// On a CPU: each work-item has counts of its own, which need no atomics.
{{kernel on_cpu}}(int bins, int count, int stretch)
{
    enum { ROOM = 4096 };
    int counts[ROOM];
    int near = min(bins, (int)ROOM);
    for (int bin = 0; bin < near; bin++)
        counts[bin] = 0;
    int first = get_global_id(0) * stretch;
    for (int i = first; i < min(first + stretch, count); i++) {
        ulong bin = {{formula}}({{element}}(i)); // so a negative one is past the end
        if (bin < (ulong)near)
            counts[bin]++;
        else if (bin < (ulong)bins)
            atomic_inc(&{{target}}[bin]);
    }
    for (int bin = 0; bin < near; bin++) {
        if (counts[bin] > 0)
            atomic_add(&{{target}}[bin], counts[bin]);
    }
}
