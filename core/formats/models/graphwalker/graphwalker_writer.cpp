#include "core/formats/models/flattening/flatten.h"
#include "core/formats/models/graphwalker/walk_model.h"
#include "core/formats/models/writing/export_context.h"
#include "core/io/json.h"
#include "core/io/walker_names.h"
#include "core/model/print/printer.h"

#include <cmath>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <numeric>

namespace pathfront::inline formats {
namespace {

using namespace writers;

CodeNames scriptNames(const Model& model, ExportContext& context) {
    Identifiers script(kJavaScriptWords);
    CodeNames names;
    names.variables = context.named(model.variables, script);
    names.constants = context.named(model.constants, script);
    names.outputs = context.named(model.outputs, script);
    for (const Signal& input : std::span(model.inputs).first(model.wait.value_or(model.inputs.size()))) {
        std::vector<std::string>& own = names.parameters.emplace_back();
        for (const Field& parameter : input.parameters) {
            own.push_back(script.take(input.name + "_" + parameter.name));
            context.lacks(input, "parameters",
                          fmt::format("{} of {} is the variable {}, for test code to set", parameter.name,
                                      printName(input.name), own.back()));
        }
    }
    return names;
}

Value firstValueOf(const Field& parameter) {
    if (parameter.type->isScalar() && parameter.domain.declared()) {
        return parameter.domain.low ? *parameter.domain.low : parameter.domain.choices.front();
    }
    return defaultValue(*parameter.type);
}

/// GraphWalker's weights are chances, whose sum at a vertex must not exceed 1. All are 0 if the walk has no preference.
std::vector<double> chancesOf(const std::vector<const Transition*>& transitions) {
    constexpr double kParts = 1e6;
    double total = 0;
    for (const Transition* transition : transitions) {
        total += transition->weight;
    }
    std::vector<double> chances(transitions.size());
    const auto isPlain = [](const Transition* transition) { return transition->weight == 1; };
    if (total == 0 || std::ranges::all_of(transitions, isPlain)) {
        return chances;
    }
    // An edge without a weight would get what the others leave.
    const bool fits = total <= 1 && std::ranges::count(transitions, 0.0, &Transition::weight) == 0;
    for (std::size_t i = 0; i < chances.size(); ++i) {
        const double parts = std::round(transitions[i]->weight / (fits ? 1 : total) * kParts);
        chances[i] = std::max(parts, transitions[i]->weight > 0 ? 1.0 : 0.0) / kParts;
    }
    while (std::accumulate(chances.begin(), chances.end(), 0.0) > 1) {
        double& largest = *std::ranges::max_element(chances);
        largest = (std::round(largest * kParts) - 1) / kParts;
    }
    return chances;
}

class GraphWalkerWriter {
public:
    GraphWalkerWriter(const SyntaxTree& syntax, const Model& model)
        : model_(model), context_(syntax, model,
                                  {.format = "GraphWalker",
                                   .positions = true,
                                   .stateTags = true,
                                   .transitionTags = true,
                                   .domains = true,
                                   .wideBits = false,
                                   .isOtherwiseUnspecified = true,
                                   .weights = true}),
          code_(model, CodeDialect::JavaScript, scriptNames(model, context_)), names_(model) {}

    WrittenModel write() {
        context_.renamed(model_.inputs, names_.events);
        const std::vector<std::string> names = context_.renamed(model_.states, names_.vertexNames);
        Json vertices = Json::array();
        for (std::size_t i = 0; i < names.size(); ++i) {
            Json vertex = {{"id", names_.vertexIds[i]}, {"name", names[i]}};
            addList(vertex, "requirements", model_.states[i].tags);
            if (const std::optional<Point> at = context_.positionOf(model_.states[i])) {
                vertex["properties"] = {{"x", at->x}, {"y", at->y}};
            }
            vertices.push_back(std::move(vertex));
        }
        Json edges = Json::array();
        std::string generator = "random";
        for (int state = 0; state < std::ssize(names); ++state) {
            const std::vector<double> chances = chancesOf(context_.leaving(state));
            for (std::size_t i = 0; const Transition* transition : context_.leaving(state)) {
                edges.push_back(edgeOf(*transition));
                if (const double chance = chances[i++]; chance > 0) {
                    edges.back()["weight"] = chance;
                    generator = "weighted_random";
                }
            }
        }
        const std::string& name = names_.modelName;
        Json walked = {{"id", names_.modelId},
                       {"name", name},
                       {"generator", generator + "(edge_coverage(100))"},
                       {"startElementId", names_.vertexIds[model_.initial]}};
        addList(walked, "actions", declarations());
        walked["vertices"] = std::move(vertices);
        walked["edges"] = std::move(edges);
        const Json file = {{"name", model_.title.empty() ? name : model_.title}, {"models", Json::array({walked})}};
        return context_.finish(file.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
    }

private:
    static void addList(Json& object, const char* field, const std::vector<std::string>& texts) {
        if (!texts.empty()) {
            object[field] = texts;
        }
    }

    /// Outputs are functions that do nothing, so that the walk runs as it is.
    std::vector<std::string> declarations() const {
        const CodeNames& names = code_.names();
        std::vector<std::string> actions;
        const auto declare = [&](const auto& name, const auto& value) {
            actions.push_back(name + " = " + value + ";");
        };
        for (const auto& [name, value] : code_.firstValues()) {
            declare(name, value);
        }
        for (std::size_t i = 0; i < names.parameters.size(); ++i) {
            const std::vector<Field>& parameters = model_.inputs[i].parameters;
            for (std::size_t p = 0; p < parameters.size(); ++p) {
                declare(names.parameters[i][p], code_.literal(firstValueOf(parameters[p]), *parameters[p].type));
            }
        }
        for (const std::string& output : names.outputs) {
            actions.push_back("function " + output + "() {}");
        }
        return actions;
    }

    /// The walker takes any edge whose guard holds, so each guard rules out the transitions that come before it.
    std::string guardOf(const Transition& transition) {
        const std::vector<const Transition*>& siblings = context_.leaving(transition.source);
        std::vector<const Transition*> rivals = context_.rivalsOf(transition);
        if (transition.input != kNoInput || transition.after > 0) {
            std::ranges::copy_if(siblings, std::back_inserter(rivals), [](const Transition* sibling) {
                return sibling->input == kNoInput && sibling->after == 0;
            });
        }
        std::vector<std::string> parts;
        parts.reserve(rivals.size() + 1);
        for (const Transition* rival : rivals) {
            parts.push_back(rival->guard ? "!(" + code_.expression(*rival->guard, rival->input) + ")" : "false");
        }
        if (!rivals.empty() && !transition.otherwise) {
            context_.lacks(transition, "priorities",
                           "the guard of " + printName(transition.name) + " also rules out those that come first");
        }
        if (transition.guard) {
            const std::string own = code_.expression(*transition.guard, transition.input);
            parts.push_back(parts.empty() ? own : "(" + own + ")");
        }
        return fmt::to_string(fmt::join(parts, " && "));
    }

    Json edgeOf(const Transition& transition) {
        const std::string guard = guardOf(transition);
        Json edge = {{"id", names_.edgeIds[&transition - model_.transitions.data()]}};
        const std::string name = names_.edgeName(transition);
        if (!name.empty()) {
            edge["name"] = name;
        }
        if (transition.after > 0) {
            context_.lacks(transition, "time",
                           printName(transition.name) + " is the edge " + name + ", in which test code must wait");
        } else if (transition.input == kNoInput) {
            context_.lacks(transition, "edges that fire by themselves",
                           printName(transition.name) + " is an edge without a name, and a step of the walk");
        }
        edge["sourceVertexId"] = names_.vertexIds[transition.source];
        edge["targetVertexId"] = names_.vertexIds[transition.target];
        if (!guard.empty()) {
            edge["guard"] = guard;
        }
        std::vector<std::string> actions;
        actions.reserve(transition.action.size());
        for (const Statement& statement : transition.action) {
            actions.push_back(code_.statement(statement, transition.input) + ";");
        }
        addList(edge, "actions", actions);
        addList(edge, "requirements", transition.tags);
        return edge;
    }

    const Model& model_;
    ExportContext context_;
    CodePrinter code_;
    WalkerNames names_;
};

} // namespace

WrittenModel writeGraphWalker(const SyntaxTree& syntax, const Model& model) {
    return writtenFlat(syntax, model, false,
                       [](const SyntaxTree& tree, const Model& flat) { return GraphWalkerWriter(tree, flat).write(); });
}

} // namespace pathfront::inline formats
