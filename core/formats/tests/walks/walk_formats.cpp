#include "core/engine/stimuli.h"
#include "core/formats/models/flattening/flatten.h"
#include "core/formats/tests/formats.h"
#include "core/formats/tests/text.h"
#include "core/io/json.h"
#include "core/io/source_element.h"
#include "core/io/walker_names.h"
#include "core/model/input_error.h"
#include "core/model/lowering.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <QFileInfo>

#include <map>

namespace pathfront::inline formats::exporting {
namespace {

using ElementWalk = std::vector<SourceElement>;

/// A state that several GraphWalker models share has a vertex in each; this is that of `model`, or else the first.
template <typename Tagged>
std::optional<SourceElement> sourceOf(const Tagged& element, const std::string& model = {}) {
    std::optional<SourceElement> first;
    for (const std::string& tag : element.tags) {
        if (auto source = sourceElementOf(tag);
            source && (!first || (source->model == model && first->model != model))) {
            first = std::move(source);
        }
    }
    return first;
}

/// GraphWalker has no statecharts, so walks follow the flat model that converting gives.
std::optional<FlatModel> flatIfNeeded(const Model& model) {
    if (model.now) {
        throw InputError("the model reads 'now', and a walk has no place for the waits that its tests need");
    }
    if (!model.isChart()) {
        return std::nullopt;
    }
    FlatModel flat = flattened(model, false);
    flat.model.invariants.clear();
    return flat;
}

/// Tells tests as the edges and vertices that they pass.
class WalkWriter {
public:
    explicit WalkWriter(const ExportRequest& request)
        : request_(request), flat_(flatIfNeeded(request.machine->model().written())),
          machine_(flat_ ? std::make_shared<Machine>(lower(flat_->model)) : request.machine),
          model_(machine_->model().written()), names_(model_) {
        imported_ = std::ranges::any_of(model_.states, [](const State& state) { return sourceOf(state).has_value(); });
        for (const Transition& transition : model_.transitions) {
            transitions_[transition.name] = &transition;
        }
    }

    /// Throws InputError for a test that is no walk.
    ElementWalk walkOf(const TestCase& test) const {
        ElementWalk walk;
        int state = model_.initial;
        addVertex(walk, state);
        const Trace trace = flat_ ? onFlatModel(test.trace) : test.trace;
        addFired(walk, state, trace.start);
        for (const Step& step : trace.steps) {
            addFired(walk, state, step);
        }
        return walk;
    }

private:
    Trace onFlatModel(const Trace& trace) const {
        const Model& chart = request_.machine->model();
        std::vector<Stimulus> stimuli;
        for (const Step& step : trace.steps) {
            if (!chart.wait || step.input != chart.inputs[*chart.wait].name) {
                stimuli.push_back(makeStimulus(*machine_, step.input, step.arguments, step.choices));
            }
            for (const std::string& name : step.fired) {
                if (const auto input = flat_->timeOutInputs.find(name); input != flat_->timeOutInputs.end()) {
                    stimuli.push_back(makeStimulus(*machine_, input->second, Value::Record()));
                }
            }
        }
        Trace flat = traceOf(machine_, stimuli);
        const auto lastState = [](const Trace& of) {
            return of.steps.empty() ? of.start.state : of.steps.back().state;
        };
        if (flat.fault || lastState(flat) != lastState(trace)) {
            throw InputError(
                fmt::format("it ends in the state '{}', which the model no longer does", lastState(trace)));
        }
        return flat;
    }

    void addFired(ElementWalk& walk, int& state, const Step& step) const {
        const Model& lowered = machine_->model();
        const bool waits = lowered.wait && step.input == lowered.inputs[*lowered.wait].name;
        if (!step.input.empty() && step.fired.empty() && !waits) {
            throw InputError(fmt::format("it sends '{}' where no transition takes it, but a walk can only follow edges",
                                         step.input));
        }
        for (const std::string& name : step.fired) {
            const auto found = transitions_.find(name);
            if (found == transitions_.end() || found->second->source != state) {
                throw InputError(fmt::format("it fires '{}', which the model no longer has in the state '{}'", name,
                                             model_.states[state].name));
            }
            const Transition& fired = *found->second;
            const std::string model = sourceOf(fired).value_or(SourceElement()).model;
            if (const auto shared = sourceOf(model_.states[state], model);
                shared && !model.empty() && shared->model == model && !walk.empty() && walk.back() != *shared) {
                walk.push_back(*shared); // the walk moves to the edge's model
            }
            if (!isAddedByImport(fired)) {
                add(walk, fired, names_.edgeIds[&fired - model_.transitions.data()], names_.edgeName(fired));
            }
            state = fired.target;
            addVertex(walk, state, model);
        }
    }

    /// A move between shared states, or what runs a model's own actions.
    bool isAddedByImport(const Transition& transition) const {
        const auto from = sourceOf(model_.states[transition.source]);
        const auto to = sourceOf(model_.states[transition.target]);
        return imported_ && !sourceOf(transition) &&
               (transition.input == kNoInput ||
                (from && to && (from->model != to->model || transition.name.starts_with("switch_to_"))));
    }

    /// A state that only marks where an imported model starts is no vertex, and nothing leads to it but the start.
    void addVertex(ElementWalk& walk, int index, const std::string& model = {}) const {
        const State& state = model_.states[index];
        if (!imported_ || !walk.empty() || sourceOf(state)) {
            add(walk, state, names_.vertexIds[index], names_.vertexNames[index], model);
        }
    }

    /// What did not come from GraphWalker goes by the names that converting gives it, in the model that the walk is in.
    template <typename Tagged>
    void add(ElementWalk& walk, const Tagged& element, const std::string& id, const std::string& name,
             const std::string& model = {}) const {
        // Among a source's elements, an id such as n0 is likely to be taken.
        SourceElement source = sourceOf(element, model)
                                   .value_or(SourceElement{walk.empty() ? names_.modelName : walk.back().model,
                                                           imported_ ? element.name : id, name});
        // GraphWalker names a GraphML model after its file.
        source.model = source.model.empty() ? request_.modelName : source.model;
        walk.push_back(std::move(source));
    }

    const ExportRequest& request_;
    std::optional<FlatModel> flat_;
    MachineRef machine_;
    const Model& model_;
    WalkerNames names_;
    bool imported_ = false;
    std::map<std::string_view, const Transition*> transitions_;
};

/// A walk cannot go back to the start, so each test has a file: `shop.json`, `shop-2.json` and so on.
ExportedFiles walkFiles(const ExportRequest& request, const char* ending, std::string (*print)(const ElementWalk&)) {
    const std::string first = mainFileName(request, request.modelName + ending);
    const std::string stem = QFileInfo(QString::fromStdString(first)).completeBaseName().toStdString();
    const WalkWriter writer(request);
    ExportedFiles files;
    for (const TestCase& test : request.suite.tests) {
        files.push_back(
            {files.empty() ? first : fmt::format("{}-{}{}", stem, files.size() + 1, first.substr(stem.size())),
             print(writer.walkOf(test))});
    }
    return files;
}

} // namespace

std::vector<std::string> whyNoWalks(const ExportRequest& request) {
    std::vector<std::string> reasons(request.suite.tests.size());
    std::optional<WalkWriter> writer;
    try {
        writer.emplace(request);
    } catch (const InputError& error) {
        std::ranges::fill(reasons, error.what());
        return reasons;
    }
    for (std::size_t i = 0; i < reasons.size(); ++i) {
        try {
            writer->walkOf(request.suite.tests[i]);
        } catch (const InputError& error) {
            reasons[i] = error.what();
        }
    }
    return reasons;
}

ExportedFiles makeGraphWalkerLines(const ExportRequest& request) {
    return walkFiles(request, "-walk.jsonl", [](const ElementWalk& walk) {
        const auto line = [](const SourceElement& e) {
            return printJson({{"modelName", e.model}, {"currentElementID", e.id}, {"currentElementName", e.name}}) +
                   '\n';
        };
        return joined(walk, line, "");
    });
}

ExportedFiles makeAltWalkerSteps(const ExportRequest& request) {
    return walkFiles(request, "-steps.json", [](const ElementWalk& walk) {
        const auto step = [](const SourceElement& e) {
            return "\n  " + printJson({{"id", e.id}, {"name", e.name}, {"modelName", e.model}});
        };
        return '[' + joined(walk, step, ",") + "\n]\n";
    });
}

} // namespace pathfront::inline formats::exporting
