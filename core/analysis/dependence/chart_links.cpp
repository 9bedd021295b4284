#include "core/analysis/dependence/chart_links.h"

#include "core/model/allowed_inputs.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/traversal.h"

#include <algorithm>
#include <set>

namespace pathfront::inline analysis {
namespace {

void addStatesAskedAbout(const Model& model, const Expr& expr, std::vector<int>& states) {
    forEachNode(expr, [&](const Expr& node) {
        if (node.role == Expr::Role::Active) {
            states.push_back(node.index);
        } else if (node.kind == Expr::Kind::Call) {
            addStatesAskedAbout(model, model.functions[node.index].body, states);
        }
    });
}

} // namespace

ChartLinks::ChartLinks(const Model& model)
    : written_(model.beforeLowering), effects_(declaredEffectsOf(model)), writers_(model.variables.size()),
      raisers_(written_->inputs.size()), finishers_(written_->states.size()), changers_(written_->states.size()),
      askedAbout_(effects_.size()) {
    const Model& chart = *written_;
    for (int t = 0; t < std::ssize(chart.transitions); ++t) {
        const Transition& transition = chart.transitions[t];
        const auto note = [&](const Statement& statement) {
            if (statement.kind == Statement::Kind::Raise) {
                raisers_[statement.output].push_back(t);
            }
            std::ranges::for_each(statement.operands,
                                  [&](const Expr& e) { addStatesAskedAbout(chart, e, askedAbout_[t]); });
        };
        if (transition.guard) {
            addStatesAskedAbout(chart, *transition.guard, askedAbout_[t]);
        }
        if (const std::optional<Expr> required = preconditionIn(chart, transition.source, transition.input)) {
            addStatesAskedAbout(chart, *required, askedAbout_[t]);
        }
        forEachStatement(transition.action, note);
        for (const int state : statesExitedBy(chart, transition)) {
            changers_[state].push_back(t);
            forEachStatement(chart.states[state].exit, note);
        }
        for (const int state : statesEnteredBy(chart, transition)) {
            changers_[state].push_back(t);
            forEachStatement(chart.states[state].entry, note);
            for (int outer = chart.states[state].final ? chart.states[state].parent : kNoState; outer != kNoState;) {
                finishers_[outer].push_back(t);
                outer = hasRegions(chart, chart.states[outer].parent) ? chart.states[outer].parent : kNoState;
            }
        }
        std::ranges::for_each(effects_[t].writes, [&](int variable) { writers_[variable].push_back(t); });
    }
}

std::vector<int> ChartLinks::signallersOf(int transition) const {
    const Transition& own = written_->transitions[transition];
    std::set<int> found;
    if (own.whenDone || own.input != kNoInput) {
        const std::vector<int>& senders = own.whenDone ? finishers_[own.source] : raisers_[own.input];
        found.insert(senders.begin(), senders.end());
    }
    for (const int state : askedAbout_[transition]) {
        found.insert(changers_[state].begin(), changers_[state].end());
    }
    return {found.begin(), found.end()};
}

std::vector<int> ChartLinks::writersBeside(int transition) const {
    const std::vector<Transition>& transitions = written_->transitions;
    std::set<int> found;
    for (const int variable : effects_[transition].reads) {
        std::ranges::copy_if(writers_[variable], std::inserter(found, found.end()), [&](int writer) {
            return areOrthogonal(*written_, transitions[writer].source, transitions[transition].source);
        });
    }
    return {found.begin(), found.end()};
}

} // namespace pathfront::inline analysis
