#pragma once

#include "core/engine/trace.h"
#include "core/system/recent_keys.h"
#include "core/system/reply.h"
#include "core/system/results.h"

#include <list>
#include <set>

namespace pathfront::inline system {

/// What a system gave for a token. The JSON must outlive it.
struct TokenValue {
    explicit TokenValue(const Json& given);

    const Json* json;
    std::uint64_t hash;

    bool operator==(const TokenValue& other) const { return hash == other.hash && *json == *other.json; }
};

struct KnownToken {
    std::int64_t number = 0; ///< below kNoToken for an id in a log that the system is not known to have issued
    std::uint64_t place = 0; ///< a hash of where it was issued; see TokenChanges
    std::uint64_t hash = 0;
    Json value;
    bool isSeen = false; ///< or else it has no value yet
    bool isReusable = false;
    bool isReleased = false;
    bool needsStandIn = false; ///< its value now stands for a later token

    bool has(const TokenValue& other) const { return hash == other.hash && isSeen && value == *other.json; }

    void give(const TokenValue& given) {
        value = *given.json;
        hash = given.hash;
        isSeen = true;
    }
};

struct TokenSighting {
    std::int64_t number;
    TokenValue value;
};

/// Of a token that no variable holds, only a hash need be kept, so that a new one can be seen to repeat it.
struct SpentTokens {
    RecentKeys keys;
    std::uint64_t test = 0; ///< the one that is being judged, as tokens count within their own

    std::uint64_t keyOf(std::uint64_t place, std::uint64_t hash) const;
};

/// What one way of a step would add to an oracle's knowledge.
struct TokenNews {
    struct Repetition {
        std::int64_t number;
        std::int64_t earlier; ///< 0 if it is spent
        const Json* value;
    };

    std::vector<KnownToken> issued;
    std::vector<TokenSighting> seen;
    std::optional<std::span<const std::int64_t>> held; ///< afterwards, in order; nothing if that changes nothing
    SpentTokens* spent = nullptr;                      ///< if given, the tokens that are not held go there
    std::optional<Repetition> repetition;              ///< why the reply was refused, if that is why
    std::list<Json> keys;                              ///< of objects in the reply, which `seen` may refer to
    bool hasCompared = false;

    bool holds(std::int64_t number) const { return !held || std::ranges::binary_search(*held, number); }

    bool releases(const KnownToken& token) const {
        return token.isReleased || (token.isReusable && !holds(token.number));
    }
};

/// Remembers what the system gave for each token. So it says what to send, and matchReply() judges by it.
class Oracle {
public:
    explicit Oracle(const Model& model) : model_(&model) {}

    const Model& model() const { return *model_; }

    /// Forgets the tokens, but not what they look like.
    void startTest();

    /// After a reply has matched.
    void learn(const TokenNews& news);

    bool hasSeenAToken() const { return !sample_.is_null(); }

    /// Whether this test has compared an output or a state. Silence alone is what a system that does nothing gives.
    bool hasCompared() const { return hasCompared_; }

    /// In the order of their numbers.
    std::span<const KnownToken> tokens() const { return tokens_; }

    const KnownToken* find(std::int64_t number) const;
    bool wasGiven(const TokenValue& value) const;

    /// Tokens of another kind for which the system gave the same value as for this one.
    std::vector<std::int64_t> twinsOf(std::int64_t token) const;

    bool knowsTheSameTokens(const Oracle& other) const;

    /// One that was never issued is sent in place of each token that is `avoided`.
    std::string requestFor(const Step& step, std::set<std::int64_t> avoided = {});

    /// In words, with the values of the known tokens, and any new token that repeated another.
    std::string expectationOf(Step step, bool withState, const TokenNews& news) const;

private:
    KnownToken& findOrAdd(std::int64_t number);
    void forgetUnheld(const TokenNews& news);
    Json tokenToSend(std::int64_t number);
    Json neverIssued() const;

    const Model* model_;
    std::vector<KnownToken> tokens_;
    Json sample_; ///< the last token seen; null until there is one
    bool hasCompared_ = false;
};

} // namespace pathfront::inline system
