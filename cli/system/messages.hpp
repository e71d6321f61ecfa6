// JSON objects between two processes, a line each on a socket.
#pragma once

#include "cli/text/json.hpp"

namespace ecbench {

/// It starts with a line break, which ends whatever another writer had half written.
void send_line(int socket, const Json& message);
/// Returns false at the end.
bool receive_more(int socket, std::string& received);
/// The first whole message, or null.
Json take_message(std::string& received);
/// Waits for the next message. Null at the end.
Json next_message(int socket, std::string& received);

/// An exception as the members of a message.
Json pack_error(const std::exception& error);
/// Throws what pack_error() has put there, if anything.
void throw_if_error(const Json& message);

}  // namespace ecbench
