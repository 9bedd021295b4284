#include "core/generate/mutants/random_walker.h"

#include "core/engine/encoding.h"
#include "core/generate/mutants/undrawn_inputs.h"
#include "core/model/margin.h"
#include "core/model/traversal.h"

#include <array>
#include <cmath>
#include <set>

namespace pathfront::inline generate {
namespace {

std::vector<double> constantsInGuards(const Model& model) {
    std::set<double> numbers = {0};
    const auto note = [&](const Expr& node) {
        if (const Value* value = node.type->isNumber() ? fixedValue(model, node) : nullptr) {
            const auto* real = value->as<double>();
            numbers.insert(real != nullptr ? *real : static_cast<double>(*value->as<std::int64_t>()));
        }
    };
    for (const Transition& transition : model.transitions) {
        if (transition.guard) {
            forEachNode(*transition.guard, note);
        }
    }
    std::ranges::for_each(model.functions, [&](const Function& function) { forEachNode(function.body, note); });
    return {numbers.begin(), numbers.end()};
}

template <typename Items>
const auto& anyOf(const Items& items, Random& random) {
    return items[random.below(static_cast<int>(items.size()))];
}

} // namespace

std::stop_token withoutSolver() {
    const std::stop_source source;
    source.request_stop();
    return source.get_token();
}

RandomWalker::RandomWalker(std::shared_ptr<const MoveRules> guide, std::uint64_t seed)
    : random(seed), rules_(std::move(guide)), machine_(*rules_->machine()), executor_(rules_->machine()),
      finder_(rules_, withoutSolver()), constants_(constantsInGuards(machine_.model())) {
    for (const Variable& variable : machine_.model().variables) {
        int cell = variable.offset;
        for (const Leaf& leaf : leavesOf(*variable.type, {})) {
            if (leaf.type->isNumber()) {
                numberCells_.emplace_back(cell, leaf.type->kind == Type::Kind::Real);
            }
            ++cell;
        }
    }
}

Inputs RandomWalker::walk(const Configuration& from, std::span<const Stimulus> lead, const WalkOptions& walkOptions) {
    biasSeed_ = random.next();
    bias_ = anyOf(std::array{0.0, 2.0, 6.0, 16.0}, random);
    wildness_ = anyOf(std::array{0.1, 0.5, 0.9}, random);
    unguidedShare_ = anyOf(std::array{0.0, 0.05, 0.2}, random);
    here_ = from;
    executor_.load(here_);
    Inputs inputs;
    constexpr int kMostInVain = 6;
    for (int inVain = 0; std::ssize(inputs) < walkOptions.length && inVain < kMostInVain;) {
        Stimulus stimulus = inputs.size() < lead.size() ? lead[inputs.size()] : next(walkOptions);
        executor_.load(here_);
        const bool done = executor_.send(stimulus.input, stimulus.arguments);
        inVain = done && (!executor_.fired().empty() || inputs.size() < lead.size()) ? 0 : inVain + 1;
        if (done &&
            (inputs.size() < lead.size() || (executor_.wasAllowed(stimulus.input, stimulus.arguments) &&
                                             (sendsUndrawn || !sentUndrawn(machine_, executor_, stimulus.input))))) {
            executor_.save(here_);
            inputs.push_back(std::move(stimulus));
        }
        executor_.load(here_);
    }
    return inputs;
}

Stimulus RandomWalker::next(const WalkOptions& walkOptions) {
    constexpr std::size_t kMostTries = 8;
    const Model& model = machine_.model();
    std::vector<int> refused;
    for (const bool unguided = random.chance(unguidedShare_); !unguided && refused.size() < kMostTries;) {
        const std::optional<int> transition = chooseTransition(walkOptions, refused);
        if (!transition) {
            break;
        }
        const int input = model.transitions[*transition].input;
        if (std::optional<Cells> arguments = argumentsFor(*transition)) {
            return {input, std::move(*arguments)};
        }
        if (random.chance(0.2)) { // where the model refuses, a mutant may not
            return {input, varied(input, rules_->space(input).plainest)};
        }
        refused.push_back(*transition);
    }
    const int input = !walkOptions.inputs.empty() && random.chance(0.8)
                          ? anyOf(walkOptions.inputs, random)
                          : random.below(static_cast<int>(model.inputs.size()));
    return {input, varied(input, rules_->space(input).plainest)};
}

std::optional<int> RandomWalker::chooseTransition(const WalkOptions& walkOptions, std::span<const int> refused) {
    const std::vector<Transition>& transitions = machine_.model().transitions;
    const int home = walkOptions.favourite < 0 ? -1 : transitions[walkOptions.favourite].source;
    const auto biasFor = [&](int key) { return Random(Random::derive(biasSeed_, key)).unit(); };
    const std::vector<int> active =
        machine_.model().isChart() ? machine_.activeStates(here_.place) : std::vector<int>();
    const auto isSourceActive = [&](const Transition& transition) {
        return active.empty() || transition.hidden || std::ranges::binary_search(active, transition.written().source);
    };
    std::optional<int> chosen;
    double total = 0;
    for (const int index : machine_.leaving(here_.state())) {
        const Transition& transition = transitions[index];
        if (transition.input != kNoInput && isSourceActive(transition) &&
            std::ranges::find(refused, index) == refused.end()) {
            const double own = index == walkOptions.favourite ? 1 : biasFor(index);
            const double weight =
                std::exp2(bias_ * (own + (transition.target == home ? 1 : biasFor(~transition.target))));
            total += weight;
            chosen = random.unit() * total <= weight ? index : chosen;
        }
    }
    return chosen;
}

std::optional<Cells> RandomWalker::argumentsFor(int transition) {
    constexpr double kBoundaryShare = 0.3;
    constexpr int kTries = 4;
    const Model& model = machine_.model();
    const int input = model.transitions[transition].input;
    if (std::optional<Cells> wait = waitToADeadline(input)) {
        return wait;
    }
    if (const std::vector<int>& watches = machine_.watchesAt(here_.state());
        !watches.empty() && random.chance(kBoundaryShare)) {
        const int watch = anyOf(watches, random);
        if (model.watches[watch].input == input) {
            return finder_.find(executor_, {ReachTarget::Kind::Watch, watch}, input);
        }
    }
    std::optional<Cells> arguments = finder_.find(executor_, {ReachTarget::Kind::Transition, transition}, input);
    if (!arguments || arguments->cells.empty() || !random.chance(wildness_)) {
        return arguments;
    }
    const auto fires = [&](const Cells& other) {
        executor_.load(here_);
        return executor_.send(input, other) && executor_.firedOnInput(transition);
    };
    if (random.chance(kBoundaryShare)) {
        const std::vector<Cells> variants = finder_.variants(executor_, transition, *arguments, fires);
        if (!variants.empty()) {
            return anyOf(variants, random);
        }
    }
    for (int i = 0; i < kTries; ++i) {
        if (Cells other = varied(input, *arguments); fires(other)) {
            return other;
        }
    }
    return arguments;
}

// Where deadlines are worked out as the model runs, no fixed list of waits lands on them.
std::optional<Cells> RandomWalker::waitToADeadline(int input) {
    const Model& model = machine_.model();
    const auto isWorkedOut = [](const Timer& timer) { return timer.transition >= 0; };
    if (input != model.wait ||
        (!model.now && marginOf(model) == 0 && std::ranges::none_of(model.timers, isWorkedOut))) {
        return std::nullopt;
    }
    const std::vector<Cells> waits = rules_->timeAndTokens().waitArguments(here_.state(), here_.variables);
    return waits.empty() || (marginOf(model) == 0 && random.chance(0.1)) ? std::nullopt
                                                                         : std::optional(anyOf(waits, random));
}

Cells RandomWalker::varied(int input, const Cells& arguments) {
    if (std::optional<Cells> wait = waitToADeadline(input)) {
        return std::move(*wait);
    }
    const std::vector<CellDomain>& domains = rules_->space(input).domains;
    Cells changed = arguments;
    if (random.chance(0.1)) {
        drawCells(machine_, domains, changed, random);
        return changed;
    }
    for (int cell = 0; cell < std::ssize(domains); ++cell) {
        if (!domains[cell].isFreeString() && (domains.size() == 1 || random.chance(0.6))) {
            changed.cells[cell] = valueFor(domains[cell]);
        } else if (const auto text = domains[cell].isFreeString() ? heldText() : std::nullopt) {
            changed = withString(machine_, domains, std::move(changed), cell, *text);
        }
    }
    return changed;
}

Cell RandomWalker::valueFor(const CellDomain& domain) {
    constexpr int kSmall = 10;
    if (!domain.isNumber()) {
        return domain.draw(random);
    }
    switch (random.below(8)) {
    case 0: return domain.draw(random);
    case 1: return random.chance(0.5) ? domain.low : domain.high;
    case 2:
    case 3: return domain.nearest(random.below(kSmall));
    case 4: return domain.nearest(landmark() + (random.chance(0.5) ? landmark() : -landmark()) + random.below(3) - 1);
    default: return domain.nearest(landmark() + random.below(3) - 1);
    }
}

// Half of the time: what a variable holds now, or held at the start.
std::optional<std::string> RandomWalker::heldText() {
    if (machine_.stringVariables().empty() || random.chance(0.5)) {
        return std::nullopt;
    }
    const Cells& variables = (random.chance(0.75) ? here_ : machine_.initial()).variables;
    const Cell handle = variables.cells[anyOf(machine_.stringVariables(), random)];
    const std::string& text = handle < 0 ? variables.strings[~handle] : machine_.program().literals.texts()[handle];
    return machine_.admitsString(text) ? std::optional(text) : std::nullopt;
}

// A constant of a guard, or what a variable holds now.
double RandomWalker::landmark() {
    if (numberCells_.empty() || random.chance(0.5)) {
        return anyOf(constants_, random);
    }
    const auto [cell, real] = anyOf(numberCells_, random);
    return real ? realOf(here_.variables.cells[cell]) : static_cast<double>(here_.variables.cells[cell]);
}

} // namespace pathfront::inline generate
