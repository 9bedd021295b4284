#include "core/formats/statechart/chart_events.h"

#include <algorithm>
#include <cctype>

namespace pathfront::inline formats {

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
    // If `a` is raised only by transitions that `a` fires, the first `a` must come from outside, so it is an input.
    std::map<std::string, int> ownRaises;
    forEachActionOfChart(chart, [&](const ChartAction& action) {
        ownRaises[action.text] += action.kind == ChartAction::Kind::Raise ? 1 : 0;
    });
    for (const ChartTransition& transition : chart.transitions) {
        for (const ChartAction& action : transition.actions) {
            ownRaises[action.text] -=
                action.kind == ChartAction::Kind::Raise && transition.events == std::vector{action.text} ? 1 : 0;
        }
    }
    forEachActionOfChart(chart, [&](const ChartAction& action) {
        if (action.kind == ChartAction::Kind::Raise && add(action.text, ownRaises[action.text] > 0) &&
            ownRaises[action.text] > 0) {
            remarks_.push_back({action.line, "The machine raises '" + action.text + "' itself, so it is no input."});
        }
    });
    addInputs(chart);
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
        events_.push_back({name, raised});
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
