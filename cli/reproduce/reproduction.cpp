#include "cli/reproduce/reproduction.hpp"

#include <cstring>

#include "cli/error.hpp"
#include "cli/results/claims.hpp"
#include "cli/results/report.hpp"

namespace ecbench {
namespace {

constexpr std::string_view kListFile = "reproduction.json";

bool is_plain_name(const Json& name) {
    const std::string text = name.is_string() ? name.get<std::string>() : "";
    return !text.empty() && text != "." && text != ".." && text.find('/') == std::string::npos;
}

std::vector<ItemName> read_list(const std::filesystem::path& folder) {
    const Json list = Json::parse(content_if_any(folder / kListFile), nullptr, false);
    std::vector<ItemName> names;
    for (const Json& item : field(list, "/items")) {
        if (is_plain_name(field(item, "/paper")) && is_plain_name(field(item, "/id")))
            names.push_back({item.at("paper"), item.at("id")});
    }
    if (field(list, "/format") != 1 || names.size() != field(list, "/items").size())
        throw UsageError((folder / kListFile).string(),
                         " is damaged or of a later format; delete it, and run reproduce again");
    return names;
}

void update_file(const std::filesystem::path& file, const std::string& content) {
    created(file.parent_path());
    write_atomically(file, content);
}

/// Without declared tables, the one of its times or counts. Wrong results are never left out.
std::vector<Reproduction::NamedTable> tables_of(const Reproduction::Item& item) {
    const Records all = in_order(item.stored.records);
    const std::string title = plain_text(item.stored.presentation.value("title", Json(item.name.id)));
    Json specs = item.stored.presentation.value("tables", Json::array());
    if (specs.empty() && !all.empty())
        specs.push_back({{"kind", all.front()->contains("operations") ? "operations" : "times"}});
    std::vector<Reproduction::NamedTable> tables;
    const auto add = [&](std::optional<Table> table, const std::string& file, const std::string& name) {
        if (!table) return;
        table->title = name;
        if (item.stored.presentation.value("scaled_down", false))
            table->title += " (kernels scaled down, without a GPU)";
        tables.push_back({file, *table});
    };
    for (std::size_t i = 0; i < specs.size(); ++i)
        add(declared_table(all, specs[i]), file_stem(item.name, specs, i), specs[i].value("title", title));
    const Records bad = keep(all, [](const Json& record) {
        return record.at("status") == "wrong" || record.at("status") == "failed";
    });
    add(declared_table(bad, Json::object()), item.name.id + "-wrong-or-failed", "Wrong or failed");
    return tables;
}

}  // namespace

bool listed_before(const ItemName& a, const ItemName& b) {
    return a.paper != b.paper ? a.paper < b.paper : strverscmp(a.id.c_str(), b.id.c_str()) < 0;
}

bool is_reproduction(const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::exists(folder / kListFile, ignored);
}

void enlist(const std::filesystem::path& folder, std::vector<ItemName> names) {
    for (const ItemName& old : is_reproduction(folder) ? read_list(folder) : std::vector<ItemName>{}) {
        if (std::find(names.begin(), names.end(), old) == names.end()) names.push_back(old);
    }
    std::sort(names.begin(), names.end(), listed_before);
    Json list{{"format", 1}, {"items", Json::array()}};
    for (const ItemName& name : names) list["items"].push_back({{"paper", name.paper}, {"id", name.id}});
    update_file(folder / kListFile, json_text(list, 2) + "\n");
}

std::string file_stem(const ItemName& name, const Json& specs, std::size_t index) {
    return index == 0
               ? name.id
               : concat(name.id, "-",
                        std::filesystem::path(plain_text(specs.at(index).at("id"))).filename().string());
}

Reproduction::Reproduction(const std::filesystem::path& folder) : folder_(folder) {
    for (const ItemName& name : read_list(folder)) {
        Item& item = items_.emplace_back(Item{name, read_results(folder / name.path(), true)});
        try {
            item.tables = tables_of(item);
            for (const Json& verdict :
                 judge_claims(in_order(item.stored.records), item.stored.presentation, name.paper))
                verdicts_.push_back(verdict);
        } catch (const Json::exception& error) {
            throw UsageError("the results in ", (folder / name.path()).string(),
                             " are damaged: ", error.what());
        }
    }
}

int Reproduction::draw(const Python& python, const std::filesystem::path& output,
                       const std::string& formats) const {
    Json jobs = Json::array();
    for (const Item& item : items_) {
        const Json& specs = field(item.stored.presentation, "/figures");
        Json stems = Json::array();
        for (std::size_t i = 0; i < specs.size(); ++i) stems.push_back(file_stem(item.name, specs, i));
        if (!stems.empty()) jobs.push_back({{"item", item.name.path().string()}, {"stems", stems}});
    }
    return python.run("reproduction", {folder_, output, formats, json_text(jobs)});
}

void Reproduction::write_documents(const std::filesystem::path& output) const {
    for (const Item& item : items_) {
        for (const auto& [file, table] : item.tables) {
            for (const auto& [suffix, format] :
                 {std::pair{".csv", Format::kCsv}, {".md", Format::kMarkdown}, {".tex", Format::kLatex}})
                update_file(output / item.name.paper / (file + suffix), render({&table, 1}, format));
        }
    }
    update_file(output / "claims.json", json_text(verdicts_, 2) + "\n");
    update_file(output / "index.html", reproduction_page(*this, output));
}

std::string Reproduction::report(Format format, bool colour) const {
    if (format == Format::kHtml) return reproduction_page(*this, folder_);
    std::vector<Table> tables{claims_table(verdicts_)};
    std::vector<Json> records;
    for (const Item& item : items_) {
        for (const NamedTable& named : item.tables) tables.push_back(named.table);
        if (format == Format::kCsv)
            records.insert(records.end(), item.stored.records.begin(), item.stored.records.end());
    }
    if (format == Format::kCsv) tables = {tidy_table(records)};
    return render(tables, format, colour);
}

}  // namespace ecbench
