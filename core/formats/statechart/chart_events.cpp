#include "core/formats/statechart/chart_events.h"

#include "core/formats/script/script_expr.h"

#include <algorithm>
#include <cctype>

namespace pathfront::inline formats {
namespace {

/// Those of an If's branches aside. A drawing raises events in its code.
std::vector<std::string> eventsRaisedBy(const ChartAction& action, const Chart& chart) {
    if (action.kind == ChartAction::Kind::Raise) {
        return {action.text};
    }
    std::vector<std::string> events;
    if (action.kind == ChartAction::Kind::Code && chart.isStatechart &&
        action.text.find("raise") != std::string::npos) {
        const importing::ScriptExpr code = importing::readStatements(action.text);
        importing::forEachNode(code, [&](const importing::ScriptExpr& node) {
            if (const auto raised = importing::raisingIn(node)) {
                events.push_back(raised->name);
            }
        });
    }
    return events;
}

} // namespace

std::string eventStem(std::string descriptor) {
    for (const char ending : {'*', '.'}) {
        if (descriptor.ends_with(ending)) {
            descriptor.pop_back();
        }
    }
    return descriptor;
}

std::vector<std::string> stemsMatching(std::string event) {
    constexpr std::size_t kMaxParts = 100;
    std::vector<std::string> stems;
    for (std::size_t dot = event.find('.', 1); dot != std::string::npos; dot = event.find('.', dot + 1)) {
        if (stems.size() == kMaxParts) {
            refuseAt(0, "the event '" + stems[1] + "...' has more than " + std::to_string(kMaxParts) + " parts");
        }
        stems.push_back(event.substr(0, dot));
    }
    stems.push_back(std::move(event));
    return stems;
}

std::string doneEventOf(const ChartState& state) {
    return "done.state." + state.name;
}

std::string sentDataVariable(const std::string& event, const std::string& field) {
    std::string name = "sent_" + event + "_" + field;
    std::ranges::replace_if(name, [](unsigned char letter) { return letter < 128 && std::isalnum(letter) == 0; }, '_');
    return name;
}

ChartEvents::ChartEvents(const Hierarchy& hierarchy) : dotted_(hierarchy.chart().dottedEvents) {
    const Chart& chart = hierarchy.chart();
    for (const ChartTransition& transition : chart.transitions) {
        for (const std::string& descriptor : transition.events) {
            matches_[stemOf(descriptor)];
        }
    }
    for (const ChartState& state : chart.states) {
        if (state.kind == ChartState::Kind::Final && state.parent != Hierarchy::kRoot) {
            add(doneEventOf(hierarchy.state(state.parent)), true);
            if (const int above = hierarchy.parent(state.parent); hierarchy.isParallel(above)) {
                add(doneEventOf(hierarchy.state(above)), true);
            }
        }
    }
    forEachActionOfChart(chart, [&](const ChartAction& action) {
        if (action.kind == ChartAction::Kind::Send && add(action.text, false)) {
            remarks_.push_back({action.line, "The delayed event '" + action.text +
                                                 "' is an input: a time-out, whose length is not kept."});
        }
    });
    addRaised(chart);
    addInputs(chart);
    for (Event& event : events_) {
        while (!event.raised && numbers_.contains(event.raisedName)) {
            event.raisedName += " raised";
        }
    }
}

void ChartEvents::addRaised(const Chart& chart) {
    // If `a` is raised only by transitions that `a` fires, the first `a` must come from outside, so it is an input.
    std::map<std::string, int> ownRaises;
    forEachActionOfChart(chart, [&](const ChartAction& action) {
        std::ranges::for_each(eventsRaisedBy(action, chart), [&](const std::string& event) { ++ownRaises[event]; });
    });
    for (const ChartTransition& transition : chart.transitions) {
        for (const ChartAction& action : transition.actions) {
            for (const std::string& event : eventsRaisedBy(action, chart)) {
                ownRaises[event] -= transition.events == std::vector{event} ? 1 : 0;
            }
        }
    }
    forEachActionOfChart(chart, [&](const ChartAction& action) {
        for (const std::string& name : eventsRaisedBy(action, chart)) {
            if (add(name, ownRaises[name] > 0) && ownRaises[name] > 0) {
                remarks_.push_back({action.line, "The machine raises '" + name + "' itself, so it is no input."});
            }
            if (const auto event = find(name)) {
                events_[*event].raisedName = name;
            }
        }
    });
}

void ChartEvents::addInputs(const Chart& chart) {
    int wildcardLine = -1;
    for (const ChartTransition& transition : chart.transitions) {
        for (const std::string& descriptor : transition.events) {
            const std::string stem = stemOf(descriptor);
            if (dotted_ && stem.empty()) {
                wildcardLine = transition.line;
            } else if (stem != "done.state") {
                add(stem, false);
            }
        }
    }
    if (wildcardLine >= 0) {
        std::string other = "other";
        while (!add(other, false)) {
            other += '_';
        }
        remarks_.push_back({wildcardLine, "The input '" + other + "' stands for any event that only '*' matches."});
    }
}

bool ChartEvents::add(const std::string& name, bool raised) {
    if (numbers_.contains(name)) {
        return false;
    }
    std::vector<std::string> stems{name};
    if (dotted_) {
        stems = stemsMatching(name);
        stems.emplace_back();
    }
    const int number = static_cast<int>(events_.size());
    bool taken = false;
    for (const std::string& stem : stems) {
        if (const auto found = matches_.find(stem); found != matches_.end()) {
            found->second.push_back(number);
            taken = true;
        }
    }
    if (taken) {
        numbers_.emplace(name, number);
        events_.push_back({name, raised, raised ? name : ""});
    }
    return taken;
}

std::optional<int> ChartEvents::find(const std::string& name) const {
    const auto found = numbers_.find(name);
    return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

const std::vector<int>& ChartEvents::matching(const std::string& descriptor) const {
    return matches_.at(stemOf(descriptor));
}

} // namespace pathfront::inline formats
