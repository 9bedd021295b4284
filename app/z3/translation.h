#pragma once

#include "core/analysis/solver/satisfier.h"

#include <z3++.h>

namespace pathfront {

/// Turns terms into Z3's expressions. No string may be added to the terms while it is in use, unless it is Idealised.
class Translation {
public:
    Translation(z3::context& context, const Terms& terms, Encoding encoding);

    /// With what is known of the unknowns in some terms, and those unknowns.
    struct Closure {
        std::vector<z3::expr> facts;
        std::vector<z3::expr> unknowns;
    };

    /// Translates some terms and all their parts.
    Closure add(std::span<const Term> terms);
    /// Of a term that has been added.
    const z3::expr& operator[](Term term) const;

    /// Of a constant in an Idealised solution.
    static Value valueOf(const z3::expr& solved);

private:
    struct Entry {
        std::optional<z3::expr> expr;
        Closure own; ///< the unknowns that stand for it
    };

    z3::expr translate(const Terms::Node& node, Entry& entry);
    z3::expr operation(const Terms::Node& node, Entry& entry);
    z3::expr arithmetic(const Terms::Node& node, Entry& entry);
    z3::expr bitwise(const Terms::Node& node, Entry& entry);
    z3::expr conversion(const Terms::Node& node, Entry& entry);
    z3::expr overflow(const Terms::Node& node, Entry& entry);
    z3::expr anyValue(const Terms::Node& node, Entry& entry);
    z3::expr rounded(const z3::expr& exact, Entry& entry);
    z3::expr number(Terms::Sort sort, Cell value) const;
    z3::expr text(int label) const;

    z3::context& context_;
    const Terms& terms_;
    Encoding encoding_;
    std::vector<int> textRanks_;
    std::map<Term, Entry> entries_;
};

} // namespace pathfront
