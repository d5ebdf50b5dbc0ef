barrier(CLK_LOCAL_MEM_FENCE);
{{Total}} own = tile[me][0];
#pragma unroll
for (int k = 1; k < EACH; k++)
    own = {{combine}}(own, tile[me][k]);
{{> patterns/before.cl}}
#pragma unroll
for (int k = 0; k < EACH; k++) {
    {{Total}} next = {{combine}}(before, tile[me][k]);
    tile[me][k] = INCLUSIVE ? next : before;
    before = next;
}
barrier(CLK_LOCAL_MEM_FENCE);
