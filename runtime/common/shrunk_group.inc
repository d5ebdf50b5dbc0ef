// The size of a group along one dimension: the one that is wanted, if the launch and the device's
// limit allow it, or else a power of two, which a kernel can halve.
size_t shrunk_group(size_t wanted, size_t items, size_t limit, bool rounds_up)
{
    const size_t size = std::min(wanted, rounds_up ? wanted : items);
    if (size > 0 && size <= limit && (rounds_up ? size <= items && size <= 256 : items % size == 0))
        return size;
    size_t power = 1;
    while (2 * power <= std::min(wanted, limit) &&
           (rounds_up ? power < items : items % (2 * power) == 0))
        power *= 2;
    return power;
}
