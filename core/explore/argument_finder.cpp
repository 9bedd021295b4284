#include "core/explore/argument_finder.h"

#include "core/analysis/budgets.h"
#include "core/explore/possibility.h"
#include "core/explore/watch_recorder.h"
#include "core/model/domain.h"
#include "core/model/string_tests.h"
#include "core/model/traversal.h"

#include <bit>
#include <cmath>

namespace pathfront::inline explore {
namespace {

constexpr int kRepairRounds = 12;
constexpr std::size_t kMostChoices = 16;
constexpr std::size_t kMostScanned = 256;

bool comparesNumbers(const Expr& condition) {
    return condition.kind == Expr::Kind::Binary && condition.operands[0].type->isNumber();
}

Cells variablesIn(const Executor& executor) {
    Cells variables;
    executor.saveVariables(variables);
    return variables;
}

/// For `x in list`, which has no gap to close: what the lists and arrays of a condition hold, and one above the most.
void addItems(const Executor& executor, const Expr& condition, const CellDomain& domain, std::vector<Cell>& values) {
    const Model& model = executor.machine().model();
    forEachVariable(model, condition, [&](int index) {
        const Variable& variable = model.variables[index];
        if (variable.type->isScalar() || values.size() > kMostChoices) {
            return;
        }
        const Cells variables = variablesIn(executor);
        const auto items = std::span(variables.cells).subspan(variable.offset, variable.type->cells);
        for (const Cell item : items.first(std::min(items.size(), kMostChoices))) {
            values.push_back(domain.clamp(item));
        }
        values.push_back(domain.nearest(static_cast<double>(std::ranges::max(items)) + 1));
    });
}

/// Where a gap that is `atValue` now would be zero, if it is linear. `gapAt` measures it for another value.
template <typename GapAt>
std::optional<double> rootNear(const CellDomain& domain, Cell value, double atValue, GapAt gapAt) {
    // The longer strides help where a small one leaves the gap unchanged, as after a division.
    for (const double stride : {1.0, -1.0, 1000.0, -1000.0}) {
        const Cell other = domain.nearest(domain.number(value) + stride);
        const std::optional<double> atOther = other != value ? gapAt(other) : std::nullopt;
        if (atOther && *atOther != atValue) {
            return domain.number(value) -
                   atValue * (domain.number(other) - domain.number(value)) / (*atOther - atValue);
        }
    }
    return std::nullopt;
}

void addAround(const CellDomain& domain, double root, int above, std::vector<Cell>& values) {
    const auto add = [&](double number) {
        if (const Cell value = domain.nearest(number); std::ranges::find(values, value) == values.end()) {
            values.push_back(value);
        }
    };
    add(root);
    add(std::ceil(root) - 1);
    for (int i = 1; i <= above; ++i) {
        add(std::floor(root) + i);
    }
}

/// A remainder is met again a whole divisor further on, where another condition may hold too.
void addPeriods(const Model& model, const Expr& condition, const CellDomain& domain, double root,
                std::vector<Cell>& values) {
    for (const Expr& side : condition.operands) {
        const Value* divisor = side.is(Operator::Remainder) ? fixedValue(model, side.operands[1]) : nullptr;
        if (const auto* period = divisor != nullptr ? divisor->as<std::int64_t>() : nullptr) {
            values.push_back(domain.nearest(root + static_cast<double>(*period)));
            values.push_back(domain.nearest(root - static_cast<double>(*period)));
        }
    }
}

/// Values that close the gap of a checksum, by exclusive or, or by a sum that wraps around.
void addForSums(const Value::List& sides, const CellDomain& domain, Cell value, std::vector<Cell>& values) {
    if (sides.size() != 2 || sides[0].as<std::int64_t>() == nullptr) {
        return;
    }
    const auto own = static_cast<std::uint64_t>(value);
    const auto left = static_cast<std::uint64_t>(*sides[0].as<std::int64_t>());
    const auto right = static_cast<std::uint64_t>(*sides[1].as<std::int64_t>());
    const std::uint64_t mask = std::bit_ceil(static_cast<std::uint64_t>(std::max<Cell>(domain.high, 1))) - 1;
    for (const std::uint64_t other : {own ^ left ^ right, (own + left - right) & mask, (own + right - left) & mask}) {
        values.push_back(domain.clamp(static_cast<Cell>(other)));
    }
}

/// Texts that a free string might need to equal, or to differ from.
void addTexts(const Machine& machine, const Value& value, std::vector<std::string>& texts) {
    if (const auto* text = value.as<std::string>();
        text != nullptr && machine.admitsString(*text) && std::ranges::find(texts, *text) == texts.end()) {
        texts.push_back(*text);
    }
}

/// For `startsWith` and its kin, the text with the part at either end. For `x in m`, the strings that its variables
/// hold.
void addTextsFor(Executor& executor, const Expr& condition, std::vector<std::string>& texts) {
    const Machine& machine = executor.machine();
    if (const Value::List sides = isStringTest(condition.kind) ? executor.sides(condition) : Value::List();
        !sides.empty()) {
        const std::string& text = *sides[0].as<std::string>();
        const std::string& part = *sides[1].as<std::string>();
        addTexts(machine, {part + text}, texts);
        addTexts(machine, {text + part}, texts);
        addTexts(machine, {text.substr(0, text.size() / 2) + part + text.substr(text.size() / 2)}, texts);
    }
    if (condition.kind != Expr::Kind::Call) {
        return;
    }
    const Cells variables = variablesIn(executor);
    forEachVariable(machine.model(), condition, [&](int index) {
        const Variable& variable = machine.model().variables[index];
        int cell = variable.offset;
        for (const Leaf& leaf : texts.size() > kMostChoices ? std::vector<Leaf>() : leavesOf(*variable.type, {})) {
            if (leaf.type->kind == Type::Kind::String && texts.size() <= kMostChoices) {
                addTexts(machine, machine.valueOf(variables, cell, *leaf.type), texts);
            }
            ++cell;
        }
    });

    // One more, which none of them is.
    char letter = 'a';
    while (letter < 'z' && std::ranges::count(texts, std::string(1, letter)) > 0) {
        ++letter;
    }
    addTexts(machine, {std::string(1, letter)}, texts);
}

/// For a comparison of a string's length: texts as long as one side, and one shorter and longer.
void addTextsAround(const Machine& machine, const Value& length, std::vector<std::string>& texts) {
    if (const auto* middle = length.as<std::int64_t>();
        middle != nullptr && *middle >= 0 && *middle <= kDefaultStringLength) {
        for (std::int64_t size = std::max<std::int64_t>(*middle - 1, 0); size <= *middle + 1; ++size) {
            addTexts(machine, {std::string(size, 'a')}, texts);
        }
    }
}

/// No gap leads to the right element or bit, so this gives each one near `base` that `fits`.
template <typename Fits>
void addNeighbours(const CellDomain& domain, Cell base, Fits fits, std::vector<Cell>& values) {
    constexpr int kFarthest = 15;
    for (int step = -kFarthest; step <= kFarthest; ++step) {
        const Cell value = domain.nearest(domain.number(base) + step);
        if (std::ranges::find(values, value) == values.end() && fits(value)) {
            values.push_back(value);
        }
    }
}

} // namespace

ArgumentFinder::ArgumentFinder(std::shared_ptr<const MoveRules> rules, std::stop_token stop)
    : rules_(std::move(rules)), stop_(std::move(stop)) {}

bool ArgumentFinder::gatherRequiredConditions(const Machine& machine, ReachTarget reachTarget) {
    const Model& model = machine.model();
    required_.clear();
    if (reachTarget.kind == ReachTarget::Kind::Watch) {
        required_.push_back({&model.watches[reachTarget.index].condition, true});
        return true;
    }
    const Transition& own = model.transitions[reachTarget.index];
    if (own.guard) {
        required_.push_back({&*own.guard, true});
    }
    for (const int earlier : rules_->rivals(reachTarget.index)) {
        const Transition& rival = model.transitions[earlier];
        if (!rival.guard) {
            return false;
        }
        required_.push_back({&*rival.guard, false});
    }
    return true;
}

// Judges by the conditions that no argument can change.
bool ArgumentFinder::isPossible(Executor& executor, const Expr& condition, bool wanted) const {
    return mayComeOut(executor, condition, wanted,
                      [this](const Expr& atom) { return !rules_->argumentCells(atom).empty(); });
}

double ArgumentFinder::cost(Executor& executor, const Cells& arguments) {
    ++trials_;
    executor.present(input_, arguments);
    double sum = 0;
    for (const auto& [condition, wanted] : required_) {
        sum += executor.distance(*condition, wanted);
    }
    return sum;
}

ArgumentFinder::RequiredCondition ArgumentFinder::firstFailure(Executor& executor, const Expr& condition,
                                                               bool wanted) const {
    if (condition.is(Operator::Not)) {
        return firstFailure(executor, condition.operands[0], !wanted);
    }
    if (!condition.isLogical()) {
        return {&condition, wanted};
    }
    const auto distance = [&](int side) {
        return isPossible(executor, condition.operands[side], wanted)
                   ? executor.distance(condition.operands[side], wanted)
                   : INFINITY;
    };
    const bool needsBoth = condition.is(Operator::And) == wanted;
    return firstFailure(executor,
                        condition.operands[(needsBoth ? distance(0) > 0 : distance(0) <= distance(1)) ? 0 : 1], wanted);
}

std::vector<std::pair<int, Cells>> ArgumentFinder::proposals(Executor& executor, const Expr& condition,
                                                             const Cells& arguments, bool isThorough) {
    const Machine& machine = executor.machine();
    const std::vector<CellDomain>& domains = rules_->space(input_).domains;
    const std::optional<double> gap = comparesNumbers(condition) ? executor.gap(condition) : std::nullopt;
    std::vector<std::pair<int, Cells>> found;
    for (const int cell : rules_->argumentCells(condition)) {
        const CellDomain& domain = domains[cell];
        std::vector<Cell> values = domain.valuesIfAtMost(isThorough ? kMostScanned : kMostChoices);
        if (std::ranges::binary_search(machine.tokenArguments(input_), cell)) {
            values = rules_->timeAndTokens().tokens(variablesIn(executor));
        } else if (domain.kind == CellDomain::Kind::String) {
            std::vector<std::string> texts{"b"};
            executor.present(input_, arguments);
            for (const Value& side : executor.sides(condition)) {
                addTexts(machine, side, texts);
                addTextsAround(machine, side, texts);
            }
            addTextsFor(executor, condition, texts);
            for (const std::string& text : texts) {
                Cells changed = withString(machine, domains, arguments, cell, text);
                if (domain.isFreeString() || domain.clamp(changed.cells[cell]) == changed.cells[cell]) {
                    found.emplace_back(cell, std::move(changed));
                }
            }
        } else if (values.empty()) {
            const auto gapAt = [&](Cell value) {
                executor.present(input_, withCell(machine, domains, arguments, cell, value));
                return executor.gap(condition);
            };
            const std::optional<double> root =
                gap ? rootNear(domain, arguments.cells[cell], *gap, gapAt) : std::nullopt;
            addAround(domain, root.value_or(domain.number(arguments.cells[cell])), 1, values);
            if (root) {
                addPeriods(machine.model(), condition, domain, *root, values);
            }
            if (condition.kind == Expr::Kind::Call && domain.kind == CellDomain::Kind::Int) {
                addItems(executor, condition, domain, values);
            }
            if (isThorough && gap && domain.kind == CellDomain::Kind::Int) {
                executor.present(input_, arguments);
                addForSums(executor.sides(condition), domain, arguments.cells[cell], values);
            }
        }
        for (const Cell value : values) {
            found.emplace_back(cell, withCell(machine, domains, arguments, cell, value));
        }
    }
    return found;
}

// A condition is made true even if that breaks another, which is how two that share a parameter get solved in turn.
std::optional<Cells> ArgumentFinder::repair(Executor& executor, Cells arguments, bool isThorough) {
    const std::vector<CellDomain>& domains = rules_->space(input_).domains;
    std::vector<Cells> visited;
    for (int round = 0; round < kRepairRounds + 2 * std::ssize(required_); ++round) {
        if (cost(executor, arguments) == 0) {
            return arguments;
        }
        const RequiredCondition& broken = *std::ranges::find_if(
            required_, [&](const RequiredCondition& d) { return executor.distance(*d.condition, d.wanted) > 0; });
        const RequiredCondition failure = firstFailure(executor, *broken.condition, broken.wanted);
        visited.push_back(arguments);
        const double before = executor.distance(*failure.condition, failure.wanted);
        std::tuple best(before, 0.0, 0.0);
        for (auto& [cell, proposal] : proposals(executor, *failure.condition, visited.back(), isThorough)) {
            const double total = cost(executor, proposal);
            const std::tuple rank(executor.distance(*failure.condition, failure.wanted), total,
                                  domains[cell].readabilityCost(proposal.cells[cell]));
            if (rank < best && std::ranges::find(visited, proposal) == visited.end()) {
                best = rank;
                arguments = std::move(proposal);
            }
        }
        if (arguments == visited.back()) {
            break;
        }
    }
    return std::nullopt;
}

std::optional<Cells> ArgumentFinder::find(Executor& executor, ReachTarget reachTarget, int input) {
    input_ = input;
    if (!gatherRequiredConditions(executor.machine(), reachTarget) ||
        !std::ranges::all_of(
            required_, [&](const RequiredCondition& d) { return isPossible(executor, *d.condition, d.wanted); })) {
        return std::nullopt;
    }
    if (std::optional<Cells> arguments = repair(executor, rules_->space(input).plainest)) {
        return arguments;
    }
    SolverUse& use = solverUses_[reachTarget];
    if (std::optional<Cells> arguments = use.last ? repair(executor, *use.last) : std::nullopt) {
        return arguments;
    }
    // Trying each value costs about as much as a call of the solver, and so shares its budget.
    if (std::optional<Cells> arguments =
            maySolve(use) ? repair(executor, rules_->space(input).plainest, true) : std::nullopt) {
        ++use.calls;
        return use.last = std::move(arguments);
    }
    Configuration here;
    executor.save(here);
    return solve(here, reachTarget);
}

std::optional<Cells> ArgumentFinder::findFaultless(Executor& executor, ReachTarget reachTarget, int input) {
    Configuration here;
    executor.save(here);
    if (const std::optional<Cells>& last = solverUses_[reachTarget].last) {
        ++trials_;
        if (WatchRecorder watcher;
            executor.send(input, *last, &watcher) &&
            std::ranges::count(reachTarget.kind == ReachTarget::Kind::Watch ? watcher.held : executor.fired(),
                               reachTarget.index) > 0) {
            return last;
        }
    }
    return solve(here, reachTarget);
}

// A guard that only the solver can meet must not cost a call in every configuration.
bool ArgumentFinder::maySolve(const SolverUse& use) {
    return use.calls < budgets::kSolverCallsForArguments && use.failures < budgets::kSolverFailuresForArguments;
}

std::optional<Cells> ArgumentFinder::solve(const Configuration& from, ReachTarget reachTarget) {
    SolverUse& use = solverUses_[reachTarget];
    if (!maySolve(use)) {
        return std::nullopt;
    }
    ++trials_;
    ++use.calls;
    std::optional<Cells> solved = rules_->solve(from, reachTarget, stop_);
    use.failures = solved ? 0 : use.failures + 1;
    use.last = solved ? solved : use.last;
    return solved;
}

std::vector<Cells> ArgumentFinder::variants(Executor& executor, int transition, const Cells& base,
                                            const std::function<bool(const Cells&)>& fire) {
    const Machine& machine = executor.machine();
    const MoveRules::Influence& influence = rules_->influence(transition);
    const std::vector<CellDomain>& domains = rules_->space(machine.model().transitions[transition].input).domains;
    std::vector<Cells> found;
    if (influence.cells.empty() || !fire(base)) {
        return found;
    }
    std::vector<std::optional<double>> gaps;
    std::vector<std::string> texts;
    for (const Expr* condition : influence.conditions) {
        gaps.push_back(comparesNumbers(*condition) ? executor.gap(*condition) : std::nullopt);
        for (const Value& side : gaps.back() ? Value::List() : executor.sides(*condition)) {
            addTexts(machine, side, texts);
        }
        if (std::ranges::any_of(domains, &CellDomain::isFreeString)) {
            addTextsFor(executor, *condition, texts);
        }
    }
    for (const int cell : influence.cells) {
        const CellDomain& domain = domains[cell];
        std::vector<Cell> values = domain.choices.empty() ? std::vector<Cell>() : domain.valuesIfAtMost(kMostChoices);
        for (const std::string& text : domain.isFreeString() ? texts : std::vector<std::string>()) {
            found.push_back(withString(machine, domains, base, cell, text));
        }
        if (values.empty() && domain.isNumber()) {
            for (std::size_t i = 0; i < gaps.size(); ++i) {
                const auto gapAt = [&](Cell value) {
                    return fire(withCell(machine, domains, base, cell, value)) ? executor.gap(*influence.conditions[i])
                                                                               : std::nullopt;
                };
                // Two above, since what is counted down is often needed more than once.
                if (const auto root = gaps[i] ? rootNear(domain, base.cells[cell], *gaps[i], gapAt) : std::nullopt) {
                    addAround(domain, *root, 2, values);
                }
            }
            for (const double constant : influence.comparedConstants) {
                values.push_back(domain.nearest(constant + 1));
            }
            if (influence.weighed) {
                values.push_back(domain.nearest(1000));
            }
            if (std::ranges::binary_search(influence.selectors, cell)) {
                const auto fits = [&](Cell value) { return fire(withCell(machine, domains, base, cell, value)); };
                addNeighbours(domain, base.cells[cell], fits, values);
            }
            std::ranges::stable_sort(values, {}, [&](Cell value) { return domain.readabilityCost(value); });
        }
        for (const Cell value : values) {
            if (value != base.cells[cell]) {
                found.push_back(withCell(machine, domains, base, cell, value));
            }
        }
    }
    return found;
}

} // namespace pathfront::inline explore
