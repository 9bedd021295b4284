#include "core/model/choices.h"

#include "core/model/building.h"
#include "core/model/traversal.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace pathfront::inline model {

namespace {

template <typename Statements, typename Visit>
void forEachEither(Statements& statements, const Visit& visit) {
    for (auto& statement : statements) {
        if (statement.kind == Statement::Kind::If && statement.operands[0].role == Expr::Role::Choice) {
            visit(statement);
        }
        forEachEither(statement.then, visit);
        forEachEither(statement.otherwise, visit);
    }
}

/// For each input, the choices that a step on it may meet.
std::vector<std::set<int>> choicesByInput(const Model& written, const Model& model) {
    std::vector<std::set<int>> met(model.inputs.size());
    const auto note = [&](int choice, int only) {
        for (int input = 0; input < std::ssize(met); ++input) {
            if (input == only || only == kNoInput || only >= std::ssize(met)) {
                met[input].insert(choice);
            }
        }
    };
    const auto noteAll = [&](const std::vector<Statement>& action, int only) {
        forEachEither(action, [&](const Statement& either) { note(either.operands[0].index, only); });
    };
    for (const Transition& transition : written.transitions) {
        const bool needsAWait = transition.after > 0 && !transition.delay;
        noteAll(transition.action, needsAWait ? model.wait.value_or(kNoInput) : transition.input);
    }
    for (const State& state : written.states) {
        noteAll(state.entry, kNoInput);
        noteAll(state.exit, kNoInput);
    }
    for (const Timer& timer : model.timers) {
        if (timer.choice >= 0) {
            note(timer.choice, model.wait.value_or(kNoInput));
        }
    }
    return met;
}

} // namespace

int addChoice(Model& model, int ways, Span span) {
    const int variable = formulas::addHidden(model, fmt::format("choice {}", model.choices.size() + 1)).index;
    model.choices.push_back({variable, ways, span});
    return static_cast<int>(model.choices.size()) - 1;
}

Expr choiceTest(const Model& model, int choice, int way) {
    Expr test = formulas::binary(Operator::Equal, formulas::variable(model, model.choices[choice].variable),
                                 formulas::intLiteral(way));
    test.role = Expr::Role::Choice;
    test.index = choice;
    test.value = {fmt::format("the system takes way {}", way + 1)};
    return test;
}

bool mayRepeatAChoice(const Model& model) {
    const Model& written = model.written();
    const auto chooses = [](const std::vector<Statement>& action) {
        bool found = false;
        forEachEither(action, [&](const Statement&) { found = true; });
        return found;
    };
    std::multimap<int, const Transition*> following; // those that may follow another in its step, by source
    for (const Transition& each : model.choices.empty() ? std::span<const Transition>() : written.transitions) {
        if (each.input == kNoInput ? each.after == 0 || each.delay : written.inputs[each.input].isEvent) {
            following.emplace(each.source, &each);
        }
    }
    const auto leadsBack = [&](const Transition& first) {
        std::set<int> seen;
        for (std::vector<int> pending{first.target}; !pending.empty();) {
            const int state = pending.back();
            pending.pop_back();
            for (auto [next, end] = following.equal_range(state); next != end && !seen.contains(state); ++next) {
                pending.push_back(next->second->target);
            }
            seen.insert(state);
        }
        return seen.contains(first.source);
    };
    const bool isNested =
        std::ranges::any_of(written.states, [](const State& each) { return each.parent != kNoState; });
    return std::ranges::any_of(following,
                               [&](const auto& each) {
                                   return chooses(each.second->action) && (isNested || leadsBack(*each.second));
                               }) ||
           (!following.empty() && std::ranges::any_of(written.states, [&](const State& each) {
               return chooses(each.entry) || chooses(each.exit);
           }));
}

bool allowsSeveralReplies(const Model& model) {
    bool hasGroups = false;
    for (const Transition& transition : model.transitions) {
        forEachStatement(transition.action, [&](const Statement& each) { hasGroups = hasGroups || each.group > 0; });
    }
    return hasGroups || !model.choices.empty();
}

Model withChoicesForbidden(Model model) {
    const Expr hasChosen = formulas::addHidden(model, "a choice was met", basicType(Type::Kind::Bool));
    for (Transition& transition : model.transitions) {
        forEachEither(transition.action, [&](Statement& either) {
            for (std::vector<Statement>* way : {&either.then, &either.otherwise}) {
                way->assign(1, formulas::assigning(hasChosen, formulas::truth(true)));
            }
        });
    }
    std::vector<Expr> rules{formulas::hasTruthValue(false, hasChosen)};
    for (const Timer& timer : model.timers) {
        if (timer.choice >= 0) {
            rules.push_back(
                formulas::binary(Operator::Equal, formulas::variable(model, timer.variable), formulas::intLiteral(0)));
        }
    }
    model.invariants.push_back({{.name = "no choice", .hidden = true}, formulas::allOf(rules)});
    return model;
}

std::string printChoices(std::span<const std::int64_t> choices) {
    std::string text;
    for (const std::int64_t way : choices) {
        text += fmt::format("?{}", way + 1);
    }
    return text;
}

void lowerChoices(const Model& written, Model& model) {
    const std::vector<std::set<int>> met = choicesByInput(written, model);
    const auto parameterFor = [&](int input, int choice) {
        const auto place = std::distance(met[input].begin(), met[input].find(choice));
        return Expr{.kind = Expr::Kind::Parameter,
                    .type = basicType(Type::Kind::Int),
                    .index = static_cast<int>(std::ssize(model.inputs[input].declaredParameters()) + place)};
    };
    for (std::size_t input = 0; input < met.size(); ++input) {
        Signal& signal = model.inputs[input];
        for (const int choice : met[input]) {
            signal.parameters.push_back(
                {.name = model.variables[model.choices[choice].variable].name,
                 .type = basicType(Type::Kind::Int),
                 .domain = {Value{std::int64_t{0}}, Value{std::int64_t{model.choices[choice].ways - 1}}},
                 .offset = signal.cells++,
                 .hidden = true});
        }
    }

    // A transition with the input reads the parameter itself. For the others it is stored.
    std::set<int> stored;
    for (const Timer& timer : model.timers) {
        stored.insert(timer.choice);
    }
    for (Transition& transition : model.transitions) {
        forEachEither(transition.action, [&](Statement& either) {
            Expr& test = either.operands[0];
            if (transition.input != kNoInput && met[transition.input].contains(test.index)) {
                test.operands[0] = parameterFor(transition.input, test.index);
            } else {
                stored.insert(test.index);
            }
        });
    }
    stored.erase(-1);
    for (Transition& transition : model.transitions) {
        for (const int choice : transition.input == kNoInput ? std::set<int>() : stored) {
            const Expr variable = formulas::variable(model, model.choices[choice].variable);
            transition.action.push_back(met[transition.input].contains(choice)
                                            ? formulas::assigning(variable, parameterFor(transition.input, choice))
                                            : formulas::clearing(variable));
        }
    }
}

} // namespace pathfront::inline model
