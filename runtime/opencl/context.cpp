#include "context.hpp"

#include <clocale>
#include <utility>
#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace bcl
{

static thread_local Context *entered_context = nullptr;

Context &context()
{
    if (entered_context)
        return *entered_context;
    // Never destroyed: the driver may be gone before this program's globals are.
    static auto &of_process = *new Context;
    return of_process;
}

// A caller's locale might have numbers read and printed with a decimal comma.
Entry::Entry(Context &entered) : outer_(std::exchange(entered_context, &entered))
{
#ifdef LC_ALL_MASK
    static const locale_t plain = newlocale(LC_ALL_MASK, "C", locale_t{});
    outer_locale_ = uselocale(plain);
#endif
}

Entry::~Entry()
{
#ifdef LC_ALL_MASK
    uselocale(static_cast<locale_t>(outer_locale_));
#endif
    entered_context = outer_;
}

// Nothing may be running on its devices.
Context::~Context()
{
    Entry entry(*this);
    spares_buffers = false;
    checks.reset();
    pattern_scratch.clear();
    run = {};
    pending.clear();
    for (cl_kernel kernel : kernels_to_release)
        clReleaseKernel(kernel);
    for (const auto &[key, build] : builds) {
        if (build.program)
            clReleaseProgram(build.program);
    }
    for (const auto &[key, sampler] : samplers) {
        if (sampler)
            clReleaseSampler(sampler);
    }
    for (auto &[number, device] : devices)
        release_spare_buffers(device);
    devices.clear();
    for (const auto &[id, handle] : opencl_contexts) {
        if (handle)
            clReleaseContext(handle);
    }
}

void keep_failure(Context &context, std::exception_ptr failure)
{
    std::lock_guard lock(context.failure_lock);
    if (!context.kept_failure)
        context.kept_failure = std::move(failure);
}

void throw_kept_failure()
{
    if (context().kept_failure)
        std::rethrow_exception(std::exchange(context().kept_failure, nullptr));
}

double &stopped_seconds()
{
    return context().stopped_seconds;
}

const char *lasting(const std::string &text)
{
    return context().texts.insert(text).first->c_str();
}

} // namespace bcl
