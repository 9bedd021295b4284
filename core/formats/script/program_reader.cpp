#include "core/formats/script/flat_program.h"

#include "core/formats/import/scanning.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathfront::inline formats::importing {
namespace {

class CodeReader {
public:
    CodeReader(const Chart& chart, FlatProgram& program) : chart_(chart), texts_(program.texts) {
        for (std::size_t i = 0; i < chart.states.size(); ++i) {
            states_.try_emplace(chart.states[i].name, program.states[i]);
        }
    }

    ScriptExpr condition(const std::string& text, bool opaque) {
        return opaque ? ScriptExpr{.source = text} : withChartWords(readCondition(kept(text)));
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
                block.parts.push_back(onLine(opaque ? ScriptExpr{.source = action.text}
                                                    : withChartWords(readStatements(kept(action.text))),
                                             own));
            } else if (action.kind == ChartAction::Kind::Raise) {
                block.parts.push_back(
                    {.kind = ScriptExpr::Kind::Raise, .name = chart_.raisedEvents.at(action.text), .line = own});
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

    /// Finds the tests for active states, and the statements that raise events.
    ScriptExpr withChartWords(ScriptExpr code) const {
        forEachNode(code, [this](ScriptExpr& node) {
            const bool asks = node.name == "In" || (node.name == "active" && chart_.isStatechart);
            if (node.kind == ScriptExpr::Kind::Call && asks && node.parts.size() == 1) {
                const ScriptExpr& argument = node.parts[0];
                const auto* text =
                    argument.kind == ScriptExpr::Kind::Literal ? argument.literal.as<std::string>() : nullptr;
                if (const auto state = states_.find(text != nullptr ? *text : std::string(argument.source));
                    state != states_.end()) {
                    node = {.kind = ScriptExpr::Kind::Active, .source = node.source, .name = state->second};
                }
            } else if (auto raising = raisingIn(node); raising && chart_.raisedEvents.contains(raising->name)) {
                raising->name = chart_.raisedEvents.at(raising->name);
                node = std::move(*raising);
            }
        });
        return code;
    }

    static ScriptExpr onLine(ScriptExpr code, int line) {
        forEachNode(code, [&](ScriptExpr& node) { node.line = line; });
        return code;
    }

    const Chart& chart_;
    std::map<std::string, std::string> states_; ///< the model's name for each
    std::deque<std::string>& texts_;
};

void readStateActions(const Chart& chart, const std::set<int>& opaque, CodeReader& reader, FlatProgram& program) {
    for (int index = 0; index < std::ssize(chart.states); ++index) {
        const ChartState& state = chart.states[index];
        for (const auto kind : {FlatTransition::Kind::Entry, FlatTransition::Kind::Exit}) {
            const std::vector<ChartAction>& actions = kind == FlatTransition::Kind::Entry ? state.entry : state.exit;
            const int number = static_cast<int>(program.moves.size());
            if (!actions.empty()) {
                program.moves.push_back({.kind = kind,
                                         .number = number,
                                         .name = program.states[index],
                                         .source = index,
                                         .target = index,
                                         .action = reader.actions(actions, state.line, opaque.contains(number)),
                                         .line = state.line});
            }
        }
    }
}

/// An entry or exit action cannot see the event, so each transition leaves the name in a variable if one asks for it.
void keepEventName(CodeReader& reader, FlatProgram& program) {
    const auto asks = [](const ScriptExpr& code) {
        return code.kind == ScriptExpr::Kind::Name && code.name == kEventName;
    };
    const auto asking = std::ranges::find_if(
        program.moves, [&](const FlatTransition& move) { return move.isOfState() && hasNode(move.action, asks); });
    if (asking == program.moves.end()) {
        return;
    }
    program.remarks.push_back(
        {asking->line, "the event's name is kept in a variable, which is set after exit actions"});
    for (FlatTransition& move : program.moves) {
        if (!move.input.empty() && !move.stays) {
            const std::string code = fmt::format("{} = {}", kEventName, printString(move.input));
            move.action.parts.insert(move.action.parts.begin(), reader.actions({{.text = code}}, move.line, false));
        }
    }
}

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

    CodeReader reader(chart, program);
    std::set<std::string> raised;
    for (const auto& [name, inModel] : chart.raisedEvents) {
        raised.insert(inModel);
    }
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
                            .after = transition.after,
                            .weight = transition.weight};
        const std::string guard = inLowerCase(withoutMargins(transition.guard));
        move.otherwise = guard == "else" || guard == "otherwise";
        if (!move.otherwise && !withoutMargins(withoutComments(guard)).empty()) {
            move.guard = reader.condition(transition.guard, unread);
        }
        if (transition.whenDone || raised.contains(move.input)) {
            move.kind = transition.whenDone ? FlatTransition::Kind::Done : FlatTransition::Kind::Raised;
        }
        if (!transition.origin.empty()) {
            move.tags.push_back("from:" + transition.origin);
        }
        program.moves.push_back(std::move(move));
    }
    readStateActions(chart, opaque, reader, program);
    keepEventName(reader, program);
    return program;
}

} // namespace pathfront::inline formats::importing
