#include "cli/text/input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

namespace ecbench {
namespace {

[[noreturn]] void fail_to_read(const std::string& path) {
    const std::string cause = std::generic_category().message(errno);
    throw UsageError("cannot read ", path, ": ", cause);
}

void append_utf8(std::string& text, int code) {
    if (code < 0x80) return text.push_back(static_cast<char>(code));
    const int trailing = 1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
    text.push_back(static_cast<char>(0xff80 >> trailing | code >> (6 * trailing)));
    for (int i = trailing - 1; i >= 0; --i)
        text.push_back(static_cast<char>(0x80 | (code >> (6 * i) & 0x3f)));
}

}  // namespace

LineReader::LineReader(const std::string& path)
    : path_(path), descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) fail_to_read(path);
}

LineReader::~LineReader() {
    close(descriptor_);
}

bool LineReader::may_block() const {
    pollfd input{descriptor_, POLLIN, 0};
    const std::size_t text = buffer_.find_first_not_of(std::string_view("\r\n\0", 3), position_);
    return buffer_.find_first_of("\r\n", text) == std::string::npos && poll(&input, 1, 0) == 0;
}

bool LineReader::fill(std::size_t bytes) {
    constexpr std::size_t kChunk = 1 << 16;
    while (buffer_.size() - position_ < bytes) {
        buffer_.erase(0, position_);
        position_ = 0;
        const std::size_t kept = buffer_.size();
        buffer_.resize(kept + kChunk);
        const ssize_t count = read(descriptor_, &buffer_[kept], kChunk);
        if (count < 0) fail_to_read(path_);
        buffer_.resize(kept + count);
        if (count == 0) return false;
    }
    return true;
}

void LineReader::detect_form() {
    form_ = Form::kUtf8;
    if (!fill(2)) return;
    // Without a mark, UTF-16 shows in the zero byte of its first character, which here is always ASCII.
    const bool little = buffer_.starts_with("\xff\xfe");
    const bool big = buffer_.starts_with("\xfe\xff");
    if (little || buffer_[1] == '\0') form_ = Form::kUtf16Little;
    if (big || buffer_[0] == '\0') form_ = Form::kUtf16Big;
    if (little || big) position_ = 2;
}

int LineReader::next_unit() {
    const std::size_t bytes = form_ == Form::kUtf8 ? 1 : 2;
    if (!fill(bytes)) return -1;
    const int first = static_cast<unsigned char>(buffer_[position_]);
    const int last = static_cast<unsigned char>(buffer_[position_ + bytes - 1]);
    position_ += bytes;
    if (form_ == Form::kUtf8) return first;
    return form_ == Form::kUtf16Big ? first << 8 | last : last << 8 | first;
}

std::optional<std::string> LineReader::next() {
    if (form_ == Form::kUnknown) detect_form();
    int unit = next_unit();
    if (std::exchange(overlong_, false)) {
        while (unit >= 0 && unit != '\n' && unit != '\r') unit = next_unit();
        after_return_ = unit == '\r';
        if (unit >= 0) unit = next_unit();
    }
    if (after_return_ && unit == '\n') unit = next_unit();
    if (unit < 0) return std::nullopt;
    std::string text;
    for (; unit >= 0 && unit != '\n' && unit != '\r'; unit = next_unit()) {
        overlong_ = text.size() > kMaxLineBytes;
        if (overlong_) break;
        if (form_ == Form::kUtf8) {
            text.push_back(static_cast<char>(unit));
        } else {
            const bool surrogate = (unit & 0xfc00) == 0xd800;
            append_utf8(text, surrogate ? 0x10000 + ((unit & 0x3ff) << 10 | (next_unit() & 0x3ff)) : unit);
        }
    }
    after_return_ = unit == '\r';
    ++line_;
    // On any line, because files that were joined keep their marks.
    if (text.starts_with("\xef\xbb\xbf") && text.size() <= kMaxLineBytes) text.erase(0, 3);
    return text;
}

void require_short_line(const Location& where, std::string_view line) {
    if (line.size() > LineReader::kMaxLineBytes)
        where.fail("the line is past the limit of ", LineReader::kMaxLineBytes >> 20, " MiB");
}

std::string read_bytes(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) fail_to_read(path);
    std::ostringstream content;
    content << file.rdbuf();
    return std::move(content).str();
}

std::string read_text(const std::string& path, std::size_t max_bytes) {
    LineReader reader(path);
    std::string text;
    while (const auto line = reader.next()) {
        text += *line;
        text += '\n';
        if (text.size() > max_bytes)
            throw UsageError(path, ": the file is past the limit of ", max_bytes >> 20, " MiB");
    }
    return text;
}

}  // namespace ecbench
