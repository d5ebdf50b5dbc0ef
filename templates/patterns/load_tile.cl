// Neighbours read neighbouring elements, and then each takes a row. The spare column keeps the
// rows in different banks of local memory.
int me = get_local_id(0);
int first = get_group_id(0) * GROUP * EACH;
const {{Total}} start = {{start}};
#pragma unroll
for (int k = 0; k < EACH; k++) {
    int j = k * GROUP + me;
    tile[j / EACH][j % EACH] = first + j < count ? {{element}}(first + j) : start;
}
