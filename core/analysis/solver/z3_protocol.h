#pragma once

#include "core/analysis/solver/horn.h"
#include "core/analysis/solver/satisfier.h"

#include <optional>
#include <variant>

// What passes between the core and `pathfront-z3`, over a socket that is the helper's standard input and output.

namespace pathfront::inline analysis {

/// The helper's first line. Any other is the reason why it could not start.
std::string_view z3Greeting();

struct SmtQuestion {
    Term required = Term::True; ///< this and the encoding are the same throughout a job
    Encoding encoding = Encoding::Idealised;
    std::vector<Term> assumptions;
};

struct SmtAnswer {
    Satisfier::Outcome outcome = Satisfier::Outcome::Undecided;
    std::vector<std::size_t> conflict;
    std::vector<std::pair<Term, Value>> solution; ///< of scalars
};

struct HornQuestion {
    HornSystem system;
    InvariantRequest request;
};

struct Z3Request {
    /// With none, the job is over, and there is no answer.
    std::variant<std::monostate, SmtQuestion, HornQuestion> question;
    unsigned budget = 0;
    /// The strings and terms that the job has not been sent before.
    std::vector<std::string> strings;
    std::vector<std::pair<Term, Terms::Node>> terms;
};

/// A Message is a Z3Request, an SmtAnswer or a HornAnswer.
template <typename Message>
std::string bytesOf(Message message);

/// Both wait, and fail only if the other side has gone.
bool sendBytes(int socket, std::string bytes);
template <typename Message>
std::optional<Message> receiveMessage(int socket);

} // namespace pathfront::inline analysis
