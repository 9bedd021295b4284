#pragma once

#include <QDateTime>
#include <QLockFile>

#include <memory>
#include <string>
#include <vector>

// Each window with unsaved work has one record in the store, and holds its lock. A record whose lock is free was left
// by a program that died.

namespace pathfront::inline document {

/// One file's worth of a record.
struct RecordPart {
    QString path;
    std::string bytes;
    QByteArray base; ///< see FileController::base()
    bool unsaved = false;
};

struct AbandonedRecord {
    QString file;
    QString subject; ///< the path of its first part
    QDateTime written;
};

QString recoveryFolder();

/// The sole right to one record, for as long as this lives. Failures throw InputError.
class RecoveryRecord {
public:
    /// A record that does not exist yet.
    RecoveryRecord();
    /// Fails if a window has it.
    explicit RecoveryRecord(QString file);

    std::vector<RecordPart> read() const;
    void write(const std::vector<RecordPart>& parts) const;
    void remove() const;

private:
    QString file_;
    QLockFile lock_;
};

/// Latest first. What cannot be read is left where it is.
std::vector<AbandonedRecord> abandonedRecords();

} // namespace pathfront::inline document
