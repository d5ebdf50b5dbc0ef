// The elements of a graded array, seen as the plain numbers that they are made of.
#pragma once

#include "compiler/lang/ast.h"
#include "tools/grade/draw.h"

enum { MAX_ELEMENT_BYTES = 4096 };

struct element_number {
    const struct type *type;
    size_t offset;
    const char *part; // ".position.x", or "" in a plain number
};

// It points into no compile, so it can outlive the one that it came from.
struct element_form {
    const char *name;
    size_t size;
    struct list numbers; // of struct element_number; empty if the type is too large
};

struct element_form element_form_of(struct arena *arena, const struct type *type);
bool element_forms_agree(const struct element_form *a, const struct element_form *b);

// False if one of its numbers can hold nothing in the array's range.
bool element_form_suits(const struct element_form *form, const struct graded_array *array);
// What the array starts with: random numbers, zeros or poison. The bytes must be zeros.
void elements_fill(const struct element_form *form, const struct graded_array *array,
                   struct generator *generator, char *bytes, size_t count);

// Each takes the bytes of a whole element.
bool number_is_poison(const struct element_number *number, const char *element);
bool numbers_agree(const struct element_number *number, const char *got, const char *expected,
                   double tolerance);
const char *number_text(const struct element_number *number, struct arena *arena,
                        const char *element);
