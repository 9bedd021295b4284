#pragma once

#include "core/io/token_tracker.h"
#include "core/system/reply.h"
#include "core/system/results.h"

#include <map>

namespace pathfront::inline system {

/// Judges a system's replies by a test's steps. It remembers what the system gave for each token, and so also says
/// what to send.
class Oracle {
public:
    explicit Oracle(const Model& model) : model_(&model) {}

    /// Forgets the tokens, but not what they look like.
    void startTest();
    /// Call it before each step, the reset included.
    void expect(const TokenChanges& news);

    bool hasSeenAToken() const { return !sample_.is_null(); }

    /// Whether this test has compared an output or a state. Silence alone is what a system that does nothing gives.
    bool hasCompared() const { return hasCompared_; }

    std::string requestFor(const Step& step);
    /// Nothing if the reply is the step's, and else how it differs. A token that is met for the first time is noted.
    std::optional<RunFailure::Kind> judge(const Step& step, const AdapterReply& reply);

    /// Tokens of another kind for which the system gave the same value as for this one.
    std::vector<std::int64_t> twinsOf(std::int64_t token) const;

    bool knowsTheSameTokens(const Oracle& other) const { return given_ == other.given_; }

    /// Takes over what a copy has found wrong with a new token, for expectationOf().
    void noteMismatchOf(const Oracle& copy) { repetition_ = copy.repetition_.empty() ? repetition_ : copy.repetition_; }

    std::string inWords(const AdapterReply& reply) const;
    /// In words, with the values of the known tokens, and any new token that repeated another.
    std::string expectationOf(const Step& step, bool withState) const;

private:
    class Matching;

    Json tokenToSend(std::int64_t number);
    bool acceptsOutput(const Output& expected, const AdapterReply::Call& actual);
    bool accepts(const Value& expected, const Type& type, const Json& actual);
    bool acceptsToken(std::int64_t number, const Json& actual);
    bool acceptsNewToken(std::int64_t number, const Json& actual);
    bool wasGiven(const Json& value) const;
    Json neverIssued() const;

    const Model* model_;
    bool hasCompared_ = false;
    std::map<std::int64_t, Json> given_;
    std::vector<std::int64_t> justGiven_; ///< in the step that is being judged
    std::map<std::int64_t, std::string> places_;
    std::set<std::int64_t> released_;
    std::set<std::int64_t> avoided_;  ///< in the next step
    std::set<std::int64_t> reissued_; ///< their values now stand for later tokens
    std::string repetition_;          ///< in words
    Json sample_;                     ///< the last token seen; null until there is one
};

} // namespace pathfront::inline system
