// `report` and `plot`.
#include "cli/report/report.hpp"

#include <unistd.h>

#include <iostream>
#include <set>

#include "cli/commands/commands.hpp"
#include "cli/report/reproduction.hpp"
#include "cli/text/format.hpp"
#include "cli/text/terminal.hpp"
#include "cli/text/typed.hpp"

namespace ecbench {

int report_command(const Arguments& arguments) {
    const std::size_t index = find_name({"--format"}, "format", arguments.format, kReportFormats);

    if (is_reproduction(arguments.path)) {
        if (kReportFormats.at(index) == "trace")
            throw UsageError("traces belong to one experiment; name its folder, such as {}/robert/figure-2",
                             arguments.path);
        const Reproduction reproduction(arguments.path);
        reproduction.write_documents(arguments.path);
        std::cout << reproduction.report(static_cast<Format>(index), use_colour());
        return kSuccess;
    }
    StoredResults stored = read_results(arguments.path);
    for (const std::string& gap : shard_gaps(stored.shards, stored.records)) warn(gap);
    if (kReportFormats.at(index) == "trace") {
        const Json trace = chrome_trace(stored.records);
        if (trace.is_null())
            throw UsageError("{} holds no trace; only threaded algorithms record one", arguments.path);
        std::cout << json_text(trace) << "\n";
        return kSuccess;
    }
    const auto chosen = static_cast<Format>(index);
    const std::set<std::string> outdated(stored.presentation.outdated.begin(),
                                         stored.presentation.outdated.end());
    const auto is_outdated = [&](const Record& record) { return outdated.contains(record.id); };
    if (const std::size_t count = chosen == Format::kCsv ? 0 : std::erase_if(stored.records, is_outdated);
        count > 0)
        note(fmt::format("Left out {} that the experiment no longer has; --format csv has all.",
                         counted(count, "case")));
    const std::vector<Table> tables = chosen == Format::kCsv
                                          ? std::vector{tidy_table(pointers_to(stored.records))}
                                          : report_tables(stored.records, stored.presentation);
    print(tables, chosen);
    return kSuccess;
}

int plot_command(const Arguments& arguments) {
    const Python python;
    if (!is_reproduction(arguments.path))
        return python.run("main", {"--formats=" + arguments.image_formats, "--output=" + arguments.output,
                                   "--", arguments.path});
    const Reproduction reproduction(arguments.path);
    const std::string& target = arguments.output.empty() ? arguments.path : arguments.output;
    const int status = reproduction.draw(python, target, arguments.image_formats);
    reproduction.write_documents(target);
    return status;
}

}  // namespace ecbench
