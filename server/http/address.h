// Addresses to listen on, and the names that a server goes by.
#pragma once

#include "base/arena.h"

#include <netinet/in.h>
#include <stdbool.h>

enum { HOST_SIZE = 256 };

union address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
};

// Where a proxy shows the server.
struct public_url {
    const char *origin; // as a browser sends it: "https://gpu.example.org"
    const char *host;
    const char *path; // without a last slash
};

// Takes a name too.
bool address_find(const char *host, union address *address);
bool address_is_loopback(const union address *address);
// Whether `host` is this address, written as a number.
bool address_is_written(const union address *address, const char *host);
void address_to_text(const union address *address, char text[HOST_SIZE]);
// For 0.0.0.0 and ::, one of this machine's that others can reach. Otherwise `host`, as in a URL.
const char *address_for_link(struct arena *arena, const union address *address, const char *host);

// Asks no name server.
bool host_is_loopback(const char *host);
// Takes the host from "host:port" or "[host]:port". False if it is neither, nor a host alone.
bool authority_host(const char *authority, char host[HOST_SIZE]);

bool public_url_parse(struct arena *arena, const char *text, struct public_url *url);
