#include "core/edit/missing.h"

#include "core/edit/blocks.h"
#include "core/edit/ends.h"
#include "core/edit/lines.h"
#include "core/engine/compile.h"
#include "core/model/print/printer.h"
#include "core/model/spelling.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>

namespace pathfront::inline edit {
namespace {

/// Finds the names in a transition that nothing declares, and what their uses say of their types.
class UseReader {
public:
    UseReader(const SyntaxTree& tree, const Declaration& transition) : model_(check(tree).model) {
        for (const Variable& variable : model_.variables) {
            known_[variable.name] = variable.type;
        }
        for (const Constant& constant : model_.constants) {
            known_[constant.name] = constant.type;
        }
        if (const auto input = indexOf(model_.inputs, transition.input.text)) {
            for (const Field& parameter : model_.inputs[*input].parameters) {
                known_[parameter.name] = parameter.type;
            }
        }
        if (transition.guard) {
            read(*transition.guard, "bool");
        }
        read(transition.action);
    }

    const Model& model() const { return model_; }

    const std::vector<std::string>& unknownValues() const { return unknown_; }

    const std::vector<const StatementSyntax*>& emissions() const { return emissions_; }

    std::vector<std::string> knownValues() const {
        std::vector<std::string> names;
        std::ranges::transform(known_, std::back_inserter(names), [](const auto& entry) { return entry.first; });
        return names;
    }

    std::string typeOrInt(const ExprSyntax& expr) const {
        const std::string type = typeOf(expr);
        return type.empty() ? "int" : type;
    }

private:
    static bool givesBool(const ExprSyntax& expr) { return expr.op == Operator::Not || expr.op >= Operator::Less; }

    bool asksAboutState(const ExprSyntax& expr) const {
        return expr.kind == ExprSyntax::Kind::Call && expr.name.text == "active" &&
               !indexOf(model_.functions, "active");
    }

    static std::string itemOf(const std::string& type) {
        constexpr std::string_view kOpening = "list<";
        return type.starts_with(kOpening) && type.ends_with('>')
                   ? type.substr(kOpening.size(), type.rfind(',') - kOpening.size())
                   : type.substr(0, type.find('['));
    }

    /// Reads `x in q` and the calls that take a list; false for anything else.
    bool readListUse(const ExprSyntax& expr) {
        const bool inside = expr.kind == ExprSyntax::Kind::Inside;
        const bool takesItem = expr.name.text == "push" || expr.name.text == "remove";
        const bool call = expr.kind == ExprSyntax::Kind::Call && (takesItem || expr.name.text == "pop");
        if (expr.operands.empty() || !(inside || call)) {
            return false;
        }
        const ExprSyntax& list = inside ? expr.operands.back() : expr.operands.front();
        const ExprSyntax& other = inside ? expr.operands.front() : expr.operands.back();
        const bool isItem = (inside || takesItem) && &other != &list;
        read(list, "list<" + (isItem ? typeOrInt(other) : "int") + ", 8>");
        if (&other != &list) {
            read(other, isItem ? itemOf(typeOf(list)) : "int");
        }
        return true;
    }

    /// Empty if nothing tells.
    std::string typeOf(const ExprSyntax& expr) const {
        using Kind = ExprSyntax::Kind;
        switch (expr.kind) {
        case Kind::Literal: return std::array{"bool", "int", "real", "string"}.at(expr.literal.data.index());
        case Kind::Name: {
            if (expr.name.text == "none") {
                return "token";
            }
            const auto known = known_.find(expr.name.text);
            const auto guessed = guessed_.find(expr.name.text);
            return known != known_.end() && known->second->kind != Type::Kind::Unknown ? known->second->name
                   : guessed != guessed_.end()                                         ? guessed->second
                                                                                       : "";
        }
        case Kind::Unary:
        case Kind::Binary: return givesBool(expr) ? "bool" : widest(expr.operands);
        case Kind::Conditional: return widest(std::span(expr.operands).subspan(1));
        case Kind::OneOf:
        case Kind::Within:
        case Kind::Inside: return "bool";
        case Kind::New:
        case Kind::NewToken: return "token";
        case Kind::Quantifier: return expr.name.text == "count" ? "int" : "bool";
        case Kind::Map: return "map<" + typeOrInt(expr.operands[0]) + ", " + typeOrInt(expr.operands[1]) + ", 8>";
        case Kind::Record: return expr.name.text;
        case Kind::Call: {
            if (asksAboutState(expr)) {
                return "bool";
            }
            if (expr.name.text == "pop" && !expr.operands.empty()) {
                return itemOf(typeOf(expr.operands[0]));
            }
            const auto function = indexOf(model_.functions, expr.name.text);
            return function ? model_.functions[*function].body.type->name : expr.name.text == "real" ? "real" : "";
        }
        case Kind::Index: return itemOf(typeOf(expr.operands[0]));
        case Kind::Field:
            for (const TypeRef& type : model_.types) {
                const auto field = indexOf(type->fields, expr.name.text);
                if (field || type->name == expr.operands[0].name.text) {
                    return field ? type->fields[*field].type->name : type->name;
                }
            }
            return {};
        case Kind::Array:
            return expr.operands.empty()
                       ? ""
                       : typeOrInt(expr.operands[0]) + "[" + std::to_string(expr.operands.size()) + "]";
        }
        return {};
    }

    std::string widest(std::span<const ExprSyntax> operands) const {
        std::string widest;
        for (const ExprSyntax& operand : operands) {
            const std::string type = typeOf(operand);
            widest = widest.empty() || type == "real" ? type : widest;
        }
        return widest;
    }

    void read(const ExprSyntax& expr, const std::string& wanted) {
        using Kind = ExprSyntax::Kind;
        if (expr.kind == Kind::Name && !known_.contains(expr.name.text) && expr.name.text != "_" &&
            expr.name.text != "none") {
            const auto [guess, fresh] = guessed_.try_emplace(expr.name.text, wanted);
            guess->second =
                guess->second.empty() || (guess->second == "int" && wanted == "real") ? wanted : guess->second;
            if (fresh) {
                unknown_.push_back(expr.name.text);
            }
        }
        if (asksAboutState(expr) || readListUse(expr)) {
            return;
        }
        const bool operation = expr.kind == Kind::Unary || expr.kind == Kind::Binary;
        const std::string shared = expr.kind == Kind::New                      ? "token"
                                   : !operation                                ? ""
                                   : givesBool(expr) && !isComparison(expr.op) ? "bool"
                                                                               : widest(expr.operands);
        // What stands before a dot or a square bracket is a type, a record or an array, and too much to guess.
        const bool owned = expr.kind == Kind::Field || expr.kind == Kind::Index;
        for (std::size_t i = owned ? 1 : 0; i < expr.operands.size(); ++i) {
            read(expr.operands[i], expr.kind == Kind::Conditional && i == 0 ? "bool" : shared);
        }
    }

    void read(const std::vector<StatementSyntax>& statements) {
        for (const StatementSyntax& statement : statements) {
            const auto& declared = statement.kind == StatementSyntax::Kind::Raise ? model_.inputs : model_.outputs;
            const auto output = indexOf(declared, statement.output.text);
            if (statement.output && !output) {
                emissions_.push_back(&statement);
            }
            for (std::size_t i = 0; i < statement.operands.size(); ++i) {
                const bool typed = output && i < declared[*output].parameters.size();
                read(statement.operands[i], statement.kind == StatementSyntax::Kind::If ? "bool"
                                            : statement.kind == StatementSyntax::Kind::Assign
                                                ? widest(statement.operands)
                                            : typed ? declared[*output].parameters[i].type->name
                                                    : "");
            }
            read(statement.then);
            read(statement.otherwise);
        }
    }

    Model model_;
    std::map<std::string, TypeRef> known_;
    std::map<std::string, std::string> guessed_;
    std::vector<std::string> unknown_;
    std::vector<const StatementSyntax*> emissions_;
};

/// For what is emitted or raised.
std::string signalCode(const StatementSyntax& emission, const UseReader& uses) {
    std::string parameters;
    std::vector<std::string> names;
    for (const ExprSyntax& argument : emission.operands) {
        const std::string& name = argument.kind == ExprSyntax::Kind::New && !argument.operands.empty()
                                      ? argument.operands[0].name.text
                                      : argument.name.text;
        const bool named = (argument.kind == ExprSyntax::Kind::Name || argument.kind == ExprSyntax::Kind::New) &&
                           !name.empty() && name != "_" && name != "none" &&
                           std::ranges::find(names, name) == names.end();
        names.push_back(named                           ? name
                        : emission.operands.size() == 1 ? "value"
                                                        : "value" + std::to_string(names.size() + 1));
        parameters += (parameters.empty() ? "" : ", ") + names.back() + ": " + uses.typeOrInt(argument);
    }
    return (emission.kind == StatementSyntax::Kind::Raise ? "event " : "output ") + printName(emission.output.text) +
           (parameters.empty() ? "" : "(" + parameters + ")");
}

bool raises(const std::vector<StatementSyntax>& statements, const std::string& event) {
    return std::ranges::any_of(statements, [&](const StatementSyntax& s) {
        return (s.kind == StatementSyntax::Kind::Raise && s.output.text == event) || raises(s.then, event) ||
               raises(s.otherwise, event);
    });
}

void addMissing(const SyntaxTree& tree, const Declaration& declaration, std::vector<MissingDeclaration>& missing) {
    const UseReader uses(tree, declaration);
    const auto offer = [&](DeclarationKind kind, const std::string& name, const std::string& code,
                           const std::vector<std::string>& declared) {
        const bool offered =
            std::ranges::any_of(missing, [&](const auto& m) { return m.kind == kind && m.name == name; });
        if (!name.empty() && !offered && findDeclared(tree, kind, name) == nullptr) {
            missing.push_back({kind, name, code, nearestName(name, declared)});
        }
    };
    const bool activeIsFunction = indexOf(uses.model().functions, "active").has_value();
    for (const Name& state : statesNamedIn(declaration)) {
        if (!activeIsFunction || state.span.end <= declaration.ends.end) {
            offer(DeclarationKind::State, state.text, "state " + printName(state.text), namesOf(uses.model().states));
        }
    }
    if (declaration.after && declaration.after->kind == ExprSyntax::Kind::Name) {
        const std::string& time = declaration.after->name.text;
        offer(DeclarationKind::Constant, time, "const " + time + " = 30s", namesOf(uses.model().constants));
    }
    const std::string& input = declaration.input.text;
    const bool isEvent = std::ranges::any_of(tree.entries(), [&](const auto& e) { return raises(e->action, input); });
    offer(DeclarationKind::Input, input, (isEvent ? "event " : "input ") + printName(input),
          namesOf(uses.model().inputs));
    for (const std::string& name : uses.unknownValues()) {
        const std::string type = uses.typeOrInt({.kind = ExprSyntax::Kind::Name, .name = {name}});
        const std::string start = type == "int" ? " = 0" : type == "bool" ? " = false" : "";
        offer(DeclarationKind::Variable, name, std::string("var ").append(name).append(": ").append(type).append(start),
              uses.knownValues());
    }
    for (const StatementSyntax* emission : uses.emissions()) {
        const bool raised = emission->kind == StatementSyntax::Kind::Raise;
        offer(raised ? DeclarationKind::Input : DeclarationKind::Output, emission->output.text,
              signalCode(*emission, uses), namesOf(raised ? uses.model().inputs : uses.model().outputs));
    }
}

} // namespace

std::string guessType(const SyntaxTree& tree, const Declaration& transition, std::string_view name) {
    return UseReader(tree, transition).typeOrInt({.kind = ExprSyntax::Kind::Name, .name = {std::string(name)}});
}

std::vector<MissingDeclaration> missingDeclarations(const SyntaxTree& tree, ElementId element) {
    std::vector<MissingDeclaration> missing;
    for (const auto& entry : tree.entries()) {
        const bool acts = entry->kind == DeclarationKind::Transition || entry->kind == DeclarationKind::StateAction;
        if (acts && (entry.id == element || ownerOf(entry) == element)) {
            addMissing(tree, *entry.declaration, missing);
        }
    }
    return missing;
}

} // namespace pathfront::inline edit
