#pragma once

#include "core/study/study.h"

#include <QString>

// A study's folder. Failures throw InputError.

namespace pathfront::inline study {

std::string printCsv(const StudyTable& table);
std::string printSummary(const Study& study, const StudyReport& report, std::size_t unitsDone);

/// Makes the folder if need be, and fails now if it cannot be written.
void prepareStudyFolder(const QString& folder);
/// runs.csv, summary.json, each table as CSV and LaTeX, and each figure as SVG.
void writeStudy(const QString& folder, const Study& study, const StudyReport& report, std::size_t unitsDone);

/// For resuming. `modelTexts` stands for the models: what was measured on others, or with other options, is not read.
void writeProgress(const QString& folder, const Study& study, std::string_view modelTexts,
                   const Measurements& measured);
Measurements readProgress(const QString& folder, const Study& study, std::string_view modelTexts);

} // namespace pathfront::inline study
