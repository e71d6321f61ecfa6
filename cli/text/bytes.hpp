// Byte strings in hexadecimal, and ECDSA's signatures in DER.
#pragma once

#include "algos/base/bytes.hpp"
#include "cli/text/document.hpp"

namespace ecbench {

/// `what` names the text in a message. It may be empty.
Bytes parse_bytes(const Location& where, std::string_view what, std::string_view text);
/// Without 0x.
std::string bytes_text(ByteSpan bytes);

/// r and then s, each of that length, from SEQUENCE { INTEGER, INTEGER }. None if the encoding is not the one
/// that DER allows, or an integer is negative or longer.
std::optional<Bytes> signature_from_der(ByteSpan der, std::size_t length);

}  // namespace ecbench
