
// The start of the shadowed form, and its accesses to shared memory. The probe of an access gives
// the news of what it reached, as unset.cl has it.
#if defined(BCL_RARE_FORMS) || !defined(__NV_CL_C_VERSION)
#define BCL_SHADOWED_FORMS // NVIDIA's come from the second build, as checks/forms.cpp says
#endif

enum { bcl_group_counts = 0, bcl_first_ids = 3, bcl_group_count = 6, bcl_member_bits, bcl_group_bits,
       bcl_runs_whole, bcl_hides_barriers, bcl_local_start, bcl_local_each, bcl_accesses_each };

// The groups are dealt from eight strips in turn, and the last strip from its end. So the first few
// turns take the first groups, the last, and some between.
BCL_INLINE ulong bcl_group_at_turn(ulong turn, ulong count)
{
    ulong strip = turn % 8, position = turn / 8;
    return strip == 7 ? count - 1 - position : strip * (count / 8) + min(strip, count % 8) + position;
}

BCL_INLINE ulong bcl_turn_of_group(ulong group, ulong count)
{
    ulong length = count / 8, longer = count % 8;
    ulong strip = group < longer * (length + 1) ? group / (length + 1) : (group - longer) / length;
    return 8 * (strip == 7 ? count - 1 - group : group - strip * length - min(strip, longer)) + strip;
}

// A pass watches the turns from pass.y up to pass.z. Only those groups run, unless all must.
BCL_INLINE void bcl_start_shadowed(bcl_state *item, __global const long *facts,
                                   __global uint *faults, __global ulong *shadows, uint4 pass)
{
    bcl_start_tested(item, facts, faults, pass);
    uint across = facts[bcl_group_counts], down = facts[bcl_group_counts + 1];
    ulong own = (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) +
                get_group_id(0);
    ulong turn = facts[bcl_runs_whole] ? bcl_turn_of_group(own, facts[bcl_group_count]) : pass.y + own;
    uint group = bcl_group_at_turn(turn, facts[bcl_group_count]);
    item->group_x = group % across, item->group_y = group / across % down;
    item->group_z = group / across / down;
    item->x = facts[bcl_first_ids] + item->group_x * get_local_size(0) + get_local_id(0);
    item->y = facts[bcl_first_ids + 1] + item->group_y * get_local_size(1) + get_local_id(1);
    item->z = facts[bcl_first_ids + 2] + item->group_z * get_local_size(2) + get_local_id(2);

    item->is_shadowed = true;
    item->is_watched = turn >= pass.y && turn < pass.z;
    item->shadows = shadows;
    ulong in_batch = item->is_watched ? turn - pass.y : 0;
    item->group_shadows = shadows + 2 * (facts[bcl_local_start] + in_batch * facts[bcl_local_each]);
    ulong one_group = 1UL << (BCL_MEMBER_SHIFT + facts[bcl_member_bits]);
    ulong one_round = one_group << facts[bcl_group_bits];
    item->members = facts[bcl_hides_barriers] ? 0 : one_group - (1UL << BCL_MEMBER_SHIFT);
    item->groups = one_round - one_group;
    item->local_stamp = item->global_stamp =
        one_round | group * one_group | (ulong)bcl_member() << BCL_MEMBER_SHIFT;
    item->accesses_left = facts[bcl_accesses_each];
    item->news = 0;
}
#define bcl_begin_shadowed(bcl_name) \
    bcl_state bcl_own_state, *bcl_name = &bcl_own_state; \
    bcl_start_shadowed(bcl_name, bcl_facts, bcl_faults, bcl_shadows, bcl_pass)

#define BCL_ALONG(dimension, x, y, z, beyond) \
    (dimension == 0 ? x : dimension == 1 ? y : dimension == 2 ? z : beyond)
BCL_INLINE int bcl_get_global_id(bcl_state *item, uint dimension)
{
    return BCL_ALONG(dimension, item->x, item->y, item->z, 0);
}

BCL_INLINE int bcl_get_group_id(bcl_state *item, uint dimension)
{
    return BCL_ALONG(dimension, item->group_x, item->group_y, item->group_z, 0);
}

BCL_INLINE int bcl_get_num_groups(bcl_state *item, uint dimension)
{
    return dimension < 3 ? item->facts[bcl_group_counts + dimension] : 1;
}

BCL_INLINE int bcl_get_global_size(bcl_state *item, uint dimension)
{
    return dimension < 3 ? item->facts[bcl_group_counts + dimension] * get_local_size(dimension) : 1;
}

BCL_INLINE int bcl_get_global_offset(bcl_state *item, uint dimension)
{
    return dimension < 3 ? item->facts[bcl_first_ids + dimension] : 0;
}

BCL_INLINE bcl_region bcl_with_shadows(bcl_state *item, bcl_region region, long first)
{
    region.peeked = item->group_shadows + 2 * first;
    region.shadows = item->is_watched ? region.peeked : 0;
    return region;
}

BCL_INLINE long bcl_pixel_number(bcl_state *item, bcl_region image, int x, int y, int z)
{
    return (z * image.rows + y) * image.columns + x;
}

// ---- Accesses. `access` holds the site above the number that a stamp has for it.

// A large array has shadows for a window of its elements, which may go round its end.
BCL_INLINE __global ulong *bcl_shadow_at(bcl_region region, long at, bool is_local)
{
    if (is_local)
        return region.shadows + 2 * at;
    at += region.facts[bcl_window_start];
    at -= at >= region.facts[bcl_shadow_count] ? region.facts[bcl_shadow_count] : 0;
    return at < region.facts[bcl_window_size] ? region.shadows + 2 * at : 0;
}

// Under a budget, a long work-item notes only its first accesses.
BCL_INLINE bool bcl_gives_up(bcl_state *item)
{
    if (!BCL_SELDOM(--item->accesses_left < 0))
        return false;
    if (item->accesses_left == -1)
        BCL_FLAGS[bcl_has_given_up] = 1;
    return true;
}

BCL_INLINE int bcl_read_shared(bcl_state *item, ulong own, bool is_local, long access,
                               bcl_region region, long offset, long bytes, bool takes_every_byte)
{
    bool unset = !takes_every_byte;
    if (!region.shadows || bcl_gives_up(item))
        return 0;
    BCL_EACH_GRANULE(at) {
        volatile __global ulong *shadow = bcl_shadow_at(region, at, is_local);
        ulong reads = is_local || shadow ? shadow[1] : own | BCL_MANY;
        // Once several have read it since the last barrier, one more makes no difference.
        bool is_news = (reads ^ (own | BCL_MANY)) & ~(item->members | BCL_ACCESS | BCL_BEFORE_STORE);
        bool is_unset = is_news && bcl_stamp_read(shadow, reads, own | (access & BCL_ACCESS),
                                                  item->members, item->groups, is_local,
                                                  item->faults, item->launch, access >> 12,
                                                  region.base, at * region.granule);
        BCL_GATHER_UNSET(is_unset);
    }
    return unset ? region.base : 0;
}

// Without a `value`, it races with any other store.
BCL_INLINE int bcl_write_shared(bcl_state *item, ulong own, bool is_local, long access,
                                bcl_region region, long offset, long bytes, const uchar *value,
                                int value_bytes)
{
    bool was_unset = false;
    if (!region.shadows || bcl_gives_up(item))
        return 0;
    BCL_EACH_GRANULE(at) {
        volatile __global ulong *shadow = bcl_shadow_at(region, at, is_local);
        int each = value_bytes / count;
        ulong digest = value ? bcl_digest(value + i * each, each) : 0;
        if (is_local || shadow)
            was_unset |= bcl_stamp_write(shadow, own | (access & BCL_ACCESS), digest, item->members,
                                         item->groups, is_local, item->faults, item->launch,
                                         access >> 12, region.base, at * region.granule);
    }
    return is_local && was_unset ? region.base : 0;
}

// A group's copy has a work-item's number that no work-item has, and is flagged as several so that
// it races with another copy too. All the work-items share its work.
#define BCL_SPACE(space, is_local) \
    BCL_INLINE int bcl_read_##space(bcl_state *item, long access, bcl_region region, long offset, \
                                    long bytes, int kind, bool takes_every_byte) \
    { \
        return bcl_read_shared(item, item->space##_stamp | kind << BCL_CLASS_SHIFT, is_local, \
                               access, region, offset, bytes, takes_every_byte); \
    } \
    BCL_INLINE int bcl_write_##space(bcl_state *item, long access, bcl_region region, long offset, \
                                     long bytes, int kind) \
    { \
        return bcl_write_shared(item, item->space##_stamp | kind << BCL_CLASS_SHIFT, is_local, \
                                access, region, offset, bytes, 0, 0); \
    } \
    BCL_INLINE int bcl_store_##space(bcl_state *item, long access, bcl_region region, long offset, \
                                     long bytes, const void *value, int value_bytes) \
    { \
        return bcl_write_shared(item, item->space##_stamp | BCL_COMPARED, is_local, access, region, \
                                offset, bytes, value, value_bytes); \
    } \
    BCL_INLINE int bcl_copy_##space(bcl_state *item, long access, bcl_region region, long offset, \
                                    long bytes, long count, long stride, bool writes) \
    { \
        int news = 0; \
        ulong own = item->space##_stamp | item->members | BCL_MANY; \
        for (long i = bcl_member(); i < count; i += bcl_group_size()) { \
            long at = offset + i * stride * bytes; \
            if (writes) \
                bcl_write_shared(item, own, is_local, access, region, at, bytes, 0, 0); \
            else \
                news |= bcl_read_shared(item, own, is_local, access, region, at, bytes, false); \
        } \
        return news; \
    }
BCL_SPACE(local, true)
BCL_SPACE(global, false)

#define bcl_place_of(bcl_name, bcl_value) (&bcl_value)

// For what is no part of a stored value, such as its padding.
BCL_INLINE void bcl_fill_bytes(bcl_state *item, void *value, int start, int end)
{
    for (int i = start; i < end; i++)
        ((uchar *)value)[i] = 0xa7 + 29 * i;
}

// While a copy is under way, the stamps of its local end are flagged as those of several groups,
// which no barrier orders. Its region starts at the first of them, and `bytes` is one element's.
BCL_INLINE void bcl_flag_copy(bcl_region copy, ulong flag)
{
    int each = copy.bytes / copy.granule;
    for (long i = bcl_member(); copy.shadows && i < copy.length; i += bcl_group_size()) {
        for (long at = i * each; at < (i + 1) * each; at++)
            copy.shadows[2 * at] = (copy.shadows[2 * at] & ~BCL_ACROSS) | flag;
    }
}

BCL_INLINE bcl_region bcl_begin_copy(bcl_state *item, bcl_region region, long offset, long bytes,
                                     long count, bool writes)
{
    if (region.shadows)
        region.shadows += 2 * (offset / region.granule) + !writes;
    region.bytes = bytes;
    region.length = count;
    bcl_flag_copy(region, BCL_ACROSS);
    return region;
}

// Comes between two barriers.
BCL_INLINE void bcl_end_copy(bcl_state *item, bcl_region copy)
{
    bcl_flag_copy(copy, 0);
}
