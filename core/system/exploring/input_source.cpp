#include "core/system/exploring/input_source.h"

#include "core/engine/encoding.h"
#include "core/engine/stimuli.h"
#include "core/model/input_error.h"
#include "core/model/placeholders.h"
#include "core/model/traversal.h"

namespace pathfront::inline system {
namespace {

/// -1, 0 or 1, and most often 0.
int smallShift(Random& random) {
    return random.below(2) - random.below(2);
}

template <typename List>
const auto& anyOf(const List& list, Random& random) {
    return list[random.below(static_cast<int>(list.size()))];
}

} // namespace

InputSource::InputSource(std::shared_ptr<const MoveRules> rules, std::vector<Cell> durations, Cell longestWait,
                         Random& random)
    : rules_(std::move(rules)), machine_(*rules_->machine()), durations_(std::move(durations)),
      longestWait_(longestWait), random_(random), kept_(machine_.model().inputs.size()) {
    constexpr std::size_t kMostCopies = 4;
    const Model& model = machine_.model();
    for (int state = 0; state < std::ssize(model.states); ++state) {
        std::vector<int>& deck = decks_.emplace_back();
        for (const MoveRules::Reaction& reaction : rules_->reactions(state)) {
            const std::size_t copies = hasOneForm(reaction.input) ? 1 : reaction.transitions.size() + 1;
            deck.insert(deck.end(), std::min(copies, kMostCopies), reaction.input);
        }
        if (model.wait && std::ranges::count(deck, *model.wait) == 0) {
            deck.push_back(*model.wait);
        }
    }
    for (const Transition& transition : model.written().transitions) {
        if (transition.guard) {
            noteConstants(*transition.guard);
        }
        forEachStatement(transition.action, [this](const Statement& statement) {
            std::ranges::for_each(statement.operands, [this](const Expr& operand) { noteConstants(operand); });
        });
    }
    std::ranges::for_each(model.functions, [this](const Function& function) { noteConstants(function.body); });
    std::ranges::sort(constants_);
    constants_.erase(std::ranges::unique(constants_).begin(), constants_.end());
    for (const Variable& variable : model.variables) {
        for (int cell = variable.offset; const Leaf& leaf : leavesOf(*variable.type, {})) {
            if (leaf.type->isToken()) {
                tokenCells_.push_back(cell);
            } else if (leaf.type->isNumber() && !variable.hidden) {
                numberCells_.emplace_back(cell, leaf.type->kind == Type::Kind::Real);
            }
            ++cell;
        }
    }
}

void InputSource::noteConstants(const Expr& expr) {
    forEachNode(expr, [this](const Expr& node) {
        if (const Value* value = fixedValue(machine_.model(), node); value != nullptr && node.type->isNumber()) {
            const auto* whole = value->as<std::int64_t>();
            constants_.push_back(whole != nullptr ? static_cast<double>(*whole) : *value->as<double>());
        }
    });
}

void InputSource::beginWalk(bool isNarrow) {
    habits_ = isNarrow ? random_.next() | 1U : 0;
}

bool InputSource::isLeftOut(int input) const {
    return habits_ != 0 && hashed(habits_, input) % 3 == 0;
}

Cell InputSource::waitAt(const Situation& at) {
    constexpr Cell kUsualWait = 1000;
    const Cell longest = durations_.empty() ? kUsualWait : durations_.back();
    if (!at.waits.empty() && random_.chance(0.6)) {
        return anyOf(at.waits, random_);
    }
    // The system may have a deadline running that the model has dropped.
    const Cell duration = durations_.empty() ? longest : anyOf(durations_, random_);
    switch (random_.below(4)) {
    case 0: return duration;
    case 1: return random_.between(1, duration);
    case 2: return at.waits.empty() ? duration - 1 : std::ranges::max(at.waits) + duration;
    default: return longest + random_.between(1, longest);
    }
}

Cell InputSource::tokenAt(const Situation& at) {
    const std::vector<Cell>& cells = at.position.variables.cells;
    const Cell issued = machine_.tokensIssued(cells.data());
    const double choice = random_.unit();
    if (choice < 0.6 && !tokenCells_.empty()) {
        for (std::size_t tries = 0; tries < 2 * tokenCells_.size(); ++tries) {
            if (const Cell held = cells[anyOf(tokenCells_, random_)]; held > kNeverIssued) {
                return held;
            }
        }
    }
    return choice < 0.8    ? std::max<Cell>(issued - random_.below(3), kNeverIssued)
           : choice < 0.92 ? random_.between(kNeverIssued, issued)
                           : kNeverIssued;
}

Cell InputSource::numberFor(const Situation& at, const CellDomain& domain, std::uint64_t habit) {
    constexpr int kWays = 8;
    const auto near = [&](double number) { return domain.nearest(number + smallShift(random_)); };
    const auto isInside = [&](double number) {
        return number >= domain.number(domain.low) - 1 && number <= domain.number(domain.high) + 1;
    };
    switch (habit != 0 && random_.chance(0.8) ? static_cast<int>(habit % kWays) : random_.below(kWays)) {
    case 0: return domain.low;
    case 1: return domain.high;
    case 2: return domain.nearest(random_.below(4));
    case 3:
    case 4:
        if (const double constant = constants_.empty() ? 0 : anyOf(constants_, random_); isInside(constant)) {
            return near(constant);
        }
        break;
    case 5:
        if (!numberCells_.empty()) {
            const auto [cell, isReal] = anyOf(numberCells_, random_);
            const Cell held = at.position.variables.cells[cell];
            return near(isReal ? realOf(held) : static_cast<double>(held));
        }
        break;
    default: break;
    }
    return domain.draw(random_);
}

std::optional<std::string> InputSource::textAt(const Situation& at) {
    const std::vector<std::string>& literals = machine_.program().literals.texts();
    std::string text;
    if (const int way = random_.below(4); way == 0 && !machine_.stringVariables().empty()) {
        const Cell held = at.position.variables.cells[anyOf(machine_.stringVariables(), random_)];
        text = held >= 0 ? literals[held] : at.position.variables.strings[~held];
    } else if (way == 1 && !literals.empty()) {
        text = anyOf(literals, random_);
        text = random_.chance(0.7) ? text : random_.chance(0.5) ? text + 'a' : 'a' + text;
    } else if (way == 3) {
        return std::nullopt;
    } else {
        text.assign(random_.below(3), static_cast<char>('a' + random_.below(2)));
    }
    return machine_.admitsString(text) ? std::optional(std::move(text)) : std::nullopt;
}

bool InputSource::draw(const Situation& at, int input, Stimulus& stimulus) {
    const std::vector<CellDomain>& domains = rules_->space(input).domains;
    const std::vector<int>& tokens = machine_.tokenArguments(input);
    Cells& arguments = stimulus.arguments;
    stimulus.input = input;
    move_.reset();
    const bool isKept = !kept_[input].empty() && random_.chance(0.15);
    if (isKept) {
        arguments = anyOf(kept_[input], random_);
    } else {
        drawCells(machine_, domains, arguments, random_);
    }
    if (input == machine_.model().wait) {
        arguments.cells.front() = std::max<Cell>(waitAt(at), 1);
        return arguments.cells.front() <= longestWait_;
    }
    for (int cell = 0; cell < std::ssize(domains); ++cell) {
        const CellDomain& domain = domains[cell];
        const std::uint64_t habit = habits_ != 0 ? hashed(habits_, input, cell) >> 8U : 0;
        if (std::ranges::count(tokens, cell) > 0) {
            arguments.cells[cell] = tokenAt(at);
        } else if (isKept) {
            continue;
        } else if (domain.isFreeString()) {
            if (const std::optional<std::string> text = textAt(at)) {
                arguments = withString(machine_, domains, std::move(arguments), cell, *text);
            }
        } else if (domain.choices.empty()) {
            arguments.cells[cell] = numberFor(at, domain, habit);
        } else if (habit % 2 == 1 && random_.chance(0.8)) {
            arguments.cells[cell] = domain.choices[(habit / 2) % domain.choices.size()];
        }
    }
    return tidy(stimulus);
}

// The cells of a list may hold items beyond its length, or one key twice, which no value has.
bool InputSource::tidy(Stimulus& stimulus) const {
    const Signal& input = machine_.model().inputs[stimulus.input];
    try {
        if (std::ranges::any_of(input.parameters, [](const Field& field) { return holdsList(*field.type); })) {
            stimulus = makeStimulus(machine_, input.name, argumentsOf(machine_, stimulus));
        }
    } catch (const InputError&) {
        return false;
    }
    return true;
}

bool InputSource::moveToBoundary(const StepProbe& probe, Stimulus& stimulus) {
    const std::vector<CellDomain>& domains = rules_->space(stimulus.input).domains;
    if (domains.empty() || probe.comparisons().empty() || stimulus.input == machine_.model().wait) {
        return false;
    }
    const std::span<const StepProbe::Comparison> comparisons = probe.comparisons();
    const std::optional<Move> earlier = move_;
    const int cell = earlier ? earlier->cell : random_.below(static_cast<int>(domains.size()));
    const auto compared = earlier ? std::ranges::find(comparisons, earlier->site, &StepProbe::Comparison::site)
                                  : comparisons.begin() + random_.below(static_cast<int>(comparisons.size()));
    const CellDomain& domain = domains[cell];
    if (!domain.isNumber() || compared == comparisons.end() || std::abs(compared->gap) <= 1 ||
        (earlier && compared->gap == earlier->gap) ||
        std::ranges::count(machine_.tokenArguments(stimulus.input), cell) > 0) {
        return false;
    }
    Cell& value = stimulus.arguments.cells[cell];
    move_ = {cell, compared->site, domain.number(value), compared->gap};
    const double slope = earlier               ? (move_->gap - earlier->gap) / (move_->from - earlier->from)
                         : random_.chance(0.5) ? 1
                                               : -1;
    const Cell moved = domain.nearest(move_->from - move_->gap / slope + smallShift(random_));
    return std::exchange(value, moved) != moved && tidy(stimulus);
}

void InputSource::keep(const Stimulus& stimulus) {
    constexpr int kMostKept = 16;
    std::vector<Cells>& kept = kept_[stimulus.input];
    if (!hasOneForm(stimulus.input) && std::ranges::count(kept, stimulus.arguments) == 0) {
        (std::ssize(kept) < kMostKept ? kept.emplace_back() : kept[random_.below(kMostKept)]) = stimulus.arguments;
    }
}

} // namespace pathfront::inline system
