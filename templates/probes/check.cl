// The probes of a checked run. Word 0 counts the work-items that have started. After it each site
// has an entry, which runtime/launcher/check.cpp reads.
void bcl_note(__global uint *probe, int site, long a, long b)
{
    __global uint *entry = probe + 16 * (site + 1);
    if (atomic_cmpxchg(entry + 1, 0, 1) == 0) {
        __global long *facts = (__global long *)(entry + 2);
        for (int d = 0; d < 3; d++)
            facts[d] = get_global_id(d);
        facts[3] = a;
        facts[4] = b;
    }
    atomic_inc(entry);
}

// Only the first work-item tells where its arrays are.
#define BCL_BEGIN const bool bcl_is_first = atomic_inc(bcl_probe) == 0;
#define BCL_AT(probe, site, address) (bcl_is_first ? bcl_note(probe, site, (size_t)address, 0) : (void)0)
#define bcl_at_global(probe, site, address, read, written) BCL_AT(probe, site, address)
#define bcl_at_local bcl_at_global
#define bcl_at_constant bcl_at_global

#define BCL_HELPER(T, name, ...) T name(__global uint *probe, int site, __VA_ARGS__)
#define BCL_TEST(is_wrong, a, b) if (is_wrong) bcl_note(probe, site, a, b)
#define BCL_IS_SIGNED(T) ((T)-1 < 0)
#define BCL_LOWEST(T) ((T)(1UL << (8 * sizeof(T) - 1)))
#define BCL_CANNOT_DIVIDE(T) (b == 0 || (BCL_IS_SIGNED(T) && b == (T)-1 && a == BCL_LOWEST(T)))

#define BCL_index(T, name) \
    BCL_HELPER(T, name, T index, int size) { BCL_TEST((ulong)index >= size, index, size); return index; }
#define BCL_add(T, name) \
    BCL_HELPER(T, name, T a, T b) { T r = (u##T)a + b; BCL_TEST(((a ^ r) & (b ^ r)) < 0, a, b); return r; }
#define BCL_subtract(T, name) \
    BCL_HELPER(T, name, T a, T b) { T r = (u##T)a - b; BCL_TEST(((a ^ b) & (a ^ r)) < 0, a, b); return r; }
#define BCL_multiply(T, name) \
    BCL_HELPER(T, name, T a, T b) { \
        T r = (u##T)a * b; \
        BCL_TEST(sizeof(T) == 4 ? (long)a * b != r : a == -1 ? b == BCL_LOWEST(T) : a != 0 && r / a != b, a, b); \
        return r; \
    }
#define BCL_negate(T, name) \
    BCL_HELPER(T, name, T a) { BCL_TEST(a == BCL_LOWEST(T), a, 0); return 0 - (u##T)a; }
#define BCL_divide(T, name) \
    BCL_HELPER(T, name, T a, T b) { site += b == 0; BCL_TEST(BCL_CANNOT_DIVIDE(T), a, b); else return a / b; return 0; }
#define BCL_remainder(T, name) \
    BCL_HELPER(T, name, T a, T b) { site += b == 0; BCL_TEST(BCL_CANNOT_DIVIDE(T), a, b); else return a % b; return 0; }
#define BCL_divisor(T, name) \
    BCL_HELPER(T, name, T b) { BCL_TEST(any(b == (T)0), 0, 0); else return b; return (T)1; }
{{#if needs_second_results}}

{{> probes/second_results.cl}}
{{/if}}
