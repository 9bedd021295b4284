#include "tests/core/system/scripted_run.h"

#include "core/engine/stimuli.h"
#include "core/io/files.h"
#include "tests/support/machines.h"

namespace pathfront::testing {

ScriptedRun::ScriptedRun(const std::string& declarations)
    : source("efsm 1\n" + declarations), machine(machineOf(source)) {
    options.adapter.folder = folder.path().toStdString();
}

TestCase ScriptedRun::test(std::string_view inputs) const {
    return {.name = std::string(inputs), .trace = traceOf(machine, parseStimuli(*machine, inputs))};
}

std::vector<TestResult> ScriptedRun::run(const std::string& command, const std::vector<std::string>& inputs,
                                         const std::stop_token& stop) {
    std::vector<TestCase> tests;
    tests.reserve(inputs.size());
    for (const std::string& each : inputs) {
        tests.push_back(test(each));
    }
    options.adapter.command = command;
    return runTests(machine, tests, options, stop);
}

std::string ScriptedRun::served(const std::string& before, const std::string& after) const {
    writeFile(folder.filePath("served.efsm"), std::string(source).replace(source.find(before), before.size(), after));
    return "'" PATHFRONT_CLI "' serve served.efsm";
}

std::string ScriptedRun::fileText(const QString& name) const {
    return readFile(folder.filePath(name));
}

std::string shrunkInputs(const ScriptedRun& run, const TestResult& result) {
    return result.shrunk ? printStimuli(*run.machine, stimuliOf(*run.machine, result.shrunk->trace)) : "not shrunk";
}

} // namespace pathfront::testing
