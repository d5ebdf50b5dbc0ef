// Questions to blockcl. server/jobs/job.c writes the answers.
#include "launcher.hpp"

#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <unistd.h>
#include <utility>

namespace bcl
{

static void receive(void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t count = read(answer_descriptor, static_cast<char *>(bytes) + done, length - done);
        if (count > 0)
            done += size_t(count);
        else if (count == 0 || errno != EINTR)
            std::_Exit(EXIT_FAILURE); // blockcl is gone
    }
}

// `room_for` says where each part of the answer goes.
template <class RoomFor> static bool receive_parts(RoomFor room_for)
{
    for (;;) {
        int64_t header = 0;
        receive(&header, sizeof header);
        if (header <= 0) {
            errno = int(-header);
            return header == 0;
        }
        receive(room_for(size_t(header)), size_t(header));
    }
}

bool receive_answer(std::string &answer)
{
    return receive_parts([&](size_t length) {
        answer.resize(answer.size() + length);
        return &answer[answer.size() - length];
    });
}

static std::mutex asking;

bool ask(const char *event, std::string_view text, std::string &answer)
{
    std::lock_guard lock(asking);
    send_event(event, text);
    return receive_answer(answer);
}

size_t ask_into(const char *event, std::string_view text, char *target)
{
    std::lock_guard lock(asking);
    send_event(event, text);
    size_t received = 0;
    bool ok = receive_parts(
        [&](size_t length) { return target + std::exchange(received, received + length); });
    return ok ? received : 0;
}

} // namespace bcl
