// In each round, the lower half takes in the upper half.
for (int reach = GROUP / 2; reach > 0; reach /= 2) {
    sums[me] = total;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < reach)
        total = {{combine}}(total, sums[me + reach]);
    barrier(CLK_LOCAL_MEM_FENCE);
}
