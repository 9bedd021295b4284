#include "core/edit/missing.h"

#include "core/edit/blocks.h"
#include "core/edit/ends.h"
#include "core/edit/lines.h"
#include "core/engine/compile.h"
#include "core/model/name_table.h"
#include "core/model/print/printer.h"
#include "core/model/spelling.h"
#include "core/model/string_tests.h"
#include "core/model/written_out.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>

namespace pathfront::inline edit {
namespace {

/// Finds the names in a transition that nothing declares, and what their uses say of their types.
class UseReader {
public:
    struct Call {
        const StatementSyntax* statement = nullptr;
        std::vector<std::pair<std::string, std::string>> locals; ///< those that it sees
    };

    UseReader(const SyntaxTree& tree, const Declaration& transition)
        : tree_(tree), declaration_(transition), model_(check(tree).model) {
        for (const Variable& variable : model_.variables) {
            if (!variable.isLocal) {
                known_[variable.name] = variable.type;
            }
        }
        for (const Constant& constant : model_.constants) {
            known_[constant.name] = constant.type;
        }
        if (const auto input = indexOf(model_.inputs, transition.input.text)) {
            for (const Field& parameter : model_.inputs[*input].parameters) {
                known_[parameter.name] = parameter.type;
            }
        }
        for (const FieldSyntax& parameter : transition.fields) {
            locals_.emplace_back(parameter.name.text, transition.slice(parameter.type.span));
        }
        if (transition.guard) {
            read(*transition.guard, "bool");
        }
        read(transition.action);
    }

    const Model& model() const { return model_; }

    const std::vector<std::string>& unknownValues() const { return unknown_; }

    /// Of outputs, events and procedures.
    const std::vector<Call>& unknownCalls() const { return calls_; }

    std::vector<std::string> knownValues() const {
        std::vector<std::string> names;
        std::ranges::transform(known_, std::back_inserter(names), [](const auto& entry) { return entry.first; });
        return names;
    }

    std::string typeOrInt(const ExprSyntax& expr, const Call& call) {
        locals_ = call.locals;
        return typeOrInt(expr);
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

    /// The types of a map's keys and values; nothing for another type.
    static std::optional<std::pair<std::string, std::string>> entryOf(const std::string& type) {
        constexpr std::string_view kOpening = "map<";
        if (!type.starts_with(kOpening) || !type.ends_with('>')) {
            return std::nullopt;
        }
        std::size_t comma = kOpening.size();
        for (int depth = 0; comma < type.size() && (depth > 0 || type[comma] != ','); ++comma) {
            depth += static_cast<int>(type[comma] == '<') - static_cast<int>(type[comma] == '>');
        }
        if (comma >= type.rfind(',')) {
            return std::nullopt;
        }
        return std::pair(type.substr(kOpening.size(), comma - kOpening.size()),
                         std::string(trimmed(std::string_view(type).substr(comma + 1, type.rfind(',') - comma - 1))));
    }

    /// What `in` looks for.
    static std::string soughtIn(const std::string& type) {
        const auto entry = entryOf(type);
        return entry ? entry->first : itemOf(type);
    }

    const std::string* localNamed(const std::string& name) const {
        const auto found =
            std::find_if(locals_.rbegin(), locals_.rend(), [&](const auto& each) { return each.first == name; });
        return found == locals_.rend() ? nullptr : &found->second;
    }

    /// Reads what a loop or a quantifier runs over, and makes its names known.
    void bind(const std::vector<Name>& names, std::span<const ExprSyntax> over) {
        const bool isEnum = findDeclared(tree_, DeclarationKind::Enum, over[0].name.text) != nullptr &&
                            over[0].kind == ExprSyntax::Kind::Name;
        for (const ExprSyntax& part : over.first(isEnum ? 0 : over.size())) {
            read(part, over.size() > 1 ? "int" : names.size() > 1 ? "map<string, int, 8>" : "list<int, 8>");
        }
        const std::string type = isEnum ? over[0].name.text : over.size() > 1 ? "int" : typeOf(over[0]);
        locals_.emplace_back(names.front().text, names.size() == 1 || entryOf(type) ? soughtIn(type) : "int");
        if (names.size() > 1) {
            locals_.emplace_back(names.back().text, itemOf(type));
        }
    }

    static std::string itemOf(const std::string& type) {
        if (const auto entry = entryOf(type)) {
            return entry->second;
        }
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
            read(other, isItem ? soughtIn(typeOf(list)) : "int");
        }
        return true;
    }

    std::string builtInTypeOf(const ExprSyntax& call) const {
        const std::string& name = call.name.text;
        const std::string first = call.operands.empty() ? "" : typeOf(call.operands[0]);
        if (const auto entry = entryOf(first); entry && (name == "keys" || name == "values")) {
            return "list<" + (name == "keys" ? entry->first : entry->second) + first.substr(first.rfind(','));
        }
        return name == "slice" ? first : name == "real" ? "real" : valueIn(kStringTestNames, name) ? "bool" : "";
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
            if (const std::string* local = localNamed(expr.name.text)) {
                return *local;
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
            if (findDeclared(tree_, DeclarationKind::Function, expr.name.text) != nullptr) {
                return model_.functions[indexOf(model_.functions, expr.name.text).value()].body.type->name;
            }
            return builtInTypeOf(expr);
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
        if (expr.kind == Kind::Quantifier) {
            bind(expr.fields, std::span(expr.operands).first(expr.operands.size() - 1));
            read(expr.operands.back(), "bool");
            locals_.resize(locals_.size() - expr.fields.size());
            return;
        }
        if (expr.kind == Kind::New && expr.operands[0].name.text == "token") {
            return;
        }
        if (expr.kind == Kind::Name && localNamed(expr.name.text) == nullptr && !known_.contains(expr.name.text) &&
            expr.name.text != "_" && expr.name.text != "none") {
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
        const std::string shared = expr.kind == Kind::New                                                 ? "token"
                                   : expr.kind == Kind::Call && valueIn(kStringTestNames, expr.name.text) ? "string"
                                   : !operation                                                           ? ""
                                   : givesBool(expr) && !isComparison(expr.op)                            ? "bool"
                                                                               : widest(expr.operands);
        // What stands before a dot or a square bracket is a type, a record or an array, and too much to guess.
        const bool owned = expr.kind == Kind::Field || expr.kind == Kind::Index;
        for (std::size_t i = owned ? 1 : 0; i < expr.operands.size(); ++i) {
            read(expr.operands[i], expr.kind == Kind::Conditional && i == 0 ? "bool" : shared);
        }
    }

    void read(const std::vector<StatementSyntax>& statements) {
        const std::size_t outer = locals_.size();
        for (const StatementSyntax& statement : statements) {
            if (statement.kind == StatementSyntax::Kind::For) {
                bind(statement.names, statement.operands);
                read(statement.then);
                locals_.resize(locals_.size() - statement.names.size());
                continue;
            }
            if (statement.kind == StatementSyntax::Kind::Let) {
                const std::string type(statement.type ? declaration_.slice(statement.type->span) : "");
                std::ranges::for_each(statement.operands, [&](const ExprSyntax& value) { read(value, type); });
                locals_.emplace_back(statement.names[0].text, statement.type ? type : typeOf(statement.operands[0]));
                continue;
            }
            const auto& declared = statement.kind == StatementSyntax::Kind::Raise ? model_.inputs : model_.outputs;
            const auto output = indexOf(declared, statement.output.text);
            const std::string& callee =
                statement.kind == StatementSyntax::Kind::Call ? statement.operands[0].name.text : statement.output.text;
            if ((statement.output && !output) ||
                (statement.kind == StatementSyntax::Kind::Call && callee != "push" && callee != "pop" &&
                 callee != "remove" && !indexOf(model_.outputs, callee) &&
                 findDeclared(tree_, DeclarationKind::Function, callee) == nullptr)) {
                calls_.push_back({&statement, locals_});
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
        locals_.resize(outer);
    }

    const SyntaxTree& tree_;
    const Declaration& declaration_;
    Model model_;
    std::vector<std::pair<std::string, std::string>> locals_; ///< names and types, the innermost last
    std::map<std::string, TypeRef> known_;
    std::map<std::string, std::string> guessed_;
    std::vector<std::string> unknown_;
    std::vector<Call> calls_;
};

/// For what is emitted, raised or called.
std::string codeFor(const UseReader::Call& call, UseReader& uses) {
    const StatementSyntax& emission = *call.statement;
    const bool isProcedure = emission.kind == StatementSyntax::Kind::Call;
    const std::vector<ExprSyntax>& arguments = isProcedure ? emission.operands[0].operands : emission.operands;
    std::string parameters;
    std::vector<std::string> names;
    for (const ExprSyntax& argument : arguments) {
        const std::string& name = argument.kind == ExprSyntax::Kind::New && !argument.operands.empty()
                                      ? argument.operands[0].name.text
                                      : argument.name.text;
        const bool named = (argument.kind == ExprSyntax::Kind::Name || argument.kind == ExprSyntax::Kind::New) &&
                           !name.empty() && name != "_" && name != "none" &&
                           std::ranges::find(names, name) == names.end();
        names.push_back(named ? name : arguments.size() == 1 ? "value" : "value" + std::to_string(names.size() + 1));
        parameters += (parameters.empty() ? "" : ", ") + names.back() + ": " + uses.typeOrInt(argument, call);
    }
    if (isProcedure) {
        return "proc " + emission.operands[0].name.text + "(" + parameters + ") { }";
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
    UseReader uses(tree, declaration);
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
    for (const UseReader::Call& call : uses.unknownCalls()) {
        const StatementSyntax* emission = call.statement;
        if (emission->kind == StatementSyntax::Kind::Call) {
            std::vector<std::string> procedures;
            for (const Function& function : uses.model().functions) {
                procedures.insert(procedures.end(), isProcedure(function) ? 1 : 0, function.name);
            }
            offer(DeclarationKind::Procedure, emission->operands[0].name.text, codeFor(call, uses), procedures);
            continue;
        }
        const bool raised = emission->kind == StatementSyntax::Kind::Raise;
        offer(raised ? DeclarationKind::Input : DeclarationKind::Output, emission->output.text, codeFor(call, uses),
              namesOf(raised ? uses.model().inputs : uses.model().outputs));
    }
}

} // namespace

std::string guessType(const SyntaxTree& tree, const Declaration& transition, std::string_view name) {
    return UseReader(tree, transition).typeOrInt({.kind = ExprSyntax::Kind::Name, .name = {std::string(name)}});
}

std::vector<MissingDeclaration> missingDeclarations(const SyntaxTree& tree, ElementId element) {
    std::vector<MissingDeclaration> missing;
    for (const auto& entry : tree.entries()) {
        const bool acts = entry->kind == DeclarationKind::Transition || entry->kind == DeclarationKind::StateAction ||
                          entry->kind == DeclarationKind::Procedure;
        if (acts && (entry.id == element || ownerOf(entry) == element)) {
            addMissing(tree, *entry.declaration, missing);
        }
    }
    return missing;
}

} // namespace pathfront::inline edit
