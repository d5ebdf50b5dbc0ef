// Three launches: how many each tile keeps, how many are kept before it, and then the move.
{{kernel totals_on_gpu}}(__global int *totals, int count)
{
    enum { GROUP = {{group_size}}, EACH = {{each}} };
    __local int sums[GROUP];
    int me = get_local_id(0);
    int total = 0;
    #pragma unroll
    for (int k = 0; k < EACH; k++) {
        int i = (get_group_id(0) * EACH + k) * GROUP + me;
        total += i < count && {{formula}}({{element}}(i));
    }
    {{> patterns/halving.cl}}
    if (me == 0)
        totals[get_group_id(0)] = total;
}

{{> patterns/offsets.cl}}

{{kernel on_gpu}}(__global const int *totals, int count)
{
    enum { GROUP = {{group_size}}, EACH = {{each}}, INCLUSIVE = 0 };
    __local int tile[GROUP][EACH + 1], sums[GROUP], runs[GROUP / 16];
    int me = get_local_id(0);
    int first = get_group_id(0) * GROUP * EACH;
    const int start = 0;
    int kept = 0; // a bit for each of this work-item's elements
    #pragma unroll
    for (int k = 0; k < EACH; k++) {
        int j = k * GROUP + me;
        int is_kept = first + j < count && {{formula}}({{element}}(first + j));
        tile[j / EACH][j % EACH] = is_kept;
        kept |= is_kept << k;
    }
    int before = totals[get_group_id(0)];
    {{> patterns/scan_tile.cl}}
    #pragma unroll
    for (int k = 0; k < EACH; k++) {
        int j = k * GROUP + me;
        if (kept >> k & 1)
            {{target}}[tile[j / EACH][j % EACH]] = {{element}}(first + j);
    }
    if (get_global_id(0) == 0)
        {{second_target}}[0] = totals[get_num_groups(0)];
}

// On a CPU, a work-item takes a stretch in place of a group's tile.
{{kernel totals_on_cpu}}(__global int *totals, int count, int stretch)
{
    int first = get_global_id(0) * stretch;
    int total = 0;
    for (int i = first; i < min(first + stretch, count); i++)
        total += {{formula}}({{element}}(i));
    totals[get_global_id(0)] = total;
}

{{kernel on_cpu}}(__global const int *totals, int count, int stretch)
{
    int place = totals[get_global_id(0)];
    int end = totals[get_global_id(0) + 1];
    // With no branch to guess: an element that is not kept is overwritten by the next.
    for (int i = get_global_id(0) * stretch; place < end && i < count; i++) {
        {{target}}[place] = {{element}}(i);
        place += {{formula}}({{element}}(i));
    }
    if (get_global_id(0) == 0)
        {{second_target}}[0] = totals[get_global_size(0)];
}
