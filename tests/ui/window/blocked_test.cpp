#include "core/io/tests_file.h"
#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"

namespace pathfront::testing {

class BlockedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void aBlockedGoalNamesItsFaultUntilThatIsMended() {
        const QString breach = "a breach of the invariant small by up";
        Driver user;
        user.openText("counter.efsm", sourceText("tests/cases/verdicts/invariant-in-the-way.efsm"));
        user.press(Qt::CTRL | Qt::Key_4);
        user.click("Cover everything");
        Driver::waitUntil([&] { return user.shows("1 of 2 covered · 1 blocked"); });
        QVERIFY(user.shows("The model has a fault: " + breach + ", on the last of these inputs: inc inc inc"));
        Driver::waitUntil([&] { return user.column("Goals", 1).contains("covered"); });
        QCOMPARE(user.column("Goals", 1).first(), "blocked");
        user.clickRow("Goals", 0);
        QVERIFY(user.shows("fin is blocked: it lies behind " + breach));
        QTest::keyClicks(user.find<QWidget>("Criterion"), "Transitions");
        QCOMPARE(user.workspace.highlight.shading().legend.at(Shade::Missing), "Not covered");

        user.press(QKeySequence::Save);
        const QString saved = user.folder.filePath("counter.tests.json");
        Driver::waitUntil([&] { return QFile::exists(saved); });
        QCOMPARE(loadTests(saved).faults->at(0).invariant, "small");

        Driver later;
        later.write("counter.tests.json", printTests(loadTests(saved)));
        later.openText("counter.efsm", user.text());
        later.press(Qt::CTRL | Qt::Key_4);
        Driver::waitUntil([&] { return later.shows("1 blocked") && later.shows(breach); });
        later.replaceText("n < 3", "n >= 0");
        Driver::waitUntil(
            [&] { return later.shows("1 of 2 covered") && !later.shows("blocked") && !later.shows(breach); });
    }
};

PATHFRONT_SUITE(BlockedTest)

} // namespace pathfront::testing

#include "blocked_test.moc"
