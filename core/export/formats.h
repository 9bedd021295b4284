#pragma once

#include "core/export/export.h"

// The makers behind exportFormats().

namespace pathfront::exporting {

ExportedFiles makePytest(const ExportRequest& request);
ExportedFiles makeGoogleTest(const ExportRequest& request);
ExportedFiles makeQtTest(const ExportRequest& request);
ExportedFiles makeJunit(const ExportRequest& request);
ExportedFiles makeGherkin(const ExportRequest& request);
ExportedFiles makeCsv(const ExportRequest& request);
ExportedFiles makeMarkdown(const ExportRequest& request);
ExportedFiles makeHtml(const ExportRequest& request);
ExportedFiles makeJson(const ExportRequest& request);
ExportedFiles makeGraphWalkerLines(const ExportRequest& request);
ExportedFiles makeAltWalkerSteps(const ExportRequest& request);

/// The name that was asked for, or else the format's own.
inline std::string mainFileName(const ExportRequest& request, const std::string& own) {
    return request.fileName.empty() ? own : request.fileName;
}

} // namespace pathfront::exporting
