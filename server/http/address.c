#include "http/address.h"

#include "base/buffer.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static bool parse_number(const char *host, union address *address)
{
    *address = (union address){.v4.sin_family = AF_INET};
    if (inet_pton(AF_INET, strcasecmp(host, "localhost") == 0 ? "127.0.0.1" : host,
                  &address->v4.sin_addr) == 1)
        return true;
    *address = (union address){.v6.sin6_family = AF_INET6};
    return inet_pton(AF_INET6, host, &address->v6.sin6_addr) == 1;
}

bool address_find(const char *host, union address *address)
{
    struct addrinfo *found = NULL;
    if (parse_number(host, address))
        return true;
    if (getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found) != 0)
        return false;
    memcpy(address, found->ai_addr, found->ai_addrlen);
    freeaddrinfo(found);
    return true;
}

bool address_is_loopback(const union address *address)
{
    return address->any.sa_family == AF_INET
               ? ntohl(address->v4.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET
               : IN6_IS_ADDR_LOOPBACK(&address->v6.sin6_addr);
}

bool host_is_loopback(const char *host)
{
    union address address;
    return parse_number(host, &address) && address_is_loopback(&address);
}

void address_to_text(const union address *address, char text[HOST_SIZE])
{
    enum { MAPPED_V4_OFFSET = 12 };
    const struct in6_addr *v6 = &address->v6.sin6_addr;
    if (address->any.sa_family == AF_INET)
        inet_ntop(AF_INET, &address->v4.sin_addr, text, HOST_SIZE);
    else if (IN6_IS_ADDR_V4MAPPED(v6))
        inet_ntop(AF_INET, v6->s6_addr + MAPPED_V4_OFFSET, text, HOST_SIZE);
    else
        inet_ntop(AF_INET6, v6, text, HOST_SIZE);
}

bool address_is_written(const union address *address, const char *host)
{
    char text[HOST_SIZE];
    address_to_text(address, text);
    return strcasecmp(text, host) == 0;
}

static const char *reachable_address(struct arena *arena)
{
    char text[HOST_SIZE] = "127.0.0.1";
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0)
        all = NULL;
    for (const struct ifaddrs *each = all; each; each = each->ifa_next) {
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
            each->ifa_flags & IFF_RUNNING && !(each->ifa_flags & IFF_LOOPBACK)) {
            inet_ntop(AF_INET, &((struct sockaddr_in *)each->ifa_addr)->sin_addr, text, HOST_SIZE);
            break;
        }
    }
    freeifaddrs(all);
    return arena_text(arena, text);
}

const char *address_for_link(struct arena *arena, const union address *address, const char *host)
{
    if (address_is_written(address, "0.0.0.0") || address_is_written(address, "::"))
        return reachable_address(arena);
    return strchr(host, ':') ? arena_printf(arena, "[%s]", host) : host;
}

bool authority_host(const char *authority, char host[HOST_SIZE])
{
    bool is_bracketed = *authority == '[';
    const char *start = authority + is_bracketed;
    size_t length = strcspn(start, is_bracketed ? "]" : ":");
    const char *port = start + length + (is_bracketed && start[length]);
    snprintf(host, HOST_SIZE, "%.*s", (int)length, start);
    return length > 0 && length < HOST_SIZE &&
           (!*port || (*port == ':' && !port[1 + strspn(port + 1, "0123456789")]));
}

bool public_url_parse(struct arena *arena, const char *text, struct public_url *url)
{
    bool is_secure = strncasecmp(text, "https://", strlen("https://")) == 0;
    if (!is_secure && strncasecmp(text, "http://", strlen("http://")) != 0)
        return false;
    for (const char *at = text; *at; at++) {
        if (!isalnum((unsigned char)*at) && !strchr("-._~:/[]", *at))
            return false;
    }
    size_t authority_start = strlen(is_secure ? "https://" : "http://");
    size_t origin_length = authority_start + strcspn(text + authority_start, "/");
    char *origin = arena_copy(arena, text, origin_length);
    char *host = arena_alloc(arena, HOST_SIZE);
    if (!authority_host(origin + authority_start, host))
        return false;
    if (text_ends_with(origin, is_secure ? ":443" : ":80"))
        *strrchr(origin, ':') = '\0';
    const char *path = text + origin_length;
    *url = (struct public_url){origin, host,
                               arena_copy(arena, path, strlen(path) - text_ends_with(path, "/"))};
    return true;
}
