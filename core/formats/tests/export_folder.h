#pragma once

#include "core/formats/tests/export_record.h"

#include <QDir>

namespace pathfront::inline formats {

struct SavedExport {
    QStringList written; ///< paths, but for the adapter's
    QStringList removed;
    QString adapter; ///< its path, if the format has one
    bool adapterIsNew = false;
};

/// A folder that exports go to, and what earlier ones left in it. Failures throw InputError.
///
/// An earlier export is of the same model if it has the same name. It is of the model under an earlier name if they
/// share at least half of their inputs, and either the title is the same or that model's file is gone.
class ExportFolder {
public:
    explicit ExportFolder(const QString& path);

    /// What ExportRequest::adapterStem should be; empty if `files`, which were made without one, are right as they are.
    std::string otherAdapterStem(const ExportRequest& request, const ExportedFiles& files) const;

    /// Refuses, before it writes anything, to replace one of `sources`: the files that the export was made from. It
    /// removes what the export that it replaces wrote, but for files that have been changed or are still in use.
    SavedExport save(const ExportRequest& request, const ExportedFiles& files, const QStringList& sources);

private:
    QString pathOf(const std::string& name) const;
    std::optional<std::string> textOf(const std::string& name) const;
    bool isAsWritten(const ExportRecord& record, const std::string& name) const;
    bool hasLostItsModel(const ExportRecord& record) const;
    bool isUnderAnEarlierName(const ExportRecord& record, const ExportRecord& now) const;
    bool isReplacedBy(const ExportRecord& record, const ExportRecord& now) const;
    ExportRecord recordOf(const ExportRequest& request, const ExportedFiles& files) const;
    std::vector<ExportRecord> unrecordedExports(const ExportRecord& now) const;
    std::string adapterFor(const ExportRecord& now) const;
    void refuseHarm(const ExportedFiles& files, const QStringList& sources) const;
    QStringList replaceRecords(ExportRecord now, const QStringList& sources);

    QDir folder_;
    std::vector<ExportRecord> records_;
};

} // namespace pathfront::inline formats
