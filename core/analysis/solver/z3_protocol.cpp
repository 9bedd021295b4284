#include "core/analysis/solver/z3_protocol.h"

#include <cerrno>
#include <cstring>
#include <tuple>

#include <sys/socket.h>

namespace pathfront::inline analysis {
namespace {

auto fieldsOf(Terms::Node& x) {
    return std::tie(x.kind, x.sort, x.op, x.label, x.operands, x.range);
}

auto fieldsOf(HornSystem::Atom& x) {
    return std::tie(x.predicate, x.arguments);
}

auto fieldsOf(HornSystem::Clause& x) {
    return std::tie(x.from, x.condition, x.to);
}

auto fieldsOf(HornQuestion& x) {
    return std::tie(x.system.clauses, x.request.predicate, x.request.names);
}

auto fieldsOf(HornAnswer& x) {
    return std::tie(x.kind, x.derivation, x.invariant);
}

auto fieldsOf(SmtQuestion& x) {
    return std::tie(x.required, x.encoding, x.assumptions);
}

auto fieldsOf(SmtAnswer& x) {
    return std::tie(x.outcome, x.conflict, x.solution);
}

auto fieldsOf(Z3Request& x) {
    return std::tie(x.question, x.budget, x.strings, x.terms);
}

auto fieldsOf(Value& x) {
    return std::tie(x.data);
}

auto fieldsOf(NamedValue& x) {
    return std::tie(x.name, x.value);
}

template <typename First, typename Second>
auto fieldsOf(std::pair<First, Second>& x) {
    return std::tie(x.first, x.second);
}

/// Writes or reads a value, as `copy(address, size)` does with plain bytes. Both sides are of one version and on one
/// computer, so the bytes are those of memory.
template <typename Copy, typename T>
void transfer(const Copy& copy, T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        copy(&value, sizeof value);
    } else if constexpr (std::ranges::range<T>) {
        std::size_t size = value.size();
        transfer(copy, size);
        value.resize(size);
        for (auto& element : value) {
            transfer(copy, element);
        }
    } else if constexpr (requires { value.index(); }) {
        std::size_t index = value.index();
        transfer(copy, index);
        [&]<std::size_t... I>(std::index_sequence<I...>) {
            ((I == index ? transfer(copy, I == value.index() ? std::get<I>(value) : value.template emplace<I>())
                         : void()),
             ...);
        }(std::make_index_sequence<std::variant_size_v<T>>());
    } else {
        std::apply([&](auto&... fields) { (transfer(copy, fields), ...); }, fieldsOf(value));
    }
}

/// `call` is send() or recv().
template <typename Call>
bool moveAllBytes(Call call, int socket, void* bytes, std::size_t size) {
    for (std::size_t done = 0; done < size;) {
        const ssize_t count = call(socket, static_cast<char*>(bytes) + done, size - done, MSG_NOSIGNAL);
        if (count > 0) {
            done += count;
        } else if (count == 0 || errno != EINTR) {
            return false;
        }
    }
    return true;
}

} // namespace

std::string_view z3Greeting() {
    return "pathfront-z3 " PATHFRONT_VERSION "\n";
}

template <typename Message>
std::string bytesOf(Message message) {
    std::string bytes(sizeof(std::size_t), '\0');
    transfer([&](const void* from, std::size_t size) { bytes.append(static_cast<const char*>(from), size); }, message);
    const std::size_t length = bytes.size() - sizeof length;
    std::memcpy(bytes.data(), &length, sizeof length);
    return bytes;
}

bool sendBytes(int socket, std::string bytes) {
    return moveAllBytes(::send, socket, bytes.data(), bytes.size());
}

template <typename Message>
std::optional<Message> receiveMessage(int socket) {
    std::size_t length = 0;
    if (!moveAllBytes(::recv, socket, &length, sizeof length)) {
        return std::nullopt;
    }
    std::string bytes(length, '\0');
    if (!moveAllBytes(::recv, socket, bytes.data(), length)) {
        return std::nullopt;
    }
    Message message;
    std::size_t done = 0;
    transfer([&](void* to, std::size_t size) { done += bytes.copy(static_cast<char*>(to), size, done); }, message);
    return message;
}

template std::string bytesOf(Z3Request);
template std::string bytesOf(SmtAnswer);
template std::string bytesOf(HornAnswer);
template std::optional<Z3Request> receiveMessage(int);
template std::optional<SmtAnswer> receiveMessage(int);
template std::optional<HornAnswer> receiveMessage(int);

} // namespace pathfront::inline analysis
