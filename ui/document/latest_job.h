#pragma once

#include "ui/document/background.h"

#include <stop_token>

namespace pathfront::inline document {

/// Background work of which only the latest matters. Nothing here waits for it, not even the destructor, so the work
/// must own all that it uses.
class LatestJob : public QObject {
    Q_OBJECT

public:
    ~LatestJob() override { cancel(); }

    /// Runs `work(stop_token)`, and then `done(result)` here unless it has been cancelled.
    template <typename Work, typename Done>
    void start(Work work, Done done) {
        cancel();
        running_ = true;
        const std::stop_token token = stop_.get_token();
        const auto finish = [this, token, done = std::move(done)](auto&& result) {
            if (!token.stop_requested()) {
                running_ = false;
                done(std::forward<decltype(result)>(result));
            }
        };
        runInBackground(
            this, [token, work = std::move(work)] { return work(token); }, finish, pool(),
            [this, token] { fail(token); });
    }

    void cancel();

    bool isRunning() const { return running_; }

    /// For work that writes no file, so that the program need not wait for it to end.
    static QThreadPool* pool();

Q_SIGNALS:
    /// The work threw, or got no thread. The windows have shown why.
    void failed();

private:
    void fail(const std::stop_token& token);

    std::stop_source stop_;
    bool running_ = false;
};

} // namespace pathfront::inline document
