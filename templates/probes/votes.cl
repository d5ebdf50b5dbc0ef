
// The votes of a group that goes in lockstep. compiler/instrument/masks.c says how that works.
// Three counters take turns, so that one barrier is enough for each vote. The fourth word is for
// comparing values.
BCL_INLINE void bcl_start_votes(bcl_state *item, __local volatile uint *votes)
{
    item->votes = votes;
    item->turn = 0;
    if (bcl_member() == 0)
        votes[0] = votes[1] = votes[2] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
}
#define bcl_begin_votes(bcl_name) __local uint bcl_votes[4]; bcl_start_votes(bcl_name, bcl_votes)

#define bcl_full_barrier(bcl_name) barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

BCL_INLINE uint bcl_count_votes(bcl_state *item, uint weight)
{
    int turn = item->turn;
    item->turn = (turn + 1) % 3;
    if (weight > 0)
        atomic_add(item->votes + turn, weight);
    bcl_full_barrier(item);
    if (bcl_member() == 0)
        item->votes[(turn + 2) % 3] = 0;
    return item->votes[turn];
}

// A stamp's count of barriers lies just above the bits of its group.
BCL_INLINE void bcl_pass_barrier(bcl_state *item, bool orders_local, bool orders_global)
{
    ulong one = item->groups + (item->groups & -item->groups);
    item->local_stamp += orders_local ? one : 0;
    item->global_stamp += orders_global ? one : 0;
}

// A loop that faults may never end, so a work-item that has had many ends it for the whole group.
BCL_INLINE bool bcl_goes_round(bcl_state *item, bool is_awake)
{
    enum { veto = 1 << 16 };
    uint count = bcl_count_votes(item, bcl_goes_on(item) ? is_awake : veto);
    return count > 0 && count < veto;
}

// A barrier that only some reach still counts as one, or each fault would bring races with it.
BCL_INLINE bool bcl_arrive(bcl_state *item, int site, bool arrives)
{
    uint count = bcl_count_votes(item, arrives);
    bool is_split = count > 0 && count < bcl_group_size();
    if (BCL_SELDOM(is_split && arrives))
        bcl_fault(item, site, 0, 0, count, bcl_group_size(), 0);
    bcl_pass_barrier(item, is_split, is_split);
    return count == bcl_group_size();
}

BCL_INLINE bool bcl_agree(bcl_state *item, int site, long digest)
{
    uint own = digest ^ digest >> 32;
    if (bcl_member() == 0)
        item->votes[3] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    return bcl_arrive(item, site, item->votes[3] == own);
}

#define bcl_leap(bcl_name, bcl_label) goto bcl_landing_##bcl_label
#define bcl_land(bcl_name, bcl_label) bcl_landing_##bcl_label:
