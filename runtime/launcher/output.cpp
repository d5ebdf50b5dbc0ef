#include "launcher.hpp"

#include <chrono>
#include <csignal>
#include <thread>

namespace bcl
{

static struct sigaction earlier_actions[NSIG];

static void flush_and_crash(int signal_number, siginfo_t *info, void *)
{
    fflush_unlocked(stdout);
    sigaction(signal_number, &earlier_actions[signal_number], nullptr);
    // A fault happens again by itself.
    if (info->si_code <= 0)
        std::raise(signal_number);
}

void keep_output_flowing()
{
    // Whole lines go at once. The rest of this is for a line that has no end yet.
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    std::thread([] {
        for (;;) {
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
            std::fflush(stdout);
        }
    }).detach();

    // Endless recursion leaves no room on the ordinary stack.
    static char spare_stack[64 * 1024];
    stack_t stack{};
    if (sigaltstack(nullptr, &stack) == 0 && stack.ss_flags & SS_DISABLE) {
        stack = {spare_stack, 0, sizeof spare_stack};
        sigaltstack(&stack, nullptr);
    }
    struct sigaction action = {};
    action.sa_sigaction = flush_and_crash;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (int signal_number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
        sigaction(signal_number, &action, &earlier_actions[signal_number]);
}

} // namespace bcl
