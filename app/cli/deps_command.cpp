#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/analysis/dependence/dependence.h"
#include "core/generate/fronts/targets.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

namespace pathfront::cli {
namespace {

/// The targets' names, each spelled once, since a large model's sets hold millions of them.
using TransitionNames = std::vector<std::string>;

TransitionNames spelledNames(const Model& model, std::string (*spell)(std::string_view)) {
    TransitionNames names;
    names.reserve(targetCount(model));
    for (int target = 0; target < targetCount(model); ++target) {
        names.push_back(spell(elementOfTarget(model, target).name));
    }
    return names;
}

std::string joinedNames(const TransitionNames& names, const std::vector<int>& transitions, std::string_view separator) {
    std::string text;
    for (const int transition : transitions) {
        text += text.empty() ? "" : separator;
        text += names[transition];
    }
    return text;
}

class DepsCommand : public ModelCommand {
public:
    Usage usage() override {
        return {"deps",
                "Show which transitions depend on which",
                "models/vending.efsm --target t8",
                {modelArgument(modelPath_),
                 targetOption("Give only the sets of this transition, goal or state, without the graph", targets_),
                 controlOption(kind_), destination_.fileOption("JSON"), destination_.jsonOption("JSON")}};
    }

    ExitStatus runOn(const ModelFile& file) override {
        const std::vector<int> targets = file.targets(targets_);
        const Model& model = file.machine()->model();
        const Dependence dependence(model, kind_);
        const bool withGraph =
            std::ssize(targets) == model.declaredTransitions() &&
            std::ranges::all_of(targets, [&](int target) { return isTransitionTarget(model, target); });
        if (destination_.wantsTable()) {
            printText(model, dependence, spelledNames(model, printName), targets, withGraph);
        } else {
            destination_.write(jsonOf(model, dependence, spelledNames(model, printString), targets, withGraph));
        }
        return ExitStatus::Done;
    }

private:
    static void printText(const Model& model, const Dependence& dependence, const TransitionNames& names,
                          const std::vector<int>& targets, bool withGraph) {
        const auto byDependent = [&](const std::vector<DependenceEdge>& edges) {
            std::vector<std::vector<int>> lists(targets.size());
            for (const auto& [a, b] : edges) {
                lists[b].push_back(a);
            }
            return lists;
        };
        const auto control = withGraph ? byDependent(dependence.controlEdges()) : byDependent({});
        const auto data = withGraph ? byDependent(dependence.dataEdges()) : byDependent({});
        const auto printList = [&](std::string_view label, const std::vector<int>& list) {
            printLine(fmt::format("  {:<20}{}", label,
                                  list.empty() ? "none"
                                               : fmt::format("({}) {}", list.size(), joinedNames(names, list, " "))));
        };
        for (const int target : targets) {
            printLine(names[target]);
            if (withGraph) {
                printList("controlled by", control[target]);
                printList("reads data from", data[target]);
            }
            const TargetSets sets = dependence.setsOf(transitionsBehind(model, target));
            printList("affecting", sets.affecting);
            printList("critical", sets.critical);
        }
    }

    static std::string jsonOf(const Model& model, const Dependence& dependence, const TransitionNames& names,
                              const std::vector<int>& targets, bool withGraph) {
        std::string json = "{\n";
        const auto addEdges = [&](std::string_view key, const std::vector<DependenceEdge>& edges) {
            json += fmt::format("  \"{}\": [", key);
            const char* separator = "";
            for (const auto& [a, b] : edges) {
                json += fmt::format("{}[{}, {}]", std::exchange(separator, ", "), names[a], names[b]);
            }
            json += "],\n";
        };
        if (withGraph) {
            addEdges("control", dependence.controlEdges());
            addEdges("data", dependence.dataEdges());
        }
        json += "  \"affecting\": {";
        std::string critical;
        for (const int target : targets) {
            const TargetSets sets = dependence.setsOf(transitionsBehind(model, target));
            const std::string key = fmt::format("{}\n    {}", critical.empty() ? "" : ",", names[target]);
            json += fmt::format("{}: [{}]", key, joinedNames(names, sets.affecting, ", "));
            critical += fmt::format("{}: [{}]", key, joinedNames(names, sets.critical, ", "));
        }
        json += "\n  },\n  \"critical\": {" + critical + "\n  }\n}\n";
        return json;
    }

    std::vector<std::string> targets_;
    ControlKind kind_ = ControlKind::Ntscd;
};

} // namespace

std::unique_ptr<Command> makeDepsCommand() {
    return std::make_unique<DepsCommand>();
}

} // namespace pathfront::cli
