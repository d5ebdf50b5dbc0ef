// The table on a device in which checked forms record their faults.
#include "forms.hpp"

#include <algorithm>
#include <array>

namespace bcl
{

using FaultRecords = std::array<fault_record, FAULT_RECORDS>;
constexpr size_t fault_table_bytes = sizeof(FaultRecords) + STAMP_LOCKS * sizeof(cl_uint);

Scratch::Scratch(size_t bytes, int line, const void *contents)
    : handle(create("clCreateBuffer", line, clCreateBuffer, device(line).context,
                    CL_MEM_READ_WRITE | (contents ? CL_MEM_COPY_HOST_PTR : 0), bytes,
                    const_cast<void *>(contents)))
{
}

Scratch::~Scratch()
{
    clReleaseMemObject(handle);
}

FaultTable::FaultTable(Device &device, int line)
    : queue(device, Order::AsQueued, line),
      records(fault_table_bytes, line, std::vector<char>(fault_table_bytes).data())
{
}

static void read_start(const FaultTable &table, void *target, size_t bytes, int line)
{
    check(clEnqueueReadBuffer(table.queue.handle, table.records.handle, CL_TRUE, 0, bytes, target,
                              0, nullptr, nullptr),
          "clEnqueueReadBuffer", line);
}

bool FaultTable::has_faults(int line) const
{
    cl_uint first_faulty = 0;
    read_start(*this, &first_faulty, sizeof first_faulty, line);
    return first_faulty != 0;
}

std::vector<fault_record> FaultTable::take_faults(cl_uint &launch, int line) const
{
    FaultRecords all;
    read_start(*this, all.data(), sizeof all, line);
    launch = ~all[0].key;
    std::vector<fault_record> found;
    std::copy_if(all.begin() + 1, all.end(), std::back_inserter(found),
                 [&](const fault_record &record) { return record.launch == launch; });
    std::sort(found.begin(), found.end(), [](const fault_record &a, const fault_record &b) {
        return std::tie(a.site, a.variety) < std::tie(b.site, b.variety);
    });
    check(clEnqueueWriteBuffer(queue.handle, records.handle, CL_TRUE, 0, sizeof all,
                               FaultRecords{}.data(), 0, nullptr, nullptr),
          "clEnqueueWriteBuffer", line);
    return found;
}

FaultTable &fault_table(int line)
{
    Device &current = device(line);
    return check_state().fault_tables.try_emplace(&current, current, line).first->second;
}

} // namespace bcl
