#pragma once

#include "tests/speed/sample.h"

namespace pathfront::speed {

/// A run of one of the product's programs, in the sample's folder.
struct ProgramCase {
    QString name;
    QStringList command;
};

/// For each front, in the window too.
inline constexpr auto kEvaluations = "20000";

std::vector<ProgramCase> programCases(const Sample& sample);
/// Writes Sample::kSuite, which other cases read.
QStringList suiteCommand();
/// For a shell in the sample's folder.
QString serveCommand();

} // namespace pathfront::speed
