#pragma once

#include <QObject>

namespace pathfront::inline document {

/// Why some work threw, in words for the user. Call it in a handler of std::exception.
QString failureMessage();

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

/// Whether a thread can be started now; if not, posts a notice. Ask before giving work to a QThreadPool, which would
/// only log that it could not, and then wait for that thread for ever.
bool canStartThread();

} // namespace pathfront::inline document
