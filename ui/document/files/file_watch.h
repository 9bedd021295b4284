#pragma once

#include "ui/document/task.h"

#include <QFileSystemWatcher>

#include <string>

namespace pathfront::inline document {

/// Tells contents apart. Times and sizes do not: both can stay the same through a change.
QByteArray digestOf(std::string_view bytes);

/// What a path led to when it was read.
struct DiskState {
    std::string bytes;
    QByteArray digest; ///< empty if it could not be read
    bool exists = false;
    QString failure;

    static DiskState of(const QString& path, std::size_t mostBytes);
};

/// Reads a file in the background whenever it may have been written, replaced, deleted or put back.
class FileWatch : public QObject {
    Q_OBJECT

public:
    explicit FileWatch(std::size_t mostBytes);

    /// Looks at it soon, and from then on. Reads that are under way are dropped. An empty path ends the watch.
    void watch(const QString& path);

Q_SIGNALS:
    void seen(const pathfront::DiskState& state);

private:
    void look();

    std::size_t mostBytes_;
    QString path_;
    QFileSystemWatcher watcher_;
    QTimer delay_;
    Task reading_;
};

} // namespace pathfront::inline document
