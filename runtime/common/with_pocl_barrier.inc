// PoCL 5 can crash on a barrier at the end of a loop, unless a branch comes before it.
std::string with_pocl_barrier(long version, const std::string &source)
{
    const char *replacement = R"(
__attribute__((always_inline)) void bcl_barrier(cl_mem_fence_flags bcl_flags) {
    volatile int bcl_never = 0;
    if (bcl_never)
        bcl_never = 0;
    barrier(bcl_flags); }
#undef barrier
#define barrier bcl_barrier
#line 1
)";
    return version == 5 && source.find("barrier") != source.npos ? replacement + source : source;
}
