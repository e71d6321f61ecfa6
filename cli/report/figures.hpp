// Chooses the records of each figure, has Python draw them, and stores the pictures.
#pragma once

#include "cli/store/store.hpp"
#include "cli/system/program.hpp"

namespace ecbench {

class Figures {
public:
    /// `formats` is a list with commas, as for --format.
    explicit Figures(std::string_view formats);

    /// The figures that the results' presentation declares, or else the usual ones. Their files go to
    /// `folder`.
    void add(const StoredResults& results, const std::filesystem::path& folder);
    /// Returns Python's exit status. The file of a figure that can no longer be drawn is removed.
    int draw(const Python& python);
    const std::vector<std::filesystem::path>& written() const { return written_; }

private:
    void add_figure(const FigureSpec& spec, const Records& records, const Presentation& about,
                    const std::filesystem::path& stem, const std::string& title_ending);

    std::vector<std::string_view> formats_;
    Json jobs_ = Json::array();
    std::vector<std::filesystem::path> stems_;  ///< Of each job.
    std::vector<std::filesystem::path> written_;
};

}  // namespace ecbench
