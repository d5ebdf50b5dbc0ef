#include "compiler/instrument/parts.h"

enum { MOST_PARTS_OF_FIELD = 16 };

static const struct node *fields_of(const struct type *record)
{
    return record_fields(record->record->definition);
}

size_t part_count(const struct type *type)
{
    if (type->kind != TYPE_RECORD)
        return type->kind == TYPE_VECTOR ? (size_t)type->lanes : 1;
    return first_part_of_field(type, NULL);
}

size_t part_count_of_field(const struct symbol *field)
{
    struct items held = field_items(field);
    size_t count = held.count * part_count(held.type);
    return count <= MOST_PARTS_OF_FIELD ? count : 1;
}

size_t first_part_of_field(const struct type *record, const struct symbol *field)
{
    size_t count = 0;
    node_foreach (const struct node *earlier, fields_of(record)) {
        if (earlier->symbol == field)
            break;
        count += part_count_of_field(earlier->symbol);
    }
    return count;
}

static void add_run(struct arena *arena, struct list *runs, struct part_run run)
{
    struct part_run *last = runs->count > 0 ? runs->items[runs->count - 1] : NULL;
    if (last && last->each == run.each && last->start + last->count * last->each == run.start &&
        last->count + run.count <= MOST_FOLLOWED_PARTS) {
        last->count += run.count;
        return;
    }
    struct part_run *added = arena_alloc(arena, sizeof *added);
    *added = run;
    added->first = last ? last->first + last->count : 0;
    list_add(arena, runs, added);
}

static void add_runs(struct arena *arena, struct list *runs, const struct type *type, size_t start)
{
    if (type->kind != TYPE_RECORD) {
        add_run(arena, runs,
                (struct part_run){.count = part_count(type), start, type_size(type_lane(type))});
        return;
    }
    node_foreach (const struct node *field, fields_of(type)) {
        struct items held = field_items(field->symbol);
        size_t at = start + field->symbol->offset;
        size_t bytes = type_size(held.type);
        bool is_one_part = part_count_of_field(field->symbol) == 1;
        if (is_one_part)
            add_run(arena, runs, (struct part_run){.count = 1, at, held.count * bytes});
        for (size_t i = 0; !is_one_part && i < held.count; i++)
            add_runs(arena, runs, held.type, at + i * bytes);
    }
}

struct list part_runs(struct arena *arena, const struct type *type)
{
    struct list runs = {0};
    add_runs(arena, &runs, type, 0);
    return runs;
}

size_t common_divisor(size_t a, size_t b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

size_t part_bytes(const struct type *type)
{
    if (type->kind != TYPE_RECORD)
        return type_size(type_lane(type));
    size_t bytes = 0;
    node_foreach (const struct node *field, fields_of(type))
        bytes = common_divisor(bytes, part_bytes(field_items(field->symbol).type));
    return bytes;
}

uint64_t news_bits(size_t count, size_t first, size_t end)
{
    if (count == 1)
        return (UINT64_C(1) << ORIGIN_BITS) - 1;
    uint64_t bits = 0;
    for (size_t i = first; i < end && i < MOST_FOLLOWED_PARTS; i++)
        bits |= UINT64_C(1) << (ORIGIN_BITS + i);
    return bits;
}
