// Events for blockcl, which puts each on its block.
#include "benchmark.hpp"

#include <cstdlib>
#include <cstring>
#include <mutex>
#include <sys/ioctl.h>
#include <unistd.h>

namespace bcl
{

static FILE *watcher()
{
    static FILE *const pipe = fdopen(report_descriptor, "w");
    return pipe;
}

bool is_watched()
{
    return true;
}

bool is_printing()
{
    return !is_benchmark;
}

// An event is a header line, then its text. The length lets the text be any bytes.
void send_event(const char *event, std::string_view text, int line, double number, const char *code)
{
    static std::mutex sending;
    std::lock_guard lock(sending);
    std::fprintf(watcher(), "%s %s %d %.6f %zu\n", event, code, line, number, text.size());
    if (!text.empty())
        std::fwrite(text.data(), 1, text.size(), watcher());
    std::fflush(watcher());
}

void report_error(const char *code, int line, const Phrase &message)
{
    send_timeline();
    send_event("error", message.encoded, line, 0, code);
}

void report_device(const std::string &name)
{
    send_event("device", name);
}

void report_build_log(const std::string &log)
{
    send_event("log", log);
}

void report_launch(const char *kernel, int line, double milliseconds)
{
    if (is_benchmark)
        count_kernel_time(kernel, milliseconds);
    if (!is_timing_repeats())
        send_event("launch", kernel, line, milliseconds);
}

// Text and pictures take different pipes, so each waits for the other to keep their order.
static void wait_until_read(FILE *pipe)
{
    std::fflush(pipe);
    static int patience = 20000; // naps in a row; a reader that stalls once is not waited for again
    int unread = 0;
    for (int naps = 0; patience > 0 && ioctl(fileno(pipe), FIONREAD, &unread) == 0 && unread > 0;
         naps++) {
        usleep(100);
        if (naps == patience)
            patience = 0;
    }
}

// Its name, a NUL and a .npy file, if the editor has asked for the program's arrays.
void report_array(ArrayBase &array)
{
    // A browser must be able to hold them all.
    constexpr size_t max_bytes = size_t(32) << 20;
    static size_t room = 3 * max_bytes;
    if (is_benchmark)
        verify_array(array);
    send_result(array);
    if (!std::getenv("BLOCKCL_REPORT_ARRAYS"))
        return;
    size_t bytes = array.length() * array.layout().size;
    std::string text(array.name(), std::strlen(array.name()) + 1);
    char *written = nullptr;
    size_t length = 0;
    if (FILE *file = bytes <= min(max_bytes, room) ? open_memstream(&written, &length) : nullptr) {
        write_npy(array, file);
        if (std::fclose(file) == 0)
            text.append(written, length);
        std::free(written);
        room -= bytes;
    }
    send_event("array", text);
}

void report_picture(const std::string &png, int line)
{
    wait_until_read(stdout);
    send_event("picture", png, line);
    wait_until_read(watcher());
}

} // namespace bcl
