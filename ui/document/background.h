#pragma once

#include "ui/document/failure.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace pathfront::inline document {

/// Runs `work` on the thread pool, then `done(result)` in the owner's thread if the owner still lives. (QFuture::then
/// calls into a dead context object in Qt 6.4.) If either throws, the windows show a notice and `failed` is called.
template <typename Work, typename Done>
void runInBackground(
    QObject* owner, Work work, Done done, QThreadPool* pool = QThreadPool::globalInstance(),
    const std::function<void()>& failed = [] {}) {
    if (!canStartThread()) {
        QMetaObject::invokeMethod(owner, failed, Qt::QueuedConnection);
        return;
    }
    auto* watcher = new QFutureWatcher<std::invoke_result_t<Work>>(owner);
    QObject::connect(watcher, &QFutureWatcherBase::finished, owner, [watcher, done = std::move(done), failed] {
        watcher->deleteLater();
        if (!attempt([&] { done(watcher->result()); })) {
            failed();
        }
    });
    watcher->setFuture(QtConcurrent::run(pool, std::move(work)));
}

} // namespace pathfront::inline document
