#include "core/formats/script/expression_writer.h"

#include "core/formats/import/scanning.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace pathfront::inline formats::importing {
namespace {

void giveIdentifiers(FlatProgram& program) {
    for (ScriptSymbol& slot : program.slots) {
        if (slot.role != ScriptSymbol::Role::Parameter && slot.role != ScriptSymbol::Role::Symbol) {
            slot.identifier = program.identifiers.take(identifierFor(dataFieldOf(slot.name)));
        }
    }
    // Parameters of different inputs may share a name.
    std::map<std::string, std::string> ofParameters;
    for (ScriptSymbol& slot : program.slots) {
        if (slot.storedIn >= 0) {
            slot.identifier = program.slots[slot.storedIn].identifier;
        } else if (slot.role == ScriptSymbol::Role::Parameter) {
            std::string& shared = ofParameters[slot.name];
            if (shared.empty()) {
                const bool taken = program.globals.contains(slot.name);
                shared = program.identifiers.take(identifierFor((taken ? "new_" : "") + slot.name));
            }
            slot.identifier = shared;
        }
    }
}

class StatementWriter {
public:
    explicit StatementWriter(FlatProgram& program) : program_(program), expressions_(program) {}

    void run() {
        for (FlatTransition& move : program_.moves) {
            expressions_.startMove(move);
            if (move.guard) {
                const int before = expressions_.untranslated();
                move.conjuncts = expressions_.conjuncts(*move.guard);
                move.untranslatedGuard = expressions_.untranslated() > before;
            }
            write(move.action, &move == program_.moves.data(), move.statements);
        }
    }

private:
    using Statements = std::vector<std::string>;

    bool reads(const ScriptExpr& code, ScriptSymbol::Role role) const {
        return hasNode(code, [&](const ScriptExpr& n) { return program_.names(n, role); });
    }

    void write(const ScriptExpr& code, bool atStart, Statements& out) {
        if (code.kind == ScriptExpr::Kind::Block) {
            for (const ScriptExpr& part : code.parts) {
                write(part, atStart, out);
            }
            return;
        }
        if (atStart && becomesInitialValue(code)) {
            return;
        }
        switch (code.kind) {
        case ScriptExpr::Kind::If: choice(code, out); break;
        case ScriptExpr::Kind::Assign: assignment(code, out); break;
        case ScriptExpr::Kind::Call:
        case ScriptExpr::Kind::Emit: emission(code, out); break;
        case ScriptExpr::Kind::Raise: raising(code, out); break;
        default: untranslated(code, out);
        }
    }

    bool becomesInitialValue(const ScriptExpr& code) {
        const auto computes = [&](const ScriptExpr& n) {
            return n.kind != ScriptExpr::Kind::Literal && n.kind != ScriptExpr::Kind::Array &&
                   !n.is(Operator::Negate) && !program_.names(n, ScriptSymbol::Role::Symbol);
        };
        const int slot = code.kind == ScriptExpr::Kind::Assign ? code.parts[0].slot : -1;
        if (slot >= 0 && program_.slots[slot].role == ScriptSymbol::Role::Variable && !usedAtStart_.contains(slot) &&
            (code.parts[1].name == kBlankValue || !hasNode(code.parts[1], computes))) {
            program_.slots[slot].initial = expressions_.value(code.parts[1]);
            return true;
        }
        forEachNode(code, [&](const ScriptExpr& node) { usedAtStart_.insert(node.slot); });
        return false;
    }

    void choice(const ScriptExpr& code, Statements& out) {
        Statements then;
        Statements otherwise;
        write(code.parts[1], false, then);
        write(code.parts[2], false, otherwise);
        if (then.empty() && otherwise.empty()) {
            return;
        }
        std::string condition = expressions_.condition(code.parts[0]);
        if (then.empty()) {
            condition = negationOf(condition);
            std::swap(then, otherwise);
        }
        out.push_back(fmt::format("if ({}) {{ {} }}", condition, fmt::join(then, "; ")));
        if (otherwise.size() == 1 && otherwise[0].starts_with("if (")) {
            out.back() += " else " + otherwise[0];
        } else if (!otherwise.empty()) {
            out.back() += fmt::format(" else {{ {} }}", fmt::join(otherwise, "; "));
        }
    }

    void assignment(const ScriptExpr& code, Statements& out) {
        const int variable = code.parts[0].root().slot;
        const ScriptExpr& value = code.parts[1];
        if (program_.slots[variable].role != ScriptSymbol::Role::Variable) {
            if (value.name != kBlankValue && hasNode(value, [](const ScriptExpr& n) {
                    return n.kind == ScriptExpr::Kind::Call && !n.shape.isKnown() && !n.name.starts_with(kEventName);
                })) {
                untranslated(code, out);
            }
            return;
        }
        if (value.slot >= 0 && program_.slots[value.slot].storedIn == variable) {
            return;
        }
        const std::string place = expressions_.value(code.parts[0]);
        const std::string whole = expressions_.value(value);
        const bool changes = value.kind == ScriptExpr::Kind::Binary && value.op <= Operator::Subtract &&
                             value.parts[0].shape == value.shape && expressions_.value(value.parts[0]) == place;
        if (!changes) {
            out.push_back(place + " = " + whole);
            return;
        }
        const std::string amount = expressions_.value(value.parts[1]);
        const bool steps = amount == "1" && value.op >= Operator::Add;
        out.push_back(fmt::format(fmt::runtime(steps ? "{0}{1}{1}" : "{0} {1}= {2}"), place,
                                  pathfront::spelling(value.op), amount));
    }

    void emission(const ScriptExpr& code, Statements& out) {
        const bool hosted = code.kind == ScriptExpr::Kind::Call;
        const auto isFixed = [&](const ScriptExpr& argument) {
            return argument.shape.isKnown() && !reads(argument, ScriptSymbol::Role::Unknown) &&
                   !(hosted && reads(argument, ScriptSymbol::Role::Given));
        };
        if (!std::ranges::all_of(code.parts, isFixed)) {
            untranslated(code, out);
            return;
        }
        const std::string name = declaredOutput(code.name, code.parts);
        if (hosted) {
            expressions_.remark(code.line, fmt::format("the call of '{}' is taken as an output", code.name));
        }
        Statements arguments;
        for (const ScriptExpr& argument : code.parts) {
            arguments.push_back(expressions_.value(argument));
        }
        out.push_back("emit " + name + (arguments.empty() ? "" : fmt::format("({})", fmt::join(arguments, ", "))));
    }

    void raising(const ScriptExpr& code, Statements& out) {
        if (!std::ranges::all_of(code.parts, &InferredType::isKnown, &ScriptExpr::shape)) {
            untranslated(code, out);
            return;
        }
        Statements arguments;
        for (const ScriptExpr& argument : code.parts) {
            arguments.push_back(expressions_.value(argument));
        }
        out.push_back("raise " + printName(code.name) +
                      (arguments.empty() ? "" : fmt::format("({})", fmt::join(arguments, ", "))));
    }

    void untranslated(const ScriptExpr& code, Statements& out) {
        const std::string text =
            code.kind == ScriptExpr::Kind::Emit
                ? excerptOf(code.name + std::string(code.source.substr(findOutside(code.source, "("))))
                : excerptOf(code.source);
        const bool defines = text.starts_with("function ") && text.find('{') != std::string::npos;
        if (!defines && !text.empty()) {
            out.push_back("emit " + declaredOutput(text, {}));
        }
        expressions_.remark(code.line, fmt::format("'{}' is not translated; {}", text,
                                                   defines ? "its calls are taken as outputs and conditions"
                                                           : "it is taken as an output"));
    }

    // Calls of one name with different kinds of arguments are different outputs.
    std::string declaredOutput(const std::string& name, const std::vector<ScriptExpr>& arguments) {
        std::string signature;
        for (const ScriptExpr& argument : arguments) {
            const bool whole = argument.shape.kind == InferredType::Kind::Int;
            signature +=
                spelling(whole ? InferredType{InferredType::Kind::Real, argument.shape.lengths} : argument.shape) + ",";
        }
        const auto [entry, fresh] = outputs_.try_emplace({name, signature}, program_.outputs.size());
        if (fresh) {
            OutputDeclaration& declared = program_.outputs.emplace_back(OutputDeclaration{outputNames_.take(name)});
            UniqueNames names;
            for (const ScriptExpr& argument : arguments) {
                const std::string own = argument.slot >= 0 ? program_.slots[argument.slot].identifier : "";
                declared.parameters.emplace_back(names.take(own.empty() ? "value" : own), argument.shape);
            }
        }
        OutputDeclaration& output = program_.outputs[entry->second];
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            InferredType& shape = output.parameters[i].second;
            shape = canHold(shape, arguments[i].shape) ? shape : arguments[i].shape;
        }
        return printName(output.name);
    }

    FlatProgram& program_;
    ExpressionWriter expressions_;
    std::set<int> usedAtStart_;
    std::map<std::pair<std::string, std::string>, std::size_t> outputs_; ///< by name and signature
    UniqueNames outputNames_;
};

} // namespace

void translateCode(FlatProgram& program) {
    giveIdentifiers(program);
    StatementWriter(program).run();
}

} // namespace pathfront::inline formats::importing
