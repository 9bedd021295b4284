#include "ui/document/files/file_watch.h"

#include "core/io/files.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QGuiApplication>

namespace pathfront::inline document {

QByteArray digestOf(std::string_view bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes.data(), std::ssize(bytes)), QCryptographicHash::Sha1);
}

DiskState DiskState::of(const QString& path, std::size_t mostBytes) {
    // Reading a pipe again would wait for ever.
    DiskState state{.exists = QFileInfo(path).isFile()};
    try {
        if (state.exists) {
            state.bytes = readFile(path, mostBytes);
            state.digest = digestOf(state.bytes);
        }
    } catch (const std::exception&) {
        state.failure = failureMessage();
    }
    return state;
}

FileWatch::FileWatch(std::size_t mostBytes) : mostBytes_(mostBytes) {
    // Long enough for another program to finish writing, or to put a new file where it has removed the old.
    delay_.setInterval(std::chrono::milliseconds(200));
    delay_.setSingleShot(true);
    const auto lookSoon = [this] {
        if (!delay_.isActive()) {
            delay_.start();
        }
    };
    connect(&delay_, &QTimer::timeout, this, &FileWatch::look);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &delay_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, lookSoon);
    // Network drives send no notice of changes.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, lookSoon);
}

void FileWatch::watch(const QString& path) {
    path_ = path;
    reading_.cancel();
    delay_.start();
}

void FileWatch::look() {
    // The system watches a file, not its name, so the watch is lost when the file is replaced.
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty()) {
        watcher_.removePaths(watched);
    }
    if (path_.isEmpty()) {
        return;
    }
    if (!watcher_.addPath(path_)) {
        watcher_.addPath(QFileInfo(path_).path()); // to see it come back
    }
    reading_.start([path = path_, most = mostBytes_] { return DiskState::of(path, most); },
                   [this](const DiskState& state) { Q_EMIT seen(state); });
}

} // namespace pathfront::inline document
