#include "dice.h"

#include "target.h"

#include <string.h>

size_t roll(struct dice *dice, size_t count)
{
    dice->state = dice->state * 6364136223846793005U + 1442695040888963407U;
    return count > 0 ? (dice->state >> 33) % count : 0;
}

bool one_in(struct dice *dice, size_t count)
{
    return roll(dice, count) == 0;
}

void *pick(struct dice *dice, const struct list *list)
{
    return list->count > 0 ? list->items[roll(dice, list->count)] : NULL;
}

const char *pick_word(struct dice *dice, struct arena *arena, const char *words)
{
    const char *chosen = words;
    size_t seen = 1;
    for (const char *bar = strchr(words, '|'); bar; bar = strchr(bar + 1, '|'))
        chosen = one_in(dice, ++seen) ? bar + 1 : chosen;
    return arena_copy(arena, chosen, strcspn(chosen, "|"));
}

const char *scramble(struct arena *arena, const char *text)
{
    enum { ROOM = 80 };
    size_t length = strlen(text);
    char *copy = arena_printf(arena, "%s%*s", text, ROOM, "");
    copy[LLVMFuzzerMutate((uint8_t *)copy, length, length + ROOM)] = '\0';
    return copy;
}

size_t deliver(struct buffer *input, uint8_t *out, size_t max_size)
{
    size_t size = input->length <= max_size ? input->length : 0;
    memcpy(out, buffer_text(input), size);
    buffer_finish(input);
    return size;
}
