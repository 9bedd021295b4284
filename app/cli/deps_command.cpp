#include "app/cli/command.h"
#include "app/cli/destination.h"
#include "app/cli/model_file.h"
#include "app/cli/terminal.h"
#include "core/analysis/dependence/dependence.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

namespace pathfront::cli {
namespace {

/// The transitions' names, each spelled once, since a large model's sets hold millions of them.
class TransitionNames {
public:
    TransitionNames(const Model& model, std::string (*spell)(std::string_view)) {
        for (const Transition& transition : model.transitions) {
            names_.push_back(spell(transition.name));
        }
    }

    const std::string& operator[](int transition) const { return names_[transition]; }

    std::string joined(const std::vector<int>& transitions, std::string_view separator) const {
        std::string text;
        for (const int transition : transitions) {
            text += text.empty() ? "" : separator;
            text += names_[transition];
        }
        return text;
    }

private:
    std::vector<std::string> names_;
};

class DepsCommand : public Command {
public:
    Usage usage() override {
        return {"deps",
                "Show which transitions depend on which",
                "models/vending.efsm --target t8",
                {modelArgument(path_), targetOption("Give only this transition's sets, without the graph", targets_),
                 controlOption(kind_), destination_.fileOption("JSON"), destination_.jsonOption("JSON")}};
    }

    ExitStatus run() override {
        const ModelFile file(path_);
        destination_.check(path_);
        if (file.reportErrors()) {
            return ExitStatus::AnswerIsNo;
        }
        const std::vector<int> targets = file.targets(targets_);
        const Model& model = file.machine()->model();
        const Dependence dependence(model, kind_);
        const bool withGraph = targets_.empty() || targets.size() == model.written().transitions.size();
        if (destination_.wantsTable()) {
            printText(dependence, TransitionNames(model, printName), targets, withGraph);
        } else {
            destination_.write(jsonOf(dependence, TransitionNames(model, printString), targets, withGraph));
        }
        return ExitStatus::Done;
    }

private:
    static void printText(const Dependence& dependence, const TransitionNames& names, const std::vector<int>& targets,
                          bool withGraph) {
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
            printLine(
                fmt::format("  {:<20}{}", label,
                            list.empty() ? "none" : fmt::format("({}) {}", list.size(), names.joined(list, " "))));
        };
        for (const int target : targets) {
            printLine(names[target]);
            if (withGraph) {
                printList("controlled by", control[target]);
                printList("reads data from", data[target]);
            }
            const TargetSets sets = dependence.setsOf(target);
            printList("affecting", sets.affecting);
            printList("critical", sets.critical);
        }
    }

    static std::string jsonOf(const Dependence& dependence, const TransitionNames& names,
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
            const TargetSets sets = dependence.setsOf(target);
            const std::string key = fmt::format("{}\n    {}", critical.empty() ? "" : ",", names[target]);
            json += fmt::format("{}: [{}]", key, names.joined(sets.affecting, ", "));
            critical += fmt::format("{}: [{}]", key, names.joined(sets.critical, ", "));
        }
        json += "\n  },\n  \"critical\": {" + critical + "\n  }\n}\n";
        return json;
    }

    std::string path_;
    std::vector<std::string> targets_;
    ControlKind kind_ = ControlKind::Ntscd;
    Destination destination_;
};

} // namespace

std::unique_ptr<Command> makeDepsCommand() {
    return std::make_unique<DepsCommand>();
}

} // namespace pathfront::cli
