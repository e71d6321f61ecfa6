// A folder of results: results.jsonl, and results.presentation.json with the figures and tables to draw.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <span>
#include <unordered_map>

#include "cli/json.hpp"

namespace ecbench {

struct StoredResults {
    std::vector<Json> records;
    Json presentation;  ///< See Experiment::presentation().
};

/// `path` is a folder or its results.jsonl. If the presentation lists `ids`, other records are left out.
StoredResults read_results(const std::filesystem::path& path, bool may_be_empty = false);

/// Replaces the file in one step, so that a crash leaves the old one or the new.
void write_atomically(const std::filesystem::path& file, std::string_view content);

/// Holds the folder's lock. Every change is on disk when its call returns.
class ResultStore {
public:
    /// With `fresh`, old results move to results.N.jsonl.
    ResultStore(const std::filesystem::path& folder, bool fresh);

    const std::filesystem::path& file() const { return file_; }

    /// Fails if the folder holds results of another machine or build.
    void require_same_origin(const Json& machine, const Json& build) const;
    /// The record of a case that need not run again: one that was ok or skipped. Otherwise null.
    const Json* finished(const std::string& id) const;

    void save_presentation(const Json& presentation) const;
    /// A record replaces an earlier one with its id.
    void add(std::span<const Json> records);

    class Descriptor {
    public:
        Descriptor(const std::filesystem::path& path, int flags);
        Descriptor(const Descriptor&) = delete;
        Descriptor& operator=(const Descriptor&) = delete;
        ~Descriptor();

        int get() const { return descriptor_; }
        /// All of it, and then to the disk.
        void write(std::string_view content) const;

    private:
        std::filesystem::path path_;
        int descriptor_;
    };

private:
    void rewrite() const;

    std::filesystem::path file_;
    Descriptor lock_;
    std::vector<Json> records_;
    std::unordered_map<std::string, std::size_t> places_;
};

}  // namespace ecbench
