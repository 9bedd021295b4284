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
        survey();
        text_ = "efsm 1\n";
        if (!chart.title.empty()) {
            text_ += "machine " + printString(chart.title) + "\n";
        }
        text_ += chart.otherwiseUnspecified ? "otherwise unspecified\n" : "";
        for (const auto section : {&ModelText::variables, &ModelText::inputsAndOutputs, &ModelText::states,
                                   &ModelText::transitions, &ModelText::layout}) {
            text_ += text_.ends_with("\n\n") ? "" : "\n";
            (this->*section)();
        }
        text_.resize(text_.size() - (text_.ends_with("\n\n") ? 1 : 0));
    }

    const std::string& text() const { return text_; }

    bool hasStart() const { return hasStart_; }

    /// Null before the first action or transition.
    const FlatTransition* moveAt(std::size_t offset) const {
        const auto after = moves_.upper_bound(offset);
        return after == moves_.begin() ? nullptr : std::prev(after)->second;
    }

private:
    void survey() {
        isChart_ = std::ranges::any_of(chart_.states, [](const ChartState& state) { return state.parent >= 0; });
        for (const FlatTransition& move : program_.moves) {
            isChart_ =
                isChart_ || move.kind == FlatTransition::Kind::Raised || (move.isOfState() && !move.statements.empty());
            if (move.isOfState() && !move.statements.empty()) {
                actionsOf_[move.source].push_back(&move);
            } else if (!move.isOfState()) {
                (move.input.empty() ? leftAtOnce_ : waiting_).insert(move.source);
            }
        }
    }

    /// A flat model has plain states in their place, as has one in which the tester must decide.
    bool isChoice(int state) const {
        const bool isStart = state == std::ssize(chart_.states);
        return isChart_ && (isStart || chart_.states[state].kind == ChartState::Kind::Choice) &&
               leftAtOnce_.contains(state) && !waiting_.contains(state) && !actionsOf_.contains(state);
    }

    void variables() {
        for (const std::string& function : program_.functions) {
            text_ += function + "\n";
        }
        for (const ScriptSymbol& slot : program_.slots) {
            if ((slot.role == ScriptSymbol::Role::Variable || slot.isKept) && slot.shape.isKnown()) {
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
        std::vector<std::string> events;
        std::map<std::string, std::vector<std::string>> parameters;
        std::set<std::pair<std::string_view, std::string_view>> declared;
        for (const FlatTransition& move : program_.moves) {
            if (move.input.empty() || move.after > 0 || move.kind == FlatTransition::Kind::Done) {
                continue;
            }
            const auto [entry, fresh] = parameters.try_emplace(move.input);
            if (fresh) {
                (move.kind == FlatTransition::Kind::Raised ? events : inputs).push_back(move.input);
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
        // One may be raised although other transitions override all that take it.
        for (const auto& [name, event] : chart_.raisedEvents) {
            if (parameters.try_emplace(event).second) {
                events.push_back(event);
            }
        }
        for (const std::string& event : events) {
            signal("event", event, parameters[event]);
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

    void writeTags(const std::vector<std::string>& tags) {
        std::set<std::string> seen;
        for (const std::string& tag : tags) {
            std::string word = onOneLine(tag);
            std::ranges::replace(word, ' ', '_');
            text_ += !word.empty() && seen.insert(word).second ? " @" + word : "";
        }
    }

    void writeAction(const std::vector<std::string>& statements, const std::string& indent) {
        constexpr std::size_t kLongestInlineAction = 80;
        const std::string action = fmt::format("{}", fmt::join(statements, "; "));
        if (action.size() > kLongestInlineAction) {
            text_ += fmt::format(" / {{\n{0}    {1}\n{0}}}", indent, fmt::join(statements, "\n    " + indent));
        } else if (!action.empty()) {
            text_ += " / " + action;
        }
    }

    /// Gives the index after those inside it.
    int writeState(int index, const std::string& indent) {
        const ChartState& state = chart_.states[index];
        const bool isRegion = state.parent >= 0 && chart_.states[state.parent].kind == ChartState::Kind::Parallel;
        const bool isInitial = state.parent < 0 ? !hasStart_ && index == program_.moves[0].target
                                                : chart_.states[state.parent].initial == std::vector{index};
        text_ += indent + (isRegion ? "region " : "state ") + printName(program_.states[index]);
        text_ += isInitial ? " initial" : "";
        text_ += state.kind == ChartState::Kind::Final ? " final" : isChoice(index) ? " choice" : "";
        writeTags(state.tags);
        int next = index + 1;
        const auto holdsNext = [&] { return next < std::ssize(chart_.states) && chart_.states[next].parent == index; };
        if (holdsNext() || actionsOf_.contains(index)) {
            text_ += " {\n";
            const std::string inner = indent + "    ";
            for (const FlatTransition* move : actionsOf_[index]) {
                moves_[text_.size()] = move;
                text_ += inner + (move->kind == FlatTransition::Kind::Entry ? "entry" : "exit");
                writeAction(move->statements, inner);
                text_ += '\n';
            }
            while (holdsNext()) {
                next = writeState(next, inner);
            }
            text_ += indent + "}";
        }
        text_ += '\n';
        return next;
    }

    void states() {
        if (hasStart_) {
            text_ += "state " + printName(program_.states.back()) + " initial";
            text_ += isChoice(program_.moves[0].source) ? " choice\n" : "\n";
        }
        for (int index = 0; index < std::ssize(chart_.states);) {
            index = writeState(index, "");
        }
    }

    std::string targetsOf(const FlatTransition& move) const {
        if (move.number == 0 || move.stays) {
            return printName(program_.states[move.target]);
        }
        const ChartTransition& arrow = chart_.transitions[move.number - 1];
        std::vector<std::string> targets;
        for (const int target : arrow.targets) {
            std::string& text = targets.emplace_back(printName(program_.states[target]));
            if (const auto history = std::ranges::find(arrow.histories, target, &ChartHistory::state);
                history != arrow.histories.end()) {
                text.insert(0, history->kind == History::Deep ? "deep history " : "history ");
                text += history->otherwise < 0 ? "" : " else " + printName(program_.states[history->otherwise]);
            }
        }
        return fmt::format("{}{}", arrow.internal ? "local " : "", fmt::join(targets, ", "));
    }

    void transitions() {
        for (const FlatTransition& move : program_.moves) {
            if ((move.number == 0 && !hasStart_) || move.isOfState()) {
                continue;
            }
            moves_[text_.size()] = &move;
            std::string label = move.after > 0                            ? " after " + printDuration(move.after)
                                : move.kind == FlatTransition::Kind::Done ? " when done"
                                : move.input.empty()                      ? ""
                                                                          : " on " + printName(move.input);
            const std::string guard = move.writesElse ? "else" : guardOf(move);
            label += guard.empty() || guard == "true" ? "" : " [" + guard + "]";
            label += move.weight == 1 ? "" : fmt::format(" weight {:.6g}", move.weight);
            text_ += printName(move.name) + ": " + printName(program_.states[move.source]);
            const bool needsArrow = !move.stays || (label.empty() && move.statements.empty());
            text_ += (needsArrow ? " -> " + targetsOf(move) : "") + label;
            writeAction(move.statements, "");
            writeTags(move.tags);
            text_ += '\n';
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
    bool isChart_ = false;
    std::map<int, std::vector<const FlatTransition*>> actionsOf_; ///< by state
    std::set<int> leftAtOnce_;                                    ///< the states that have an inputless transition
    std::set<int> waiting_;                                       ///< those that have any other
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
    passOnParameters(chart, program);
    return program;
}

ImportedModel resultOf(const Chart& chart, const FlatProgram& program, const ModelText& text) {
    ImportedModel model{text.text(), chart.remarks};
    // A remark that knows only its line leads to the transition on that line.
    std::map<int, const FlatTransition*> onLine;
    // An arrow's guard is copied for each of its events.
    std::set<std::pair<std::string_view, std::string_view>> copied;
    for (const FlatTransition& move : program.moves) {
        if (move.number == 0 || move.isOfState()) {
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
