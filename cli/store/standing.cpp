#include "cli/store/standing.hpp"

namespace ecbench {
namespace {

/// From the rank 1 up.
constexpr std::array kIdLists{&Presentation::other_method, &Presentation::other_cases,
                              &Presentation::outdated};

}  // namespace

Standing::Standing(const Presentation& stored) {
    for (int rank = 1; rank <= kDropped; ++rank) {
        for (const std::string& id : stored.*kIdLists.at(rank - 1)) ranks_[id] = rank;
    }
}

void Standing::store_in(Presentation& presentation) const {
    for (const auto list : kIdLists) (presentation.*list).clear();
    for (const auto& [id, rank] : ranks_) (presentation.*kIdLists.at(rank - 1)).push_back(id);
}

void Standing::ask_for(const std::set<std::string>& ids, Variation variation,
                       const std::set<std::string>& held) {
    for (const std::string& id : ids) {
        const int rank = std::min(static_cast<int>(variation), held.contains(id) ? rank_of(id) : kDropped);
        rank == 0 ? void(ranks_.erase(id)) : void(ranks_[id] = rank);
    }
}

int Standing::rank_of(const std::string& id) const {
    const auto found = ranks_.find(id);
    return found != ranks_.end() ? found->second : 0;
}

Records Standing::declared(const Records& records) const {
    int least = kDropped - 1;
    for (const Record* record : records) least = std::min(least, rank_of(record->id));
    return keep(records, [&](const Record& record) { return rank_of(record.id) == least; });
}

}  // namespace ecbench
