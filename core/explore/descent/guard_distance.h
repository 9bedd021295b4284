#pragma once

#include "core/engine/interpreter.h"
#include "core/explore/move_rules.h"

// Guard distance says how far the variables are from letting a condition hold. It is a branch distance (Korel, 1990)
// made for leading a search over many steps. It looks into calls, and counts wrong elements, wrong bits, and the
// characters or digits that are still to be typed. Each gap counts by its logarithm, so that one large number does not
// hide the others. A comparison with a parameter counts only if no value of that would do. Time is linear in the
// condition with its calls written out.

namespace pathfront::inline explore {

class GuardDistance {
public:
    /// What would make a false comparison of cells hold.
    struct Mismatch {
        int place = 0; ///< among the cells that are compared, or of one element in its array
        Cell left = 0;
        Cell right = 0;
    };

    struct Hints {
        std::vector<Mismatch> numbers;
        std::vector<std::string> texts; ///< that one string lacks to be the other
    };

    /// The conditions are on one input, and each must come out as its flag says.
    GuardDistance(const MoveRules& rules, int input, std::span<const std::pair<const Expr*, bool>> conditions);
    GuardDistance(const GuardDistance&) = delete;

    /// 0 if nothing is known to stand in the way. `hints` gets the first few.
    double of(const Cells& variables, Hints* hints = nullptr);

private:
    /// How the variables of an equation come by their values.
    struct Writing {
        bool byBits = false;
        Cell base = 0;      ///< if digits are appended
        bool wraps = false; ///< and the oldest drop out
    };

    struct Node {
        enum class Kind { All, Any, Comparison };

        Kind kind = Kind::All;
        std::vector<Node> parts;
        Operator op = Operator::Equal;
        TypeRef type;
        std::vector<Type::Kind> cells;
        Machine::ConditionCode code;
        int firstPlace = 0;
        bool readsArguments = false;
        Writing writing;
    };

    class Compiler;

    double measure(const Node& node, Hints* hints);
    double measureOnce(const Node& node, Hints* hints);
    double measureCell(const Node& node, int place, Hints* hints) const;
    void present(const std::vector<Cell>& arguments);

    const Machine& machine_;
    Program program_;
    Node root_;
    std::optional<Interpreter> interpreter_;
    std::vector<Cell> lowest_; ///< arguments
    std::vector<Cell> highest_;
};

} // namespace pathfront::inline explore
