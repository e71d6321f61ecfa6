// A folder of results. docs/results.md lists its files.
#pragma once

#include <map>

#include "cli/record/presentation.hpp"
#include "cli/record/record.hpp"
#include "cli/store/shard_log.hpp"
#include "cli/store/standing.hpp"
#include "cli/system/files.hpp"

namespace ecbench {

struct StoredResults {
    std::vector<Record> records;
    Presentation presentation;
    ShardLog shards;

    /// Those that still count, with the rows of one workload together.
    Records counting() const;
};

/// `path` is a folder or its results.jsonl. If the presentation lists `ids`, other records are left out.
StoredResults read_results(const std::filesystem::path& path, bool may_be_empty = false);

/// Creates the folder, and keeps other runs out of it.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);

private:
    Descriptor lock_;
};

/// Holds the folder's lock. Every change is on disk when its call returns.
class ResultStore {
public:
    /// With `fresh`, old results move to results.N.jsonl.
    ResultStore(const std::filesystem::path& folder, bool fresh);

    const std::filesystem::path& file() const { return file_; }

    /// What the file holds. A last line that was cut short is removed from it.
    std::vector<Record> read() const;
    void append(const Records& records) const;
    /// Leaves the file with just `kept`. The `replaced` go to results.replaced.jsonl first.
    void replace(const Records& kept, const Records& replaced) const;

    /// The defaults if it is missing or damaged, since it is about to be replaced.
    Presentation presentation() const;
    void save_presentation(const Presentation& presentation) const;
    ShardLog shards() const;
    void save_shards(const ShardLog& shards) const;

private:
    std::filesystem::path file_;
    FolderLock lock_;
};

/// Such as "another build (commit was … and is …)". Empty if the two can have one origin: a machine, a build,
/// and what each device's id stands for.
std::string origin_difference(const Provenance& older, const Provenance& newer);

/// Numbers the origins from 0, in order of first appearance. A record gets the first that it fits.
class Origins {
public:
    std::size_t number_of(const Provenance& record);

private:
    std::vector<Provenance> known_;
};

std::vector<Records> by_origin(const Records& records);

/// What each name of a plugin's algorithm, or of a user's curve, stands for. A table shows only the name.
class Definitions {
public:
    /// Such as "another build of the plugin …", if an earlier record gave a name another meaning. Else empty.
    std::string add(const Record& record);

private:
    std::map<std::string, std::string> meanings_;
};

}  // namespace ecbench
