#include "core/engine/machine.h"

#include "core/engine/code_generator.h"
#include "core/engine/encoding.h"
#include "core/engine/guard_index.h"
#include "core/model/allowed_inputs.h"
#include "core/model/domain.h"
#include "core/model/string_tests.h"
#include "core/model/traversal.h"
#include <algorithm>

namespace pathfront::inline engine {
namespace {

void noteCells(const Type& wanted, const Type& type, int offset, std::vector<int>& cells) {
    for (const Leaf& leaf : leavesOf(type, {})) {
        if (leaf.type->kind == wanted.kind && leaf.type->standIn == wanted.standIn) {
            cells.push_back(offset);
        }
        ++offset;
    }
}

// As literals, the listed strings of a domain cost no more than numbers.
void addChoices(const std::vector<Field>& fields, StringPool& literals) {
    for (const Field& field : fields) {
        for (const Value& choice : field.domain.choices) {
            if (const auto* text = choice.as<std::string>()) {
                literals.add(*text);
            }
        }
    }
}

} // namespace

Machine::Machine(Model model) : model_(std::move(model)) {
    const Type& text = *basicType(Type::Kind::String);
    int parameterCells = 0;
    for (const Signal& input : model_.inputs) {
        parameterCells = std::max(parameterCells, input.cells);
        addChoices(input.parameters, program_.literals);
        std::vector<int>& stringCells = stringArguments_.emplace_back();
        std::vector<int>& tokenCells = tokenArguments_.emplace_back();
        for (const Field& parameter : input.parameters) {
            noteCells(text, *parameter.type, parameter.offset, stringCells);
            noteCells(*tokenType(), *parameter.type, parameter.offset, tokenCells);
        }
        takesTokens_ = takesTokens_ || !tokenCells.empty();
    }
    for (const TypeRef& type : model_.types) {
        addChoices(type->fields, program_.literals);
    }

    CodeGenerator generator(model_, parameterCells, program_);
    initial_.place = {model_.initial};
    initial_.place.resize(model_.places.size() + 1);
    findStandIns();
    for (const Variable& variable : model_.variables) {
        std::ranges::copy(generator.cellsOf(variable.initial, *variable.type),
                          std::back_inserter(initial_.variables.cells));
        noteCells(text, *variable.type, variable.offset, stringVariables_);
    }
    compileReactions(generator);
    compileInvariants(generator);
    compilePreconditions(generator);
    conditions_.resize(model_.conditions);
    for (int t = 0; t < std::ssize(model_.transitions); ++t) {
        if (const auto& guard = model_.transitions[t].guard) {
            generator.enter(t, model_.transitions[t].input);
            compileConditions(generator, *guard);
        }
    }
    compileWatches(generator);
    // This code never runs, but a test may then send the strings that a goal names, as it may those of a guard.
    for (const OwnGoal& goal : model_.goals) {
        if (goal.condition) {
            generator.enter(-1, kNoInput);
            generator.releaseTemporaries();
            generator.value(*goal.condition);
        }
    }
    std::ranges::copy_if(program_.literals.texts(), std::back_inserter(namedStrings_), std::not_fn(isDefaultString));
    std::ranges::sort(namedStrings_);
}

void Machine::findStandIns() {
    for (int t = 0; t < std::ssize(model_.transitions); ++t) {
        if (const Transition& transition = model_.transitions[t]; transition.isStandIn) {
            while (standIns_.size() < model_.transitions.size()) {
                standIns_.push_back(static_cast<int>(standIns_.size()));
            }
            standIns_[transition.standsFor] = t;
        }
    }
}

std::vector<int> Machine::activeStates(const Locations& place) const {
    if (!model_.isChart()) {
        return {place.front()};
    }
    std::vector<int> active;
    for (const int location : std::span(place).subspan(1)) {
        const int region = location > 0 ? model_.states[location - 1].place : -1;
        for (int state = location - 1; state != kNoState && model_.states[state].place == region;
             state = model_.states[state].parent) {
            active.push_back(state);
        }
    }
    std::ranges::sort(active);
    return active;
}

std::string Machine::stateText(const Locations& place) const {
    std::string text;
    for (const int state : activeStates(place)) {
        if (model_.states[state].children.empty()) {
            text += (text.empty() ? "" : "+") + model_.states[state].name;
        }
    }
    return text;
}

void Machine::compileReactions(CodeGenerator& generator) {
    leaving_.resize(model_.states.size());
    expected_.resize(model_.states.size());
    std::map<std::pair<int, int>, std::vector<int>> rivals;
    for (int t = 0; t < std::ssize(model_.transitions); ++t) {
        const Transition& transition = model_.transitions[t];
        leaving_[transition.source].push_back(t);
        rivals[{transition.source, transition.input}].push_back(t);
        generator.enter(t, transition.input);
        guardBounds_.push_back(transition.guard ? generator.boundsOf(*transition.guard) : GuardBounds());
    }
    reactions_.resize(std::bit_ceil(8 * rivals.size() + 1));
    for (auto& [trigger, transitions] : rivals) {
        const auto [state, input] = trigger;
        hasInputless_ = hasInputless_ || input == kNoInput;
        expected_[state] |= input == kNoInput ? 0 : std::uint64_t{1} << (input % 64U);
        const std::uint64_t key = reactionKey(state, input);
        reactions_[slotOf(key)] = {key, generator.here()};
        const auto compileAll = [&](std::span<int> some) {
            generateIndexed(generator, some, guardBounds_, [&](int t) { compileTransition(generator, t); });
        };
        const auto timed = std::ranges::find_if(transitions, [&](int t) { return model_.transitions[t].fromRest; });
        compileAll({transitions.begin(), timed});
        if (timed != transitions.end() && !model_.invariants.empty()) {
            generator.add({Opcode::Rest});
        }
        compileAll({timed, transitions.end()});
        generator.add({Opcode::Stop});
    }
}

void Machine::compileTransition(CodeGenerator& generator, int index) {
    const Transition& transition = model_.transitions[index];
    CodeGenerator::Jumps refused;
    generator.enter(index, transition.input);
    generator.releaseTemporaries();
    if (transition.guard) {
        generator.branch(*transition.guard, false, refused);
    }
    generator.add({Opcode::Fire, index, transition.target});
    generator.statements(transition.action);
    generator.add({Opcode::Stop});
    generator.land(refused);
}

void Machine::compileInvariants(CodeGenerator& generator) {
    if (model_.invariants.empty()) {
        return;
    }
    invariantsAt_ = generator.here();
    generator.enter(-1, kNoInput);
    for (const Invariant& invariant : model_.invariants) {
        CodeGenerator::Jumps holds;
        generator.releaseTemporaries();
        generator.branch(invariant.condition, true, holds);
        generator.add({Opcode::Break}, invariant.span);
        generator.land(holds);
    }
    generator.add({Opcode::Stop});
}

void Machine::compilePreconditions(CodeGenerator& generator) {
    restrictsInputs_ = pathfront::restrictsInputs(model_);
    for (int input = 0; input < std::ssize(model_.inputs); ++input) {
        const std::optional<Expr>& required = model_.inputs[input].precondition;
        if (!required) {
            continue;
        }
        const auto compileFor = [&](ElementId state) {
            if (const auto [code, isNew] = preconditions_.try_emplace({input, state}); isNew) {
                generator.enter(-1, input);
                generator.releaseTemporaries();
                code->second.entry = generator.here();
                code->second.left = generator.value(inState(model_, *required, state));
                generator.add({Opcode::Stop});
            }
        };
        compileFor(0);
        forEachNode(*required, [&](const Expr& node) {
            if (node.role == Expr::Role::Active && !model_.isChart()) {
                compileFor(model_.written().states[node.index].id);
            }
        });
    }
}

const Machine::ConditionCode* Machine::precondition(int state, int input) const {
    auto found = preconditions_.find({input, model_.states[state].id});
    found = found != preconditions_.end() ? found : preconditions_.find({input, 0});
    return found != preconditions_.end() ? &found->second : nullptr;
}

void Machine::compileWatches(CodeGenerator& generator) {
    watchesAt_.resize(model_.states.size());
    watchesByInput_.resize(model_.states.size());
    for (int w = 0; w < std::ssize(model_.watches); ++w) {
        const Watch& watch = model_.watches[w];
        watchesAt_[watch.state].push_back(w);
        generator.enter(-1, watch.input);
        compileConditions(generator, watch.condition);
        const std::vector<CellBound> bounds = generator.boundsOf(watch.condition).bounds;
        const auto single = std::ranges::find_if(bounds, [](const CellBound& b) { return b.low == b.high; });
        watchesByInput_[watch.state].push_back(
            {watch.input, w, single != bounds.end() ? std::optional(*single) : std::nullopt});
    }
    for (std::vector<IndexedWatch>& watches : watchesByInput_) {
        std::ranges::stable_sort(watches, {}, &IndexedWatch::input);
    }
}

void Machine::compileConditions(CodeGenerator& generator, const Expr& guard) {
    if (guard.isLogical()) {
        for (const Expr& operand : guard.operands) {
            compileConditions(generator, operand);
        }
        return;
    }
    ConditionCode& code = conditions_[guard.condition];
    generator.releaseTemporaries();
    code.entry = generator.here();
    const bool comparison = guard.kind == Expr::Kind::Binary || isStringTest(guard.kind);
    code.left = generator.value(comparison ? guard.operands[0] : guard);
    code.right = comparison ? generator.value(guard.operands[1]) : 0;
    generator.add({Opcode::Stop});
}

bool Machine::admitsString(const std::string& text) const {
    return isDefaultString(text) || std::ranges::binary_search(namedStrings_, text);
}

Value Machine::valueOf(const Cells& cells, int offset, const Type& type) const {
    return decode(cells.cells.data() + offset, type, [&](Cell handle) {
        return handle >= 0 ? program_.literals.texts()[handle] : cells.strings[~handle];
    });
}

Cells Machine::cellsOf(const std::vector<Field>& parameters, const Value::List& values) const {
    StringHandles strings(program_.literals);
    Cells result;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        encode(
            values[i], *parameters[i].type, [&](const std::string& text) { return strings.handle(text); },
            result.cells);
    }
    result.strings = strings.made();
    return result;
}

} // namespace pathfront::inline engine
