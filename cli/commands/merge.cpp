// Joins folders of results, such as the shards of one experiment.
#include <iostream>

#include "cli/commands/commands.hpp"
#include "cli/results/origin.hpp"
#include "cli/results/shard_log.hpp"
#include "cli/results/store.hpp"
#include "cli/text/terminal.hpp"

namespace ecbench {
namespace {

/// Of two records of one case, the one that is right, and then the later.
bool supersedes(const Json& record, const Json& other) {
    const auto merit = [](const Json& r) {
        return std::pair(r.at("status") == "ok", plain_text(field(r, "/started")));
    };
    return merit(record) > merit(other);
}

class Merger {
public:
    /// What the output folder holds already counts as a source, but its copies are no duplicates.
    void add(const std::string& folder, std::vector<Json> records, bool is_output) {
        for (Json& record : records) {
            if (const std::string other = definitions_.add(record); !other.empty())
                throw UsageError(folder, " holds results of ", other,
                                 " than an earlier folder; set them side by side with compare");
            const auto [place, is_new] =
                places_.try_emplace(plain_text(record.at("id")) + origin_of(record), records_.size());
            if (is_new) {
                records_.push_back(std::move(record));
                sources_.push_back(folder);
                continue;
            }
            Json& kept = records_[place->second];
            std::string& source = sources_[place->second];
            if (is_output && kept == record) continue;
            const std::string both =
                concat("duplicate: ", case_title(record), " is in ", source, " and in ", folder);
            if (supersedes(record, kept)) {
                std::swap(kept, record);
                source = folder;
            }
            warn(printable(
                concat(both, kept == record ? "" : concat("; the record from ", source, " is kept"))));
            ++duplicates_;
            if (kept != record && is_output) replaced_.push_back(std::move(record));
        }
    }

    const std::vector<Json>& records() const { return records_; }
    const std::vector<Json>& replaced() const { return replaced_; }
    std::size_t duplicates() const { return duplicates_; }

private:
    Definitions definitions_;
    std::map<std::string, std::size_t> places_;
    std::vector<Json> records_;
    std::vector<std::string> sources_;
    std::vector<Json> replaced_;
    std::size_t duplicates_ = 0;
};

void describe_origins(std::span<const Json> records) {
    const std::vector<Records> origins = by_origin(in_order(records));
    if (origins.size() < 2) return;
    warn(concat("the results come from ", origins.size(),
                " machines or builds; report and plot keep them apart"));
    for (std::size_t i = 0; i < origins.size(); ++i) {
        const Json& first = *origins[i].front();
        note(printable(concat("  ", i + 1, ": ", counted(origins[i].size(), "case"), " on ",
                              i == 0 ? plain_text(field(first, "/machine/processor"))
                                     : origin_difference(*origins[0].front(), first))));
    }
}

}  // namespace

int merge_command(const std::vector<std::string>& folders, const std::string& output) {
    return reading_results(join(folders, " or "), [&] {
        Merger merger;
        Json presentation = Json::object();
        Json shards = Json::array();
        for (const std::string& folder : folders) {
            StoredResults stored = read_results(folder, true);
            stored.presentation.erase("ids");
            if (presentation.empty()) presentation = stored.presentation;
            if (!stored.presentation.empty() && stored.presentation != presentation)
                warn(concat(
                    folder,
                    " is of another experiment; the tables and figures are those of the first folder"));
            for (const Json& entry : stored.shards) {
                if (log_shard(shards, entry))
                    warn(concat("duplicate: shard ", json_text(entry.at("shard")), "/",
                                json_text(entry.at("of")), " comes again in ", folder));
            }
            merger.add(folder, std::move(stored.records), false);
        }

        const ResultStore store(output, false);
        merger.add(output, store.read(), true);
        Json all_shards = store.shards();
        for (const Json& entry : shards) log_shard(all_shards, entry);
        store.replace(merger.records(), merger.replaced());
        if (!presentation.empty()) store.save_presentation(presentation);
        store.save_shards(all_shards);

        const std::vector<std::string> gaps = shard_gaps(all_shards, merger.records());
        for (const std::string& gap : gaps) warn(gap);
        describe_origins(merger.records());
        std::cout << counted(merger.records().size(), "case") << " from " << counted(folders.size(), "folder")
                  << " in " << printable(store.file().string())
                  << (merger.duplicates() > 0
                          ? concat("; ", counted(merger.duplicates(), "duplicate"), " left out")
                          : "")
                  << (gaps.empty() ? "" : "; incomplete") << "\n";
        return kSuccess;
    });
}

}  // namespace ecbench
