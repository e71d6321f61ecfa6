#include "cli/results/store.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <set>

#include "cli/results/record.hpp"
#include "cli/text/terminal.hpp"

namespace ecbench {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kResultsFile = "results.jsonl";
/// Not "experiment.json": the folder may be the one that holds the user's own file of that name.
constexpr std::string_view kPresentationFile = "results.presentation.json";
constexpr std::string_view kShardsFile = "results.shards.json";
constexpr std::string_view kReplacedFile = "results.replaced.jsonl";

struct Lines {
    std::vector<Json> records;
    std::size_t bytes = 0;  ///< Up to a line that was cut short.
    bool ended = true;      ///< Whether a line break comes last in those.
};

Lines read_lines(const fs::path& file) {
    std::ifstream stream(file);
    if (!stream) fail_to("read", file);
    Lines lines;
    Location where{file.string()};
    for (std::string line; std::getline(stream, line);) {
        ++where.line;
        Json record = parse_json(line);
        if (record.is_discarded() && stream.eof()) {
            warn(concat(where.str(), ": the last line was cut short, and is left out"));
            break;
        }
        lines.ended = !stream.eof();
        lines.bytes += line.size() + (lines.ended ? 1 : 0);
        if (trim(line).empty()) continue;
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

/// An empty object if there is no such file.
Json read_side_file(const fs::path& file) {
    if (!fs::exists(file)) return Json::object();
    Json content = parse_json(content_if_any(file));
    if (!content.is_object())
        throw UsageError(file.string(), " is damaged; delete it, or run the experiment again to restore it");
    return content;
}

Json read_shards(const fs::path& folder) {
    return read_side_file(folder / kShardsFile).value("shards", Json::array());
}

}  // namespace

StoredResults read_results(const fs::path& path, bool may_be_empty) {
    const fs::path file = fs::is_regular_file(path) ? path : path / kResultsFile;
    StoredResults stored{read_lines(file).records, read_side_file(file.parent_path() / kPresentationFile),
                         file.filename() == kResultsFile ? read_shards(file.parent_path()) : Json::array()};
    if (const Json ids = stored.presentation.value("ids", Json()); ids.is_array()) {
        const std::set<Json> current(ids.begin(), ids.end());
        std::erase_if(stored.records, [&](const Json& record) { return !current.contains(record.at("id")); });
    }
    if (stored.records.empty() && !may_be_empty) throw UsageError(file.string(), " holds no results");
    return stored;
}

int reading_results(const std::string& folder, const std::function<int()>& use) {
    try {
        return use();
    } catch (const Json::exception& error) {
        throw UsageError("the results in ", folder, " are damaged: ", error.what());
    }
}

ResultStore::ResultStore(const fs::path& folder, bool fresh)
    : file_(created(folder) / kResultsFile), lock_(folder / ".lock") {
    // Some cluster file systems have no locks; only a lock that is held stops the run.
    if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0) {
        if (errno == EWOULDBLOCK)
            throw UsageError("another run is writing to ", folder.string(),
                             "; wait for it, or choose another folder with -o");
        warn(concat("the file system of ", folder.string(),
                    " has no locks, so nothing keeps a second run out"));
    }
    if (fresh && fs::exists(file_)) note(concat("The old results are now ", set_aside(file_).string(), "."));
    if (fresh) save_shards(Json::array());
    const Descriptor writable(file_);
}

std::vector<Json> ResultStore::read() const {
    Lines lines = read_lines(file_);
    // Cutting needs no room, and a full disk is what tears lines.
    if (lines.bytes < fs::file_size(file_) && truncate(file_.c_str(), static_cast<off_t>(lines.bytes)) != 0)
        fail_to("write", file_);
    if (!lines.ended) append_durably(file_, "\n");
    return std::move(lines.records);
}

void ResultStore::append(std::span<const Json> records) const {
    append_durably(file_, lines_text(records));
}

void ResultStore::replace(std::span<const Json> kept, std::span<const Json> replaced) const {
    if (!replaced.empty()) append_durably(file_.parent_path() / kReplacedFile, lines_text(replaced));
    write_atomically(file_, lines_text(kept));
}

void ResultStore::save_presentation(const Json& presentation) const {
    write_atomically(file_.parent_path() / kPresentationFile, json_text(presentation, 2) + "\n");
}

Json ResultStore::shards() const {
    return read_shards(file_.parent_path());
}

void ResultStore::save_shards(const Json& shards) const {
    const fs::path file = file_.parent_path() / kShardsFile;
    if (shards.empty())
        unlink(file.c_str());
    else
        write_atomically(file, json_text({{"format", kRecordFormat}, {"shards", shards}}) + "\n");
}

}  // namespace ecbench
