// Runs work in another process, so that a crash or a hang ends that work and not the command.
//
// A GPU's driver does not survive a fork. So the constructor forks a spawner, which must happen before this
// process opens a driver if the work needs one, and the spawner forks a worker whenever the last one has
// died. Workers see memory as it was at that first fork, and keep their own changes from one call to the
// next.
#pragma once

#include <sys/types.h>

#include <functional>
#include <stdexcept>

#include "algos/base/uncopyable.hpp"
#include "cli/text/json.hpp"

namespace ecbench {

class Sandbox : Uncopyable {
public:
    using Handler = std::function<Json(const Json& request)>;

    /// In a worker, and only there, marks the code whose time counts, and who is to blame for a crash.
    class Step : Uncopyable {
    public:
        enum Lateness { kInTime, kEvenIfLate };

        /// Steps with one number, from 0 up, share a limit. With kInTime, it throws if that has run out.
        explicit Step(int number, Lateness lateness = kInTime);
        ~Step();
    };

    class Death : public std::runtime_error {
    public:
        Death(const std::string& cause, int in_step, bool late)
            : std::runtime_error(cause), step(in_step), out_of_time(late) {}

        int step;  ///< Negative if none was running.
        bool out_of_time;
    };

    /// What becomes of the worker after a call. Whenever one ends, so do its threads and all its descendants.
    enum Afterwards { kKeep, kRetire };

    /// What a worker writes to standard output goes to standard error.
    explicit Sandbox(const Handler& handler);
    ~Sandbox();

    /// The handler's answer, or its exception. Throws Death. `progress` gets what the worker last reported,
    /// and may throw to end the work.
    Json call(const Json& request, double limit_seconds, const std::function<void(double)>& progress = {},
              Afterwards afterwards = kKeep);

    static Json once(double limit_seconds, const std::function<Json()>& work);
    /// In a worker. One that is waiting for something also says for how many more seconds it may.
    static void report_progress(double fraction, double patience = 0);
    double patience_left() const;
    /// Ends a worker that can do no more, which call() reports as a Death in that step. Elsewhere it returns.
    static void abandon(int step, std::string_view cause);

    /// The memory that all three processes share.
    struct Heartbeat;

private:
    void retire_worker();
    Json await(double limit_seconds, const std::function<void(double)>& progress);

    Heartbeat* heartbeat_;
    int socket_ = -1;
    pid_t spawner_ = 0;
    int serial_ = 0;
    std::string received_;
};

}  // namespace ecbench
