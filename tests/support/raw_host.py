"""Projects that are C code on the host, to try the sandbox as a careless student might."""

from support import blocks as b
from support import values as v

HEADERS = """arpa/inet.h fcntl.h pthread.h signal.h stdio.h stdlib.h string.h sys/mman.h sys/prctl.h
sys/stat.h sys/syscall.h unistd.h""".split()

HELPERS = r"""
inline void fill(size_t megabytes)
{
    void *memory = memset(malloc(megabytes << 20), 1, megabytes << 20);
    asm volatile("" : : "r"(memory) : "memory");
}
inline bool connects(int port)
{
    sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
    return connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr *)&address, sizeof address) == 0;
}
inline bool asks(const char *event, const char *path)
{
    dprintf(3, "%s - 0 0 %zu\n%s", event, strlen(path), path);
    long long length = 0;
    char part[4096];
    while (read(4, &length, sizeof length) > 0 && length > 0 && read(4, part, length % 4096) > 0) {}
    return length == 0;
}
inline bool reads(const char *path) { return asks("read", path); }
inline bool saves(const char *path) { return asks("save", path); }
"""


def native(code, *blocks):
    includes = "".join(f"#include <{header}>\n" for header in HEADERS)
    return b.project(v.raw_definition(includes + HELPERS, "HOST"), *blocks, v.raw(code))
