#pragma once

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace pathfront {

/// Runs `work`, which must not throw, on the thread pool, then `done(result)` in the owner's thread if the owner still
/// lives. (QFuture::then calls into a dead context object in Qt 6.4.)
template <typename Work, typename Done>
void runInBackground(QObject* owner, Work work, Done done, QThreadPool* pool = QThreadPool::globalInstance()) {
    auto* watcher = new QFutureWatcher<std::invoke_result_t<Work>>(owner);
    QObject::connect(watcher, &QFutureWatcherBase::finished, owner, [watcher, done = std::move(done)] {
        watcher->deleteLater();
        done(watcher->result());
    });
    watcher->setFuture(QtConcurrent::run(pool, std::move(work)));
}

} // namespace pathfront
