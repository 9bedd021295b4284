#pragma once

#include "core/engine/compile.h"

#include <QString>

namespace pathfront::testing {

/// Throws, with the problems, if the text has errors.
MachineRef machineOf(const std::string& text);
/// `bundledMachine("vending")`
MachineRef bundledMachine(const QString& name);
/// Throws if there is none.
int transitionNamed(const Machine& machine, std::string_view name);
std::vector<int> allTransitions(const Machine& machine);

} // namespace pathfront::testing
