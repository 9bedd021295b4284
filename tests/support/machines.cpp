#include "tests/support/machines.h"

#include "tests/support/suite.h"

#include <fmt/format.h>

#include <numeric>

namespace pathfront::testing {

MachineRef machineOf(const std::string& text) {
    const Compilation compiled = compile(SyntaxTree(text));
    if (!compiled.machine) {
        std::string message = text;
        for (const Diagnostic& problem : compiled.problems) {
            message += fmt::format("\n{}:{}: {}", problem.position.line, problem.position.column, problem.message);
        }
        throw std::runtime_error(message);
    }
    return compiled.machine;
}

MachineRef bundledMachine(const QString& name) {
    return machineOf(sourceText("models/" + name + ".efsm"));
}

int transitionNamed(const Machine& machine, std::string_view name) {
    return indexOf(machine.model().transitions, name).value();
}

std::vector<int> allTransitions(const Machine& machine) {
    std::vector<int> all(machine.model().transitions.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

} // namespace pathfront::testing
