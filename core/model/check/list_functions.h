#pragma once

#include "core/model/model.h"

#include <map>

namespace pathfront::inline model {

/// Operations on lists as hidden functions in the core language, each made when it is first needed for a type.
/// Slots past a list's length may hold anything, and none of these looks at them.
class ListFunctions {
public:
    static constexpr std::string_view kContains = "in";
    static constexpr std::string_view kEqual = "==";

    explicit ListFunctions(Model& model) : model_(model) {}

    /// Of a list or an array.
    Expr contains(Expr item, Expr collection);
    /// Of two values of any one type.
    Expr equal(Expr left, Expr right);
    /// Faults unless the index is below the length.
    Expr item(const Expr& list, Expr index, Expr::Role role);
    /// The index of an item, which must be there.
    Expr position(Expr item, Expr list);
    /// Without the item at an index, which must be below the length.
    Expr without(Expr list, Expr index);

private:
    template <typename MakeBody>
    Expr call(std::string_view name, std::vector<Expr> arguments, MakeBody makeBody);

    Model& model_;
    std::map<std::string, int> made_;
};

} // namespace pathfront::inline model
