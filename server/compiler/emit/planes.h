// Arrays of records in planes. The device reaches them through accessors: small functions, one for
// each field or record that the code loads, stores or takes the address of.
#pragma once

#include "base/map.h"
#include "compiler/emit/printer.h"

enum access { ACCESS_LOAD, ACCESS_STORE, ACCESS_ADDRESS };

struct accessor {
    const char *name;
    enum access access;
    const struct node *place; // one of those that it serves
    bool gives_value;         // a store inside an expression
    bool is_traced;           // it records its address, for a site that the caller names
};

struct accessors {
    struct list all;
    struct map by_key;
    struct map by_name;
};

// planes.c. These two print nothing, and return false, unless the place is in planes.
bool print_split_access(struct printer *printer, const struct node *place, bool is_lvalue);
bool print_split_assignment(struct printer *printer, const struct node *assignment);
// Defines the accessors that the routines will call.
void print_accessors(struct printer *printer, const struct node *routines);

// accessor.c
void print_accessor(struct printer *printer, const struct accessor *accessor);
