// The editor's web server, on libmicrohttpd. It is a thin front over the compiler and the tools.
//
// Each connection has a thread. guard.c decides from a request's headers whether it may go on, and
// routes.c then calls a tool and sends its reply as JSON. Runs wait for their turn in the
// scheduler's queue, and run_stream.c sends their events as they come, one line of JSON each.
#pragma once

#include "compiler/project/catalogue.h"
#include "http/address.h"
#include "tools/run/scheduler.h"

#include <stdatomic.h>

// 128 random bits in hexadecimal.
enum { SECRET_SIZE = 33 };

struct server {
    // Set these before server_start.
    const struct catalogue *catalogue;
    const char *folder;  // of projects; null on a class server
    const char *lessons; // a folder of them, or null
    const char *token;   // null for a random one
    const char *host;    // as the user named it
    union address address;
    struct public_url public_url; // null members without a proxy
    struct runner *runner;
    struct scheduler *scheduler;

    struct MHD_Daemon *daemon;
    unsigned port;
    char random_token[SECRET_SIZE];
    // Logs a browser in once. It stands in for the token on a command line, which all users see.
    char login_code[SECRET_SIZE];
    atomic_bool login_code_is_spent;
    atomic_size_t body_bytes; // of all the requests under way
    atomic_size_t line_bytes; // that runs have written and their clients have not yet read
    pthread_mutex_t inputs_lock;
    struct stored_input *inputs; // the one that was used last comes first
};

static inline bool server_is_for_class(const struct server *server)
{
    return !server->folder;
}

// Call it before any thread starts.
void server_prepare_process(void);
// Port 0 takes a free one. False, with errno, if it cannot listen.
bool server_start(struct server *server, unsigned port);
// Stops the runs that are going on, too.
void server_stop(struct server *server);
