#pragma once

#include "core/model/model.h"

#include <array>

namespace pathfront::inline generate {

/// docs/mutants.md defines each.
enum class MutantKind {
    Comparison,
    Arithmetic,
    Logic,
    Bits,
    Constant,
    Variable,
    Condition,
    Assignment,
    Output,
    Target,
    Timing,
    EntryOrExit,
    History,
    Argument,
    Order,
    Reset,
    Missing,
    Item
};

inline constexpr std::array kMutantKindNames = {
    std::pair{MutantKind::Comparison, "comparison"}, std::pair{MutantKind::Arithmetic, "arithmetic"},
    std::pair{MutantKind::Logic, "logic"},           std::pair{MutantKind::Bits, "bits"},
    std::pair{MutantKind::Constant, "constant"},     std::pair{MutantKind::Variable, "variable"},
    std::pair{MutantKind::Condition, "condition"},   std::pair{MutantKind::Assignment, "assignment"},
    std::pair{MutantKind::Output, "output"},         std::pair{MutantKind::Target, "target"},
    std::pair{MutantKind::Timing, "timing"},         std::pair{MutantKind::EntryOrExit, "entry-exit"},
    std::pair{MutantKind::History, "history"},       std::pair{MutantKind::Argument, "argument"},
    std::pair{MutantKind::Order, "order"},           std::pair{MutantKind::Reset, "reset"},
    std::pair{MutantKind::Missing, "missing"},       std::pair{MutantKind::Item, "item"}};

/// A model with one small change, such as a programmer might make by mistake.
struct Mutant {
    static constexpr std::size_t kMost = 250'000; ///< of one model
    static constexpr int kNone = -1;

    MutantKind kind = MutantKind::Comparison;
    std::string owner;  ///< the name of the transition, function or state
    std::string change; ///< "n >= 3 instead of n > 3"; unique within its owner
    Span span;
    ElementId element = 0;
    int transition = kNone; ///< one of these three is set
    int function = kNone;
    int state = kNone;
    int target = kNone; ///< where a wrong target leads

    std::string name() const { return owner + ": " + change; }

    bool sharesOwnerWith(const Mutant& other) const {
        return transition == other.transition && function == other.function && state == other.state;
    }
};

/// How a test tells a mutant from the model, the better way last. A mutant that divides by zero, indexes out of range
/// or never comes to rest gives no reply, which counts as other outputs.
enum class Exposure : std::uint8_t { None, State, Outputs };

} // namespace pathfront::inline generate
