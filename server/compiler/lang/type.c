#include "compiler/lang/type.h"

#include "base/buffer.h"

#include <float.h>
#include <math.h>

// Constants are held as long double, which must be exact for every 64-bit integer.
_Static_assert(LDBL_MANT_DIG >= 64, "long double is too narrow");

#define NUMBER(kind_, name_, host_name_, bits_, is_signed_)                                        \
    {                                                                                              \
        .kind = (kind_), .name = (name_), .host_name = (host_name_), .bits = (bits_),              \
        .is_signed = (is_signed_)                                                                  \
    }

const struct type type_error = {.kind = TYPE_ERROR, .name = "/* ? */", .host_name = "auto"};
const struct type type_void = {.kind = TYPE_VOID, .name = "void", .host_name = "void"};
const struct type type_bool = {.kind = TYPE_BOOL, .name = "bool", .host_name = "bool"};
const struct type type_text = {.kind = TYPE_TEXT, .name = "text", .host_name = "const char *"};
const struct type type_string = {.kind = TYPE_STRING, .name = "string", .host_name = "bcl::Text"};
const struct type type_open_integer = {.kind = TYPE_INTEGER, .name = "number", .is_open = true};
const struct type type_open_real = {.kind = TYPE_REAL, .name = "number", .is_open = true};

// Plain char may be unsigned in C++, and long has 32 bits on Windows.
const struct type type_char = NUMBER(TYPE_INTEGER, "char", "signed char", 8, true);
const struct type type_uchar = NUMBER(TYPE_INTEGER, "uchar", "unsigned char", 8, false);
const struct type type_short = NUMBER(TYPE_INTEGER, "short", "short", 16, true);
const struct type type_ushort = NUMBER(TYPE_INTEGER, "ushort", "unsigned short", 16, false);
const struct type type_int = NUMBER(TYPE_INTEGER, "int", "int", 32, true);
const struct type type_uint = NUMBER(TYPE_INTEGER, "uint", "unsigned", 32, false);
const struct type type_long = NUMBER(TYPE_INTEGER, "long", "long long", 64, true);
const struct type type_ulong = NUMBER(TYPE_INTEGER, "ulong", "unsigned long long", 64, false);
const struct type type_float = NUMBER(TYPE_REAL, "float", "float", 32, true);
const struct type type_double = NUMBER(TYPE_REAL, "double", "double", 64, true);

#define HANDLE(name_, host_name_)                                                                  \
    {                                                                                              \
        .kind = TYPE_HANDLE, .name = (name_), .host_name = (host_name_)                            \
    }

const struct type type_sampler = HANDLE("sampler_t", "bcl::Sampler");
const struct type type_event = HANDLE("event", "bcl::Event");
const struct type type_queue = HANDLE("queue", "bcl::Queue");
const struct type type_copy = HANDLE("event_t", "auto");
// Keeps something in force until its scope ends.
const struct type type_guard = HANDLE("guard", "auto");

#define VECTOR(lane, count)                                                                        \
    {                                                                                              \
        .kind = TYPE_VECTOR, .name = #lane #count, .host_name = "bcl::" #lane #count,              \
        .element = &type_##lane, .lanes = (count)                                                  \
    }
#define VECTORS(lane)                                                                              \
    VECTOR(lane, 2), VECTOR(lane, 3), VECTOR(lane, 4), VECTOR(lane, 8), VECTOR(lane, 16)

static const struct type vectors[] = {
    VECTORS(char), VECTORS(uchar), VECTORS(short), VECTORS(ushort), VECTORS(int),
    VECTORS(uint), VECTORS(long),  VECTORS(ulong), VECTORS(float),  VECTORS(double),
};

static const struct type *const scalars[] = {
    &type_char,    &type_uchar, &type_short,  &type_ushort, &type_int,    &type_uint, &type_long,
    &type_ulong,   &type_float, &type_double, &type_void,   &type_string, &type_bool, &type_text,
    &type_sampler, &type_event, &type_queue,  &type_copy,   &type_guard,
};

const struct type *type_named(const char *name)
{
    if (!name)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(scalars); i++) {
        if (text_equal(scalars[i]->name, name))
            return scalars[i];
    }
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        if (text_equal(vectors[i].name, name))
            return &vectors[i];
    }
    return NULL;
}

const struct type *type_number(enum type_kind kind, int bits, bool is_signed)
{
    for (size_t i = 0; i < COUNT_OF(scalars); i++) {
        const struct type *type = scalars[i];
        if (type->kind == kind && type->bits == bits && type->is_signed == is_signed)
            return type;
    }
    return NULL;
}

const struct type *type_vector(const struct type *lane, int lanes)
{
    for (size_t i = 0; lanes > 1 && i < COUNT_OF(vectors); i++) {
        if (vectors[i].element == lane && vectors[i].lanes == lanes)
            return &vectors[i];
    }
    return lanes == 1 ? lane : NULL;
}

const struct type *type_lane(const struct type *type)
{
    return type->kind == TYPE_VECTOR ? type->element : type;
}

int type_lanes(const struct type *type)
{
    return type->kind == TYPE_VECTOR ? type->lanes : 1;
}

const struct type *type_mask(const struct type *type)
{
    return type_vector(type_number(TYPE_INTEGER, type_lane(type)->bits, true), type_lanes(type));
}

const struct type *type_pointer(struct arena *arena, const struct type *element, enum space space)
{
    struct type *type = arena_alloc(arena, sizeof *type);
    *type =
        (struct type){.kind = TYPE_POINTER, .name = "pointer", .element = element, .space = space};
    return type;
}

const struct type *type_image(struct arena *arena, const struct type *pixel, int rank,
                              bool is_writable)
{
    struct type *type = arena_alloc(arena, sizeof *type);
    *type = (struct type){.kind = TYPE_IMAGE,
                          .name = rank == 2 ? "image2d_t" : "image3d_t",
                          .element = pixel,
                          .rank = rank,
                          .is_writable = is_writable};
    return type;
}

const struct type *type_array(struct arena *arena, const struct type *element, int rank)
{
    struct type *type = arena_alloc(arena, sizeof *type);
    *type = (struct type){.kind = TYPE_ARRAY, .name = "array", .element = element, .rank = rank};
    return type;
}

const struct type *type_shape(int rank)
{
    static const struct type shapes[MAX_RANK] = {
        {.kind = TYPE_SHAPE, .name = "shape", .rank = 1},
        {.kind = TYPE_SHAPE, .name = "shape", .rank = 2},
        {.kind = TYPE_SHAPE, .name = "shape", .rank = 3},
    };
    return &shapes[rank - 1];
}

const struct type *type_list(const struct type *item)
{
    static const struct type lists[] = {
        {.kind = TYPE_LIST,
         .name = "numbers",
         .host_name = "bcl::List<double>",
         .element = &type_double},
        {.kind = TYPE_LIST,
         .name = "truth values",
         .host_name = "bcl::List<bool>",
         .element = &type_bool},
        {.kind = TYPE_LIST,
         .name = "texts",
         .host_name = "bcl::List<bcl::Text>",
         .element = &type_string},
    };
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (lists[i].element == item)
            return &lists[i];
    }
    return NULL;
}

bool type_is_textual(const struct type *type)
{
    return type->kind == TYPE_TEXT || type->kind == TYPE_STRING;
}

bool type_is_number(const struct type *type)
{
    return type->kind == TYPE_INTEGER || type->kind == TYPE_REAL;
}

bool type_is_numeric(const struct type *type)
{
    return type_is_number(type_lane(type));
}

bool type_is_storable(const struct type *type)
{
    return type_is_numeric(type) || type->kind == TYPE_RECORD || type == &type_bool;
}

bool type_equal(const struct type *left, const struct type *right)
{
    bool is_built =
        left->kind == TYPE_ARRAY || left->kind == TYPE_POINTER || left->kind == TYPE_IMAGE;
    return left == right ||
           (is_built && left->kind == right->kind && left->element == right->element &&
            left->rank == right->rank && left->space == right->space &&
            left->is_writable == right->is_writable);
}

const struct type *type_promoted(const struct type *type)
{
    return type->kind == TYPE_INTEGER && type->bits < type_int.bits ? &type_int : type;
}

const struct type *type_common(const struct type *left, const struct type *right)
{
    if (left->kind != right->kind)
        return left->kind == TYPE_REAL ? left : right;
    left = type_promoted(left);
    right = type_promoted(right);
    if (left->bits != right->bits)
        return left->bits > right->bits ? left : right;
    return left->is_signed ? right : left;
}

long double type_lowest(const struct type *type)
{
    if (type->kind == TYPE_REAL)
        return -type_highest(type);
    return type->is_signed ? -type_highest(type) - 1 : 0;
}

long double type_highest(const struct type *type)
{
    if (type->kind == TYPE_REAL)
        return type == &type_float ? FLT_MAX : DBL_MAX;
    int bits = type->bits - type->is_signed;
    return bits > 0 ? UINT64_MAX >> (64 - bits) : 0;
}

bool type_holds(const struct type *type, long double value)
{
    // A real just past the highest value still rounds to it.
    if (type->kind == TYPE_REAL)
        return type == &type_float ? isfinite((float)value) : isfinite((double)value);
    return value >= type_lowest(type) && value <= type_highest(type);
}

long double type_wrap(const struct type *type, long double value)
{
    long double span = ldexpl(1, type->bits);
    return value - span * floorl((value - type_lowest(type)) / span);
}

const char *rank_phrase(int rank)
{
    return rank == 1 ? "a list" : rank == 2 ? "a matrix" : "a 3D array";
}

const char *indices_phrase(int rank)
{
    return rank == 1 ? PHRASE("1 index") : rank == 2 ? PHRASE("2 indices") : PHRASE("3 indices");
}

const char *space_name(enum space space)
{
    static const char *const names[] = {[SPACE_GLOBAL] = "global",
                                        [SPACE_LOCAL] = "local",
                                        [SPACE_PRIVATE] = "private",
                                        [SPACE_CONSTANT] = "constant"};
    return names[space];
}

static const char *array_phrase(struct diagnostics *diagnostics, const struct type *type)
{
    const char *element = type->element->name;
    return type->rank == 1   ? translate_printf(diagnostics, "a list of %s", element)
           : type->rank == 2 ? translate_printf(diagnostics, "a matrix of %s", element)
                             : translate_printf(diagnostics, "a 3D array of %s", element);
}

const char *type_phrase(struct diagnostics *diagnostics, const struct type *type)
{
    switch (type->kind) {
    case TYPE_BOOL:
        return translate(diagnostics, "true or false");
    case TYPE_TEXT:
        return translate(diagnostics, "text");
    case TYPE_STRING:
        return translate(diagnostics, "text that can change");
    case TYPE_LIST:
        return translate(diagnostics, type->element == &type_double ? "a growing list of numbers"
                                      : type->element == &type_bool
                                          ? "a growing list of truth values"
                                          : "a growing list of texts");
    case TYPE_ARRAY:
        return array_phrase(diagnostics, type);
    case TYPE_SHAPE:
        return translate(diagnostics, "a shape");
    case TYPE_POINTER:
        return translate_printf(diagnostics, "a pointer to %s %s", space_name(type->space),
                                type->element->name);
    case TYPE_IMAGE:
        return translate_printf(diagnostics,
                                type->is_writable ? "a %dD image of %s for writing"
                                                  : "a %dD image of %s for reading",
                                type->rank, type->element->name);
    case TYPE_RECORD:
        return translate_printf(diagnostics, "a “%s” record", type->name);
    case TYPE_HANDLE:
        return translate(diagnostics, type == &type_sampler ? "a sampler"
                                      : type == &type_copy  ? "a copy that was started"
                                      : type == &type_event ? "an event"
                                                            : "a queue");
    default:
        if (type->is_open)
            return translate(diagnostics, "a number");
        return translate_printf(diagnostics, type_lane(type) == &type_int ? "an %s" : "a %s",
                                type->name);
    }
}

enum space space_named(const char *name)
{
    for (enum space space = SPACE_GLOBAL; name && space <= SPACE_CONSTANT; space++) {
        if (strcasecmp(space_name(space), name) == 0)
            return space;
    }
    return SPACE_GLOBAL;
}
