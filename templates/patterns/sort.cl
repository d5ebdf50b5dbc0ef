// A radix sort: each pass orders the elements by one digit of their keys, from the lowest, and
// keeps equal ones in order. A pass counts each tile's digits, adds up the counts, and moves.

// Bits that are in the order of the keys.
{{Bits}} {{name}}_bits({{Key}} key)
{
    const {{Bits}} top = ({{Bits}})1 << (8 * sizeof key - 1);
{{#if has_real_keys}}
    {{Bits}} bits = as_{{Bits}}(key + 0); // which makes -0 into 0
    bits = bits & top ? ~bits : bits | top;
{{else}}
    {{Bits}} bits = ({{Bits}})key + (({{Key}})-1 < 0 ? top : 0);
{{/if}}
    return {{#if is_descending}}~{{/if}}bits;
}

// On a GPU a digit has 4 bits, so that each work-item can have counters of its own.
{{kernel totals_on_gpu}}(__global int *totals, int count, int shift)
{
    enum { GROUP = {{group_size}}, EACH = {{each_key}}, DIGITS = {{gpu_digits}}, WAYS = GROUP / DIGITS };
    __local int counts[DIGITS][WAYS + 1];
    int me = get_local_id(0);
    counts[me / WAYS][me % WAYS] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int digits[EACH];
    #pragma unroll
    for (int k = 0; k < EACH; k++) {
        int i = (get_group_id(0) * EACH + k) * GROUP + me;
        digits[k] = i < count ? {{name}}_bits({{formula}}({{source}}[i])) >> shift & (DIGITS - 1) : -1;
    }
    #pragma unroll
    for (int k = 0; k < EACH; k++) {
        if (digits[k] >= 0)
            atomic_inc(&counts[digits[k]][me % WAYS]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < DIGITS) {
        int total = 0;
        for (int k = 0; k < WAYS; k++)
            total += counts[me][k];
        totals[me * (get_num_groups(0) + 1) + get_group_id(0)] = total;
    }
}

{{> patterns/offsets.cl}}

// A group sorts its tile in local memory first, so that neighbours write neighbouring elements.
{{kernel on_gpu}}(__global const int *totals, int count, int shift)
{
    enum { GROUP = {{group_size}}, EACH = {{each_key}}, DIGITS = {{gpu_digits}}, WAYS = GROUP / DIGITS };
    __local {{Element}} tile[GROUP][EACH + (sizeof({{Element}}) <= 16)];
    __local ushort counts[GROUP][DIGITS + 2];
    __local int sums[GROUP], runs[GROUP / 16], offsets[DIGITS];
{{#if has_values}}
    __local ushort origins[GROUP * EACH];
{{/if}}
    int me = get_local_id(0);
    int first = get_group_id(0) * GROUP * EACH;
    int size = min(count - first, GROUP * EACH);
    #pragma unroll
    for (int k = 0; k < EACH; k++) {
        int j = k * GROUP + me;
        tile[j / EACH][j % EACH] = {{source}}[first + min(j, size - 1)];
    }
    #pragma unroll
    for (int digit = 0; digit < DIGITS; digit++)
        counts[me][digit] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    // Each work-item takes a row, and ranks its elements among those with the same digit. What
    // only fills up the last tile goes to its end.
    {{Element}} elements[EACH];
    int ranks[EACH]; // with the digit in the low bits
    #pragma unroll
    for (int k = 0; k < EACH; k++) {
        elements[k] = tile[me][k];
        int digit = {{name}}_bits({{formula}}(elements[k])) >> shift & (DIGITS - 1);
        digit = me * EACH + k < size ? digit : DIGITS - 1;
        ranks[k] = counts[me][digit]++ * DIGITS + digit;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // The counts become places in the tile: digit by digit, and within a digit row by row.
    const int start = 0;
    int own = 0, before = 0;
    #pragma unroll
    for (int k = 0; k < DIGITS; k++)
        own += counts[me % WAYS * DIGITS + k][me / WAYS];
    {{> patterns/before.cl}}
    if (me % WAYS == 0) {
        int row = get_num_groups(0) + 1;
        int offset = totals[me / WAYS * row + get_group_id(0)] - before;
        for (int lower = 0; lower < me / WAYS; lower++)
            offset += totals[lower * row + row - 1];
        offsets[me / WAYS] = offset;
    }
    #pragma unroll
    for (int k = 0; k < DIGITS; k++) {
        int next = before + counts[me % WAYS * DIGITS + k][me / WAYS];
        counts[me % WAYS * DIGITS + k][me / WAYS] = before;
        before = next;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    #pragma unroll
    for (int k = 0; k < EACH; k++) {
        uint place = counts[me][(uint)ranks[k] % DIGITS] + (uint)ranks[k] / DIGITS;
        tile[place / EACH][place % EACH] = elements[k];
{{#if has_values}}
        origins[place] = me * EACH + k;
{{/if}}
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    #pragma unroll
    for (int k = 0; k < EACH; k++) {
        int j = k * GROUP + me;
        if (j < size) {
            {{Element}} element = tile[j / EACH][j % EACH];
            int place = offsets[{{name}}_bits({{formula}}(element)) >> shift & (DIGITS - 1)] + j;
            {{target}}[place] = element;
{{#if has_values}}
            {{second_target}}[place] = {{second_source}}[first + origins[j]];
{{/if}}
        }
    }
}

// On a CPU a digit has 8 bits, and a work-item takes a stretch.
{{kernel totals_on_cpu}}(__global int *totals, int count, int shift, int stretch)
{
    enum { DIGITS = {{cpu_digits}} };
    int counts[DIGITS] = {0};
    int first = get_global_id(0) * stretch;
    for (int i = first; i < min(first + stretch, count); i++)
        counts[{{name}}_bits({{formula}}({{source}}[i])) >> shift & (DIGITS - 1)]++;
    for (int digit = 0; digit < DIGITS; digit++)
        totals[digit * (get_global_size(0) + 1) + get_global_id(0)] = counts[digit];
}

{{kernel on_cpu}}(__global const int *totals, int count, int shift, int stretch)
{
    enum { DIGITS = {{cpu_digits}} };
    int places[DIGITS];
    int row = get_global_size(0) + 1;
    for (int digit = 0, lower = 0; digit < DIGITS; digit++) {
        places[digit] = lower + totals[digit * row + get_global_id(0)];
        lower += totals[digit * row + row - 1];
    }
    int first = get_global_id(0) * stretch;
    for (int i = first; i < min(first + stretch, count); i++) {
        int place = places[{{name}}_bits({{formula}}({{source}}[i])) >> shift & (DIGITS - 1)]++;
        {{target}}[place] = {{source}}[i];
{{#if has_values}}
        {{second_target}}[place] = {{second_source}}[i];
{{/if}}
    }
}
