#include "core/system/oracle.h"

#include "core/generate/suites/replay.h"
#include "core/io/token_walk.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"
#include "core/system/adapter_process.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QStringList>
#include <cmath>
#include <functional>

namespace pathfront::inline system {
namespace {

/// As in exported tests: an int must be exact, though it may be written 3.0, and a real may differ by rounding.
bool isSameScalar(const Json& expected, const Json& actual) {
    constexpr double kTolerance = 1e-9;
    constexpr double kBeyondInts = 0x1p63;
    if (expected.is_number_float() && actual.is_number()) {
        const auto a = expected.get<double>();
        const auto b = actual.get<double>();
        return std::abs(a - b) <= kTolerance * std::max(std::abs(a), std::abs(b));
    }
    if (expected.is_number() && actual.is_number_float()) {
        const auto real = actual.get<double>();
        return real == std::trunc(real) && real >= -kBeyondInts && real < kBeyondInts &&
               static_cast<std::int64_t>(real) == expected.get<std::int64_t>();
    }
    const bool isBeyondInt = actual.is_number_unsigned() && !std::in_range<std::int64_t>(actual.get<std::uint64_t>());
    return !isBeyondInt && expected == actual;
}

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

/// The active states of several regions may be given in any order.
std::string inFileOrder(const std::string& state, const Model& model) {
    QStringList names = QString::fromStdString(state).split('+');
    std::ranges::stable_sort(names, {}, [&](const QString& name) { return indexOf(model.states, name.toStdString()); });
    return names.join('+').toStdString();
}

std::string stateInWords(std::string_view state) {
    return state.empty() ? "" : ", in state " + printState(state);
}

/// `serve("large", true), in state Idle`
std::string replyInWords(const AdapterReply& reply) {
    std::vector<std::string> calls;
    for (const auto* stream : {&reply.outputs, &reply.events}) {
        for (const auto& [name, arguments] : *stream) {
            const std::string list = printJson(arguments);
            calls.push_back(printName(name) + (arguments.empty() ? "" : '(' + list.substr(1, list.size() - 2) + ')') +
                            (stream == &reply.events ? " unasked" : ""));
        }
    }
    return fmt::format("{}{}{}", calls.empty() ? "no output" : "", fmt::join(calls, ", "), stateInWords(reply.state));
}

} // namespace

void Oracle::startTest() {
    hasCompared_ = false;
    given_.clear();
    places_.clear();
    released_.clear();
    reissued_.clear();
    repetition_.clear();
}

void Oracle::expect(const TokenChanges& news) {
    places_.insert(news.issued.begin(), news.issued.end());
    released_.insert(news.released.begin(), news.released.end());
    avoided_.clear();
    for (const auto& [wrong, other] : news.avoided) {
        if (given_.contains(wrong) && given_.contains(other) && given_[wrong] == given_[other]) {
            avoided_.insert(wrong);
        }
    }
}

std::string Oracle::requestFor(const Step& step) {
    Json arguments = Json::object();
    const std::optional<int> input = indexOf(model_->inputs, step.input);
    if (!input) { // see former_inputs.h
        arguments = jsonOf(Value{step.arguments});
    }
    for (const Field& parameter : parametersOf(model_->written(), input.value_or(kNoInput))) {
        appendField(arguments, parameter.name,
                    jsonForSystem(step.arguments[arguments.size()].value, *parameter.type,
                                  std::bind_front(&Oracle::tokenToSend, this)));
    }
    return R"({"input": )" + printString(step.input) + R"(, "args": )" + printJson(arguments) + '}';
}

Json Oracle::tokenToSend(std::int64_t number) {
    if (avoided_.erase(number) > 0) {
        return neverIssued();
    }
    // The system would rightly take the old value for the later token, so another stands in for it.
    if (reissued_.erase(number) > 0) {
        given_[number] = neverIssued();
    }
    const auto known = given_.find(number);
    return known != given_.end() ? known->second : number < 0 ? Json() : neverIssued();
}

/// Pairs expected outputs with the reply's and with its events. Each of those two keeps its order, and the outputs of
/// an unordered group may be taken in any. It backtracks, and remembers where it failed.
class Oracle::Matching {
public:
    Matching(Oracle& oracle, const std::vector<Output>& expected, const AdapterReply& reply)
        : oracle_(oracle), expected_(expected), reply_(reply), isTaken_(expected.size()) {}

    bool from(std::size_t outputs, std::size_t events) {
        const std::size_t first = std::ranges::find(isTaken_, false) - isTaken_.begin();
        if (first == expected_.size()) {
            return true;
        }
        // A match that rests on new tokens may depend on how they were paired.
        if (oracle_.justGiven_.empty() && !tried_.emplace(outputs, isTaken_).second) {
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
        std::vector<std::int64_t>& given = oracle_.justGiven_;
        const std::size_t known = given.size();
        isTaken_[expected] = true;
        if (oracle_.acceptsOutput(expected_[expected], actual) && from(outputs, events)) {
            return true;
        }
        isTaken_[expected] = false;
        for (; given.size() > known; given.pop_back()) {
            oracle_.given_.erase(given.back());
        }
        return false;
    }

    Oracle& oracle_;
    const std::vector<Output>& expected_;
    const AdapterReply& reply_;
    std::vector<bool> isTaken_;
    std::set<std::pair<std::size_t, std::vector<bool>>> tried_;
};

std::optional<RunFailure::Kind> Oracle::judge(const Step& step, const AdapterReply& reply) {
    const bool comparesStates = !reply.state.empty() && !step.state.empty();
    hasCompared_ = hasCompared_ || !step.outputs.empty() || comparesStates;
    justGiven_.clear();
    repetition_.clear();
    const bool isInOneOrder =
        reply.events.empty() && std::ranges::all_of(step.outputs, std::logical_not(), &Output::group);
    const bool hasOutputs =
        isInOneOrder ? std::ranges::equal(step.outputs, reply.outputs, std::bind_front(&Oracle::acceptsOutput, this))
                     : step.outputs.size() == reply.outputs.size() + reply.events.size() &&
                           Matching(*this, step.outputs, reply).from(0, 0);
    if (hasOutputs && (!comparesStates || reply.state == step.state ||
                       (model_->isChart() && inFileOrder(step.state, *model_) == inFileOrder(reply.state, *model_)))) {
        return std::nullopt;
    }
    return hasOutputs ? RunFailure::Kind::State : RunFailure::Kind::Outputs;
}

std::string Oracle::inWords(const AdapterReply& reply) const {
    const bool listsStates = model_->isChart() && !indexOf(model_->states, reply.state);
    return excerptOf(
        replyInWords({reply.outputs, listsStates ? inFileOrder(reply.state, *model_) : reply.state, reply.events}));
}

std::vector<std::int64_t> Oracle::twinsOf(std::int64_t token) const {
    std::vector<std::int64_t> twins;
    if (const auto own = given_.find(token); own != given_.end() && places_.contains(token)) {
        for (const auto& [other, place] : places_) {
            if (place != places_.at(token) && given_.contains(other) && given_.at(other) == own->second) {
                twins.push_back(other);
            }
        }
    }
    return twins;
}

bool Oracle::acceptsOutput(const Output& expected, const AdapterReply::Call& actual) {
    if (expected.name != actual.name || expected.arguments.size() != actual.arguments.size()) {
        return false;
    }
    const std::vector<Field>& parameters = model_->outputs[*indexOf(model_->outputs, expected.name)].parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (!accepts(expected.arguments[i], *parameters[i].type, actual.arguments[i])) {
            return false;
        }
    }
    return true;
}

bool Oracle::accepts(const Value& expected, const Type& type, const Json& actual) {
    if (isUncheckedIn(expected, type)) {
        return true;
    }
    if (const auto number = tokenIn(expected, type)) {
        return acceptsToken(*number, actual);
    }
    if (const auto* items = expected.as<Value::List>()) {
        return actual.is_array() && std::ranges::equal(*items, actual.get_ref<const Json::array_t&>(),
                                                       [&](const Value& item, const Json& given) {
                                                           return accepts(item, itemTypeOf(type), given);
                                                       });
    }
    if (const auto* fields = expected.as<Value::Record>()) {
        return actual.is_object() && actual.size() == fields->size() &&
               std::ranges::all_of(*fields, [&](const NamedValue& field) {
                   return actual.contains(field.name) &&
                          accepts(field.value, fieldTypeOf(type.fields, field.name), actual[field.name]);
               });
    }
    return isSameScalar(jsonOf(expected), actual);
}

bool Oracle::acceptsToken(std::int64_t number, const Json& actual) {
    if (number <= 0) { // a system may spell "none" as it likes
        return !wasGiven(actual);
    }
    if (const auto known = given_.find(number); known != given_.end()) {
        return known->second == actual;
    }
    return !actual.is_null() && !actual.is_boolean() && acceptsNewToken(number, actual);
}

bool Oracle::acceptsNewToken(std::int64_t number, const Json& actual) {
    for (const auto& [earlier, value] : given_) {
        if (value != actual) {
            continue;
        }
        if (released_.contains(earlier)) {
            reissued_.insert(earlier);
        } else if (places_[earlier] == places_[number]) {
            repetition_ = fmt::format("#{} is new, so it must differ from #{}, which is {}", number, earlier,
                                      excerptOf(printJson(value)));
            return false;
        }
    }
    given_[number] = sample_ = actual;
    justGiven_.push_back(number);
    return true;
}

bool Oracle::wasGiven(const Json& value) const {
    return std::ranges::any_of(given_, [&](const auto& entry) { return entry.second == value; });
}

Json Oracle::neverIssued() const {
    // Two attempts may give one value, and a sample such as null has no lookalike at all.
    for (std::uint64_t attempt = 0; attempt <= 2 * given_.size() + 1; ++attempt) {
        if (Json value = lookalikeOf(sample_, attempt); value != sample_ && !wasGiven(value)) {
            return value;
        }
    }
    return "never-issued";
}

std::string Oracle::expectationOf(const Step& step, bool withState) const {
    std::vector<std::string> entries;
    for (const std::int64_t number : tokensIn(step.outputs)) {
        if (const auto known = given_.find(number); known != given_.end()) {
            entries.push_back(fmt::format("#{} is {}", number, excerptOf(printJson(known->second))));
        }
    }
    if (!repetition_.empty()) {
        entries.push_back(repetition_);
    }
    const std::string legend = entries.empty() ? "" : fmt::format(" ({})", fmt::join(entries, ", "));
    return excerptOf(outputsInWords(step) + stateInWords(withState ? step.state : "") + legend);
}

} // namespace pathfront::inline system
