#include "core/formats/models/flattening/flatten.h"
#include "core/formats/models/smc/smc.h"
#include "core/formats/models/writing/export_context.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"
#include "core/model/traversal.h"

#include <fmt/ranges.h>

// For SMC's C# target, where an action may assign to a property of the context class.

namespace pathfront::inline formats {
namespace {

using namespace writers;

constexpr std::string_view kSmcWords =
    "Default Entry Exit Main Math context ctxt jump nil pop push abstract as base bool break byte case catch char "
    "checked class const continue decimal default delegate do double else enum event explicit extern false finally "
    "fixed float for foreach goto if implicit in int interface internal is lock long namespace new null object "
    "operator out override params private protected public readonly ref return sbyte sealed short sizeof stackalloc "
    "static string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using virtual void "
    "volatile while";
constexpr std::string_view kSmcContext = "ctxt.";

std::string sharpType(const Type& type) {
    switch (type.kind) {
    case Type::Kind::Int: return "long";
    case Type::Kind::Real: return "double";
    case Type::Kind::Enum: return "string";
    case Type::Kind::Array: return sharpType(*type.element) + "[]";
    default: return type.isList() ? "dynamic" : type.name;
    }
}

class SmcWriter {
public:
    SmcWriter(const SyntaxTree& syntax, const Model& model)
        : model_(model), context_(syntax, model, {.format = "SMC", .isOtherwiseUnspecified = true}),
          members_(kSmcWords, true), events_(kSmcWords, true), code_(model, CodeDialect::CSharp, codeNames()),
          inputs_(context_.named(model.inputs, events_)), deadlines_(deadlineEvents(model, events_)),
          states_(context_.renamed(model.states, Identifiers(kSmcWords, true).takeAll(model.states))) {}

    WrittenModel write() {
        remarkOnVariables();
        text_ = fmt::format("// Compile with -csharp. Variables are properties of the context class, and outputs its "
                            "methods.\n\n%class {}\n%start Main::{}\n\n%map Main\n%%\n",
                            members_.take(model_.title.empty() ? "Machine" : model_.title), states_[model_.initial]);
        for (int state = 0; state < std::ssize(states_); ++state) {
            text_ += "\n" + states_[state] + "\n{\n";
            std::set<std::pair<std::pair<int, std::int64_t>, std::string>> written;
            for (const Transition* transition : context_.leaving(state)) {
                const int input = transition->input;
                const std::string guard = transition->guard ? code_.expression(*transition->guard, input) : "";
                if ((input != kNoInput || transition->after > 0) &&
                    !written.emplace(triggerOf(*transition), guard).second) {
                    context_.lacks(*transition, "room for two transitions with one event and guard",
                                   printName(transition->name) + " is left out");
                } else {
                    writeTransition(*transition, guard);
                }
                if (code_.usedLibrary()) {
                    context_.lacks(*transition, "built-in functions",
                                   printName(transition->name) +
                                       " uses those of C#, which an import takes as host code");
                }
            }
            text_ += "}\n";
        }
        return context_.finish(text_ + "\n%%\n");
    }

private:
    CodeNames codeNames() {
        CodeNames names;
        for (const std::string& name : context_.named(model_.variables, members_)) {
            names.variables.push_back(std::string(kSmcContext) + name);
        }
        names.outputs = context_.named(model_.outputs, members_);
        const CodePrinter values(model_, CodeDialect::CSharp, {});
        for (const Constant& constant : model_.constants) {
            names.constants.push_back(values.literal(constant.value, *constant.type));
            context_.lacks(constant, "constants", constant.name + " is written as its value");
        }
        for (const Signal& input : model_.inputs) {
            Identifiers parameters(kSmcWords, true);
            std::vector<std::string>& own = names.parameters.emplace_back();
            for (const Field& parameter : input.parameters) {
                own.push_back(parameters.take(parameter.name));
            }
        }
        return names;
    }

    void remarkOnVariables() {
        std::set<int> assigned;
        for (const Transition& transition : model_.transitions) {
            forEachStatement(transition.action, [&](const Statement& statement) {
                if (statement.kind == Statement::Kind::Assign) {
                    assigned.insert(statement.operands[0].root().index);
                }
            });
        }
        for (int i = 0; i < std::ssize(model_.variables); ++i) {
            const Variable& variable = model_.variables[i];
            const bool startsBlank = variable.type->isScalar() && variable.type->kind != Type::Kind::Enum &&
                                     variable.initial == defaultValue(*variable.type);
            if (!startsBlank || !assigned.contains(i)) {
                context_.lacks(variable, "first values",
                               fmt::format("the context class must start {} at {}", variable.name,
                                           code_.literal(variable.initial, *variable.type)));
            }
        }
    }

    void writeTransition(const Transition& transition, const std::string& guard) {
        const int input = transition.input;
        const std::string event = transition.after > 0 ? deadlines_.at(transition.after)
                                  : input == kNoInput  ? events_.take(transition.name)
                                                       : inputs_[input];
        if (transition.after > 0) {
            context_.lacks(transition, "time",
                           printName(transition.name) + " waits for the event " + event +
                               ", which a timer of the context class must send");
        } else if (input == kNoInput) {
            context_.lacks(transition, "transitions that fire by themselves",
                           printName(transition.name) + " waits for the event " + event);
        }
        std::vector<std::string> parameters;
        for (const Field& parameter : parametersOf(model_, input)) {
            parameters.push_back(code_.names().parameters[input][parameters.size()] + ": " +
                                 sharpType(*parameter.type));
        }
        text_ += fmt::format("    // {}\n    {}{}\n", printName(transition.name), event,
                             parameters.empty() ? "" : fmt::format("({})", fmt::join(parameters, ", ")));
        text_ += guard.empty() ? "" : "      [" + guard + "]\n";
        text_ += "        " + (transition.source == transition.target ? "nil" : states_[transition.target]);
        text_ += transition.action.empty() ? "\n        {" : "\n        {\n";
        for (const Statement& statement : transition.action) {
            text_ += "            " + actionOf(transition, statement) + ";\n";
        }
        text_ += transition.action.empty() ? "}\n" : "        }\n";
    }

    std::string actionOf(const Transition& transition, const Statement& statement) {
        std::string code = code_.statement(statement, transition.input);
        if (statement.kind == Statement::Kind::Emit) {
            return code;
        }
        if (statement.kind == Statement::Kind::Assign && statement.operands[0].kind == Expr::Kind::Variable) {
            return code.substr(kSmcContext.size());
        }
        const std::string method = members_.take(transition.name + "_action");
        context_.lacks(transition, statement.kind == Statement::Kind::If ? "`if` in actions" : "assignments to parts",
                       fmt::format("{} calls {}, whose code is in a comment", printName(transition.name), method));
        const std::vector<std::string> none;
        return fmt::format(
            "// {}\n            {}({})", code, method,
            fmt::join(transition.input == kNoInput ? none : code_.names().parameters[transition.input], ", "));
    }

    const Model& model_;
    ExportContext context_;
    Identifiers members_;
    Identifiers events_;
    CodePrinter code_;
    std::vector<std::string> inputs_;
    std::map<std::int64_t, std::string> deadlines_;
    std::vector<std::string> states_;
    std::string text_;
};

} // namespace

WrittenModel writeSmc(const SyntaxTree& syntax, const Model& model) {
    return writtenFlat(syntax, model, false,
                       [](const SyntaxTree& tree, const Model& flat) { return SmcWriter(tree, flat).write(); });
}

} // namespace pathfront::inline formats
