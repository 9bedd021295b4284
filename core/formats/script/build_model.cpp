#include "core/formats/script/build_model.h"

#include "core/engine/compile.h"
#include "core/formats/import/scanning.h"
#include "core/formats/script/flat_program.h"
#include "core/model/duration.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace pathfront::inline formats {
namespace importing {
namespace {

class ModelText {
public:
    ModelText(const Chart& chart, const FlatProgram& program)
        : chart_(chart), program_(program), hasStart_(!program.moves[0].statements.empty()) {
        text_ = "efsm 1\n";
        if (!chart.title.empty()) {
            text_ += "machine " + printString(chart.title) + "\n";
        }
        for (const auto section : {&ModelText::variables, &ModelText::inputsAndOutputs, &ModelText::states,
                                   &ModelText::transitions, &ModelText::layout}) {
            text_ += text_.ends_with("\n\n") ? "" : "\n";
            (this->*section)();
        }
        text_.resize(text_.size() - (text_.ends_with("\n\n") ? 1 : 0));
    }

    const std::string& text() const { return text_; }

    bool hasStart() const { return hasStart_; }

    /// Null outside the transitions.
    const FlatTransition* moveAt(std::size_t offset) const {
        const auto after = moves_.upper_bound(offset);
        return after == moves_.begin() ? nullptr : std::prev(after)->second;
    }

private:
    void variables() {
        for (const std::string& function : program_.functions) {
            text_ += function + "\n";
        }
        for (const ScriptSymbol& slot : program_.slots) {
            if (slot.role == ScriptSymbol::Role::Variable && slot.shape.isKnown()) {
                text_ += fmt::format("var {}: {}{}{}\n", slot.identifier, spelling(slot.shape),
                                     slot.initial.empty() ? "" : " = ", slot.initial);
            }
        }
    }

    void signal(std::string_view word, const std::string& name, const std::vector<std::string>& parameters) {
        text_ += fmt::format("{} {}", word, printName(name));
        text_ += parameters.empty() ? "\n" : fmt::format("({})\n", fmt::join(parameters, ", "));
    }

    void inputsAndOutputs() {
        std::vector<std::string> inputs;
        std::map<std::string, std::vector<std::string>> parameters;
        std::set<std::pair<std::string_view, std::string_view>> declared;
        for (const FlatTransition& move : program_.moves) {
            if (move.input.empty() || move.after > 0) {
                continue;
            }
            const auto [entry, fresh] = parameters.try_emplace(move.input);
            if (fresh) {
                inputs.push_back(move.input);
            }
            for (const int index : move.parameters) {
                const ScriptSymbol& slot = program_.slots[index];
                if (slot.shape.isKnown() && declared.emplace(move.input, slot.identifier).second) {
                    entry->second.push_back(
                        fmt::format("{}: {}{}", slot.identifier, spelling(slot.shape), slot.domain));
                }
            }
        }
        for (const std::string& input : inputs) {
            signal("input", input, parameters[input]);
        }
        for (const OutputDeclaration& output : program_.outputs) {
            std::vector<std::string> fields;
            fields.reserve(output.parameters.size());
            for (const auto& [name, shape] : output.parameters) {
                fields.push_back(name + ": " + spelling(shape));
            }
            signal("output", output.name, fields);
        }
    }

    void endLineWith(const std::vector<std::string>& tags) {
        std::set<std::string> seen;
        for (const std::string& tag : tags) {
            std::string word = onOneLine(tag);
            std::ranges::replace(word, ' ', '_');
            text_ += !word.empty() && seen.insert(word).second ? " @" + word : "";
        }
        text_ += '\n';
    }

    void states() {
        if (hasStart_) {
            text_ += "state " + printName(program_.states.back()) + " initial\n";
        }
        for (int i = 0; i < std::ssize(chart_.states); ++i) {
            text_ += "state " + printName(program_.states[i]);
            text_ += !hasStart_ && i == program_.moves[0].target ? " initial" : "";
            text_ += chart_.states[i].kind == ChartState::Kind::Final ? " final" : "";
            endLineWith(chart_.states[i].tags);
        }
    }

    void transitions() {
        constexpr std::size_t kLongestInlineAction = 80;
        for (const FlatTransition& move : program_.moves) {
            if (move.number == 0 && !hasStart_) {
                continue;
            }
            moves_[text_.size()] = &move;
            std::string label = move.after > 0       ? " after " + printDuration(move.after)
                                : move.input.empty() ? ""
                                                     : " on " + printName(move.input);
            const std::string guard = move.writesElse ? "else" : guardOf(move);
            label += guard.empty() || guard == "true" ? "" : " [" + guard + "]";
            text_ += printName(move.name) + ": " + printName(program_.states[move.source]);
            const bool needsArrow = !move.stays || (label.empty() && move.statements.empty());
            text_ += (needsArrow ? " -> " + printName(program_.states[move.target]) : "") + label;
            const std::string action = fmt::format("{}", fmt::join(move.statements, "; "));
            if (action.size() > kLongestInlineAction) {
                text_ += fmt::format(" / {{\n    {}\n}}", fmt::join(move.statements, "\n    "));
            } else if (!action.empty()) {
                text_ += " / " + action;
            }
            endLineWith(move.tags);
        }
    }

    void layout() {
        std::string places;
        const auto place = [&](const std::string& state, const std::optional<Point>& at, double shift) {
            if (at && std::isfinite(at->x) && std::isfinite(at->y)) {
                places += fmt::format("state {} at ({:.0f}, {:.0f})\n", printName(state), at->x, at->y + shift);
            }
        };
        constexpr double kStartAbove = -120;
        if (hasStart_) {
            place(program_.states.back(), chart_.states[program_.moves[0].target].position, kStartAbove);
        }
        for (std::size_t i = 0; i < chart_.states.size(); ++i) {
            place(program_.states[i], chart_.states[i].position, 0);
        }
        text_ += places.empty() ? "" : "layout\n" + places;
    }

    const Chart& chart_;
    const FlatProgram& program_;
    bool hasStart_;
    std::string text_;
    std::map<std::size_t, const FlatTransition*> moves_; ///< by their offsets
};

FlatProgram translated(const Chart& chart, const std::set<int>& opaque) {
    FlatProgram program = readProgram(chart, opaque);
    makeValuesPlain(program);
    bindNames(chart, program);
    inferShapes(program, chart.realDivision);
    markUnknowns(program);
    translateCode(program);
    resolveChoices(program, chart.walkerChooses);
    return program;
}

ImportedModel resultOf(const Chart& chart, const FlatProgram& program, const ModelText& text) {
    ImportedModel model{text.text(), chart.remarks};
    // A remark that knows only its line leads to the transition on that line.
    std::map<int, const FlatTransition*> onLine;
    // Flattening copies a guard to each transition that it makes of one.
    std::set<std::pair<std::string_view, std::string_view>> copied;
    for (const FlatTransition& move : program.moves) {
        if (move.number == 0) {
            continue;
        }
        onLine.emplace(move.line, &move);
        const ChartTransition& source = chart.transitions[move.number - 1];
        if ((move.guard || move.otherwise) &&
            (source.origin.empty() || copied.emplace(source.origin, source.guard).second)) {
            ++model.guards;
            model.untranslatedGuards += move.untranslatedGuard ? 1 : 0;
        }
    }
    for (Remark remark : program.remarks) {
        if (!text.hasStart() && remark.element == program.moves[0].name) {
            remark.element.clear();
        } else if (remark.element.empty() && remark.line > 0 && onLine.contains(remark.line)) {
            remark.element = onLine[remark.line]->name;
        }
        model.remarks.push_back(std::move(remark));
    }
    for (std::size_t i = 0; i < chart.states.size(); ++i) {
        const ChartState& state = chart.states[i];
        if (!state.name.empty() && state.name != program.states[i]) {
            model.remarks.push_back(
                {state.line,
                 fmt::format("another state is called '{}', so this one is '{}'", state.name, program.states[i]),
                 program.states[i]});
        }
    }
    std::ranges::stable_sort(model.remarks, {}, &Remark::line);
    return model;
}

} // namespace
} // namespace importing

ImportedModel buildModel(const Chart& chart) {
    if (chart.states.empty()) {
        refuseAt(1, "there are no states");
    }
    // What the checker still refuses, such as code past the language's limits, is left as text in the next attempt.
    constexpr int kAttempts = 3;
    std::set<int> opaque;
    for (int attempt = 1;; ++attempt) {
        const importing::FlatProgram program = importing::translated(chart, opaque);
        const importing::ModelText text(chart, program);
        const CheckResult checked = check(SyntaxTree(text.text()));
        if (!checked.hasErrors()) {
            return resultOf(chart, program, text);
        }
        for (const Diagnostic& problem : checked.problems) {
            const importing::FlatTransition* move = text.moveAt(problem.span.begin);
            if (problem.severity != Severity::Error) {
                continue;
            }
            if (attempt == kAttempts) {
                refuseAt(move != nullptr ? move->line : 0, "no model can hold this: " + problem.message);
            }
            opaque.insert(move != nullptr ? move->number : 0);
        }
    }
}

} // namespace pathfront::inline formats
