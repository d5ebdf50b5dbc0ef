// How a target spells the steps of the plain host. The plan decides which step comes where, and has
// already put the checks and waits that go before it.
#pragma once

#include "compiler/plain/plan.h"

// A copy to the device, from it, or within it.
struct transfer {
    struct array *from, *to;
    unsigned from_side, to_side;
    bool blocks;    // the host waits for it
    bool is_region; // `from_origin`, `to_origin` and `region_size` have been declared
};

// Its sizes are slowest first, and each is safe to repeat.
struct launch {
    const struct symbol *kernel;
    int rank;
    struct node *items[MAX_RANK], *group[MAX_RANK], *offset[MAX_RANK];
    bool has_group, has_offset;
    bool rounds_up;     // work-items may be added to fill the last group
    bool chooses_group; // it has none, and the choice cannot be left to the driver
    bool group_may_shrink;
    struct list arguments; // of nodes, as the target made them
};

struct plain_target {
    const char *skeleton;         // the template of the whole file
    const char *api_prefix;       // its names are this and then a capital letter
    const char *const *variables; // the other names that its code declares, up to a null
    const struct helper *helpers; // up to one with no name
    const char *buffer_parameter, *queue_parameter, *event_parameter; // types

    // Patterns for `code`, with one operand unless they say otherwise.
    const char *release_buffer, *buffer_argument;
    const char *declare_event, *clear_event;
    const char *finish_queue, *release_queue;
    const char *finish_only_queue, *finish_all_queues; // with none

    // These put statements. `kind` is "any", "gpu" or "cpu", and counts only without a `choice`.
    void (*choose_device)(struct plain *plain, struct node *choice, const char *kind);
    void (*tear_down)(struct plain *plain);
    void (*create_queue)(struct plain *plain, struct node *name, bool is_unordered);
    void (*create_buffer)(struct plain *plain, const struct array *array);
    void (*create_sub_buffer)(struct plain *plain, const struct array *array, struct node *first);
    void (*create_constant)(struct plain *plain, struct node *name, const struct array *constant);
    void (*declare_region_part)(struct plain *plain, const char *name, struct node *const *sizes,
                                const struct array *array, int unused_axis);
    void (*declare_range)(struct plain *plain, struct launch *launch);
    void (*declare_offset)(struct plain *plain, const struct launch *launch);

    // These may put statements too, and return a command for the plan's current scope.
    struct node *(*transfer)(struct plain *plain, const struct transfer *transfer);
    // With zeros, or else with `fill_value`.
    struct node *(*fill)(struct plain *plain, const struct array *array, bool with_zeros);
    struct node *(*launch)(struct plain *plain, const struct launch *launch);
    // Puts what must follow each command that the program asks for.
    void (*after_command)(struct plain *plain);

    // Puts a map, and returns the statement that ends it.
    struct node *(*map)(struct plain *plain, const struct array *buffer);
    // Of a number, or of the length of a local array.
    struct node *(*value_argument)(struct plain *plain, struct node *value,
                                   const struct symbol *parameter);
    // Of a built-in function about devices, kernels, events or the clock; null for any other.
    struct node *(*call)(struct plain *plain, struct node *call);
    // Adds its own values for the skeleton, and notes what the skeleton needs.
    void (*describe)(struct plain *plain, json_t *values);
};
