#include "core/formats/script/flat_program.h"

#include "core/formats/import/scanning.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathfront::inline formats::importing {
namespace {

class CodeReader {
public:
    explicit CodeReader(FlatProgram& program) : texts_(program.texts) {}

    ScriptExpr condition(const std::string& text, bool opaque) {
        return opaque ? ScriptExpr{.source = text} : readCondition(kept(text));
    }

    ScriptExpr actions(const std::vector<ChartAction>& actions, int line, bool opaque) {
        ScriptExpr block{.kind = ScriptExpr::Kind::Block};
        for (const ChartAction& action : actions) {
            const int own = action.line > 0 ? action.line : line;
            if (action.kind == ChartAction::Kind::If) {
                ScriptExpr choice{.kind = ScriptExpr::Kind::If, .line = own};
                choice.parts.push_back(condition(action.text, opaque));
                choice.parts.push_back(this->actions(action.then, own, opaque));
                choice.parts.push_back(this->actions(action.otherwise, own, opaque));
                block.parts.push_back(std::move(choice));
            } else if (action.kind == ChartAction::Kind::Code) {
                block.parts.push_back(
                    onLine(opaque ? ScriptExpr{.source = action.text} : readStatements(kept(action.text)), own));
            } else if (!action.text.empty()) {
                block.parts.push_back({.kind = ScriptExpr::Kind::Emit, .name = action.text, .line = own});
            }
        }
        return block;
    }

    ScriptExpr initializers(const std::vector<ChartVariable>& variables, bool opaque) {
        ScriptExpr block{.kind = ScriptExpr::Kind::Block};
        for (const ChartVariable& variable : variables) {
            const std::string_view text = kept(variable.initial);
            ScriptExpr value =
                opaque ? ScriptExpr{.source = text} : readExpression(text.substr(0, text.find_last_not_of(';') + 1));
            const bool nothing = value.kind == ScriptExpr::Kind::Text
                                     ? value.name == "null"
                                     : value.kind == ScriptExpr::Kind::Object && value.parts.empty();
            if (!text.empty() && !nothing) {
                const ScriptExpr place{.kind = ScriptExpr::Kind::Name, .source = variable.name, .name = variable.name};
                const std::string_view source = kept(fmt::format("{} = {}", variable.name, text));
                block.parts.push_back(onLine(assignmentOf(place, std::move(value), source), variable.line));
            }
        }
        return block;
    }

private:
    std::string_view kept(std::string_view text) { return withoutMargins(texts_.emplace_back(withoutComments(text))); }

    static ScriptExpr onLine(ScriptExpr code, int line) {
        forEachNode(code, [&](ScriptExpr& node) { node.line = line; });
        return code;
    }

    std::deque<std::string>& texts_;
};

} // namespace

FlatProgram readProgram(const Chart& chart, const std::set<int>& opaque) {
    FlatProgram program;
    UniqueNames stateNames;
    program.states = uniqueNamesOf(chart.states, stateNames);
    program.states.push_back(stateNames.take("Start"));
    UniqueNames moveNames;
    const auto names = uniqueNamesOf(chart.transitions, moveNames, [&](std::size_t index) {
        const ChartTransition& arrow = chart.transitions[index];
        return arrowName(program.states[arrow.source], arrow.events.empty() ? "" : arrow.events[0],
                         arrow.targets.empty() ? "" : program.states[arrow.targets[0]], arrow.guard);
    });

    CodeReader reader(program);
    program.moves.reserve(chart.transitions.size() + 1);
    FlatTransition& start =
        program.moves.emplace_back(FlatTransition{.name = moveNames.take("start"),
                                                  .source = static_cast<int>(chart.states.size()),
                                                  .target = chart.initial.empty() ? 0 : chart.initial[0]});
    start.action = reader.initializers(chart.variables, opaque.contains(0));
    start.action.parts.push_back(reader.actions(chart.initialActions, 0, opaque.contains(0)));

    for (const ChartTransition& transition : chart.transitions) {
        const int number = static_cast<int>(program.moves.size());
        const bool unread = opaque.contains(number);
        FlatTransition move{.number = number,
                            .name = names[number - 1],
                            .source = transition.source,
                            .target = transition.targets.empty() ? transition.source : transition.targets[0],
                            .input = transition.events.empty() ? "" : transition.events[0],
                            .action = reader.actions(transition.actions, transition.line, unread),
                            .tags = transition.tags,
                            .line = transition.line,
                            .stays = transition.targets.empty(),
                            .after = transition.after};
        const std::string guard = inLowerCase(withoutMargins(transition.guard));
        move.otherwise = guard == "else" || guard == "otherwise";
        if (!move.otherwise && !withoutMargins(withoutComments(guard)).empty()) {
            move.guard = reader.condition(transition.guard, unread);
        }
        if (!transition.origin.empty()) {
            move.tags.push_back("from:" + transition.origin);
        }
        program.moves.push_back(std::move(move));
    }
    return program;
}

} // namespace pathfront::inline formats::importing
