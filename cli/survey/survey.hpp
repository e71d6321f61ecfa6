// Takes a survey's stages within a time budget. Its folder is usable after every step.
#pragma once

#include <set>

#include "cli/measure/runner.hpp"
#include "cli/survey/notes.hpp"
#include "cli/survey/stages.hpp"

namespace ecbench {

class Survey {
public:
    /// The stages and the runner must outlive it.
    Survey(std::span<const Stage> stages, Runner& runner, const std::filesystem::path& folder, bool fresh);

    /// Until `deadline`, on the clock of now_ns(). With `only_check` it times nothing. Returns whether it
    /// finished.
    bool take(std::int64_t deadline, bool only_check);
    /// Writes the tables' own files, and prints a summary. Returns whether all was right.
    bool conclude(bool only_check) const;

private:
    /// Returns false if the time ran out.
    bool attempt(const Stage& stage, std::int64_t deadline, bool only_check);
    void check(const Case& kernel, const Method& method, bool only_check);
    /// 0 if no batch could run.
    int batch_for(const Case& kernel, const Experiment& experiment);
    void time(const Stage& stage, const std::map<std::string, int>& batches);
    /// Throws OutOfTime.
    void watch_clock() const;
    void save() const;

    std::span<const Stage> stages_;
    Runner& runner_;
    std::filesystem::path folder_;
    FolderLock lock_;
    SurveyNotes notes_;
    std::set<std::string> checked_now_;
    std::int64_t deadline_ = 0;
};

/// Compiles every kernel that a survey or scripts/gpu-check loads on a GPU of that architecture, and returns
/// how many. Nothing may have looked for a device yet.
std::size_t precompile_survey(int architecture, const std::filesystem::path& folder);

}  // namespace ecbench
