#include "cli/system/messages.hpp"

#include <sys/socket.h>

#include <array>

#include "cli/text/error.hpp"

namespace ecbench {

void send_line(int socket, const Json& message) {
    const std::string text = fmt::format("\n{}\n", json_text(message));
    for (std::string_view rest = text; !rest.empty();) {
        const ssize_t count = send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return;
        rest.remove_prefix(std::max<ssize_t>(count, 0));
    }
}

bool receive_more(int socket, std::string& received) {
    std::array<char, 1 << 16> chunk;
    const ssize_t count = recv(socket, chunk.data(), chunk.size(), 0);
    received.append(chunk.data(), std::max<ssize_t>(count, 0));
    return count > 0 || (count < 0 && errno == EINTR);
}

Json take_message(std::string& received) {
    for (std::size_t end = 0; received.ends_with('\n') && (end = received.find('\n')) != std::string::npos;) {
        Json message = parse_json(std::string_view(received).substr(0, end));
        received.erase(0, end + 1);
        if (message.is_object()) return message;
    }
    return {};
}

Json next_message(int socket, std::string& received) {
    Json message = take_message(received);
    while (message.is_null() && receive_more(socket, received)) message = take_message(received);
    return message;
}

Json pack_error(const std::exception& error) {
    return {{"error", message_of(error)},
            {"status", status_for(error)},
            {"wrong", dynamic_cast<const WrongResult*>(&error) != nullptr},
            {"inapplicable", dynamic_cast<const Inapplicable*>(&error) != nullptr}};
}

void throw_if_error(const Json& message) {
    if (!message.contains("error")) return;
    const std::string error = message.at("error");
    if (message.at("wrong") == true) throw WrongResult(error);
    if (message.at("inapplicable") == true) throw Inapplicable(error);
    if (message.at("status") == kBadUsage) throw UsageError(error);
    if (message.at("status") == kUnavailableHere) throw Unavailable(error);
    throw std::runtime_error(error);
}

}  // namespace ecbench
