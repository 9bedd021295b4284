#include "core/generate/mutants/lockstep.h"

#include "core/analysis/solver/cell_types.h"
#include "core/generate/mutants/undrawn_inputs.h"
#include "core/model/placeholders.h"

#include <algorithm>
#include <utility>

namespace pathfront::inline generate {
namespace {

bool passesFor(const Value& actual, const Value& expected);

bool allPassFor(const Value::List& actual, const Value::List& expected) {
    return std::ranges::equal(actual, expected, passesFor);
}

// A mutant's `_` may happen to be the right value, but not a token that it has not got.
bool passesFor(const Value& actual, const Value& expected) {
    if (actual == expected || isUnchecked(expected) || (isUnchecked(actual) && tokenOf(expected).value_or(0) <= 0)) {
        return true;
    }
    if (actual.as<Value::List>() != nullptr && expected.as<Value::List>() != nullptr) {
        return allPassFor(*actual.as<Value::List>(), *expected.as<Value::List>());
    }
    return actual.as<Value::Record>() != nullptr && expected.as<Value::Record>() != nullptr &&
           std::ranges::equal(*actual.as<Value::Record>(), *expected.as<Value::Record>(), passesFor, &NamedValue::value,
                              &NamedValue::value);
}

} // namespace

Lockstep::Lockstep(const MutantSchema& schema, std::stop_token stop)
    : schema_(schema), stop_(std::move(stop)), executor_(schema.machine()),
      branching_(schema.real()->model().choices.empty() ? nullptr
                                                        : std::make_shared<BranchingExecutor>(schema.real())) {
    const bool checksAll = schema.machine()->program().partlyUnchecked.empty();
    for (const Signal& output : schema.machine()->model().outputs) {
        isPlain_.push_back(checksAll && !branching_);
        for (const Leaf& leaf : leavesOf(output.parameters)) {
            isPlain_.back() = isPlain_.back() && leaf.type->kind != Type::Kind::String;
        }
    }
}

bool Lockstep::passFor(const Outputs& actual, const Outputs& expected) {
    const auto passes = [](const Emission& given, const Emission& wanted) {
        return given.isExpected || (given.output == wanted.output && allPassFor(given.arguments, wanted.arguments));
    };
    if (actual.size() != expected.size()) {
        return false;
    }
    for (auto wanted = expected.begin(); wanted != expected.end();) {
        const auto end = std::find_if(wanted + 1, expected.end(), [&](const Emission& next) {
            return next.group == 0 || next.group != wanted->group;
        });
        const auto given = std::span(actual).subspan(wanted - expected.begin(), end - wanted);
        // `_` makes this no equivalence, so each is counted among those that could stand for it.
        const auto isCovered = [&](const Emission& each) {
            return std::ranges::count_if(given, [&](const Emission& other) { return passes(other, each); }) >=
                   std::count_if(wanted, end, [&](const Emission& other) {
                       return other.output == each.output && other.arguments == each.arguments;
                   });
        };
        if (given.size() == 1 ? !passes(given.front(), *wanted) : !std::all_of(wanted, end, isCovered)) {
            return false;
        }
        wanted = end;
    }
    return true;
}

void Lockstep::findOtherReplies(Position& position, const Stimulus* real) {
    const std::vector<Signal>& outputs = schema_.real()->model().outputs;
    std::vector<Output> planned;
    planned.reserve(expected_.size());
    for (const Emission& each : expected_) {
        planned.push_back({outputs[each.output].name, each.arguments});
    }
    allowed_.clear();
    StepWays next = branching_->follow(position.possible, real, planned);
    position.isUnjudged = position.isUnjudged || next.isOpenInSilence();
    for (StepWay& way : next.ways) {
        Outputs& reply = allowed_.emplace_back(Outputs(), std::move(way.after.configuration.place)).first;
        for (Output& each : way.step.outputs) {
            reply.push_back({indexOf(outputs, each.name).value(), std::move(each.arguments), each.group});
        }
        evaluations_ += 2 * costOfStep(executor_);
    }
}

void Lockstep::beforeReacting(Executor& executor, int input) {
    if (leading_) {
        schema_.forEachAt({executor.state(), input}, [&](int mutant) {
            if ((*seen_)[mutant] != Exposure::Outputs) {
                reached_.push_back(mutant);
            }
        });
    }
}

// Most outputs of most mutants are the model's, and making values of their cells would be most of the work.
void Lockstep::emitted(const Executor& executor, int output) {
    const std::vector<Field>& parameters = executor.machine().model().outputs[output].parameters;
    const std::size_t place = outputs_.size();
    bool matches = !leading_ && isPlain_[output] && place < expected_.size() && expected_[place].output == output &&
                   expected_[place].group == 0 && cellsMatched_ <= expectedCells_.size();
    for (int i = 0; i < std::ssize(parameters) && (leading_ || matches); ++i) {
        const std::span cells(executor.emittedCells(i), parameters[i].type->cells);
        if (leading_) {
            expectedCells_.insert(expectedCells_.end(), cells.begin(), cells.end());
        } else {
            matches = std::ranges::equal(cells, std::span(expectedCells_).subspan(cellsMatched_, cells.size()));
            cellsMatched_ += cells.size();
        }
    }
    if (matches) {
        outputs_.push_back({.output = output, .isExpected = true});
        return;
    }
    cellsMatched_ = expectedCells_.size() + 1;
    outputs_.push_back({output, executor.emittedArguments(), executor.emittedGroup()});
}

bool Lockstep::send(const Configuration& from, Cell selector, const Stimulus& stimulus) {

    leading_ = selector == 0;
    outputs_.clear();
    expectedCells_.resize(leading_ ? 0 : expectedCells_.size());
    cellsMatched_ = 0;
    after_ = from;
    after_.variables.cells[schema_.selectorCell()] = selector;
    executor_.load(after_);
    const bool done = executor_.send(stimulus.input, stimulus.arguments, this);
    evaluations_ += costOfStep(executor_);
    executor_.save(after_);
    return done;
}

bool Lockstep::hasRejoined(const Configuration& model) const {
    return after_.place == model.place && after_.variables.strings == model.variables.strings &&
           std::ranges::all_of(schema_.observedCells(),
                               [&](int cell) { return after_.variables.cells[cell] == model.variables.cells[cell]; });
}

void Lockstep::follow(int mutant, const Configuration& from, const Stimulus& stimulus, Position& position) {
    const bool done = send(from, mutant + 1, stimulus);
    if (!done && !isCrash(executor_.fault().kind)) {
        position.diverged.emplace_back(mutant, std::nullopt);
        return;
    }
    const bool passes = done && passFor(outputs_, expected_);
    bool isAllowed = false;
    bool isInAllowedPlace = after_.place == position.model.place;
    for (const auto& [reply, place] : allowed_) {
        if (done && passFor(outputs_, reply)) {
            isAllowed = true;
            isInAllowedPlace = isInAllowedPlace || place == after_.place;
        }
    }
    // A right system might go this way too, so the rest of the test counts for nothing against the mutant.
    if (position.isUnjudged || (isAllowed && !passes)) {
        position.diverged.emplace_back(mutant, std::nullopt);
        return;
    }
    const Exposure now = !passes ? Exposure::Outputs : isInAllowedPlace ? Exposure::None : Exposure::State;
    if (Exposure& seen = (*seen_)[mutant]; now > seen) {
        catches_.push_back({mutant, position.inputs, now, std::exchange(seen, now)});
    }
    if (now != Exposure::Outputs && !hasRejoined(position.model)) {
        position.diverged.emplace_back(mutant, after_);
    }
}

// `real` is the stimulus in the real machine's terms, or null at the start.
bool Lockstep::step(Position& position, const Stimulus& stimulus, const Stimulus* real) {
    reached_.clear();
    if (!send(position.model, 0, stimulus)) {
        return false;
    }
    if (!executor_.wasAllowed(stimulus.input, stimulus.arguments)) {
        ++position.inputs; // the test will not have it, so no mutant gets it
        return true;
    }
    position.undrawn += sentUndrawn(*schema_.real(), executor_, stimulus.input) ? 1 : 0;
    std::swap(before_, position.model);
    std::swap(position.model, after_);
    std::swap(expected_, outputs_);
    if (branching_) {
        findOtherReplies(position, real);
    }
    ++position.inputs;

    auto diverged = std::exchange(position.diverged, {});
    std::ranges::transform(diverged, std::back_inserter(reached_), [](const auto& each) { return each.first; });
    std::ranges::sort(reached_);
    reached_.erase(std::unique(reached_.begin(), reached_.end()), reached_.end());
    auto stray = diverged.begin();
    for (const int mutant : reached_) {
        if (stray == diverged.end() || stray->first != mutant) {
            follow(mutant, before_, stimulus, position);
            continue;
        }
        if (const std::optional<Configuration>& from = (stray++)->second; !from) {
            position.diverged.emplace_back(mutant, std::nullopt);
        } else if ((*seen_)[mutant] != Exposure::Outputs) {
            follow(mutant, *from, stimulus, position);
        }
    }
    return true;
}

std::vector<Kill> Lockstep::run(Position& position, std::span<const Stimulus> inputs, std::vector<Exposure>& seen) {
    seen_ = &seen;
    bool running = position.inputs >= 0 || step(position, {schema_.boot(), {}}, nullptr);
    for (auto next = inputs.begin(); running && next != inputs.end() && !stop_.stop_requested(); ++next) {
        const Machine& real = *schema_.real();
        running = real.stringArguments(next->input).empty()
                      ? step(position, *next, &*next)
                      : step(position, translate(real, *schema_.machine(), {*next}).front(), &*next);
    }
    std::for_each(catches_.rbegin(), catches_.rend(), [&](const Kill& each) { seen[each.mutant] = each.before; });
    return std::exchange(catches_, {});
}

std::vector<Kill> Lockstep::run(std::span<const Stimulus> test, std::vector<Exposure>& seen) {
    Position position = origin();
    return run(position, test, seen);
}

} // namespace pathfront::inline generate
