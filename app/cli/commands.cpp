#include "app/cli/command.h"

#include <algorithm>

namespace pathfront::cli {

ExitStatus ModelCommand::run() {
    const ModelFile file(modelPath_);
    destination_.check(modelPath_);
    checkOptions();
    return file.reportErrors() ? ExitStatus::AnswerIsNo : runOn(file);
}

std::vector<std::unique_ptr<Command>> allCommands() {
    std::vector<std::unique_ptr<Command>> commands;
    for (const auto make : {makeCheckCommand, makeSimulateCommand, makeDepsCommand, makeFrontCommand, makeSuiteCommand,
                            makePathsCommand, makeDataCommand, makeStudyCommand, makeConvertCommand, makeExportCommand,
                            makeMutateCommand, makeRepairCommand, makeRunCommand, makeExploreCommand, makeReplayCommand,
                            makeServeCommand, makeCompletionCommand, makeManualCommand}) {
        commands.push_back(make());
    }
    return commands;
}

std::vector<Command::Usage> allUsages() {
    std::vector<Command::Usage> usages;
    std::ranges::transform(allCommands(), std::back_inserter(usages), &Command::usage);
    return usages;
}

} // namespace pathfront::cli
