#include "core/statechart/scxml_actions.h"

#include "core/model/printer.h"
#include "core/statechart/chart_events.h"

#include <algorithm>

namespace pathfront {
namespace {

std::string requiredAttribute(const ScxmlElement& element, const std::string& attribute) {
    std::string value = element[attribute];
    if (value.empty()) {
        refuseAt(element.line, "<" + element.name + "> needs the attribute '" + attribute + "'");
    }
    return value;
}

/// An attribute that may also be given as an expression. A plain string there counts as the attribute itself.
std::string attributeOrExpression(const ScxmlElement& element, const std::string& attribute) {
    const std::string code = element[attribute + "expr"];
    if (code.empty()) {
        return element[attribute];
    }
    const bool literal = code.size() > 1 && code.find_first_of("'\"") == 0 && code.find(code[0], 1) == code.size() - 1;
    return literal ? code.substr(1, code.size() - 2) : code;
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
    std::string list;
    for (const std::string& argument : arguments) {
        list += (list.empty() ? "" : ", ") + argument;
    }
    return {ChartAction::Kind::Code, "emit " + printName(event) + "(" + list + ")", send.line};
}

} // namespace

ScxmlActions::ScxmlActions(const ScxmlElement& root, std::vector<Remark>& remarks) : remarks_(remarks) {
    collectEvents(root);
}

void ScxmlActions::collectEvents(const ScxmlElement& element) {
    for (const ScxmlElement& child : element.children) {
        if (child.name == "transition") {
            for (const std::string& descriptor : child.words("event")) {
                stems_.insert(eventStem(descriptor));
            }
        } else if (child.name != "invoke") {
            collectEvents(child);
        }
    }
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
        actions.push_back(readSend(element));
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
        remarks_.push_back({line, "<cancel> is left out: a time-out may come whenever a state takes it."});
    } else if (name != "log" && !name.ends_with(":editorinfo")) {
        remarks_.push_back({line, "<" + name + "> is no action of SCXML's own, and becomes an output."});
        actions.push_back({Kind::Output, name, line});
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

ChartAction ScxmlActions::readSend(const ScxmlElement& element) {
    std::string event = attributeOrExpression(element, "event");
    if (event.empty()) {
        event = "send";
    } else if (!element["eventexpr"].empty() && event == element["eventexpr"]) {
        remarks_.push_back(
            {element.line, "The event " + event + " is known only at run time, and becomes one output."});
        return outputOfSend(element, event);
    }
    const std::string target = attributeOrExpression(element, "target");
    if (target == "#_internal") {
        return {ChartAction::Kind::Raise, event, element.line};
    }
    const bool taken = target.empty() && std::ranges::any_of(stemsMatching(event), [&](const std::string& stem) {
                           return stems_.contains(stem);
                       });
    const std::string delay = attributeOrExpression(element, "delay");
    const bool delayed = delay.find_first_not_of("0.ms") != std::string::npos;
    if (!taken) {
        if (delayed) {
            remarks_.push_back({element.line, "The output '" + event + "' is given at once, without its delay."});
        }
        return outputOfSend(element, event);
    }
    if (!element.children.empty() || !element["namelist"].empty()) {
        remarks_.push_back({element.line, "The data sent with '" + event + "' is left for the tester to choose."});
    }
    if (!delayed) {
        remarks_.push_back({element.line, "The machine sends '" + event + "' to itself; it is taken as raised."});
    }
    return {delayed ? ChartAction::Kind::Send : ChartAction::Kind::Raise, event, element.line};
}

} // namespace pathfront
