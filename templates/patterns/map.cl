// On a GPU: each work-item loads four elements before it stores any, to keep memory busy.
{{kernel on_gpu}}(int count)
{
    enum { GROUP = {{group_size}}, EACH = {{map_each}} };
    int first = get_group_id(0) * GROUP * EACH + get_local_id(0);
    if (first + (EACH - 1) * GROUP < count) {
        {{Total}} results[EACH];
        #pragma unroll
        for (int k = 0; k < EACH; k++)
            results[k] = {{element}}(first + k * GROUP);
        #pragma unroll
        for (int k = 0; k < EACH; k++)
            {{target}}[first + k * GROUP] = results[k];
    } else {
        for (int i = first; i < count; i += GROUP)
            {{target}}[i] = {{element}}(i);
    }
}

// On a CPU: each work-item runs through a long stretch, which the compiler vectorises.
{{kernel on_cpu}}(int count, int stretch)
{
    int first = get_global_id(0) * stretch;
    int end = min(first + stretch, count);
    for (int i = first; i < end; i++)
        {{target}}[i] = {{element}}(i);
}
