#include "cli/results/store.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <set>

#include "cli/interrupt.hpp"
#include "cli/results/record.hpp"
#include "cli/text/terminal.hpp"

namespace ecbench {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kResultsFile = "results.jsonl";
/// Not "experiment.json": the folder may be the one that holds the user's own file of that name.
constexpr std::string_view kPresentationFile = "results.presentation.json";

[[noreturn]] void fail_to(std::string_view action, const fs::path& path) {
    const std::string cause = std::generic_category().message(errno);
    throw UsageError("cannot ", action, " ", path.string(), ": ", cause);
}

struct Lines {
    std::vector<Json> records;
    bool whole = true;  ///< Whether the file ends where a line does.
};

Lines read_lines(const fs::path& file) {
    std::ifstream stream(file);
    if (!stream) fail_to("read", file);
    Lines lines;
    Location where{file.string()};
    for (std::string line; std::getline(stream, line);) {
        ++where.line;
        lines.whole = !stream.eof();
        if (trim(line).empty()) continue;
        Json record = Json::parse(line, nullptr, false);
        if (record.is_discarded() && !lines.whole) {
            warn(concat(where.str(), ": the last line was cut short, and is left out"));
            break;
        }
        const std::string fault = record.is_discarded() ? "not valid JSON" : record_fault(record);
        if (!fault.empty()) where.fail(fault);
        lines.records.push_back(std::move(record));
    }
    return lines;
}

std::string lines_text(std::span<const Json> records) {
    std::string text;
    for (const Json& record : records) text += json_text(record) + "\n";
    return text;
}

fs::path created(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw UsageError("cannot create the folder ", folder.string(), ": ", error.message());
    return folder;
}

}  // namespace

StoredResults read_results(const fs::path& path, bool may_be_empty) {
    const fs::path file = fs::is_regular_file(path) ? path : path / kResultsFile;
    StoredResults stored{read_lines(file).records, Json::object()};
    const fs::path presentation = file.parent_path() / kPresentationFile;
    if (std::ifstream stream{presentation}) stored.presentation = Json::parse(stream, nullptr, false);
    if (!stored.presentation.is_object()) {
        throw UsageError(presentation.string(),
                         " is damaged; delete it, or run the experiment again to restore it");
    }
    if (const Json ids = stored.presentation.value("ids", Json()); ids.is_array()) {
        const std::set<Json> current(ids.begin(), ids.end());
        std::erase_if(stored.records, [&](const Json& record) { return !current.contains(record.at("id")); });
    }
    if (stored.records.empty() && !may_be_empty) throw UsageError(file.string(), " holds no results");
    return stored;
}

void write_atomically(const fs::path& file, std::string_view content) {
    const DeferInterrupts deferred;
    const fs::path partial = file.string() + ".partial";
    ResultStore::Descriptor(partial, O_WRONLY | O_CREAT | O_TRUNC).write(content);
    if (std::rename(partial.c_str(), file.c_str()) != 0) fail_to("replace", file);
}

ResultStore::Descriptor::Descriptor(const fs::path& path, int flags)
    : path_(path), descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
    if (descriptor_ < 0) fail_to("write", path);
}

ResultStore::Descriptor::~Descriptor() {
    close(descriptor_);
}

void ResultStore::Descriptor::write(std::string_view content) const {
    while (!content.empty()) {
        const ssize_t count = ::write(descriptor_, content.data(), content.size());
        if (count < 0) fail_to("write", path_);
        content.remove_prefix(count);
    }
    if (fsync(descriptor_) != 0 && errno != EINVAL) fail_to("write", path_);
}

ResultStore::ResultStore(const fs::path& folder, bool fresh)
    : file_(created(folder) / kResultsFile), lock_(folder / ".lock", O_WRONLY | O_CREAT) {
    // Some cluster file systems have no locks; only a lock that is held stops the run.
    if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw UsageError("another run is writing to ", folder.string(),
                         "; wait for it, or choose another folder with -o");
    }
    if (fresh && fs::exists(file_)) {
        fs::path old;
        for (int n = 1; old.empty() || fs::exists(old); ++n) old = folder / concat("results.", n, ".jsonl");
        if (std::rename(file_.c_str(), old.c_str()) != 0) fail_to("rename", file_);
        note(concat("The old results are now ", old.string(), "."));
    }
    const Descriptor writable(file_, O_WRONLY | O_CREAT | O_APPEND);
    Lines lines = read_lines(file_);
    records_ = std::move(lines.records);
    for (std::size_t i = 0; i < records_.size(); ++i) places_[records_[i].at("id")] = i;
    if (!lines.whole) rewrite();
}

void ResultStore::require_same_origin(const Json& machine, const Json& build) const {
    const auto require = [&](const Json& record, const std::string& part, const Json& ours) {
        const Json theirs = record.value(part, Json::object());
        for (const auto& [key, value] : ours.items()) {
            const Json old = theirs.is_object() ? theirs.value(key, Json()) : Json();
            if (old == value) continue;
            throw UsageError(file_.string(), " holds results of another ", part, " (", key, " was ",
                             json_text(old), " and is ", json_text(value),
                             "); pass --fresh to start over and keep them beside ",
                             "the new ones, or choose another folder with -o");
        }
    };
    for (const Json& record : records_) {
        require(record, "machine", machine);
        require(record, "build", build);
    }
}

const Json* ResultStore::finished(const std::string& id) const {
    const auto place = places_.find(id);
    if (place == places_.end()) return nullptr;
    const Json& record = records_[place->second];
    return record.at("status") == "ok" || record.at("status") == "skipped" ? &record : nullptr;
}

void ResultStore::save_presentation(const Json& presentation) const {
    write_atomically(file_.parent_path() / kPresentationFile, json_text(presentation, 2) + "\n");
}

void ResultStore::add(std::span<const Json> records) {
    bool replaces = false;
    for (const Json& record : records) {
        const auto [place, is_new] = places_.try_emplace(record.at("id"), records_.size());
        (is_new ? records_.emplace_back() : records_[place->second]) = record;
        replaces = replaces || !is_new;
    }
    if (replaces) return rewrite();
    const DeferInterrupts deferred;
    Descriptor(file_, O_WRONLY | O_CREAT | O_APPEND).write(lines_text(records));
}

void ResultStore::rewrite() const {
    write_atomically(file_, lines_text(records_));
}

}  // namespace ecbench
