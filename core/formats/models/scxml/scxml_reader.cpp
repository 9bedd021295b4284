
#include "core/formats/model_formats.h"
#include "core/formats/models/scxml/scxml_actions.h"
#include "core/formats/statechart/chart_events.h"
#include "core/model/spelling.h"

#include <QStringList>

namespace pathfront::inline formats {
namespace {

std::optional<ChartState::Kind> scxmlStateKind(const ScxmlElement& element) {
    using Kind = ChartState::Kind;
    if (element.name == "state") {
        return element["final"] == "true" ? Kind::Final : Kind::Plain;
    }
    if (element.name == "history") {
        return element["type"] == "deep" ? Kind::DeepHistory : Kind::ShallowHistory;
    }
    if (element.name == "parallel") {
        return Kind::Parallel;
    }
    return element.name == "final" ? std::optional(Kind::Final) : std::nullopt;
}

/// Qt Creator's editor writes "x;y;...", in the scene and also relative to the parent.
std::optional<Point> editorPosition(const ScxmlElement& info, Point parent) {
    const QStringList numbers =
        QString::fromStdString(info["scenegeometry"].empty() ? info["geometry"] : info["scenegeometry"]).split(';');
    if (numbers.size() < 2) {
        return std::nullopt;
    }
    const auto coordinate = [&](int index) {
        constexpr double kFarthest = 1e6;
        return qBound(-kFarthest, numbers[index].toDouble(), kFarthest);
    };
    const Point origin = info["scenegeometry"].empty() ? parent : Point{};
    return Point{origin.x + coordinate(0), origin.y + coordinate(1)};
}

class ScxmlReader {
public:
    explicit ScxmlReader(const ScxmlElement& root) : root_(root), actions_(root, chart_.remarks) {}

    Chart read() {
        chart_.title = root_["name"];
        chart_.dottedEvents = true;
        chart_.isStatechart = true;
        chart_.realDivision = !root_["datamodel"].starts_with("cplusplus") && root_["datamodel"] != "jexl";
        if (root_["binding"] == "late") {
            chart_.remark(root_.line, "All data gets its value at the start, not when its state is first entered.");
        }
        declareStates(root_, Hierarchy::kRoot);
        if (chart_.states.empty()) {
            refuseAt(root_.line, "<scxml> has no states");
        }
        readContent(root_, Hierarchy::kRoot);
        actions_.complete(chart_);
        return std::move(chart_);
    }

private:
    void declareStates(const ScxmlElement& element, int parent) {
        for (const ScxmlElement& child : element.children) {
            if (const auto kind = scxmlStateKind(child)) {
                requireWithinLimits(chart_.states.size(), child.line);
                const int index = static_cast<int>(chart_.states.size());
                indices_[&child] = index;
                const std::string id = child["id"];
                if (const auto [known, fresh] = ids_.emplace(id, index); !fresh && !id.empty()) {
                    refuseAt(child.line, "the id '" + id + "' is already used on line " +
                                             std::to_string(chart_.states[known->second].line));
                }
                chart_.states.push_back({.name = id.empty() ? child.name + std::to_string(index + 1) : id,
                                         .kind = *kind,
                                         .parent = parent,
                                         .line = child.line});
                for (const ScxmlElement& info : child.children) {
                    if (info.name.ends_with(":editorinfo")) {
                        const Point origin = parent < 0 ? Point{} : chart_.states[parent].position.value_or(Point{});
                        chart_.states[index].position = editorPosition(info, origin);
                    }
                }
                declareStates(child, index);
            }
        }
    }

    std::vector<int> statesNamed(const ScxmlElement& element, const std::string& attribute) const {
        // An id may not hold spaces, but editors let it.
        const bool whole = !element[attribute].empty() && ids_.contains(element[attribute]);
        std::vector<int> states;
        for (const std::string& id : whole ? std::vector{element[attribute]} : element.words(attribute)) {
            const auto found = ids_.find(id);
            if (found == ids_.end()) {
                refuseAt(element.line, "there is no state '" + id + "'" + didYouMean(id, namesOf(chart_.states)));
            }
            states.push_back(found->second);
        }
        return states;
    }

    void readContent(const ScxmlElement& element, int state) {
        chart_.initialOf(state) = statesNamed(element, element["initialstate"].empty() ? "initial" : "initialstate");
        if (!element["src"].empty()) {
            chart_.remark(element.line, "The file " + element["src"] + " is not opened.");
        }
        for (const ScxmlElement& child : element.children) {
            if (scxmlStateKind(child)) {
                readContent(child, indices_.at(&child));
            } else if (child.name == "datamodel") {
                readData(child);
            } else if (child.name == "initial") {
                readInitial(child, state);
            } else if (state != Hierarchy::kRoot) {
                readPartOfState(child, state);
            } else if (child.name == "script") {
                actions_.readOne(child, chart_.initialActions);
            } else {
                passOver(child);
            }
        }
    }

    /// One with a prefix is another tool's, but one without may be a mistyped `cond` or a dialect's `delay`.
    void remarkOnStrangeAttributes(const ScxmlElement& transition) {
        for (const auto& [name, value] : transition.attributes) {
            if (name != "event" && name != "cond" && name != "target" && name != "type" && name != "xmlns" &&
                name.find(':') == std::string::npos) {
                chart_.remark(transition.line,
                              "SCXML's <transition> has no attribute '" + name + "', so it is left out.");
            }
        }
    }

    void readPartOfState(const ScxmlElement& element, int index) {
        ChartState& state = chart_.states[index];
        if (element.name == "transition") {
            requireWithinLimits(chart_.states.size() + chart_.transitions.size(), element.line);
            ChartTransition transition{.source = index,
                                       .targets = statesNamed(element, "target"),
                                       .internal = element["type"] == "internal",
                                       .events = element.words("event"),
                                       .guard = element["cond"],
                                       .line = element.line};
            actions_.read(element, transition.actions);
            remarkOnStrangeAttributes(element);
            const std::vector<ScxmlDeadline> deadlines = actions_.deadlinesOf(element);
            for (const ScxmlDeadline& deadline : deadlines) {
                ChartTransition& timeOut = chart_.transitions.emplace_back(transition);
                timeOut.source = indices_.at(deadline.state);
                timeOut.events = {deadline.event};
                timeOut.after = deadline.ms;
                std::erase(transition.events, deadline.event);
            }
            if (deadlines.empty() || !transition.events.empty()) {
                chart_.transitions.push_back(std::move(transition));
            }
        } else if (element.name == "onentry") {
            actions_.read(element, state.entry);
        } else if (element.name == "onexit") {
            actions_.read(element, state.exit);
        } else if (element.name == "donedata" && state.parent != Hierarchy::kRoot) {
            actions_.readSentData(element, doneEventOf(chart_.states[state.parent]), state.entry);
        } else if (element.name == "invoke") {
            const std::string service = element["src"].empty() ? element["id"] : element["src"];
            chart_.remark(element.line,
                          "The invoked service is not run: its start is an output, and its events are inputs.");
            state.entry.push_back(
                {ChartAction::Kind::Output, "invoke " + (service.empty() ? state.name : service), element.line});
        } else {
            passOver(element);
        }
    }

    void passOver(const ScxmlElement& element) {
        if (!element.name.ends_with(":editorinfo")) {
            chart_.remark(element.line, "<" + element.name + "> is not read here, and is left out.");
        }
    }

    void readInitial(const ScxmlElement& initial, int state) {
        for (const ScxmlElement& child : initial.children) {
            if (child.name == "transition") {
                chart_.initialOf(state) = statesNamed(child, "target");
                actions_.read(child, chart_.initialActionsOf(state));
            }
        }
    }

    void readData(const ScxmlElement& model) {
        for (const ScxmlElement& data : model.children) {
            const std::string name = data["id"].empty() ? data["name"] : data["id"];
            if (data.name != "data" || name.empty()) {
                passOver(data);
                continue;
            }
            if (!data["src"].empty() || !data.children.empty()) {
                chart_.remark(data.line, "The value of " + name + " is XML or lies in another file, and is not read.");
            }
            chart_.variables.push_back({name, "", data.value(), data.line});
        }
    }

    const ScxmlElement& root_;
    Chart chart_;
    ScxmlActions actions_;
    std::map<std::string, int> ids_;
    std::map<const ScxmlElement*, int> indices_;
};

} // namespace

template <>
ModelFormat describeFormat<struct ScxmlFormat>() {
    return {.name = "scxml",
            .title = "SCXML",
            .extensions = {"scxml"},
            .signature = R"(<(?:\w++:)?scxml[\s>])",
            .read = [](std::string_view bytes) { return ScxmlReader(parseScxmlDocument(bytes)).read(); },
            .write = writeScxml};
}

} // namespace pathfront::inline formats
