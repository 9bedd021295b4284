#ifndef PATHFRONT_RUNTIME_2
#define PATHFRONT_RUNTIME_2

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

/// The same in every model's header.
namespace pathfront_runtime_2 {

using Int = std::int64_t;

/// The n-th token issued since the reset; 0 for one never issued, and -1 for `none`.
struct Token {
    Int number;

    bool operator==(Token other) const { return number == other.number; }

    bool operator!=(Token other) const { return number != other.number; }
};

/// The first `length` items count.
template <typename Item, std::size_t Capacity>
struct List {
    std::array<Item, Capacity> items;
    Int length;
};

/// An argument of an output. An enum's member is its name, and `_` is Unchecked.
struct Value {
    enum class Kind { Unchecked, Bool, Int, Real, String, Token, List, Record };

    Kind kind = Kind::Unchecked;
    Int integer = 0; ///< also a bool, or a token's number
    double real = 0;
    std::string text{};
    std::vector<Value> items{};       ///< of an array, a list or a record
    std::vector<std::string> names{}; ///< of a record's items

    bool operator==(const Value& other) const {
        return kind == other.kind && integer == other.integer && real == other.real && text == other.text &&
               items == other.items && names == other.names;
    }
};

struct Output {
    std::string name;
    std::vector<Value> arguments;

    bool operator==(const Output& other) const { return name == other.name && arguments == other.arguments; }
};

using Outputs = std::vector<Output>;

/// The model did something that has no meaning. The machine then needs a reset.
struct Fault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline Value valueOf(bool value) {
    return {Value::Kind::Bool, value};
}

inline Value valueOf(int value) {
    return {Value::Kind::Int, value};
}

inline Value valueOf(Int value) {
    return {Value::Kind::Int, value};
}

inline Value valueOf(double value) {
    return {Value::Kind::Real, 0, value};
}

inline Value valueOf(const std::string& value) {
    return {Value::Kind::String, 0, 0, value};
}

inline Value valueOf(const char* value) {
    return valueOf(std::string(value));
}

inline Value valueOf(Token value) {
    return value.number < 0 ? Value{} : Value{Value::Kind::Token, value.number};
}

inline Value listOf(std::vector<Value> items) {
    return {Value::Kind::List, 0, 0, {}, std::move(items)};
}

inline Value recordOf(std::vector<std::string> names, std::vector<Value> items) {
    return {Value::Kind::Record, 0, 0, {}, std::move(items), std::move(names)};
}

template <typename Item, std::size_t Size>
Value valueOf(const std::array<Item, Size>& items, std::size_t count = Size) {
    Value list = listOf({});
    for (std::size_t i = 0; i < count; ++i) {
        list.items.push_back(valueOf(items.at(i)));
    }
    return list;
}

template <typename Item, std::size_t Capacity>
Value valueOf(const List<Item, Capacity>& list) {
    return valueOf(list.items, static_cast<std::size_t>(list.length));
}

inline void require(bool holds, const char* fault) {
    if (!holds) {
        throw Fault(fault);
    }
}

inline void requireFit(bool fits) {
    require(fits, "@Overflow@");
}

inline void requireDivisor(bool nonzero) {
    require(nonzero, "@DivisionByZero@");
}

inline Int add(Int a, Int b) {
    requireFit(b > 0 ? a <= INT64_MAX - b : a >= INT64_MIN - b);
    return a + b;
}

inline Int subtract(Int a, Int b) {
    requireFit(b < 0 ? a <= INT64_MAX + b : a >= INT64_MIN + b);
    return a - b;
}

inline Int negate(Int a) {
    return subtract(0, a);
}

inline Int absolute(Int a) {
    return a < 0 ? negate(a) : a;
}

inline Int divide(Int a, Int b) {
    requireDivisor(b != 0);
    return b == -1 ? negate(a) : a / b;
}

inline Int modulo(Int a, Int b) {
    requireDivisor(b != 0);
    return b == -1 ? 0 : a % b;
}

inline Int multiply(Int a, Int b) {
    const auto product = static_cast<Int>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b));
    requireFit(a == 0 || divide(product, a) == b);
    return product;
}

inline Int shiftRight(Int a, Int count) {
    require(count >= 0 && count <= 63, "@BadShift@");
    return a >> count;
}

inline Int shiftLeft(Int a, Int count) {
    const auto shifted = static_cast<Int>(static_cast<std::uint64_t>(a) << (count & 63));
    requireFit(shiftRight(shifted, count) == a);
    return shifted;
}

inline Int toInt(double real) {
    requireFit(real >= -0x1p63 && real < 0x1p63);
    return static_cast<Int>(real);
}

/// Also makes 0.0 of -0.0.
inline double checked(double real) {
    require(std::isfinite(real), "@NotFinite@");
    return real + 0.0;
}

inline double divideReal(double a, double b) {
    requireDivisor(b != 0);
    return checked(a / b);
}

inline double moduloReal(double a, double b) {
    requireDivisor(b != 0);
    return checked(std::fmod(a, b));
}

/// In characters of UTF-8.
inline Int length(const std::string& text) {
    return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xc0) != 0x80; });
}

template <typename Item, std::size_t Size>
Int length(const std::array<Item, Size>&) {
    return Size;
}

inline std::string join(const std::string& a, const std::string& b) {
    require(length(a) + length(b) <= 0 /* @longestString@ */, "@LongString@");
    return a + b;
}

inline bool startsWith(const std::string& text, const std::string& part) {
    return text.compare(0, part.size(), part) == 0;
}

inline bool endsWith(const std::string& text, const std::string& part) {
    return text.size() >= part.size() && text.compare(text.size() - part.size(), part.size(), part) == 0;
}

inline bool contains(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

template <typename Array>
auto& at(Array&& array, Int index, const char* fault = "@BadIndex@") {
    require(index >= 0 && index < length(array), fault);
    return array[static_cast<std::size_t>(index)];
}

/// As at(), but the array is evaluated before the index.
template <typename Array>
auto indexing(Array&& array) {
    return [&array](Int index, auto... fault) -> auto& { return at(array, index, fault...); };
}

} // namespace pathfront_runtime_2

#endif
