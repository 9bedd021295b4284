#include "core/formats/models/writing/export_context.h"

#include "core/model/maps.h"
#include "core/model/print/printer.h"
#include "core/model/time_outs.h"
#include "core/model/traversal.h"

#include <QString>
#include <fmt/format.h>

#include <set>
#include <utility>

namespace pathfront::inline formats::writers {
namespace {

bool sameForm(const Expr& a, const Expr& b) {
    return a.kind == b.kind && a.op == b.op && a.index == b.index && a.value == b.value &&
           std::ranges::equal(a.operands, b.operands, sameForm);
}

bool excludes(const Expr& a, const Expr& b) {
    if (a.is(Operator::And)) {
        return excludes(a.operands[0], b) || excludes(a.operands[1], b);
    }
    if (b.is(Operator::And)) {
        return excludes(b, a);
    }
    if (a.is(Operator::Not) != b.is(Operator::Not)) {
        return a.is(Operator::Not) ? sameForm(a.operands[0], b) : sameForm(a, b.operands[0]);
    }
    const auto compares = [](const Expr& expr) { return expr.kind == Expr::Kind::Binary && isComparison(expr.op); };
    if (!compares(a) || !compares(b) || !sameForm(a.operands[0], b.operands[0])) {
        return false;
    }
    if (sameForm(a.operands[1], b.operands[1])) {
        return a.op == opposite(b.op);
    }
    const auto pins = [](const Expr& expr) {
        return expr.op == Operator::Equal && expr.operands[1].kind == Expr::Kind::Literal;
    };
    return pins(a) && pins(b);
}

} // namespace

ExportContext::ExportContext(const SyntaxTree& syntax, const Model& model, const FormatFeatures& features)
    : syntax_(syntax), model_(model), format_(features.format), leaving_(model.states.size()) {
    std::vector<const Transition*> ordered;
    std::ranges::transform(model.transitions, std::back_inserter(ordered),
                           [](const Transition& each) { return &each; });
    // Only last among its siblings does an `[else]` need no guard.
    std::ranges::stable_partition(ordered, [](const Transition* each) { return !each->otherwise; });
    std::map<std::pair<int, std::pair<int, std::int64_t>>, const Transition*> unguarded;
    for (const Transition* each : ordered) {
        const Transition& transition = *each;
        const std::pair trigger(transition.source, triggerOf(transition));
        if (const auto first = unguarded.find(trigger); first != unguarded.end() && !features.priorities) {
            lacks(transition, "priorities",
                  fmt::format("{}, which always loses to {}, is left out", printName(transition.name),
                              printName(first->second->name)));
            continue;
        }
        if (!transition.guard) {
            unguarded.emplace(trigger, &transition);
        }
        remarkOnCode(transition, transition.guard, transition.action, features);
        transitions_.push_back(&transition);
        leaving_[transition.source].push_back(&transition);
    }
    for (const State& state : model.states) {
        remarkOnCode(state, {}, state.entry, features);
        remarkOnCode(state, {}, state.exit, features);
    }
    remarkOnDeclarations(features);
    remarkOnTime(features);
    remarkOnData(features);
    remarkOnSignals(features);
    remarkOnMarks(features);
}

void ExportContext::remark(const Element& element, std::string message) {
    remarks_.push_back({syntax_.positionOf(element.span.begin).line, std::move(message), element.name});
}

void ExportContext::lacks(const Element& element, std::string_view what, std::string_view consequence) {
    remark(element, fmt::format("{} has no {}, so {}", format_, what, consequence));
}

void ExportContext::remarkOnSpacing() {
    for (const State& state : model_.states) {
        if (const QString name = QString::fromStdString(state.name); name.simplified() != name) {
            remark(state,
                   "the line breaks or spaces in " + printName(state.name) + " may change when it is read again");
        }
    }
}

WrittenModel ExportContext::finish(std::string text) {
    std::ranges::stable_sort(remarks_, {}, &Remark::line);
    return {std::move(text), std::move(remarks_)};
}

std::optional<Point> ExportContext::positionOf(const State& state) const {
    const auto found = positions_.find(state.name);
    return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<const Transition*> ExportContext::rivalsOf(const Transition& later) const {
    std::vector<const Transition*> rivals;
    for (const Transition* earlier : leaving_[later.source]) {
        if (earlier == &later) {
            break;
        }
        if (triggerOf(*earlier) == triggerOf(later) &&
            !(earlier->guard && later.guard && excludes(*earlier->guard, *later.guard))) {
            rivals.push_back(earlier);
        }
    }
    return rivals;
}

std::set<int> ExportContext::looseStates() const {
    std::set<int> loose;
    for (int state = 0; state < std::ssize(leaving_); ++state) {
        if (leaving_[state].empty() && state != model_.initial) {
            loose.insert(state);
        }
    }
    for (const Transition* transition : transitions_) {
        loose.erase(transition->target);
    }
    return loose;
}

bool ExportContext::endsIn(int state) {
    const State& which = model_.states[state];
    if (which.final && !leaving_[state].empty()) {
        lacks(which, "way out of a final state", printName(which.name) + " is written as an ordinary one");
    }
    return which.final && leaving_[state].empty();
}

void ExportContext::remarkOnChoices() {
    std::set<std::uint32_t> places; // a loop or a procedure is written out more than once
    const auto remarkOn = [&](const std::vector<Statement>& action) {
        forEachStatement(action, [&](const Statement& each) {
            const bool isEither = each.form == Statement::Form::Either;
            const Span span = isEither ? model_.choices[each.operands[0].index].span : each.span;
            if ((isEither || each.form == Statement::Form::Unordered) && places.insert(span.begin).second) {
                lacks({.span = span}, "way to leave a choice to the system",
                      isEither ? "this 'either' takes its first way" : "these outputs come in the order written");
            }
        });
    };
    std::ranges::for_each(model_.transitions, remarkOn, &Transition::action);
    std::ranges::for_each(model_.states, remarkOn, &State::entry);
    std::ranges::for_each(model_.states, remarkOn, &State::exit);
}

void ExportContext::remarkOnDeclarations(const FormatFeatures& features) {
    remarkOnChoices();
    bool routed = false;
    for (const SyntaxTree::Entry& entry : syntax_.entries()) {
        const Element declared{.name = entry->name.text, .span = entry->name.span.shifted(entry.offset)};
        if (entry->kind == DeclarationKind::Enum) {
            lacks(declared, "enums", "the members of " + declared.name + " are written as strings");
        } else if (entry->kind == DeclarationKind::Record) {
            lacks(declared, "record types", "values of " + declared.name + " are written without its declaration");
        } else if (entry->kind == DeclarationKind::Function) {
            lacks(declared, "place for functions", declared.name + " is written out at each call");
        } else if (entry->kind == DeclarationKind::Procedure) {
            lacks(declared, "place for procedures", declared.name + " is written out at each call");
        } else if (entry->kind == DeclarationKind::Goal) {
            lacks(declared, "goals", printName(declared.name) + " is left out");
        } else if (entry->kind == DeclarationKind::Input && entry->value) {
            lacks(declared, "preconditions", "what " + printName(declared.name) + " requires is left out");
        } else if (entry->kind == DeclarationKind::Otherwise && !features.isOtherwiseUnspecified) {
            lacks({.span = entry->code.shifted(entry.offset)}, "way to say 'otherwise unspecified'",
                  "an input that no transition takes looks like one that must be ignored");
        } else if (entry->kind == DeclarationKind::Place && !entry->points.empty()) {
            if (!features.positions && positions_.empty()) {
                lacks(declared, "positions", "the layout is left out");
            }
            positions_[declared.name] = entry->points.front();
        } else if (entry->kind == DeclarationKind::Route && features.positions && !std::exchange(routed, true)) {
            remark(declared, "the states keep their positions, but the routes of transitions are left out");
        }
    }
}

void ExportContext::remarkOnTime(const FormatFeatures& features) {
    for (const Transition* transition : transitions_) {
        const std::string name = printName(transition->name);
        if (features.clock && transition->isWithin) {
            lacks(*transition, "time-outs that may come early", name + " fires only on its deadline");
        } else if (!features.clock && (transition->isWithin || transition->delay)) {
            lacks(*transition, "time-outs but those with a fixed time",
                  fmt::format("'{}' of {} is only text there", printTimeOut(model_, *transition), name));
        }
    }
    if (model_.now && !features.clock) {
        lacks(model_.variables[*model_.now], "clock", "now is written as a variable that nothing advances");
    }
}

void ExportContext::remarkOnData(const FormatFeatures& features) {
    for (const Invariant& invariant : model_.invariants) {
        lacks(invariant, "invariants", printName(invariant.name) + " is left out");
    }
    const auto remarkOnType = [this](const Element& owner, const std::string& name, const Type& type) {
        if (holdsToken(type)) {
            lacks(owner, "tokens",
                  name + " is written as a number that counts them, not as a value that the system chooses");
        }
        if (holdsMap(type)) {
            lacks(owner, "bounded maps", name + " is written as a record of its entries and their count");
        } else if (holdsList(type)) {
            lacks(owner, "bounded lists", name + " is written as a record of its items and their count");
        }
    };
    for (const Signal& input : model_.inputs) {
        for (const Field& parameter : input.parameters) {
            remarkOnType(input, parameter.name + " of " + printName(input.name), *parameter.type);
        }
    }
    for (const Variable& variable : model_.variables) {
        if (variable.isLocal) {
            continue;
        }
        remarkOnType(variable, variable.name, *variable.type);
        if (!features.arrays && variable.type->element) {
            lacks(variable, "arrays that are copied and compared as values",
                  variable.name + " is written as an array of the host language");
        }
    }
}

void ExportContext::remarkOnCode(const Element& owner, const std::optional<Expr>& guard,
                                 const std::vector<Statement>& action, const FormatFeatures& features) {
    bool unchecked = false;
    bool bitwise = false;
    const auto look = [&](const Expr& whole) {
        forEachNode(whole, [&](const Expr& part) {
            unchecked = unchecked || part.role == Expr::Role::Unchecked;
            bitwise = bitwise || (part.kind == Expr::Kind::Binary && isBitwise(part.op));
        });
    };
    if (guard) {
        look(*guard);
    }
    bool loops = false;
    bool hasLocals = false;
    forEachStatement(action, [&](const Statement& each) {
        std::ranges::for_each(each.operands, look);
        loops = loops || each.form == Statement::Form::Loop;
        hasLocals = hasLocals || each.form == Statement::Form::Let;
    });
    if (loops) {
        lacks(owner, "loops of this kind", "those of " + printName(owner.name) + " are written out round by round");
    }
    if (loops || hasLocals) {
        lacks(owner, "local names", "those of " + printName(owner.name) + " are written as variables");
    }
    if (unchecked) {
        lacks(owner, "unchecked values", "each `_` of " + printName(owner.name) + " is written as a blank value");
    }
    if (bitwise && !features.wideBits) {
        lacks(owner, "bit operators on 64 bits", "those of " + printName(owner.name) + " work on 32");
    }
}

void ExportContext::remarkOnSignals(const FormatFeatures& features) {
    std::set<int> received;
    std::set<int> emitted;
    std::set<int> raised;
    const auto note = [&](const Statement& statement) {
        if (statement.kind == Statement::Kind::Emit || statement.kind == Statement::Kind::Raise) {
            (statement.kind == Statement::Kind::Emit ? emitted : raised).insert(statement.output);
        }
    };
    for (const Transition& transition : model_.transitions) {
        received.insert(transition.input);
        forEachStatement(transition.action, note);
    }
    for (const State& state : model_.states) {
        forEachStatement(state.entry, note);
        forEachStatement(state.exit, note);
    }
    for (int i = 0; i < std::ssize(model_.inputs); ++i) {
        const Signal& input = model_.inputs[i];
        if (i == model_.wait) {
            continue;
        }
        if (!received.contains(i)) {
            lacks(input, "list of inputs", printName(input.name) + ", which no transition takes, is left out");
            continue;
        }
        if (input.isEvent && !raised.contains(i)) {
            lacks(input, "list of events", printName(input.name) + ", which nothing raises, looks like an input");
        }
        for (const Field& parameter : input.parameters) {
            if (!features.domains && parameter.domain.declared()) {
                lacks(input, "domains",
                      fmt::format("that of {} in {} is left out", parameter.name, printName(input.name)));
            }
        }
    }
    for (int i = 0; i < std::ssize(model_.outputs); ++i) {
        if (const Signal& output = model_.outputs[i]; !emitted.contains(i)) {
            lacks(output, "list of outputs", printName(output.name) + ", which nothing emits, is left out");
        }
    }
}

void ExportContext::remarkOnMarks(const FormatFeatures& features) {
    const auto remarkOnTags = [&](const auto& elements, std::string_view noun) {
        const auto tagged = [](const auto& element) { return !element.tags.empty(); };
        if (const auto first = std::ranges::find_if(elements, tagged); first != elements.end()) {
            lacks(*first, "tags on " + std::string(noun) + "s",
                  "those of " + counted(std::ranges::count_if(elements, tagged), noun) + " are left out");
        }
    };
    if (!features.stateTags) {
        remarkOnTags(model_.states, "state");
    }
    if (!features.transitionTags) {
        remarkOnTags(model_.transitions, "transition");
    }
    const auto isWeighted = [](const Transition& transition) { return transition.weight != 1; };
    if (const auto first = std::ranges::find_if(model_.transitions, isWeighted);
        !features.weights && first != model_.transitions.end()) {
        lacks(*first, "weights",
              "those of " + counted(std::ranges::count_if(model_.transitions, isWeighted), "transition") +
                  " are left out");
    }
    for (const State& state : model_.states) {
        if (state.final && !features.finalStates) {
            lacks(state, "final states", printName(state.name) + " is written as an ordinary one");
        }
    }
}

void ExportContext::remarkOnRenaming(const Element& element, const std::string& name) {
    if (name != element.name && !element.hidden) {
        lacks(element, "room for the name " + printString(element.name), "it is written " + name);
    }
}

} // namespace pathfront::inline formats::writers
