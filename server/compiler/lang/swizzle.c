#include "compiler/lang/swizzle.h"

#include "base/buffer.h"

#include <ctype.h>
#include <string.h>

static const char letters[] = "xyzw";
static const char digits[] = "0123456789abcdef";

static bool parse_half(const char *text, int vector_lanes, struct swizzle *swizzle)
{
    bool is_strided = text_equal(text, "even") || text_equal(text, "odd");
    if (!is_strided && !text_equal(text, "lo") && !text_equal(text, "hi"))
        return false;
    swizzle->count = (vector_lanes + 1) / 2;
    int first = text_equal(text, "hi") ? swizzle->count : text_equal(text, "odd");
    for (int i = 0; i < swizzle->count; i++)
        swizzle->lanes[i] = first + (is_strided ? 2 * i : i);
    return true;
}

bool swizzle_parse(const char *text, int vector_lanes, struct swizzle *swizzle)
{
    if (parse_half(text, vector_lanes, swizzle))
        return true;
    bool is_numbered = *text == 's' || *text == 'S';
    const char *names = is_numbered ? digits : letters;
    swizzle->count = 0;
    for (text += is_numbered; *text; text++) {
        const char *found = strchr(names, is_numbered ? tolower((unsigned char)*text) : *text);
        if (!found || swizzle->count == MAX_LANES)
            return false;
        swizzle->lanes[swizzle->count++] = (int)(found - names);
    }
    return swizzle->count > 0;
}

const char *swizzle_spell(struct arena *arena, const struct swizzle *swizzle, int vector_lanes)
{
    bool is_numbered = vector_lanes > 4;
    char text[MAX_LANES + 2] = "s";
    for (int i = 0; i < swizzle->count; i++)
        text[is_numbered + i] = (is_numbered ? digits : letters)[swizzle->lanes[i]];
    return arena_text(arena, text);
}

bool swizzle_repeats(const struct swizzle *swizzle)
{
    unsigned seen = 0;
    for (int i = 0; i < swizzle->count; i++) {
        if (seen >> swizzle->lanes[i] & 1)
            return true;
        seen |= 1U << swizzle->lanes[i];
    }
    return false;
}
