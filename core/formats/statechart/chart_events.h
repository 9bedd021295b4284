#pragma once

#include "core/formats/statechart/hierarchy.h"

namespace pathfront::inline formats {

/// Calls `visit` with each action of a list, those inside an If too.
template <typename Actions, typename Visit>
void forEachChartAction(Actions& actions, const Visit& visit) {
    for (auto& action : actions) {
        visit(action);
        forEachChartAction(action.then, visit);
        forEachChartAction(action.otherwise, visit);
    }
}

template <typename AnyChart, typename Visit>
void forEachActionOfChart(AnyChart& chart, const Visit& visit) {
    forEachChartAction(chart.initialActions, visit);
    for (auto& state : chart.states) {
        forEachChartAction(state.entry, visit);
        forEachChartAction(state.initialActions, visit);
        forEachChartAction(state.exit, visit);
    }
    for (auto& transition : chart.transitions) {
        forEachChartAction(transition.actions, visit);
    }
}

/// `a.b` for SCXML's `a.b.*` and `a.b.`; empty for `*`.
std::string eventStem(std::string descriptor);
/// `a.b.c`, `a.b` and `a`: the stems that match the event `a.b.c`, the empty one aside.
std::vector<std::string> stemsMatching(std::string event);
std::string doneEventOf(const ChartState& state);
/// The variable that, if a chart declares it, is `_event.data.field` for an event that the machine sends itself.
std::string sentDataVariable(const std::string& event, const std::string& field);

/// The events that some transition takes. Each is either raised by the machine, or an input.
class ChartEvents {
public:
    explicit ChartEvents(const Hierarchy& hierarchy);

    const std::string& name(int event) const { return events_[event].name; }

    bool isRaised(int event) const { return events_[event].raised; }

    /// The model's name for it when it is raised; empty if it never is. An input that is raised too has two names.
    const std::string& raisedName(int event) const { return events_[event].raisedName; }

    int size() const { return static_cast<int>(events_.size()); }

    std::optional<int> find(const std::string& name) const;
    /// The events that one of a transition's `events` stands for.
    const std::vector<int>& matching(const std::string& descriptor) const;

    const std::vector<Remark>& remarks() const { return remarks_; }

private:
    struct Event {
        std::string name;
        bool raised = false;
        std::string raisedName;
    };

    /// False if it is known already, or if no transition takes it.
    bool add(const std::string& name, bool raised);
    void addRaised(const Chart& chart);
    void addInputs(const Chart& chart);

    std::string stemOf(const std::string& descriptor) const { return dotted_ ? eventStem(descriptor) : descriptor; }

    bool dotted_;
    std::vector<Event> events_;
    std::map<std::string, int> numbers_;
    std::map<std::string, std::vector<int>> matches_; ///< by stem
    std::vector<Remark> remarks_;
};

} // namespace pathfront::inline formats
