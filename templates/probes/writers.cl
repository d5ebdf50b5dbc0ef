// Probes that note which store wrote each element last. They take the place of trace.cl's, and
// runtime/launcher/writers.cpp has the layout of their memory.
enum { bcl_element_size, bcl_part, bcl_argument_count, bcl_site_count, bcl_sites };
enum { bcl_base_of, bcl_lanes, bcl_lane_size, bcl_site_words };
enum { bcl_start, bcl_length, bcl_stamps, bcl_argument_words };
enum { bcl_site_bits = 24 };

#define BCL_BEGIN

ulong bcl_stamp(int site)
{
    ulong item = 0;
    for (int d = 2; d >= 0; d--)
        item = item * get_global_size(d) + get_global_id(d) - get_global_offset(d);
    return item << bcl_site_bits | (site + 1);
}

// An element counts as written only if the store covers its watched part.
void bcl_note(__global ulong *words, int site, ulong address, uint written)
{
    __global ulong *facts = words + bcl_sites + site * bcl_site_words;
    __global ulong *arguments = words + bcl_sites + words[bcl_site_count] * bcl_site_words;
    if (facts[bcl_base_of])
        arguments[(facts[bcl_base_of] - 1) * bcl_argument_words + bcl_start] = address;
    long size = words[bcl_element_size];
    ulong lanes = facts[bcl_lanes];
    long span = lanes ? 16 * facts[bcl_lane_size] : written;
    for (ulong a = 0; written && a < words[bcl_argument_count]; a++) {
        __global ulong *array = arguments + a * bcl_argument_words;
        long from = address - array[bcl_start] - words[bcl_part];
        long length = array[bcl_length];
        for (long i = max(from + size - 1, 0L) / size; i < length && i * size < from + span; i++) {
            if (!lanes || (lanes >> (i * size - from) / facts[bcl_lane_size] & 1))
                words[array[bcl_stamps] + i] = bcl_stamp(site);
        }
    }
}

#define BCL_AT(space, name, is_global) \
    space char *name(__global uint *words, int site, space const volatile void *at, uint read, \
                     uint written) \
    { \
        if (is_global) \
            bcl_note((__global ulong *)words, site, (size_t)at, written); \
        return (space char *)at; \
    }
BCL_AT(__global, bcl_at_global, 1)
BCL_AT(__local, bcl_at_local, 0)
BCL_AT(__constant, bcl_at_constant, 0)
BCL_AT(, bcl_at_private, 0)

void bcl_step(__global uint *words, int site) {}
void bcl_mute(__global uint *slab, int change) {}
void bcl_fault_step(__global uint *words, int site, int variety, int base, long a, long b, long c) {}

// The launch that follows does the printing.
#undef printf
#define printf(...) 0
