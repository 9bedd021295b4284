#include "core/formats/script/flat_program.h"

#include "core/engine/compile.h"
#include "core/formats/import/scanning.h"
#include "core/model/spelling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace pathfront::inline formats::importing {
namespace {

InferredType::Kind scalarNamed(std::string_view type) {
    using enum InferredType::Kind;
    static const std::map<std::string, InferredType::Kind, std::less<>> kScalars = {
        {"bool", Bool},   {"boolean", Bool}, {"int", Int},      {"integer", Int}, {"long", Int},
        {"short", Int},   {"unsigned", Int}, {"size_t", Int},   {"real", Real},   {"float", Real},
        {"double", Real}, {"str", String},   {"string", String}};
    const auto found = kScalars.find(inLowerCase(type));
    return found == kScalars.end() ? Open : found->second;
}

// The shape and domain of a type that our language accepts; Open for any other.
ScriptSymbol slotOfType(std::string_view type) {
    const std::size_t end = std::min(type.find_first_of(" ["), type.size());
    const InferredType scalar{scalarNamed(type.substr(0, end))};
    if (scalar.kind == InferredType::Kind::Open || end == type.size()) {
        return {.shape = scalar};
    }
    const CheckResult checked = check(SyntaxTree(
        fmt::format("efsm 1\nstate S initial\ninput i(p: {}{})\n", spelling(scalar), onOneLine(type).substr(end))));
    if (checked.hasErrors() || checked.model.inputs[0].parameters.size() != 1) {
        return {};
    }
    ScriptSymbol slot{.shape = scalar};
    for (const Type* array = checked.model.inputs[0].parameters[0].type.get(); array->element;
         array = array->element.get()) {
        slot.shape.lengths.push_back(array->length);
    }
    if (const std::size_t domain = type.find(" in "); domain != std::string_view::npos) {
        slot.domain = type.substr(domain);
    }
    return slot;
}

std::string_view firstPartOf(std::string_view name) {
    return name.substr(0, name.find('.'));
}

class Binder {
public:
    Binder(const Chart& chart, FlatProgram& program) : chart_(chart), program_(program) {}

    void bind() {
        for (const ChartVariable& variable : chart_.variables) {
            ScriptSymbol& slot = program_.slots[global(variable.name, variable.line)];
            declare(slot, variable);
            slot.role = slot.declared || !variable.initial.empty() ? ScriptSymbol::Role::Variable : slot.role;
        }
        for (std::size_t i = 0; i < program_.moves.size(); ++i) {
            survey(i);
        }
        for (std::size_t i = 0; i < program_.moves.size(); ++i) {
            bindMove(i);
        }
        for (const auto& [key, index] : parameters_) {
            ScriptSymbol& slot = program_.slots[index];
            if (stores_[index] == movesOn_[key.first]) {
                slot.storedIn = program_.globals.at(key.second);
            }
            const auto next = parameters_.lower_bound({key.first, key.second + "."});
            if (next != parameters_.end() && next->first.first == key.first &&
                next->first.second.starts_with(key.second + ".")) {
                slot.shape = {InferredType::Kind::Foreign};
            }
        }
        for (const auto& [name, index] : program_.globals) {
            const auto field = program_.globals.lower_bound(name + ".");
            if (field != program_.globals.end() && field->first.starts_with(name + ".")) {
                program_.slots[index].shape = {InferredType::Kind::Foreign};
            }
        }
    }

private:
    const std::vector<ChartVariable>& declaredBy(std::size_t move) const {
        static const std::vector<ChartVariable> kNone;
        return move == 0 || program_.moves[move].input.empty() ? kNone : chart_.transitions[move - 1].parameters;
    }

    bool declares(std::size_t move, std::string_view name) const {
        return std::ranges::count(declaredBy(move), firstPartOf(name), &ChartVariable::name) > 0;
    }

    int global(const std::string& name, int line) {
        const auto [entry, fresh] = program_.globals.try_emplace(name);
        return entry->second = fresh ? program_.add({.name = name, .line = line}) : entry->second;
    }

    int parameter(const FlatTransition& move, const std::string& name) {
        const auto [entry, fresh] = parameters_.try_emplace({move.input, name});
        return entry->second = fresh ? program_.add({ScriptSymbol::Role::Parameter, name, move.line}) : entry->second;
    }

    void declare(ScriptSymbol& slot, const ChartVariable& variable) {
        if (slot.declared || variable.type.empty()) {
            return;
        }
        const auto [known, fresh] = types_.try_emplace(variable.type);
        if (fresh) {
            known->second = slotOfType(onOneLine(variable.type));
            if (!known->second.shape.isKnown()) {
                program_.remarks.push_back(
                    {variable.line,
                     fmt::format("the type '{}' is not known, so '{}' takes its type from how it is used",
                                 excerptOf(variable.type), variable.name)});
            }
        }
        slot.shape = known->second.shape;
        slot.domain = known->second.domain;
        slot.declared = slot.shape.isKnown();
    }

    // Finds the names that outlive a step: those that are written, or read where no parameter has them.
    void survey(std::size_t index) {
        const FlatTransition& move = program_.moves[index];
        const auto note = [&](const ScriptExpr& code) {
            const int line = code.line > 0 ? code.line : move.line;
            if (code.kind == ScriptExpr::Kind::Assign) {
                program_.slots[global(code.parts[0].root().name, line)].role = ScriptSymbol::Role::Variable;
            } else if (code.kind == ScriptExpr::Kind::Name && declares(index, code.name)) {
                usedParameters_.emplace(firstPartOf(code.name));
            } else if (code.kind == ScriptExpr::Kind::Name &&
                       (!code.name.starts_with("_event") ||
                        (code.name.starts_with(kEventData) && move.kind != FlatTransition::Kind::Transition))) {
                // Code without an input of its own shares the data of the latest one.
                global(code.name, line);
            }
        };
        if (move.guard) {
            forEachNode(*move.guard, note);
        }
        forEachNode(move.action, note);
    }

    // `press(A)` and `press(B)` are two events if nothing reads an A or a B.
    bool namesTheEvent(const std::vector<ChartVariable>& parameters) const {
        return !parameters.empty() && std::ranges::all_of(parameters, [&](const ChartVariable& p) {
            return p.type.empty() && !usedParameters_.contains(p.name) && !program_.globals.contains(p.name);
        });
    }

    void bindMove(std::size_t index) {
        FlatTransition& move = program_.moves[index];
        std::vector<ScriptExpr> stores;
        if (move.kind == FlatTransition::Kind::Transition && namesTheEvent(declaredBy(index))) {
            move.input += fmt::format("({})", fmt::join(namesOf(declaredBy(index)), ", "));
        } else {
            for (const ChartVariable& declared : declaredBy(index)) {
                const int slot = move.parameters.emplace_back(parameter(move, declared.name));
                declare(program_.slots[slot], declared);
                if (const auto kept = program_.globals.find(declared.name); kept != program_.globals.end()) {
                    program_.slots[kept->second].role = ScriptSymbol::Role::Variable;
                    stores.push_back(assignmentOf({.kind = ScriptExpr::Kind::Name, .slot = kept->second},
                                                  {.kind = ScriptExpr::Kind::Name, .slot = slot}, declared.name));
                    ++stores_[slot];
                }
            }
        }
        ++movesOn_[move.input];
        if (move.guard) {
            forEachNode(*move.guard, [&](ScriptExpr& code) { bindName(code, index, false); });
        }
        forEachNode(move.action, [&](ScriptExpr& code) { bindName(code, index, true); });
        move.action.parts.insert(move.action.parts.begin(), stores.begin(), stores.end());
    }

    void bindName(ScriptExpr& code, std::size_t index, bool afterStoring) {
        if (code.kind != ScriptExpr::Kind::Name) {
            return;
        }
        const FlatTransition& move = program_.moves[index];

        const bool kept = program_.globals.contains(code.name);
        if (!kept && code.name == kEventName && !move.input.empty()) {
            code.kind = ScriptExpr::Kind::Literal;
            code.literal = {move.input};
        } else if (!kept && code.name.starts_with(kEventData) && !move.input.empty()) {
            code.slot = parameter(move, dataFieldOf(code.name));
        } else if (declares(index, code.name) && !(afterStoring && kept)) {
            code.slot = parameter(move, code.name);
        } else {
            code.slot = global(code.name, move.line);
        }
    }

    const Chart& chart_;
    FlatProgram& program_;
    std::map<std::pair<std::string, std::string>, int> parameters_; ///< by input and name
    std::set<std::string, std::less<>> usedParameters_;
    std::map<std::string, ScriptSymbol> types_;
    std::map<std::string, int> movesOn_; ///< how many each input has
    std::map<int, int> stores_;          ///< how many moves store each parameter
};

} // namespace

std::string dataFieldOf(const std::string& name) {
    return !name.starts_with(kEventData) ? name : name == kEventData ? "data" : name.substr(kEventData.size() + 1);
}

void bindNames(const Chart& chart, FlatProgram& program) {
    Binder(chart, program).bind();
}

} // namespace pathfront::inline formats::importing
