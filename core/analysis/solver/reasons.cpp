#include "core/analysis/solver/reasons.h"

#include "core/analysis/ranges/range_arithmetic.h"
#include "core/analysis/timing.h"
#include "core/model/chart/chart_lowering.h"
#include "core/model/domain.h"
#include "core/model/duration.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace pathfront::inline analysis {
namespace {

constexpr std::size_t kMostListed = 4;

/// "a", "a and b", "a, b and c"
std::string listed(std::vector<std::string> items, std::string_view conjunction) {
    const std::string last = items.back();
    items.pop_back();
    return items.empty() ? last : fmt::format("{} {} {}", fmt::join(items, ", "), conjunction, last);
}

/// "0..12", "at least 1", "even"; empty if there is nothing to tell.
std::string describeRange(const Range& range, const Type& type, const RangeCodes& codes) {
    const Range all = codes.anyOf(type);
    const bool run = type.kind == Type::Kind::Int && range.stride() == 1 && range.holes().empty();
    std::vector<std::string> values;
    for (const Value& value : codes.valuesOf(range, type, run ? 2 : 2 * kMostListed)) {
        values.push_back(printLiteral(value, type));
    }
    if (range == all || !values.empty() || !type.isNumber()) {
        return range == all || values.empty() ? "" : listed(values, "or");
    }
    if (range == Range(kDefaultLow, kDefaultHigh) || range == realsOfInts({kDefaultLow, kDefaultHigh})) {
        return "";
    }
    const auto print = [&](Cell bound) { return printValue(codes.valuesOf(Range::of(bound), type, 1).front()); };
    // A bound this far out comes of overflow being a fault, and would only puzzle.
    const Cell far = type.kind == Type::Kind::Int ? kHighestCell / 2 : ordinalOf(1e300);
    std::vector<std::string> parts;
    if (range.low() > -far && range.high() < far) {
        parts.push_back(print(range.low()) + ".." + print(range.high()));
    } else if (range.low() > -far || range.high() < far) {
        parts.push_back(range.low() > -far ? "at least " + print(range.low()) : "at most " + print(range.high()));
    }
    if (const auto stride = static_cast<Cell>(range.stride()); type.kind == Type::Kind::Int && stride > 1) {
        const Cell rest = range.low() % stride + (range.low() % stride < 0 ? stride : 0);
        parts.push_back(stride == 2 ? (rest == 0 ? "even" : "odd")
                        : rest == 0 ? fmt::format("a multiple of {}", stride)
                                    : fmt::format("{} more than a multiple of {}", rest, stride));
    }
    if (const std::vector<Cell> holes = range.holes(); type.kind == Type::Kind::Int && !holes.empty()) {
        const auto shown = std::span(holes).first(std::min(holes.size(), kMostListed));
        parts.push_back(fmt::format("other than {}", fmt::join(shown, ", ")));
    }
    return parts.empty() ? "" : listed(parts, "and");
}

/// " in Idle". A statechart's watch is in no state of the user's.
std::string placeOf(const Model& model, const SolverGoal& solverGoal) {
    const Transition* transition = solverGoal.transition < 0 ? nullptr : &model.transitions[solverGoal.transition];
    const State& state =
        model.states[model.isChart() && transition != nullptr ? transition->written().source : solverGoal.state];
    return state.hidden ? "" : " in " + printName(state.name);
}

class Explainer {
public:
    Explainer(const Machine& machine, const ValueRanges& ranges, const SolverGoal& solverGoal, const Refuter& refutes)
        : machine_(machine), model_(machine.model()), ranges_(ranges), solverGoal_(solverGoal), refutes_(refutes),
          place_(placeOf(model_, solverGoal)) {}

    std::optional<std::string> explain() const {
        const Expr* condition = solverGoal_.watch != nullptr ? &solverGoal_.watch->condition : nullptr;
        if (solverGoal_.watch == nullptr && model_.transitions[solverGoal_.transition].guard) {
            condition = &*model_.transitions[solverGoal_.transition].guard;
        }
        // A stand-in's transition may fire beside its rivals, and between their actions.
        const bool isStandIn = solverGoal_.watch == nullptr && model_.transitions[solverGoal_.transition].isStandIn;
        const Premises all{isStandIn ? std::vector<int>() : rivals(), condition,
                           solverGoal_.watch == nullptr && !isStandIn};
        if (!refutes_(all)) {
            return std::nullopt;
        }
        if (condition != nullptr && refutes_({.condition = condition})) {
            return solverGoal_.watch != nullptr ? neverHolds(*condition) : guardNeverHolds(*condition);
        }
        if (!all.action || refutes_({all.rivals, condition})) {
            return shadowedReason({all.rivals, condition});
        }
        const std::vector<Fault>& faults = ranges_.possibleFaults(solverGoal_.transition);
        const bool oneKind = !faults.empty() && std::ranges::all_of(faults, [&](const Fault& fault) {
            return fault.kind == faults.front().kind;
        });
        return fmt::format("its action always ends in {}", oneKind ? describe(faults.front().kind) : "a model fault");
    }

private:
    /// In the order in which they are tried.
    std::vector<int> rivals() const {
        std::vector<int> all;
        for (const int index : machine_.leaving(solverGoal_.state)) {
            const int input = model_.transitions[index].input;
            if (input == solverGoal_.input ? index < solverGoal_.transition : input == kNoInput) {
                all.push_back(index);
            }
        }
        std::ranges::stable_sort(all, {}, [&](int index) { return model_.transitions[index].input; });
        return all;
    }

    std::string print(const Expr& expr) const {
        return printExpression(model_, expr, parametersOf(model_, solverGoal_.input));
    }

    /// In the words of the model, which has no clock and does not spell out an `[else]`.
    std::string guardNeverHolds(const Expr& guard) const {
        const Transition& transition = model_.transitions[solverGoal_.transition];
        if (model_.isChart()) {
            return chartGuardNeverHolds(transition);
        }
        if (transition.fromRest) {
            if (&dueCondition(model_, solverGoal_.transition) == &guard ||
                !refutes_({.condition = &guard.operands[1]})) {
                return fmt::format("{} is always left before {} have passed",
                                   printName(model_.states[transition.source].name),
                                   printDuration(transition.written().after));
            }
        }
        if (transition.written().otherwise) {
            return fmt::format("the other guards{} leave no case for [else]", place_);
        }
        return neverHolds(transition.fromRest ? guard.operands[1] : guard);
    }

    std::string chartGuardNeverHolds(const Transition& tried) const {
        if (!tried.beforeLowering) {
            return inductiveReason(model_, solverGoal_, "");
        }
        const Expr& when = whenOf(tried);
        const Expr* own = ownGuard(model_, tried);
        if (when.role != Expr::Role::Active && refutes_({.condition = &when.operands[1]})) {
            return unreachableReason(model_, tried.written().source);
        }
        if (own == nullptr || refutes_({.condition = &when})) {
            return untriedReason(model_, tried);
        }
        if (tried.written().otherwise) {
            return fmt::format("the other guards{} leave no case for [else]", place_);
        }
        // Lowering has put variables of its own in the place of an event's parameters.
        const Transition& written = tried.written();
        return written.input == tried.input && refutes_({.condition = own})
                   ? neverHolds(*own)
                   : printExpression(model_, written.guard.value_or(*own), parametersOf(model_, written.input)) +
                         " never holds" + place_;
    }

    std::string neverHolds(const Expr& condition) const {
        if (condition.is(Operator::And) && condition.role != Expr::Role::Active) {
            for (const Expr& side : condition.operands) {
                if (refutes_({.condition = &side})) {
                    return neverHolds(side);
                }
            }
        }
        std::vector<std::string> facts;
        gatherFacts(condition, facts);
        return fmt::format("{} never holds{}{}", print(condition), place_,
                           facts.empty() ? "" : ", where " + listed(facts, "and"));
    }

    void gatherFacts(const Expr& expr, std::vector<std::string>& facts) const {
        if (expr.role == Expr::Role::Active || expr.role == Expr::Role::Raised) {
            return;
        }
        const Expr::Kind root = expr.root().kind;
        const bool named = root == Expr::Kind::Variable || root == Expr::Kind::Parameter ||
                           (root == Expr::Kind::Call && expr.type->kind != Type::Kind::Bool);
        if (!named || !expr.type->isScalar()) {
            for (const Expr& operand : expr.operands) {
                gatherFacts(operand, facts);
            }
            return;
        }
        RangeStore store = ranges_.storeAt(solverGoal_.state, solverGoal_.input);
        const Range range = RangeEvaluator(model_, ranges_.codes(), solverGoal_.input).scalar(expr, store);
        const std::string values = store.live() ? describeRange(range, *expr.type, ranges_.codes()) : "";
        const std::string fact = print(expr) + " is always " + values;
        if (!values.empty() && facts.size() < kMostListed && std::ranges::find(facts, fact) == facts.end()) {
            facts.push_back(fact);
        }
    }

    /// Drops the rivals that are not needed, in ever smaller runs.
    std::vector<int> fewestRivals(Premises premises) const {
        int trials = 40;
        for (auto run = (std::ssize(premises.rivals) + 1) / 2; run > 0; run = run > 1 ? (run + 1) / 2 : 0) {
            for (auto end = std::ssize(premises.rivals); end > 0 && trials-- > 0; end -= run) {
                Premises fewer = premises;
                fewer.rivals.erase(fewer.rivals.begin() + end - std::min(run, end), fewer.rivals.begin() + end);
                if (!fewer.rivals.empty() && refutes_(fewer)) {
                    premises = std::move(fewer);
                }
            }
        }
        return premises.rivals;
    }

    std::string shadowedReason(const Premises& premises) const {
        const std::vector<int> blamed = fewestRivals(premises);
        if (blamed.empty() ||
            (model_.isChart() && std::ranges::any_of(blamed, [&](int t) { return model_.transitions[t].hidden; }))) {
            return inductiveReason(model_, solverGoal_, "");
        }
        std::vector<std::string> names;
        for (const int index : std::span(blamed).first(std::min(blamed.size(), kMostListed))) {
            names.push_back(printName(model_.transitions[index].name));
        }
        if (blamed.size() > kMostListed) {
            names.emplace_back("others");
        }
        const std::string who = listed(names, "and");
        const std::string_view s = blamed.size() == 1 ? "s" : "";
        const std::string whenever = solverGoal_.watch != nullptr
                                         ? print(*premises.condition) + " holds"
                                         : printName(model_.transitions[solverGoal_.transition].name) + " could";
        if (solverGoal_.input == kNoInput) {
            return fmt::format("{} come{} first and fire{} whenever {}", who, s, s, whenever);
        }
        if (model_.transitions[blamed.back()].input == kNoInput) {
            return fmt::format("{} need{} no input and fire{} first whenever {}", who, s, s, whenever);
        }
        return fmt::format("{} come{} first and take{} every input that {}", who, s, s, whenever);
    }

    const Machine& machine_;
    const Model& model_;
    const ValueRanges& ranges_;
    const SolverGoal& solverGoal_;
    const Refuter& refutes_;
    std::string place_;
};

} // namespace

std::optional<std::string> explain(const Machine& machine, const ValueRanges& ranges, const SolverGoal& solverGoal,
                                   const Refuter& refutes) {
    return Explainer(machine, ranges, solverGoal, refutes).explain();
}

std::string untriedReason(const Model& model, const Transition& tried) {
    const Transition& written = tried.written();
    const std::string source = printName(model.states[written.source].name);
    if (written.after > 0) {
        return written.delay || written.isWithin
                   ? fmt::format("{} is always left before its time is up", source)
                   : fmt::format("{} is always left before {} have passed", source, printDuration(written.after));
    }
    if (written.whenDone) {
        return source + " is never done";
    }
    return written.input == tried.input ? unreachableReason(model, written.source)
                                        : fmt::format("{} is never raised while {} is active",
                                                      printName(model.written().inputs[written.input].name), source);
}

std::string unreachableReason(const Model& model, int state) {
    return model.states[state].hidden ? "nothing leads to it"
                                      : printName(model.states[state].name) + " cannot be reached";
}

std::string inductiveReason(const Model& model, const SolverGoal& solverGoal, const std::string& invariant,
                            bool mayFault) {
    const std::string place = placeOf(model, solverGoal);
    std::string claim;
    if (solverGoal.fault) {
        claim = fmt::format("no sequence of inputs leads to {} here", describe(solverGoal.fault.kind));
    } else if (solverGoal.watch != nullptr) {
        claim = fmt::format("no sequence of inputs makes {} hold{}",
                            printExpression(model, solverGoal.watch->condition, parametersOf(model, solverGoal.input)),
                            place);
    } else {
        claim =
            fmt::format("no sequence of inputs fires {}{}", printName(model.transitions[solverGoal.transition].name),
                        mayFault ? " without a model fault" : "");
    }
    // A statechart's invariant is about variables that its author has never seen.
    return invariant.empty() || model.isChart() ? claim
                                                : fmt::format("{} always holds{}, so {}", invariant, place, claim);
}

} // namespace pathfront::inline analysis
