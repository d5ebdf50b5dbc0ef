
// Finds races. A shadow is two stamps: one of the last write, and one of the reads. A stamp says
// which access made it, in which work-item and group, and after how many barriers. Two accesses are
// concurrent if their groups differ, or if their work-items differ and no barrier lies between.
// One stamp stands for several accesses that do not race with each other, and its flags then say
// whether they were in several work-items or in several groups.
//
// Each access leaves its stamp before it looks at the other one, so of two that come at the same
// moment, at least one sees the other.
//
// Stores of equal values do not race. So while no read needs the second stamp, a digest of the
// stored value takes its place.
#define BCL_ACCESS 0xfffUL
#define BCL_CLASS_SHIFT 12
#define BCL_CLASS (31UL << BCL_CLASS_SHIFT)
#define BCL_ATOMIC (1UL << BCL_CLASS_SHIFT)
#define BCL_HIDDEN_STORE (2UL << BCL_CLASS_SHIFT)  // a stamp of reads stands for a store instead
#define BCL_COMPARED (4UL << BCL_CLASS_SHIFT)      // a store that has a digest
#define BCL_UNSET (8UL << BCL_CLASS_SHIFT)         // in the stamp of reads
#define BCL_BEFORE_STORE (16UL << BCL_CLASS_SHIFT) // likewise
#define BCL_MANY (1UL << 17)
#define BCL_ACROSS (1UL << 18)
#define BCL_MEMBER_SHIFT 20

// A digest has the value from BCL_MEMBER_SHIFT up, and these below.
#define BCL_DIGEST_ROUND 0x1ffffUL     // the count of barriers
#define BCL_VARIED_IN_ROUND BCL_MANY   // its work-item has written something else since the last
#define BCL_VARIED_IN_GROUP BCL_ACROSS // its group has written something else, or read the element
#define BCL_IS_DIGEST (1UL << 19)

#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

// PoCL runs a group on one thread of a CPU, so local memory's shadows need no atomics there.
#if defined(POCL_DEVICE_ADDRESS_BITS) && (defined(__x86_64__) || defined(__aarch64__))
#define BCL_IS_ALONE(is_local) (is_local)
#else
#define BCL_IS_ALONE(is_local) false
#endif

// Both give what the stamp was.
BCL_INLINE ulong bcl_swap_if(volatile __global ulong *stamp, ulong seen, ulong next, bool is_local,
                             __global uint *faults)
{
    ulong found = seen;
    if (BCL_IS_ALONE(is_local)) {
        *stamp = next;
        return found;
    }
#ifdef cl_khr_int64_base_atomics
    found = atom_cmpxchg(stamp, seen, next);
#else
    // It takes one of the locks that follow the table of faults. Work-items that go in lockstep
    // would wait for each other for ever if the compiler moved the work out of the loop, so the
    // count is volatile and bounded.
    enum { first_lock = 256 * sizeof(bcl_fault_record) / sizeof(uint), locks = 4096 };
    volatile __global uint *lock = faults + first_lock + (size_t)stamp / sizeof *stamp % locks;
    for (volatile int tries = 1 << 24; tries > 0; tries--) {
        if (atomic_cmpxchg(lock, 0, 1) == 0) {
            mem_fence(CLK_GLOBAL_MEM_FENCE);
            found = *stamp;
            if (found == seen)
                *stamp = next;
            mem_fence(CLK_GLOBAL_MEM_FENCE);
            atomic_xchg(lock, 0);
            tries = 0;
        }
    }
#endif
    return found;
}

BCL_INLINE ulong bcl_swap(volatile __global ulong *stamp, ulong next, bool is_local,
                          __global uint *faults)
{
#ifdef cl_khr_int64_base_atomics
    if (!BCL_IS_ALONE(is_local))
        return atom_xchg(stamp, next);
#endif
    ulong seen = *stamp;
    for (ulong found; (found = bcl_swap_if(stamp, seen, next, is_local, faults)) != seen;)
        seen = found;
    return seen;
}

BCL_INLINE bool bcl_same_round(ulong a, ulong b, ulong groups)
{
    return (a ^ b) <= (groups | (groups - 1));
}

BCL_INLINE bool bcl_in_other_group(ulong seen, ulong own, ulong groups)
{
    return seen && (seen & BCL_ACROSS || (seen ^ own) & groups);
}

BCL_INLINE bool bcl_concurrent(ulong seen, ulong own, ulong members, ulong groups)
{
    return seen && !(seen & BCL_IS_DIGEST) &&
           (bcl_in_other_group(seen, own, groups) ||
            (bcl_same_round(seen, own, groups) && (seen & BCL_MANY || (seen ^ own) & members)));
}

// Of several, it names the first that is not about to store there itself.
BCL_INLINE ulong bcl_joined(ulong seen, ulong own, ulong members, ulong groups)
{
    if (!seen || seen & ~own & (BCL_ATOMIC | BCL_IS_DIGEST))
        return own;
    if (seen & BCL_ACROSS || (seen ^ own) & BCL_ATOMIC)
        return seen;
    ulong named = seen & ~own & BCL_BEFORE_STORE ? own : seen;
    if ((seen ^ own) & groups)
        return named | BCL_ACROSS;
    if (!bcl_same_round(seen, own, groups))
        return max(seen, own);
    return seen & BCL_MANY || (seen ^ own) & members ? named | BCL_MANY : seen | (own & BCL_HIDDEN_STORE);
}

BCL_INLINE void bcl_join_reads(volatile __global ulong *reads, ulong seen, ulong own, ulong members,
                               ulong groups, bool is_local, __global uint *faults)
{
    for (ulong next; (next = bcl_joined(seen, own, members, groups)) != seen;) {
        // In local memory nothing can follow this before the next barrier, so none can be lost.
        if (is_local && next & BCL_MANY) {
            *reads = next;
            break;
        }
        ulong found = bcl_swap_if(reads, seen, next, is_local, faults);
        if (found == seen)
            break;
        seen = found;
    }
}

// The variety keeps each pair of accesses apart in the table.
BCL_INLINE void bcl_race(__global uint *faults, uint launch, int site, int base, long offset,
                         ulong seen, ulong own, ulong groups)
{
    bool is_across = bcl_in_other_group(seen, own, groups);
    bcl_record_fault(faults, launch, site, (seen & BCL_ACCESS) << 1 | is_across,
                     (own & (groups | (groups - 1))) >> BCL_MEMBER_SHIFT & 0x7fffffff, 0, 0, base,
                     seen, own, offset);
}

// Both tell whether the element had no value. Only local memory can lack one.
BCL_APART bool bcl_stamp_read(volatile __global ulong *shadow, ulong reads, ulong own, ulong members,
                              ulong groups, bool is_local, __global uint *faults, uint launch,
                              int site, int base, long offset)
{
    bool is_unset = is_local && !shadow[0];
    bcl_join_reads(shadow + 1, reads, own | (is_unset ? BCL_UNSET : 0), members, groups, is_local,
                   faults);
    ulong written = shadow[0];
    if (bcl_concurrent(written, own, members, groups) &&
        !(own & BCL_ATOMIC && (written & BCL_CLASS) == BCL_ATOMIC))
        bcl_race(faults, launch, site, base, offset, written, own, groups);
    else if (own & BCL_ATOMIC && reads & BCL_HIDDEN_STORE && bcl_concurrent(reads, own, members, groups))
        bcl_race(faults, launch, site, base, offset, reads, own, groups);
    return is_unset;
}

// The first 8 bytes at most. PoCL would not unroll a loop.
BCL_INLINE ulong bcl_word_at(const uchar *value, int bytes)
{
#define BCL_BYTE(i) (i < bytes ? (ulong)value[i] << 8 * i : 0)
    return BCL_BYTE(0) | BCL_BYTE(1) | BCL_BYTE(2) | BCL_BYTE(3) | BCL_BYTE(4) | BCL_BYTE(5) |
           BCL_BYTE(6) | BCL_BYTE(7);
}

// Up to 5 bytes are their own digest. Two longer values share one with a chance of 1 in 2^44.
BCL_INLINE ulong bcl_digest(const uchar *value, int bytes)
{
    const ulong scramble = 0x9e3779b97f4a7c15UL;
#ifdef BCL_IS_RUSTICL
    // It crashes on the bytes of a long vector, unless it cannot tell where they are. This adds 0.
    value = (const uchar *)((size_t)value + (bytes > 16 && get_work_dim() > 3));
#endif
    ulong bits = bcl_word_at(value, bytes);
    for (int i = 8; i < bytes; i += 8)
        bits = (bits ^ bits >> 32) * scramble ^ bcl_word_at(value + i, bytes - i);
    return (bytes <= 5 ? bits : bits * scramble >> BCL_MEMBER_SHIFT) << BCL_MEMBER_SHIFT | BCL_IS_DIGEST;
}

// Gives the stamp that a store races with, or 0. `others` has the stores that it has met, if any.
// A store that meets none leaves its digest, and then looks again for one that came meanwhile.
BCL_INLINE ulong bcl_compare_store(volatile __global ulong *shadow, ulong others, ulong own,
                                   ulong digest, ulong members, ulong groups, bool is_local,
                                   __global uint *faults)
{
    digest |= own >> (64 - clz(groups)) & BCL_DIGEST_ROUND;
    ulong kept = shadow[1], next;
    for (;;) {
        bool is_digest = kept & BCL_IS_DIGEST;
        bool differs = (kept ^ digest) >> BCL_MEMBER_SHIFT;
        bool is_of_round = is_digest && !((kept ^ digest) & BCL_DIGEST_ROUND);
        if (bcl_concurrent(kept, own, members, groups))
            return kept;
        // Any store that meets this one races with the work-item's own read.
        if (!is_digest && bcl_same_round(kept, own, groups))
            return 0;
        if (is_digest && bcl_in_other_group(others, own, groups))
            return differs || kept & BCL_VARIED_IN_GROUP ? others : 0;
        if (is_of_round && others)
            return differs || kept & BCL_VARIED_IN_ROUND ? others : 0;
        next = digest;
        if (kept && (!is_digest || differs || kept & BCL_VARIED_IN_GROUP))
            next |= BCL_VARIED_IN_GROUP;
        if (is_of_round && (differs || kept & BCL_VARIED_IN_ROUND))
            next |= BCL_VARIED_IN_ROUND;
        ulong found = bcl_swap_if(shadow + 1, kept, next, is_local, faults);
        if (found == kept)
            break;
        kept = found;
    }
    ulong written = shadow[0];
    bool races = next & BCL_VARIED_IN_ROUND
                     ? bcl_concurrent(written, own, members, groups)
                     : next & BCL_VARIED_IN_GROUP && bcl_in_other_group(written, own, groups);
    return races ? written : 0;
}

BCL_APART bool bcl_stamp_write(volatile __global ulong *shadow, ulong own, ulong digest,
                               ulong members, ulong groups, bool is_local, __global uint *faults,
                               uint launch, int site, int base, long offset)
{
    ulong kind = own & BCL_CLASS;
    ulong seen = kind ? shadow[0] : bcl_swap(shadow, own, is_local, faults);
    while (kind) {
        bool joins = (seen & BCL_CLASS) == kind && bcl_concurrent(seen, own, members, groups);
        ulong next = joins ? bcl_joined(seen, own, members, groups) : own;
        ulong found = next == seen ? seen : bcl_swap_if(shadow, seen, next, is_local, faults);
        if (found == seen)
            break;
        seen = found;
    }
    bool is_alike = kind && (seen & BCL_CLASS) == kind;
    ulong others = bcl_concurrent(seen, own, members, groups) ? seen : 0;
    // Others of this class will not race with this write, but may with one that it hides.
    bool hides = kind && seen && !is_alike;
    if (!is_alike && others)
        bcl_race(faults, launch, site, base, offset, seen, own, groups);
    else if (hides && digest)
        digest |= BCL_VARIED_IN_GROUP | (bcl_same_round(seen, own, groups) ? BCL_VARIED_IN_ROUND : 0);
    else if (hides)
        bcl_join_reads(shadow + 1, shadow[1], (seen & ~BCL_CLASS) | BCL_HIDDEN_STORE, members,
                       groups, false, faults);
    ulong rival = !digest ? shadow[1]
                          : bcl_compare_store(shadow, is_alike ? others : 0, own, digest, members,
                                              groups, is_local, faults);
    if (bcl_concurrent(rival, own, members, groups) && !(kind == BCL_ATOMIC && rival & BCL_ATOMIC))
        bcl_race(faults, launch, site, base, offset, rival, own, groups);
    return !seen;
}
