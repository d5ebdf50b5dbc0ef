// A whole call in one, for the Python module, where each call through ctypes costs microseconds.
#include "session.hpp"

#include <algorithm>

namespace bcl
{

int session_call(Session *session, const size_t *words, size_t word_count, size_t *shapes)
{
    session_clear(session);
    for (const size_t *at = words; at < words + word_count;) {
        auto port = int(*at++);
        if (ports_of_library.begin()[port].parameter_bytes > 0) {
            session_give(session, port, at, 0, nullptr);
            at += sizeof Given::value / sizeof *at;
        } else {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): NumPy gives an address as a number
            session_give(session, port, reinterpret_cast<const void *>(at[0]), int(at[1]), at + 2);
            at += 2 + at[1];
        }
    }
    int status = session_run(session);
    for (size_t port = 0; status == 0 && port < session->results.size(); port++) {
        if (const std::unique_ptr<Result> &result = session->results[port]) {
            shapes[4 * port] = result->is_as_given;
            std::copy_n(result->shape().sizes, 3, shapes + 4 * port + 1);
        }
    }
    return status;
}

} // namespace bcl
