// Each ticket is given a round: the next one, or the one after its student's last ticket.
#include "jobs/queue.h"

#include "base/buffer.h"

#include <sys/eventfd.h>
#include <unistd.h>

// So that one student's tabs or script cannot fill the queue.
enum { MAX_JOBS_OF_ONE_PERSON = 4 };

void queue_init(struct queue *queue, unsigned most_running, unsigned most_waiting)
{
    *queue = (struct queue){most_running, most_waiting, .lock = PTHREAD_MUTEX_INITIALIZER};
}

static bool waits_for_own_job(const struct queue *queue, const struct ticket *ticket)
{
    for (const struct ticket *other = queue->tickets; ticket->is_one_person && other != ticket;
         other = other->next) {
        if (text_equal(other->student, ticket->student))
            return true;
    }
    return false;
}

// Starts what can start, and numbers the rest. Returns how many wait.
static unsigned dispatch(struct queue *queue)
{
    unsigned running = 0;
    uint64_t taken_gpus = 0;
    for (const struct ticket *ticket = queue->tickets; ticket; ticket = ticket->next) {
        running += ticket->place == 0;
        taken_gpus |= ticket->place == 0 ? ticket->gpus : 0;
    }
    unsigned waiting = 0;
    for (struct ticket *ticket = queue->tickets; ticket; ticket = ticket->next) {
        if (ticket->place == 0)
            continue;
        bool is_due = !waits_for_own_job(queue, ticket);
        bool starts = is_due && running < queue->most_running && !(ticket->gpus & taken_gpus);
        // One that waits for a GPU is not overtaken by others that want it.
        taken_gpus |= is_due ? ticket->gpus : 0;
        running += starts;
        if (starts && ticket->round > queue->round)
            queue->round = ticket->round;
        unsigned place = starts ? 0 : ++waiting;
        if (place != ticket->place)
            eventfd_write(ticket->wake_descriptor, 1);
        ticket->place = place;
    }
    return waiting;
}

static void remove_ticket(struct queue *queue, struct ticket *ticket)
{
    struct ticket **link = &queue->tickets;
    while (*link != ticket)
        link = &(*link)->next;
    *link = ticket->next;
    close(ticket->wake_descriptor);
    dispatch(queue);
}

// Returns how many tickets its student had before.
static unsigned insert_ticket(struct queue *queue, struct ticket *ticket)
{
    unsigned own = 0;
    ticket->round = queue->round + 1;
    for (const struct ticket *other = queue->tickets; other; other = other->next) {
        bool is_own = text_equal(other->student, ticket->student);
        own += is_own;
        if (is_own && other->round >= ticket->round)
            ticket->round = other->round + 1;
    }
    // Within a round, those who have nothing else under way go first.
    ticket->rank = 2 * ticket->round + (own > 0);
    struct ticket **link = &queue->tickets;
    while (*link && (*link)->rank <= ticket->rank)
        link = &(*link)->next;
    ticket->next = *link;
    *link = ticket;
    return own;
}

enum admission queue_join(struct queue *queue, struct ticket *ticket)
{
    ticket->wake_descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (ticket->wake_descriptor < 0)
        return REFUSED_QUEUE_FULL;
    ticket->place = UINT32_MAX;
    pthread_mutex_lock(&queue->lock);
    unsigned own = insert_ticket(queue, ticket);
    enum admission admission = ticket->is_one_person && own >= MAX_JOBS_OF_ONE_PERSON
                                   ? REFUSED_TOO_MANY_OF_YOURS
                               : dispatch(queue) > queue->most_waiting ? REFUSED_QUEUE_FULL
                                                                       : ADMITTED;
    if (admission != ADMITTED)
        remove_ticket(queue, ticket);
    pthread_mutex_unlock(&queue->lock);
    return admission;
}

void queue_leave(struct queue *queue, struct ticket *ticket)
{
    pthread_mutex_lock(&queue->lock);
    remove_ticket(queue, ticket);
    pthread_mutex_unlock(&queue->lock);
}

unsigned queue_place(struct queue *queue, const struct ticket *ticket)
{
    pthread_mutex_lock(&queue->lock);
    eventfd_read(ticket->wake_descriptor, &(eventfd_t){0});
    unsigned place = ticket->place;
    pthread_mutex_unlock(&queue->lock);
    return place;
}
