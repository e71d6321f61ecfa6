#include "cli/ab/paired_builds.hpp"

#include "cli/measure/burst.hpp"
#include "cli/system/messages.hpp"
#include "cli/system/program.hpp"
#include "cli/text/error.hpp"
#include "cli/text/format.hpp"
#include "threads/clock.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

class Side {
public:
    explicit Side(const AbSide& build) : title_(build.title), process_({build.executable, kSideCommand}) {}

    template <class Answer>
    Answer ask(const auto& request) {
        Json answer = process_.ask(Archive::write(request));
        if (answer.is_null()) throw Error("{} ended without an answer", title_);
        if (answer.contains("error"))
            answer["error"] = fmt::format("{}{}: {}", title_, answer.at("wrong") == true ? " is wrong" : "",
                                          plain_text(answer["error"]));
        throw_if_error(answer);
        return Archive::read<Answer>(answer);
    }

private:
    std::string title_;
    Companion process_;
};

class PairedTiming {
public:
    PairedTiming(const std::array<AbSide, 2>& builds, int place, const Method& method)
        : builds_(builds), place_(place), method_(method) {}

    PairedResult run(double seconds, const std::function<void(double)>& progress) {
        constexpr int kLayouts = 24;  // Less those that the starting of processes displaces.
        const double slice = seconds / kLayouts;
        while (elapsed() < seconds || std::ssize(layouts_) < kLeastRounds) {
            progress(std::min(elapsed() / seconds, 1.0));
            take_layout(slice);
        }
        const double end = elapsed() + method_.patience_after(seconds, 0);
        while (verdict().no_calm && elapsed() < end) take_layout(slice);
        remember(calm_);
        return {verdict(), first_};
    }

private:
    double elapsed() const { return layouts_.empty() ? 0 : static_cast<double>(now_ns() - start_ns_) / 1e9; }
    int threads() const { return std::max(first_[0].threads, first_[1].threads); }
    AbVerdict verdict() const { return judge_builds(layouts_, calm_, threads() > 1); }

    void take_layout(double seconds) {
        std::array<std::optional<Side>, 2> sides;
        random_.shuffle(std::span<std::size_t>(order_));
        for (const std::size_t i : order_) {
            Opening opening = builds_.at(i).opening;
            opening.place = place_;
            opening.layout = static_cast<int>(2 * layouts_.size() + i);
            opening.digests = first_.at(i).digests;
            auto ready = sides.at(i).emplace(builds_.at(i)).ask<Readiness>(opening);
            if (layouts_.empty()) first_.at(i) = std::move(ready);
        }
        if (layouts_.empty()) start_ns_ = now_ns();  // The reference's time is not the builds'.

        // Only now, or the builds would inherit the one core. There, handing over wakes no other.
        const ScopedPin pin;
        const BurstPlan plan(method_, (first_[0].call_ns + first_[1].call_ns) / 2);
        const bool waits = threads() > 1 && threads() <= cores().physical && probe_is_on();
        LayoutStretches& layout = layouts_.emplace_back();
        for (const double end = elapsed() + seconds; elapsed() < end || layout.size() < 2;) {
            if (waits) probe_.wait_for_calm(calm_, threads(), end - elapsed());
            const int place = taken_++ % plan.stretches_per_round();
            Stretch stretch(2);
            random_.shuffle(std::span<std::size_t>(order_));
            for (const std::size_t i : order_)
                stretch[i] = sides.at(i).value().ask<Burst>(
                    BurstOrder{plan.first_input(place), plan.first_input(place + 1),
                               plan.warm_up_ns(first_.at(i).call_ns), first_.at(i).call_ns});
            calm_.learn(layout.emplace_back(std::move(stretch)));
        }
    }

    const std::array<AbSide, 2>& builds_;
    int place_;
    const Method& method_;
    std::array<Readiness, 2> first_;
    std::array<std::size_t, 2> order_{0, 1};
    Random random_{1, "ab"};
    CoreProbe probe_;
    Calm calm_ = known_calm(probe_);
    std::vector<LayoutStretches> layouts_;
    std::int64_t start_ns_ = 0;
    int taken_ = 0;
};

}  // namespace

AbSide AbSide::of(std::string_view role, const std::string& path, const Opening& common) {
    const std::string title = fmt::format("{} ({})", role, printable(path));
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored))
        throw UsageError("{} is no file; ab takes two plugin libraries, or two ecbench binaries", title);
    const std::string file = std::filesystem::absolute(path);
    if (is_shared_library(file)) {
        Opening opening = common;
        opening.plugins.push_back(path);
        return {title, own_executable(), opening, true};
    }
    std::string help;
    if (run_program({file, "ab", "--help"}, Errors::kDropped, &help) != 0 ||
        help.find("--fail-above") == std::string::npos)
        throw UsageError("{} is neither a plugin library nor an ecbench binary that has the command ab",
                         title);
    return {title, file, common, false};
}

Listing AbSide::list() const {
    return Side(*this).ask<Listing>(opening);
}

PairedResult time_in_pairs(const std::array<AbSide, 2>& builds, int place, const Method& method,
                           double seconds, const std::function<void(double)>& progress) {
    return PairedTiming(builds, place, method).run(seconds, progress);
}

}  // namespace ecbench
