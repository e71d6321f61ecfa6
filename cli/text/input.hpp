// Text files as editors save them: UTF-8 or UTF-16, with or without a byte-order mark, with any line ending.
#pragma once

#include <optional>

#include <iconv.h>
#include "algos/base/uncopyable.hpp"
#include "cli/text/error.hpp"

namespace ecbench {

/// Reads a file a line at a time, in constant memory, as UTF-8.
class LineReader : Uncopyable {
public:
    static constexpr std::size_t kMaxLineBytes = std::size_t{16} << 20;

    /// "-" is standard input.
    explicit LineReader(const std::string& path, std::size_t max_line_bytes = kMaxLineBytes);
    ~LineReader();

    /// Without its ending. A line past the limit comes back at once, cut to a little over it.
    std::optional<std::string> next();
    int line() const { return line_; }
    /// Whether next() may have to wait for whoever writes the input.
    bool may_block() const;

private:
    /// Decodes more of the file into text_. False at its end.
    bool fill();

    std::string path_;
    std::size_t max_line_bytes_;
    int descriptor_;
    std::string bytes_;               ///< Read, but not yet decoded.
    std::optional<iconv_t> decoder_;  ///< Null for UTF-8. None until the first two bytes have come.
    std::string text_;
    std::size_t position_ = 0;
    bool after_return_ = false;
    bool overlong_ = false;  ///< Whether the rest of the last line is still to be dropped.
    int line_ = 0;
};

/// Fails on a line that LineReader has cut off.
void require_short_line(const Location& where, std::string_view line,
                        std::size_t max_bytes = LineReader::kMaxLineBytes);

/// A file as it is.
std::string read_bytes(const std::string& path);

/// The whole of a file of at most `max_bytes`, with lines ending in "\n".
std::string read_text(const std::string& path, std::size_t max_bytes);

}  // namespace ecbench
