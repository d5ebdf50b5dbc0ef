#include "compiler/lang/layout.h"

#include "base/buffer.h"
#include "compiler/lang/ast.h"

enum { PITCH_STEP = 32 };

static const char *const names[LAYOUT_COUNT] = {
    [LAYOUT_AOS] = "aos", [LAYOUT_SOA] = "soa", [LAYOUT_SOA16] = "soa16"};

const char *layout_name(enum layout layout)
{
    return names[layout];
}

enum layout layout_named(const char *name)
{
    return text_position(names, LAYOUT_COUNT, name);
}

size_t layout_piece_size(enum layout layout, const struct type *field)
{
    size_t size = type_size(field);
    return layout == LAYOUT_SOA16 && size < PIECE_BYTES ? PIECE_BYTES : size;
}

// As ArrayBase::pitch in the runtime.
static int64_t pitch_for(int64_t length)
{
    return ((length + PITCH_STEP - 1) / PITCH_STEP | 1) * PITCH_STEP;
}

int64_t layout_bytes(enum layout layout, const struct type *record, int64_t length)
{
    int64_t step = layout == LAYOUT_SOA16 ? PIECE_BYTES : 1;
    return ((int64_t)type_size(record) + step - 1) / step * step * pitch_for(length);
}

// The number or vector at this byte of a value, or the one before if the byte is padding.
static const struct type *field_at(const struct type *type, size_t offset)
{
    if (type->kind == TYPE_ARRAY)
        return field_at(type->element, offset % type_size(type->element));
    if (type->kind != TYPE_RECORD)
        return type;
    const struct symbol *field = record_field_at(type, offset);
    return field_at(field->type, offset - field->offset);
}

int64_t layout_unsplit(enum layout layout, const struct type *record, int64_t length, int64_t byte)
{
    int64_t pitch = pitch_for(length);
    int64_t piece = (int64_t)layout_piece_size(layout, field_at(record, (size_t)(byte / pitch)));
    int64_t start = byte / pitch / piece * piece;
    int64_t in_plane = byte - start * pitch;
    return in_plane / piece * (int64_t)type_size(record) + start + in_plane % piece;
}

const struct node *layout_split_element(const struct node *place)
{
    while (place->kind == NODE_MEMBER)
        place = access_base(place);
    const struct symbol *array = place->kind == NODE_ELEMENT ? access_base(place)->symbol : NULL;
    return array && array->layout != LAYOUT_AOS ? place : NULL;
}
