#include "core/formats/models/scxml/scxml_actions.h"

#include "core/formats/statechart/chart_events.h"
#include "core/formats/statechart/conditions.h"
#include "core/model/print/printer.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

namespace pathfront::inline formats {
namespace {

std::string requiredAttribute(const ScxmlElement& element, const std::string& attribute) {
    std::string value = element[attribute];
    if (value.empty()) {
        refuseAt(element.line, "<" + element.name + "> needs the attribute '" + attribute + "'");
    }
    return value;
}

bool isDelayedSend(const ScxmlElement& send) {
    return send.literal("delay").find_first_not_of("0.ms") != std::string::npos;
}

ChartAction outputOfSend(const ScxmlElement& send, const std::string& event) {
    std::vector<std::string> arguments = send.words("namelist");
    for (const ScxmlElement& child : send.children) {
        if (child.name == "param" || (child.name == "content" && !child["expr"].empty())) {
            arguments.push_back(child["expr"].empty() ? child["location"] : child["expr"]);
        }
    }
    if (arguments.empty()) {
        return {ChartAction::Kind::Output, event, send.line};
    }
    const std::string code = fmt::format("emit {}({})", printName(event), fmt::join(arguments, ", "));
    return {ChartAction::Kind::Code, code, send.line};
}

/// Its attributes are all that tells one use of a custom action from another.
std::string withAttributes(const ScxmlElement& element) {
    std::string text = element.name;
    for (const auto& [attribute, value] : element.attributes) {
        if (!attribute.starts_with("xmlns")) {
            text.append(" ").append(attribute).append("=").append(value);
        }
    }
    return text;
}

} // namespace

ScxmlActions::ScxmlActions(const ScxmlElement& root, std::vector<Remark>& remarks)
    : remarks_(remarks), deadlines_(scxmlDeadlines(root)) {
    std::vector<const ScxmlElement*> sends;
    survey(root, sends);
    for (const ScxmlElement* send : sends) {
        if (comesBack(*send) && isDelayedSend(*send) && !deadlines_.contains(send)) {
            addTimer(send->literal("event"), (*send)["id"].empty() ? (*send)["idlocation"] : (*send)["id"], send->line);
        }
    }
}

std::vector<ScxmlDeadline> ScxmlActions::deadlinesOf(const ScxmlElement& transition) const {
    std::vector<ScxmlDeadline> found;
    for (auto [each, end] = deadlines_.equal_range(&transition); each != end; ++each) {
        found.push_back(each->second);
    }
    // The order of the elements' addresses is not that of the document.
    std::ranges::stable_sort(
        found, {}, [](const ScxmlDeadline& each) { return std::pair(each.state->line, (*each.state)["id"]); });
    return found;
}

void ScxmlActions::survey(const ScxmlElement& element, std::vector<const ScxmlElement*>& sends) {
    if (element.name == "transition") {
        for (const std::string& descriptor : element.words("event")) {
            stems_.insert(eventStem(descriptor));
        }
    } else if (element.name == "send") {
        sends.push_back(&element);
    } else if (element.name == "data") {
        dataNames_.insert(element["id"]);
    }
    for (const ScxmlElement& child : element.children) {
        if (child.name != "invoke") {
            survey(child, sends);
        }
    }
}

bool ScxmlActions::comesBack(const ScxmlElement& send) const {
    const std::string event = send.literal("event");
    return !event.empty() && event != send["eventexpr"] && send.literal("target").empty() &&
           std::ranges::any_of(stemsMatching(event), [&](const std::string& stem) { return stems_.contains(stem); });
}

void ScxmlActions::read(const ScxmlElement& block, std::vector<ChartAction>& actions) {
    for (const ScxmlElement& child : block.children) {
        readOne(child, actions);
    }
}

void ScxmlActions::readOne(const ScxmlElement& element, std::vector<ChartAction>& actions) {
    using Kind = ChartAction::Kind;
    const std::string& name = element.name;
    const int line = element.line;
    if (name == "assign") {
        // Drafts of the standard said `name`.
        const std::string location = element["name"].empty() ? requiredAttribute(element, "location") : element["name"];
        if (element.value().empty()) {
            remarks_.push_back({line, "The assignment to " + location + " has no expression, and is left out."});
        } else {
            actions.push_back({Kind::Code, location + " = " + element.value(), line});
        }
    } else if (name == "raise") {
        actions.push_back({Kind::Raise, requiredAttribute(element, "event"), line});
    } else if (name == "send") {
        readSend(element, actions);
    } else if (name == "if") {
        actions.push_back(readIf(element));
    } else if (name == "foreach") {
        readForEach(element, actions);
    } else if (name == "script") {
        if (!element["src"].empty()) {
            remarks_.push_back({line, "The script " + element["src"] + " is not opened."});
        } else if (!element.text.empty()) {
            actions.push_back({Kind::Code, element.text, line});
        }
    } else if (name == "cancel") {
        if (const std::string id = element.literal("sendid"); !id.empty()) {
            for (const std::string& event : eventsById_[id]) {
                actions.push_back({Kind::Code, timers_.at(event).name + " = false", line});
            }
        }
    } else if (name != "log" && !name.ends_with(":editorinfo")) {
        remarks_.push_back({line, "<" + name + "> is no action of SCXML's own, and becomes an output."});
        actions.push_back({Kind::Output, withAttributes(element), line});
    }
}

ChartAction ScxmlActions::readIf(const ScxmlElement& element) {
    ChartAction whole{ChartAction::Kind::If, requiredAttribute(element, "cond"), element.line};
    ChartAction* last = &whole;
    std::vector<ChartAction>* branch = &whole.then;
    int depth = 0;
    for (const ScxmlElement& child : element.children) {
        if (child.name == "elseif") {
            if (++depth > Hierarchy::kMaxDepth) {
                refuseAt(child.line, "an <if> has more than " + std::to_string(Hierarchy::kMaxDepth) + " branches");
            }
            last = &last->otherwise.emplace_back(
                ChartAction{ChartAction::Kind::If, requiredAttribute(child, "cond"), child.line});
            branch = &last->then;
            read(child, *branch);
        } else if (child.name == "else") {
            branch = &last->otherwise;
            read(child, *branch);
        } else {
            readOne(child, *branch);
        }
    }
    return whole;
}

void ScxmlActions::readForEach(const ScxmlElement& element, std::vector<ChartAction>& actions) {
    std::vector<ChartAction> body;
    read(element, body);
    std::string code;
    forEachChartAction(body, [&](const ChartAction& action) {
        code += action.kind == ChartAction::Kind::Code ? action.text + "; " : "";
    });
    remarks_.push_back({element.line, "The loop over " + element["array"] +
                                          " is taken as host code; events that it raises or sends are left out."});
    actions.push_back({ChartAction::Kind::Code,
                       "for (" + element["item"] + " of " + element["array"] + ") { " + code + "}", element.line});
}

void ScxmlActions::readSentData(const ScxmlElement& element, const std::string& event,
                                std::vector<ChartAction>& actions) {
    const auto keep = [&](const std::string& field, const std::string& value) {
        const std::string variable = sentDataVariable(event, field);
        actions.push_back({ChartAction::Kind::Code, variable + " = " + value, element.line});
        if (sentData_.emplace(variable, element.line).second) {
            remarks_.push_back(
                {element.line, "The latest '" + field + "' sent with '" + event + "' is kept in " + variable + "."});
        }
    };
    for (const std::string& name : element.words("namelist")) {
        keep(name, name);
    }
    for (const ScxmlElement& child : element.children) {
        if (child.name == "param") {
            keep(child["name"], child["expr"].empty() ? child["location"] : child["expr"]);
        } else if (child.name == "content") {
            remarks_.push_back({child.line, "The content sent with '" + event + "' is not kept."});
        }
    }
}

void ScxmlActions::complete(Chart& chart) const {
    for (const auto& [name, line] : sentData_) {
        chart.variables.push_back({.name = name, .line = line});
    }
    guardTimeOuts(chart);
}

void ScxmlActions::readSend(const ScxmlElement& element, std::vector<ChartAction>& actions) {
    const int line = element.line;
    const std::string event = element.literal("event");
    if (deadlines_.contains(&element)) {
        remarks_.push_back({line, "The delayed event '" + event + "' is a time-out of its state, and no input."});
        return;
    }
    const bool computed = event.empty() || event == element["eventexpr"];
    const std::string target = element.literal("target");
    const bool internal = !computed && (target == "#_internal" || target == "_internal");
    if (!internal && !comesBack(element)) {
        if (computed) {
            remarks_.push_back({line, "The event that is sent is known only at run time, and becomes one output."});
        }
        if (isDelayedSend(element)) {
            remarks_.push_back({line, "The output '" + event + "' is given at once, without its delay."});
        }
        actions.push_back(outputOfSend(element, event.empty() ? "send" : event));
        return;
    }
    readSentData(element, event, actions);
    if (!internal && isDelayedSend(element)) {
        actions.push_back({ChartAction::Kind::Send, event, line});
        actions.push_back({ChartAction::Kind::Code, timers_.at(event).name + " = true", line});
        return;
    }
    if (!internal) {
        remarks_.push_back({line, "The machine sends '" + event + "' to itself; it is taken as raised."});
    }
    actions.push_back({ChartAction::Kind::Raise, event, line});
}

void ScxmlActions::addTimer(const std::string& event, const std::string& sendId, int line) {
    eventsById_[sendId].insert(event);
    if (timers_.contains(event)) {
        return;
    }
    std::string name = "pending_" + event;
    std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    while (!dataNames_.insert(name).second) {
        name += std::to_string(timers_.size());
    }
    timers_[event] = {name, "bool", "false", line};
}

/// Declares the variables, and has each transition that takes a time-out ask for its variable and clear it.
void ScxmlActions::guardTimeOuts(Chart& chart) const {
    constexpr std::size_t kMaxTimeOuts = 100;
    std::map<std::string, std::vector<std::string>> eventsByStem;
    for (const auto& [event, variable] : timers_) {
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
        // Each event gets a transition of its own, which settles the comparisons with its name.
        std::vector<std::string> conditions;
        for (const std::string& event : taken) {
            const std::string& pending = timers_.at(event).name;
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
