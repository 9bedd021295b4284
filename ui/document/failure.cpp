#include "ui/document/failure.h"

#include "core/search/job.h"

namespace pathfront::inline document {

QString failureMessage(const std::exception_ptr& failure) {
    try {
        return QString::fromStdString(failureText(failure));
    } catch (...) {
        return FailureNotices::tr("the cause is unknown");
    }
}

FailureNotices& FailureNotices::instance() {
    static FailureNotices notices;
    return notices;
}

} // namespace pathfront::inline document
