#pragma once

#include "core/formats/tests/export.h"

// The makers behind exportFormats().

namespace pathfront::inline formats::exporting {

ExportedFiles makePytest(const ExportRequest& request);
ExportedFiles makeGoogleTest(const ExportRequest& request);
ExportedFiles makeQtTest(const ExportRequest& request);
ExportedFiles makeJunit(const ExportRequest& request);
ExportedFiles makeNodeTest(const ExportRequest& request);
ExportedFiles makeGherkin(const ExportRequest& request);
ExportedFiles makeCsv(const ExportRequest& request);
ExportedFiles makeMarkdown(const ExportRequest& request);
ExportedFiles makeHtml(const ExportRequest& request);
ExportedFiles makeJson(const ExportRequest& request);
ExportedFiles makeGraphWalkerLines(const ExportRequest& request);
ExportedFiles makeAltWalkerSteps(const ExportRequest& request);

/// For each test, why it cannot be a walk; empty if it can.
std::vector<std::string> whyNoWalks(const ExportRequest& request);

inline constexpr const char* kNoTests = "There are no tests, so nothing is checked.";

/// The name that was asked for, or else the format's own.
inline std::string mainFileName(const ExportRequest& request, const std::string& own) {
    return request.fileName.empty() ? own : request.fileName;
}

} // namespace pathfront::inline formats::exporting
