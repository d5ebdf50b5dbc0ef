#include "tools/run/scheduler.h"

#include "jobs/devices.h"
#include "jobs/gpu_nodes.h"

#include <poll.h>

void scheduler_init(struct scheduler *scheduler, unsigned most_running, unsigned most_waiting,
                    bool is_for_class)
{
    *scheduler =
        (struct scheduler){.is_for_class = is_for_class, .lock = PTHREAD_MUTEX_INITIALIZER};
    queue_init(&scheduler->queue, most_running, most_waiting);
}

void scheduler_finish(struct scheduler *scheduler)
{
    json_decref(scheduler->devices);
}

json_t *scheduler_devices(struct scheduler *scheduler, bool asks_again)
{
    pthread_mutex_lock(&scheduler->lock);
    unsigned nodes_version = gpu_nodes_version();
    if (asks_again || !scheduler->devices || scheduler->nodes_version != nodes_version) {
        scheduler->nodes_version = nodes_version;
        json_decref(scheduler->devices);
        scheduler->devices = devices_list();
    }
    json_t *list = json_incref(scheduler->devices);
    pthread_mutex_unlock(&scheduler->lock);
    return list;
}

enum admission scheduler_admit(struct scheduler *scheduler, struct run_request *request,
                               struct arena *arena, struct ticket *ticket)
{
    struct device_use *use = &request->device_use;
    json_t *devices = scheduler_devices(scheduler, false);
    int chosen = devices_find(devices, use->choice);
    bool has_gpus = false;
    for (size_t i = 0; i < json_array_size(devices); i++) {
        bool is_gpu = !device_is_cpu(json_array_get(devices, i));
        has_gpus |= is_gpu;
        // A choice that matches nothing is told of every device.
        if (is_gpu && (use->may_use_others || chosen < 0 || (size_t)chosen == i))
            ticket->gpus |= UINT64_C(1) << i % 64;
    }
    const json_t *device = chosen < 0 ? NULL : json_array_get(devices, (size_t)chosen);
    request->is_on_cpu = device && device_is_cpu(device);
    // A job without a turn at a GPU cannot reach one. Its device then has another number.
    request->hides_gpus = scheduler->is_for_class && ticket->gpus == 0;
    if (request->hides_gpus && has_gpus)
        request->device = use->choice = arena_text(arena, json_text_at(device, "name"));
    json_decref(devices);
    return queue_join(&scheduler->queue, ticket);
}

bool scheduler_await_turn(struct scheduler *scheduler, const struct run_client *client,
                          const struct ticket *ticket)
{
    for (unsigned told = 0, place = 0; (place = queue_place(&scheduler->queue, ticket)) > 0;
         told = place) {
        if (place != told)
            run_publish(client, "queue", json_pack("{sI}", "place", (json_int_t)place));
        if (descriptor_wait(client->cancel_descriptor, POLLIN, ticket->wake_descriptor))
            return false;
    }
    return true;
}
