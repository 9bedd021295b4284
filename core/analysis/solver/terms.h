#pragma once

#include "core/analysis/ranges/range.h"
#include "core/engine/string_pool.h"
#include "core/model/type.h"

#include <span>
#include <unordered_map>

namespace pathfront::inline analysis {

/// A scalar that may depend on unknowns. It means something only to the Terms that made it.
enum class Term : int { False, True };

/// Makes formulas whose operations are the executor's. Equal terms are one term, and whatever the operands' ranges
/// decide is worked out at once, so that many questions never reach the solver.
///
/// The value of an operation that faults is arbitrary.
class Terms {
public:
    enum class Sort : std::uint8_t { Bool, Int, Real, String }; ///< an enum's member is its index

    enum class Kind : std::uint8_t {
        Constant,  ///< the one value of `range`; for a string, `label` says which
        Unknown,   ///< any value of `range`; `label` tells it from others
        Operation, ///< `op`
        Choice,    ///< condition, then, else
        Convert,   ///< between int and real
        Length,
        Spelled,   ///< string, first, last: whether each character lies between those two
        Overflows, ///< whether the operation or conversion that is its operand does
        StartsWith,
        EndsWith,
        Contains,
    };

    struct Node {
        Kind kind = Kind::Constant;
        Sort sort = Sort::Bool;
        Operator op = Operator::Not;
        int label = 0;
        std::vector<Term> operands;
        Range range; ///< of a real, its ordinals; of a string, its lengths

        bool operator==(const Node&) const = default;
    };

    Terms();

    const Node& operator[](Term term) const { return *nodes_[static_cast<std::size_t>(term)]; }

    bool isConstant(Term term) const { return (*this)[term].kind == Kind::Constant; }

    const StringPool& strings() const { return strings_; }

    static Sort sortOf(const Type& scalar);

    /// A real is given by its ordinal.
    Term constant(Sort sort, Cell value);
    Term text(const std::string& text);
    Term unknown(Sort sort, const Range& range, int label);

    Term negated(Term condition);
    Term both(Term a, Term b);
    Term either(Term a, Term b);
    /// `known` is what the caller knows of the result's range.
    Term choice(Term condition, Term then, Term otherwise, const Range& known = Range::allInts());
    /// The option at an index, which must lie among them.
    Term select(Term index, std::span<const Term> options);
    Term compare(Operator comparison, Term a, Term b);
    /// For + - * / and %.
    Term calculate(Operator op, Term a, Term b);
    Term overflows(Operator op, Term a, Term b);
    /// An int to a real, or a real to an int.
    Term convert(Term number);
    Term conversionOverflows(Term real);
    Term length(Term text);
    /// For StartsWith, EndsWith and Contains.
    Term includes(Kind how, Term text, Term part);
    Term spelled(Term text, char first, char last);

    /// The terms that some are made of, themselves included, each after its operands.
    std::vector<Term> partsOf(std::span<const Term> wholes) const;

    /// Takes strings in their order, and terms under their numbers, from another Terms. It can then only be read.
    void adopt(std::span<const std::string> strings, std::vector<std::pair<Term, Node>> terms);

private:
    Term intern(Node node);
    /// A constant if the node can have only one value.
    Term folded(Node node);
    Term overflowOf(Node node, bool mayOverflow);
    std::pair<Node, bool> operation(Operator op, Term a, Term b) const;
    /// Whether the fixed parts of two strings rule out that they are equal.
    bool surelyDiffer(Term a, Term b) const;
    /// The places in `whole` at which a string may end, if it begins at one of `starts`.
    std::vector<bool> endsOfMatches(Term text, std::string_view whole, std::vector<bool> starts, int& budget) const;
    bool hasFewCases(Term term) const;
    template <typename Make>
    Term byCases(Term term, const Make& make);
    template <typename Make>
    Term byCases(Operator op, Term a, Term b, const Make& make);

    struct NodeHash {
        std::size_t operator()(const Node& node) const;
    };

    std::unordered_map<Node, Term, NodeHash> terms_;
    std::vector<const Node*> nodes_;
    StringPool strings_;
};

} // namespace pathfront::inline analysis
