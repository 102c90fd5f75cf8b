#include "child.hpp"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <stdexcept>
#include <system_error>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace bench
{
namespace
{

constexpr int cannot_run = 127;
#ifdef __APPLE__
constexpr double bytes_per_rss_unit = 1;
#else
constexpr double bytes_per_rss_unit = 1024;
#endif

volatile std::sig_atomic_t interrupted = 0;

void note_interrupt(int /*signal*/)
{
    interrupted = 1;
}

// Without SA_RESTART, a signal also ends the wait for a child.
void handle_interrupts(void (*handler)(int))
{
    struct sigaction action = {};
    action.sa_handler = handler;
    for (const int number : {SIGINT, SIGTERM})
        sigaction(number, &action, nullptr);
}

double to_seconds(timeval time)
{
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

// An exception must not unwind into the child's copy of the parent's work.
[[noreturn]] void be_child(const std::function<int()> &work) noexcept
{
    handle_interrupts(SIG_DFL);
    _exit(work());
}

} // namespace

void throw_on_interrupt()
{
    handle_interrupts(note_interrupt);
}

Outcome run_apart(const std::function<int()> &work)
{
    (void)std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0)
        be_child(work);
    int status = 0;
    rusage usage{};
    const bool ended = child > 0 && !interrupted && wait4(child, &status, 0, &usage) == child;
    if (interrupted) {
        if (child > 0 && !ended && kill(child, SIGKILL) == 0)
            waitpid(child, nullptr, 0);
        throw std::runtime_error("interrupted");
    }
    if (!ended)
        throw std::system_error(errno, std::generic_category(), "cannot run a child process");
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime),
            static_cast<double>(usage.ru_maxrss) * bytes_per_rss_unit / 1e6};
}

Outcome run_program(std::vector<std::string> words, const std::string &output,
                    const std::string &errors, std::size_t seconds)
{
    return run_apart([&] {
        std::vector<char *> arguments(words.size() + 1);
        for (std::size_t i = 0; i < words.size(); i++)
            arguments[i] = words[i].data();
        const rlimit limit{seconds, seconds};
        if (std::freopen(output.c_str(), "w", stdout) &&
            std::freopen(errors.c_str(), "w", stderr) && setrlimit(RLIMIT_CPU, &limit) == 0)
            execv(arguments[0], arguments.data());
        return cannot_run;
    });
}

} // namespace bench
