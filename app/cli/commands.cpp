#include "app/cli/command.h"

#include <array>

namespace pathfront::cli {
namespace {

constexpr std::array kCommandMakers = {
    makeCheckCommand,   makeSimulateCommand, makeDepsCommand,       makeFrontCommand,
    makeSuiteCommand,   makePathsCommand,    makeDataCommand,       makeStudyCommand,
    makeConvertCommand, makeExportCommand,   makeMutateCommand,     makeRepairCommand,
    makeRunCommand,     makeServeCommand,    makeCompletionCommand, makeManualCommand};

} // namespace

std::vector<std::unique_ptr<Command>> allCommands() {
    std::vector<std::unique_ptr<Command>> commands;
    commands.reserve(kCommandMakers.size());
    for (const auto make : kCommandMakers) {
        commands.push_back(make());
    }
    return commands;
}

std::vector<Command::Usage> allUsages() {
    std::vector<Command::Usage> usages;
    usages.reserve(kCommandMakers.size());
    for (const auto make : kCommandMakers) {
        usages.push_back(make()->usage());
    }
    return usages;
}

} // namespace pathfront::cli
