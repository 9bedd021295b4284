#include "core/io/files.h"

#include "core/model/input_error.h"

#include <QFile>
#include <QFileInfo>
#include <QSaveFile>

#include <fmt/format.h>

#include <filesystem>

namespace pathfront::inline io {
namespace {

[[noreturn]] void failToUse(std::string_view verb, const QString& path, const QString& cause) {
    throw InputError(fmt::format("cannot {} '{}': {}", verb, path.toStdString(), cause.toStdString()));
}

void refuseFolder(std::string_view verb, const QString& path) {
    if (QFileInfo(path).isDir()) {
        failToUse(verb, path, QStringLiteral("it is a folder"));
    }
}

/// Whether renaming a new file onto `path` would be wrong. /dev/stdout may lead to a regular file that a shell holds
/// open.
bool isStream(const QString& path) {
    const QFileInfo info(path);
    const QString absolute = info.absoluteFilePath();
    return (info.exists() && !info.isFile()) || absolute.startsWith(u"/dev/std") || absolute.startsWith(u"/dev/fd/") ||
           absolute.startsWith(u"/proc/");
}

void openToWrite(QFileDevice& file, QIODevice::OpenMode mode) {
    if (!file.open(mode | QIODevice::Unbuffered)) {
        failToUse("write", file.fileName(), file.errorString());
    }
}

/// Unbuffered, because QSaveFile::commit() in Qt 6.4 overlooks a failed flush. A write that fills the disk is merely
/// short; only the next one tells why.
void writeAll(QFileDevice& file, std::string_view bytes) {
    while (!bytes.empty()) {
        const qint64 written = file.write(bytes.data(), std::ssize(bytes));
        if (written <= 0) {
            failToUse("write", file.fileName(), file.errorString());
        }
        bytes.remove_prefix(written);
    }
}

} // namespace

std::string readFile(const QString& path, std::size_t limit) {
    refuseFolder("read", path);
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        failToUse("read", path, file.errorString());
    }
    constexpr qint64 kChunk = 1 << 16;
    std::string bytes;
    // A pipe has no size, so what arrives is counted too.
    while (std::cmp_less_equal(file.size(), limit) && bytes.size() <= limit) {
        const QByteArray chunk = file.read(kChunk);
        if (file.error() != QFileDevice::NoError) {
            failToUse("read", path, file.errorString());
        }
        if (chunk.isEmpty()) {
            return bytes;
        }
        bytes.append(chunk.constData(), chunk.size());
    }
    failToUse("read", path, QStringLiteral("it is larger than the limit of %1 MiB").arg(limit >> 20U));
}

void writeFile(const QString& path, std::string_view bytes) {
    refuseFolder("write", path);
    if (isStream(path)) {
        QFile stream(path);
        openToWrite(stream,
                    QIODevice::ExistingOnly | (QFileInfo(path).isFile() ? QIODevice::Append : QIODevice::WriteOnly));
        writeAll(stream, bytes);
        return;
    }
    QSaveFile file(path);
    openToWrite(file, QIODevice::WriteOnly);
    writeAll(file, bytes);
    if (!file.commit()) {
        failToUse("write", path, file.errorString());
    }
}

void checkWritable(const QString& path) {
    refuseFolder("write", path);
    if (!isStream(path)) {
        QSaveFile file(path);
        openToWrite(file, QIODevice::WriteOnly);
    } else if (!QFileInfo(path).isWritable()) { // opening and closing a pipe would end its reader's input
        failToUse("write", path, QStringLiteral("it is not writable"));
    }
}

bool isSameFile(const QString& a, const QString& b) {
    std::error_code missing;
    return std::filesystem::equivalent(QFileInfo(a).filesystemFilePath(), QFileInfo(b).filesystemFilePath(), missing);
}

} // namespace pathfront::inline io
