#include "core/system/reply_match.h"

#include "core/io/token_walk.h"
#include "core/model/placeholders.h"

#include <cmath>

namespace pathfront::inline system {
namespace {

/// As in exported tests: an int must be exact, though it may be written 3.0, and a real may differ by rounding.
bool isSameScalar(const Value& expected, const Json& actual) {
    constexpr double kTolerance = 1e-9;
    constexpr double kBeyondInts = 0x1p63;
    if (const auto* text = expected.as<std::string>()) {
        return actual.is_string() && actual.get_ref<const std::string&>() == *text;
    }
    if (const auto* truth = expected.as<bool>()) {
        return actual.is_boolean() && actual.get<bool>() == *truth;
    }
    if (!actual.is_number()) {
        return false;
    }
    const auto real = actual.get<double>();
    if (const auto* wanted = expected.as<double>()) {
        return std::abs(*wanted - real) <= kTolerance * std::max(std::abs(*wanted), std::abs(real));
    }
    const std::int64_t whole = *expected.as<std::int64_t>();
    if (actual.is_number_float()) {
        return real == std::trunc(real) && real >= -kBeyondInts && real < kBeyondInts &&
               static_cast<std::int64_t>(real) == whole;
    }
    return actual.is_number_unsigned() ? std::cmp_equal(actual.get<std::uint64_t>(), whole)
                                       : actual.get<std::int64_t>() == whole;
}

class OutputMatcher {
public:
    OutputMatcher(const Oracle& oracle, TokenNews& news) : oracle_(oracle), news_(news) {}

    /// If not, no token stays noted.
    bool accepts(const Output& expected, const AdapterReply::Call& actual) {
        if (expected.name != actual.name || expected.arguments.size() != actual.arguments.size()) {
            return false;
        }
        if (expected.arguments.empty()) {
            return true;
        }
        const std::size_t known = seenCount();
        const std::vector<Signal>& outputs = oracle_.model().outputs;
        const std::vector<Field>& parameters = outputs[*indexOf(outputs, expected.name)].parameters;
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            if (!accepts(expected.arguments[i], *parameters[i].type, actual.arguments[i])) {
                forgetFrom(known);
                return false;
            }
        }
        return true;
    }

    std::size_t seenCount() const { return news_.seen.size(); }

    void forgetFrom(std::size_t count) { news_.seen.erase(news_.seen.begin() + count, news_.seen.end()); }

private:
    bool accepts(const Value& expected, const Type& type, const Json& actual) {
        const auto* items = expected.as<Value::List>();
        const auto* fields = expected.as<Value::Record>();
        if (items != nullptr && type.isMap && actual.is_object()) {
            return acceptsAsObject(*items, itemTypeOf(type), actual);
        }
        if (items != nullptr) {
            return actual.is_array() && std::ranges::equal(*items, actual.get_ref<const Json::array_t&>(),
                                                           [&](const Value& item, const Json& given) {
                                                               return accepts(item, itemTypeOf(type), given);
                                                           });
        }
        if (fields == nullptr) {
            return isSameScalar(expected, actual);
        }
        if (const auto number = tokenIn(expected, type)) {
            return acceptsToken(*number, TokenValue(actual));
        }
        return isUncheckedIn(expected, type) ||
               (actual.is_object() && actual.size() == fields->size() &&
                std::ranges::all_of(*fields, [&](const NamedValue& field) {
                    const auto given = actual.find(field.name);
                    return given != actual.end() && accepts(field.value, fieldTypeOf(type.fields, field.name), *given);
                }));
    }

    /// A map may be an object, whose fields have no order.
    bool acceptsAsObject(const Value::List& entries, const Type& entryType, const Json& actual) {
        return actual.size() == entries.size() && std::ranges::all_of(entries, [&](const Value& entry) {
                   const Value::Record& parts = *entry.as<Value::Record>();
                   return std::ranges::any_of(actual.get_ref<const Json::object_t&>(), [&](const auto& field) {
                       const std::size_t known = seenCount();
                       const bool is =
                           acceptsKey(parts[kEntryKey].value, *entryType.fields[kEntryKey].type, field.first) &&
                           accepts(parts[kEntryValue].value, *entryType.fields[kEntryValue].type, field.second);
                       forgetFrom(is ? seenCount() : known);
                       return is;
                   });
               });
    }

    /// A key is always text, even if it stands for a number.
    bool acceptsKey(const Value& expected, const Type& type, const std::string& name) {
        if (const auto* text = expected.as<std::string>()) {
            return *text == name;
        }
        const auto acceptsAs = [&](Json key) {
            const bool is = accepts(expected, type, news_.keys.emplace_back(std::move(key)));
            if (!is) {
                news_.repetition.reset(); // which may refer to the key
                news_.keys.pop_back();
            }
            return is;
        };
        const Json number = numberSpeltBy(name);
        const KnownToken* known = oracle_.find(tokenIn(expected, type).value_or(kNeverIssued));
        return acceptsAs(number.is_null() || (known != nullptr && known->value.is_string()) ? Json(name) : number);
    }

    bool acceptsToken(std::int64_t number, const TokenValue& actual) {
        const KnownToken* known = oracle_.find(number);
        const auto seen = std::ranges::find(news_.seen, number, &TokenSighting::number);
        const bool hasValue = seen != news_.seen.end() || (known != nullptr && known->isSeen);
        if (hasValue && (seen != news_.seen.end() ? seen->value == actual : known->has(actual))) {
            return true;
        }
        if (number <= 0) { // a system may spell "none" as it likes
            return !oracle_.wasGiven(actual) && std::ranges::none_of(news_.seen, [&](const TokenSighting& other) {
                return other.number > 0 && other.value == actual;
            });
        }
        if (hasValue || actual.json->is_null() || actual.json->is_boolean()) {
            return false;
        }
        if (const std::optional<std::int64_t> earlier = repeatedBy(tokenNumbered(number), actual)) {
            news_.repetition = {number, *earlier, actual.json};
            return false;
        }
        news_.seen.push_back({number, actual});
        return true;
    }

    const KnownToken& tokenNumbered(std::int64_t number) const {
        static const KnownToken kUnknown;
        const auto issued = std::ranges::find(news_.issued, number, &KnownToken::number);
        const KnownToken* token = issued != news_.issued.end() ? &*issued : oracle_.find(number);
        return token != nullptr ? *token : kUnknown;
    }

    /// The token from which a new one had to differ; 0 if that has been forgotten.
    std::optional<std::int64_t> repeatedBy(const KnownToken& token, const TokenValue& value) const {
        const auto isRival = [&](const KnownToken& other) {
            return other.number > 0 && other.place == token.place && !news_.releases(other);
        };
        for (const KnownToken& other : oracle_.tokens()) {
            if (other.has(value) && isRival(other)) {
                return other.number;
            }
        }
        for (const TokenSighting& other : news_.seen) {
            if (other.value == value && isRival(tokenNumbered(other.number))) {
                return other.number;
            }
        }
        const SpentTokens* spent = news_.spent;
        return spent != nullptr && spent->keys.find(spent->keyOf(token.place, value.hash)) ? std::optional(0)
                                                                                           : std::nullopt;
    }

    const Oracle& oracle_;
    TokenNews& news_;
};

/// Pairs expected outputs with the reply's and with its events. Each of those two keeps its order, and the outputs of
/// an unordered group may be taken in any. It backtracks, and remembers where it failed.
class OutputPairing {
public:
    OutputPairing(OutputMatcher& matcher, const std::vector<Output>& expected, const AdapterReply& reply)
        : matcher_(matcher), expected_(expected), reply_(reply), isTaken_(expected.size()) {}

    bool from(std::size_t outputs, std::size_t events) {
        const std::size_t first = std::ranges::find(isTaken_, false) - isTaken_.begin();
        if (first == expected_.size()) {
            return true;
        }
        // A match that rests on new tokens may depend on how they were paired.
        if (matcher_.seenCount() == seenBefore_ && !tried_.emplace(outputs, isTaken_).second) {
            return false;
        }
        const int group = expected_[first].group;
        for (std::size_t i = first; i == first || (i < expected_.size() && group > 0 && expected_[i].group == group);
             ++i) {
            const bool isSpare = isTaken_[i] || (i > first && !isTaken_[i - 1] && expected_[i - 1] == expected_[i]);
            if (!isSpare &&
                ((outputs < reply_.outputs.size() && pairs(i, reply_.outputs[outputs], outputs + 1, events)) ||
                 (events < reply_.events.size() && pairs(i, reply_.events[events], outputs, events + 1)))) {
                return true;
            }
        }
        return false;
    }

private:
    bool pairs(std::size_t expected, const AdapterReply::Call& actual, std::size_t outputs, std::size_t events) {
        const std::size_t known = matcher_.seenCount();
        isTaken_[expected] = true;
        if (matcher_.accepts(expected_[expected], actual) && from(outputs, events)) {
            return true;
        }
        isTaken_[expected] = false;
        matcher_.forgetFrom(known);
        return false;
    }

    OutputMatcher& matcher_;
    const std::vector<Output>& expected_;
    const AdapterReply& reply_;
    std::size_t seenBefore_ = matcher_.seenCount();
    std::vector<bool> isTaken_;
    std::set<std::pair<std::size_t, std::vector<bool>>> tried_;
};

bool matchesInOrder(OutputMatcher& matcher, const std::vector<Output>& expected, const AdapterReply& reply) {
    const std::size_t known = matcher.seenCount();
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const std::size_t own = reply.outputs.size();
        if (!matcher.accepts(expected[i], i < own ? reply.outputs[i] : reply.events[i - own])) {
            matcher.forgetFrom(known);
            return false;
        }
    }
    return true;
}

/// Whether each output that was given is one of those expected, in whatever order.
bool isAmongExpected(OutputMatcher& matcher, const std::vector<Output>& expected, const AdapterReply& reply) {
    const auto isExpected = [&, known = matcher.seenCount()](const AdapterReply::Call& call) {
        const bool is =
            std::ranges::any_of(expected, [&](const Output& output) { return matcher.accepts(output, call); });
        matcher.forgetFrom(known);
        return is;
    };
    return std::ranges::all_of(reply.outputs, isExpected) && std::ranges::all_of(reply.events, isExpected);
}

} // namespace

ReplyMatch matchReply(const Step& step, const AdapterReply& reply, const Oracle& oracle, TokenNews& news) {
    if (reply.checksOutputs) {
        news.keys.clear();
        OutputMatcher matcher(oracle, news);
        if (const std::size_t given = reply.outputs.size() + reply.events.size(); given != step.outputs.size()) {
            return given < step.outputs.size() && isAmongExpected(matcher, step.outputs, reply)
                       ? ReplyMatch::LacksOutputs
                       : ReplyMatch::OtherOutputs;
        }
        if (!matchesInOrder(matcher, step.outputs, reply) &&
            ((reply.events.empty() && std::ranges::all_of(step.outputs, std::logical_not(), &Output::group)) ||
             !OutputPairing(matcher, step.outputs, reply).from(0, 0))) {
            return ReplyMatch::OtherOutputs;
        }
    }
    const Model& model = oracle.model();
    const bool comparesStates = !reply.state.empty() && !step.state.empty();
    news.hasCompared = (reply.checksOutputs && !step.outputs.empty()) || comparesStates;
    const bool isInState = !comparesStates || reply.state == step.state ||
                           (model.isChart() && inFileOrder(step.state, model) == inFileOrder(reply.state, model));
    return isInState ? ReplyMatch::Same : ReplyMatch::OtherState;
}

} // namespace pathfront::inline system
