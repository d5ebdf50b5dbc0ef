// Each work-item learns the total of those before it: first in its run of 16, then of the runs.
sums[me] = own;
barrier(CLK_LOCAL_MEM_FENCE);
if (me < GROUP / 16) {
    {{Total}} run = start;
    #pragma unroll
    for (int k = 0; k < 16; k++) {
        {{Total}} next = {{combine}}(run, sums[me * 16 + k]);
        sums[me * 16 + k] = run;
        run = next;
    }
    runs[me] = run;
}
barrier(CLK_LOCAL_MEM_FENCE);
for (int r = 0; r < me / 16; r++)
    before = {{combine}}(before, runs[r]);
before = {{combine}}(before, sums[me]);
