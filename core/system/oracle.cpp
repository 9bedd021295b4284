#include "core/system/oracle.h"

#include "core/generate/suites/replay.h"
#include "core/io/token_walk.h"
#include "core/model/placeholders.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"
#include "core/system/adapter_process.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <functional>

namespace pathfront::inline system {
namespace {

/// Moves letters and digits on within their class, so that a UUID or hex digest stays one. Only the latter half
/// changes, as a prefix often says what a token is for.
std::string disguised(std::string text, std::uint64_t attempt) {
    constexpr std::array<std::string_view, 5> kClasses{"0123456789", "abcdef", "ABCDEF", "ghijklmnopqrstuvwxyz",
                                                       "GHIJKLMNOPQRSTUVWXYZ"};
    constexpr std::size_t kMostChanged = 8;
    std::uint64_t rest = attempt;
    for (std::size_t i = text.size(); i > text.size() / 2 && text.size() - i < kMostChanged; --i) {
        for (const std::string_view members : kClasses) {
            if (const std::size_t place = members.find(text[i - 1]); place != std::string_view::npos) {
                text[i - 1] = members[(place + members.size() / 2 + rest) % members.size()];
                rest /= members.size();
            }
        }
    }
    return rest == 0 ? text : text + std::to_string(attempt);
}

/// Of the same type and shape as `sample`. Other attempts give other values.
Json lookalikeOf(const Json& sample, std::uint64_t attempt) {
    constexpr std::uint64_t kFarAhead = 1'000'000; // of where a counter will be
    if (sample.is_string()) {
        return disguised(sample.get<std::string>(), attempt);
    }
    if (sample.is_number_float()) {
        return static_cast<double>(kFarAhead + attempt) + 0.5;
    }
    if (sample.is_number()) {
        const bool isSmall = std::abs(sample.get<double>()) < static_cast<double>(2 * kFarAhead + attempt);
        const std::uint64_t bits = isSmall ? sample.get<std::uint64_t>() + kFarAhead + attempt
                                           : sample.get<std::uint64_t>() ^ (kFarAhead + attempt);
        return sample.is_number_unsigned() ? Json(bits) : Json(static_cast<std::int64_t>(bits));
    }
    Json changed = sample;
    if (sample.is_structured()) {
        for (Json& part : changed) {
            part = lookalikeOf(part, attempt);
        }
    }
    return changed;
}

std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31U);
}

/// Equal values have equal hashes, as 3 and 3.0 do.
std::uint64_t hashOfToken(const Json& value) {
    if (value.is_string()) {
        return std::hash<std::string>()(value.get_ref<const std::string&>());
    }
    if (value.is_number_integer()) {
        return value.get<std::uint64_t>();
    }
    if (const double real = value.is_number() ? value.get<double>() : 0.5;
        real == std::trunc(real) && std::abs(real) < 0x1p63) {
        return static_cast<std::int64_t>(real);
    }
    return std::hash<std::string>()(printJson(value));
}

} // namespace

TokenValue::TokenValue(const Json& given) : json(&given), hash(hashOfToken(given)) {}

std::uint64_t SpentTokens::keyOf(std::uint64_t place, std::uint64_t hash) const {
    return scrambled(scrambled(scrambled(test) + place) + hash);
}

void Oracle::startTest() {
    hasCompared_ = false;
    tokens_.clear();
}

const KnownToken* Oracle::find(std::int64_t number) const {
    const auto found = std::ranges::lower_bound(tokens_, number, {}, &KnownToken::number);
    return found != tokens_.end() && found->number == number ? &*found : nullptr;
}

KnownToken& Oracle::findOrAdd(std::int64_t number) {
    const auto found = std::ranges::lower_bound(tokens_, number, {}, &KnownToken::number);
    return found != tokens_.end() && found->number == number ? *found : *tokens_.insert(found, {number});
}

void Oracle::learn(const TokenNews& news) {
    hasCompared_ = hasCompared_ || news.hasCompared;
    for (const KnownToken& token : news.issued) {
        findOrAdd(token.number) = token;
    }
    if (news.held) {
        for (KnownToken& token : tokens_) {
            token.isReleased = news.releases(token);
        }
    }
    for (const auto& [number, value] : news.seen) {
        if (news.spent != nullptr && !news.holds(number)) {
            if (KnownToken* token = number > 0 ? &findOrAdd(number) : nullptr) { // its hash is all that will be kept
                token->isSeen = true;
                token->hash = value.hash;
            }
            continue;
        }
        if (news.spent == nullptr) {
            for (KnownToken& earlier : tokens_) {
                earlier.needsStandIn = earlier.needsStandIn || (earlier.isReleased && earlier.has(value));
            }
            sample_ = *value.json;
        }
        findOrAdd(number).give(value);
    }
    if (news.spent != nullptr && news.held) {
        forgetUnheld(news);
    }
}

void Oracle::forgetUnheld(const TokenNews& news) {
    for (const KnownToken& token : tokens_) {
        if (token.number > 0 && token.isSeen && !token.isReusable && !news.holds(token.number)) {
            news.spent->keys.put(news.spent->keyOf(token.place, token.hash));
        }
    }
    std::erase_if(tokens_, [&](const KnownToken& token) { return !news.holds(token.number); });
}

bool Oracle::knowsTheSameTokens(const Oracle& other) const {
    return std::ranges::equal(tokens_, other.tokens_, [](const KnownToken& a, const KnownToken& b) {
        return a.number == b.number && a.isSeen == b.isSeen && a.value == b.value;
    });
}

std::string Oracle::requestFor(const Step& step, std::set<std::int64_t> avoided) {
    Json arguments = Json::object();
    const std::optional<int> input = indexOf(model_->inputs, step.input);
    if (!input) { // see former_inputs.h
        arguments = jsonOf(Value{step.arguments});
    }
    const auto tokenJson = [&](std::int64_t number) {
        return avoided.erase(number) > 0 ? neverIssued() : tokenToSend(number);
    };
    for (const Field& parameter : parametersOf(model_->written(), input.value_or(kNoInput))) {
        appendField(arguments, parameter.name,
                    jsonForSystem(step.arguments[arguments.size()].value, *parameter.type, tokenJson));
    }
    return R"({"input": )" + printString(step.input) + R"(, "args": )" + printJson(arguments) + '}';
}

Json Oracle::tokenToSend(std::int64_t number) {
    if (const KnownToken* known = find(number); known == nullptr || !known->isSeen) {
        return number < 0 ? Json() : neverIssued();
    }
    // The system would rightly take the old value for the later token, so another stands in for it.
    KnownToken& token = findOrAdd(number);
    if (std::exchange(token.needsStandIn, false)) {
        const Json standIn = neverIssued();
        token.give(TokenValue(standIn));
    }
    return token.value;
}

std::vector<std::int64_t> Oracle::twinsOf(std::int64_t token) const {
    std::vector<std::int64_t> twins;
    if (const KnownToken* own = find(token); own != nullptr && own->isSeen) {
        const TokenValue value(own->value);
        for (const KnownToken& other : tokens_) {
            if (other.place != own->place && other.has(value)) {
                twins.push_back(other.number);
            }
        }
    }
    return twins;
}

bool Oracle::wasGiven(const TokenValue& value) const {
    return std::ranges::any_of(tokens_, [&](const KnownToken& token) { return token.number > 0 && token.has(value); });
}

Json Oracle::neverIssued() const {
    // Two attempts may give one value, and a sample such as null has no lookalike at all.
    for (std::uint64_t attempt = 0; attempt <= 2 * tokens_.size() + 1; ++attempt) {
        if (Json value = lookalikeOf(sample_, attempt); value != sample_ && !wasGiven(TokenValue(value))) {
            return value;
        }
    }
    return "never-issued";
}

std::string Oracle::expectationOf(Step step, bool withState, const TokenNews& news) const {
    for (Output& output : step.outputs) {
        for (Value& argument : output.arguments) {
            forEachLeaf(argument, [](Value& leaf) {
                leaf = tokenOf(leaf).value_or(0) < kNoToken ? tokenValue(kNeverIssued) : leaf;
            });
        }
    }
    std::vector<std::string> entries;
    for (const std::int64_t number : tokensIn(step.outputs)) {
        if (const KnownToken* known = find(number); known != nullptr && known->isSeen) {
            entries.push_back(fmt::format("#{} is {}", number, excerptOf(printJson(known->value))));
        }
    }
    if (const auto& repetition = news.repetition) {
        entries.push_back(
            fmt::format("#{} is new, so it must differ from {}, which is {}", repetition->number,
                        repetition->earlier > 0 ? fmt::format("#{}", repetition->earlier) : "an earlier one",
                        excerptOf(printJson(*repetition->value))));
    }
    const std::string legend = entries.empty() ? "" : fmt::format(" ({})", fmt::join(entries, ", "));
    return excerptOf(outputsInWords(step) + stateInWords(withState ? step.state : "") + legend);
}

} // namespace pathfront::inline system
