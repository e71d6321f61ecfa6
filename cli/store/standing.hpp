// Which of a folder's records count. A record counts while the experiment asks for its case. Tables and
// figures show those that come closest to what the experiment's file declares.
#pragma once

#include <map>
#include <set>

#include "cli/record/presentation.hpp"
#include "cli/record/record.hpp"

namespace ecbench {

class Standing {
public:
    Standing() = default;
    /// As it is stored with the results.
    explicit Standing(const Presentation& stored);
    void store_in(Presentation& presentation) const;

    /// The experiment, varied in that way, asks for the records with these ids. `held` are the folder's.
    void ask_for(const std::set<std::string>& ids, Variation variation, const std::set<std::string>& held);
    void drop(const std::string& id) { ranks_[id] = kDropped; }

    bool counts(const Record& record) const { return rank_of(record.id) != kDropped; }
    /// Of one that counts.
    Variation variation_of(const Record& record) const { return static_cast<Variation>(rank_of(record.id)); }
    /// Those that a table or a figure of the experiment's shows: the ones that count and vary least.
    Records declared(const Records& records) const;

private:
    /// A Variation, or this.
    static constexpr int kDropped = 3;

    int rank_of(const std::string& id) const;

    std::map<std::string, int> ranks_;  ///< Without those that the file declares.
};

}  // namespace ecbench
