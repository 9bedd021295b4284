#include "ui/panels/log/log_session.h"

#include "core/system/logs/log_file.h"
#include "ui/document/failure.h"

namespace pathfront::inline panels {

LogSession::LogSession(const Document& document) : document_(document) {
    connect(&work_, &Task::failed, this, [this](const QString& cause) { adopt({.trouble = cause}); });
    document.listen(Document::Replaced, this, [this] {
        work_.cancel();
        path_.clear();
        machine_.reset();
        adopt({});
    });
}

void LogSession::start(const QString& path, const LogOptions& options) {
    work_.cancel();
    path_ = path;
    machine_ = document_.machine();
    if (!machine_) {
        adopt({.trouble = tr("the model has errors, or is still being checked")});
        return;
    }
    const auto work = [machine = machine_, path, options](const Reporter<News>& reporter) -> News {
        using Clock = std::chrono::steady_clock;
        Clock::time_point told = Clock::now();
        const auto tell = [&](const LogResult& soFar, double share) {
            if (Clock::now() - told > std::chrono::milliseconds(100)) {
                told = Clock::now();
                reporter.report({soFar, share});
            }
        };
        try {
            return {judgeLogFile(machine, path, options, reporter, tell)};
        } catch (const std::exception&) {
            return {.trouble = failureMessage()};
        }
    };
    work_.start<News>(work, std::bind_front(&LogSession::adopt, this), std::bind_front(&LogSession::adopt, this));
    adopt({});
}

void LogSession::adopt(News news) {
    result_ = std::move(news.result);
    share_ = news.share;
    trouble_ = std::move(news.trouble);
    Q_EMIT changed();
}

} // namespace pathfront::inline panels
