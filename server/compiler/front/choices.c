// The values that a number lists for tuning.
#include "compiler/front/builder.h"

#include "compiler/lang/literal.h"

enum { MAX_CHOICES = 32 };

const struct list *build_choices(struct builder *builder, const struct origin *origin,
                                 const char *text)
{
    static const char separators[] = " \t\r\n;";
    struct list *choices = arena_alloc(builder->arena, sizeof *choices);
    for (const char *at = text; *(at += strspn(at, separators));) {
        size_t length = strcspn(at, separators);
        // Only a comma that ends a word separates, since 0,5 may be meant as a fraction.
        const char *word = arena_copy(builder->arena, at, length - (at[length - 1] == ','));
        at += length;
        if (!*word)
            continue;
        if (!literal_parse(word, &(long double){0})) {
            report_error(builder->diagnostics, origin, "bad-number",
                         "“%s” is not a number. Put a space between the values to try.", word);
            break;
        }
        if (choices->count == MAX_CHOICES) {
            report_error(builder->diagnostics, origin, "too-large",
                         "A number can be tuned among at most %d values. Leave some out.",
                         MAX_CHOICES);
            break;
        }
        list_add(builder->arena, choices, word);
    }
    return choices;
}
