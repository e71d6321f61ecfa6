// The spawner reports a death on the socket that the worker answers on.
#include "cli/system/sandbox.hpp"

#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <iostream>
#include <map>

#include "cli/system/messages.hpp"
#include "cli/system/program.hpp"
#include "cli/text/error.hpp"
#include "cli/text/format.hpp"
#include "threads/clock.hpp"

namespace ecbench {

struct Sandbox::Heartbeat {
    std::atomic<int> step{-1};
    std::atomic<int> expired{-1};  ///< A step that has run out of time.
    std::atomic<double> limit{0};
    std::atomic<double> progress{0};
    std::atomic<std::int64_t> patience_end_ns{0};
    std::atomic<pid_t> worker{0};  ///< Negative while its descendants are being ended.
    std::atomic<bool> closing{false};
    std::array<char, 256> crash_message{};
};

namespace {

/// A worker gets that long to end by itself, so that a profiler or a driver can finish.
constexpr int kPartingSeconds = 5;

Sandbox::Heartbeat* own_heartbeat = nullptr;  ///< Only in a worker.

[[noreturn]] void fail_to_start() {
    throw std::system_error(errno, std::generic_category(), "cannot start a process to measure in");
}

/// Ctrl-C is the parent's to handle, and the child ends when the parent does, however that happens.
pid_t fork_dependant(int parting_signal) {
    std::cout.flush();
    std::fflush(nullptr);
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child != 0) return child;
    std::signal(SIGINT, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, parting_signal);
    if (getppid() != parent) _exit(0);
    return 0;
}

[[noreturn]] void serve_requests(int socket, const Sandbox::Handler& handler) {
    std::string received;
    for (Json message;
         !(message = next_message(socket, received)).is_null() && !message.contains("retire");) {
        Json reply{{"serial", message.at("serial")}};
        try {
            reply["answer"] = handler(message.at("request"));
        } catch (const ProcessSpoilt& error) {
            Sandbox::abandon(0, error.what());
        } catch (const std::exception& error) {
            reply.update(pack_error(error));
        }
        std::cout.flush();
        std::fflush(nullptr);
        send_line(socket, reply);
    }
    const Sandbox::Step leaving(0, Sandbox::Step::kEvenIfLate);
    std::exit(0);
}

/// The caller is a subreaper, so the orphans of each one that it kills become its own children.
void kill_descendants() {
    while (waitpid(-1, nullptr, WNOHANG) >= 0) {
        const std::vector<pid_t> children = own_children();
        if (children.empty()) return;
        for (const pid_t child : children) kill(child, SIGKILL);
        for (const pid_t child : children) waitpid(child, nullptr, 0);
    }
}

Sandbox::Heartbeat* spawner_heartbeat = nullptr;

void stop_spawning(int /*signal*/) {
    spawner_heartbeat->closing = true;
    const pid_t worker = spawner_heartbeat->worker;
    if (worker == 0) _exit(0);
    if (worker > 0) kill(worker, SIGKILL);
}

[[noreturn]] void spawn_workers(int socket, Sandbox::Heartbeat& heartbeat, const Sandbox::Handler& handler) {
    spawner_heartbeat = &heartbeat;
    std::signal(SIGCHLD, SIG_DFL);
    std::signal(SIGTERM, stop_spawning);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    // A worker starts only when there is a request for it.
    for (char first = 0; !heartbeat.closing && recv(socket, &first, 1, MSG_PEEK) > 0 && !heartbeat.closing;) {
        const pid_t worker = fork_dependant(SIGKILL);
        if (worker == 0) {
            std::signal(SIGTERM, SIG_DFL);
            own_heartbeat = &heartbeat;
            serve_requests(socket, handler);
        }
        if (worker < 0) break;
        heartbeat.worker = worker;
        int status = 0;
        waitpid(worker, &status, 0);
        heartbeat.worker = -1;
        kill_descendants();
        heartbeat.worker = 0;
        send_line(socket, {{"death", status}, {"step", heartbeat.step.exchange(-1)}});
    }
    _exit(0);
}

std::string past_the_limit(double seconds) {
    std::string text = significant(seconds);
    if (text.find('.') != std::string::npos) text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return fmt::format("it ran past the time limit of {} s, which --time-limit changes", text);
}

std::string cause_of_death(int status, const Sandbox::Heartbeat& heartbeat) {
    if (heartbeat.crash_message.front() != 0) return heartbeat.crash_message.data();
    if (WIFEXITED(status)) return fmt::format("it ended the process, with status {}", WEXITSTATUS(status));
    const int signal = WTERMSIG(status);
    pollfd output{STDOUT_FILENO, 0, 0};
    if (signal == SIGPIPE && poll(&output, 1, 0) > 0)
        std::raise(SIGPIPE);  // Whoever reads our output has gone.
    if (signal == SIGKILL) return "it was killed, perhaps for lack of memory";
    return fmt::format("it crashed with signal {} ({})", signal, strsignal(signal));
}

std::exception_ptr thrown_by(const std::function<void(double)>& progress, double fraction) {
    try {
        if (progress) progress(fraction);
        return nullptr;
    } catch (const std::exception&) {
        return std::current_exception();
    }
}

}  // namespace

Sandbox::Step::Step(int number, Lateness lateness) {
    if (own_heartbeat == nullptr) return;
    if (lateness == kInTime && own_heartbeat->expired == number)
        throw std::runtime_error(past_the_limit(own_heartbeat->limit));
    own_heartbeat->step.store(number, std::memory_order_relaxed);
}

Sandbox::Step::~Step() {
    if (own_heartbeat != nullptr) own_heartbeat->step.store(-1, std::memory_order_relaxed);
}

void Sandbox::report_progress(double fraction, double patience) {
    if (own_heartbeat == nullptr) return;
    own_heartbeat->progress = fraction;
    own_heartbeat->patience_end_ns = now_ns() + static_cast<std::int64_t>(1e9 * patience);
}

double Sandbox::patience_left() const {
    return std::max(0.0, static_cast<double>(heartbeat_->patience_end_ns - now_ns()) / 1e9);
}

void Sandbox::abandon(int step, std::string_view cause) {
    if (own_heartbeat == nullptr) return;
    cause.copy(own_heartbeat->crash_message.data(), own_heartbeat->crash_message.size() - 1);
    own_heartbeat->step = step;
    std::cout.flush();
    _exit(kWrongOrFailed);
}

Sandbox::Sandbox(const Handler& handler) {
    void* memory =
        mmap(nullptr, sizeof(Heartbeat), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    std::array<int, 2> ends{};
    if (memory == MAP_FAILED || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        fail_to_start();
    heartbeat_ = new (memory) Heartbeat;
    spawner_ = fork_dependant(SIGTERM);
    if (spawner_ < 0) fail_to_start();
    close(ends[spawner_ == 0 ? 0 : 1]);
    socket_ = ends[0];
    if (spawner_ != 0) return;
    dup2(STDERR_FILENO, STDOUT_FILENO);
    spawn_workers(ends[1], *heartbeat_, handler);
}

Sandbox::~Sandbox() {
    heartbeat_->closing = true;
    shutdown(socket_, SHUT_WR);
    for (pollfd input{socket_, POLLIN, 0};
         poll(&input, 1, 1000 * kPartingSeconds) > 0 && receive_more(socket_, received_);)
        received_.clear();
    kill(spawner_, SIGTERM);
    waitpid(spawner_, nullptr, 0);
    close(socket_);
    munmap(heartbeat_, sizeof(Heartbeat));
}

Json Sandbox::once(double limit_seconds, const std::function<Json()>& work) {
    return Sandbox([&](const Json& /*request*/) { return work(); }).call({}, limit_seconds);
}

Json Sandbox::call(const Json& request, double limit_seconds, const std::function<void(double)>& progress,
                   Afterwards afterwards) {
    heartbeat_->expired = -1;
    heartbeat_->limit = limit_seconds;
    heartbeat_->progress = 0;
    heartbeat_->crash_message = {};
    send_line(socket_, {{"serial", ++serial_}, {"request", request}});
    Json reply = await(limit_seconds, progress);
    if (afterwards == kRetire) retire_worker();
    throw_if_error(reply);
    return std::move(reply.at("answer"));
}

void Sandbox::retire_worker() {
    send_line(socket_, {{"retire", true}});
    try {
        await(kPartingSeconds, {});
    } catch (const Death&) {  // That is what was asked for.
    }
}

/// Each tick is charged to the step that it finds running. So the worker reads no clock, and the time for
/// which the whole job is suspended is not counted.
Json Sandbox::await(double limit_seconds, const std::function<void(double)>& progress) {
    const double tick = std::clamp(limit_seconds / 20, 0.001, 0.2);
    const double grace = std::max(0.5, limit_seconds / 10);  // For a slow step to end without a kill.
    std::map<int, double> spent;
    std::exception_ptr stop;  // Why the worker is to be killed.
    bool killed = false;
    for (std::int64_t last = now_ns();;) {
        for (Json message; !(message = take_message(received_)).is_null();) {
            if (message.value("serial", 0) == serial_ && !killed) return message;
            if (!message.contains("death")) continue;
            if (killed) std::rethrow_exception(stop);
            throw Death(cause_of_death(message.at("death"), *heartbeat_), message.at("step"), false);
        }
        if (const pid_t worker = heartbeat_->worker; stop && !killed && worker > 0)
            killed = kill(worker, SIGKILL) == 0;
        if (!stop) stop = thrown_by(progress, heartbeat_->progress);
        pollfd input{socket_, POLLIN, 0};
        if (poll(&input, 1, static_cast<int>(1000 * tick)) > 0 && !receive_more(socket_, received_))
            throw std::runtime_error("the process that measures has ended, and no other could be started");
        const std::int64_t before = std::exchange(last, now_ns());
        const int step = heartbeat_->step;
        if (step < 0 || stop) continue;
        const double seconds = spent[step] +=
            std::min(static_cast<double>(last - before) / 1e9, 2 * tick + 0.05);
        if (seconds > limit_seconds) heartbeat_->expired = step;
        if (seconds > limit_seconds + grace)
            stop = std::make_exception_ptr(Death(past_the_limit(limit_seconds), step, true));
    }
}

}  // namespace ecbench
