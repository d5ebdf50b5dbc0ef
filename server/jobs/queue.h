// Decides whose job runs next. Students take turns, however many jobs each has sent.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

struct ticket {
    // Set these before queue_join.
    const char *student;
    bool is_one_person; // not an address, which many may share; then one job runs at a time
    uint64_t gpus;      // a bit for each device that it needs to itself

    uint64_t round;
    uint64_t rank;
    unsigned place;      // 1 for the next to start, and 0 once it may run
    int wake_descriptor; // readable when the place may have changed
    struct ticket *next;
};

struct queue {
    unsigned most_running;
    unsigned most_waiting;
    pthread_mutex_t lock;   // guards the rest, and the tickets
    struct ticket *tickets; // running or waiting, by rank
    uint64_t round;         // the latest that has started
};

enum admission { ADMITTED, REFUSED_QUEUE_FULL, REFUSED_TOO_MANY_OF_YOURS };

void queue_init(struct queue *queue, unsigned most_running, unsigned most_waiting);

// An admitted ticket must leave, whether it ran or not.
enum admission queue_join(struct queue *queue, struct ticket *ticket);
void queue_leave(struct queue *queue, struct ticket *ticket);

unsigned queue_place(struct queue *queue, const struct ticket *ticket);
