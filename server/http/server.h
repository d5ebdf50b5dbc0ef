// The editor's web server.
#pragma once

#include "project/catalogue.h"

#include <stdatomic.h>

// 128 random bits in hexadecimal.
enum { SECRET_SIZE = 33 };

struct server {
    // Set these before server_start.
    const struct catalogue *catalogue;
    const char *folder;
    const char *token; // null for a random one
    double timeout_seconds;

    struct MHD_Daemon *daemon;
    char authority[64]; // address and port, as in a URL
    unsigned port;
    char random_token[SECRET_SIZE];
    // Logs a browser in once. It stands in for the token on a command line, which all users see.
    char login_code[SECRET_SIZE];
    atomic_bool login_code_is_spent;
};

// Whether `host` is "localhost" or a loopback address.
bool server_is_loopback(const char *host);

// Listens on a loopback host; port 0 takes a free one. False, with errno, if that fails.
bool server_start(struct server *server, const char *host, unsigned port);
// Stops the runs that are going on, too.
void server_stop(struct server *server);
