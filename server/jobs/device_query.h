// Asks the drivers for their devices in a child process, so that a faulty one cannot bring this
// one down.
#pragma once

#include <jansson.h>
#include <stdbool.h>

// The hidden command by which blockcl starts itself for that.
#define DEVICE_QUERY_COMMAND "query-devices"

// Only the child opens it, so blockcl starts without one and can say so.
#define LOADER_LIBRARY "libOpenCL.so.1"

// {"devices", "loader"}, or null if a driver crashed or hung. Without a loader there is no
// "loader", and "error" says why a library did not load. `vendors` replaces the loader's folder of
// .icd files, and `library` is the one driver that it names; each may be null.
json_t *device_query(const char *vendors, const char *library);

// In the child: writes the answer to the report channel.
bool device_query_answer(const char *library);
