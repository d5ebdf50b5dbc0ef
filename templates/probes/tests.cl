
// Where an array or a variable lies, and where its shadows or its marks are.
typedef struct {
    size_t start;
    long bytes;
    int length, layers, rows, columns;
    int base; // its site plus 1, or 0
    int granule;
    __global const long *facts; // of an argument
    __global ulong *shadows;
    __global ulong *peeked; // the same for local memory, but some other group's if this has none
    uchar *marks; // of private memory: whether each granule is unset
    int *origin;  // of the news that last set a mark
} bcl_region;

enum { bcl_argument_facts = 16, bcl_facts_each = 8 };
enum { bcl_first_shadow = 4, bcl_window_start, bcl_shadow_count, bcl_window_size };

BCL_INLINE bcl_region bcl_make_region(int base, size_t start, long bytes, int granule, int layers,
                                      int rows, int columns)
{
    int length = layers * rows * columns;
    bcl_region region = {start, bytes * length, length, layers, rows, columns, base, granule, 0, 0, 0, 0, 0};
    return region;
}
#define bcl_variable(bcl_name, bcl_base, bcl_start, bcl_bytes, bcl_granule, bcl_l, bcl_r, bcl_c) \
    bcl_make_region(bcl_base, (size_t)(bcl_start), bcl_bytes, bcl_granule, bcl_l, bcl_r, bcl_c)
#define bcl_nowhere(bcl_name) bcl_make_region(0, 0, 0, 1, 1, 1, 1)
#define bcl_anywhere(bcl_name) bcl_make_region(0, 0, 0x7fffffffffffffffL, 1, 1, 1, 1)
#define bcl_sampler(bcl_name, bcl_flags) bcl_make_region(0, 0, 0, 1, 1, 1, bcl_flags)

BCL_INLINE bcl_region bcl_make_argument(bcl_state *item, int base, size_t start, long bytes,
                                        int granule, int position, bool is_local)
{
    __global const long *facts = item->facts + bcl_argument_facts + bcl_facts_each * position;
    bcl_region region = bcl_make_region(base, start, bytes, granule, facts[1], facts[2], facts[3]);
    region.facts = facts;
    region.peeked = (is_local ? item->group_shadows : item->shadows) + 2 * facts[bcl_first_shadow];
    region.shadows = item->is_watched && facts[bcl_first_shadow] >= 0 ? region.peeked : 0;
    return region;
}
#define bcl_argument(bcl_name, bcl_base, bcl_start, bcl_bytes, bcl_granule, bcl_at) \
    bcl_make_argument(bcl_name, bcl_base, (size_t)(bcl_start), bcl_bytes, bcl_granule, bcl_at, 0)
#define bcl_local_argument(bcl_name, bcl_base, bcl_start, bcl_bytes, bcl_granule, bcl_at) \
    bcl_make_argument(bcl_name, bcl_base, (size_t)(bcl_start), bcl_bytes, bcl_granule, bcl_at, 1)

BCL_INLINE void bcl_clear(__local uchar *start, long bytes)
{
    for (int i = bcl_member(); i < bytes; i += bcl_group_size())
        start[i] = 0;
}

BCL_INLINE long bcl_bytes_of(bcl_region region)
{
    return region.bytes;
}
#define bcl_clear_whole(bcl_name, bcl_start, bcl_whole) \
    bcl_clear((__local uchar *)(bcl_start), sizeof bcl_whole)
#define bcl_clear_list(bcl_name, bcl_start, bcl_place) \
    bcl_clear((__local uchar *)(bcl_start), bcl_bytes_of(bcl_place))

// The query is one of the compiler's `enum query`.
BCL_INLINE int bcl_size_of(bcl_state *item, bcl_region region, int query)
{
    return query == 0 ? region.length : query == 1 ? region.layers : query == 2 ? region.rows : region.columns;
}

BCL_INLINE bool bcl_index(bcl_state *item, int site, long index, int size)
{
    if (!BCL_SELDOM(BCL_IS_NEEDED(site) && (ulong)index >= (uint)size))
        return true;
    bcl_fault(item, site, 0, 0, index, size, 0);
    return false;
}

BCL_INLINE long bcl_distance(bcl_region region, size_t address)
{
    return (ptrdiff_t)(address - region.start);
}
#define bcl_offset(bcl_name, bcl_place, bcl_address) bcl_distance(bcl_place, (size_t)(bcl_address))

BCL_INLINE bool bcl_pointer(bcl_state *item, int site, bcl_region region, long offset, long bytes,
                            int alignment)
{
    bool is_outside = offset < 0 || offset > region.bytes - bytes;
    bool is_misaligned = (region.start + offset) & (alignment - 1);
    if (!BCL_SELDOM(bytes > 0 && (is_outside || is_misaligned)))
        return true;
    bcl_fault(item, site, !is_outside ? 2 : region.base == 0, region.base, offset, bytes, alignment);
    return false;
}

// The bytes from the first element of a group's copy to the end of its last.
BCL_INLINE long bcl_span(bcl_state *item, long count, long stride, int bytes)
{
    if (count == 0)
        return 0;
    return (ulong)(count | stride) >> 31 ? 1L << 62 : min((count - 1) * stride + 1, 1L << 32) * bytes;
}

// `open` is the site of a copy that has not been waited for, plus 1.
BCL_INLINE void bcl_test_wait(bcl_state *item, int open)
{
    if (BCL_SELDOM(open != 0) && bcl_member() == 0)
        bcl_fault(item, open - 1, 0, 0, 0, 0, 0);
}
#define bcl_open_copy(bcl_name, bcl_open, bcl_site) \
    (bcl_test_wait(bcl_name, bcl_open), (void)(bcl_open = bcl_site))
#define bcl_close_copy(bcl_name, bcl_open) (void)(bcl_open = 0)

BCL_INLINE long bcl_mix(bcl_state *item, long digest, long more)
{
    return (ulong)digest * 1000003 + more;
}

BCL_INLINE bool bcl_pixel(bcl_state *item, int site, bcl_region image, int x, int y, int z)
{
    int axis = (uint)x >= image.columns ? 0 : (uint)y >= image.rows ? 1 : (uint)z >= image.layers ? 2 : -1;
    if (!BCL_SELDOM(axis >= 0))
        return true;
    bcl_fault(item, site, axis, 0, axis == 0 ? x : axis == 1 ? y : z,
              axis == 0 ? image.columns : axis == 1 ? image.rows : image.layers, 0);
    return false;
}

// A sampler's flags are those of runtime/core/kernels.hpp. Most say what lies past the edge.
BCL_INLINE bool bcl_sampled_pixel(bcl_state *item, int site, bcl_region image, bcl_region sampler,
                                  int x, int y, int z)
{
    return sampler.length & 14 || bcl_pixel(item, site, image, x, y, z);
}

BCL_INLINE bool bcl_sampled_point(bcl_state *item, int site, bcl_region image, bcl_region sampler,
                                  float x, float y, float z)
{
    bool is_normalised = sampler.length & 1;
    return bcl_sampled_pixel(item, site, image, sampler,
                             convert_int_sat_rtn(is_normalised ? x * image.columns : x),
                             convert_int_sat_rtn(is_normalised ? y * image.rows : y),
                             convert_int_sat_rtn(is_normalised ? z * image.layers : z));
}
