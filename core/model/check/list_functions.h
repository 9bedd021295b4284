#pragma once

#include "core/model/model.h"

#include <map>

namespace pathfront::inline model {

/// Of a list, a map or an array.
int slotCount(const Type& collection);
const TypeRef& itemType(const Type& collection);
Expr slotOf(const Expr& collection, int slot);
/// That a slot lies within the length, which all of an array's do.
Expr isFilled(const Expr& collection, int slot);

/// Operations on lists and maps as hidden functions in the core language, each made when it is first needed for a type.
/// Slots past a list's length may hold anything, and none of these depends on them. What is sought in a map is a key.
class ListFunctions {
public:
    static constexpr std::string_view kContains = "in";
    static constexpr std::string_view kEqual = "==";
    static constexpr std::string_view kIndexOf = "indexOf";
    static constexpr std::string_view kSlice = "slice";
    static constexpr std::string_view kResized = "resized";

    explicit ListFunctions(Model& model) : model_(model) {}

    /// Of a list, a map or an array.
    Expr contains(Expr item, Expr collection);
    /// Of two values of any one type. The order of a map's entries does not count.
    Expr equal(Expr left, Expr right);
    /// Faults unless the index is below the length.
    Expr item(const Expr& list, Expr index, Expr::Role role);
    /// The index of an item, which must be there.
    Expr position(Expr item, Expr list);
    /// The first index of an item, or -1.
    Expr indexOf(Expr item, Expr collection);
    /// Without the item at an index, which must be below the length.
    Expr without(Expr list, Expr index);

    /// The items from one index up to another, as far as there are any, in a list of some type. Faults at `span` if
    /// they do not fit.
    Expr slice(Expr collection, Expr from, Expr to, const TypeRef& type, Span span);
    /// The same for all its items.
    Expr resized(Expr list, const TypeRef& type, Span span);

    /// Faults unless the map has the key.
    Expr lookup(const Expr& map, Expr key, Span span);
    /// The index of a key, or the length if it is new.
    Expr slotFor(Expr key, Expr map);
    /// With an entry in its slot, which must exist.
    Expr with(Expr map, Expr entry);
    /// The list of the keys or of the values.
    Expr column(Expr map, int field);
    /// That no map in a value has a key twice.
    Expr hasDistinctKeys(Expr value);

private:
    Expr matches(const Expr& wanted, const Expr& collection, int slot);
    Expr firstMatch(const Expr& wanted, const Expr& collection, int begin, int end, const Expr& otherwise);
    template <typename MakeBody>
    Expr call(std::string_view name, std::vector<Expr> arguments, MakeBody makeBody, std::string key = {});

    Model& model_;
    std::map<std::string, int> made_;
};

} // namespace pathfront::inline model
