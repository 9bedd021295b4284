#include "core/formats/models/graphwalker/walk_model.h"

#include "core/formats/import/label.h"
#include "core/formats/import/scanning.h"
#include "core/io/source_element.h"
#include "core/model/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>

namespace pathfront::inline formats {
namespace {

constexpr int kBlockedVertex = -1;
constexpr double kModelGap = 250;

std::vector<ChartAction> codeOf(const WalkElement& element) {
    std::vector<ChartAction> code;
    for (const std::string& action : element.actions) {
        if (!withoutMargins(action).empty()) {
            code.push_back({ChartAction::Kind::Code, action, element.line, {}, {}});
        }
    }
    return code;
}

void addRequirements(std::vector<std::string>& tags, const WalkElement& element) {
    for (const std::string& requirement : element.requirements) {
        if (const std::string_view tag = withoutMargins(requirement); !tag.empty()) {
            tags.emplace_back(tag);
        }
    }
}

const std::string& shownName(const WalkElement& element) {
    return element.name.empty() ? element.id : element.name;
}

/// Each model was drawn on a canvas of its own.
void placeSideBySide(std::vector<WalkModel>& models) {
    std::optional<double> taken;
    for (WalkModel& model : models) {
        double left = std::numeric_limits<double>::max();
        for (const WalkVertex& vertex : model.vertices) {
            left = vertex.position ? std::min(left, vertex.position->x) : left;
        }
        const double shift = taken ? *taken + kModelGap - left : 0;
        for (WalkVertex& vertex : model.vertices) {
            if (vertex.position) {
                vertex.position->x += shift;
                taken = std::max(taken.value_or(vertex.position->x), vertex.position->x);
            }
        }
    }
}

/// Where a vertex has edges with weights, its other edges share what those leave of 1.
std::vector<double> weightsOfEdges(const WalkModel& model) {
    constexpr double kRounding = 1e-9;
    std::map<std::string, std::pair<double, int>> vertices; // the sum of the weights, and the edges without one
    for (const WalkEdge& edge : model.edges) {
        auto& [sum, others] = vertices[edge.source];
        sum += edge.blocked ? 0 : edge.weight;
        others += edge.blocked || edge.weight > 0 ? 0 : 1;
    }
    std::vector<double> weights;
    for (const WalkEdge& edge : model.edges) {
        const auto [sum, others] = vertices[edge.source];
        // GraphWalker refuses a sum above 1. Such weights are taken as ratios, and the other edges have the usual 1.
        const bool isChance = sum > 0 && sum <= 1 + kRounding;
        const double rest = sum < 1 - kRounding ? (1 - sum) / std::max(others, 1) : 0;
        weights.push_back(edge.weight > 0 ? edge.weight : isChance ? rest : 1);
    }
    return weights;
}

class WalkJoiner {
public:
    WalkJoiner(const std::vector<WalkModel>& models, Chart& chart) : models_(models), chart_(chart) {}

    void join() {
        for (const WalkModel& model : models_) {
            std::ranges::move(codeOf(model), std::back_inserter(chart_.initialActions));
            for (const WalkVertex& vertex : model.vertices) {
                addVertex(model, vertex);
            }
        }
        if (chart_.states.empty()) {
            refuseAt(models_.empty() ? 1 : models_.front().line, "the model has no vertex");
        }
        const Start start = findStart();
        for (const WalkModel& model : models_) {
            const std::vector<double> weights = weightsOfEdges(model);
            for (const WalkEdge& edge : model.edges) {
                addEdge(model, edge, &edge == start.edge, weights[&edge - model.edges.data()]);
            }
            if (const auto edge = std::ranges::find(model.edges, true, &WalkEdge::hasDependency);
                edge != model.edges.end()) {
                chart_.remark(edge->line, "dependencies only steer GraphWalker's own walks, and are not kept");
            }
        }
        if (start.edge == nullptr) {
            chart_.initial = {start.state};
            std::ranges::stable_partition(chart_.states[start.state].tags, [&](const std::string& tag) {
                const auto source = sourceElementOf(tag);
                return !source || source->model == start.model;
            });
        } else if (chart_.initial.empty()) {
            refuseAt(start.edge->line, "the edge at which the walk starts is blocked");
        }
        addSharedMoves();
    }

private:
    struct Start {
        const WalkEdge* edge = nullptr;
        int state = 0; ///< if there is no edge
        std::string model;
    };

    struct SharedVertex {
        const WalkModel* model;
        int state;
    };

    /// The state around a model's own; -1 if the model is the only one.
    int groupOf(const WalkModel& model) {
        if (models_.size() == 1) {
            return -1;
        }
        const auto [group, added] = groups_.try_emplace(&model, static_cast<int>(chart_.states.size()));
        if (added) {
            chart_.states.push_back({.name = shownName(model), .line = model.line});
        }
        return group->second;
    }

    /// Shared vertices of different models are one state, unless a move to one of them would run an action.
    int stateFor(const WalkModel& model, const WalkVertex& vertex) {
        const bool merges = !vertex.sharedState.empty() && codeOf(vertex).empty();
        const auto known = merged_.find(vertex.sharedState);
        if (merges && known != merged_.end() && known->second.model != &model) {
            known->second.model = &model;
            return known->second.state;
        }
        const int parent = groupOf(model);
        const int index = static_cast<int>(chart_.states.size());
        chart_.states.push_back({.name = shownName(vertex),
                                 .parent = parent,
                                 .entry = codeOf(vertex),
                                 .position = vertex.position,
                                 .line = vertex.line});
        if (merges) {
            merged_.try_emplace(vertex.sharedState, SharedVertex{&model, index});
        }
        return index;
    }

    void addVertex(const WalkModel& model, const WalkVertex& vertex) {
        const int index = vertex.blocked ? kBlockedVertex : stateFor(model, vertex);
        if (!states_.try_emplace({&model, vertex.id}, index).second) {
            refuseAt(vertex.line, fmt::format("two vertices have the id '{}'", vertex.id));
        }
        if (vertex.blocked) {
            chart_.remark(vertex.line,
                          fmt::format("'{}' is blocked, so it and its edges are left out", shownName(vertex)));
            return;
        }
        ChartState& state = chart_.states[index];
        addRequirements(state.tags, model);
        addRequirements(state.tags, vertex);
        if (!vertex.isPseudoState) {
            state.tags.push_back(tagOf({model.name, vertex.id, vertex.name}));
        }
        if (!vertex.sharedState.empty()) {
            sharers_[vertex.sharedState].push_back({&model, index});
        }
    }

    int stateOf(const WalkModel& model, const WalkEdge& edge, const std::string& id) const {
        const auto found = states_.find({&model, id});
        if (found == states_.end()) {
            refuseAt(edge.line, id.empty()
                                    ? fmt::format("the edge '{}' has no target", shownName(edge))
                                    : fmt::format("the edge '{}' names the vertex '{}', which is not in its model",
                                                  shownName(edge), id));
        }
        return found->second;
    }

    std::optional<Start> startIn(const WalkModel& model, const std::string& id) const {
        if (const auto vertex = states_.find({&model, id}); vertex != states_.end() && vertex->second >= 0) {
            return Start{nullptr, vertex->second, model.name};
        }
        const auto edge = std::ranges::find(model.edges, id, &WalkEdge::id);
        return edge == model.edges.end() ? std::nullopt : std::optional(Start{&*edge, 0});
    }

    /// Ids repeat among models, so a model's own elements come before those of the others.
    std::optional<Start> namedStart() const {
        for (const WalkModel& model : models_) {
            if (const auto start = model.start.empty() ? std::nullopt : startIn(model, model.start)) {
                return start;
            }
        }
        const auto naming = std::ranges::find_if(models_, [](const WalkModel& model) { return !model.start.empty(); });
        for (const WalkModel& model : models_) {
            if (const auto start = naming == models_.end() ? std::nullopt : startIn(model, naming->start)) {
                return start;
            }
        }
        return std::nullopt;
    }

    Start findStart() {
        if (const auto start = namedStart()) {
            return *start;
        }
        for (const WalkModel& model : models_) {
            for (const WalkEdge& edge : model.edges) {
                if (edge.source.empty() && !edge.blocked) {
                    chart_.remark(edge.line,
                                  fmt::format("no start was found, so walks begin with '{}'", shownName(edge)));
                    return {&edge, 0};
                }
            }
        }
        const int state = groups_.empty() ? 0 : 1;
        const ChartState& first = chart_.states[state];
        chart_.remark(first.line, fmt::format("no start was found, so walks begin at '{}'", first.name), first.name);
        return {nullptr, state};
    }

    int addStateBefore(const WalkEdge& edge, int target) {
        ChartState state{.name = "Start", .parent = chart_.states[target].parent, .line = edge.line};
        if (const auto near = chart_.states[target].position) {
            state.position = Point{near->x, near->y - kModelGap / 2};
        }
        chart_.states.push_back(std::move(state));
        return static_cast<int>(chart_.states.size()) - 1;
    }

    /// Whether to start at the edge's source is the same as to start with the edge.
    static bool onlyLeadsTo(const WalkModel& model, const WalkEdge& edge) {
        const auto source = std::ranges::find(model.vertices, edge.source, &WalkVertex::id);
        return source != model.vertices.end() && source->name.empty() && codeOf(*source).empty() &&
               std::ranges::count(model.edges, edge.source, &WalkEdge::source) == 1;
    }

    void addEdge(const WalkModel& model, const WalkEdge& edge, bool isStart, double weight) {
        const int target = stateOf(model, edge, edge.target);
        const int source = edge.source.empty() ? target : stateOf(model, edge, edge.source);
        if (edge.blocked) {
            chart_.remark(edge.line, fmt::format("the edge '{}' is blocked, so it is left out", shownName(edge)));
        }
        if (edge.blocked || source == kBlockedVertex || target == kBlockedVertex) {
            return;
        }
        ChartTransition transition;
        transition.name = shownName(edge);
        transition.events = {transition.name};
        transition.parameters = edge.parameters;
        if (TransitionLabel label = parseLabel(edge.name, edge.line); !label.parameters.empty()) {
            transition.name = label.event;
            transition.events = {label.event};
            transition.parameters = std::move(label.parameters);
        }
        transition.source = edge.source.empty() ? addStateBefore(edge, target) : source;
        transition.targets = {target};
        transition.guard = withoutMargins(edge.guard);
        transition.actions = codeOf(edge);
        transition.line = edge.line;
        transition.weight = weight;
        addRequirements(transition.tags, edge);
        transition.tags.push_back(tagOf({model.name, edge.id, edge.name}));
        if (isStart && !edge.source.empty() && !onlyLeadsTo(model, edge)) {
            chart_.transitions.push_back(transition);
            transition.source = addStateBefore(edge, target);
            chart_.remark(edge.line,
                          fmt::format("walks begin with '{}', so a copy of it leaves a new state", transition.name));
        }
        if (isStart) {
            chart_.initial = {transition.source};
        } else if (edge.source.empty()) {
            chart_.remark(edge.line,
                          fmt::format("'{}' has no source and is not the start, so no walk takes it", transition.name));
        }
        chart_.transitions.push_back(std::move(transition));
    }

    void addSharedMoves() {
        for (const auto& [name, sharers] : sharers_) {
            const ChartState& first = chart_.states[sharers.front().state];
            if (chart_.transitions.size() + sharers.size() * sharers.size() > limits::kDeclarations) {
                refuseAt(first.line, fmt::format("too many vertices share the state '{}'", name));
            }
            std::set<std::pair<int, int>> moves;
            for (const SharedVertex& from : sharers) {
                for (const SharedVertex& to : sharers) {
                    if (from.model != to.model && from.state != to.state &&
                        moves.emplace(from.state, to.state).second) {
                        addSharedMove(from, to);
                    }
                }
            }
            const char* words = sharers.front().model == sharers.back().model
                                    ? "no other model has the shared state '{}'; open the files that share it together"
                                : moves.empty()
                                    ? "the vertices that share the state '{}' are one state"
                                    : "at the shared state '{}', a 'switch_to' input moves to a vertex that has "
                                      "actions, or is its model's second";
            chart_.remark(first.line, fmt::format(fmt::runtime(words), name), first.name);
        }
    }

    void addSharedMove(const SharedVertex& from, const SharedVertex& to) {
        const std::string name = "switch_to_" + shownName(*to.model);
        const int line = chart_.states[from.state].line;
        chart_.transitions.push_back(
            {.name = name, .source = from.state, .targets = {to.state}, .events = {name}, .line = line});
    }

    const std::vector<WalkModel>& models_;
    Chart& chart_;
    std::map<std::pair<const WalkModel*, std::string>, int> states_; ///< by the vertex's id
    std::map<std::string, std::vector<SharedVertex>> sharers_;
    std::map<std::string, SharedVertex> merged_; ///< by shared state, with the last model that has joined it
    std::map<const WalkModel*, int> groups_;
};

} // namespace

double weightOf(const std::string& text, int line) {
    constexpr double kHeaviest = 1e9;
    bool isNumber = false;
    const double weight = QString::fromStdString(text).toDouble(&isNumber);
    if (!text.empty() && !(isNumber && weight >= 0 && weight <= kHeaviest)) {
        refuseAt(line, fmt::format("the weight '{}' is not a number from 0 to 1", text));
    }
    return weight;
}

void WalkFile::append(WalkFile other, const std::string& name, int linesBefore) {
    const auto shift = [linesBefore](auto& elements) {
        for (auto& element : elements) {
            element.line += linesBefore;
        }
    };
    shift(other.remarks);
    shift(other.models);
    std::ranges::move(other.remarks, std::back_inserter(remarks));
    for (WalkModel& model : other.models) {
        shift(model.vertices);
        shift(model.edges);
        model.name = model.name.empty() ? name : model.name;
        models.push_back(std::move(model));
    }
}

Chart chartOfWalk(WalkFile file) {
    std::vector<WalkModel>& models = file.models;
    Chart chart{.title = std::move(file.title), .otherwiseUnspecified = true, .remarks = std::move(file.remarks)};
    chart.realDivision = true;
    chart.walkerChooses = true;
    if (chart.title.empty() && models.size() == 1) {
        chart.title = models.front().name;
    }
    separateVariables(models, chart.remarks);
    placeSideBySide(models);
    WalkJoiner(models, chart).join();
    return chart;
}

} // namespace pathfront::inline formats
