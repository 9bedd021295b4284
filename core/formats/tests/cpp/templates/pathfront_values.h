// Written by Pathfront. The next export replaces this file.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <functional>
#include <iomanip>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

namespace pathfront_values {

/// A bool, number, string, array or record. An enum's member is a string.
struct Value {
    enum class Kind { Bool, Int, Real, String, List, Record };

    Value(bool value) : kind(Kind::Bool), truth(value) {}

    template <typename Int, std::enable_if_t<std::is_integral_v<Int>, int> = 0>
    Value(Int value) : kind(Kind::Int), integer(static_cast<std::int64_t>(value)), real(static_cast<double>(value)) {}

    Value(double value) : kind(Kind::Real), real(value) {}

    Value(std::string value) : kind(Kind::String), text(std::move(value)) {}

    Value(const char* value) : Value(std::string(value)) {}

    Value(std::vector<Value> values) : kind(Kind::List), items(std::move(values)) {}

    /// A field of a record.
    const Value& operator[](const std::string& name) const {
        return items.at(static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin()));
    }

    Kind kind;
    bool truth = false;
    std::int64_t integer = 0;
    double real = 0;
    std::string text;
    std::vector<Value> items;                  ///< of an array or a record
    std::vector<std::string> names;            ///< of a record's items
    std::function<bool(const Value&)> accepts; ///< set if it stands for a value that a test cannot know beforehand
};

/// list(1, 2)
template <typename... Items>
Value list(Items... items) {
    std::vector<Value> values;
    (values.emplace_back(items), ...);
    return Value(std::move(values));
}

/// record({{"size", "large"}, {"shots", 2}})
inline Value record(std::initializer_list<std::pair<std::string, Value>> fields) {
    Value value = list();
    value.kind = Value::Kind::Record;
    for (const auto& field : fields) {
        value.names.push_back(field.first);
        value.items.push_back(field.second);
    }
    return value;
}

/// Whether `a` will do where `b` is expected. A real may be off by the fraction `rounding`; an int must be exact.
inline bool matches(const Value& a, const Value& b, double rounding) {
    using Kind = Value::Kind;
    if (a.accepts || b.accepts) {
        return a.accepts ? a.accepts(b) : b.accepts(a);
    }
    if ((a.kind == Kind::Int || a.kind == Kind::Real) && b.kind == Kind::Real) {
        const double gap = std::abs(a.real - b.real);
        return std::isfinite(gap) && gap <= rounding * std::max(std::abs(a.real), std::abs(b.real));
    }
    if (a.kind == Kind::Real && b.kind == Kind::Int) {
        return a.real == b.real && a.real < 0x1p63 && static_cast<std::int64_t>(a.real) == b.integer;
    }
    if (a.kind == Kind::Record && b.kind == Kind::Record) {
        return std::is_permutation(a.names.begin(), a.names.end(), b.names.begin(), b.names.end()) &&
               std::all_of(a.names.begin(), a.names.end(),
                           [&](const std::string& name) { return matches(a[name], b[name], rounding); });
    }
    return a.kind == b.kind && a.truth == b.truth && a.integer == b.integer && a.text == b.text &&
           std::equal(a.items.begin(), a.items.end(), b.items.begin(), b.items.end(),
                      [&](const Value& x, const Value& y) { return matches(x, y, rounding); });
}

/// The expected value is on the right.
inline bool operator==(const Value& a, const Value& b) {
    return matches(a, b, 1e-9);
}

inline std::ostream& operator<<(std::ostream& stream, const Value& value) {
    switch (value.kind) {
    case Value::Kind::Bool: return stream << (value.truth ? "true" : "false");
    case Value::Kind::Int: return stream << value.integer;
    case Value::Kind::Real: return stream << std::setprecision(15) << value.real;
    case Value::Kind::String: return value.accepts ? stream << value.text : stream << std::quoted(value.text);
    default: break;
    }
    const bool isRecord = value.kind == Value::Kind::Record;
    stream << (isRecord ? "{" : "[");
    for (std::size_t i = 0; i < value.items.size(); ++i) {
        stream << (i == 0 ? "" : ", ") << (isRecord ? value.names[i] + ": " : "") << value.items[i];
    }
    return stream << (isRecord ? "}" : "]");
}

/// Another value of the same type and shape.
inline Value lookalike(Value sample, std::size_t attempt) {
    std::string& text = sample.text;
    std::size_t rest = sample.kind == Value::Kind::String ? attempt : 0;
    for (std::size_t i = text.size(); i > text.size() / 2 && text.size() - i < 8; --i) {
        for (const std::string kin :
             {"0123456789", "abcdef", "ABCDEF", "ghijklmnopqrstuvwxyz", "GHIJKLMNOPQRSTUVWXYZ"}) {
            if (const std::size_t place = kin.find(text[i - 1]); place != std::string::npos) {
                text[i - 1] = kin[(place + kin.size() / 2 + rest) % kin.size()];
                rest /= kin.size();
            }
        }
    }
    text += rest == 0 ? "" : std::to_string(attempt);
    const auto step = static_cast<std::int64_t>(1000000 + attempt); // far ahead of where a counter will be
    if (sample.kind == Value::Kind::Int) {
        return std::abs(sample.real) < static_cast<double>(step + 1000000) ? sample.integer + step
                                                                           : sample.integer ^ step;
    }
    for (Value& item : sample.items) {
        item = lookalike(item, attempt);
    }
    return sample.kind == Value::Kind::Real ? Value(static_cast<double>(step) + 0.5) : sample;
}

/// What the system gave for each token of one test.
class Tokens {
public:
    Value placeholder(std::int64_t number, const std::string& place) {
        std::ostringstream words;
        if (given_.count(number) > 0) {
            words << "<token " << number << ": " << given_.at(number) << ">";
        } else if (!place.empty()) {
            words << "<a new token, which must differ from the earlier ones of " << place << ">";
        } else {
            words << (number > 0 ? "<a new token>" : "<no token that was given>");
        }
        Value value(words.str());
        value.integer = number;
        value.accepts = [this, number, place](const Value& actual) { return accepts(number, place, actual); };
        return value;
    }

    void release(std::initializer_list<std::int64_t> numbers) { released_.insert(numbers); }

    void avoid(std::int64_t wrong, std::int64_t other) {
        if (given_.count(wrong) > 0 && given_.count(other) > 0 && given_.at(wrong) == given_.at(other)) {
            avoided_.insert(wrong);
        }
    }

    static bool hasSample() { return sample_.has_value(); }

    Value outgoing(Value value) {
        if (value.accepts) {
            if (avoided_.erase(value.integer) > 0) {
                return neverIssued();
            }
            if (reissued_.erase(value.integer) > 0) { // the system would rightly take its value for the later token
                given_.at(value.integer) = neverIssued();
            }
            return given_.count(value.integer) > 0 ? given_.at(value.integer) : neverIssued();
        }
        for (Value& item : value.items) {
            item = outgoing(item);
        }
        return value;
    }

private:
    bool accepts(std::int64_t number, const std::string& place, const Value& actual) {
        if (number <= 0) {
            return !wasGiven(actual);
        }
        if (given_.count(number) > 0) {
            return matches(actual, given_.at(number), 0);
        }
        if (actual.kind == Value::Kind::Bool) {
            return false;
        }
        for (const auto& [earlier, value] : given_) {
            if (!matches(actual, value, 0)) {
                continue;
            }
            if (released_.count(earlier) > 0) {
                reissued_.insert(earlier);
            } else if (!place.empty() && places_[earlier] == place) {
                return false;
            }
        }
        places_[number] = place;
        given_.emplace(number, actual);
        sample_ = actual;
        return true;
    }

    bool wasGiven(const Value& value) const {
        return std::any_of(given_.begin(), given_.end(),
                           [&](const auto& one) { return matches(value, one.second, 0); });
    }

    Value neverIssued() const {
        for (std::size_t attempt = 0; sample_ && attempt <= 2 * given_.size() + 1; ++attempt) {
            if (Value other = lookalike(*sample_, attempt); !matches(other, *sample_, 0) && !wasGiven(other)) {
                return other;
            }
        }
        return "never-issued";
    }

    std::map<std::int64_t, Value> given_;
    std::map<std::int64_t, std::string> places_;
    std::set<std::int64_t> released_;
    std::set<std::int64_t> avoided_;            ///< when they are next sent
    std::set<std::int64_t> reissued_;           ///< their values now stand for later tokens
    static inline std::optional<Value> sample_; ///< the last one seen in any test
};

struct Output {
    std::string name;
    std::vector<Value> arguments;
    std::vector<Output> group{}; ///< if it stands for outputs that may come in any order

    bool operator==(const Output& other) const { return name == other.name && arguments == other.arguments; }
};

using Outputs = std::vector<Output>;

/// output("show", "Hello", 2)
template <typename Name, typename... Arguments>
Output output(Name name, Arguments... arguments) {
    return {name, list(arguments...).items};
}

template <typename... Group>
Output anyOrder(const Group&... outputs) {
    return {{}, {}, {outputs...}};
}

/// What the system says of its own accord. It counts toward the next reply, unless there is a listener.
class Unasked {
public:
    static void tell(const Output& given) {
        const std::lock_guard<std::mutex> lock(mutex_);
        if (listener) {
            listener(given);
        } else {
            told_.push_back(given);
        }
    }

    static Outputs take() {
        const std::lock_guard<std::mutex> lock(mutex_);
        return std::exchange(told_, {});
    }

    /// Gives none once the deadline has passed.
    static Outputs await(std::chrono::steady_clock::time_point deadline) {
        Outputs late;
        while (late.empty() && std::chrono::steady_clock::now() < deadline) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
            late = take();
        }
        return late;
    }

    /// For how long a reply that lacks an output waits for one.
    static constexpr std::chrono::milliseconds kPatience{250};

    static inline std::function<void(const Output&)> listener;

private:
    static inline std::mutex mutex_;
    static inline Outputs told_;
};

/// Pairs expected outputs with actual ones, of which the first `told` were said unasked and may fall between the
/// others. A pairing may bind a token, so a wrong one has to be taken back.
class Pairing {
public:
    Pairing(const Outputs& expected, const Outputs& actual, std::size_t told, Tokens& tokens)
        : actual_(actual), told_(told), tokens_(tokens) {
        for (const Output& each : expected) {
            const Outputs group = each.group.empty() ? Outputs{each} : each.group;
            wanted_.insert(wanted_.end(), group.begin(), group.end());
            endsOfGroups_.resize(wanted_.size(), wanted_.size());
        }
    }

    bool succeeds() {
        if (wanted_.size() != actual_.size() || taken_.size() == wanted_.size()) {
            return wanted_.size() == actual_.size();
        }
        const Output& next = wanted_[taken_.size()];
        const std::size_t end = endsOfGroups_[taken_.size()];
        for (std::size_t place = 0; place < actual_.size() && deadEnds_ < kMostDeadEnds; ++place) {
            if ((place < told_ ? place : place - told_) < end && taken_.insert(place).second) {
                const Tokens before = tokens_;
                if ((taken_.size() < end || leavesNoGap()) && actual_[place] == next && succeeds()) {
                    return true;
                }
                tokens_ = before;
                taken_.erase(place);
            }
        }
        ++deadEnds_;
        return false;
    }

private:
    /// Outputs that are alike could be paired in very many orders. A right reply is found long before this.
    static constexpr int kMostDeadEnds = 1000;

    bool leavesNoGap() const {
        return std::all_of(taken_.begin(), taken_.end(),
                           [this](std::size_t i) { return i == 0 || i == told_ || taken_.count(i - 1) > 0; });
    }

    const Outputs& actual_;
    std::size_t told_;
    Tokens& tokens_;
    Outputs wanted_;
    std::vector<std::size_t> endsOfGroups_;
    std::set<std::size_t> taken_;
    int deadEnds_ = 0;
};

/// The active states of several regions are joined by `+`, in any order.
inline std::multiset<std::string> statesIn(const std::string& state) {
    std::multiset<std::string> states;
    std::istringstream stream(state);
    for (std::string name; std::getline(stream, name, '+');) {
        states.insert(name);
    }
    return states;
}

/// What one step gives. States are compared only if both are known.
struct Reply {
    Outputs outputs;
    std::string state;
    std::optional<std::string> error;                 ///< what the adapter threw
    std::string advice{};                             ///< shown if a test fails on it
    std::vector<Reply> allowed{};                     ///< if it stands for any of these
    std::function<bool(const Reply&)> accepts{};      ///< set along with them
    std::size_t told = 0;                             ///< how many of the first outputs were said unasked
    Tokens* tokens = nullptr;                         ///< of the test, if it is the system's reply
    std::chrono::steady_clock::time_point deadline{}; ///< for more of those outputs

    Reply because(std::string why) const {
        Reply advised = *this;
        advised.advice = std::move(why);
        return advised;
    }

    bool hasTheStateOf(const Reply& other) const {
        return state.empty() || other.state.empty() || statesIn(state) == statesIn(other.state);
    }

    bool fitsInSomeOrder(const Reply& expected) const {
        return hasTheStateOf(expected) && Pairing(expected.outputs, outputs, told, *tokens).succeeds();
    }

    bool fits(const Reply& expected) const {
        if (expected.accepts) {
            return expected.accepts(*this);
        }
        return told > 0 ? fitsInSomeOrder(expected) : outputs == expected.outputs && hasTheStateOf(expected);
    }

    /// The expected reply is on the right.
    bool operator==(const Reply& other) const {
        if (error || other.error) {
            return false;
        }
        for (Reply now = *this; !now.fits(other);) {
            const bool mayLack = other.accepts || now.outputs.size() < other.outputs.size();
            const Outputs late = mayLack ? Unasked::await(deadline) : Outputs();
            if (late.empty()) {
                return false;
            }
            now.outputs.insert(now.outputs.begin() + static_cast<std::ptrdiff_t>(now.told), late.begin(), late.end());
            now.told += late.size();
        }
        return true;
    }
};

template <typename State, typename... Expected>
Reply reply(State state, const Expected&... outputs) {
    return {{outputs...}, state, {}};
}

inline std::ostream& operator<<(std::ostream& stream, const Outputs& outputs) {
    const char* separator = "";
    for (const Output& given : outputs) {
        stream << std::exchange(separator, ", ") << given.name;
        if (!given.group.empty()) {
            stream << "(" << given.group << ") in any order";
        } else if (!given.arguments.empty()) {
            stream << Value(given.arguments);
        }
    }
    return stream << (outputs.empty() ? "no output" : "");
}

inline std::ostream& operator<<(std::ostream& stream, const Reply& step) {
    if (step.error) {
        return stream << "error: " << *step.error;
    }
    const char* separator = "";
    for (const Reply& each : step.allowed) {
        stream << std::exchange(separator, "; or ") << each;
    }
    if (step.allowed.empty()) {
        stream << step.outputs << (step.state.empty() ? "" : ", in state ") << step.state;
    }
    return stream << (step.advice.empty() ? "" : " (" + step.advice + ")");
}

inline std::string describe(const Reply& step) {
    std::ostringstream stream;
    stream << step;
    return stream.str();
}

} // namespace pathfront_values
