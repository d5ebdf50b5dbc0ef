// Questions to blockcl. server/jobs/job.c writes the answers.
#include "launcher.hpp"

#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <unistd.h>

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

bool receive_answer(std::string &answer)
{
    for (;;) {
        int64_t header = 0;
        receive(&header, sizeof header);
        if (header <= 0) {
            errno = int(-header);
            return header == 0;
        }
        answer.resize(answer.size() + size_t(header));
        receive(&answer[answer.size() - size_t(header)], size_t(header));
    }
}

bool ask(const char *event, std::string_view text, std::string &answer)
{
    static std::mutex asking;
    std::lock_guard lock(asking);
    send_event(event, text);
    return receive_answer(answer);
}

} // namespace bcl
