#include "app/cli/model_file.h"

#include "app/cli/terminal.h"
#include "core/engine/stimuli.h"
#include "core/engine/trace.h"
#include "core/generate/fronts/targets.h"
#include "core/generate/outcome.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"
#include "core/model/spelling.h"

#include <fmt/ranges.h>

#include <numeric>
#include <ranges>

namespace pathfront::cli {

ModelFile::ModelFile(const std::string& path, Report report)
    : ModelFile(QStringList{QString::fromStdString(path)}, report, nullptr) {}

ModelFile::ModelFile(const QStringList& paths, Report report, const ModelFormat* format)
    : path_(paths.join(u", ").toStdString()), read_(importFiles(paths, format)),
      assessment_(compileAndCheck(read_.syntax)) {
    if (read_.report) {
        reportImport(report);
    }
}

// The last model is never freed: for a large one, that would delay the end of the program by a second.
ModelFile::~ModelFile() {
    static auto* const kept = new (std::nothrow) std::optional<std::pair<ReadModel, CompileResult>>;
    if (kept != nullptr) {
        kept->emplace(std::move(read_), std::move(assessment_));
    }
}

void ModelFile::reportImport(Report report) const {
    const std::vector<Remark>& remarks = read_.report->remarks;
    if (report == Report::Full) {
        for (const Remark& remark : remarks) {
            const bool needsElement = remark.line == 0 && !remark.element.empty();
            printMessage(fmt::format("{}: note: {}{}", placeOf({remark.line, 0}),
                                     needsElement ? printName(remark.element) + ": " : "", remark.message));
        }
    }
    printMessage(fmt::format("{}: imported from {}{}", path_, read_.report->summary(),
                             report == Report::Full || remarks.empty() ? "" : " (`check` lists the assumptions)"));
}

Position ModelFile::positionOf(Span span) const {
    if (!read_.report) {
        return syntax().positionOf(span.begin);
    }
    const std::string& name = (*syntax().entryAt(span.begin))->name.text;
    const auto found = read_.report->lines.find(name);
    return {name.empty() || found == read_.report->lines.end() ? 0 : found->second, 0};
}

ImportPlace ModelFile::sourceOf(int line) const {
    const ImportPlace place = read_.report ? read_.report->placeOf(line) : ImportPlace{{}, line};
    return {place.file.isEmpty() ? QString::fromStdString(path_) : place.file, place.line};
}

std::string ModelFile::placeOf(Position position) const {
    const ImportPlace source = sourceOf(position.line);
    std::string place = source.file.toStdString();
    for (const int number : {source.line, position.column}) {
        place += number > 0 ? fmt::format(":{}", number) : "";
    }
    return place;
}

void ModelFile::addProblem(Diagnostic problem) {
    std::vector<Diagnostic>& problems = assessment_.problems;
    const auto place =
        std::ranges::upper_bound(problems, problem.span.begin, {}, [](const Diagnostic& p) { return p.span.begin; });
    problems.insert(place, std::move(problem));
}

std::string ModelFile::describe(const Diagnostic& problem) const {
    return fmt::format("{}: {}: {}", placeOf(positionOf(problem.span)), severityName(problem.severity),
                       problem.message);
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
    printMessage(fmt::format("{}: model fault: {}", placeOf(positionOf(fault.span)),
                             pathfront::describe(fault, machine()->model())));
    printMessage(stimuli.empty() ? "  at the start, before any input"
                                 : "  on the last of these inputs: " + printStimuli(*machine(), stimuli));
}

std::vector<FaultRecord> ModelFile::reportStoredFaults(const TestSuite& suite) const {
    std::vector<FaultRecord> faults = remainingFaults(machine(), suite);
    for (const FaultRecord& fault : faults) {
        printMessage(fmt::format("{}: warning: the model has a fault: {}", path_, pathfront::describe(fault)));
    }
    return faults;
}

std::vector<int> ModelFile::targets(const std::vector<std::string>& names) const {
    const Model& model = machine()->model();
    std::vector<int> chosen;
    const auto choose = [&chosen](int target) {
        if (std::ranges::find(chosen, target) == chosen.end()) {
            chosen.push_back(target);
        }
    };
    bool all = names.empty();
    for (const std::string& name : names) {
        std::vector<int> named = targetsNamed(model, name);
        std::vector<std::string> known;
        for (int target = 0; named.empty() && target < targetCount(model); ++target) {
            // A name may come back in the quotes with which it was printed.
            if (const std::string& own = known.emplace_back(elementOfTarget(model, target).name);
                printName(own) == name) {
                named = targetsNamed(model, own);
            }
        }
        if (name == "all" && (named.empty() || !isTransitionTarget(model, named.front()))) {
            all = true;
        } else if (named.empty()) {
            throw InputError(fmt::format("--target: {} has no transition, goal or state '{}'{}", path_, name,
                                         didYouMean(name, known)));
        } else {
            std::ranges::for_each(named, choose);
        }
    }
    if (all) {
        std::erase_if(chosen, [&](int target) { return isTransitionTarget(model, target); });
        chosen.insert(chosen.begin(), model.declaredTransitions(), 0);
        std::iota(chosen.begin(), chosen.begin() + model.declaredTransitions(), 0);
    }
    return chosen;
}

std::string_view severityName(Severity severity) {
    return severity == Severity::Error ? "error" : "warning";
}

std::string printNames(const std::vector<std::string>& names) {
    return fmt::to_string(fmt::join(std::views::transform(names, printName), " "));
}

} // namespace pathfront::cli
