#include "core/formats/models/scxml/scxml_timers.h"

#include "core/formats/statechart/chart_events.h"
#include "core/formats/statechart/known_facts.h"
#include "core/model/print/printer.h"

#include <algorithm>
#include <cctype>

namespace pathfront::inline formats {

void ScxmlTimers::add(const std::string& event, const std::string& sendId, int line) {
    eventsById_[sendId].insert(event);
    if (variables_.contains(event)) {
        return;
    }
    std::string name = "pending_" + event;
    std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    while (!names_.insert(name).second) {
        name += std::to_string(variables_.size());
    }
    variables_[event] = {name, "bool", "false", line};
}

ChartAction ScxmlTimers::start(const std::string& event, int line) const {
    return {ChartAction::Kind::Code, variables_.at(event).name + " = true", line};
}

void ScxmlTimers::cancel(const std::string& sendId, int line, std::vector<ChartAction>& actions) const {
    if (const auto found = eventsById_.find(sendId); found != eventsById_.end()) {
        for (const std::string& event : found->second) {
            actions.push_back({ChartAction::Kind::Code, variables_.at(event).name + " = false", line});
        }
    }
}

void ScxmlTimers::applyTo(Chart& chart) const {
    constexpr std::size_t kMaxTimeOuts = 100;
    std::map<std::string, std::vector<std::string>> eventsByStem;
    for (const auto& [event, variable] : variables_) {
        chart.variables.push_back(variable);
        eventsByStem[""].push_back(event);
        for (const std::string& stem : stemsMatching(event)) {
            eventsByStem[stem].push_back(event);
        }
    }
    for (ChartTransition& transition : chart.transitions) {
        std::set<std::string> taken;
        for (const std::string& descriptor : transition.events) {
            std::ranges::copy(eventsByStem[eventStem(descriptor)], std::inserter(taken, taken.end()));
        }
        if (taken.size() > kMaxTimeOuts) {
            refuseAt(transition.line, "a transition takes more than " + std::to_string(kMaxTimeOuts) + " time-outs");
        }
        // Flattening knows the event, and so settles each comparison with its name.
        std::vector<std::string> conditions;
        for (const std::string& event : taken) {
            const std::string& pending = variables_.at(event).name;
            conditions.push_back("_event.name != " + printString(event) + " || " + pending);
            const ChartAction clear{ChartAction::Kind::Code, pending + " = false", transition.line};
            transition.actions.insert(
                transition.actions.begin(),
                {ChartAction::Kind::If, "_event.name == " + printString(event), transition.line, {clear}});
        }
        if (!transition.guard.empty()) {
            conditions.push_back(transition.guard);
        }
        transition.guard = conjunctionOf(conditions);
    }
}

} // namespace pathfront::inline formats
