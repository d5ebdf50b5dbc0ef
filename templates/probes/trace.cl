// The probes of a trace. runtime/launcher/trace.cpp has the layout of their memory.
enum { bcl_picked = 0, bcl_window = 3, bcl_room, bcl_picked_room, bcl_group, bcl_slabs = 16 };
enum { bcl_used, bcl_size, bcl_cut, bcl_counts, bcl_id = 7, bcl_slot = 10, bcl_accesses,
       bcl_records };

// Work-items are counted group by group.
ulong bcl_position(ulong x, ulong y, ulong z)
{
    ulong id[3] = {x, y, z};
    ulong group = 0, within = 0;
    for (int d = 2; d >= 0; d--) {
        ulong at = id[d] - get_global_offset(d);
        group = group * get_num_groups(d) + at / get_local_size(d);
        within = within * get_local_size(d) + at % get_local_size(d);
    }
    return group * (get_local_size(0) * get_local_size(1) * get_local_size(2)) + within;
}

// The work-item's own slab, or null if it is outside the window of whole groups that is traced.
__global uint *bcl_begin(__global uint *words)
{
    ulong group = get_local_size(0) * get_local_size(1) * get_local_size(2);
    ulong span = group < words[bcl_window] ? words[bcl_window] / group * group : words[bcl_window];
    ulong picked = bcl_position(words[bcl_picked], words[bcl_picked + 1], words[bcl_picked + 2]);
    ulong own = bcl_position(get_global_id(0), get_global_id(1), get_global_id(2));
    ulong slot = own - picked / span * span;
    if (slot >= span)
        return 0;
    __global uint *slab = words + bcl_slabs;
    if (own != picked)
        slab += words[bcl_picked_room] + slot * words[bcl_room];
    slab[bcl_used] = bcl_records;
    slab[bcl_size] = words[own == picked ? bcl_picked_room : bcl_room];
    slab[bcl_slot] = slot;
    for (int d = 0; d < 3; d++) {
        slab[bcl_id + d] = get_global_id(d);
        if (own == picked)
            words[bcl_group + d] = get_local_size(d);
    }
    return slab;
}
#define BCL_BEGIN bcl_probe = bcl_begin(bcl_probe);

// Room for the record's words after its first, or null.
__global uint *bcl_record(__global uint *slab, uint first, uint count)
{
    if (!slab || slab[bcl_cut])
        return 0;
    uint used = slab[bcl_used];
    if (used + 1 + count > slab[bcl_size]) {
        slab[bcl_cut] = 1;
        return 0;
    }
    slab[bcl_used] = used + 1 + count;
    slab[used] = first;
    return slab + used + 1;
}

void bcl_step(__global uint *slab, int site)
{
    bcl_record(slab, 2 * site, 0);
}

// A slab that is muted passes for one that is cut.
void bcl_mute(__global uint *slab, int change)
{
    if (slab)
        slab[bcl_cut] += 2 * change;
}

// A test has failed. The words are the facts that a finding has. Inlined between barriers, it can
// make PoCL 3.1 miscompile the kernel.
__attribute__((noinline))
void bcl_fault_step(__global uint *slab, int site, int variety, int base, long a, long b, long c)
{
    __global uint *words = bcl_record(slab, 2 * site, 8);
    if (words)
        vstore8((uint8)(variety, base, a, a >> 32, b, b >> 32, c, c >> 32), 0, words);
}

// Accesses are counted even after a cut.
void bcl_address(__global uint *slab, int site, ulong address, uint read, uint written)
{
    if (slab && read) {
        slab[bcl_counts] += 1;
        slab[bcl_counts + 1] += read;
    }
    if (slab && written) {
        slab[bcl_counts + 2] += 1;
        slab[bcl_counts + 3] += written;
    }
    __global uint *words = bcl_record(slab, 2 * site + 1, 2);
    if (words) {
        words[0] = (uint)address;
        words[1] = (uint)(address >> 32);
    }
}

#define BCL_AT(space, name, is_global) \
    space char *name(__global uint *slab, int site, space const volatile void *at, uint read, \
                     uint written) \
    { \
        if (slab) \
            slab[bcl_accesses] += (read > 0) + (written > 0); \
        bcl_address(slab, site, (size_t)at, read * is_global, written * is_global); \
        return (space char *)at; \
    }
BCL_AT(__global, bcl_at_global, 1)
BCL_AT(__local, bcl_at_local, 0)
BCL_AT(__constant, bcl_at_constant, 0)
// With __private, NVIDIA's compiler would refuse a pointer that names no memory.
BCL_AT(, bcl_at_private, 0)

#define BCL_WORDS(T) ((sizeof(T) + 3) / 4)
// T may be the user's record, with any name that does not start with bcl_.
#define BCL_value(T, name, Lane, lanes) \
    T name(__global uint *bcl_slab, int bcl_site, T bcl_value) \
    { \
        const uint bcl_count = min((uint)BCL_WORDS(T), {{most_words}}u); \
        __global uint *bcl_words = bcl_record(bcl_slab, 2 * bcl_site, bcl_count); \
        if (bcl_words) { \
            union { T bcl_value; uint bcl_words[BCL_WORDS(T)]; } bcl_both; \
            bcl_both.bcl_words[0] = 0; \
            bcl_both.bcl_value = bcl_value; \
            for (uint bcl_i = 0; bcl_i < bcl_count; bcl_i++) \
                bcl_words[bcl_i] = bcl_both.bcl_words[bcl_i]; \
        } \
        return bcl_value; \
    }

// The launch that follows does the printing.
#undef printf
#define printf(...) 0
