#include "tools/inspect/values.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { NUMBER_TEXT_SIZE = 40 };

// Every device that blockcl runs on is little-endian, as its host is.
long double value_load(const struct type *type, const char *bytes)
{
    union {
        uint64_t bits;
        float single;
        double real;
    } value = {0};
    memcpy(&value, bytes, type_size(type));
    if (type->kind == TYPE_REAL)
        return type == &type_float ? value.single : value.real;
    long double number = value.bits;
    return type->is_signed && number > type_highest(type) ? number - ldexpl(1, type->bits) : number;
}

void value_store(const struct type *type, char *bytes, double number)
{
    if (type == &type_float)
        memcpy(bytes, &(float){(float)number}, sizeof(float));
    else if (type == &type_double)
        memcpy(bytes, &number, sizeof number);
    else
        memcpy(bytes, &(int64_t){(int64_t)number}, type_size(type));
}

void value_step(const struct type *type, char *bytes, int step)
{
    if (type->kind == TYPE_REAL) {
        value_store(type, bytes, (double)value_load(type, bytes) + step);
        return;
    }
    uint64_t bits = 0;
    memcpy(&bits, bytes, type_size(type));
    memcpy(bytes, &(uint64_t){bits + (uint64_t)step}, type_size(type));
}

// Puts in `digits` the fewest that read back as this number, which is finite and not negative.
// Returns the first one's power of ten.
static int shortest_digits(const struct type *type, double number, char digits[NUMBER_TEXT_SIZE])
{
    bool is_float = type == &type_float;
    bool is_subnormal = number < (is_float ? FLT_MIN : DBL_MIN);
    // Wherever fewer would do for a normal number, these end in zeros.
    int count = is_subnormal ? 1 : is_float ? FLT_DIG : DBL_DIG;
    do
        snprintf(digits, NUMBER_TEXT_SIZE, "%#.*e", count++ - 1, number);
    while ((is_float ? strtof(digits, NULL) : strtod(digits, NULL)) != number);
    size_t end = strcspn(digits, "e");
    int exponent = (int)strtol(digits + end + 1, NULL, 10);
    while (digits[end - 1] == '0')
        end--;
    memmove(digits + 1, digits + 2, end - 2); // over the point
    digits[end - 1] = '\0';
    return exponent;
}

// As a program prints it. runtime/common/real_text.inc cannot serve here, since it is C++ and C has
// no std::to_chars; tests/run/test_common_rules.py holds the two together.
static void describe_real(struct buffer *out, const struct type *type, double number)
{
    buffer_add_text(out, number < 0 ? "-" : "");
    if (!isfinite(number)) {
        buffer_add_text(out, isnan(number) ? "NaN" : "Infinity");
        return;
    }
    char digits[NUMBER_TEXT_SIZE];
    int exponent = shortest_digits(type, fabs(number), digits);
    int count = (int)strlen(digits);
    static const char zeros[] = "00000000000000000000";
    if (exponent < -6 || exponent > 20)
        buffer_printf(out, "%c%s%se%+d", digits[0], count > 1 ? "." : "", digits + 1, exponent);
    else if (exponent < 0)
        buffer_printf(out, "0.%.*s%s", -exponent - 1, zeros, digits);
    else if (count > exponent + 1)
        buffer_printf(out, "%.*s.%s", exponent + 1, digits, digits + exponent + 1);
    else
        buffer_printf(out, "%s%.*s", digits, exponent + 1 - count, zeros);
}

static void describe_number(struct buffer *out, const struct type *type, long double number)
{
    if (type == &type_bool)
        buffer_add_text(out, number != 0 ? "true" : "false");
    else if (type->kind == TYPE_REAL)
        describe_real(out, type, (double)number);
    else
        buffer_printf(out, "%.0Lf", number);
}

static struct items lanes_of(const struct type *vector)
{
    return (struct items){vector->element, .count = (size_t)vector->lanes};
}

static size_t rest_after(size_t length, size_t offset)
{
    return offset < length ? length - offset : 0;
}

static void describe_items(struct buffer *out, struct items items, const char *brackets,
                           const char *bytes, size_t length)
{
    buffer_add_char(out, brackets[0]);
    for (size_t i = 0, at = 0; i < items.count && at <= length; i++, at += type_size(items.type)) {
        buffer_add_text(out, i > 0 ? ", " : "");
        value_describe(out, items.type, bytes + at, length - at);
    }
    buffer_add_char(out, brackets[1]);
}

static void describe_record(struct buffer *out, const struct type *type, const char *bytes,
                            size_t length)
{
    const struct node *fields = record_fields(type->record->definition);
    for (size_t i = 0; i < node_count(fields); i++) {
        const struct symbol *field = node_at(fields, i)->symbol;
        size_t rest = rest_after(length, field->offset);
        buffer_add_text(out, i > 0 ? ", " : "{");
        if (rest == 0) {
            buffer_add_text(out, "…");
            break;
        }
        buffer_printf(out, "%s: ", field->name);
        if (field->fixed_shape)
            describe_items(out, field_items(field), "[]", bytes + field->offset, rest);
        else
            value_describe(out, field->type, bytes + field->offset, rest);
    }
    buffer_add_char(out, '}');
}

void value_describe(struct buffer *out, const struct type *type, const char *bytes, size_t length)
{
    if (type->kind == TYPE_RECORD)
        describe_record(out, type, bytes, length);
    else if (type->kind == TYPE_VECTOR)
        describe_items(out, lanes_of(type), "()", bytes, length);
    else if (length >= type_size(type))
        describe_number(out, type, value_load(type, bytes));
    else
        buffer_add_text(out, "…");
}

static json_t *items_to_json(struct items items, const char *bytes, size_t length)
{
    json_t *array = json_array();
    for (size_t i = 0, at = 0; i < items.count && at < length; i++, at += type_size(items.type))
        json_array_append_new(array, value_to_json(items.type, bytes + at, length - at));
    return array;
}

static json_t *record_to_json(const struct type *type, const char *bytes, size_t length)
{
    json_t *object = json_object();
    const struct node *fields = record_fields(type->record->definition);
    for (size_t i = 0; i < node_count(fields); i++) {
        const struct symbol *field = node_at(fields, i)->symbol;
        size_t rest = rest_after(length, field->offset);
        json_object_set_new(object, field->name,
                            rest == 0 ? json_null()
                            : field->fixed_shape
                                ? items_to_json(field_items(field), bytes + field->offset, rest)
                                : value_to_json(field->type, bytes + field->offset, rest));
    }
    return object;
}

json_t *value_to_json(const struct type *type, const char *bytes, size_t length)
{
    if (type->kind == TYPE_RECORD)
        return record_to_json(type, bytes, length);
    if (type->kind == TYPE_VECTOR)
        return items_to_json(lanes_of(type), bytes, length);
    if (length < type_size(type))
        return json_null();
    long double number = value_load(type, bytes);
    if (type == &type_bool)
        return json_boolean(number != 0);
    if (type->kind == TYPE_INTEGER && number <= INT64_MAX)
        return json_integer((json_int_t)number);
    struct buffer text = {0};
    describe_number(&text, type, number);
    json_t *value = type->kind == TYPE_REAL && isfinite(number)
                        ? json_real(copysign(strtod(buffer_text(&text), NULL), (double)number))
                        : json_string(buffer_text(&text));
    buffer_finish(&text);
    return value;
}
