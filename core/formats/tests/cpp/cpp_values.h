#pragma once

#include <string_view>

namespace pathfront::inline formats::exporting {

/// The header that exported C++ tests and their adapter share. It is the same for every model.
inline constexpr std::string_view kCppValues = R"code(// Written by Pathfront. The next export replaces this file.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <iomanip>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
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
    std::vector<Value> items;       ///< of an array or a record
    std::vector<std::string> names; ///< of a record's items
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

@tokens@
struct Output {
    std::string name;
    std::vector<Value> arguments;

    bool operator==(const Output& other) const { return name == other.name && arguments == other.arguments; }
};

using Outputs = std::vector<Output>;

/// output("show", "Hello", 2)
template <typename Name, typename... Arguments>
Output output(Name name, Arguments... arguments) {
    return {name, list(arguments...).items};
}

/// What one step gives. States are compared only if both are known.
struct Reply {
    Outputs outputs;
    std::string state;
    std::optional<std::string> error; ///< what the adapter threw

    bool operator==(const Reply& other) const {
        return !error && !other.error && outputs == other.outputs &&
               (state.empty() || other.state.empty() || state == other.state);
    }
};

template <typename State, typename... Expected>
Reply reply(State state, const Expected&... outputs) {
    return {{outputs...}, state, {}};
}

inline std::ostream& operator<<(std::ostream& stream, const Reply& step) {
    if (step.error) {
        return stream << "error: " << *step.error;
    }
    const char* separator = "";
    for (const Output& given : step.outputs) {
        stream << std::exchange(separator, ", ") << given.name;
        if (!given.arguments.empty()) {
            stream << Value(given.arguments);
        }
    }
    return stream << (step.outputs.empty() ? "no output" : "") << (step.state.empty() ? "" : ", in state ") << step.state;
}

inline std::string describe(const Reply& step) {
    std::ostringstream stream;
    stream << step;
    return stream.str();
}

} // namespace pathfront_values
)code";

} // namespace pathfront::inline formats::exporting
