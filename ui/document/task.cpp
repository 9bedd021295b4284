#include "ui/document/task.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

#include <thread>

namespace pathfront::inline document {
namespace {

/// Guards every channel. It is also taken on both sides whenever Qt passes a function between threads, because
/// ThreadSanitizer cannot see Qt's own locks.
std::mutex handover;

void awaitHandover() {
    const std::scoped_lock lock(handover);
}

struct TaskPools {
    QThreadPool latest;
    QThreadPool awaited;

    TaskPools() {
        // Roomy, so that a long proof keeps no check, layout or picture waiting.
        constexpr int kMostThreads = 64;
        latest.setMaxThreadCount(kMostThreads);
        awaited.setMaxThreadCount(kMostThreads);
        // Work may use fonts, which go with the application.
        qAddPostRoutine([] { Task::waitForAll(std::chrono::milliseconds(-1)); });
    }
};

TaskPools& taskPools() {
    static TaskPools pools;
    return pools;
}

template <typename Work>
std::exception_ptr failureOf(const Work& work) {
    try {
        work();
        return nullptr;
    } catch (...) {
        return std::current_exception();
    }
}

} // namespace

/// The way back from the work to its task, which cancelling closes.
struct Task::Channel : std::enable_shared_from_this<Channel> {
    Task* task = nullptr;

    void post(int run, const std::exception_ptr& failure) {
        const std::scoped_lock lock(handover);
        const auto deliver = [self = shared_from_this(), run, failure] {
            awaitHandover();
            if (self->task != nullptr) {
                self->task->end(run, failure);
            }
        };
        if (task != nullptr) {
            QMetaObject::invokeMethod(task, deliver, Qt::QueuedConnection);
        }
    }
};

Task::Task(Kind kind, QObject* parent) : QObject(parent), kind_(kind) {
    timer_.setInterval(std::chrono::milliseconds(40));
    // A copy is called, since it may cancel the task.
    connect(&timer_, &QTimer::timeout, this, [this] { attempt(std::function(poll_)); });
}

Task::~Task() {
    cancel();
}

void Task::cancel() {
    if (const std::shared_ptr<Channel> channel = std::exchange(channel_, nullptr)) {
        const std::scoped_lock lock(handover);
        channel->task = nullptr;
    }
    stop();
    timer_.stop();
    poll_ = nullptr;
    endings_.clear();
}

void Task::launch(std::function<void(const std::stop_token&)> work, std::function<void()> done) {
    if (kind_ == Kind::Latest || !isRunning()) {
        cancel();
        stop_ = {};
        channel_ = std::make_shared<Channel>();
        channel_->task = this;
    }
    endings_[++lastRun_] = std::move(done);
    const std::exception_ptr refusal = failureOf([&] {
        // QThreadPool would only log that it got no thread, and then wait for that thread for ever.
        std::thread([] {}).join();
        const auto failure = std::make_shared<std::exception_ptr>();
        // Shared, so that what the work owns goes in its own thread, whoever has copied this function.
        auto run = [work = std::make_shared<decltype(work)>(std::move(work)), token = stop_.get_token(), failure] {
            *failure = failureOf([&] { std::exchange(*work, nullptr)(token); });
        };
        auto announceEnd = [channel = channel_, number = lastRun_, failure] {
            failureOf([&] { channel->post(number, *failure); });
        };
        if (scheduler) {
            scheduler(*this, run, announceEnd);
            return;
        }
        const auto ended = std::make_shared<std::promise<void>>();
        const std::shared_future<void> ending = ended->get_future();
        const std::scoped_lock lock(handover);
        (kind_ == Kind::Awaited ? taskPools().awaited : taskPools().latest).start([=, before = lastAwaited_] {
            awaitHandover();
            if (before.valid()) {
                before.wait();
            }
            run();
            announceEnd();
            ended->set_value();
        });
        lastAwaited_ = kind_ == Kind::Awaited ? ending : std::shared_future<void>();
    });
    if (refusal) {
        channel_->post(lastRun_, refusal);
    }
}

void Task::end(int run, std::exception_ptr failure) {
    const QPointer<Task> alive(this);
    const std::shared_ptr<Channel> channel = channel_;
    if (poll_) {
        timer_.stop();
        attempt(std::exchange(poll_, nullptr));
        if (channel->task == nullptr) {
            return;
        }
    }
    const std::function<void()> done = std::move(endings_.extract(run).mapped());
    if (!failure) {
        failure = failureOf(done);
    }
    if (failure) {
        const QString cause = failureMessage(failure);
        Q_EMIT FailureNotices::instance().posted(cause);
        if (alive && channel->task != nullptr) {
            Q_EMIT failed(cause);
        }
    }
}

bool Task::areAllIdle() {
    const std::scoped_lock lock(handover);
    return taskPools().latest.activeThreadCount() + taskPools().awaited.activeThreadCount() == 0;
}

bool Task::waitForAll(std::chrono::milliseconds patience) {
    taskPools().awaited.waitForDone();
    const bool isDone = taskPools().latest.waitForDone(static_cast<int>(patience.count()));
    awaitHandover();
    return isDone;
}

} // namespace pathfront::inline document
