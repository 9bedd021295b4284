#include "tests/support/suite.h"
#include "ui/document/document.h"
#include "ui/document/latest_job.h"

#include <QSignalSpy>

namespace pathfront::testing {
namespace {

class BackgroundTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void workThatThrowsGivesANoticeAndTheNextStillRuns() {
        const QSignalSpy notices(&FailureNotices::instance(), &FailureNotices::posted);
        LatestJob job;
        QSignalSpy failed(&job, &LatestJob::failed);
        int result = 0;
        job.start([](const std::stop_token&) -> int { throw std::bad_alloc(); }, [&](int value) { result = value; });
        QVERIFY(failed.wait());
        QVERIFY(!job.isRunning());
        QCOMPARE(notices.size(), 1);
        QCOMPARE(notices[0][0].toString(), "there is not enough memory");

        job.start([](const std::stop_token&) { return 7; }, [&](int value) { result = value; });
        QTRY_COMPARE(result, 7);
    }

    void anEditWithoutMemoryChangesNothing() {
        Document document;
        document.replace(pathfront::modelOf(SyntaxTree("efsm 1\nstate A initial\n")));
        QCOMPARE(document.edit("Grow", [](Draft&) { throw std::bad_alloc(); }), "there is not enough memory");
        QVERIFY(!document.isModified());
    }
};

PATHFRONT_SUITE(BackgroundTest)

} // namespace
} // namespace pathfront::testing

#include "background_test.moc"
