#include "cli/results/tables.hpp"
#include "cli/text/format.hpp"

namespace ecbench {

Table rns_table(const Records& records) {
    constexpr std::array<std::pair<const char*, const char*>, 8> kNumbers{
        {{"channels", "/rns/channels"},
         {"threads", "/rns/threads"},
         {"capacity (bits)", "/rns/capacity_bits"},
         {"largest c", "/rns/largest_c"},
         {"folds", "/rns/product_folds"},
         {"q", "/rns/q"},
         {"g", "/rns/g"},
         {"offset", "/rns/offset"}}};
    std::vector<Table::Column> columns;
    columns.reserve(kNumbers.size() + 2);
    for (const auto& [heading, path] : kNumbers) columns.push_back({heading, true});
    columns.insert(columns.end(), {{"conversions (%)", true}, {"recovery (%)", true}});
    CaseRows rows(records, columns);
    for (const Json* record : records) {
        std::vector<std::string> cells;
        cells.reserve(columns.size());
        for (const auto& [heading, path] : kNumbers) cells.push_back(plain_text(field(*record, path)));
        for (const char* path : {"/rns/conversion_share", "/rns/recovery_share"})
            cells.push_back(rounded(field(*record, path), 0.01, 2));
        rows.add(*record, cells);
    }
    return rows.finish({"The bases hold every modulus up to the capacity. Shares are of the kernel's time."});
}

}  // namespace ecbench
