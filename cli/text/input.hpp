// Text files as editors save them: UTF-8 or UTF-16, with or without a byte-order mark, with any line ending.
#pragma once

#include <optional>

#include "cli/error.hpp"

namespace ecbench {

/// Reads a file a line at a time, in constant memory, as UTF-8.
class LineReader {
public:
    static constexpr std::size_t kMaxLineBytes = std::size_t{16} << 20;

    /// "-" is standard input.
    explicit LineReader(const std::string& path);
    LineReader(const LineReader&) = delete;
    LineReader& operator=(const LineReader&) = delete;
    ~LineReader();

    /// Without its ending. A line past the limit comes back at once, a little too long, and its rest is
    /// dropped.
    std::optional<std::string> next();
    int line() const { return line_; }
    /// Whether next() may have to wait for whoever writes the input.
    bool may_block() const;

private:
    enum class Form { kUnknown, kUtf8, kUtf16Little, kUtf16Big };

    bool fill(std::size_t bytes);
    void detect_form();
    /// A byte of UTF-8 or a unit of UTF-16; negative at the end.
    int next_unit();

    std::string path_;
    int descriptor_;
    std::string buffer_;
    std::size_t position_ = 0;
    Form form_ = Form::kUnknown;
    bool after_return_ = false;
    bool overlong_ = false;  ///< Whether the rest of the last line is still to be dropped.
    int line_ = 0;
};

/// Fails on a line that LineReader has cut off.
void require_short_line(const Location& where, std::string_view line);

/// A file as it is.
std::string read_bytes(const std::string& path);

/// The whole of a file of at most `max_bytes`, with lines ending in "\n".
std::string read_text(const std::string& path, std::size_t max_bytes);

}  // namespace ecbench
