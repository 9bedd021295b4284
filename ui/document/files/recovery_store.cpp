#include "ui/document/files/recovery_store.h"

#include "core/io/files.h"
#include "core/model/input_error.h"

#include <QCborArray>
#include <QCborMap>
#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace pathfront::inline document {
namespace {

constexpr QLatin1String kRecordSuffix(".unsaved");
constexpr std::size_t kRecordBytes = 16 * limits::kFileBytes;

QString newRecordFile() {
    QDir().mkpath(recoveryFolder());
    QFile::setPermissions(recoveryFolder(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return QDir(recoveryFolder()).filePath(QUuid::createUuid().toString(QUuid::WithoutBraces) + kRecordSuffix);
}

} // namespace

QString recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + QStringLiteral("/recovery");
}

RecoveryRecord::RecoveryRecord() : RecoveryRecord(newRecordFile()) {}

RecoveryRecord::RecoveryRecord(QString file) : file_(std::move(file)), lock_(file_ + QStringLiteral(".lock")) {
    lock_.setStaleLockTime(0); // stale when its process is gone, never by age
    if (!lock_.tryLock()) {
        throw InputError(lock_.error() == QLockFile::LockFailedError
                             ? "another window has it"
                             : "cannot write in '" + recoveryFolder().toStdString() + "'");
    }
}

std::vector<RecordPart> RecoveryRecord::read() const {
    QCborParserError parsing;
    const QCborValue record = QCborValue::fromCbor(QByteArray::fromStdString(readFile(file_, kRecordBytes)), &parsing);
    std::vector<RecordPart> parts;
    for (const auto& element : record.toArray()) {
        const QCborValue part = element;
        parts.push_back({part[QLatin1String("path")].toString(),
                         part[QLatin1String("bytes")].toByteArray().toStdString(),
                         part[QLatin1String("base")].toByteArray(), part[QLatin1String("unsaved")].toBool()});
    }
    if (parsing.error != QCborError::NoError || parts.empty()) {
        throw InputError("'" + file_.toStdString() + "' is damaged");
    }
    return parts;
}

void RecoveryRecord::write(const std::vector<RecordPart>& parts) const {
    QCborArray record;
    for (const RecordPart& part : parts) {
        record.append(QCborMap{{QLatin1String("path"), part.path},
                               {QLatin1String("bytes"), QByteArray::fromStdString(part.bytes)},
                               {QLatin1String("base"), part.base},
                               {QLatin1String("unsaved"), part.unsaved}});
    }
    writeFile(file_, record.toCborValue().toCbor().toStdString());
}

void RecoveryRecord::remove() const {
    QFile::remove(file_);
}

std::vector<AbandonedRecord> abandonedRecords() {
    std::vector<AbandonedRecord> records;
    for (const QFileInfo& file :
         QDir(recoveryFolder()).entryInfoList({u'*' + QString(kRecordSuffix)}, QDir::Files, QDir::Time)) {
        try {
            records.push_back(
                {file.filePath(), RecoveryRecord(file.filePath()).read().front().path, file.lastModified()});
        } catch (const InputError&) {
            continue;
        }
    }
    return records;
}

} // namespace pathfront::inline document
