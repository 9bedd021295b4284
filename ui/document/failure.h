#pragma once

#include <QObject>

#include <exception>

namespace pathfront::inline document {

/// Why some work threw, in words for the user. Without an argument, call it in a handler.
QString failureMessage(const std::exception_ptr& failure = std::current_exception());

/// Carries a failure that has no place of its own to the windows, which show a notice.
class FailureNotices : public QObject {
    Q_OBJECT

public:
    static FailureNotices& instance();

Q_SIGNALS:
    /// May be sent from any thread.
    void posted(const QString& cause);
};

/// Calls `work`. If that throws, posts a notice and gives false.
template <typename Work>
bool attempt(const Work& work) {
    try {
        work();
        return true;
    } catch (const std::exception&) {
        Q_EMIT FailureNotices::instance().posted(failureMessage());
        return false;
    }
}

} // namespace pathfront::inline document
