// `report` and `plot`.
#include "cli/report/report.hpp"

#include <iostream>

#include "cli/commands/commands.hpp"
#include "cli/experiment/experiment.hpp"
#include "cli/experiment/presentation.hpp"
#include "cli/report/figures.hpp"
#include "cli/report/reproduction.hpp"
#include "cli/text/format.hpp"
#include "cli/text/terminal.hpp"

namespace ecbench {
namespace {

/// Applies --experiment and --preset.
void restyle(Presentation& stored, const Arguments& arguments) {
    if (!arguments.other_path.empty()) {
        Presentation other = Experiment::read_presentation_only(arguments.other_path);
        other.name = stored.name;
        other.scaled_down = stored.scaled_down;
        other.ids = stored.ids;
        Standing(stored).store_in(other);
        stored = std::move(other);
    }
    if (!arguments.preset.empty()) use_preset(stored, {"--preset"}, arguments.preset);
}

Reproduction reproduction_in(const Arguments& arguments) {
    if (!arguments.other_path.empty())
        throw UsageError(
            "--experiment is for the results of one experiment; name its folder, such as {}/robert/table-5",
            arguments.path);
    return Reproduction(arguments.path, [&](Presentation& about) { restyle(about, arguments); });
}

int report_reproduction(const Arguments& arguments, std::string_view format) {
    if (format == "trace")
        throw UsageError("traces belong to one experiment; name its folder, such as {}/robert/figure-2",
                         arguments.path);
    const Reproduction reproduction = reproduction_in(arguments);
    if (!arguments.output.empty()) reproduction.write_documents(arguments.output);
    if (contains(kExportFormats, format))
        print_export(reproduction.records(), format);
    else
        std::cout << reproduction.report(table_format(format), use_colour());
    return kSuccess;
}

}  // namespace

int report_command(const Arguments& arguments) {
    const std::string_view format =
        kReportFormats.at(find_name({"--format"}, "format", arguments.format, kReportFormats));
    if (is_reproduction(arguments.path)) return report_reproduction(arguments, format);

    if (!arguments.output.empty())
        throw UsageError("-o is for a folder of reproduce or survey; these tables go to standard output");
    StoredResults stored = read_results(arguments.path);
    restyle(stored.presentation, arguments);
    for (const std::string& gap : shard_gaps(stored.shards, stored.records)) warn(gap);
    if (format == "trace") {
        const Json trace = chrome_trace(stored.records);
        if (trace.is_null())
            throw UsageError("{} holds no trace; only threaded algorithms record one", arguments.path);
        std::cout << json_text(trace) << "\n";
    } else if (contains(kExportFormats, format)) {
        print_export(pointers_to(stored.records), format);
    } else {
        const Records counting = stored.counting();
        if (const std::size_t count = stored.records.size() - counting.size(); count > 0)
            note(fmt::format("Left out {} that the experiment no longer has; --format csv has all.",
                             counted(count, "case")));
        print(report_tables(counting, stored.presentation), table_format(format));
    }
    return kSuccess;
}

int plot_command(const Arguments& arguments) {
    const Python python;
    if (!is_reproduction(arguments.path)) {
        Figures figures(arguments.image_formats);
        StoredResults stored = read_results(arguments.path);
        restyle(stored.presentation, arguments);
        const std::filesystem::path read = arguments.path;
        figures.add(stored, !arguments.output.empty() ? arguments.output.c_str()
                            : is_regular_file(read)   ? read.parent_path()
                                                      : read);
        const int status = figures.draw(python);
        if (status == kSuccess && figures.written().empty())
            throw UsageError("{} holds nothing to draw", arguments.path);
        for (const std::filesystem::path& file : figures.written()) std::cout << file.string() << "\n";
        return status;
    }
    const Reproduction reproduction = reproduction_in(arguments);
    const std::string& target = arguments.output.empty() ? arguments.path : arguments.output;
    const int status = reproduction.draw(python, target, arguments.image_formats);
    reproduction.write_documents(target);
    return status;
}

}  // namespace ecbench
