// On a GPU: a tile turns in local memory, so that reads and writes both go along rows. Its spare
// column keeps the rows in different banks.
@kernel(on_gpu, int rows, int columns)
{
    enum { SIDE = @side, STEP = 256 / SIDE };
    __local @Element tile[SIDE][SIDE + 1];
    int x = get_local_id(0) % SIDE, y = get_local_id(0) / SIDE;
    int across = (columns + SIDE - 1) / SIDE;
    int top = get_group_id(0) / across * SIDE, left = get_group_id(0) % across * SIDE;
    #pragma unroll
    for (int k = 0; k < SIDE; k += STEP) {
        if (top + y + k < rows && left + x < columns)
            tile[y + k][x] = @source[(top + y + k) * columns + left + x];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    #pragma unroll
    for (int k = 0; k < SIDE; k += STEP) {
        if (left + y + k < columns && top + x < rows)
            @target[(left + y + k) * rows + top + x] = tile[x][y + k];
    }
}

// On a CPU: each work-item turns a tile that fits in the nearest cache.
@kernel(on_cpu, int rows, int columns)
{
    enum { SIDE = 32 };
    @Element tile[SIDE][SIDE];
    int top = get_global_id(1) * SIDE, left = get_global_id(0) * SIDE;
    int height = min(rows - top, (int)SIDE), width = min(columns - left, (int)SIDE);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            tile[x][y] = @source[(top + y) * columns + left + x];
    }
    for (int x = 0; x < width; x++) {
        for (int y = 0; y < height; y++)
            @target[(left + x) * rows + top + y] = tile[x][y];
    }
}
