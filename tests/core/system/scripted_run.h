#pragma once

#include "core/system/test_run.h"

#include <QTemporaryDir>

namespace pathfront::testing {

/// Runs tests of a model against a shell command, in a folder of its own.
class ScriptedRun {
public:
    explicit ScriptedRun(const std::string& declarations);

    TestCase test(std::string_view inputs) const;
    std::vector<TestResult> run(const std::string& command, const std::vector<std::string>& inputs,
                                const std::stop_token& stop = {});
    /// The command that serves the model, with one piece of its text replaced.
    std::string served(const std::string& before = {}, const std::string& after = {}) const;
    std::string fileText(const QString& name) const;

    std::string source;
    MachineRef machine;
    QTemporaryDir folder;
    RunOptions options{.adapter = {.timeout = 60}};
};

/// The inputs of a test's shrunk failure.
std::string shrunkInputs(const ScriptedRun& run, const TestResult& result);

} // namespace pathfront::testing
