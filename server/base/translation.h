// Diagnostics in other languages. The English text is the key; docs/translations.md has the rules.
#pragma once

#include "base/arena.h"

struct diagnostics;

// Marks a piece of a message for the test that looks for missing translations. Whole sentences,
// and pieces that start with an article, are found without it.
#define PHRASE(english) english

// The embedded file for the first language of an Accept-Language header, or null for English.
const struct embedded_file *translation_find(const char *accept_language);
// Steps through the languages. Null is English, which comes first, and also ends the list.
const struct embedded_file *translation_next(const struct embedded_file *language);
// Such as "en" or "pt-BR".
const char *translation_tag(struct arena *arena, const struct embedded_file *language);

// The text in the diagnostics' language, or as it is if it has no translation.
const char *translate(struct diagnostics *diagnostics, const char *english);

// A piece with arguments, which are put in as they are.
const char *translate_printf(struct diagnostics *diagnostics, const char *format, ...)
    PRINTF_LIKE(2);
// The same with one ready text for each conversion. Null if their number is wrong.
const char *translate_filled(struct diagnostics *diagnostics, const char *format,
                             const struct list *texts);

// A whole message. A plain %s of several words is translated too, unless it stands in “ ”.
const char *translate_message(struct diagnostics *diagnostics, const char *format,
                              va_list arguments);
