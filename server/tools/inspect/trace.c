#include "tools/inspect/trace.h"

#include "tools/inspect/values.h"

// templates/probes/trace.cl writes it. Records follow: twice a site's number and its value, or
// that plus one and an address.
struct slab {
    uint32_t used, size, is_cut;
    struct item_traffic traffic;
    uint32_t id[MAX_RANK];
    uint32_t slot, accesses;
};

// The value of a step at which a test failed.
struct fault_words {
    uint32_t variety, base;
    int64_t facts[3];
};

enum {
    HEADER_WORDS = sizeof(struct slab) / sizeof(uint32_t),
    MAX_TRACE_BYTES = 5 * 1024 * 1024,
    MAX_ITEMS = 1024,
    MAX_SEARCHED_BASES = 256,
};

// A step's address and its value come in either order, with other steps between them.
struct half_step {
    const struct traced_item *item; // null, or the one that has begun it
    struct step step;
    bool has_address;
};

struct reader {
    struct arena *arena;
    const struct probes *probes;
    const struct launch *launch;
    struct half_step *halves; // by site
    struct list bases;        // of the item, one for each site
};

static size_t value_words(const struct site *site)
{
    if (site_is_test(site))
        return sizeof(struct fault_words) / sizeof(uint32_t);
    size_t words = site->has_value ? (type_size(site->type) + 3) / 4 : 0;
    return words < MAX_PROBED_WORDS ? words : MAX_PROBED_WORDS;
}

size_t step_value_length(const struct step *step)
{
    return value_words(step->site) * sizeof(uint32_t);
}

// A newer one may have the memory of one that is gone, so it goes last, and is found first.
static void add_base(struct reader *reader, const struct site *site, uint64_t address)
{
    struct list *bases = &reader->bases;
    struct base *base = arena_alloc(reader->arena, sizeof *base);
    *base = base_at(reader->launch, site, address);
    size_t kept = 0;
    for (size_t i = 0; i < bases->count; i++) {
        if (((struct base *)bases->items[i])->site != site && kept + 1 < MAX_SEARCHED_BASES)
            bases->items[kept++] = bases->items[i];
    }
    bases->count = kept;
    list_add(reader->arena, bases, base);
}

static void complete(struct reader *reader, struct step *step)
{
    const struct site *site = step->site;
    int change = site->op == OP_ADD ? 1 : -1;
    if (site->is_before_step && site->type->kind == TYPE_POINTER)
        step->address += (uint64_t)change * type_size(site->type->element);
    else if (site->is_before_step && step->value)
        value_step(site->type, (char *)step->value, change);
    for (size_t i = reader->bases.count; site->has_address && !step->base && i-- > 0;) {
        if (base_holds(reader->bases.items[i], site->space, step->address))
            step->base = reader->bases.items[i];
    }
}

static bool read_steps(struct reader *reader, struct traced_item *item, const uint32_t *words,
                       size_t count)
{
    item->steps = arena_alloc(reader->arena, (count + 1) * sizeof *item->steps);
    reader->bases = (struct list){0};
    for (size_t at = 0, length = 0; at < count; at += 1 + length) {
        const struct site *site = probes_site(reader->probes, words[at] / 2);
        bool is_address = words[at] % 2;
        if (!site || site->is_host || (is_address && !site->has_address))
            return false;
        length = is_address ? 2 : value_words(site);
        if (length >= count - at)
            return false;
        struct half_step *half = &reader->halves[site->number];
        if (half->item != item)
            *half = (struct half_step){item, {.site = site}, false};
        if (is_address)
            half->step.address = words[at + 1] | (uint64_t)words[at + 2] << 32;
        else if (length > 0)
            half->step.value = (const char *)&words[at + 1];
        half->has_address |= is_address;
        if (half->has_address != site->has_address || (site->has_value && !half->step.value))
            continue;
        half->item = NULL;
        if (site->kind == PROBE_BASE) {
            add_base(reader, site, half->step.address);
        } else {
            complete(reader, &half->step);
            item->steps[item->step_count++] = half->step;
        }
    }
    return true;
}

bool trace_parse(struct trace *trace, struct arena *arena, const struct probes *probes,
                 const struct event *event)
{
    size_t length = event->text_length;
    if (length > MAX_TRACE_BYTES)
        return false;
    size_t count = length / sizeof(uint32_t);
    const uint32_t *words = memcpy(arena_alloc(arena, length + 1), event->text, length);
    struct reader reader = {.arena = arena, .probes = probes, .launch = &trace->launch};
    reader.halves = arena_alloc(arena, (probes->sites.count + 1) * sizeof *reader.halves);
    for (size_t d = 0; d < MAX_RANK; d++) {
        if (d >= count || words[d] < 1 || words[d] > UINT16_MAX)
            return false;
        trace->launch.group[d] = words[d];
    }
    for (size_t at = MAX_RANK; at < count && trace->items.count < MAX_ITEMS; at += words[at]) {
        struct slab slab;
        if (words[at] < HEADER_WORDS || words[at] > count - at)
            return false;
        memcpy(&slab, words + at, sizeof slab);
        struct traced_item *item = arena_alloc(arena, sizeof *item);
        *item = (struct traced_item){{slab.id[0], slab.id[1], slab.id[2]},
                                     .slot = slab.slot,
                                     .is_cut = slab.is_cut,
                                     .traffic = slab.traffic};
        if (!read_steps(&reader, item, words + at + HEADER_WORDS, slab.used - HEADER_WORDS))
            return false;
        if (trace->items.count == 0)
            trace->bases = reader.bases;
        list_add(arena, &trace->items, item);
    }
    return trace->items.count > 0;
}

struct fault_record step_fault(const struct step *step, const struct traced_item *item)
{
    struct fault_words words;
    memcpy(&words, step->value, sizeof words);
    return (struct fault_record){
        .site = (uint32_t)step->site->number,
        .variety = words.variety,
        .id = {(int32_t)item->id[0], (int32_t)item->id[1], (int32_t)item->id[2]},
        .base = words.base,
        .facts = {words.facts[0], words.facts[1], words.facts[2]},
    };
}

void step_describe_place(struct buffer *out, const struct step *step)
{
    const struct site *site = step->site;
    if (site_is_test(site))
        return;
    if (!step->base || site->kind == PROBE_SET) {
        buffer_add_text(out, site->name ? site->name : "");
        return;
    }
    base_describe(out, step->base, step->address, site->type);
    buffer_add_text(out, site->lanes ? site->lanes : "");
}

void step_describe_value(struct buffer *out, const struct step *step)
{
    const struct type *type = step->site->type;
    if (step->value) {
        value_describe(out, type, step->value, step_value_length(step));
    } else if (type->kind == TYPE_POINTER) {
        buffer_add_text(out, step->base ? "&" : step->address ? "&?" : "null");
        if (step->base)
            base_describe(out, step->base, step->address, type->element);
    }
}
