// On a GPU: a tile turns in local memory, so that reads and writes both go along rows. Its spare
// column keeps the rows in different banks. Where the target's rows start in the middle of a
// sector of memory, each is written from up to 7 elements earlier, so the tile has more rows.
{{kernel on_gpu}}(int rows, int columns)
{
    enum { SIDE = {{side}}, STEP = {{group_size}} / SIDE, MORE = SIDE > {{smallest_side}} ? {{sector}} : 0 };
    __local {{Element}} tile[MORE + SIDE][SIDE + 1];
    int x = get_local_id(0) % SIDE, y = get_local_id(0) / SIDE;
    int more = rows % {{sector}} == 0 ? 0 : MORE;
    int down = (rows + more + SIDE - 1) / SIDE;
    int top = get_group_id(0) % down * SIDE, left = get_group_id(0) / down * SIDE;
    #pragma unroll
    for (int k = -MORE; k < SIDE; k += STEP) {
        int row = top + y + k;
        if (k >= -more && row >= 0 && row < rows && left + x < columns)
            tile[MORE + y + k][x] = {{source}}[row * columns + left + x];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    #pragma unroll
    for (int k = 0; k < SIDE; k += STEP) {
        uint start = (uint)(left + y + k) * rows;
        int at = MORE > 0 ? x - (int)(start % {{sector}}) : x;
        if (left + y + k < columns && top + at >= 0 && top + at < rows)
            {{target}}[start + top + at] = tile[MORE + at][y + k];
    }
}

// On a CPU: each work-item turns a tile that fits in the nearest cache.
{{kernel on_cpu}}(int rows, int columns)
{
    enum { SIDE = {{side}} };
    {{Element}} tile[SIDE][SIDE];
    int top = get_global_id(1) * SIDE, left = get_global_id(0) * SIDE;
    int height = min(rows - top, (int)SIDE), width = min(columns - left, (int)SIDE);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            tile[x][y] = {{source}}[(top + y) * columns + left + x];
    }
    for (int x = 0; x < width; x++) {
        for (int y = 0; y < height; y++)
            {{target}}[(left + x) * rows + top + y] = tile[x][y];
    }
}
