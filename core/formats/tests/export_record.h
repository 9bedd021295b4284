#pragma once

#include "core/formats/tests/export.h"

#include <map>
#include <set>

// What an export of several files notes in its folder, so that the next knows which files and which adapter are its
// own.

namespace pathfront::inline formats {

struct ExportRecord {
    std::string modelName;
    QString modelPath; ///< from the folder; empty if the model had no file
    std::string title;
    std::set<std::string> inputs; ///< as the methods of a Python adapter
    std::string mainFile;
    std::string adapter;
    std::map<std::string, std::string> digests; ///< of each file, as it was written
    std::set<std::string> names;                ///< of the states and outputs
};

std::string digestOf(std::string_view bytes);

/// None if the folder's note is missing or damaged.
std::vector<ExportRecord> loadExportRecords(const QString& folder);
void saveExportRecords(const QString& folder, const std::vector<ExportRecord>& records);

} // namespace pathfront::inline formats
