#include "cli/text/bytes.hpp"

#include "algos/base/lists.hpp"
#include "cli/text/format.hpp"
#include "cli/text/typed.hpp"

namespace ecbench {
namespace {

/// Takes the element with that tag off the front, and returns its content. No signature is longer than 255
/// bytes.
std::optional<ByteSpan> take_der(ByteSpan& rest, int tag) {
    if (rest.size() < 3 || rest[0] != tag) return std::nullopt;
    const std::size_t header = rest[1] == 0x81 ? 3 : 2;
    const std::size_t size = rest[header - 1];
    if ((size >= 0x80) != (header == 3) || size == 0 || header + size > rest.size()) return std::nullopt;
    const ByteSpan content = rest.subspan(header, size);
    rest = rest.subspan(header + size);
    return content;
}

}  // namespace

Bytes parse_bytes(const Location& where, std::string_view what, std::string_view text) {
    if (trim(text).empty() || trim(text) == "0x") return {};
    const std::string digits = hex_digits(where, what, text);
    if (digits.size() % 2 != 0)
        where.fail("{} has an odd number of hexadecimal digits, and a byte has two", what);
    Bytes bytes;
    for (std::size_t i = 0; i < digits.size(); i += 2)
        bytes.push_back(std::stoi(digits.substr(i, 2), nullptr, 16));
    return bytes;
}

std::string bytes_text(ByteSpan bytes) {
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::optional<Bytes> signature_from_der(ByteSpan der, std::size_t length) {
    std::optional<ByteSpan> both = take_der(der, 0x30);
    if (!both || !der.empty()) return std::nullopt;
    Bytes signature;
    for (int half = 0; half < 2; ++half) {
        std::optional<ByteSpan> integer = take_der(*both, 2);
        if (!integer || integer->front() >= 0x80) return std::nullopt;
        if (integer->size() > 1 && integer->front() == 0) {
            integer = integer->subspan(1);
            if (integer->front() < 0x80) return std::nullopt;
        }
        if (integer->size() > length) return std::nullopt;
        signature.resize(signature.size() + length - integer->size());
        append(signature, *integer);
    }
    return both->empty() ? std::optional(signature) : std::nullopt;
}

}  // namespace ecbench
