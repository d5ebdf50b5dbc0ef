#include "compiler/lang/builtin.h"

#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

static bool parse_slot(struct overload *overload, struct slot *slot, const char *word, int length)
{
    static const char *const words[] = {
        [SLOT_INDEX] = "index",
        [SLOT_SHAPE] = "shape",
        [SLOT_KERNEL] = "kernel",
        [SLOT_GENERIC] = "number",
        [SLOT_LANE] = "lane",
        [SLOT_INTN] = "intn",
        [SLOT_REALN] = "realn",
        [SLOT_UNSIGNED] = "unsigned",
        [SLOT_WIDER] = "wider",
        [SLOT_MASK] = "mask",
        [SLOT_TEST] = "test",
        [SLOT_PICKS] = "picks",
        [SLOT_PICKED] = "picked",
        [SLOT_HALF] = "half",
        [SLOT_ARRAY] = "array",
        [SLOT_BUFFER] = "buffer",
        [SLOT_MEMORY] = "memory",
        [SLOT_LIST] = "list",
        [SLOT_IMAGE] = "image",
        [SLOT_ITEM] = "item",
        [SLOT_COORDINATES] = "coordinates",
        [SLOT_DIMENSIONS] = "dimensions",
    };
    slot->is_written = *word == '&';
    slot->is_pointer = length > 0 && word[length - 1] == '*';
    char name[16];
    snprintf(name, sizeof name, "%.*s", length - slot->is_written - slot->is_pointer,
             word + slot->is_written);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (text_equal(name, words[i]))
            slot->kind = (enum slot_kind)i;
    }
    if (text_equal(name, "integer") || text_equal(name, "real")) {
        slot->kind = SLOT_GENERIC;
        overload->generic_kind = *name == 'i' ? TYPE_INTEGER : TYPE_REAL;
    }
    overload->is_generic |= slot->kind == SLOT_GENERIC;
    slot->type = type_named(name);
    return slot->type || slot->kind != SLOT_FIXED;
}

bool overload_parse(struct overload *overload, const char *signature)
{
    static const char punctuation[] = " (,)";
    size_t count = 0;
    for (; *signature && count <= MAX_BUILTIN_ARGUMENTS; count++) {
        size_t length = strcspn(signature, punctuation);
        struct slot *slot = count == 0 ? &overload->result : &overload->parameters[count - 1];
        if (!parse_slot(overload, slot, signature, (int)length))
            return false;
        overload->parameter_count = count;
        signature += length + strspn(signature + length, punctuation);
    }
    return count > 0 && !*signature;
}

const struct overload *builtin_overload(const struct builtin *builtin, enum type_kind kind)
{
    const struct overload *overload = NULL;
    for (size_t i = 0; i < builtin->overloads.count; i++) {
        overload = builtin->overloads.items[i];
        if (overload->generic_kind == kind)
            break;
    }
    return overload;
}

bool overload_admits(const struct overload *overload, const struct type *lane)
{
    for (size_t i = 0; i < overload->lane_types.count; i++) {
        if (overload->lane_types.items[i] == lane)
            return true;
    }
    return overload->lane_types.count == 0 && type_is_number(lane) &&
           (overload->generic_kind == TYPE_ERROR || overload->generic_kind == lane->kind);
}

enum builtin_rule builtin_rule_named(const char *name)
{
    static const char *const names[RULE_COUNT] = {
        [RULE_ATOMIC] = "atomic",     [RULE_GROUP_COPY] = "group copy",   [RULE_GLOBAL] = "global",
        [RULE_SET_UP] = "set-up",     [RULE_READS_IMAGE] = "reads image", [RULE_DEVICE] = "device",
        [RULE_WAITS] = "waits",       [RULE_TRANSFER] = "transfer",       [RULE_MAPS] = "maps",
        [RULE_3D_IMAGE] = "3D image", [RULE_PICTURE] = "picture",
    };
    return name ? text_position(names, RULE_COUNT, name) : RULE_NONE;
}

enum queue_use queue_use_named(const char *name)
{
    static const char *const names[QUEUE_USE_COUNT] = {
        NULL,   "transfer",   "region transfer", "fill",
        "map",  "finish all", "finish",          "wait for event",
        "hold", "ask event",  "make unordered"};
    return name ? text_position(names, QUEUE_USE_COUNT, name) : QUEUE_UNUSED;
}

bool slot_is_place(const struct slot *slot)
{
    return slot->is_written && !slot->is_pointer && slot->kind < SLOT_ARRAY;
}
