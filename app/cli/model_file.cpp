#include "app/cli/model_file.h"

#include "app/cli/terminal.h"
#include "core/engine/stimuli.h"
#include "core/engine/trace.h"
#include "core/io/files.h"
#include "core/model/input_error.h"
#include "core/model/printer.h"
#include "core/model/spelling.h"

#include <fmt/format.h>

#include <numeric>

namespace pathfront::cli {

ModelFile::ModelFile(std::string path)
    : path_(std::move(path)), syntax_(readFile(QString::fromStdString(path_))), review_(review(syntax_)) {}

void ModelFile::addProblem(Diagnostic problem) {
    std::vector<Diagnostic>& problems = review_.problems;
    const auto place =
        std::ranges::upper_bound(problems, problem.span.begin, {}, [](const Diagnostic& p) { return p.span.begin; });
    problems.insert(place, std::move(problem));
}

std::string ModelFile::describe(const Diagnostic& problem) const {
    return fmt::format("{}:{}:{}: {}: {}", path_, problem.position.line, problem.position.column,
                       severityName(problem.severity), problem.message);
}

bool ModelFile::reportErrors() const {
    for (const Diagnostic& problem : problems()) {
        if (problem.severity == Severity::Error) {
            printMessage(describe(problem));
        }
    }
    return machine() == nullptr;
}

void ModelFile::reportFault(const Fault& fault, std::span<const Stimulus> stimuli) const {
    const Position position = syntax_.positionOf(fault.span.begin);
    printMessage(fmt::format("{}:{}:{}: model fault: {}", path_, position.line, position.column,
                             pathfront::describe(fault, machine()->model())));
    printMessage(stimuli.empty() ? "  at the start, before any input"
                                 : "  on the last of these inputs: " + printStimuli(*machine(), stimuli));
}

std::vector<int> ModelFile::targets(const std::vector<std::string>& names) const {
    const std::vector<Transition>& transitions = machine()->model().transitions;
    std::vector<int> chosen;
    bool all = names.empty();
    for (const std::string& name : names) {
        if (const std::optional<int> index = indexOf(transitions, name)) {
            if (std::ranges::find(chosen, *index) == chosen.end()) {
                chosen.push_back(*index);
            }
        } else if (name == "all") {
            all = true;
        } else {
            throw InputError(fmt::format("--target: {} has no transition '{}'{}", path_, name,
                                         didYouMean(name, namesOf(transitions))));
        }
    }
    if (all) {
        chosen.resize(transitions.size());
        std::iota(chosen.begin(), chosen.end(), 0);
    }
    return chosen;
}

std::string_view severityName(Severity severity) {
    return severity == Severity::Error ? "error" : "warning";
}

std::string printNames(const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names) {
        text += (text.empty() ? "" : " ") + printName(name);
    }
    return text;
}

} // namespace pathfront::cli
