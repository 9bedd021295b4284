#include "core/explore/descent/descent_steps.h"

#include "core/explore/reach_target_set.h"

#include <algorithm>
#include <bit>
#include <set>

namespace pathfront::inline explore {
namespace {

constexpr std::size_t kMostListedValues = 256;
constexpr std::size_t kMostAimedArguments = 600;

/// The values that would mend a mismatch if they were stored, added or used as the index of an element or a bit.
std::vector<Cell> valuesToAim(const CellDomain& domain, Cell base, const GuardDistance::Hints& hints) {
    std::vector<Cell> values = domain.valuesIfAtMost(kMostListedValues);
    if (!values.empty() || !domain.isNumber()) {
        return values;
    }
    std::set<Cell> aimed{base, domain.low, domain.high};
    for (const auto [place, left, right] : hints.numbers) {
        const double gap = static_cast<double>(right) - static_cast<double>(left);
        const int bit = std::countr_zero(static_cast<std::uint64_t>(left ^ right));
        for (const double number : {gap, -gap, static_cast<double>(place), static_cast<double>(bit)}) {
            aimed.insert(domain.nearest(number));
        }
        if (domain.kind == CellDomain::Kind::Int) {
            aimed.insert({domain.clamp(right), domain.clamp(left ^ right)});
        }
    }
    values.assign(aimed.begin(), aimed.end());
    std::ranges::stable_sort(values, {}, [&](Cell value) { return domain.readabilityCost(value); });
    return values;
}

} // namespace

std::unique_ptr<GuardDistance> guardDistanceOf(const MoveRules& rules, ReachTarget reachTarget) {
    constexpr std::size_t kMostRivals = 16;
    const Model& model = rules.machine()->model();
    std::vector<std::pair<const Expr*, bool>> conditions;
    if (reachTarget.kind == ReachTarget::Kind::Watch) {
        const Watch& watch = model.watches[reachTarget.index];
        conditions.emplace_back(&watch.condition, true);
        return std::make_unique<GuardDistance>(rules, watch.input, conditions);
    }
    const Transition& transition = model.transitions[rules.machine()->asTried(reachTarget.index)];
    // Its clock is set by waiting, and a time-out's own guard comes second.
    if (const Expr* guard = transition.guard ? &*transition.guard : nullptr; guard != nullptr && !transition.fromRest) {
        conditions.emplace_back(guard, true);
    } else if (guard != nullptr && transition.written().guard) {
        conditions.emplace_back(&guard->operands[1], true);
    }
    for (const int rival : rules.rivals(reachTarget.index)) {
        if (const Transition& other = model.transitions[rival];
            other.guard && !other.fromRest && conditions.size() <= kMostRivals) {
            conditions.emplace_back(&*other.guard, false);
        }
    }
    return std::make_unique<GuardDistance>(rules, transition.input, conditions);
}

DescentSteps::DescentSteps(const std::shared_ptr<const MoveRules>& rules, std::span<const ReachTarget> reachTargets,
                           const Slice& slice, const std::stop_token& stop)
    : rules_(*rules), machine_(*rules->machine()), reachTargets_(reachTargets), slice_(slice),
      executor_(rules->machine()), finder_(rules, stop) {}

Inputs DescentSteps::from(const Configuration& here, const GuardDistance::Hints& hints) {
    const Model& model = machine_.model();
    Inputs all;
    executor_.load(here);
    for (const MoveRules::Reaction& reaction : rules_.reactions(here.state())) {
        if (slice_.transitions[reaction.transitions.front()] && reaction.mayHappen(here.variables.cells.data())) {
            addAll(reaction, here, hints, all);
        }
    }
    for (const ReachTarget reachTarget : reachTargets_) {
        if (reachTarget.kind == ReachTarget::Kind::Watch && stateOf(model, reachTarget) == here.state()) {
            const int input = model.watches[reachTarget.index].input;
            if (const auto found = input != kNoInput ? finder_.find(executor_, reachTarget, input) : std::nullopt) {
                all.insert(all.begin(), {input, *found});
            }
        }
    }
    return all;
}

void DescentSteps::addAll(const MoveRules::Reaction& reaction, const Configuration& here,
                          const GuardDistance::Hints& hints, Inputs& all) {
    const int input = reaction.input;
    if (input == machine_.model().wait) {
        for (Cells& arguments : rules_.timeAndTokens().waitArguments(here.state(), here.variables, true)) {
            all.push_back({input, std::move(arguments)});
        }
        return;
    }
    for (const Cells& arguments : rules_.space(input).all) {
        add(input, arguments, here.variables, all);
    }
    for (const int index : rules_.space(input).all.empty() ? std::span(reaction.transitions) : std::span<const int>()) {
        if (const auto base = finder_.find(executor_, {ReachTarget::Kind::Transition, index}, input)) {
            for (const Cells& arguments : aimed(index, *base, hints)) {
                add(input, arguments, here.variables, all);
            }
        }
    }
}

void DescentSteps::add(int input, const Cells& arguments, const Cells& variables, Inputs& all) const {
    all.push_back({input, arguments});
    for (const int cell : machine_.tokenArguments(input)) {
        for (const Cell token : rules_.timeAndTokens().tokens(variables)) {
            all.emplace_back(input, arguments).arguments.cells[cell] = token;
        }
    }
}

// The first cells are varied together, since an index and a value help only at once.
std::vector<Cells> DescentSteps::aimed(int transition, const Cells& base, const GuardDistance::Hints& hints) const {
    const int input = machine_.model().transitions[transition].input;
    const std::vector<CellDomain>& domains = rules_.space(input).domains;
    const GuardBounds& bounds = machine_.boundsOf(transition);
    std::vector<Cells> all{base};
    for (const int cell : rules_.influence(transition).cells) {
        if (std::ranges::binary_search(machine_.tokenArguments(input), cell)) {
            continue;
        }
        CellDomain domain = domains[cell];
        if (const CellBound* bound = bounds.on(machine_.model().variableCells + cell);
            bound != nullptr && domain.kind == CellDomain::Kind::Int && domain.choices.empty()) {
            domain = {.low = domain.clamp(bound->low), .high = domain.clamp(bound->high)};
        }
        const std::vector<Cell> values = valuesToAim(domain, base.cells[cell], hints);
        const std::size_t varied = all.size() * (values.size() + 1) <= kMostAimedArguments ? all.size() : 1;
        for (std::size_t i = 0; i < varied; ++i) {
            for (const Cell value : values) {
                if (value != base.cells[cell]) {
                    all.push_back(withCell(machine_, domains, all[i], cell, value));
                }
            }
            for (const std::string& text : hints.texts) {
                if (domain.isFreeString() && machine_.admitsString(text)) {
                    all.push_back(withString(machine_, domains, all[i], cell, text));
                }
            }
        }
    }
    return all;
}

} // namespace pathfront::inline explore
