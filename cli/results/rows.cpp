#include "cli/results/rows.hpp"

#include "cli/text/format.hpp"

namespace ecbench {

const Json& field(const Json& record, const std::string& path) {
    static const Json null;
    const Json::json_pointer pointer(path);
    return record.contains(pointer) ? record.at(pointer) : null;
}

std::string rounded(const Json& value, double divisor, int digits) {
    return value.is_number() ? significant(value.get<double>() / divisor, digits) : "";
}

std::string workload_of(const Json& record) {
    std::string key;
    for (const char* path : {"/case/operation", "/case/curve", "/case/bits", "/seed", "/method"}) {
        key += json_text(field(record, path));
    }
    return key;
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
    column("machine", "/machine/processor", false, {});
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

Table CaseRows::finish(std::vector<std::string> notes) {
    for (const Json* record : records_) {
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
