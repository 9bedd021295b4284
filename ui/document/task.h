#pragma once

#include "ui/document/failure.h"

#include <QTimer>

#include <future>
#include <map>
#include <optional>
#include <stop_token>

namespace pathfront::inline document {

/// A task's stop token, through which its work also tells how far it has come.
template <typename Progress>
class Reporter : public std::stop_token {
public:
    struct News {
        std::mutex mutex;
        std::optional<Progress> progress;
    };

    Reporter(const std::stop_token& token, std::shared_ptr<News> news)
        : std::stop_token(token), news_(std::move(news)) {}

    /// Replaces what the window has not taken yet.
    void report(Progress progress) const {
        amend([&](Progress& news) { news = std::move(progress); });
    }

    /// Lets `change` add to what the window has not taken yet.
    template <typename Change>
    void amend(const Change& change) const {
        const std::scoped_lock lock(news_->mutex);
        change(news_->progress ? *news_->progress : news_->progress.emplace());
    }

    /// Waits for a search that has threads of its own, passes a stop on to it, and calls `look` now and then, and at
    /// its end.
    template <typename Search, typename Look>
    void follow(Search& search, const Look& look, std::chrono::milliseconds interval = kUsualInterval) const {
        const std::stop_callback passOn(*this, [&search] { search.stop(); });
        for (bool finished = false; !finished;) {
            finished = search.waitFor(interval);
            look();
        }
    }

private:
    static constexpr std::chrono::milliseconds kUsualInterval{20};

    std::shared_ptr<News> news_;
};

/// Work in the background. It ends in one of three ways: with its result, with failed(), or in silence because it was
/// cancelled. Nothing here waits for it, not even the destructor, which cancels, so it must own all that it uses.
class Task : public QObject {
    Q_OBJECT

public:
    enum class Kind {
        Latest, ///< Starting cancels what was started before, and the program may exit in the middle of it.
        Awaited ///< For files and adapters. Each waits for the one before, and the program for all.
    };

    explicit Task(Kind kind = Kind::Latest, QObject* parent = nullptr);
    ~Task() override;

    /// Runs `work`, which may take a stop token, and then `done(result)` here.
    template <typename Work, typename Done>
    void start(Work work, Done done) {
        using Call = std::conditional_t<std::is_invocable_v<Work>, std::invoke_result<Work>,
                                        std::invoke_result<Work, std::stop_token>>;
        const auto result = std::make_shared<std::optional<typename Call::type>>();
        launch(
            [result, work = std::move(work)]([[maybe_unused]] const std::stop_token& token) {
                if constexpr (std::is_invocable_v<Work>) {
                    result->emplace(work());
                } else {
                    result->emplace(work(token));
                }
            },
            [result, done = std::move(done)] { done(std::move(**result)); });
    }

    /// The same, but `work` takes a Reporter. What it reports is polled for `progressed`, lastly just before the end.
    template <typename Progress, typename Work, typename Progressed, typename Done>
    void start(Work work, Progressed progressed, Done done) {
        Q_ASSERT(kind_ == Kind::Latest || !isRunning());
        const auto news = std::make_shared<typename Reporter<Progress>::News>();
        start([news,
               work = std::move(work)](const std::stop_token& token) { return work(Reporter<Progress>(token, news)); },
              std::move(done));
        poll_ = [news, progressed = std::move(progressed)] {
            std::unique_lock lock(news->mutex);
            std::optional<Progress> taken = std::exchange(news->progress, std::nullopt);
            lock.unlock();
            if (taken) {
                progressed(std::move(*taken));
            }
        };
        timer_.start();
    }

    /// Asks the work to end early. Its result still comes.
    void stop() { stop_.request_stop(); }

    /// Asks the work to end early, and drops what comes of it.
    void cancel();

    bool isRunning() const { return !endings_.empty(); }

    /// If set, it takes the place of the threads: it must call `work`, and some time later `announceEnd`. Tests use it
    /// to fix the order of events.
    static inline std::function<void(Task&, std::function<void()> work, std::function<void()> announceEnd)> scheduler;

    /// Whether no work is under way in the whole program, cancelled or not.
    static bool areAllIdle();
    /// For the end of the program. Waits for all awaited work, and so long for the rest. False if some is left.
    static bool waitForAll(std::chrono::milliseconds patience);

Q_SIGNALS:
    /// The work threw or got no thread, or its result could not be taken in. The windows have shown why.
    void failed(const QString& cause);

private:
    struct Channel;

    void launch(std::function<void(const std::stop_token&)> work, std::function<void()> done);
    void end(int run, std::exception_ptr failure);

    Kind kind_;
    std::stop_source stop_;
    std::shared_ptr<Channel> channel_;
    std::shared_future<void> lastAwaited_;
    int lastRun_ = 0;
    std::map<int, std::function<void()>> endings_; ///< of the runs under way
    std::function<void()> poll_;
    QTimer timer_;
};

} // namespace pathfront::inline document
