#include "tests/support/suite.h"
#include "ui/document/document.h"
#include "ui/document/task.h"

#include <QSemaphore>
#include <QSignalSpy>

namespace pathfront::testing {
namespace {

class TaskTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void workThatThrowsGivesANoticeAndTheNextStillRuns() {
        const QSignalSpy notices(&FailureNotices::instance(), &FailureNotices::posted);
        Task job;
        QSignalSpy failed(&job, &Task::failed);
        int result = 0;
        job.start([](const std::stop_token&) -> int { throw std::bad_alloc(); }, [&](int value) { result = value; });
        QVERIFY(failed.wait());
        QVERIFY(!job.isRunning());
        QCOMPARE(notices.size(), 1);
        QCOMPARE(notices[0][0].toString(), "there is not enough memory");

        job.start([] { return 7; }, [&](int value) { result = value; });
        QTRY_COMPARE(result, 7);
    }

    void anythingThrownIsAFailure() {
        Task task;
        QSignalSpy failed(&task, &Task::failed);
        bool done = false;
        task.start([]() -> int { throw 1; },
                   [&](int) { done = true; }); // NOLINT(misc-throw-by-value-catch-by-reference)
        QVERIFY(failed.wait());
        QCOMPARE(failed[0][0].toString(), "the cause is unknown");
        QVERIFY(!done);
    }

    void onlyTheLatestResultComesEvenIfAnEarlierIsOnItsWay() {
        Task task;
        const QSignalSpy failed(&task, &Task::failed);
        QList<int> results;
        const auto take = [&](int result) { results << result; };
        task.start([] { return 1; }, take);
        QVERIFY(Task::waitForAll(std::chrono::minutes(1)));
        task.start([]() -> int { throw std::bad_alloc(); }, take);
        QVERIFY(Task::waitForAll(std::chrono::minutes(1)));
        task.start([] { return 3; }, take);
        QTRY_VERIFY(!task.isRunning());
        QCOMPARE(results, QList{3});
        QVERIFY(failed.isEmpty());
    }

    void theDestructorCancelsWithoutWaiting() {
        QSemaphore gone;
        bool stopped = false;
        bool done = false;
        Task().start(
            [&](const std::stop_token& stop) { return stopped = gone.tryAcquire(1, 10'000) && stop.stop_requested(); },
            [&](bool) { done = true; });
        gone.release();
        QVERIFY(Task::waitForAll(std::chrono::minutes(1)));
        QCoreApplication::processEvents();
        QVERIFY(stopped && !done);
    }

    void aStoppedTaskGivesAllItsProgressAndThenItsResult() {
        Task task;
        QString heard;
        task.start<QString>(
            [](const Reporter<QString>& reporter) {
                reporter.report("begun ");
                while (!reporter.stop_requested()) {
                    QTest::qSleep(1);
                }
                reporter.amend([](QString& news) { news += "one "; });
                reporter.amend([](QString& news) { news += "two "; });
                return QString("result");
            },
            [&](const QString& news) {
                heard += news;
                task.stop();
            },
            [&](const QString& result) { heard += result; });
        QTRY_COMPARE(heard, "begun one two result");
    }

    void awaitedWorkIsFinishedInOrderThoughItsTaskIsGone() {
        QList<int> written;
        {
            Task task(Task::Kind::Awaited);
            for (const int delay : {60, 30, 0}) {
                const auto write = [&written, delay] {
                    QTest::qSleep(delay + 1);
                    return (written << delay).size();
                };
                task.start(write, [](qsizetype) {});
            }
        }
        Task::waitForAll({});
        QCOMPARE(written, QList({60, 30, 0}));
    }

    void everyAwaitedResultComes() {
        Task task(Task::Kind::Awaited);
        QList<int> results;
        for (const int number : {1, 2, 3}) {
            task.start([number] { return number; }, [&](int result) { results << result; });
        }
        QTRY_COMPARE(results, QList({1, 2, 3}));
    }

    void anEditWithoutMemoryChangesNothing() {
        Document document;
        document.replace(pathfront::modelOf(SyntaxTree("efsm 1\nstate A initial\n")));
        QCOMPARE(document.edit("Grow", [](Draft&) { throw std::bad_alloc(); }), "there is not enough memory");
        QVERIFY(!document.isModified());
    }
};

PATHFRONT_SUITE(TaskTest)

} // namespace
} // namespace pathfront::testing

#include "task_test.moc"
