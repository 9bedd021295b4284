#pragma once

#include "core/io/token_tracker.h"
#include "core/system/reply.h"

#include <map>

namespace pathfront::inline system {

/// Stands between a test's values and a system's: it remembers what the system gave for each token.
class SystemTokens {
public:
    /// Forgets the tokens, but not what they look like.
    void startTest();
    /// Call it before each step, the reset included.
    void expect(const TokenChanges& news);

    bool hasSeenAToken() const { return !sample_.is_null(); }

    /// What to send for a value.
    Json outgoing(const Value& value, const Type& type);
    /// Whether the system gave what was expected. A token that is met for the first time is noted.
    bool accepts(const Value& expected, const Type& type, const Json& actual);
    /// ` (#1 is "a3f")` for the known tokens in some outputs, and for a new one that repeated another; or nothing.
    std::string legendFor(const std::vector<Output>& outputs) const;

private:
    bool acceptsToken(std::int64_t number, const Json& actual);
    bool acceptsNewToken(std::int64_t number, const Json& actual);
    bool wasGiven(const Json& value) const;
    Json neverIssued() const;

    std::map<std::int64_t, Json> given_;
    std::map<std::int64_t, std::string> places_;
    std::set<std::int64_t> released_;
    std::set<std::int64_t> avoided_;  ///< in the next step
    std::set<std::int64_t> reissued_; ///< their values now stand for later tokens
    std::string repetition_;          ///< in words
    Json sample_;                     ///< the last token seen; null until there is one
};

} // namespace pathfront::inline system
