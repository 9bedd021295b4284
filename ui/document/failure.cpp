#include "ui/document/failure.h"

#include "core/search/job.h"

#include <QException>

namespace pathfront::inline document {

QString failureMessage() {
    try {
        throw;
    } catch (const QUnhandledException& wrapper) {
        return QString::fromStdString(failureText(wrapper.exception()));
    } catch (const std::exception&) {
        return QString::fromStdString(failureText());
    }
}

FailureNotices& FailureNotices::instance() {
    static FailureNotices notices;
    return notices;
}

bool canStartThread() {
    return attempt([] { std::thread([] {}).join(); });
}

} // namespace pathfront::inline document
