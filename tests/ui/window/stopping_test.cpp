#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "tests/ui/window/sample_models.h"
#include "ui/document/task.h"
#include "ui/window/problems_view.h"

#include <QAction>
#include <QDir>

#include <csignal>

#include <unistd.h>

namespace pathfront::testing {
namespace {

/// Z3 4.8 cannot be interrupted while it looks for a round value of z.
constexpr const char* kStubbornModel = R"(efsm 1
input set(z: real in 0.0..3.0)
state A initial
hard: A on set [z * z * (z % 0.000000001) == 0.0000000007]
)";

/// Suspends each solver of this program once it has worked for a while, so that it answers nothing and heeds no
/// request.
class SolverSuspender {
public:
    SolverSuspender() {
        QObject::connect(&timer_, &QTimer::timeout, [] { signalAll(SIGSTOP); });
        timer_.start(5);
    }

    ~SolverSuspender() { signalAll(SIGCONT); }

private:
    static void signalAll(int signal) {
        for (const QString& entry : QDir("/proc").entryList({"[1-9]*"})) {
            QFile file("/proc/" + entry + "/stat");
            const QByteArrayList fields = file.open(QIODevice::ReadOnly) ? file.readAll().split(' ') : QByteArrayList();
            constexpr int kUserTime = 13;
            if (fields.value(1) == "(pathfront-z3)" && fields.value(3).toInt() == getpid() &&
                fields.value(kUserTime).toInt() >= sysconf(_SC_CLK_TCK) / 10) {
                kill(entry.toInt(), signal);
            }
        }
    }

    QTimer timer_;
};

class WindowStoppingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void stopAndEditsDoNotWaitForTheSolver() {
        const SolverSuspender suspender;
        Driver user;
        user.openText("stubborn.efsm", kStubbornModel);
        user.press(Qt::CTRL | Qt::Key_4);
        user.click("Cover everything");
        QTest::qWait(2000);
        QVERIFY(user.workspace.cover.isRunning());
        QVERIFY(user.workspace.deep.isBusy());
        const auto* problems = user.window.findChild<ProblemsView*>();
        QCOMPARE(problems->toggleAction()->iconText(), "No problems so far");
        user.click("Stop");
        Driver::waitUntil([&] { return user.shows("Stopped early"); });

        user.replaceText("z * z * (z % 0.000000001) == 0.0000000007", "z > 1.0");
        Driver::waitUntil([&] { return !user.workspace.deep.isBusy() && Task::areAllIdle(); });
        QCOMPARE(problems->toggleAction()->iconText(), "No problems");
    }

    void aTargetBehindAFaultIsBlocked() {
        Driver user;
        user.openText("blocked.efsm", "efsm 1\nvar n: int\ninput a\nstate A initial\nstate B\nstate C\n"
                                      "first: A -> B on a / n = 1 / n\nsecond: B -> C on a\n");
        user.clickTransition("second");
        user.press(Qt::CTRL | Qt::Key_R);
        Driver::waitUntil([&] { return user.shows("second is blocked"); });
    }

    void aJobWithoutMemoryIsANoticeAndLosesNothing() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.replaceText("coins > 5", "coins > 6");
        Task job;
        job.start([](const std::stop_token&) -> int { throw std::bad_alloc(); }, [](int) {});
        Driver::waitUntil([&] { return user.shows("could not be finished: there is not enough memory"); });
        QVERIFY(user.text().find("coins > 6") != std::string::npos);
        user.click("Dismiss");
        QVERIFY(!user.shows("not enough memory"));
    }
};

PATHFRONT_SUITE(WindowStoppingTest)

} // namespace
} // namespace pathfront::testing

#include "stopping_test.moc"
