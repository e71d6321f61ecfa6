#include "cli/text/input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

namespace ecbench {
namespace {

[[noreturn]] void fail_to_read(const std::string& path) {
    const std::string cause = std::generic_category().message(errno);
    throw UsageError("cannot read {}: {}", path, cause);
}

/// UTF-16 shows in its mark, or in the zero byte of its first character, which here is always ASCII.
iconv_t decoder_for(std::string_view start) {
    if (start.size() < 2) return nullptr;
    if (start.starts_with("\xfe\xff") || start.starts_with("\xff\xfe")) return iconv_open("UTF-8", "UTF-16");
    if (start[0] != '\0' && start[1] != '\0') return nullptr;
    return iconv_open("UTF-8", start[0] == '\0' ? "UTF-16BE" : "UTF-16LE");
}

/// Takes the whole characters out of `bytes`.
std::string decode(iconv_t decoder, std::string& bytes) {
    std::string text(2 * bytes.size(), '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    // Half a surrogate pair becomes a question mark.
    while (iconv(decoder, &in, &in_left, &out, &out_left) != 0 && errno == EILSEQ) {
        in += 2;
        in_left -= 2;
        *out++ = '?';
        --out_left;
    }
    bytes.erase(0, bytes.size() - in_left);
    text.resize(text.size() - out_left);
    return text;
}

}  // namespace

LineReader::LineReader(const std::string& path, std::size_t max_line_bytes)
    : path_(path),
      max_line_bytes_(max_line_bytes),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) fail_to_read(path);
}

LineReader::~LineReader() {
    if (decoder_.value_or(nullptr) != nullptr) iconv_close(*decoder_);
    close(descriptor_);
}

bool LineReader::may_block() const {
    pollfd input{descriptor_, POLLIN, 0};
    const std::size_t start = text_.find_first_not_of("\r\n", position_);
    return text_.find_first_of("\r\n", start) == std::string::npos && poll(&input, 1, 0) == 0;
}

bool LineReader::fill() {
    std::array<char, 1 << 16> chunk;
    const ssize_t count = read(descriptor_, chunk.data(), chunk.size());
    if (count < 0) fail_to_read(path_);
    bytes_.append(chunk.data(), count);
    if (!decoder_ && (bytes_.size() >= 2 || count == 0)) decoder_ = decoder_for(bytes_);
    position_ = 0;
    text_.clear();
    if (decoder_) text_ = *decoder_ == nullptr ? std::exchange(bytes_, {}) : decode(*decoder_, bytes_);
    return count > 0 || !text_.empty();
}

std::optional<std::string> LineReader::next() {
    std::string text;
    for (bool ended = false; !ended && !(overlong_ && !text.empty());) {
        if (position_ == text_.size()) {
            if (fill()) continue;
            if (text.empty()) return std::nullopt;
            break;
        }
        const char c = text_[position_++];
        if (std::exchange(after_return_, c == '\r') && c == '\n') continue;
        if (c == '\r' || c == '\n') {
            ended = !std::exchange(overlong_, false);
        } else if (!overlong_) {
            text.push_back(c);
            overlong_ = text.size() > max_line_bytes_;
        }
    }
    ++line_;
    // On any line, because files that were joined keep their marks.
    if (text.starts_with("\xef\xbb\xbf") && text.size() <= max_line_bytes_) text.erase(0, 3);
    return text;
}

void require_short_line(const Location& where, std::string_view line, std::size_t max_bytes) {
    if (line.size() > max_bytes) where.fail("the line is past the limit of {} MiB", max_bytes >> 20);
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
            throw UsageError("{}: the file is past the limit of {} MiB", path, max_bytes >> 20);
    }
    return text;
}

}  // namespace ecbench
