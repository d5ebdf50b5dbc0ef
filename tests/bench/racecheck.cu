// The kernels of two examples as CUDA, for timing under compute-sanitizer. bench/checks.py puts
// their exports beside this file. Usage: racecheck SIDE LENGTH; it prints each kernel's time in ms.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define __kernel __global__
#define __global
#define get_local_id(d) (d ? threadIdx.y : threadIdx.x)
#define get_group_id(d) (d ? blockIdx.y : blockIdx.x)
#define get_global_id(d) (get_group_id(d) * (d ? blockDim.y : blockDim.x) + get_local_id(d))
#define barrier(fences) __syncthreads()

#define __local __shared__
#include "matmul_tiled/kernel.cl"
#undef __local
#undef __kernel
#define __local
#define __kernel __device__
#include "reduction/kernel.cl"

constexpr int group = 64;

__global__ void reduce(const float *values, float *partial, int length)
{
    __shared__ float scratch[group];
    sum_groups(values, partial, scratch, length, group);
}

static float *ones(size_t count)
{
    float *memory = nullptr;
    cudaMalloc(&memory, count * sizeof(float));
    cudaMemcpy(memory, std::vector<float>(count, 1).data(), count * sizeof(float), cudaMemcpyDefault);
    return memory;
}

// Times the second launch, and checks the first element of its result.
template <class Launch> static void time(Launch launch, const float *result, float expected)
{
    cudaEvent_t start, end;
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    launch();
    cudaEventRecord(start);
    launch();
    cudaEventRecord(end);
    float first = 0, ms = 0;
    if (cudaMemcpy(&first, result, sizeof first, cudaMemcpyDefault) != cudaSuccess ||
        first != expected || cudaEventElapsedTime(&ms, start, end) != cudaSuccess)
        std::exit(EXIT_FAILURE);
    std::printf("ms %f\n", ms);
}

int main(int, char **argv)
{
    int n = std::atoi(argv[1]), length = std::atoi(argv[2]);
    float *a = ones(n * n), *b = ones(n * n), *c = ones(n * n);
    dim3 tiles(n / TILE, n / TILE), tile(TILE, TILE);
    time([&] { matmul_tiled<<<tiles, tile>>>(a, b, c, n, n, n, n, n, n); }, c, n);
    float *values = ones(length), *partial = ones(length / group);
    time([&] { reduce<<<length / group, group>>>(values, partial, length); }, partial, group);
}
