// A server's queue, and the devices that its jobs take turns on.
#pragma once

#include "jobs/queue.h"
#include "tools/run/run.h"

struct scheduler {
    struct queue queue;
    bool is_for_class;
    pthread_mutex_t lock;   // guards the list
    json_t *devices;        // null until they have been listed
    unsigned nodes_version; // of the GPUs' nodes at that time
};

void scheduler_init(struct scheduler *scheduler, unsigned most_running, unsigned most_waiting,
                    bool is_for_class);
void scheduler_finish(struct scheduler *scheduler);

// A new reference to the list, or null. It is the last one made, unless it `asks_again` or a GPU's
// nodes have come or gone.
json_t *scheduler_devices(struct scheduler *scheduler, bool asks_again);

// Works out from `request->device_use` which GPUs the run needs, and joins the queue.
enum admission scheduler_admit(struct scheduler *scheduler, struct run_request *request,
                               struct arena *arena, struct ticket *ticket);
// Tells the client of each new place. False if it cancels first.
bool scheduler_await_turn(struct scheduler *scheduler, const struct run_client *client,
                          const struct ticket *ticket);
