#pragma once

#include "core/model/value.h"

#include <memory>
#include <optional>

namespace pathfront::inline model {

struct Type;
using TypeRef = std::shared_ptr<const Type>;

/// The values that a parameter or field may take. On an array it holds for each element.
struct Domain {
    std::optional<Value> low; ///< with `high`, an inclusive range
    std::optional<Value> high;
    std::vector<Value> choices;

    bool declared() const { return low || !choices.empty(); }
};

/// A parameter, or a field of a record.
struct Field {
    std::string name;
    TypeRef type;
    Domain domain;
    int offset = 0;        ///< of its first cell among those of its record or parameter list
    bool reusable = false; ///< a new token in it may be one that the model no longer holds
    bool hidden = false;   ///< carries one of the system's choices; such parameters come last, and see choices.h
};

constexpr int kListItems = 0;
constexpr int kListLength = 1;
constexpr int kEntryKey = 0;
constexpr int kEntryValue = 1;

struct Type {
    /// Unknown is the type of whatever has an error, and is accepted everywhere so that one mistake is told once.
    enum class Kind { Unknown, Bool, Int, Real, String, Enum, Array, Record };

    Kind kind = Kind::Unknown;
    std::string name; ///< as written in a model: "int", "Size", "Order[3]"
    std::vector<std::string> members;
    std::vector<Field> fields;
    TypeRef element;
    int length = 0;
    int cells = 1; ///< how many scalars a value holds
    int depth = 1;

    bool standIn = false; ///< an Int that is a token, or a Record {items, length} that is a list

    bool isMap = false; ///< a list whose items are entries {key, value}, no two with one key

    bool isToken() const { return standIn && kind == Kind::Int; }

    bool isList() const { return standIn && kind == Kind::Record; }

    /// Of a list: the array that holds its items.
    const Type& items() const { return *fields[kListItems].type; }

    bool isNumber() const { return (kind == Kind::Int && !standIn) || kind == Kind::Real; }

    bool isScalar() const { return kind != Kind::Array && kind != Kind::Record; }
};

/// The one instance of Unknown, Bool, Int, Real or String.
const TypeRef& basicType(Type::Kind kind);
TypeRef arrayType(const TypeRef& element, int length);
const TypeRef& tokenType();
TypeRef listType(const TypeRef& item, int capacity);
TypeRef mapType(const TypeRef& key, const TypeRef& value, int capacity);
/// Whether it or any part of it is a list.
bool holdsList(const Type& type);
bool holdsToken(const Type& type);
bool sameType(const Type& a, const Type& b);

/// A record's fields have their own domains; a list's items have that of the list.
const Domain& domainOf(const Field& field, const Type& record, const Domain& outer);

/// What a variable holds when the model gives it no value.
Value defaultValue(const Type& type);

/// The type of each scalar in a value of `type`, in order, with the domain that holds for it.
struct Leaf {
    const Type* type;
    const Domain* domain;
};

std::vector<Leaf> leavesOf(const Type& type, const Domain& domain);

} // namespace pathfront::inline model
