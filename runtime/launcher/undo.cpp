// Runs a twin of a kernel before the launch itself, and leaves no sign of it.
#include "checker.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace bcl
{

static double seconds_taken(const CommandPointer &command)
{
    command->wait();
    return double(command->end - command->start) / 1e9;
}

double copy_buffer(cl_mem source, cl_mem target, size_t bytes, int line)
{
    return seconds_taken(Submission(line).submit_quietly("clEnqueueCopyBuffer", clEnqueueCopyBuffer,
                                                         source, target, 0, 0, bytes));
}

double clear_buffer(cl_mem buffer, size_t offset, size_t bytes, int line)
{
    const cl_ulong2 zeros{};
    size_t pattern = min(sizeof zeros, bytes & -bytes);
    return seconds_taken(Submission(line).submit_quietly("clEnqueueFillBuffer", clEnqueueFillBuffer,
                                                         buffer, &zeros, pattern, offset, bytes));
}

static bool has_interlude = false;

bool is_in_interlude()
{
    return has_interlude;
}

Interlude::Interlude(const Launch &launch)
{
    // The launch's own transfers belong to the program.
    upload_arguments(launch);
    pause_call_log(true);
    has_interlude = true;
    start_ = std::chrono::steady_clock::now();
    if (!kernels_print())
        return;
    // Drivers write to the descriptor.
    std::fflush(stdout);
    real_output_ = dup(STDOUT_FILENO);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDOUT_FILENO);
    close(nowhere);
}

double Interlude::seconds() const
{
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

Interlude::~Interlude()
{
    if (real_output_ >= 0) {
        clFinish(current_queue(0)->handle);
        std::fflush(stdout);
        dup2(real_output_, STDOUT_FILENO);
        close(real_output_);
    }
    stopped_seconds() += seconds();
    has_interlude = false;
    pause_call_log(false);
}

// An image is written anew by the launch itself. So is an array that the kernel never reads, unless
// it reads that memory under another name.
bool needs_saving(const Launch &launch, const KernelPlan *plan, size_t position)
{
    const Argument &argument = launch.arguments[position];
    return argument.is_written && argument.pixel == Argument::Pixel::None &&
           (!plan || position >= plan->parameters.size() ||
            plan->parameters[position].needs_undoing);
}

size_t Snapshot::bytes_for(const Launch &launch, const KernelPlan *plan)
{
    size_t bytes = 0;
    for (size_t i = 0; i < launch.arguments.size(); i++)
        bytes += needs_saving(launch, plan, i) ? launch.arguments[i].array->storage->bytes : 0;
    return bytes;
}

Snapshot::Snapshot(const Launch &launch, const KernelPlan *plan) : line_(launch.line)
{
    for (size_t i = 0; i < launch.arguments.size(); i++) {
        if (!needs_saving(launch, plan, i))
            continue;
        ArrayBase &array = *launch.arguments[i].array;
        size_t bytes = array.storage->bytes;
        saved_.push_back({Submission(line_).use(array, Access::Read), bytes,
                          std::make_unique<Scratch>(bytes, line_)});
        copy_buffer(saved_.back().buffer, saved_.back().before->handle, bytes, line_);
    }
}

void Snapshot::restore() const
{
    for (const Saved &each : saved_)
        copy_buffer(each.before->handle, each.buffer, each.bytes, line_);
}

double run_in_place_of(const Launch &launch, cl_kernel twin)
{
    Launch stand_in = launch;
    stand_in.kernel = twin;
    stand_in.name = nullptr; // so that its time is not reported
    return seconds_taken(enqueue_launch(stand_in));
}

} // namespace bcl
