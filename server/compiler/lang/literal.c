#include "compiler/lang/literal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char digits[] = "0123456789";

static const char *skip_sign(const char *text)
{
    return text + (*text == '-' || *text == '+');
}

static bool is_hexadecimal(const char *text)
{
    return strncasecmp(skip_sign(text), "0x", 2) == 0;
}

static const struct type *classify(const char *text)
{
    const char *at = skip_sign(text);
    if (is_hexadecimal(text)) {
        size_t count = strspn(at + 2, "0123456789abcdefABCDEF");
        return count > 0 && !at[2 + count] ? &type_open_integer : NULL;
    }
    size_t count = strspn(at, digits);
    at += count;
    if (!*at)
        return count > 0 ? &type_open_integer : NULL;
    if (*at == '.') {
        size_t fraction = strspn(at + 1, digits);
        count += fraction;
        at += 1 + fraction;
    }
    if (*at == 'e' || *at == 'E') {
        at = skip_sign(at + 1);
        if (strspn(at, digits) == 0)
            return NULL;
        at += strspn(at, digits);
    }
    return count > 0 && !*at ? &type_open_real : NULL;
}

const struct type *literal_parse(const char *text, long double *value)
{
    const struct type *type = classify(text);
    if (!type)
        return NULL;
    *value = strtold(text, NULL);
    if (type == &type_open_real)
        return type;
    if (*value == 0)
        *value = 0; // whole numbers have no negative zero
    return type_holds(&type_long, *value) || type_holds(&type_ulong, *value) ? type
                                                                             : &type_open_real;
}

static const char *spell_real(struct arena *arena, const char *text, const struct type *type)
{
    const char *suffix = type == &type_float ? "f" : "";
    long double value = strtold(text, NULL);
    // Compilers warn of a literal that is too small for its type.
    if (value != 0 && (type == &type_float ? (float)value == 0 : (double)value == 0))
        return arena_printf(arena, "0.0%s", suffix);
    if (is_hexadecimal(text) || !strpbrk(text, ".eE"))
        return arena_printf(arena, "%.0Lf.0%s", value, suffix);
    return arena_printf(arena, "%s%s", text + (*text == '+'), suffix);
}

const char *literal_spell(struct arena *arena, const char *text, const struct type *type,
                          const char *long_suffix)
{
    if (type->kind == TYPE_REAL)
        return spell_real(arena, text, type);

    long double value = strtold(text, NULL);
    const char *suffix =
        arena_printf(arena, "%s%s", type->is_signed || type->bits < type_int.bits ? "" : "U",
                     type->bits == type_long.bits ? long_suffix : "");
    // C has no literal for the lowest value: it negates one that is too large for the type.
    if (type->bits >= type_int.bits && type->is_signed && value == type_lowest(type))
        return arena_printf(arena, "(%.0Lf%s - 1)", value + 1, suffix);
    if (is_hexadecimal(text) && value >= 0)
        return arena_printf(arena, "%s%s", skip_sign(text), suffix);
    // Written anew, because a leading zero would mean octal.
    return arena_printf(arena, "%.0Lf%s", value == 0 ? 0 : value, suffix);
}
