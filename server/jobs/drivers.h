// The OpenCL drivers on this machine: those that the loader knows of, and those that are installed
// but not registered with it, as in most containers.
#pragma once

#include "base/arena.h"

#include <jansson.h>

struct driver {
    const char *library; // a path, or a name that the dynamic linker finds
    const char *file;    // the .icd file that names it, or null
};

// The variable by which the user has chosen the drivers, or null. Then blockcl adds none.
const char *drivers_chosen_by(void);

// Of struct driver. Neither loads any.
struct list drivers_registered(struct arena *arena);
struct list drivers_unregistered(struct arena *arena);

// What device_query says of one driver alone.
json_t *driver_query(struct arena *arena, const struct driver *driver);

// A folder for OCL_ICD_VENDORS that adds the unregistered drivers that have a device. Null if there
// are none. A process decides again which they are only when the GPUs' nodes have changed, so that
// its devices keep their numbers. A job that calls this first finds all the nodes in place.
const char *drivers_folder(struct arena *arena);
