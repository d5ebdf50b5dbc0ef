// Everything that a machine needs in order to build a program and run it. A request is plain data,
// with no callback, no descriptor and no pointer into a syntax tree, so it can be sent elsewhere.
#pragma once

#include "jobs/file_service.h"

// Which devices a run will use.
struct device_use {
    const char *choice;  // as --device takes it
    bool may_use_others; // it lists devices, or picks one as it runs
    bool has_kernels;
    bool has_build_options;
};

// request.c lists the members too.
struct run_request {
    const char *host_source;
    const char *kernel_source;
    const char *checked_source; // the same with the kernels' checked forms, or null
    bool uses_threads, includes_own_header;
    struct list files; // of struct upload: further files beside kernel.cl

    struct list arguments; // for the program
    struct list variables; // NAME=VALUE, for the launcher

    const char *device; // --device, or null
    struct device_use device_use;
    bool hides_gpus;
    bool is_on_cpu; // the builder's work will be of use

    struct list inputs, outputs; // the values of --in and --out
    struct list columns;         // those of --columns
    struct list uploads;         // of struct upload: the files of input arrays
    const char *folder;          // where the files that blocks name are; null if there is none
    const char *shown_folder;    // what messages put before their names; may be null
    // The names in the folder that a save block may replace though they are the user's; or all.
    struct list replaceable;
    bool replaces_any;
    bool sends_arrays;
    // Runs with one owner share what their programs leave in the driver's cache. Null for none.
    const char *owner;
};

// Files may hold any bytes. In the other texts, what is not UTF-8 becomes U+FFFD.
json_t *run_request_to_json(const struct run_request *request);
// Copies all into the arena. False if the JSON is not a request.
bool run_request_from_json(struct run_request *request, struct arena *arena, const json_t *json);

// A JSON string that holds the bytes in base 64.
json_t *json_from_binary(const char *bytes, size_t length);
