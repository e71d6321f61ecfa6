// A folder of results. docs/results.md lists its files.
#pragma once

#include <nlohmann/json.hpp>
#include <span>

#include "cli/json.hpp"
#include "cli/results/files.hpp"

namespace ecbench {

struct StoredResults {
    std::vector<Json> records;
    Json presentation;  ///< See Experiment::presentation().
    Json shards;        ///< See shard_log.hpp.
};

/// `path` is a folder or its results.jsonl. If the presentation lists `ids`, other records are left out.
StoredResults read_results(const std::filesystem::path& path, bool may_be_empty = false);

/// Returns what `use` does. A field of the wrong kind, which only damage can cause, becomes a UsageError.
int reading_results(const std::string& folder, const std::function<int()>& use);

/// Holds the folder's lock. Every change is on disk when its call returns.
class ResultStore {
public:
    /// With `fresh`, old results move to results.N.jsonl.
    ResultStore(const std::filesystem::path& folder, bool fresh);

    const std::filesystem::path& file() const { return file_; }

    /// What the file holds. A last line that was cut short is removed from it.
    std::vector<Json> read() const;
    void append(std::span<const Json> records) const;
    /// Leaves the file with just `kept`. The `replaced` go to results.replaced.jsonl first.
    void replace(std::span<const Json> kept, std::span<const Json> replaced) const;

    void save_presentation(const Json& presentation) const;
    Json shards() const;
    void save_shards(const Json& shards) const;

private:
    std::filesystem::path file_;
    Descriptor lock_;
};

}  // namespace ecbench
