// Errors, and events for blockcl.
#include "internal.hpp"

#include <cstdlib>
#include <cstring>
#include <mutex>

#ifdef __linux__
#include <sys/ioctl.h>
#include <unistd.h>
#endif

namespace bcl
{

static FILE *watcher()
{
    static FILE *const pipe = []() -> FILE * {
        const char *descriptor = std::getenv("BLOCKCL_REPORT_FD");
        return descriptor ? fdopen(int(std::strtol(descriptor, nullptr, 10)), "w") : nullptr;
    }();
    return pipe;
}

bool is_watched()
{
    return watcher() != nullptr;
}

// An event is a header line, then its text. The length lets the text be any bytes.
static void send(const char *event, const char *code, int line, double number,
                 const std::string &text)
{
    if (!is_watched())
        return;
    std::fprintf(watcher(), "%s %s %d %.6f %zu\n", event, code, line, number, text.size());
    std::fwrite(text.data(), 1, text.size(), watcher());
    std::fflush(watcher());
}

void report_device(const std::string &name)
{
    send("device", "-", 0, 0, name);
}

void report_build_log(const std::string &log)
{
    if (is_watched())
        send("log", "-", 0, 0, log);
    else if (!log.empty())
        std::fprintf(stderr, "Build log of kernel.cl:\n%s\n", log.c_str());
}

void report_launch(const char *kernel, int line, double milliseconds)
{
    send("launch", "-", line, milliseconds, kernel);
}

// Text and pictures take different pipes, so each waits for the other to keep their order.
static void wait_until_read(FILE *pipe)
{
    std::fflush(pipe);
#ifdef __linux__
    static int patience = 20000; // naps in a row; a reader that stalls once is not waited for again
    int unread = 0;
    for (int naps = 0; patience > 0 && ioctl(fileno(pipe), FIONREAD, &unread) == 0 && unread > 0;
         naps++) {
        usleep(100);
        if (naps == patience)
            patience = 0;
    }
#endif
}

static std::string to_base64(const std::string &bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string base64;
    for (size_t at = 0; at < bytes.size(); at += 3) {
        unsigned bits = 0;
        for (size_t i = at; i < at + 3; i++)
            bits = bits << 8 | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0);
        for (size_t i = 0; i < 4; i++)
            base64 += at + i <= bytes.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return base64;
}

void report_array(ArrayBase &array)
{
    // A browser must be able to hold them all.
    constexpr size_t max_bytes = size_t(32) << 20;
    static size_t room = 3 * max_bytes;
    if (!is_watched() || !std::getenv("BLOCKCL_REPORT_ARRAYS"))
        return;
    size_t bytes = array.length() * array.layout().size;
    std::string npy;
    if (FILE *file = bytes <= min(max_bytes, room) ? std::tmpfile() : nullptr) {
        write_npy(array, file);
        npy.resize(std::ferror(file) ? 0 : size_t(std::ftell(file)));
        std::rewind(file);
        npy.resize(std::fread(npy.data(), 1, npy.size(), file));
        std::fclose(file);
        room -= bytes;
    }
    send("array", "-", 0, 0, to_base64(npy) + " " + array.name());
}

void report_picture(const std::string &png, int line)
{
    wait_until_read(stdout);
    send("picture", "-", line, 0, to_base64(png));
    wait_until_read(watcher());
}

Phrase fill_phrase(const char *format, std::initializer_list<Phrase> arguments)
{
    Phrase result{format, std::to_string(arguments.size()) + " " +
                              std::to_string(std::strlen(format)) + ":" + format};
    size_t at = 0;
    for (const Phrase &argument : arguments) {
        at = result.english.find("%s", at);
        result.english.replace(at, 2, argument.english);
        at += argument.english.size();
        result.encoded += argument.encoded;
    }
    return result;
}

void fail(Fault fault, const char *code, int line, const Phrase &message)
{
    // Of several threads that fail, only the first speaks.
    static std::mutex speaking;
    speaking.lock();
    std::fflush(stdout);
    if (is_watched())
        send("error", code, line, 0, message.encoded);
    else if (line > 0)
        std::fprintf(stderr, "host.cpp:%d: error: %s\n", line, message.english.c_str());
    else
        std::fprintf(stderr, "error: %s\n", message.english.c_str());
    // exit() would tear the driver down under kernels that still run.
    std::_Exit(int(fault));
}

static const char *explain(cl_int status)
{
    switch (status) {
    case CL_DEVICE_NOT_AVAILABLE:
        return "the device is busy or switched off";
    case CL_COMPILER_NOT_AVAILABLE:
        return "the driver cannot compile kernels";
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_INVALID_BUFFER_SIZE:
        return "the device has not enough memory; use smaller arrays";
    case CL_OUT_OF_HOST_MEMORY:
        return "the computer has not enough memory";
    case CL_OUT_OF_RESOURCES:
    case CL_INVALID_COMMAND_QUEUE:
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
    case -9999: // NVIDIA's code for a bad address
        return "the device gave up, most often because a kernel used an index outside its array";
    case CL_MEM_COPY_OVERLAP:
        return "the two regions overlap; copy through a third buffer";
    case CL_INVALID_KERNEL_NAME:
        return PHRASE("kernel.cl has no kernel of this name");
    case CL_INVALID_ARG_INDEX:
    case CL_INVALID_ARG_SIZE:
    case CL_INVALID_KERNEL_ARGS:
        return "the arguments do not match the kernel's parameters";
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
    case CL_INVALID_GLOBAL_WORK_SIZE:
        return "the device cannot run this number of work-items in groups of this size";
    default:
        return "the driver refused it";
    }
}

void check(cl_int status, const char *call, int line)
{
    if (status != CL_SUCCESS)
        fail(Fault::Program, "opencl", line,
             phrase("%s failed: %s (OpenCL error %s).", phrase(call), phrase(explain(status)),
                    status));
}

} // namespace bcl
