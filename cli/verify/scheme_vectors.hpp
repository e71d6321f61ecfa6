// The vectors of the standards' operations: NIST's SigGen and SigVer, BIP 340's CSV, and the files of RFC
// 7748 and RFC 8032.
#pragma once

#include "cli/verify/cavp.hpp"
#include "cli/verify/vector_entry.hpp"

namespace ecbench {

/// `hash` is as NIST names it, or empty if the entry's Msg is the digest itself.
void add_ecdsa_entry(Vectors& vectors, const Curve& curve, const VectorEntry& entry, std::string hash);
/// For an entry of the ECC CDH primitive, which multiplies by the cofactor.
void add_ecdh_entry(Vectors& vectors, const Curve& curve, const VectorEntry& entry);
/// Returns whether it is an entry of RFC 7748 or RFC 8032. Its curve follows from the length of its key.
bool add_rfc_entry(Vectors& vectors, const VectorEntry& entry);
/// Returns whether the line is a row of BIP 340's CSV or of Ed25519's sign.input. A damaged one is an error.
bool add_signature_row(Vectors& vectors, std::string_view line, const Location& where);

}  // namespace ecbench
