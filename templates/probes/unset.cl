
// How the shadowed form follows unset values. The news of a value is 0 if it is set. Otherwise its
// low bits have the origin: the site of the variable or array that lacked a value, plus 1. A vector
// or a record has a bit above those for each part that is unset, and only these bits count.
#define BCL_ORIGIN_BITS 24
#define BCL_ORIGIN ((1UL << BCL_ORIGIN_BITS) - 1)

// These come before the shadows, as runtime/launcher/shadows.cpp reads them.
enum { bcl_has_given_up, bcl_has_used_unset };
#define BCL_FLAGS ((volatile __global uint *)item->shadows)

// `needed` has the bits of the news that matter. Once a work-item has given up, what it stores seems
// to have no value.
BCL_INLINE void bcl_use(bcl_state *item, int site, ulong news, ulong needed)
{
    if (!BCL_SELDOM((news & needed) != 0) || BCL_FLAGS[bcl_has_given_up])
        return;
    int origin = news & BCL_ORIGIN;
    site = bcl_count_fault(item, site);
    BCL_FLAGS[bcl_has_used_unset] = 1;
    if (item->is_watched)
        bcl_record_fault(item->faults, item->launch, site, origin, item->x, item->y, item->z, origin,
                         0, 0, 0);
}

BCL_INLINE void bcl_keep_news(ulong *kept, ulong news, ulong from, ulong parts)
{
    *kept = news & from ? (*kept & ~BCL_ORIGIN) | (news & BCL_ORIGIN) | parts : *kept;
}

// If any of the parts `from` is unset, so are all of `to`.
#define bcl_gather(bcl_name, bcl_kept, bcl_news, bcl_from, bcl_to) \
    bcl_keep_news(&bcl_kept, bcl_news, bcl_from, bcl_to)

// Each of the parts `from` goes to one of its own, and the first of them to `to`.
BCL_INLINE void bcl_keep_each(ulong *kept, ulong news, ulong from, ulong to)
{
    bcl_keep_news(kept, news, from, (news & from) / (from & -from) * to);
}
#define bcl_gather_each(bcl_name, bcl_kept, bcl_news, bcl_from, bcl_to) \
    bcl_keep_each(&bcl_kept, bcl_news, bcl_from, bcl_to)

BCL_INLINE int bcl_lump(bcl_state *item, ulong news, ulong parts)
{
    return (news & parts) == parts ? news & BCL_ORIGIN : 0;
}

BCL_INLINE ulong bcl_with_lanes(bcl_state *item, ulong kept, ulong news, ulong lanes)
{
    kept &= ~(lanes << BCL_ORIGIN_BITS);
    bcl_keep_news(&kept, news, ~BCL_ORIGIN, news & ~BCL_ORIGIN);
    return kept;
}

BCL_INLINE void bcl_give_news(bcl_state *item, ulong news)
{
    item->news = news;
}

BCL_INLINE ulong bcl_take_news(bcl_state *item)
{
    return item->news;
}

// ---- Memory. With `takes_every_byte`, one unset granule makes a number unset; otherwise all must be.

#define BCL_EACH_GRANULE(at) \
    for (long count = max(bytes / region.granule, 1L), i = 0, at = (ulong)offset / region.granule; \
         i < count; i++, at++)
#define BCL_GATHER_UNSET(is_unset) \
    unset = takes_every_byte ? unset | (is_unset) : unset & (is_unset)

BCL_INLINE bcl_region bcl_with_marks(bcl_state *item, bcl_region region, uchar *marks, int *origin)
{
    region.marks = marks;
    region.origin = origin;
    return region;
}

BCL_INLINE void bcl_mark(bcl_state *item, bcl_region region, long offset, long bytes, ulong news)
{
    if (!region.marks)
        return;
    BCL_EACH_GRANULE(at)
        region.marks[at] = news != 0;
    *region.origin = news ? news & BCL_ORIGIN : *region.origin;
}

BCL_INLINE void bcl_mark_all(bcl_state *item, bcl_region region, int news)
{
    bcl_mark(item, region, 0, region.bytes, news);
}

// The news is of a value in which these parts start at `first`. `lanes` picks among them.
BCL_INLINE void bcl_mark_parts(bcl_state *item, bcl_region region, long offset, int each, int count,
                               ulong news, int first, long lanes)
{
    ulong parts = news >> BCL_ORIGIN_BITS >> first;
    for (int i = 0; i < count && (parts || lanes != -1); i++) {
        if (lanes >> i & 1)
            bcl_mark(item, region, offset + i * each, each, parts >> i & 1 ? news : 0);
    }
}

BCL_INLINE int bcl_peek_private(bcl_state *item, bcl_region region, long offset, long bytes,
                                bool takes_every_byte)
{
    bool unset = !takes_every_byte;
    if (!region.marks)
        return 0;
    BCL_EACH_GRANULE(at)
        BCL_GATHER_UNSET(region.marks[at]);
    return unset ? *region.origin : 0;
}

// It leaves no stamp, which is enough for a read that cannot race.
BCL_INLINE int bcl_peek_local(bcl_state *item, bcl_region region, long offset, long bytes,
                              bool takes_every_byte)
{
    bool unset = !takes_every_byte;
    BCL_EACH_GRANULE(at)
        BCL_GATHER_UNSET(!region.peeked[2 * at]);
    return unset && region.shadows ? region.base : 0;
}

#define BCL_PARTS(space, is_known) \
    BCL_INLINE ulong bcl_##space##_parts(bcl_state *item, bcl_region region, long offset, int each, \
                                         int count) \
    { \
        ulong news = 0; \
        for (int i = 0; i < count && is_known; i++) { \
            ulong origin = bcl_peek_##space(item, region, offset + i * each, each, false); \
            news |= origin | (ulong)(origin != 0) << BCL_ORIGIN_BITS << i; \
        } \
        return news; \
    }
BCL_PARTS(private, region.marks)
BCL_PARTS(local, region.shadows)
