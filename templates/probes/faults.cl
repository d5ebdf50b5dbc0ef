// The state of a checked work-item, and the table of faults. runtime/common/checks.h has the
// table's layout. A macro's body uses only names that start with bcl_, since it is expanded among
// the user's own macros.
#if __OPENCL_C_VERSION__ >= 120
#define BCL_STATIC static
#else
#define BCL_STATIC
#endif
// The state stays in registers only if all that take its address are inlined.
#define BCL_INLINE BCL_STATIC __attribute__((always_inline))
#define BCL_APART BCL_STATIC __attribute__((noinline))
#define BCL_SELDOM(bcl_condition) __builtin_expect(bcl_condition, 0)

typedef struct {
    __global const long *facts; // of the launch, as runtime/launcher/forms.cpp lays them out
    __global uint *faults;
    uint launch;
    int x, y, z; // its global id
    int fault_count;
    int group_fault_count; // of those that its whole group has had too
    __local volatile uint *votes;
    int turn;
{{#if traces}}
    __global uint *trace;
{{/if}}

    // In the shadowed form.
    bool is_shadowed, is_watched;
    int group_x, group_y, group_z;
    __global ulong *shadows, *group_shadows;
    ulong local_stamp, global_stamp;
    ulong members, groups; // the bits of a stamp that tell these apart
    long accesses_left;
    ulong news;            // of a function's result
} bcl_state;
typedef bcl_state *bcl_item_pointer;

typedef struct {
    uint key, count, lock;
    uint site, launch, variety;
    int x, y, z;
    uint base;
    long a, b, c;
} bcl_fault_record;

// A record keeps the work-item with the lowest id, unless several come at the same moment.
BCL_APART void bcl_record_fault(__global uint *faults, uint launch, uint site, uint variety, int x,
                                int y, int z, int base, long a, long b, long c)
{
    enum { records = 256, most_counted = 1 << 20 };
    volatile __global bcl_fault_record *table = (volatile __global bcl_fault_record *)faults;
    // What follows a faulty launch works on wrong data.
    if (table->key > ~launch)
        return;
    if (table->key < ~launch)
        atomic_max(&table->key, ~launch);
    uint key = (site + 1) * 40503 + variety * 2654435761u;
    for (uint tries = 0; tries < records; tries++) {
        volatile __global bcl_fault_record *own = table + 1 + (key % records + tries) % (records - 1);
        uint holder = own->key ? own->key : atomic_cmpxchg(&own->key, 0, key);
        if (holder != 0 && holder != key)
            continue;
        if (own->count < most_counted)
            atomic_inc(&own->count);
        bool is_lower = z != own->z ? z < own->z : y != own->y ? y < own->y : x < own->x;
        if ((own->launch == 0 || is_lower) && atomic_cmpxchg(&own->lock, 0, 1) == 0) {
            own->site = site, own->variety = variety, own->base = base;
            own->x = x, own->y = y, own->z = z;
            own->a = a, own->b = b, own->c = c;
            own->launch = launch;
            mem_fence(CLK_GLOBAL_MEM_FENCE);
            atomic_xchg(&own->lock, 0);
        }
        return;
    }
}

#define BCL_GROUP_SITE (1 << 30)
#define BCL_ASSUMED_SITE (1 << 29)
#ifdef BCL_RARE_FORMS
#define BCL_IS_NEEDED(site) true
#else
#define BCL_IS_NEEDED(site) !(site & BCL_ASSUMED_SITE)
#endif

// Gives the site without its flags.
BCL_INLINE int bcl_count_fault(bcl_state *item, int site)
{
    item->fault_count++;
    item->group_fault_count += site / BCL_GROUP_SITE;
    return site % BCL_ASSUMED_SITE;
}

// The shadowed form leaves these to the form that runs after it.
BCL_INLINE void bcl_fault(bcl_state *item, int site, int variety, int base, long a, long b, long c)
{
    site = bcl_count_fault(item, site);
{{#if traces}}
    bcl_fault_step(item->trace, site, variety, base, a, b, c);
{{else}}
    if (!item->is_shadowed && item->faults)
        bcl_record_fault(item->faults, item->launch, site, variety, item->x, item->y, item->z, base,
                         a, b, c);
{{/if}}
}

BCL_INLINE bool bcl_goes_on(bcl_state *item)
{
    return item->fault_count < 1024;
}

BCL_INLINE bool bcl_group_goes_on(bcl_state *item)
{
    return item->group_fault_count < 1024;
}

// Comes before and after a call that the whole group makes alike, so that its faults are the group's.
BCL_INLINE void bcl_swap_fault_counts(bcl_state *item)
{
    int own = item->fault_count;
    item->fault_count = item->group_fault_count;
    item->group_fault_count = own;
}

BCL_INLINE uint bcl_member(void)
{
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
           get_local_id(0);
}

BCL_INLINE uint bcl_group_size(void)
{
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

BCL_INLINE void bcl_start_tested(bcl_state *item, __global const long *facts, __global uint *faults,
                                 uint4 pass)
{
    item->facts = facts;
    item->faults = faults;
    item->launch = pass.x;
    item->x = get_global_id(0), item->y = get_global_id(1), item->z = get_global_id(2);
    item->fault_count = item->group_fault_count = 0;
    item->is_shadowed = item->is_watched = false;
    item->shadows = item->group_shadows = 0;
    item->local_stamp = item->global_stamp = item->members = item->groups = 0;
}
{{#if traces}}

BCL_INLINE void bcl_start_traced(bcl_state *item, __global uint *trace)
{
    item->trace = trace;
}

BCL_INLINE void bcl_mute_unless(bcl_state *item, bool is_awake, int change)
{
    bcl_mute(item->trace, is_awake ? 0 : change);
}
{{/if}}

#define bcl_begin_tested(bcl_name) \
    bcl_state bcl_own_state, *bcl_name = &bcl_own_state; \
    bcl_start_tested(bcl_name, bcl_facts, bcl_faults, bcl_pass){{#if traces}}; bcl_start_traced(bcl_name, bcl_probe){{/if}}
#define bcl_begin_masked(bcl_name) \
    bcl_state bcl_own_state, *bcl_name = &bcl_own_state; \
    bcl_start_tested(bcl_name, 0, 0, (uint4)0)
#define bcl_nothing(bcl_name) ((void)0)
