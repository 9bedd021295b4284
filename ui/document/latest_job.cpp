#include "ui/document/latest_job.h"

#include <QCoreApplication>
#include <QPointer>

namespace pathfront::inline document {

void LatestJob::cancel() {
    std::exchange(stop_, {}).request_stop();
    running_ = false;
}

void LatestJob::fail(const std::stop_token& token) {
    if (!token.stop_requested()) {
        running_ = false;
        Q_EMIT failed();
    }
}

// Apart from the global pool and roomy, so that a long proof keeps no check, layout or other job waiting.
QThreadPool* LatestJob::pool() {
    constexpr int kMostThreads = 16;
    static QPointer<QThreadPool> pool;
    if (!pool) {
        pool = new QThreadPool(QCoreApplication::instance());
        pool->setMaxThreadCount(kMostThreads);
    }
    return pool;
}

} // namespace pathfront::inline document
