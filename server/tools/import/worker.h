// A server imports in a child process. A large source takes hundreds of megabytes, which the server
// would keep afterwards.
#pragma once

#include "tools/import/import.h"

// The word after the program's name that makes it that child.
#define IMPORT_WORKER_COMMAND "import-worker"

// Whether the body of a request has the members that an import takes.
bool import_request_is_sound(const json_t *request);

// Gives the object of import_reply. The compilation lends its packs and its language.
json_t *import_in_worker(struct compilation *compilation, json_t *request,
                         const struct sandbox *sandbox, struct limits limits);

// The child's side. False if it was not started by a server.
bool import_worker_answer(void);
