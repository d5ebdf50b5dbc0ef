// How a language of the C family spells what the others spell differently. The printer asks this
// table, and never which language it is writing. The spellings of built-in functions are in the
// catalogue.
#pragma once

#include "compiler/lang/ast.h"

struct printer;

// What stands on either side of a type's name.
struct affixes {
    const char *before, *after;
};

// Something that code may use only if its file declares so at the top.
enum feature {
    FEATURE_DOUBLE,
    FEATURE_VECTORS,
    FEATURE_TEXTS_AND_LISTS,
    FEATURE_3D_IMAGE_WRITES,
    FEATURE_PRINTF,
    FEATURE_RAW_TEXT,
    FEATURE_COUNT,
};

struct language {
    // Types and declarations.
    const char *(*type_name)(struct arena *arena, const struct type *type); // not of a record
    const struct type *stored_bool; // the type of a bool in an array or a record
    const char *unused_attribute;
    const char *no_parameters;
    bool records_need_typedef;

    // Values.
    const char *long_suffix; // of a 64-bit literal
    struct affixes vector_literal, record_literal;
    enum precedence literal_precedence; // of those two
    const char *zero_initialiser;       // for any type; null if each zero must be written
    struct affixes reinterpretation;    // a function that keeps its argument's bits
    void (*print_lanewise_conversion)(struct printer *printer, const struct node *conversion);
    // What follows a vector, to pick the lanes that `names` lists.
    const char *(*spell_lanes)(struct arena *arena, const char *names, int lane_count,
                               bool is_lvalue);
    const char *each_lane_macro; // applies a function to each lane; null if functions take vectors

    // Statements.
    const char *printf_name;
    const char *long_modifier;        // of a 64-bit integer in a printf format
    const char *double_modifier;      // the same for a double
    const char *double_printf_helper; // the template that it needs, or null
    const char *fall_through;         // ends a case that goes on
    const char *unroll_pragma;        // null if the compiler is left to decide

    // The top of the file.
    const char *prerequisites[FEATURE_COUNT]; // a header or an extension; null if none is needed
    int base_version, printf_version;         // 110 is 1.1
};
