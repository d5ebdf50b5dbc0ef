// The calls that a library's caller makes. No exception gets past them.
#include "session.hpp"

#include <cstring>
#include <utility>

namespace bcl
{

namespace
{

const char *name_of(int port)
{
    return ports_of_library.begin()[port].name;
}

int note_failure(Session &session, const Failure &failure) noexcept
{
    session.error_code = failure.code;
    try {
        session.error = failure.message;
    } catch (const std::bad_alloc &) {
        session.error.clear();
    }
    return int(failure.fault);
}

template <class Work> int attempt(Session *session, Work work) noexcept
{
    if (!session)
        return int(Fault::Usage);
    session->error.clear();
    session->error_code = "";
    try {
        if (!session->context)
            session->context = std::make_unique<Context>(session);
        Entry entry(*session->context);
        work();
        return 0;
    } catch (const Failure &failure) {
        return note_failure(*session, failure);
    } catch (const std::bad_alloc &) {
        return note_failure(*session, {Fault::Program, "out-of-memory", "Out of memory."});
    } catch (...) {
        return note_failure(*session, {Fault::Program, "crashed", "C++ exception."});
    }
}

// The caller may free its arrays once the call returns, so nothing may be left running.
void abandon_commands() noexcept
{
    for (const CommandPointer &command : context().pending) {
        if (command->may_be_running())
            clFinish(command->queue->handle);
        command->queue->finished_count = command->queue->queued_count;
        if (command->event)
            clReleaseEvent(std::exchange(command->event, nullptr));
    }
    context().pending.clear();
}

void drop_results(Session &session)
{
    for (std::unique_ptr<Result> &result : session.results)
        result.reset();
}

void drop_context(Session &session) noexcept
{
    if (!session.context)
        return;
    {
        Entry entry(*session.context);
        abandon_commands();
        session.tested_launches.clear();
        drop_results(session);
    }
    session.context.reset();
}

void run_blocks()
{
    Context &current = context();
    current.spares_buffers = true;
    drop_results(session());
    current.spares_buffers = false;
    current.run = {};
    current.kept_failure = nullptr;
    session().launch_count = 0;
    session().printed.clear();
    session().build_log.clear();
    if (session().device_choice)
        use_device(*session().device_choice, 0);
    // Only raw text can return before the end.
    if (bcl_run_blocks() != 0 || !current.spares_buffers)
        fail(Fault::Program, "requirement", 0, verbatim("The program returned before its end."));
    throw_kept_failure();
}

Result &result_at(int port)
{
    if (!session().results[size_t(port)])
        fail(Fault::Usage, "usage", 0,
             verbatim(quoted(name_of(port)) + " has no result. That takes a run that succeeds."));
    return *session().results[size_t(port)];
}

void require_room(const void *target, int port)
{
    if (!target)
        fail(Fault::Usage, "usage", 0,
             verbatim(quoted(name_of(port)) + " was asked for with a null pointer."));
}

} // namespace

int port_named(const char *name)
{
    for (size_t port = 0; port < ports_of_library.size(); port++) {
        if (std::strcmp(name_of(int(port)), name) == 0)
            return int(port);
    }
    return -1;
}

Session *session_open(const char *device)
try {
    auto session = std::make_unique<Session>();
    if (device)
        session->device_choice = device;
    session->given.resize(ports_of_library.size());
    for (Given &given : session->given)
        given.sizes.reserve(most_given_axes);
    session->results.resize(ports_of_library.size());
    session->was_taken.resize(ports_of_library.size());
    return session.release();
} catch (const std::bad_alloc &) {
    return nullptr;
}

void session_close(Session *session)
{
    if (session)
        drop_context(*session);
    delete session;
}

// The kernels are built with or without their printing.
void session_enable_printing(Session *session, bool prints)
{
    if (!session || session->prints == prints)
        return;
    drop_context(*session);
    session->prints = prints;
}

void session_give(Session *session, int port, const void *data, int rank, const size_t *sizes)
{
    if (!session)
        return;
    Given &given = session->given[size_t(port)];
    given.is_set = true;
    given.data = data;
    given.sizes.clear();
    for (int axis = 0; axis < min(rank, most_given_axes); axis++)
        given.sizes.push_back(static_cast<long long>(sizes[axis]));
    if (size_t bytes = ports_of_library.begin()[port].parameter_bytes)
        std::memcpy(given.value, data, bytes);
}

void session_clear(Session *session)
{
    for (size_t port = 0; session && port < session->given.size(); port++)
        session->given[port].is_set = false;
}

int session_run(Session *session)
{
    int status = attempt(session, [] {
        try {
            run_blocks();
        } catch (...) {
            abandon_commands();
            context().spares_buffers = false;
            drop_results(bcl::session());
            without_throwing(forget_faults);
            throw;
        }
    });
    // A driver that has failed may refuse all else in the same context.
    if (status != 0 && session && std::strcmp(session->error_code, "opencl") == 0)
        drop_context(*session);
    return status;
}

int session_describe(Session *session, int port, size_t *sizes)
{
    return attempt(session, [&] {
        const Result &result = result_at(port);
        require_room(sizes, port);
        for (int axis = 0; axis < result.shape().rank; axis++)
            sizes[axis] = size_t(result.shape().sizes[axis]);
    });
}

int session_take(Session *session, int port, void *target, const size_t *sizes)
{
    return attempt(session, [&] {
        Result &result = result_at(port);
        Shape room = result.shape();
        for (int axis = 0; axis < room.rank; axis++)
            room.sizes[axis] = static_cast<long long>(sizes[axis]);
        if (!std::equal(room.sizes, room.sizes + room.rank, result.shape().sizes))
            fail(Fault::Usage, "bad-size", 0,
                 verbatim(quoted(result.name()) + " has the size " + describe(result.shape()) +
                          ", but was asked for with the size " + describe(room) + "."));
        if (result.length() > 0)
            require_room(target, port);
        copy_out(result, target, 0);
        session->was_taken[size_t(port)] = true;
    });
}

const char *session_error(const Session *session)
{
    return session ? session->error.c_str() : "The context is null.";
}

const char *session_error_code(const Session *session)
{
    return session ? session->error_code : "usage";
}

const char *session_printed(const Session *session)
{
    return session ? session->printed.c_str() : "";
}

} // namespace bcl
