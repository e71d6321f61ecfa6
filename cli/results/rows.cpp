#include "cli/results/rows.hpp"

#include <map>

#include "cli/experiment/selector.hpp"
#include "cli/text/format.hpp"

namespace ecbench {

const Json& field(const Json& record, const std::string& path) {
    static const Json null;
    const Json::json_pointer pointer(path);
    return record.contains(pointer) ? record.at(pointer) : null;
}

Records matching(const Records& records, const Json& selector) {
    return keep(records, [&](const Json& record) { return selects(selector, record.at("case")); });
}

std::vector<Records> grouped(const Records& records, std::string (*key)(const Json&)) {
    std::map<std::string, std::size_t> places;
    std::vector<Records> groups;
    for (const Json* record : records) {
        const auto [place, is_new] = places.try_emplace(key(*record), groups.size());
        (is_new ? groups.emplace_back() : groups[place->second]).push_back(record);
    }
    return groups;
}

Records in_order(std::span<const Json> records) {
    Records stored;
    for (const Json& record : records) stored.push_back(&record);
    Records all;
    for (const Records& workload : grouped(stored, workload_of))
        all.insert(all.end(), workload.begin(), workload.end());
    return all;
}

std::string rounded(const Json& value, double divisor, int digits) {
    return value.is_number() ? significant(value.get<double>() / divisor, digits) : "";
}

std::string interval_text(const Json& interval, double divisor) {
    if (!interval.is_array() || interval.size() != 2) return "";
    return concat(rounded(interval[0], divisor), "–", rounded(interval[1], divisor));
}

std::string workload_of(const Json& record) {
    std::string key;
    for (const char* path : {"/case/operation", "/case/curve", "/case/bits", "/seed", "/method"}) {
        key += json_text(field(record, path));
    }
    return key;
}

std::string case_title(const Json& record) {
    const auto text = [&](const char* path) { return plain_text(field(record, path)); };
    return concat(text(record.contains("name") ? "/name" : "/case/algorithm"),
                  text("/case/batch") != "1" ? " batch=" + text("/case/batch") : "", " on ",
                  text("/case/curve").empty() ? text("/case/bits") + " bits" : text("/case/curve"));
}

TimeUnit TimeUnit::for_records(const Records& records) {
    const bool short_times = std::any_of(records.begin(), records.end(), [](const Json* record) {
        const Json& median = field(*record, "/ns_per_op/median");
        return median.is_number() && median < 1000;
    });
    return short_times ? TimeUnit{"ns", 1} : TimeUnit{"µs", 1000};
}

CaseRows::CaseRows(const Records& records, std::vector<Table::Column> columns) : records_(records) {
    // A column appears if some record differs from `usual`; null stands for the first record's value.
    const auto column = [&](const char* heading, const char* path, bool numeric, const Json& usual) {
        const auto differs = [&](const Json* record) {
            const Json& value = field(*record, path);
            return !value.is_null() && value != (usual.is_null() ? field(*records.front(), path) : usual);
        };
        if (std::none_of(records.begin(), records.end(), differs)) return;
        table_.columns.push_back({heading, numeric});
        paths_.emplace_back(path);
    };
    column("curve", "/case/curve", false, "");
    column("bits", "/case/bits", true, 0);
    column("operation", "/case/operation", false, "scalar-mul");
    table_.columns.push_back({"case"});
    paths_.emplace_back("/name");
    column("batch", "/case/batch", true, 1);
    column("workers", "/case/workers", true, 1);
    column("shared", "/case/shared", false, "none");
    column("seed", "/seed", true, {});
    column("inputs", "/method/inputs", true, {});
    column("repeats", "/method/repeats", true, {});
    table_.columns.insert(table_.columns.end(), columns.begin(), columns.end());
}

void CaseRows::add(const Json& record, const std::vector<std::string>& cells) {
    std::vector<std::string>& row = table_.rows.emplace_back();
    for (const std::string& path : paths_) {
        const bool unnamed = path == "/name" && !record.contains("name");
        row.push_back(plain_text(field(record, unnamed ? "/case/algorithm" : path)));
    }
    row.insert(row.end(), cells.begin(), cells.end());
    row.resize(table_.columns.size());
}

void add_origins(std::vector<std::string>& notes, const Records& records) {
    for (const Json* record : records) {
        const auto text = [&](const char* path) { return plain_text(field(*record, path)); };
        const std::string origin =
            concat(text("/machine/processor"), ", ", text("/machine/cores"),
                   text("/machine/cores") == "1" ? " core" : " cores",
                   field(*record, "/machine/virtual") == true ? ", virtual" : "", "; ecbench ",
                   text("/build/version"), " (", text("/build/commit"), "), ", text("/build/compiler"), ".");
        const std::string device = concat("Device ", text("/device/id"), ": ", text("/device/name"),
                                          text("/device/type") == "gpu" ? "." : ", which is not a GPU.");
        for (const std::string& line : {origin, record->contains("device") ? device : origin}) {
            if (std::find(notes.begin(), notes.end(), line) == notes.end()) notes.push_back(line);
        }
    }
}

Table CaseRows::finish(std::vector<std::string> notes) {
    add_origins(notes, records_);
    table_.notes = std::move(notes);
    table_.drop_empty_columns();
    return table_;
}

std::string remarks_of(const Json& record) {
    std::vector<std::string> remarks;
    if (record.at("status") != "ok") {
        // A wrong result's reason holds its whole input. That belongs in the record, not in a table.
        const std::string reason = record.at("status") == "wrong" ? "differs from the reference"
                                                                  : plain_text(field(record, "/reason"));
        remarks.push_back(concat(plain_text(record.at("status")), ": ", reason));
    }
    for (const Json& warning : field(record, "/warnings")) remarks.push_back(plain_text(warning));
    return join(remarks, ", ");
}

}  // namespace ecbench
