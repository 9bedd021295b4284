#pragma once

#include "core/engine/simulation.h"

#include <QStringList>

namespace pathfront::inline panels {

/// How many tokens the system has issued up to where a simulation stands.
std::int64_t tokensIssuedIn(const Simulation& simulation);

/// A caption for each token that can be sent, by its number: "never issued", "#1 (no longer held)", "#2 (session)".
QStringList tokenChoices(const Simulation& simulation);

} // namespace pathfront::inline panels
