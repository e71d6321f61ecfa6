// What every table of records shares: the columns that say which case a row is, and the notes beneath.
#pragma once

#include "cli/record/presentation.hpp"
#include "cli/record/record.hpp"
#include "cli/text/table.hpp"

namespace ecbench {

/// Rounded for reading; empty if there is no value.
std::string rounded(std::optional<double> value, double divisor = 1, int digits = 3);
std::string interval_text(const std::optional<Interval>& interval, double divisor);

/// Such as "1.55x", or "1.55x*" with reservations. Empty without calm.
std::string speedup_text(const Speedup& speedup);
inline constexpr const char* kNoCalmNote =
    "A ratio is missing where other work kept disturbing the cores. Running the command again adds to the "
    "samples that it has stored.";
inline constexpr const char* kReservationNote =
    "A ratio with * is not against the strongest code: its notes name the baseline's handicap, or the peer "
    "that was "
    "not timed.";

/// Nanoseconds if any time is below a microsecond, else microseconds.
struct TimeUnit {
    std::string name;
    double ns;

    static TimeUnit for_records(const Records& records);
    static TimeUnit of(Unit unit);

    /// Such as "median (µs)".
    std::string after(std::string_view heading) const { return fmt::format("{} ({})", heading, name); }
};

/// Fills a table. Batch, workers, seed and method get a column only if they tell the reader something.
class CaseRows {
public:
    CaseRows(const Records& records, const std::vector<Table::Column>& columns);

    /// A row for `record`, with `cells` after the columns that name it.
    void add(const Record& record, const std::vector<std::string>& cells);
    /// The table, with `notes` and then the machines and builds under it.
    Table finish(std::vector<std::string> notes);

private:
    const Records& records_;
    std::vector<std::function<std::string(const Record&)>> keys_;
    Table table_;
};

/// Such as "AMD EPYC, 2 cores, virtual".
std::string machine_text(const MachineFacts& machine);
/// Such as "window was 4 and is 5", for each key that differs.
std::vector<std::string> key_changes(const CaseKeys& before, const CaseKeys& after);

/// The machine and the build, after the names that the user gave them.
std::string machine_line(const Record& record);
/// For the title of what shows only one of several origins: the user's names for it, or else its number.
std::string origin_ending(const std::vector<Records>& origins, std::size_t i);
/// Adds a line for each machine, build, plugin, peer and device.
void add_origins(std::vector<std::string>& notes, const Records& records);

// The kinds of table. Each takes at least one record.

struct Rivals {
    Records records;
    bool from_any_origin;  ///< Otherwise a case meets only those of its own machine and build.
};

/// The speed-up is against each record's baseline. If `rivals` is given, it is against the fastest of those
/// on the same workload instead.
Table times_table(const Records& records, const TimeUnit& unit, const Rivals* rivals);
/// A row for each thread: busy and waiting time.
Table threads_table(const Records& records, const TimeUnit& unit);
/// The plans of residue number systems, and the shares of the conversions.
Table rns_table(const Records& records);
/// The timed cases of each workload, fastest first: those in constant time, and then the others.
Table leaderboard_table(const Records& records, const TimeUnit& unit);

/// The rows and columns that `spec` declares, with published values beside measured ones. It needs no record.
Table grid_table(const Records& records, const TableSpec& spec);

/// Counted field and point operations.
Table operations_table(const Records& records);

}  // namespace ecbench
