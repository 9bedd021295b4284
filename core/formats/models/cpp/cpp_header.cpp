#include "core/engine/fault.h"
#include "core/engine/trace.h"
#include "core/formats/model_formats.h"
#include "core/formats/models/cpp/cpp_code.h"
#include "core/formats/models/cpp/machine_class.h"
#include "core/formats/tests/cpp/cpp_text.h"
#include "core/formats/tests/templates.h"
#include "core/formats/tests/text.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/duration.h"
#include "core/model/limits.h"
#include "core/model/lowering.h"
#include "core/model/print/printer.h"
#include "core/model/spelling.h"
#include "core/model/written_out.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace pathfront::inline formats {
namespace {

using namespace executable;
using exporting::filled;
using exporting::joined;

std::string remark(const std::string& text) {
    return exporting::cppComment(exporting::oneLine(text));
}

/// A list of C++ items, on lines of its own if it is long.
std::string wrapped(const std::vector<std::string>& items, const std::string& indent) {
    constexpr std::size_t kLongestLine = 70;
    const std::string line = joined(items, std::identity());
    return line.size() <= kLongestLine ? line : "\n" + indent + joined(items, std::identity(), ",\n" + indent);
}

std::vector<std::string> cppStrings(std::vector<std::string> texts) {
    std::ranges::transform(texts, texts.begin(), CppNames::string);
    return texts;
}

std::string enumeration(const std::string& name, const std::vector<std::string>& members,
                        const std::vector<std::string>& spellings) {
    return fmt::format("\nenum class {0} {{{1}}};\n\ninline const std::string& nameOf({0} value) {{\n"
                       "    static const std::vector<std::string> names = {{{2}}};\n"
                       "    return names.at(static_cast<std::size_t>(value));\n}}\n",
                       name, wrapped(members, "    "), wrapped(cppStrings(spellings), "        "));
}

/// A lowered statechart without what never runs, and with names of their own for the parts that lowering adds.
Model forHeader(Model model) {
    if (!model.isChart()) {
        return model;
    }
    std::erase_if(model.transitions, [](const Transition& transition) { return transition.isStandIn; });
    const auto number = [](auto& elements) {
        for (std::size_t i = 0; i < elements.size(); ++i) {
            elements[i].name += elements[i].hidden ? fmt::format(" {}", i) : "";
        }
    };
    number(model.states);
    number(model.variables);
    return model;
}

class HeaderWriter {
public:
    explicit HeaderWriter(const Model& model) : model_(model), names_(model), code_(model, names_) {
        for (int t = 0; t < std::ssize(model.transitions); ++t) {
            takers_[model.transitions[t].input][model.transitions[t].source].push_back(t);
        }
    }

    std::string write() {
        std::vector<std::string> declared;
        for (const Transition& each : model_.transitions) {
            const bool isInternal = model_.isChart() && each.hidden;
            declared.push_back(!isInternal                     ? printName(each.declaredName())
                               : each.source == model_.initial ? ""
                                                               : each.name);
        }
        std::vector<std::pair<std::string_view, std::string>> parts = {
            {"namespace", names_.space},
            {"types", types()},
            {"constants", constants()},
            {"variables", variables()},
            {"initial", names_.states[model_.initial]},
            {"control", control_},
            {"state", stateMethods()},
            {"declaredCount", std::to_string(model_.declaredTransitions())},
            {"hiding", model_.isChart() ? "\n        fired_.erase(std::remove_if(fired_.begin(), fired_.end(), "
                                          "[](Transition t) { return !isDeclared(t); }), fired_.end());"
                                        : ""},
            {"inputs", inputs()},
            {"inputless", reactions(kNoInput, "        ")},
            {"invariants", invariants()},
            {"functions", functions()},
            {"declared", wrapped(cppStrings(declared), "            ")},
            {"longestString", std::to_string(limits::kStringLength)},
            {"longestChain", std::to_string(limits::kInputlessChain)},
            {"mostTimeouts", std::to_string(limits::kTimeoutsInOneWait)}};
        for (const auto& [key, kind] :
             {std::pair{"Overflow", FaultKind::Overflow}, std::pair{"NotFinite", FaultKind::NotFinite},
              std::pair{"DivisionByZero", FaultKind::DivisionByZero}, std::pair{"BadIndex", FaultKind::BadIndex},
              std::pair{"LongString", FaultKind::LongString}, std::pair{"BadShift", FaultKind::BadShift},
              std::pair{"EndlessChain", FaultKind::EndlessChain}, std::pair{"EndlessWait", FaultKind::EndlessWait}}) {
            parts.emplace_back(key, describe(kind));
        }
        return fmt::format("// An executable model in C++17, written by Pathfront: see {}::Machine below.\n{}"
                           "#pragma once\n\n{}{}",
                           names_.space, model_.title.empty() ? "" : remark("Model: " + model_.title) + "\n",
                           filled(exporting::templateText("runtime.h"), parts), filled(kMachine, parts));
    }

private:
    std::string types() {
        // Of a statechart, only what the user wrote is named.
        const Model& shown = model_.isChart() ? model_.written() : model_;
        const auto firstState = names_.states.begin();
        std::string text =
            enumeration("State", {firstState, firstState + std::ssize(shown.states)}, namesOf(shown.states)) +
            enumeration("Transition",
                        {names_.transitions.begin(), names_.transitions.begin() + std::ssize(shown.transitions)},
                        namesOf(shown.transitions));
        if (model_.isChart()) {
            text += fmt::format("\n/// How far a step has got.\nenum class Phase {{{}}};\n",
                                wrapped({firstState + std::ssize(shown.states), names_.states.end()}, "    "));
        }
        for (const TypeRef& type : model_.types) {
            declare(*type, text);
        }
        return text;
    }

    std::string stateMethods() const {
        if (!model_.isChart()) {
            return "State state() const { return state_; }";
        }
        const Model& chart = model_.written();
        std::string tests;
        for (int state = 0; state < std::ssize(chart.states); ++state) {
            tests += fmt::format("        case State::{}:\n            return {};\n", names_.states[state],
                                 CppCode(model_, names_).expression(activeTest(chart, state)));
        }
        std::vector<std::string> leaves;
        for (const int leaf : leavesWithin(chart, kNoState)) {
            leaves.push_back("State::" + names_.states[leaf]);
        }
        return fmt::format(R"(bool isActive(State which) const {{
        switch (which) {{
{}        }}
        return false;
    }}

    /// The names of the active innermost states, joined by `+`.
    std::string state() const {{
        std::string text;
        for (const State each : {{{}}}) {{
            text += !isActive(each) ? "" : text.empty() ? nameOf(each) : "+" + nameOf(each);
        }}
        return text;
    }}
)",
                           tests, wrapped(leaves, "                "));
    }

    /// After the types that it is made of.
    void declare(const Type& type, std::string& text) {
        if (type.element || type.isList()) {
            declare(type.element ? *type.element : type.items(), text);
        } else if (type.kind == Type::Kind::Enum && declared_.insert(type.name).second) {
            text += enumeration(names_.type(type), names_.partsOf(type), type.members);
            text += fmt::format("\ninline Value valueOf({} value) {{ return valueOf(nameOf(value)); }}\n",
                                names_.type(type));
        } else if (type.kind == Type::Kind::Record && declared_.insert(type.name).second) {
            std::ranges::for_each(type.fields, [&](const Field& field) { declare(*field.type, text); });
            text += record(type);
        }
    }

    std::string record(const Type& type) const {
        const std::string name = names_.type(type);
        const std::vector<std::string>& fields = names_.partsOf(type);
        std::string text = "\nstruct " + name + " {\n";
        for (std::size_t i = 0; i < fields.size(); ++i) {
            text += fmt::format("    {} {};\n", names_.type(*type.fields[i].type), fields[i]);
        }
        const auto each = [&](const char* pattern, std::string_view separator) {
            return joined(fields, [&](const std::string& field) { return filled(pattern, {{"", field}}); }, separator);
        };
        text += "};\n\n";
        if (!holdsList(type)) { // the model has a function of its own for those
            text += fmt::format("inline bool operator==(const {0}& a, const {0}& b) {{ return {1}; }}\n"
                                "inline bool operator!=(const {0}& a, const {0}& b) {{ return !(a == b); }}\n\n",
                                name, each("a.@@ == b.@@", " && "));
        }
        return text + fmt::format("inline Value valueOf(const {}& value) {{\n"
                                  "    return pf::recordOf({{{}}}, {{{}}});\n}}\n",
                                  name, joined(namesOf(type.fields), CppNames::string),
                                  each("valueOf(value.@@)", ", "));
    }

    std::string constants() const {
        std::string text;
        for (std::size_t i = 0; i < model_.constants.size(); ++i) {
            const Constant& constant = model_.constants[i];
            text += fmt::format("inline const {} {} = {};\n", names_.type(*constant.type), names_.constants[i],
                                names_.literal(constant.value, *constant.type));
        }
        return text.empty() ? "" : "\nnamespace constants {\n" + text + "} // namespace constants\n";
    }

    std::string variables() const {
        std::string text;
        for (std::size_t i = 0; i < model_.variables.size(); ++i) {
            const Variable& variable = model_.variables[i];
            text +=
                fmt::format("    {} {} = {};{}\n", names_.type(*variable.type), names_.variables[i],
                            names_.literal(variable.initial, *variable.type), variable.hidden ? " // bookkeeping" : "");
        }
        return text;
    }

    /// Also makes them the parameters that code sees.
    std::string enter(const std::vector<Field>& fields, bool copied) {
        const std::vector<std::string> names = CppNames::parameters(fields);
        code_.setParameters(names);
        auto name = names.begin();
        return joined(fields, [&](const Field& field) {
            const std::string type = names_.type(*field.type);
            return fmt::format("[[maybe_unused]] {} {}{}",
                               copied || field.type->isScalar() ? type : "const " + type + "&", *name++,
                               field.hidden ? " = 0 /* the way to take */" : "");
        });
    }

    /// Statements that make a token which is still to be issued into one never issued.
    std::string forgetting(const std::string& place, const Type& type, const std::string& indent) const {
        if (type.isToken()) {
            const std::string issued = model_.tokensIssued ? "vars_." + names_.variables[*model_.tokensIssued] : "0";
            return fmt::format("{0}{1} = {1}.number < 0 || {1}.number > {2} ? Token{{0}} : {1};\n", indent, place,
                               issued);
        }
        if (type.element) {
            const std::string item = fmt::format("item{}_", type.depth);
            const std::string body = forgetting(item, *type.element, indent + "    ");
            return body.empty() ? ""
                                : fmt::format("{0}for (auto& {1} : {2}) {{\n{3}{0}}}\n", indent, item, place, body);
        }
        std::string text;
        for (std::size_t i = 0; i < type.fields.size(); ++i) {
            text += forgetting(place + "." + names_.partsOf(type)[i], *type.fields[i].type, indent);
        }
        return text;
    }

    std::string inputs() {
        std::string text;
        for (int i = 0; i < std::ssize(model_.inputs); ++i) {
            const Signal& input = model_.inputs[i];
            text += fmt::format("\n    {}\n    Outputs {}({}) {{\n",
                                i == model_.wait ? "// Lets time pass." : remark("input " + printName(input.name)),
                                names_.inputs[i], enter(input.parameters, true));
            const std::vector<std::string> names = CppNames::parameters(input.parameters);
            for (std::size_t p = 0; p < names.size(); ++p) {
                text += forgetting(names[p], *input.parameters[p].type, "        ");
            }
            text += "        return step([&] {\n" + reactions(i, "            ") + "        });\n    }\n";
        }
        return text;
    }

    std::string reactions(int input, const std::string& indent) {
        std::string text;
        for (const auto& [state, transitions] : takers_[input]) {
            text += fmt::format("{}case {}::{}:\n", indent, control_, names_.states[state]);
            bool rests = model_.invariants.empty();
            for (const int t : transitions) {
                if (model_.transitions[t].fromRest && !std::exchange(rests, true)) {
                    text +=
                        fmt::format("{0}    if (!brokenInvariant().empty()) {{\n"
                                    "{0}        return false; // no time passes with an invariant broken\n{0}    }}\n",
                                    indent);
                }
                text += transition(t, indent + "    ");
            }
            text += indent + "    return false;\n";
        }
        return text.empty()
                   ? indent + "return false;\n"
                   : fmt::format("{0}switch (state_) {{\n{1}{0}default:\n{0}    return false;\n{0}}}\n", indent, text);
    }

    /// A statechart's transitions also run the code of its states, and its hidden ones the guards of others.
    std::string placeOf(int transition, Span span) {
        const auto [entry, isNew] = places_.try_emplace({span.begin, span.end});
        if (isNew) {
            const Fault fault{FaultKind::Overflow, transition, span};
            entry->second = describe(fault, model_).substr(describe(fault.kind).size());
        }
        return entry->second;
    }

    std::string transition(int index, const std::string& indent) {
        const Transition& it = model_.transitions[index];
        const bool isInternal = model_.isChart() && it.hidden;
        if (model_.isChart()) {
            code_.setBlame([this, index](Span span) { return placeOf(index, span); });
        }
        const std::string timed = !it.fromRest ? ""
                                  : isInternal ? indent + "    timedOut_ = true;\n"
                                               : fmt::format("{}    timedOut_ = true; // after {}\n", indent,
                                                             printDuration(it.written().after));
        const std::string text = fmt::format(
            "{6}{0}if (trying({1}){2}) {{\n{3}{4}{0}    return moveTo({7}::{5});\n{0}}}\n", indent,
            isInternal ? fmt::format("Transition({})", index) : "Transition::" + names_.transitions[index],
            it.guard ? " && " + code_.operand(*it.guard) : "", timed, code_.statements(it.action, indent + "    "),
            names_.states[it.target], isInternal ? indent + remark(it.name) + "\n" : "", control_);
        code_.setBlame({});
        return text;
    }

    std::string invariants() const {
        const auto check = [this](const Invariant& invariant) {
            const std::string name = printName(invariant.name);
            return fmt::format(
                "        if (!{}) {{\n            return {};\n        }}\n", code_.operand(invariant.condition),
                invariant.hidden ? CppNames::string("no way out of the choice " + name)
                                 : CppNames::string("a breach of the invariant " + name) + " + place(\" by \")");
        };
        return joined(model_.invariants, check, "");
    }

    std::string functions() {
        std::string text;
        for (std::size_t i = 0; i < model_.functions.size(); ++i) {
            const Function& function = model_.functions[i];
            if (isProcedure(function)) {
                continue;
            }
            const std::string parameters = enter(function.parameters, false);
            text +=
                fmt::format("\n    {} {}({}) const {{\n        return {};\n    }}\n", names_.type(*function.body.type),
                            names_.functions[i], parameters, code_.expression(function.body));
        }
        return text;
    }

    const Model& model_;
    CppNames names_;
    CppCode code_;
    std::map<int, std::map<int, std::vector<int>>> takers_; ///< by input and state
    std::set<std::string> declared_;
    std::string control_ = model_.isChart() ? "Phase" : "State"; ///< the type that says which transitions are tried
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::string> places_; ///< the words for each span
};

WrittenModel writeCppHeader(const SyntaxTree& /*syntax*/, const Model& model) {
    const Model lowered = forHeader(lower(model.written()));
    return {HeaderWriter(lowered).write()};
}

} // namespace

/// A model as one C++17 header that needs only the standard library, and does what the executor does.
template <>
ModelFormat describeFormat<struct CppHeaderFormat>() {
    return {.name = "cpp", .title = "C++ header", .extensions = {"h", "hpp"}, .write = writeCppHeader};
}

} // namespace pathfront::inline formats
