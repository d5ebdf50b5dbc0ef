// It passes over comment lines and the blanks that end a line, which editors and compilers change.
static inline uint64_t hash_of_source(const char *source)
{
    uint64_t hash = HASH_START;
    while (*source) {
        size_t length = strcspn(source, "\r\n"), kept = length;
        while (kept > 0 && strchr(" \t", source[kept - 1]))
            kept--;
        if (kept > 0 && strncmp(source, "//", 2) != 0)
            hash = hash_bytes(hash_bytes(hash, source, kept), "\n", 1);
        source += length + (source[length] != '\0');
    }
    return hash;
}
