#pragma once

#include "core/formats/tests/export.h"

// A folder that exports go to, and what earlier ones left in it. Failures throw InputError.
//
// An earlier export is of the same model if it has the same name. It is of the model under an earlier name if they
// share at least half of their inputs, and either the title is the same or that model's file is gone.

namespace pathfront::inline formats {

struct SavedExport {
    QStringList written; ///< paths, but for the adapter's
    QStringList removed;
    QString adapter; ///< its path, if the format has one
    bool adapterIsNew = false;
};

/// What ExportRequest::adapterStem should be; empty if `files`, which were made without one, are right as they are.
std::string otherAdapterStem(const QString& folder, const ExportRequest& request, const ExportedFiles& files);

/// Refuses, before it writes anything, to replace one of `sources`: the files that the export was made from. It
/// removes what the export that it replaces wrote, but for files that have been changed or are still in use.
SavedExport saveExport(const QString& folder, const ExportRequest& request, const ExportedFiles& files,
                       const QStringList& sources);

} // namespace pathfront::inline formats
