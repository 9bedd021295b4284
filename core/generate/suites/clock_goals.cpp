#include "core/generate/suites/criteria.h"

#include "core/analysis/clock_forms.h"
#include "core/model/building.h"
#include "core/model/chart/chart_lowering.h"
#include "core/model/duration.h"
#include "core/model/margin.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"
#include "core/model/traversal.h"
#include "core/model/written_out.h"

#include <fmt/format.h>
#include <functional>
#include <utility>

// This makes the goals for comparisons with `now`, by a rule of our own. Each must be worked out in the last ms before
// it changes and in the first ms after, by any transition that has it. One in a guard gets watches. One in an action
// sets a ghost variable where it stands, which a watch then finds, so the goals grow only with the actions as written
// out.

namespace pathfront::inline generate {
namespace {

using formulas::binary;

Expr withArguments(Expr body, const std::vector<Expr>& arguments) {
    if (body.kind == Expr::Kind::Parameter) {
        return arguments[body.index];
    }
    for (Expr& operand : body.operands) {
        operand = withArguments(std::move(operand), arguments);
    }
    return body;
}

/// A value of a comparison's gap, which is how far the side with `now` is ahead of the other.
struct ClockCase {
    std::string words;
    CoverGoal::Moment moment = CoverGoal::Moment::Other;
    std::int64_t low = 0;
    std::int64_t high = 0;
};

/// The gap grows by `step` in each ms, and `op` compares it with 0.
std::vector<ClockCase> clockCasesOf(Operator op, std::int64_t step, std::int64_t margin) {
    using enum CoverGoal::Moment;
    if (margin > 0) {
        return {{printDuration(margin) + " before", BeforeChange, -step * (margin + 1) + 1, -step * margin},
                {printDuration(margin) + " after", AfterChange, step * margin, step * (margin + 1) - 1}};
    }
    if (op == Operator::Equal || op == Operator::NotEqual) {
        return {{"in the last ms before", BeforeChange, -step, -1},
                {"on the moment", AfterChange, 0, 0},
                {"in the first ms after", AfterChange, 1, step}};
    }
    const std::int64_t first = op == Operator::GreaterEqual || op == Operator::Less ? 0 : 1;
    return {{"in the last ms before", BeforeChange, first - step, first - 1},
            {"in the first ms after", AfterChange, first, first + step - 1}};
}

class ClockGoals {
public:
    ClockGoals(const Machine& machine, InstrumentedModel& result)
        : machine_(machine), model_(machine.model()), written_(model_.written()), result_(result),
          slopes_(clockFormsOf(written_).slopes), functionHasOne_(model_.functions.size()) {}

    void run() {
        listComparisons();
        for (int t = 0; t < model_.declaredTransitions(); ++t) {
            watchGuard(t);
        }
        std::map<int, std::set<int>> marked; // the goals by the state in which their ghosts are found
        for (int t = 0; t < std::ssize(model_.transitions); ++t) {
            if (Transition& transition = result_.model.transitions[t]; !transition.isStandIn) {
                addMarks(transition.action, marked[model_.isChart() ? model_.restState : transition.target]);
            }
        }
        watchGhosts(marked);
        for (CoverGoal& goal : goals_) {
            if (!goal.reachTargets.empty()) {
                result_.add(std::move(goal));
            }
        }
    }

private:
    using Place = std::pair<std::uint32_t, std::uint32_t>;
    using Visit = std::function<void(int goal, Expr when)>;

    struct Owner {
        std::string name;
        ElementId element = 0;
        const std::vector<Field>& parameters;
    };

    struct Comparison {
        int firstGoal = 0;
        std::int64_t slope = 0;
        std::vector<ClockCase> cases;
    };

    static std::optional<Place> placeOf(const Expr& expr) {
        return expr.kind == Expr::Kind::Binary && isComparison(expr.op)
                   ? std::optional(Place(expr.span.begin, expr.span.end))
                   : std::nullopt;
    }

    void listComparisons() {
        for (const Function& function : written_.functions) {
            if (hasWrittenBody(function)) {
                list({function.name, function.id, function.parameters}, function.body);
            }
        }
        for (const State& state : written_.states) {
            const Owner owner{"state " + printName(state.name), state.id, parametersOf(written_, kNoInput)};
            list(owner, state.entry);
            list(owner, state.exit);
        }
        for (const Transition& transition : written_.transitions) {
            const Owner owner{printName(transition.declaredName()), transition.id,
                              parametersOf(written_, transition.input)};
            if (transition.guard) {
                list(owner, *transition.guard);
            }
            list(owner, transition.action);
        }
    }

    void list(const Owner& owner, const std::vector<Statement>& statements) {
        for (const Statement& statement : statements) {
            std::ranges::for_each(statement.operands, [&](const Expr& operand) { list(owner, operand); });
            if (isProcedureBody(statement)) {
                list({statement.spelling, written_.functions[statement.output].id, owner.parameters}, statement.then);
            } else {
                list(owner, statement.then);
                list(owner, statement.otherwise);
            }
        }
    }

    void list(const Owner& owner, const Expr& whole) {
        forEachNode(whole, [&](const Expr& node) {
            const std::optional<Place> place = placeOf(node);
            if (!place || !slopes_.contains(*place) || comparisons_.contains(*place)) {
                return;
            }
            Comparison& comparison = comparisons_[*place] = {static_cast<int>(goals_.size()), slopes_.at(*place)};
            comparison.cases = comparison.slope == 0 ? std::vector<ClockCase>{{"false"}, {"true"}}
                                                     : clockCasesOf(comparison.slope > 0 ? node.op : mirrored(node.op),
                                                                    std::abs(comparison.slope), marginOf(model_));
            std::string name = fmt::format("{} [{}]", owner.name, printExpression(written_, node, owner.parameters));
            if (const int use = ++uses_[name]; use > 1) {
                name += fmt::format(" #{}", use);
            }
            for (const ClockCase& each : comparison.cases) {
                goals_.push_back({.name = name + " " + each.words,
                                  .element = owner.element,
                                  .ifInfeasible = "it is never worked out then",
                                  .moment = each.moment});
            }
        });
    }

    const Comparison* comparisonAt(const Expr& expr) const {
        const std::optional<Place> place = placeOf(expr);
        return place && comparisons_.contains(*place) ? &comparisons_.at(*place) : nullptr;
    }

    bool hasComparison(const Expr& expr) {
        if (expr.kind == Expr::Kind::Call && !functionHasOne_[expr.index]) {
            functionHasOne_[expr.index] = hasComparison(model_.functions[expr.index].body);
        }
        return comparisonAt(expr) != nullptr ||
               (expr.kind == Expr::Kind::Call && functionHasOne_[expr.index] == true) ||
               std::ranges::any_of(expr.operands, [this](const Expr& operand) { return hasComparison(operand); });
    }

    Expr isCase(const Expr& expr, const Comparison& comparison, int index) const {
        if (comparison.slope == 0) {
            return formulas::hasTruthValue(index == 1, expr);
        }
        const int ahead = comparison.slope > 0 ? 0 : 1;
        const Expr gap = binary(Operator::Subtract, expr.operands[ahead], expr.operands[1 - ahead]);
        const auto& [words, moment, low, high] = comparison.cases[index];
        // A variable that is still 0 equals the clock at the start, and that is no deadline.
        if (low == 0 && high == 0 && moment == CoverGoal::Moment::AfterChange) {
            const Expr zero = formulas::intLiteral(0);
            return binary(Operator::And, binary(Operator::Equal, gap, zero),
                          binary(Operator::Greater, formulas::variable(model_, model_.now.value()), zero));
        }
        return low == high ? binary(Operator::Equal, gap, formulas::intLiteral(low))
                           : binary(Operator::And, binary(Operator::GreaterEqual, gap, formulas::intLiteral(low)),
                                    binary(Operator::LessEqual, gap, formulas::intLiteral(high)));
    }

    /// `way` says when the expression is worked out.
    void forEachCase(const Expr& expr, std::vector<Expr> way, const Visit& visit) {
        if (!hasComparison(expr)) {
            return;
        }
        const bool isLazy = expr.kind == Expr::Kind::Conditional || expr.is(Operator::And) || expr.is(Operator::Or);
        for (std::size_t i = 0; i < expr.operands.size(); ++i) {
            std::vector<Expr> further = way;
            if (isLazy && i > 0) {
                further.push_back(formulas::hasTruthValue(i == 1 && !expr.is(Operator::Or), expr.operands[0]));
            }
            forEachCase(expr.operands[i], std::move(further), visit);
        }
        if (expr.kind == Expr::Kind::Call) {
            forEachCase(withArguments(model_.functions[expr.index].body, expr.operands), way, visit);
        } else if (const Comparison* comparison = comparisonAt(expr)) {
            way.emplace_back();
            for (int i = 0; i < std::ssize(comparison->cases); ++i) {
                way.back() = isCase(expr, *comparison, i);
                visit(comparison->firstGoal + i, formulas::allOf(way));
            }
        }
    }

    // Its rivals are left out: of `[now < due]` and `[now >= due]`, the second is never tried before the deadline.
    void watchGuard(int index) {
        const std::optional<Expr>& guard = written_.transitions[index].guard;
        if (!guard) {
            return;
        }
        const Transition& tried = model_.transitions[machine_.asTried(index)];
        const bool isOnEvent = tried.input != tried.written().input;
        forEachCase(isOnEvent ? tried.guard.value().operands[1] : *guard,
                    model_.isChart() ? std::vector{whenOf(tried)} : std::vector<Expr>(), [&](int goal, Expr when) {
                        goals_[goal].reachTargets.push_back(result_.watch(tried, std::move(when)));
                    });
    }

    void addMarks(std::vector<Statement>& block, std::set<int>& marked) {
        for (Statement& statement : std::exchange(block, {})) {
            for (const Expr& operand : statement.operands) {
                forEachCase(operand, {}, [&](int goal, Expr when) {
                    if (!ghosts_.contains(goal)) {
                        ghosts_[goal] = formulas::addHidden(result_.model, "ghost", basicType(Type::Kind::Bool));
                    }
                    marked.insert(goal);
                    block.push_back(
                        formulas::onlyIf(std::move(when), {formulas::assigning(ghosts_[goal], formulas::truth(true))}));
                });
            }
            addMarks(statement.then, marked);
            addMarks(statement.otherwise, marked);
            block.push_back(std::move(statement));
        }
    }

    // A ghost is cleared as soon as it has been seen, so that it tells no configurations apart.
    void watchGhosts(const std::map<int, std::set<int>>& marked) {
        for (const auto& [state, goals] : marked) {
            if (goals.empty()) {
                continue;
            }
            Transition forgetting{{.name = "ghosts are cleared", .hidden = true}, state, state, kNoInput};
            std::vector<Expr> ghosts;
            for (const int goal : goals) {
                ghosts.push_back(ghosts_.at(goal));
                forgetting.action.push_back(formulas::clearing(ghosts.back()));
                goals_[goal].reachTargets.push_back(result_.watch(forgetting, ghosts.back()));
            }
            for (const int t : model_.isChart() ? std::span<const int>() : machine_.leaving(state)) {
                if (Transition& onward = result_.model.transitions[t]; onward.input == kNoInput) {
                    onward.action.insert(onward.action.begin(), forgetting.action.begin(), forgetting.action.end());
                }
            }
            forgetting.stays = true;
            result_.model.numberConditions(forgetting.guard.emplace(formulas::anyOf(ghosts)));
            result_.model.transitions.push_back(std::move(forgetting));
        }
    }

    const Machine& machine_;
    const Model& model_;
    const Model& written_;
    InstrumentedModel& result_;
    std::map<Place, std::int64_t> slopes_;
    std::vector<std::optional<bool>> functionHasOne_;
    std::map<Place, Comparison> comparisons_;
    std::map<std::string, int> uses_;
    std::vector<CoverGoal> goals_;
    std::map<int, Expr> ghosts_; ///< by goal
};

} // namespace

void addClockGoals(const Machine& machine, InstrumentedModel& result) {
    if (machine.model().now) {
        ClockGoals(machine, result).run();
    }
}

} // namespace pathfront::inline generate
